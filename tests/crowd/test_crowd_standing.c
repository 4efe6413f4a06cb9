// Agents that stand firm: those that cannot be pushed, those that are heavier, and the game's own.
#include "support/crowd/crowd_trial.h"
#include "support/support.h"

#include "base/maths.h"
#include "base/random.h"

#include <wits/save.h>

static trial setup; // Too large for some stacks.

static void start_field(bool (*is_wall)(int x, int z)) {
    setup = (trial){.width = 60, .depth = 60, .is_wall = is_wall, .radius = 0.4f, .speed = 3.5f};
}

TEST(a_walker_goes_round_a_pair_however_they_stand) {
    for (int i = 0; i < 40; i++) {
        start_field(NULL);
        add_trip(&setup, 15, 30 + 0.1 * (i % 3), 45, 30)->radius = i % 2 ? 0.4f : 1.5f;
        add_idler(&setup, 30, 30 - 0.4 - 0.04 * i)->is_paused = true;
        add_idler(&setup, 30 + 0.1 * (i % 4), 30 + 0.4 + 0.04 * i)->is_paused = true;
        outcome result = run_trial(&setup, 30);
        assert_all_arrive(result, 14, 0.2);
        assert_int_equal(result.stuck_count, 0);
    }
}

TEST(a_walker_gets_out_of_a_pocket_and_past_a_long_row) {
    start_field(NULL);
    add_trip(&setup, 15, 30, 45, 30);
    for (int i = -25; i <= 25; i++) {
        add_idler(&setup, 35 - 0.02 * i * i, 30 + 0.8 * i)->is_paused = true;
    }
    outcome result = run_trial(&setup, 60);
    assert_all_arrive(result, 28, 0.2);
}

TEST(walkers_cross_random_thickets) {
    for (int seed = 0; seed < 30; seed++) {
        wits_random random = wits_random_stream(2, (uint64_t)seed);
        start_field(NULL);
        for (int i = 0; i < 120; i++) {
            int row = i / 12;
            if (wits_random_unit(&random) < 0.7f) {
                add_idler(&setup, 22 + 1.4 * row + 0.5 * wits_random_unit(&random), 22 + 1.4 * (i % 12))->is_paused =
                    true;
            }
        }
        for (int i = 0; i < 4; i++) {
            add_trip(&setup, 15, 26 + 2 * i, 45, 26 + 2 * i);
        }
        outcome result = run_trial(&setup, 60);
        assert_all_arrive(result, 35, 0.2);
    }
}

static bool has_two_doors(int x, int z) {
    return x == 30 && !(z >= 29 && z < 32) && !(z >= 52 && z < 55);
}

static bool has_one_door(int x, int z) {
    return x == 30 && z != 30;
}

TEST(a_group_takes_another_door_when_a_row_shuts_the_near_one) {
    for (int i = 0; i < 3; i++) {
        start_field(has_two_doors);
        for (int k = 0; k < 3 + 2 * (i == 2); k++) {
            trip* guard = add_idler(&setup, i == 2 ? 29.5 : 30.5, 29.5 + k - (i == 2));
            guard->is_paused = i != 1;
            guard->is_moved_by_game = i == 1;
        }
        for (int k = 0; k < 20; k++) {
            int row = k / 5;
            add_trip(&setup, 20 - 1.5 * row, 27 + 1.5 * (k % 5), 45 + 1.5 * row, 27 + 1.5 * (k % 5));
        }
        outcome result = run_trial(&setup, 80);
        assert_between(result.seconds, 0, 50);
    }
}

TEST(with_no_way_round_all_in_the_queue_are_stuck) {
    start_field(has_one_door);
    add_idler(&setup, 30.5, 30.5)->is_paused = true;
    for (int i = 0; i < 12; i++) {
        add_trip(&setup, 25 - i, 30.5, 45, 20 + 2 * i);
    }
    assert_between(run_trial(&setup, 45).stuck_count, 12, 60);
}

TEST(size_and_priority_count_at_rest) {
    const trip heavy[] = {{.radius = 3, .priority = 99}, {.radius = 3}, {.radius = 0.8f}, {.priority = 51}};
    for (int i = 0; i < WITS_COUNT_OF(heavy); i++) {
        start_field(NULL);
        for (int k = 0; k < 10; k++) {
            add_trip(&setup, 15 - k, 30 + 0.03 * k, 55 - 2 * k, 30);
        }
        trip* idler = add_idler(&setup, 30, 30);
        idler->radius = heavy[i].radius;
        idler->priority = heavy[i].priority;
        outcome result = run_trial(&setup, 40);
        assert_all_arrive(result, 25, 0.2);
        assert_between(result.shoved, 0, 0.01);
    }
}

TEST(one_who_stands_firm_in_the_only_door_is_asked_to_make_way) {
    start_field(has_one_door);
    add_idler(&setup, 30.5, 30.5)->priority = 99;
    add_trip(&setup, 20, 30.5, 40, 30.5);
    outcome result = run_trial(&setup, 40);
    assert_all_arrive(result, 15, 0.2);
}

TEST(a_giant_walks_through_a_crowd_at_rest) {
    start_field(NULL);
    add_trip(&setup, 8, 30, 52, 30)->radius = 3;
    for (int i = 0; i < 400; i++) {
        int row = i / 20;
        add_idler(&setup, 15 + 1.5 * row, 15 + 1.5 * (i % 20));
    }
    outcome result = run_trial(&setup, 60);
    assert_all_arrive(result, 30, 1.5);
}

static wits_crowd* shut_near_door(wits_level* level, wits_agent_id guards[3]) {
    wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
    for (int i = 0; i < 3; i++) {
        guards[i] = wits_crowd_add(crowd, (wits_vec3){30.5f, 0, 29.5f + (float)i}, NULL, NULL);
        wits_crowd_pause(crowd, guards[i], true);
    }
    return crowd;
}

TEST(a_chaser_goes_round_and_turns_back_when_the_row_has_gone) {
    wits_level* level = make_level(60, 60, has_two_doors, 1);
    for (int row_leaves = 0; row_leaves <= 1; row_leaves++) {
        wits_agent_id guards[3];
        wits_crowd* crowd = shut_near_door(level, guards);
        wits_agent_id chaser = wits_crowd_add(crowd, (wits_vec3){25, 0, 30.5f}, NULL, NULL);
        for (int tick = 0; wits_crowd_position(crowd, chaser).x < 31; tick++) {
            assert_between(tick, 0, 30 * (row_leaves ? 7 : 12));
            wits_crowd_set_goal(crowd, chaser, (wits_vec3){36 + 0.01f * (float)(tick % 2), 0, 30.5f});
            for (int i = 0; row_leaves && wits_crowd_position(crowd, chaser).z > 33 && i < 3; i++) {
                wits_crowd_remove(crowd, guards[i]);
            }
            assert_int_equal(wits_crowd_step(crowd, WITS_SECOND / 30, NULL), WITS_OK);
        }
        assert_int_equal(wits_crowd_position(crowd, chaser).z < 40, row_leaves);
        wits_crowd_destroy(crowd);
    }
    wits_level_destroy(level);
}

static bool has_pillars(int x, int z) {
    return x % 4 == 0 && z % 4 == 0;
}

// Agents of three weights push each other off their spots, and go round each other, among pillars.
static uint64_t hash_of_mill(wits_level* level, wits_workers* workers, uint64_t seed) {
    wits_crowd_options options;
    wits_crowd_options_init(&options);
    options.workers = workers;
    wits_crowd* crowd = wits_crowd_create(level, &options, NULL);
    wits_random random = wits_random_stream(3, seed);
    wits_agent_id agents[160];
    for (int tick = 0; tick < 600; tick++) {
        wits_vec3 point = {18 * wits_random_unit(&random), 0, 0};
        point.z = 18 * wits_random_unit(&random);
        if (tick < WITS_COUNT_OF(agents)) {
            wits_agent_options agent;
            wits_agent_options_init(&agent);
            agent.priority = 40 + 10 * (tick % 3);
            agents[tick] = wits_crowd_add(crowd, point, &agent, NULL);
        } else {
            wits_crowd_set_goal(crowd, agents[tick * 7 % WITS_COUNT_OF(agents)], point);
        }
        assert_int_equal(wits_crowd_step(crowd, WITS_SECOND / 10, NULL), WITS_OK);
    }
    uint64_t hash = wits_crowd_hash(crowd);
    wits_crowd_destroy(crowd);
    return hash;
}

TEST(ways_round_are_the_same_with_any_number_of_threads) {
    wits_workers_options threads;
    wits_workers_options_init(&threads);
    threads.count = 3;
    wits_workers* workers = wits_workers_create(&threads, NULL);
    wits_level* level = make_level(18, 18, has_pillars, 1);
    for (uint64_t seed = 0; seed < 3; seed++) {
        assert_true(hash_of_mill(level, NULL, seed) == hash_of_mill(level, workers, seed));
    }
    wits_level_destroy(level);
    wits_workers_destroy(workers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_goes_round_a_pair_however_they_stand),
        cmocka_unit_test(a_walker_gets_out_of_a_pocket_and_past_a_long_row),
        cmocka_unit_test(walkers_cross_random_thickets),
        cmocka_unit_test(a_group_takes_another_door_when_a_row_shuts_the_near_one),
        cmocka_unit_test(with_no_way_round_all_in_the_queue_are_stuck),
        cmocka_unit_test(size_and_priority_count_at_rest),
        cmocka_unit_test(one_who_stands_firm_in_the_only_door_is_asked_to_make_way),
        cmocka_unit_test(a_giant_walks_through_a_crowd_at_rest),
        cmocka_unit_test(a_chaser_goes_round_and_turns_back_when_the_row_has_gone),
        cmocka_unit_test(ways_round_are_the_same_with_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
