// A save or a snapshot that falls between two changes to a level, or before the first step, changes nothing.
#include "support/nav/grids.h"
#include "support/world/busy_scene.h"
#include "support/world/scene_run.h"

typedef enum interruption {
    NOTHING,
    SAVE,
    SNAPSHOT,
    SAVE_AND_LOAD,
    SNAPSHOT_AND_RESTORE,
    INTERRUPTION_COUNT
} interruption;

// Before coming back it takes a step, so that nothing is left of the moment but what was saved.
static void interrupt_world(wits_world* world, interruption how) {
    wits_buffer* kept = wits_buffer_create(NULL, NULL);
    uint64_t hash = wits_world_hash(world);
    if (how != NOTHING) {
        bool is_save = how == SAVE || how == SAVE_AND_LOAD;
        assert_int_equal((is_save ? wits_world_save : wits_world_snapshot)(world, kept, NULL), WITS_OK);
    }
    if (how >= SAVE_AND_LOAD) {
        wits_world_step(world, WITS_SECOND, NULL);
        assert_int_equal(how == SAVE_AND_LOAD ? wits_world_load(world, wits_buffer_bytes(kept), wits_buffer_size(kept),
                                                                WITS_FIT_EXACT, NULL)
                                              : wits_world_restore(world, kept, NULL),
                         WITS_OK);
    }
    assert_true(wits_world_hash(world) == hash);
    wits_buffer_destroy(kept);
}

// A crate lands on an agent, and has gone again before the next step unless it `stays`.
static uint64_t run_with_a_crate(interruption how, int move_count, bool stays) {
    stage play = open_stage("kinds: {k: {}}\nagents: [{kind: k, at: [5, 5], goal: [30, 35]}, {kind: k, count: 30}]\n");
    wits_level* level = wits_scene_level(play.scene);
    step_stage(&play, 1);
    wits_fixture_id crate = wits_level_add_obstacle(level, wits_box_shape(at(35, 5), 2, 2), NULL);
    for (int i = move_count; i > 0; i--) {
        wits_level_move(level, crate, at(4.2f + (float)i * 0.7f, 5), 0, NULL);
    }
    interrupt_world(play.world, how);
    if (!stays) {
        wits_level_move(level, crate, at(5, 38), 0, NULL);
    }
    step_stage(&play, 1);
    assert_int_equal(distance_of(&play, 0, 5, 5) > 1, stays);
    step_stage(&play, 60);
    uint64_t hash = wits_world_hash(play.world);
    close_stage(&play);
    return hash;
}

TEST(a_world_goes_on_as_if_it_had_not_been_saved) {
    static const int move_counts[] = {1, 14, 15, 16, 40}; // Round the most changes that a level remembers.
    for (int i = 0; i < 2 * WITS_COUNT_OF(move_counts); i++) {
        uint64_t unbroken = run_with_a_crate(NOTHING, move_counts[i / 2], i % 2);
        for (interruption how = SAVE; how < INTERRUPTION_COUNT; how++) {
            assert_true(run_with_a_crate(how, move_counts[i / 2], i % 2) == unbroken);
        }
    }
}

static uint64_t run_bare_crowd(interruption how) {
    static const char tiles[10][20];
    wits_level* level = wits_level_from_tiles(tiles, 1, 20, 10, NULL, NULL);
    wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
    wits_crowd_set_goal(crowd, wits_crowd_add(crowd, at(5, 5), NULL, NULL), at(18, 5));
    wits_crowd_step(crowd, WITS_SECOND / 30, NULL);
    wits_level_add_obstacle(level, wits_box_shape(at(12, 5), 1, 4), NULL);
    wits_fixture_id crate = wits_level_add_obstacle(level, wits_box_shape(at(5.2f, 5), 1, 1), NULL);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    if (how != NOTHING) {
        assert_int_equal(wits_crowd_save(crowd, save, NULL), WITS_OK);
    }
    if (how == SAVE_AND_LOAD) {
        wits_crowd_step(crowd, WITS_SECOND, NULL);
        assert_int_equal(wits_crowd_load(crowd, wits_buffer_bytes(save), wits_buffer_size(save), NULL), WITS_OK);
    }
    wits_level_move(level, crate, at(5, 8), 0, NULL);
    for (int tick = 0; tick < 30; tick++) {
        wits_crowd_step(crowd, WITS_SECOND / 30, NULL);
    }
    uint64_t hash = wits_crowd_hash(crowd);
    wits_buffer_destroy(save);
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
    return hash;
}

TEST(so_does_a_crowd_with_no_world) {
    assert_true(run_bare_crowd(SAVE) == run_bare_crowd(NOTHING));
    assert_true(run_bare_crowd(SAVE_AND_LOAD) == run_bare_crowd(NOTHING));
}

typedef struct first_second {
    uint64_t hash;
    int event_count, sense_event_count;
} first_second;

static void step_and_count(wits_world* world, wits_time elapsed, first_second* seen) {
    int count = 0;
    assert_int_equal(wits_world_step(world, elapsed, NULL), WITS_OK);
    wits_world_events(world, &count);
    seen->event_count += count;
    const wits_sense_event* sensed = wits_senses_events(wits_world_senses(world), &count);
    seen->sense_event_count += count;
    for (int i = 1; i < count; i++) {
        assert_true(sensed[i - 1].agent.index <= sensed[i].agent.index);
    }
    seen->hash = wits_world_hash(world);
}

static first_second run_first_second(interruption how, bool steps_by_zero) {
    wits_scene* scene = open_bustle(false, NULL);
    wits_world* world = wits_scene_world(scene);
    wits_senses_make_noise(wits_world_senses(world), at(15, 10), 9, (wits_agent_id){0});
    interrupt_world(world, how);
    first_second seen = {0};
    for (int tick = !steps_by_zero; tick <= 10; tick++) {
        step_and_count(world, tick ? WITS_SECOND / 10 : 0, &seen);
    }
    wits_scene_destroy(scene);
    return seen;
}

TEST(a_run_is_the_same_whether_or_not_the_game_first_steps_by_zero) {
    first_second wanted = run_first_second(NOTHING, true);
    assert_true(wanted.sense_event_count >= 5);
    for (interruption how = NOTHING; how < INTERRUPTION_COUNT; how++) {
        first_second seen = run_first_second(how, false);
        assert_true(seen.hash == wanted.hash);
        assert_int_equal(seen.event_count, wanted.event_count);
        assert_int_equal(seen.sense_event_count, wanted.sense_event_count);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_goes_on_as_if_it_had_not_been_saved),
        cmocka_unit_test(so_does_a_crowd_with_no_world),
        cmocka_unit_test(a_run_is_the_same_whether_or_not_the_game_first_steps_by_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
