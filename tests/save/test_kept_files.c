// Files that earlier formats wrote, which every release must open whole.
#include "support/support.h"
#include "support/world/scene_run.h"

#include <wits/replay.h>

#define FORMAT_1 WITS_FIXTURES "/format_1/"

static stage open_kept(const char* scene, const char* kept, wits_buffer* file) {
    assert_int_equal(wits_buffer_read_file(file, kept, NULL), WITS_OK);
    stage play = {.scene = wits_load_scene(scene, NULL, NULL)};
    assert_non_null(play.scene);
    play.world = wits_scene_world(play.scene);
    play.crowd = wits_world_crowd(play.world);
    return play;
}

static double var_of(const stage* play, int index, const char* name) {
    wits_instance_id id;
    const wits_instances* instances = wits_world_instance(play->world, agent_at(play, index), &id);
    return wits_instances_get(instances, id, WITS_VAR,
                              wits_chart_find(wits_world_kind_chart(play->world, 0), WITS_VAR, name, NULL), 0);
}

TEST(a_save_of_format_1_loads_and_goes_on) {
    wits_buffer* file = wits_buffer_create(NULL, NULL);
    stage play = open_kept(FORMAT_1 "keep.yaml", FORMAT_1 "keep.save", file);
    wits_error error = {0};
    wits_world_load(play.world, wits_buffer_bytes(file), wits_buffer_size(file), WITS_FIT_EXACT, &error);
    assert_string_equal(error.message, "");
    assert_true(wits_world_time(play.world) == 3 * WITS_SECOND);
    assert_near(distance_of(&play, 0, 7.168339f, 2), 0, 1e-5);
    assert_near(distance_of(&play, 2, 13.396965f, 4.5929723f), 0, 1e-5);
    assert_near(wits_world_health(play.world, agent_at(&play, 2)), 70, 0);
    assert_near(var_of(&play, 1, "sightings"), 1, 0);
    assert_near(var_of(&play, 1, "luck"), 1.5, 0.5);
    wits_memory memory;
    assert_true(wits_senses_recall(wits_world_senses(play.world), agent_at(&play, 1), &memory));
    assert_int_equal(memory.about.index, 2);

    step_stage(&play, 59);
    assert_string_equal(state_of(&play, 1), "walking");
    step_stage(&play, 1);
    assert_string_equal(state_of(&play, 1), "thirsty");
    step_until(&play, 0, "drinking");
    assert_near(distance_of(&play, 2, 28, 2), 0, 0.1);
    close_stage(&play);
    wits_buffer_destroy(file);
}

// A later release may move agents otherwise, so only the start is held against the recording.
TEST(a_recording_of_format_1_opens_with_all_its_ticks) {
    wits_buffer* file = wits_buffer_create(NULL, NULL);
    stage play = open_kept(FORMAT_1 "keep.yaml", FORMAT_1 "keep.rec", file);
    wits_replay* replay = wits_replay_open(wits_buffer_bytes(file), wits_buffer_size(file), NULL, NULL);
    assert_int_equal(wits_replay_tick_count(replay), 90);
    assert_non_null(wits_replay_seek(replay, play.world, 0, WITS_FIT_EXACT, NULL));
    assert_near(distance_of(&play, 2, 9, 15), 0, 1e-5);
    for (const wits_moment* next; (next = wits_replay_next(replay));) {
        assert_int_equal(wits_world_step(play.world, next->elapsed, NULL), WITS_OK);
    }
    assert_true(wits_world_time(play.world) == 3 * WITS_SECOND);
    assert_near(wits_world_health(play.world, agent_at(&play, 2)), 70, 0);
    wits_replay_destroy(replay);
    close_stage(&play);
    wits_buffer_destroy(file);
}

static void assert_at(const stage* play, int index, wits_vec3 wanted, double tolerance) {
    assert_near(distance_of(play, index, wanted.x, wanted.z), 0, tolerance);
    assert_near(wits_crowd_position(play->crowd, agent_at(play, index)).y, wanted.y, tolerance);
}

// One thief is halfway down a link, one passes the open wicket, and one must go round the shut portcullis.
static void expect_the_saved_fort(const char* scene) {
    wits_buffer* file = wits_buffer_create(NULL, NULL);
    stage play = open_kept(scene, FORMAT_1 "fort/fort.save", file);
    wits_error error = {0};
    wits_world_load(play.world, wits_buffer_bytes(file), wits_buffer_size(file), WITS_FIT_EXACT, &error);
    assert_string_equal(error.message, "");
    assert_at(&play, 1, (wits_vec3){16.906397f, 0, 15.257524f}, 1e-4);
    assert_at(&play, 2, (wits_vec3){12.022089f, 2.1992807f, 8.4313135f}, 1e-4);
    assert_at(&play, 4, (wits_vec3){8.505778f, 3.5f, 6.126438f}, 1e-4);
    assert_int_equal(wits_crowd_move_state(play.crowd, agent_at(&play, 2)), WITS_MOVE_ON_LINK);
    assert_true(wits_level_is_on(wits_scene_level(play.scene), wits_scene_door(play.scene, "portcullis")));
    assert_false(wits_level_is_on(wits_scene_level(play.scene), wits_scene_door(play.scene, "wicket")));
    assert_string_equal(state_of(&play, 0), "searching");
    assert_near(var_of(&play, 1, "sightings"), 1, 0);
    assert_true(wits_senses_recall(wits_world_senses(play.world), agent_at(&play, 0), NULL));

    step_stage(&play, 40 * 30);
    assert_at(&play, 2, (wits_vec3){11, 0, 15}, 0.5);
    assert_at(&play, 3, (wits_vec3){15, 0, 1.5f}, 0.5);
    assert_at(&play, 4, (wits_vec3){25, 3.5f, 6.5f}, 0.5);
    close_stage(&play);
    wits_buffer_destroy(file);
}

TEST(a_save_on_a_baked_level_loads_into_its_scene_and_into_its_pack) {
    expect_the_saved_fort(FORMAT_1 "fort/fort.yaml");
    expect_the_saved_fort(FORMAT_1 "fort/fort.pack");
}

TEST(a_recording_on_a_baked_level_opens_with_all_its_ticks) {
    wits_buffer* file = wits_buffer_create(NULL, NULL);
    stage play = open_kept(FORMAT_1 "fort/fort.yaml", FORMAT_1 "fort/fort.rec", file);
    wits_replay* replay = wits_replay_open(wits_buffer_bytes(file), wits_buffer_size(file), NULL, NULL);
    assert_int_equal(wits_replay_tick_count(replay), 60);
    assert_non_null(wits_replay_seek(replay, play.world, 0, WITS_FIT_EXACT, NULL));
    assert_at(&play, 2, (wits_vec3){13, 3.5f, 4.5f}, 1e-4);
    wits_error error = {0};
    for (const wits_moment* next; !error.status && (next = wits_replay_next(replay));) {
        assert_int_equal(wits_world_step(play.world, next->elapsed, NULL), WITS_OK);
        wits_replay_check(replay, play.world, NULL, &error);
    }
    assert_contains(error.message, "the level was baked to another navmesh when this was recorded");
    wits_replay_destroy(replay);
    close_stage(&play);
    wits_buffer_destroy(file);
}

// `exact` is the status of an exact fit, which is tried first.
static stage load_as_edited(const char* scene, const char* save, wits_status exact) {
    wits_buffer* file = wits_buffer_create(NULL, NULL);
    stage play = open_kept(scene, save, file);
    const void* bytes = wits_buffer_bytes(file);
    assert_int_equal(wits_world_load(play.world, bytes, wits_buffer_size(file), WITS_FIT_EXACT, NULL), exact);
    assert_int_equal(wits_world_load(play.world, bytes, wits_buffer_size(file), WITS_FIT_EDITED, NULL), WITS_OK);
    assert_true(wits_world_time(play.world) == WITS_SECOND);
    wits_buffer_destroy(file);
    return play;
}

TEST(a_save_on_a_level_that_was_misread_loads_as_edited) {
    stage play = load_as_edited(FORMAT_1 "misread/yard.yaml", FORMAT_1 "misread/yard.save", WITS_INVALID);
    assert_near(distance_of(&play, 0, 2.8f, 3), 0, 0.2);
    assert_near(distance_of(&play, 1, 8.4f, 4), 0, 0.01);
    step_stage(&play, 300);
    assert_near(distance_of(&play, 0, 11, 3), 0, 0.1);
    close_stage(&play);

    play = load_as_edited(FORMAT_1 "misread/halves.yaml", FORMAT_1 "misread/halves.save", WITS_OK);
    step_stage(&play, 300);
    assert_near(distance_of(&play, 0, 18, 3), 0, 0.1);
    close_stage(&play);

    write_file("far.yaml", "scene: yard\nlevel: {outlines: [[[90, 0], [99, 0], [99, 9]]]}\nkinds: {hen: {speed: 2}}\n");
    assert_contains(run_wits("run far.yaml --edited --load " FORMAT_1 "misread/yard.save")->err, "of another level");
}

TEST(agents_above_each_other_keep_their_storeys_on_another_bakers_mesh) {
    stage play = load_as_edited(FORMAT_1 "tower/tower.yaml", FORMAT_1 "tower/tower.save", WITS_OK);
    for (int i = 0; i < 3; i++) {
        assert_at(&play, i, (wits_vec3){6, 2.2f * (float)i, 8}, 1e-3);
    }
    assert_at(&play, 3, (wits_vec3){13.309576f, 0.98648876f, 1.7925744f}, 1e-3);
    int count = 0;
    const wits_displacement* moved = wits_crowd_displacements(play.crowd, &count);
    assert_true(count == 1 && moved->agent.index == 5);
    assert_at(&play, 5, (wits_vec3){22.6f, 0, 10.5f}, 0.02);
    step_stage(&play, 30 * 30);
    assert_at(&play, 3, (wits_vec3){9, 4.4f, 8}, 0.1);
    assert_at(&play, 4, (wits_vec3){9, 0, 8}, 0.1);
    close_stage(&play);
}

static bool is_blocked(const stage* play, wits_vec3 point) {
    wits_agent_id probe = wits_world_spawn(play->world, 0, point, NULL, NULL);
    return distance_of(play, (int)probe.index, point.x, point.z) > 0.1f;
}

TEST(a_save_of_format_1_takes_a_patch_to_its_scenes_fixtures) {
    write_file("patched.yaml",
               "scene: tower\nlevel: {file: " FORMAT_1 "tower/tower.obj, height: 1.7}\n"
               "obstacles: [{disc: [21, 0, 4], radius: 0.25}]\n"
               "doors: {hatch: {box: [[2, 0, 4], [2.25, 0, 7]]}, new: {disc: [21, 0, 1], radius: 0.25}}\n"
               "kinds: {k: {speed: 2}}\n");
    stage play = load_as_edited("patched.yaml", FORMAT_1 "tower/tower.save", WITS_INVALID);
    assert_false(is_blocked(&play, (wits_vec3){21, 0, 6}));
    assert_true(is_blocked(&play, (wits_vec3){21, 0, 4}) && is_blocked(&play, (wits_vec3){21, 0, 1}));
    assert_true(is_blocked(&play, (wits_vec3){2.1f, 0, 6.8f}));
    assert_int_equal(wits_scene_door(play.scene, "old").generation, 0);
    close_stage(&play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_of_format_1_loads_and_goes_on),
        cmocka_unit_test(a_recording_of_format_1_opens_with_all_its_ticks),
        cmocka_unit_test(a_save_on_a_baked_level_loads_into_its_scene_and_into_its_pack),
        cmocka_unit_test(a_recording_on_a_baked_level_opens_with_all_its_ticks),
        cmocka_unit_test(a_save_on_a_level_that_was_misread_loads_as_edited),
        cmocka_unit_test(agents_above_each_other_keep_their_storeys_on_another_bakers_mesh),
        cmocka_unit_test(a_save_of_format_1_takes_a_patch_to_its_scenes_fixtures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
