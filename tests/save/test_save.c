// Saves and snapshots of a world.
#include "support/nav/grids.h"
#include "support/world/busy_scene.h"
#include "support/world/scene_run.h"

#include "base/serialize/save.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    TICKS = 450
};

static wits_status load_from(wits_world* world, const wits_buffer* save, wits_fit fit, wits_error* error) {
    return wits_world_load(world, wits_buffer_bytes(save), wits_buffer_size(save), fit, error);
}

static void assert_done(wits_status status, const wits_error* error) {
    assert_string_equal(status ? error->message : "", "");
}

// Goes on in a scene that has just been loaded from its file, with another seed.
static wits_scene* move_to_a_fresh_scene(wits_scene* scene, bool is_baked, wits_buffer* save) {
    wits_error error;
    assert_done(wits_world_save(wits_scene_world(scene), save, &error), &error);
    wits_scene_destroy(scene);
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.seed = 99;
    scene = open_bustle(is_baked, &options);
    assert_done(load_from(wits_scene_world(scene), save, WITS_FIT_EXACT, &error), &error);
    wits_buffer* again = wits_buffer_create(NULL, NULL);
    wits_world_save(wits_scene_world(scene), again, NULL);
    assert_int_equal(wits_buffer_size(again), wits_buffer_size(save));
    assert_memory_equal(wits_buffer_bytes(again), wits_buffer_bytes(save), wits_buffer_size(save));
    wits_buffer_destroy(again);
    return scene;
}

// Plays another future for a while, and comes back.
static void stray_and_rewind(const meddler* game, wits_scene* scene, wits_buffer* snapshot, int ticks) {
    wits_error error;
    assert_done(wits_world_snapshot(wits_scene_world(scene), snapshot, &error), &error);
    meddler other = *game;
    other.seed = ~game->seed;
    for (int tick = 0; tick < ticks; tick++) {
        meddle(&other, scene);
        step_bustle(&other, scene);
    }
    meddle(&other, scene);
    assert_done(wits_world_restore(wits_scene_world(scene), snapshot, &error), &error);
}

static void compare_with_the_unbroken_run(uint64_t seed, bool is_baked) {
    uint64_t digests[TICKS];
    meddler game = {.seed = seed};
    wits_scene* scene = open_bustle(is_baked, NULL);
    for (int tick = 0; tick < TICKS; tick++) {
        meddle(&game, scene);
        meddle_again(&game, scene);
        digests[tick] = step_bustle(&game, scene);
    }
    wits_scene_destroy(scene);

    wits_random random = wits_random_stream(seed, UINT64_MAX);
    wits_buffer* buffer = wits_buffer_create(NULL, NULL);
    game = (meddler){.seed = seed};
    scene = open_bustle(is_baked, NULL);
    for (int tick = 0; tick < TICKS; tick++) {
        meddle(&game, scene);
        if (random_int(&random, 0, is_baked ? 90 : 20) == 0) {
            scene = move_to_a_fresh_scene(scene, is_baked, buffer);
        } else if (random_int(&random, 0, 20) == 0) {
            stray_and_rewind(&game, scene, buffer, random_int(&random, 0, 25));
        } else if (random_int(&random, 0, 3) == 0) {
            assert_int_equal((tick % 2 ? wits_world_save : wits_world_snapshot)(wits_scene_world(scene), buffer, NULL),
                             WITS_OK);
        }
        meddle_again(&game, scene);
        if (step_bustle(&game, scene) != digests[tick]) {
            fail_msg("seed %d desyncs from the unbroken run at tick %d", (int)seed, tick);
        }
    }
    wits_buffer_destroy(buffer);
    wits_scene_destroy(scene);
}

TEST(saving_and_rewinding_at_random_ticks_change_nothing) {
    for (int seed = 0; seed < case_count(8); seed++) {
        compare_with_the_unbroken_run((uint64_t)seed, seed % 4 == 3);
    }
}

static wits_scene* bustle_after(int ticks, const wits_scene_options* options, wits_buffer* save) {
    meddler game = {.seed = 5};
    wits_scene* scene = open_bustle(false, options);
    for (int tick = 0; tick < ticks; tick++) {
        step_bustle(&game, scene);
        meddle(&game, scene);
    }
    assert_int_equal(wits_world_save(wits_scene_world(scene), save, NULL), WITS_OK);
    return scene;
}

TEST(a_damaged_save_is_refused_with_the_reason_and_nothing_changes) {
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    wits_scene_destroy(bustle_after(100, NULL, save));
    wits_scene* scene = open_bustle(false, NULL);
    wits_world* world = wits_scene_world(scene);
    uint64_t hash = wits_world_hash(world);
    wits_error error;
    for (int i = 0; i < save->bytes.count; i += 1 + i / 40) {
        assert_int_equal(wits_world_load(world, save->bytes.items, (size_t)i, WITS_FIT_EXACT, &error), WITS_INVALID);
        assert_contains(error.message, i == 0 ? "empty" : i < 8 ? "not a save" : "cut short");
        save->bytes.items[i] ^= 0x10;
        assert_int_equal(load_from(world, save, WITS_FIT_EDITED, &error), WITS_INVALID);
        assert_contains(error.message, i < 8 ? "not a save" : "damaged");
        save->bytes.items[i] ^= 0x10;
    }
    assert_true(wits_world_hash(world) == hash);
    assert_int_equal(wits_world_restore(world, save, NULL), WITS_INVALID);
    wits_scene_destroy(scene);
    wits_buffer_destroy(save);
}

static void mend_checksum(wits_buffer* save) {
    size_t size = wits_buffer_size(save) - 8;
    uint64_t sum = wits_checksum(save->bytes.items, size);
    for (size_t i = 0; i < 8; i++) {
        save->bytes.items[size + i] = (uint8_t)(sum >> 8 * i);
    }
}

TEST(a_later_format_is_refused_by_its_number) {
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    wits_scene* scene = bustle_after(1, NULL, save);
    save->bytes.items[8] = 200;
    mend_checksum(save);
    wits_error error;
    assert_int_equal(load_from(wits_scene_world(scene), save, WITS_FIT_EDITED, &error), WITS_INVALID);
    assert_contains(error.message, "format 200");
    wits_scene_destroy(scene);
    wits_buffer_destroy(save);
}

TEST(a_section_from_a_later_release_is_refused_and_not_lost) {
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    wits_scene* scene = bustle_after(0, NULL, save);
    uint8_t* tag = &save->bytes.items[save->bytes.count - 8 - 5]; // Of the empty section that ends a new world's save.
    assert_int_equal(*tag, WITS_SECTION_UNSTARTED);
    *tag = 99;
    mend_checksum(save);
    wits_error error;
    assert_int_equal(load_from(wits_scene_world(scene), save, WITS_FIT_EDITED, &error), WITS_INVALID);
    assert_contains(error.message, "section 99, which needs a later Wits");
    wits_scene_destroy(scene);
    wits_buffer_destroy(save);
}

TEST(a_forged_save_is_refused_or_runs) {
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    wits_scene* scene = bustle_after(200, NULL, save);
    wits_world* world = wits_scene_world(scene);
    wits_random random = wits_random_stream(3, 0);
    int refused = 0;
    for (int i = 0; i < case_count(1500); i++) {
        uint8_t* byte = &save->bytes.items[random_int(&random, 16, save->bytes.count - 9)];
        uint8_t before = *byte;
        *byte = (uint8_t)(i % 2 ? before ^ 1 << random_int(&random, 0, 7) : random_int(&random, 0, 255));
        mend_checksum(save);
        uint64_t hash = wits_world_hash(world);
        wits_status status = load_from(world, save, WITS_FIT_EDITED, NULL);
        refused += status == WITS_INVALID;
        assert_true(status != WITS_INVALID || wits_world_hash(world) == hash);
        for (int tick = 0; !status && tick < 4; tick++) {
            wits_world_step(world, WITS_SECOND / 10, NULL);
        }
        *byte = before;
    }
    assert_between(refused, case_count(100), case_count(1400));
    wits_scene_destroy(scene);
    wits_buffer_destroy(save);
}

TEST(any_allocation_of_loading_may_fail_and_the_world_is_as_it_was) {
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.allocator = &counter.allocator;
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    wits_scene* scene = bustle_after(150, NULL, save);
    uint64_t saved = wits_world_hash(wits_scene_world(scene));
    wits_scene_destroy(scene);
    scene = open_bustle(false, &options);
    wits_world* world = wits_scene_world(scene);
    uint64_t hash = wits_world_hash(world);
    wits_status status = WITS_NO_MEMORY;
    for (int call = 1; status == WITS_NO_MEMORY; call++) {
        assert_true(wits_world_hash(world) == hash);
        counter.refuse_call = counter.calls + call;
        status = load_from(world, save, WITS_FIT_EXACT, NULL);
    }
    assert_true(status == WITS_OK && wits_world_hash(world) == saved);
    wits_scene_destroy(scene);
    assert_int_equal(counter.live_bytes, 0);
    wits_buffer_destroy(save);
}

#define WAITER(seconds)                                                                                    \
    "chart: waiter\nuses: agent\nstates:\n  waiting: {during: patrol(1.0), transitions: [{after: " seconds \
    ", to: done}]}\n  done:\n"
#define WAITERS "kinds: {k: {chart: c.yaml}}\nagents: [{kind: k, at: [5, 5]}]\n"

static wits_buffer* save_two_seconds_into_a_wait(void) {
    write_file("c.yaml", WAITER("5"));
    stage play = open_stage(WAITERS);
    step_stage(&play, 60);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_world_save(play.world, save, NULL), WITS_OK);
    close_stage(&play);
    return save;
}

TEST(saved_two_seconds_into_five_no_entry_runs_again_and_the_wait_ends_three_later) {
    wits_buffer* save = save_two_seconds_into_a_wait();
    stage play = open_stage(WAITERS);
    assert_int_equal(load_from(play.world, save, WITS_FIT_EXACT, NULL), WITS_OK);
    step_stage(&play, 89);
    assert_int_equal(play.counts[WITS_WORLD_CHART], 0);
    step_stage(&play, 1);
    assert_string_equal(state_of(&play, 0), "done");
    close_stage(&play);

    write_file("c.yaml", "chart: cook\nstates: {waiting: {}}\n");
    play = open_stage(WAITERS);
    wits_error error;
    assert_int_equal(load_from(play.world, save, WITS_FIT_EDITED, &error), WITS_INVALID);
    assert_string_equal(error.message, "this save is for the chart 'waiter', and not for 'cook'");
    close_stage(&play);
    wits_buffer_destroy(save);
}

TEST(a_patch_keeps_its_players_saves_if_the_game_asks) {
    wits_buffer* save = save_two_seconds_into_a_wait();
    write_file("c.yaml", "# Comments and places are no edit.\n" WAITER("5"));
    stage play = open_stage(WAITERS);
    assert_int_equal(load_from(play.world, save, WITS_FIT_EXACT, NULL), WITS_OK);
    close_stage(&play);

    write_file("c.yaml", WAITER("3") "  other:\n");
    play =
        open_stage("kinds: {new: {chart: c.yaml}, k: {chart: c.yaml, radius: 0.6}}\nagents: [{kind: new, count: 9}]\n");
    wits_error error;
    assert_int_equal(load_from(play.world, save, WITS_FIT_EXACT, &error), WITS_INVALID);
    assert_contains(error.message, "the kind 'k' has been edited");
    assert_done(load_from(play.world, save, WITS_FIT_EDITED, &error), &error);
    assert_true(wits_world_index_count(play.world) == 1 && wits_world_kind_of(play.world, agent_at(&play, 0)) == 1);
    assert_near(wits_crowd_radius(play.crowd, agent_at(&play, 0)), 0.6, 1e-6);
    step_stage(&play, 29);
    assert_string_equal(state_of(&play, 0), "waiting");
    step_stage(&play, 1);
    assert_string_equal(state_of(&play, 0), "done");
    close_stage(&play);
    wits_buffer_destroy(save);
}

TEST(a_snapshot_from_before_a_reload_is_moved_to_the_present_chart) {
    write_file("c.yaml", WAITER("5"));
    stage play = open_stage(WAITERS);
    step_stage(&play, 30);
    wits_buffer* snapshot = wits_buffer_create(NULL, NULL);
    wits_world_snapshot(play.world, snapshot, NULL);
    write_file("c.yaml", WAITER("2"));
    for (int i = 0; i < 3; i++) {
        assert_int_equal(wits_scene_reload(play.scene, NULL), WITS_OK);
        step_stage(&play, 40);
    }
    assert_int_equal(wits_world_restore(play.world, snapshot, NULL), WITS_OK);
    step_stage(&play, 29);
    assert_string_equal(state_of(&play, 0), "waiting");
    step_stage(&play, 1);
    assert_string_equal(state_of(&play, 0), "done");
    assert_int_equal(wits_buffer_write_file(snapshot, "a.save", NULL), WITS_INVALID);
    close_stage(&play);
    wits_buffer_destroy(snapshot);
}

TEST(an_exact_fit_refuses_another_level) {
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    wits_scene_destroy(bustle_after(1, NULL, save));
    wits_scene* scene = open_bustle(true, NULL);
    wits_error error;
    assert_int_equal(load_from(wits_scene_world(scene), save, WITS_FIT_EXACT, &error), WITS_INVALID);
    assert_contains(error.message, "this save is of another level: the level's shape");
    wits_scene_destroy(scene);
    wits_buffer_destroy(save);
}

TEST(a_place_from_a_future_that_was_left_leaves_no_trace) {
    wits_buffer* kept = wits_buffer_create(NULL, NULL);
    stage straight = open_stage("kinds: {k: {}}\nagents: [{kind: k, at: [5, 5]}]\n");
    stage play = open_stage("kinds: {k: {}}\nagents: [{kind: k, at: [5, 5]}]\n");
    step_stage(&straight, 1);
    step_stage(&play, 1);
    wits_world_set_place(straight.world, agent_at(&straight, 0), "bed", at(2, 2), NULL);
    for (int is_snapshot = 0; is_snapshot < 2; is_snapshot++) {
        (is_snapshot ? wits_world_snapshot : wits_world_save)(play.world, kept, NULL);
        wits_world_set_place(play.world, (wits_agent_id){0}, is_snapshot ? "fire" : "flood", at(1, 1), NULL);
        assert_int_equal(is_snapshot ? wits_world_restore(play.world, kept, NULL)
                                     : load_from(play.world, kept, WITS_FIT_EDITED, NULL),
                         WITS_OK);
    }
    assert_false(wits_world_place(play.world, (wits_agent_id){0}, "flood", NULL));
    wits_world_set_place(play.world, agent_at(&play, 0), "bed", at(2, 2), NULL);
    assert_true(wits_world_hash(play.world) == wits_world_hash(straight.world));
    close_stage(&play);
    close_stage(&straight);
    wits_buffer_destroy(kept);
}

static float x_of_place(const stage* play, wits_agent_id agent, const char* name) {
    wits_vec3 point;
    assert_true(wits_world_place(play->world, agent, name, &point));
    return point.x;
}

TEST(a_place_that_a_patch_moves_follows_it_unless_the_game_has_moved_it) {
    const wits_agent_id everyone = {0};
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    stage play = open_stage("kinds: {k: {}}\nplaces: {well: [1, 1], cart: [2, 2]}\nagents: [{kind: k, at: [1, 1]}]\n");
    wits_world_set_place(play.world, everyone, "cart", at(5, 5), NULL);
    wits_world_set_place(play.world, everyone, "loot", at(6, 6), NULL);
    wits_world_set_place(play.world, agent_at(&play, 0), "work", at(1, 1), NULL);
    wits_world_set_place(play.world, agent_at(&play, 0), "bed", at(7, 7), NULL);
    wits_world_save(play.world, save, NULL);
    close_stage(&play);

    play = open_stage("kinds: {k: {}}\nplaces: {cart: [4, 4], well: [3, 3]}\n");
    wits_world_set_place(play.world, everyone, "loot", at(8, 8), NULL);
    assert_int_equal(load_from(play.world, save, WITS_FIT_EXACT, NULL), WITS_OK);
    assert_true(x_of_place(&play, everyone, "well") == 1);
    wits_world_save(play.world, save, NULL);
    assert_int_equal(load_from(play.world, save, WITS_FIT_EDITED, NULL), WITS_OK);
    assert_true(x_of_place(&play, everyone, "well") == 3 && x_of_place(&play, agent_at(&play, 0), "work") == 3);
    assert_true(x_of_place(&play, everyone, "cart") == 5 && x_of_place(&play, everyone, "loot") == 6);
    assert_true(x_of_place(&play, agent_at(&play, 0), "bed") == 7);
    wits_world_save(play.world, save, NULL);
    close_stage(&play);

    play = open_stage("kinds: {k: {}}\nplaces: {well: [2, 3]}\n");
    assert_int_equal(load_from(play.world, save, WITS_FIT_EDITED, NULL), WITS_OK);
    assert_true(x_of_place(&play, everyone, "well") == 2);
    close_stage(&play);
    wits_buffer_destroy(save);
}

TEST(a_place_that_a_patch_adds_is_kept_and_a_save_that_is_refused_adds_none) {
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    stage play = open_stage("kinds: {k: {}}\nplaces: {well: [1, 1]}\n");
    wits_world_save(play.world, save, NULL);
    close_stage(&play);
    play = open_stage("kinds: {k: {}}\nplaces: {inn: [3, 3], well: [2, 2]}\n");
    assert_int_equal(load_from(play.world, save, WITS_FIT_EDITED, NULL), WITS_OK);
    wits_vec3 point;
    assert_true(wits_world_place(play.world, (wits_agent_id){0}, "well", &point) && point.x == 2);
    assert_true(wits_world_place(play.world, (wits_agent_id){0}, "inn", &point) && point.x == 3);
    close_stage(&play);

    play = open_stage("kinds: {k: {" GUARD_CHART "}}\n");
    wits_buffer* after = wits_buffer_create(NULL, NULL);
    wits_world_save(play.world, after, NULL);
    size_t size = wits_buffer_size(after);
    assert_int_equal(load_from(play.world, save, WITS_FIT_EDITED, NULL), WITS_INVALID);
    wits_world_save(play.world, after, NULL);
    assert_int_equal(wits_buffer_size(after), size);
    close_stage(&play);
    wits_buffer_destroy(after);
    wits_buffer_destroy(save);
}

TEST(whom_a_kind_hunts_is_one_of_its_settings) {
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    stage play = open_stage("kinds: {cat: {hunts: rat}, rat: {}, hen: {}}\n"
                            "agents: [{kind: cat, at: [5, 5]}, {kind: rat, at: [7, 5]}, {kind: hen, at: [9, 5]}]\n");
    wits_world_save(play.world, save, NULL);
    close_stage(&play);
    play = open_stage("kinds: {cat: {hunts: hen}, rat: {}, hen: {}}\n");
    wits_error error;
    assert_int_equal(load_from(play.world, save, WITS_FIT_EXACT, &error), WITS_INVALID);
    assert_contains(error.message, "the kind 'cat' has been edited");
    assert_int_equal(load_from(play.world, save, WITS_FIT_EDITED, NULL), WITS_OK);
    step_stage(&play, 1);
    assert_int_equal(wits_world_target(play.world, agent_at(&play, 0)).index, 2);
    close_stage(&play);
    wits_buffer_destroy(save);
}

TEST(a_door_is_found_by_its_name_after_a_patch_has_added_fixtures) {
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    stage play =
        open_stage("kinds: {k: {}}\ndoors: {gate: {disc: [5, 5], radius: 1}, hatch: {disc: [9, 9], radius: 1}}\n");
    wits_fixture_id gate = wits_scene_door(play.scene, "gate");
    wits_world_save(play.world, save, NULL);
    close_stage(&play);
    play = open_stage("kinds: {k: {}}\ndoors: {new: {disc: [2, 2], radius: 1}, gate: {disc: [5, 5], radius: 1}}\n");
    assert_int_equal(load_from(play.world, save, WITS_FIT_EDITED, NULL), WITS_OK);
    wits_fixture_id found = wits_scene_door(play.scene, "gate");
    assert_true(found.index == gate.index && found.generation == gate.generation);
    assert_true(wits_level_is_on(wits_scene_level(play.scene), wits_scene_door(play.scene, "new")));
    close_stage(&play);
    wits_buffer_destroy(save);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_and_rewinding_at_random_ticks_change_nothing),
        cmocka_unit_test(a_damaged_save_is_refused_with_the_reason_and_nothing_changes),
        cmocka_unit_test(a_later_format_is_refused_by_its_number),
        cmocka_unit_test(a_forged_save_is_refused_or_runs),
        cmocka_unit_test(any_allocation_of_loading_may_fail_and_the_world_is_as_it_was),
        cmocka_unit_test(saved_two_seconds_into_five_no_entry_runs_again_and_the_wait_ends_three_later),
        cmocka_unit_test(a_patch_keeps_its_players_saves_if_the_game_asks),
        cmocka_unit_test(a_snapshot_from_before_a_reload_is_moved_to_the_present_chart),
        cmocka_unit_test(an_exact_fit_refuses_another_level),
        cmocka_unit_test(a_place_from_a_future_that_was_left_leaves_no_trace),
        cmocka_unit_test(a_place_that_a_patch_moves_follows_it_unless_the_game_has_moved_it),
        cmocka_unit_test(a_place_that_a_patch_adds_is_kept_and_a_save_that_is_refused_adds_none),
        cmocka_unit_test(whom_a_kind_hunts_is_one_of_its_settings),
        cmocka_unit_test(a_door_is_found_by_its_name_after_a_patch_has_added_fixtures),
        cmocka_unit_test(a_section_from_a_later_release_is_refused_and_not_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
