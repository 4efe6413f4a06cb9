// Saves that are loaded after a patch has edited the scene's fixtures.
#include "support/support.h"
#include "support/world/scene_run.h"

#include <wits/replay.h>

#include <stdio.h>

#define WALKER "kinds: {k: {speed: 2}}\nagents: [{kind: k, at: [2, 2]}]\n"
#define GATE "gate: {box: [[10, 10], [11, 12]]}"
#define CRATE "crate: {disc: [30, 10], radius: 0.5}"

static wits_vec3 at(float x, float z) {
    return (wits_vec3){x, 0, z};
}

static wits_level* level_of(const stage* play) {
    return wits_scene_level(play->scene);
}

static wits_buffer* save_and_close(stage* play) {
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_world_save(play->world, save, NULL), WITS_OK);
    close_stage(play);
    return save;
}

static wits_status load(const stage* play, const wits_buffer* save, wits_fit fit, wits_error* error) {
    return wits_world_load(play->world, wits_buffer_bytes(save), wits_buffer_size(save), fit, error);
}

static wits_path path_on(wits_level* level, wits_vec3 from, wits_vec3 to) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    wits_path path = *wits_find_path(finder, wits_level_mesh(level, 0.1f, NULL), from, to, NULL);
    wits_path_finder_destroy(finder);
    return path;
}

static bool is_blocked(const stage* play, float x, float z) {
    return path_on(level_of(play), at(x - 2, z), at(x + 2, z)).length > 4.01;
}

static void expect_refusal(const char* before, const char* after, const char* message) {
    char text[512];
    snprintf(text, sizeof text, "%s\n" WALKER, before);
    stage play = open_stage(text);
    wits_buffer* save = save_and_close(&play);
    snprintf(text, sizeof text, "%s\n" WALKER, after);
    play = open_stage(text);
    uint64_t hash = wits_world_hash(play.world);
    wits_error error = {0};
    load(&play, save, WITS_FIT_EXACT, &error);
    assert_string_equal(error.message, message);
    assert_true(!error.status || wits_world_hash(play.world) == hash);

    // What is saved after an edited fit is of the new scene.
    assert_int_equal(load(&play, save, WITS_FIT_EDITED, NULL), WITS_OK);
    assert_int_equal(wits_world_save(play.world, save, NULL), WITS_OK);
    assert_int_equal(load(&play, save, WITS_FIT_EXACT, NULL), WITS_OK);
    close_stage(&play);
    wits_buffer_destroy(save);
}

TEST(an_exact_fit_names_the_fixture_that_differs) {
    const char* gate = "doors: {" GATE "}";
    expect_refusal(gate, "doors: {gate: {box: [[12, 10], [13, 12]]}}",
                   "the obstacle 'gate' has been moved since this save");
    expect_refusal(gate, "doors: {gate: {box: [[10, 10], [11, 12]], open: true}}",
                   "the obstacle 'gate' has been edited since this save");
    expect_refusal(gate, "", "the obstacle 'gate' has been removed since this save");
    expect_refusal("", gate, "the obstacle 'gate' has been added since this save");
    expect_refusal("obstacles: [{polygon: [[5, 6], [7, 6], [7, 8]]}]", "",
                   "the obstacle at 5, 6 has been moved, edited or removed since this save");
    expect_refusal("areas: {mud: {disc: [9, 9], radius: 2}}", "areas: {mud: {disc: [9, 9], radius: 2, cost: 3}}",
                   "the area 'mud' has been edited since this save");
    expect_refusal("links: [{from: [1, 1], to: [3, 3]}]",
                   "links: [{from: [4, 5], to: [6, 7]}, {from: [1, 1], to: [3, 3]}]",
                   "the link at 4, 5 has been added since this save");
    expect_refusal("doors: {" GATE ", " CRATE "}", "doors: {" CRATE ", " GATE "}", "");
}

TEST(a_patch_takes_effect_and_the_games_own_changes_stay) {
    stage play = open_stage("obstacles: [{disc: [5, 20], radius: 0.5}, {disc: [5, 25], radius: 0.5}]\n"
                            "doors: {" GATE ", " CRATE ", smashed: {disc: [30, 20], radius: 0.5}}\n" WALKER);
    wits_fixture_id gate = wits_scene_door(play.scene, "gate");
    wits_level_switch(level_of(&play), gate, false, NULL);
    wits_level_move(level_of(&play), wits_scene_door(play.scene, "crate"), at(30, 15), 0, NULL);
    wits_level_remove(level_of(&play), wits_scene_door(play.scene, "smashed"), NULL);
    wits_fixture_id barrel = wits_level_add_obstacle(level_of(&play), wits_disc_shape(at(15, 20), 0.5f), NULL);
    wits_buffer* save = save_and_close(&play);

    play = open_stage("obstacles: [{disc: [5, 25], radius: 0.5}, {disc: [5, 30], radius: 0.5}]\n"
                      "doors: {new: {disc: [25, 25], radius: 0.5}, gate: {box: [[10, 14], [11, 16]]},\n"
                      "  crate: {disc: [30, 5], radius: 1}, smashed: {disc: [30, 22], radius: 0.5}}\n" WALKER);
    // The second load is into a world that the first has changed.
    for (int round = 0; round < 2; round++) {
        assert_int_equal(load(&play, save, WITS_FIT_EDITED, NULL), WITS_OK);
        assert_true(!is_blocked(&play, 5, 20) && is_blocked(&play, 5, 25) && is_blocked(&play, 5, 30));
        assert_true(is_blocked(&play, 25, 25) && wits_level_is_on(level_of(&play), wits_scene_door(play.scene, "new")));
        assert_true(is_blocked(&play, 30, 15.8f) && !is_blocked(&play, 30, 5) && !is_blocked(&play, 30, 10));
        assert_true(!is_blocked(&play, 30, 20) && !is_blocked(&play, 30, 22));
        assert_true(is_blocked(&play, 15, 20) && wits_level_is_on(level_of(&play), barrel));
        assert_false(is_blocked(&play, 10.5f, 15));
        assert_int_equal(wits_level_switch(level_of(&play), gate, true, NULL), WITS_OK);
        assert_true(is_blocked(&play, 10.5f, 15) && !is_blocked(&play, 10.5f, 11));
    }
    close_stage(&play);
    wits_buffer_destroy(save);
}

TEST(the_games_area_still_wins_over_one_that_a_patch_adds) {
    stage play = open_stage(WALKER);
    wits_level_add_area(level_of(&play), wits_box_shape(at(5, 20), 10, 40), 5, 2, NULL);
    wits_buffer* save = save_and_close(&play);
    play = open_stage("areas: {mud: {box: [[0, 0], [20, 40]], cost: 5}}\n" WALKER);
    assert_int_equal(load(&play, save, WITS_FIT_EDITED, NULL), WITS_OK);
    assert_near(path_on(level_of(&play), at(8, 20), at(12, 20)).cost, 2 * 2 + 2 * 5, 0.05);
    close_stage(&play);
    wits_buffer_destroy(save);
}

#define LAVA "lava: {disc: [30, 30], radius: 2}}\nkinds: {k: {avoids: [lava]}}\nagents: [{kind: k, at: [5, 5]}]\n"

TEST(an_agent_does_not_leave_a_new_area_that_has_the_number_of_one_it_avoided) {
    stage play = open_stage("areas: {" LAVA);
    wits_buffer* save = save_and_close(&play);
    play = open_stage("areas: {grass: {disc: [5, 5], radius: 3}, " LAVA);
    assert_int_equal(load(&play, save, WITS_FIT_EDITED, NULL), WITS_OK);
    assert_near(distance_of(&play, 0, 5, 5), 0, 0);
    close_stage(&play);
    wits_buffer_destroy(save);
}

#define LEAPER "kinds: {k: {speed: 2}}\nagents: [{kind: k, at: [18, 38], goal: [23, 38]}]\n"
#define LEAP "links: [{from: [18, 38], to: [22, 38]}]\n"

TEST(an_agent_goes_on_along_a_link_that_is_kept_and_steps_off_one_that_is_gone) {
    stage play = open_stage(LEAP LEAPER);
    step_stage(&play, 20);
    wits_vec3 midway = wits_crowd_position(play.crowd, agent_at(&play, 0));
    wits_buffer* save = save_and_close(&play);
    for (int is_kept = 0; is_kept < 2; is_kept++) {
        play = open_stage(is_kept ? "doors: {" GATE "}\n" LEAP LEAPER : LEAPER);
        assert_int_equal(load(&play, save, WITS_FIT_EDITED, NULL), WITS_OK);
        assert_int_equal(wits_crowd_move_state(play.crowd, agent_at(&play, 0)),
                         is_kept ? WITS_MOVE_ON_LINK : WITS_MOVE_PENDING);
        assert_near(distance_of(&play, 0, is_kept ? midway.x : 18, 38), 0, 0.05);
        step_stage(&play, is_kept ? 90 : 450);
        assert_near(distance_of(&play, 0, 23, 38), 0, 0.05);
        close_stage(&play);
    }
    wits_buffer_destroy(save);
}

TEST(a_replay_says_that_the_level_has_been_edited) {
    write_file("a.yaml", "scene: a\nlevel: {rows: ['......', '......']}\n" WALKER);
    write_file("b.yaml",
               "scene: a\nlevel: {rows: ['......', '......']}\nobstacles: [{disc: [5, 1], radius: 0.2}]\n" WALKER);
    assert_int_equal(run_wits("run a.yaml --seconds 1 --record a.rec")->status, 0);
    assert_contains(run_wits("run b.yaml --replay a.rec")->err,
                    "desyncs at tick 1, in the level's fixtures; the level or its fixtures have been edited");
}

TEST(a_fixture_is_marked_once_and_under_its_own_name) {
    stage play = open_stage("doors: {" GATE "}\n" WALKER);
    wits_level* level = level_of(&play);
    wits_fixture_id link = wits_level_add_link(level, at(1, 1), at(3, 3), NULL, NULL);
    assert_int_equal(wits_level_mark_authored(level, link, "gate", NULL), WITS_INVALID);
    assert_int_equal(wits_level_mark_authored(level, link, "ladder", NULL), WITS_OK);
    assert_int_equal(wits_level_mark_authored(level, link, "rope", NULL), WITS_INVALID);
    assert_int_equal(wits_level_find_fixture(level, "ladder").index, link.index);
    assert_int_equal(wits_scene_door(play.scene, "ladder").generation, 0);
    close_stage(&play);
}

static wits_level* make_patched_level(counting_allocator* counter, float shift) {
    static const char* const rows[] = {"........", "........", "........", "........"};
    const wits_vec3 points[] = {{1 + shift, 0, 1}, {3 + shift, 0, 1}, {2 + shift, 0, 3}};
    wits_level_options options;
    wits_level_options_init(&options);
    options.allocator = &counter->allocator;
    wits_level* level = NULL;
    wits_fixture_id id;
    PERSIST((level = wits_level_from_rows(rows, 4, &options, &starved)));
    PERSIST((id = wits_level_add_obstacle(level, wits_polygon_shape(points, 3), &starved)).generation);
    PERSIST(!wits_level_mark_authored(level, id, "rock", &starved));
    PERSIST((id = wits_level_add_link(level, at(0.5f, 0.5f), at(1 + shift, 3.5f), NULL, &starved)).generation);
    PERSIST(!wits_level_mark_authored(level, id, NULL, &starved));
    return level;
}

static uint64_t save_and_patch(counting_allocator* counter) {
    wits_crowd_options options;
    wits_crowd_options_init(&options);
    options.allocator = &counter->allocator;
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    uint64_t hash = 0;
    for (int is_patched = 0; is_patched < 2; is_patched++) {
        wits_level* level = make_patched_level(counter, is_patched ? 4 : 0);
        wits_crowd* crowd = NULL;
        PERSIST((crowd = wits_crowd_create(level, &options, &starved)));
        PERSIST(wits_crowd_add(crowd, at(6, 2), NULL, &starved).generation);
        PERSIST(is_patched ? !wits_crowd_load_with_fit(crowd, wits_buffer_bytes(save), wits_buffer_size(save),
                                                       WITS_FIT_EDITED, &starved)
                           : !wits_crowd_save(crowd, save, &starved));
        int count = 0;
        const wits_displacement* moved = wits_crowd_displacements(crowd, &count);
        assert_int_equal(count, is_patched);
        hash = count ? (uint64_t)(1000 * moved->to.x) : 0;
        wits_crowd_destroy(crowd);
        wits_level_destroy(level);
    }
    wits_buffer_destroy(save);
    return hash;
}

TEST(a_crowd_alone_takes_a_patch_whichever_allocation_fails) {
    refuse_each_allocation(save_and_patch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exact_fit_names_the_fixture_that_differs),
        cmocka_unit_test(a_patch_takes_effect_and_the_games_own_changes_stay),
        cmocka_unit_test(the_games_area_still_wins_over_one_that_a_patch_adds),
        cmocka_unit_test(an_agent_does_not_leave_a_new_area_that_has_the_number_of_one_it_avoided),
        cmocka_unit_test(an_agent_goes_on_along_a_link_that_is_kept_and_steps_off_one_that_is_gone),
        cmocka_unit_test(a_replay_says_that_the_level_has_been_edited),
        cmocka_unit_test(a_fixture_is_marked_once_and_under_its_own_name),
        cmocka_unit_test(a_crowd_alone_takes_a_patch_whichever_allocation_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
