// What a crowd promises whatever its agents do: its budget, its threads, its memory and its ids.
#include "support/crowd/crowd_trial.h"
#include "support/support.h"

#include "crowd/crowd.h"

enum {
    SIDE = 96
};

static bool pillars(int x, int z) {
    return x % 8 >= 5 && z % 7 >= 4;
}

static wits_vec3 random_place(wits_random* random) {
    return (wits_vec3){SIDE * wits_random_unit(random), 0, SIDE * wits_random_unit(random)};
}

static wits_agent_id agent_at(const wits_crowd* crowd, int index) {
    return (wits_agent_id){(uint32_t)index, crowd->slots.generations.items[index]};
}

static void add_travellers(wits_crowd* crowd, int count, wits_random* random) {
    for (int i = 0; i < count; i++) {
        wits_vec3 start = random_place(random);
        start.x = 8 * floorf(start.x / 8) + 0.5f + 4 * wits_random_unit(random);
        wits_crowd_set_goal(crowd, wits_crowd_add(crowd, start, NULL, NULL), random_place(random));
    }
}

// Keeps them all busy, with some coming and going.
static void stir(wits_crowd* crowd, int ticks, wits_random* random) {
    for (int tick = 0; tick < ticks && crowd->slots.live_count > 0; tick++) {
        wits_crowd_step(crowd, WITS_SECOND / 30, NULL);
        int count = 0;
        const wits_crowd_event* events = wits_crowd_events(crowd, &count);
        for (int i = 0; i < count; i++) {
            wits_crowd_set_goal(crowd, events[i].agent, random_place(random));
        }
        wits_crowd_remove(crowd, agent_at(crowd, (int)wits_random_below(random, (uint64_t)crowd->slots.live_count)));
        add_travellers(crowd, 1, random);
    }
}

static int count_pending(const wits_crowd* crowd) {
    int count = 0;
    for (int i = 0; i < crowd->slots.generations.count; i++) {
        count += wits_crowd_move_state(crowd, agent_at(crowd, i)) == WITS_MOVE_PENDING;
    }
    return count;
}

TEST(a_small_search_budget_is_kept_and_starves_nobody) {
    wits_level* level = make_level(SIDE, SIDE, pillars, 1);
    wits_crowd_options options;
    wits_crowd_options_init(&options);
    options.search_budget = 100;
    wits_crowd* crowd = wits_crowd_create(level, &options, NULL);
    wits_random random = wits_random_stream(1, 0);
    add_travellers(crowd, 200, &random);
    bool was_served[200] = {false};
    int served = 0;
    int ticks = 0;
    for (; served < 200 && ticks < 5000; ticks++) {
        // The first ten ask again on every tick.
        for (int i = 0; i < 10; i++) {
            wits_crowd_set_goal(crowd, agent_at(crowd, i), random_place(&random));
        }
        wits_crowd_step(crowd, WITS_SECOND / 30, NULL);
        assert_true(ticks > 0 || count_pending(crowd) > 150);
        for (int i = 0; i < 200; i++) {
            bool is_served = wits_crowd_move_state(crowd, agent_at(crowd, i)) != WITS_MOVE_PENDING;
            served += is_served && !was_served[i];
            was_served[i] |= is_served;
        }
    }
    assert_int_equal(served, 200);
    assert_true(ticks > 30);
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
}

static uint64_t hash_on_threads(wits_level* level, int threads, uint64_t seed) {
    wits_crowd_options options;
    wits_crowd_options_init(&options);
    options.workers = make_workers(threads);
    options.search_budget = 5000;
    wits_crowd* crowd = wits_crowd_create(level, &options, NULL);
    wits_random random = wits_random_stream(seed, 0);
    add_travellers(crowd, 2000, &random);
    stir(crowd, 120, &random);
    uint64_t hash = wits_crowd_hash(crowd);
    wits_crowd_destroy(crowd);
    wits_workers_destroy(options.workers);
    return hash;
}

TEST(threads_change_nothing) {
    wits_level* level = make_level(SIDE, SIDE, pillars, 1);
    uint64_t alone = hash_on_threads(level, 1, 1);
    assert_true(hash_on_threads(level, 2, 1) == alone && hash_on_threads(level, 5, 1) == alone);
    assert_true(hash_on_threads(level, 1, 2) != alone);
    wits_level_destroy(level);
}

static bool alleys(int x, int z) {
    return x % 4 != 0 && z % 4 != 0;
}

// Everyone's goal is near, so they soon stand in each other's way.
static uint64_t hash_of_passing(wits_level* level, int threads) {
    wits_crowd_options options;
    wits_crowd_options_init(&options);
    options.workers = make_workers(threads);
    wits_crowd* crowd = wits_crowd_create(level, &options, NULL);
    wits_random random = wits_random_stream(1, 0);
    for (int i = 0; i < 1200; i++) {
        wits_vec3 start = {(float)(4 * (i % 24)) + 0.5f, 0, SIDE * wits_random_unit(&random)};
        wits_vec3 goal = {start.x, 0, start.z + 12 * wits_random_unit(&random) - 6};
        wits_crowd_set_goal(crowd, wits_crowd_add(crowd, start, NULL, NULL), goal);
    }
    for (int tick = 0; tick < 300; tick++) {
        wits_crowd_step(crowd, WITS_SECOND / 30, NULL);
    }
    uint64_t hash = wits_crowd_hash(crowd);
    wits_crowd_destroy(crowd);
    wits_workers_destroy(options.workers);
    return hash;
}

TEST(threads_change_nothing_where_passing_plans_go_stale) {
    wits_level* level = make_level(SIDE, SIDE, alleys, 1);
    assert_true(hash_of_passing(level, 3) == hash_of_passing(level, 1));
    wits_level_destroy(level);
}

static wits_crowd* counted_crowd(wits_level* level, counting_allocator* counter, int refuse_call) {
    counting_allocator_init(counter, refuse_call);
    wits_crowd_options options;
    wits_crowd_options_init(&options);
    options.allocator = &counter->allocator;
    return wits_crowd_create(level, &options, NULL);
}

TEST(steps_in_a_steady_state_allocate_nothing) {
    wits_level* level = make_level(SIDE, SIDE, pillars, 1);
    counting_allocator counter;
    wits_crowd* crowd = counted_crowd(level, &counter, 0);
    wits_random random = wits_random_stream(1, 0);
    add_travellers(crowd, 300, &random);
    stir(crowd, 6000, &random);
    int calls = counter.calls;
    stir(crowd, 1500, &random);
    assert_int_equal(counter.calls, calls);
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
}

TEST(any_allocation_may_fail_and_the_crowd_goes_on) {
    wits_level* level = make_level(SIDE, SIDE, pillars, 1);
    counting_allocator counter = {0};
    for (int call = 1; counter.calls >= call - 1; call++) {
        wits_crowd* crowd = counted_crowd(level, &counter, call);
        wits_random random = wits_random_stream(1, 0);
        if (crowd) {
            add_travellers(crowd, 100, &random);
            stir(crowd, 20, &random);
            wits_crowd_step(crowd, WITS_SECOND / 30, NULL);
            wits_crowd_step(crowd, WITS_SECOND / 30, NULL);
            assert_true(crowd->slots.live_count >= 99 && count_pending(crowd) == 0);
        }
        wits_crowd_destroy(crowd);
        assert_int_equal(counter.live_bytes, 0);
    }
    wits_level_destroy(level);
}

TEST(stale_ids_and_wild_numbers_are_refused) {
    wits_level* level = make_level(10, 10, NULL, 1);
    wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
    wits_vec3 point = {5, 0, 5};
    wits_agent_id old = wits_crowd_add(crowd, point, NULL, NULL);
    wits_crowd_set_goal(crowd, old, (wits_vec3){1, 0, 1});
    assert_int_equal(wits_crowd_remove(crowd, old), WITS_OK);
    wits_agent_id agent = wits_crowd_add(crowd, point, NULL, NULL);
    assert_true(agent.index == old.index && wits_crowd_move_state(crowd, agent) == WITS_MOVE_IDLE);
    assert_int_equal(wits_crowd_remove(crowd, old), WITS_STALE_ID);
    assert_int_equal(wits_crowd_set_goal(crowd, old, point), WITS_STALE_ID);
    assert_int_equal(wits_crowd_clear_goal(NULL, agent), WITS_STALE_ID);
    assert_int_equal(wits_crowd_set_goal(crowd, agent, (wits_vec3){NAN, 0, 0}), WITS_INVALID);
    assert_int_equal(wits_crowd_set_pace(crowd, agent, NAN), WITS_INVALID);
    assert_int_equal(wits_crowd_step(crowd, -1, NULL), WITS_INVALID);

    wits_crowd_set_goal(crowd, agent, (wits_vec3){3e38f, 0, -3e38f});
    assert_int_equal(wits_crowd_step(crowd, 3600 * WITS_SECOND, NULL), WITS_OK);
    assert_int_equal(wits_crowd_step(crowd, 1, NULL), WITS_OK);
    assert_int_equal(wits_crowd_move_state(crowd, agent), WITS_MOVE_PARTIAL_END);

    wits_agent_options body;
    wits_agent_options_init(&body);
    body.radius = 0;
    wits_error error;
    assert_int_equal(wits_crowd_add(crowd, point, &body, &error).generation, 0);
    assert_contains(error.message, "radius");
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_search_budget_is_kept_and_starves_nobody),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(threads_change_nothing_where_passing_plans_go_stale),
        cmocka_unit_test(steps_in_a_steady_state_allocate_nothing),
        cmocka_unit_test(any_allocation_may_fail_and_the_crowd_goes_on),
        cmocka_unit_test(stale_ids_and_wild_numbers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
