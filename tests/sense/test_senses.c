// Sight, hearing, memory and shouts, with no world.
#include "support/nav/grids.h"

#include <wits/senses.h>

#include "base/maths.h"

enum {
    GUARDS,
    THIEVES
};

static const wits_agent_id guard = {0, 1};
static const wits_agent_id thief = {7, 3};

typedef struct watch {
    wits_level* level;
    wits_senses* senses;
    int counts[WITS_SENSE_CALLED + 1]; // Of the guard's events.
} watch;

static wits_perception keen(void) {
    wits_perception perception;
    wits_perception_init(&perception);
    perception.sight_range = 8;
    perception.lose_range = 10;
    perception.sight_angle = WITS_PI / 2;
    perception.hearing = 5;
    perception.memory = 3;
    return perception;
}

// The guard stands at (1, 2.5) and faces along x. A wall covers x from 4 to 5, and z from 0 to 2.
static watch open_watch(const wits_senses_options* options) {
    watch self = {.level = LEVEL_OF("....#...........", "....#...........", "................", "................",
                                    "................")};
    wits_perception perception = keen();
    self.senses = wits_senses_create(self.level, options, NULL);
    assert_int_equal(wits_senses_add_kind(self.senses, &perception, NULL), GUARDS);
    assert_int_equal(wits_senses_add_kind(self.senses, NULL, NULL), THIEVES);
    wits_senses_set_prey(self.senses, GUARDS, THIEVES);
    assert_int_equal(wits_senses_add(self.senses, guard, GUARDS, at(1, 2.5f), NULL), WITS_OK);
    assert_int_equal(wits_senses_add(self.senses, thief, THIEVES, at(15, 2.5f), NULL), WITS_OK);
    wits_senses_place(self.senses, guard, at(1, 2.5f), at(3, 0), 0);
    return self;
}

static void close_watch(watch* self) {
    wits_senses_destroy(self->senses);
    wits_level_destroy(self->level);
}

static void wait_ticks(watch* self, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        assert_int_equal(wits_senses_step(self->senses, WITS_SECOND / 30, NULL), WITS_OK);
        int count = 0;
        const wits_sense_event* events = wits_senses_events(self->senses, &count);
        for (int i = 0; i < count; i++) {
            self->counts[events[i].kind] += events[i].agent.index == guard.index;
        }
    }
}

static bool sees_thief_at(watch* self, float x, float z) {
    wits_senses_place(self->senses, thief, at(x, z), at(0, 0), 0);
    wait_ticks(self, 3);
    return wits_senses_seen(self->senses, guard).generation == thief.generation;
}

TEST(sight_has_a_cone_a_range_to_gain_and_a_longer_one_to_lose) {
    watch self = open_watch(NULL);
    assert_false(sees_thief_at(&self, 9.5f, 2.5f));
    assert_true(sees_thief_at(&self, 8.9f, 2.5f));
    assert_true(sees_thief_at(&self, 10.9f, 2.5f));
    assert_false(sees_thief_at(&self, 11.1f, 2.5f));
    assert_false(sees_thief_at(&self, 9.5f, 2.5f));
    assert_false(sees_thief_at(&self, 2.9f, 4.5f));
    assert_true(sees_thief_at(&self, 3.1f, 4.5f));
    assert_int_equal(self.counts[WITS_SENSE_SEEN], 2);
    assert_int_equal(self.counts[WITS_SENSE_LOST], 1);
    assert_true(wits_senses_can_see(self.senses, guard, at(6, 3)));
    assert_false(wits_senses_can_see(self.senses, guard, at(6, 1)));
    close_watch(&self);
}

TEST(a_target_behind_a_wall_is_lost_once_its_place_freezes_and_it_is_forgotten_once) {
    watch self = open_watch(NULL);
    wits_memory memory;
    assert_false(wits_senses_recall(self.senses, guard, &memory));
    assert_true(sees_thief_at(&self, 6, 2.5f));
    for (int i = 0; i < 15; i++) {
        assert_false(sees_thief_at(&self, 6 + 0.05f * (float)i, 0.5f));
    }
    assert_true(wits_senses_recall(self.senses, guard, &memory));
    assert_true(memory.position.x == 6 && memory.position.z == 2.5f && memory.about.index == thief.index);
    assert_near(memory.strength, 0.5, 0.04);
    assert_int_equal(self.counts[WITS_SENSE_FORGOTTEN], 0);
    wait_ticks(&self, 300);
    assert_false(wits_senses_recall(self.senses, guard, NULL));
    assert_memory_equal(self.counts, ((int[]){1, 1, 1, 0, 0}), sizeof self.counts);
    close_watch(&self);
}

TEST(a_door_blocks_sight_and_a_farther_one_in_the_open_is_seen) {
    watch self = open_watch(NULL);
    wits_fixture_id door = wits_level_add_obstacle(self.level, wits_box_shape(at(4.5f, 3.5f), 1, 3), NULL);
    assert_false(sees_thief_at(&self, 8, 3));
    wits_senses_add(self.senses, (wits_agent_id){2, 1}, THIEVES, at(5.5f, 0.5f), NULL);
    wits_level_switch(self.level, door, false, NULL);
    assert_true(sees_thief_at(&self, 8, 3));
    assert_int_equal(wits_senses_nearest(self.senses, guard, NULL).index, 2);
    wits_senses_remove(self.senses, thief);
    wait_ticks(&self, 1);
    assert_int_equal(self.counts[WITS_SENSE_LOST], 1);
    close_watch(&self);
}

static bool is_clear_to_the_south(wits_vec3 from, wits_vec3 to, void* call_count) {
    ++*(int*)call_count;
    return to.z < from.z;
}

TEST(the_games_own_line_of_sight_is_asked_once_an_interval) {
    int call_count = 0;
    wits_senses_options options;
    wits_senses_options_init(&options);
    options.is_clear = is_clear_to_the_south;
    options.context = &call_count;
    watch self = open_watch(&options);
    assert_false(sees_thief_at(&self, 6, 3));
    assert_true(sees_thief_at(&self, 6, 1));
    call_count = 0;
    wait_ticks(&self, 300);
    assert_int_equal(call_count, 100);
    close_watch(&self);
}

TEST(a_noise_is_heard_through_walls_by_its_loudness_and_not_by_its_makers_team) {
    watch self = open_watch(NULL);
    wits_senses_add(self.senses, (wits_agent_id){1, 1}, GUARDS, at(15, 4), NULL);
    wits_senses_make_noise(self.senses, at(7, 0.5f), 1, thief);
    wits_senses_make_noise(self.senses, at(2, 2), 1, (wits_agent_id){1, 1});
    wait_ticks(&self, 1);
    assert_int_equal(self.counts[WITS_SENSE_HEARD], 0);
    wits_senses_make_noise(self.senses, at(9, 0.5f), 2, thief);
    wits_senses_make_noise(self.senses, at(7, 0.5f), 2, (wits_agent_id){0});
    wait_ticks(&self, 10);
    wits_memory memory;
    assert_int_equal(self.counts[WITS_SENSE_HEARD], 1);
    assert_true(wits_senses_recall(self.senses, guard, &memory));
    assert_true(memory.source == WITS_SENSE_HEARD && memory.position.x == 7 && !memory.about.generation);
    assert_int_equal(wits_senses_make_noise(self.senses, at(1, 1), NAN, thief), WITS_INVALID);
    close_watch(&self);
}

TEST(footsteps_are_heard_twice_a_second_unless_they_are_soft) {
    watch self = open_watch(NULL);
    wits_senses_place(self.senses, thief, at(1, 0.5f), at(0, 0), 0.3f);
    wait_ticks(&self, 60);
    assert_int_equal(self.counts[WITS_SENSE_HEARD], 0);
    wits_senses_place(self.senses, thief, at(1, 0.5f), at(0, 0), 0.5f);
    wait_ticks(&self, 90);
    assert_int_equal(self.counts[WITS_SENSE_HEARD], 6);
    close_watch(&self);
}

TEST(a_shout_of_radius_8_reaches_an_ally_at_7_and_not_one_at_9) {
    watch self = open_watch(NULL);
    wits_agent_id near = {1, 1};
    wits_agent_id far = {2, 1};
    wits_senses_add(self.senses, near, GUARDS, at(8, 2.5f), NULL);
    wits_senses_add(self.senses, far, GUARDS, at(10, 2.5f), NULL);
    assert_true(sees_thief_at(&self, 3, 2));
    assert_int_equal(wits_senses_shout(self.senses, guard, 8), WITS_OK);
    wait_ticks(&self, 1);
    int count = 0;
    const wits_sense_event* events = wits_senses_events(self.senses, &count);
    assert_int_equal(count, 1);
    assert_true(events[0].kind == WITS_SENSE_CALLED && events[0].agent.index == near.index);
    wits_memory memory;
    assert_true(wits_senses_recall(self.senses, near, &memory));
    assert_true(memory.position.x == 3 && memory.about.index == thief.index);
    assert_false(wits_senses_recall(self.senses, far, NULL) || wits_senses_recall(self.senses, thief, NULL));
    close_watch(&self);
}

TEST(a_paused_agent_notices_nothing_and_forgets_nothing) {
    watch self = open_watch(NULL);
    wits_senses_make_noise(self.senses, at(2, 2), 1, thief);
    wait_ticks(&self, 31);
    wits_senses_pause(self.senses, guard, true);
    assert_false(sees_thief_at(&self, 3, 2.5f));
    assert_false(sees_thief_at(&self, 15, 2.5f));
    wait_ticks(&self, 300);
    wits_senses_pause(self.senses, guard, false);
    wait_ticks(&self, 59);
    assert_int_equal(self.counts[WITS_SENSE_FORGOTTEN], 0);
    wait_ticks(&self, 1);
    assert_int_equal(self.counts[WITS_SENSE_FORGOTTEN], 1);
    close_watch(&self);
}

TEST(a_reused_index_starts_fresh_and_bad_calls_are_refused) {
    watch self = open_watch(NULL);
    assert_true(sees_thief_at(&self, 3, 2.5f));
    wits_error error;
    assert_int_equal(wits_senses_add(self.senses, (wits_agent_id){0, 2}, GUARDS, at(1, 1), &error), WITS_INVALID);
    assert_int_equal(wits_senses_add(self.senses, (wits_agent_id){UINT32_MAX, 1}, 0, at(1, 1), NULL), WITS_TOO_LARGE);
    wits_senses_remove(self.senses, guard);
    assert_int_equal(wits_senses_add(self.senses, (wits_agent_id){0, 2}, GUARDS, at(1, 1), NULL), WITS_OK);
    assert_int_equal(wits_senses_shout(self.senses, guard, 1), WITS_STALE_ID);
    assert_false(wits_senses_recall(self.senses, (wits_agent_id){0, 2}, NULL));
    wits_perception perception = keen();
    perception.lose_range = 7;
    assert_int_equal(wits_senses_set_kind(self.senses, GUARDS, &perception, &error), WITS_INVALID);
    assert_contains(error.message, "lose_range");
    close_watch(&self);
}

enum {
    THRONG = 3000
};

static void stir_throng(wits_senses* senses, wits_vec3* places, uint32_t* generations, wits_random* random) {
    for (uint32_t i = 0; i < THRONG; i++) {
        wits_agent_id agent = {i, generations[i]};
        if (!generations[i] || random_int(random, 0, 20000) == 0) {
            wits_senses_remove(senses, agent);
            agent.generation = ++generations[i];
            places[i] = at(random_between(random, 0, 200), random_between(random, 0, 200));
            wits_senses_add(senses, agent, i % 50 ? GUARDS : THIEVES, places[i], NULL);
        }
        wits_vec3 step = at(random_between(random, -0.1f, 0.2f), random_between(random, -0.2f, 0.2f));
        places[i] = at(places[i].x + (i % 50 ? step.x : -step.x), places[i].z + step.z);
        wits_senses_place(senses, agent, places[i], step, 1);
        if (random_int(random, 0, 1000) == 0) {
            wits_senses_shout(senses, agent, 6);
        }
    }
}

// Returns the hash at the end.
static uint64_t run_throng(int thread_count, const wits_allocator* allocator) {
    static wits_vec3 places[THRONG];
    uint32_t generations[THRONG] = {0};
    wits_senses_options options;
    wits_senses_options_init(&options);
    options.workers = make_workers(thread_count);
    options.allocator = allocator;
    wits_senses* senses = wits_senses_create(NULL, &options, NULL);
    wits_perception perception = keen();
    wits_senses_add_kind(senses, &perception, NULL);
    wits_senses_add_kind(senses, &perception, NULL);
    wits_senses_set_prey(senses, GUARDS, THIEVES);
    wits_senses_set_prey(senses, THIEVES, THIEVES);
    wits_random random = wits_random_stream(1, 0);
    for (int tick = 0; tick < (allocator ? 3 : 60); tick++) {
        stir_throng(senses, places, generations, &random);
        wits_senses_step(senses, WITS_SECOND / 30, NULL);
        for (uint32_t i = 0; !allocator && i < THRONG; i++) {
            float least = INFINITY;
            for (uint32_t other = 0; other < THRONG; other += 50) {
                least =
                    other == i ? least : wits_minf(least, sqrtf(wits_distance_squared_3d(places[i], places[other])));
            }
            float distance = 0;
            wits_senses_nearest(senses, (wits_agent_id){i, generations[i]}, &distance);
            assert_true(distance == least);
        }
    }
    uint64_t hash = wits_senses_hash(senses);
    wits_senses_destroy(senses);
    wits_workers_destroy(options.workers);
    return hash;
}

TEST(the_nearest_prey_is_always_right_and_threads_change_nothing) {
    assert_true(run_throng(1, NULL) == run_throng(3, NULL));
}

TEST(any_allocation_may_fail) {
    counting_allocator counter = {0};
    for (int call = 1; call == 1 || counter.calls >= call - 1; call++) {
        counting_allocator_init(&counter, call);
        run_throng(1, &counter.allocator);
        assert_int_equal(counter.live_bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sight_has_a_cone_a_range_to_gain_and_a_longer_one_to_lose),
        cmocka_unit_test(a_target_behind_a_wall_is_lost_once_its_place_freezes_and_it_is_forgotten_once),
        cmocka_unit_test(a_door_blocks_sight_and_a_farther_one_in_the_open_is_seen),
        cmocka_unit_test(the_games_own_line_of_sight_is_asked_once_an_interval),
        cmocka_unit_test(a_noise_is_heard_through_walls_by_its_loudness_and_not_by_its_makers_team),
        cmocka_unit_test(footsteps_are_heard_twice_a_second_unless_they_are_soft),
        cmocka_unit_test(a_shout_of_radius_8_reaches_an_ally_at_7_and_not_one_at_9),
        cmocka_unit_test(a_paused_agent_notices_nothing_and_forgets_nothing),
        cmocka_unit_test(a_reused_index_starts_fresh_and_bad_calls_are_refused),
        cmocka_unit_test(the_nearest_prey_is_always_right_and_threads_change_nothing),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
