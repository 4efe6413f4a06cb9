// Wrong arguments for worlds, saves, recordings, scenes, packs and loaders.
#include "support/misuse.h"

#include <wits/load_chart.h>
#include <wits/load_level.h>
#include <wits/load_puzzle.h>
#include <wits/load_scene.h>
#include <wits/load_waves.h>

#include "fixtures/pack_format_1.inc"

#define KEEP WITS_FIXTURES "/format_1/keep.yaml"

static const wits_vec3 here = {5, 0, 5}, there = {12, 0, 9};
static const wits_agent_id nobody = {0, 0};

static void draw_nothing(const wits_world* world, wits_agent_id agent, const wits_draw* draw) {
    wits_status wanted = wits_world_kind_of(world, agent) < 0 ? WITS_STALE_ID : WITS_INVALID;
    assert_refused(wanted, wits_world_draw_radii(world, agent, draw));
    assert_refused(wanted, wits_world_draw_activity(world, agent, draw));
    assert_refused(wanted, wits_world_draw_states(world, agent, draw));
}

static void use_no_agent(wits_world* world, wits_agent_id agent) {
    wits_draw draw;
    wits_draw_init(&draw);
    draw_nothing(world, agent, &draw);
    assert_refused(WITS_STALE_ID, wits_world_remove(world, agent));
    assert_refused(WITS_STALE_ID, wits_world_pause(world, agent, true));
    assert_refused(WITS_STALE_ID, wits_world_hurt(world, agent, 1, nobody));
    assert_refused(WITS_STALE_ID, wits_world_set_health(world, agent, 1));
    assert_refused(WITS_STALE_ID, wits_world_equip(world, agent, 0));
    assert_nothing(wits_world_weapon(world, agent) != -1 || wits_world_rounds(world, agent) != -1);
    assert_nothing(wits_world_projectiles(world, NULL, 1) || wits_world_shots(world, NULL));
    assert_refused(WITS_INVALID, wits_world_draw_projectiles(world, NULL));
    assert_refused(WITS_STALE_ID, wits_world_set_zone(world, agent, true));
    assert_minus_one(wits_world_kind_of(world, agent));
    assert_nothing(wits_world_instance(world, agent, NULL) || wits_world_target(world, agent).generation);
    assert_nothing(wits_world_health(world, agent) != 0 || wits_world_is_alive(world, agent));
    assert_nothing(wits_world_is_zone_live(world, agent) || wits_world_user_value(world, agent));
    assert_refused(WITS_STALE_ID, wits_world_set_user_value(world, agent, 1));
    if (agent.generation) {
        assert_refused(world ? WITS_STALE_ID : WITS_INVALID,
                       wits_world_set_place(world, agent, "well", here, &complaint));
    }
}

static void use_no_kind(wits_world* world, int kind) {
    wits_vec3 place;
    assert_refused(WITS_INVALID, wits_world_reload(world, kind, wits_world_kind_chart(world, 0), &complaint));
    assert_refused(WITS_INVALID, wits_world_set_prey(world, kind, 0));
    assert_refused(WITS_INVALID, wits_world_set_prey(world, 0, kind));
    assert_refused(WITS_INVALID, wits_world_score_targets(world, kind, "health", &complaint));
    assert_nothing(wits_world_team_name(world, kind));
    assert_refused(WITS_INVALID, wits_world_find_room(world, kind, here, there, &place, 1, &complaint));
    assert_nothing(wits_world_kind_name(world, kind) || wits_world_kind_chart(world, kind));
    wits_weapon weapon;
    wits_weapon_init(&weapon);
    assert_nothing(wits_world_kind_weapon_at(world, kind, 0, &weapon) ||
                   wits_world_kind_weapon_at(world, 0, -1, &weapon));
    assert_nothing(wits_world_kind_weapon(world, kind, &weapon) || wits_world_kind_weapon(world, 0, NULL));
    assert_nothing(wits_world_spawn(world, kind, here, NULL, &complaint).generation);
    assert_nothing(wits_world_agent_at(world, kind).generation);
}

static void use_no_name(wits_world* world, const char* name) {
    assert_minus_one(wits_world_add_kind(world, name, NULL, &complaint));
    assert_minus_one(wits_world_find_kind(world, name, &complaint));
    assert_minus_one(wits_world_find_team(world, name, &complaint));
    assert_minus_one(wits_world_add_route(world, name, &here, 1, &complaint));
    assert_minus_one(wits_world_find_route(world, name, &complaint));
    assert_refused(WITS_INVALID, wits_world_set_place(world, nobody, name, here, &complaint));
    assert_nothing(wits_world_place(world, nobody, name, NULL));
}

TEST(no_world) {
    int count = 7;
    use_no_agent(NULL, (wits_agent_id){0, 1});
    use_no_kind(NULL, 0);
    use_no_name(NULL, "a");
    assert_nothing(wits_world_create(NULL, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_world_step(NULL, 1, &complaint));
    assert_refused(WITS_INVALID, wits_world_draw_routes(NULL, NULL));
    assert_nothing(wits_world_events(NULL, &count) || count || wits_world_crowd(NULL) || wits_world_senses(NULL));
    assert_nothing(wits_world_kind_count(NULL) || wits_world_index_count(NULL));
    assert_nothing(wits_world_time(NULL) || wits_world_hash(NULL));
    wits_world_trace_transitions(NULL, true);
    wits_world_destroy(NULL);

    wits_level* level = make_open_floor();
    assert_nothing(wits_world_create(level, BLANK_OPTIONS, &complaint));
    wits_world_options options;
    wits_world_options_init(&options);
    options.senses = BLANK_OPTIONS;
    assert_nothing(wits_world_create(level, &options, &complaint));
    wits_level_destroy(level);
}

static void add_wrong_kinds(wits_world* world) {
    wits_kind_options kind;
    wits_weapon weapon;
    float* floats[] = {&kind.footsteps, &kind.health,  &kind.waypoint_tolerance,
                       &weapon.damage,  &weapon.range, &weapon.arc};
    double* doubles[] = {&weapon.cooldown, &weapon.windup, &weapon.active};
    EACH_BAD_FLOAT (x) {
        for (int field = 0; field < 9; field++) {
            wits_kind_options_init(&kind);
            wits_weapon_init(&weapon);
            kind.weapon = &weapon;
            if (field < 6) {
                *floats[field] = x;
            } else {
                *doubles[field - 6] = x;
            }
            assert_minus_one(wits_world_add_kind(world, "new", &kind, &complaint));
        }
    }
    EACH_OF (int, field, 0, 1, 2) {
        const void* blank = BLANK_OPTIONS;
        wits_kind_options_init(&kind);
        kind.body = field == 0 ? blank : NULL;
        kind.weapon = field == 1 ? blank : NULL;
        kind.perception = field == 2 ? blank : NULL;
        assert_minus_one(wits_world_add_kind(world, "new", &kind, &complaint));
    }
    assert_minus_one(wits_world_add_kind(world, "new", BLANK_OPTIONS, &complaint));
}

static void use_wrong_points(wits_world* world) {
    wits_spawn_options spawn;
    wits_vec3 place;
    EACH_BAD_POINT (point) {
        wits_spawn_options_init(&spawn);
        spawn.facing = point;
        assert_nothing(wits_world_spawn(world, 0, here, &spawn, &complaint).generation);
        assert_nothing(wits_world_spawn(world, 0, point, NULL, &complaint).generation);
        assert_minus_one(wits_world_add_route(world, "new", &point, 1, &complaint));
        assert_refused(WITS_INVALID, wits_world_set_place(world, nobody, "well", point, &complaint));
    }
    EACH_BAD_NUMBER (n) {
        wits_spawn_options_init(&spawn);
        spawn.route = n;
        assert_nothing(wits_world_spawn(world, 0, here, &spawn, &complaint).generation);
        assert_minus_one(wits_world_add_route(world, "new", &here, n, &complaint));
        assert_refused(n < 0 ? WITS_INVALID : WITS_TOO_LARGE,
                       wits_world_find_room(world, 0, here, there, &place, n, &complaint));
    }
    assert_nothing(wits_world_spawn(world, 0, here, BLANK_OPTIONS, &complaint).generation);
    assert_minus_one(wits_world_add_route(world, "new", NULL, 1, &complaint));
    assert_refused(WITS_INVALID, wits_world_find_room(world, 0, (wits_vec3){NAN, 0, 0}, there, &place, 1, &complaint));
    assert_refused(WITS_INVALID, wits_world_find_room(world, 0, here, there, NULL, 1, &complaint));
}

TEST(a_world_is_as_it_was) {
    wits_scene* scene = wits_load_scene(KEEP, NULL, NULL);
    wits_world* world = wits_scene_world(scene);
    wits_agent_id stale = wits_world_spawn(world, 0, here, NULL, NULL);
    wits_world_remove(world, stale);
    wits_agent_id agent = wits_world_spawn(world, 0, here, NULL, NULL);
    wits_world_step(world, WITS_SECOND / 30, NULL);
    uint64_t hash = wits_world_hash(world);
    EACH_OF (wits_agent_id, none, nobody, stale, {UINT32_MAX, 1}) {
        use_no_agent(world, none);
    }
    EACH_BAD_NUMBER (n) {
        use_no_kind(world, n);
    }
    EACH_BAD_FLOAT (x) {
        assert_refused(WITS_INVALID, wits_world_hurt(world, agent, x, nobody));
    }
    use_no_name(world, NULL);
    add_wrong_kinds(world);
    use_wrong_points(world);
    draw_nothing(world, agent, NULL);
    draw_nothing(world, agent, BLANK_OPTIONS);
    assert_refused(WITS_INVALID, wits_world_draw_routes(world, NULL));
    assert_refused(WITS_INVALID, wits_world_reload(world, 0, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_world_step(world, -1, &complaint));
    assert_refused(WITS_INVALID, wits_world_step(world, INT64_MAX, &complaint));
    wits_world_events(world, NULL);
    assert_non_null(wits_world_instance(world, agent, NULL));
    assert_true(wits_world_hash(world) == hash);
    assert_int_equal(wits_world_add_kind(world, "new", NULL, NULL), 2);
    assert_int_equal(wits_world_step(world, WITS_SECOND, NULL), WITS_OK);
    wits_scene_destroy(scene);
}

TEST(a_world_outlasts_huge_numbers_and_its_save_loads) {
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    EACH_HUGE_FLOAT (x) {
        wits_scene* scene = wits_load_scene(KEEP, NULL, NULL);
        wits_world* world = wits_scene_world(scene);
        wits_vec3 far = {x, x, -x};
        wits_spawn_options spawn;
        wits_spawn_options_init(&spawn);
        spawn.route = wits_world_add_route(world, "far", (wits_vec3[]){far, here}, 2, NULL);
        wits_world_spawn(world, 0, here, &spawn, NULL);
        wits_world_spawn(world, 1, far, NULL, NULL);
        wits_world_set_place(world, nobody, "well", far, NULL);
        wits_world_find_room(world, 0, (wits_vec3){-x, -x, x}, far, &far, 1, NULL);
        wits_world_hurt(world, wits_world_agent_at(world, 1), x, (wits_agent_id){UINT32_MAX, 1});
        for (int tick = 0; tick < 10; tick++) {
            assert_int_equal(wits_world_step(world, WITS_SECOND, NULL), WITS_OK);
        }
        assert_int_equal(wits_world_save(world, save, NULL), WITS_OK);
        wits_world_load(world, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EXACT, &complaint);
        assert_string_equal(complaint.message, "");
        wits_scene_destroy(scene);
    }
    wits_buffer_destroy(save);
}

TEST(saves_and_snapshots) {
    wits_scene* scene = wits_load_scene(KEEP, NULL, NULL);
    wits_world* world = wits_scene_world(scene);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    assert_refused(WITS_INVALID, wits_world_restore(world, save, &complaint));
    assert_refused(WITS_INVALID, wits_world_save(NULL, save, &complaint));
    assert_refused(WITS_INVALID, wits_world_save(world, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_world_snapshot(NULL, save, &complaint));
    assert_refused(WITS_INVALID, wits_world_snapshot(world, NULL, &complaint));
    assert_int_equal(wits_world_save(world, save, NULL), WITS_OK);
    const void* bytes = wits_buffer_bytes(save);
    size_t size = wits_buffer_size(save);
    assert_refused(WITS_INVALID, wits_world_restore(world, save, &complaint));
    assert_refused(WITS_INVALID, wits_world_restore(world, NULL, &complaint));
    const void* user = NULL;
    size_t user_size = 0;
    assert_refused(WITS_INVALID, wits_save_user_data(NULL, size, &user, &user_size, &complaint));
    assert_refused(WITS_INVALID, wits_save_user_data(bytes, size, NULL, &user_size, &complaint));
    assert_refused(WITS_INVALID, wits_save_user_data(bytes, size, &user, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_world_set_user_data(NULL, "", 1, &complaint));
    assert_refused(WITS_INVALID, wits_world_set_user_data(world, NULL, 1, &complaint));
    assert_refused(WITS_TOO_LARGE, wits_world_set_user_data(world, "", SIZE_MAX, &complaint));
    assert_nothing(wits_world_user_data(NULL, NULL) || wits_world_user_data(NULL, &user_size));
    assert_refused(WITS_INVALID, wits_world_restore(NULL, save, &complaint));
    assert_refused(WITS_INVALID, wits_world_load(NULL, bytes, size, WITS_FIT_EXACT, &complaint));
    assert_refused(WITS_INVALID, wits_world_load(world, NULL, size, WITS_FIT_EXACT, &complaint));
    EACH_BAD_NUMBER (n) {
        assert_refused(WITS_INVALID, wits_world_load(world, bytes, size, (wits_fit)n, &complaint));
    }
    assert_int_equal(wits_world_load(world, bytes, size, WITS_FIT_EXACT, NULL), WITS_OK);
    wits_buffer_destroy(save);
    wits_scene_destroy(scene);
}

TEST(recordings) {
    wits_scene* scene = wits_load_scene(KEEP, NULL, NULL);
    wits_world* world = wits_scene_world(scene);
    assert_nothing(wits_recorder_create(NULL, NULL, &complaint));
    assert_nothing(wits_recorder_create_with(NULL, NULL, NULL, &complaint));
    wits_recorder* recorder = wits_recorder_create("run.rec", NULL, NULL);
    assert_refused(WITS_INVALID, wits_recorder_tick(recorder, world, NULL, 0, &complaint));
    assert_refused(WITS_INVALID, wits_recorder_keyframe(NULL, world, NULL, 0, &complaint));
    assert_refused(WITS_INVALID, wits_recorder_keyframe(recorder, NULL, NULL, 0, &complaint));
    assert_refused(WITS_INVALID, wits_recorder_keyframe(recorder, world, NULL, 1, &complaint));
    assert_int_equal(wits_recorder_keyframe(recorder, world, NULL, 0, NULL), WITS_OK);
    assert_refused(WITS_INVALID, wits_recorder_tick(NULL, world, NULL, 0, &complaint));
    assert_refused(WITS_INVALID, wits_recorder_tick(recorder, NULL, NULL, 0, &complaint));
    assert_refused(WITS_INVALID, wits_recorder_tick(recorder, world, NULL, 1, &complaint));
    assert_int_equal(wits_recorder_tick(recorder, world, NULL, 0, NULL), WITS_OK);
    assert_refused(WITS_TOO_LARGE, wits_recorder_tick(recorder, world, "", SIZE_MAX, &complaint));
    wits_recorder_destroy(recorder);
    wits_recorder_destroy(NULL);

    wits_buffer* file = wits_buffer_create(NULL, NULL);
    wits_buffer_read_file(file, "run.rec", NULL);
    assert_nothing(wits_replay_open(NULL, 100, NULL, &complaint));
    wits_replay* replay = wits_replay_open(wits_buffer_bytes(file), wits_buffer_size(file), NULL, NULL);
    assert_nothing(wits_replay_tick_count(NULL) || wits_replay_is_cut_short(NULL) || wits_replay_next(NULL));
    assert_nothing(wits_replay_seek(NULL, world, 0, WITS_FIT_EXACT, &complaint));
    assert_nothing(wits_replay_seek(replay, NULL, 0, WITS_FIT_EXACT, &complaint));
    assert_refused(WITS_INVALID, wits_replay_check(replay, world, NULL, &complaint));
    EACH_BAD_NUMBER (n) {
        assert_int_equal(wits_replay_seek(replay, world, n, WITS_FIT_EXACT, NULL)->tick, 0);
    }
    assert_non_null(wits_replay_next(replay));
    assert_refused(WITS_INVALID, wits_replay_check(NULL, world, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_replay_check(replay, NULL, NULL, &complaint));
    assert_int_equal(wits_replay_check(replay, world, NULL, NULL), WITS_OK);
    wits_replay_destroy(replay);
    wits_replay_destroy(NULL);
    wits_buffer_destroy(file);
    wits_scene_destroy(scene);
}

TEST(scenes) {
    assert_nothing(wits_scene_title(NULL) || wits_scene_world(NULL) || wits_scene_level(NULL));
    assert_nothing(wits_scene_door(NULL, "gate").generation || wits_scene_link(NULL, "ladder").generation);
    assert_refused(WITS_INVALID, wits_scene_reload(NULL, &complaint));
    assert_nothing(wits_scene_check_edits(NULL, NULL, &complaint));
    wits_scene_destroy(NULL);
    assert_nothing(wits_load_scene(KEEP, BLANK_OPTIONS, &complaint));
    assert_nothing(wits_check_scene(KEEP, BLANK_OPTIONS, NULL, &complaint));
    assert_nothing(wits_check_scene(KEEP, NULL, BLANK_OPTIONS, &complaint));
    EACH_OF (int, count, -1, 1) {
        wits_scene_options options;
        wits_scene_options_init(&options);
        options.override_count = count;
        assert_nothing(wits_load_scene(KEEP, &options, &complaint));
        options.overrides = &(wits_override){0};
        assert_nothing(wits_load_scene(KEEP, &options, &complaint));
        options.override_count = 0;
        options.solid_count = count;
        assert_nothing(wits_load_scene(KEEP, &options, &complaint));
    }
    wits_scene* scene = wits_load_scene(KEEP, NULL, NULL);
    assert_nothing(wits_scene_door(scene, NULL).generation || wits_scene_link(scene, NULL).generation);
    assert_nothing(wits_scene_check_edits(scene, BLANK_OPTIONS, &complaint));
    assert_int_equal(wits_scene_reload(scene, NULL), WITS_OK);
    wits_scene_destroy(scene);
}

static void take_nothing(const wits_pack* pack, const char* name, const void* options) {
    assert_nothing(wits_pack_chart(pack, name, options, &complaint));
    assert_nothing(wits_pack_puzzle(pack, name, options, &complaint));
    assert_nothing(wits_pack_waves(pack, name, options, &complaint));
    assert_nothing(wits_pack_scene(pack, name, options, &complaint));
    if (!options) {
        assert_nothing(wits_pack_chart_builder(pack, name, NULL, &complaint));
        assert_nothing(wits_pack_level(pack, name, NULL, &complaint));
        assert_nothing(wits_pack_streamed_level(pack, name, NULL, &complaint));
    }
}

TEST(packs) {
    assert_nothing(wits_pack_open(NULL, 100, NULL, &complaint));
    assert_nothing(wits_pack_open(format_1, 0, NULL, &complaint));
    assert_nothing(wits_pack_open_from(NULL, NULL, 100, NULL, &complaint));
    assert_nothing(wits_pack_open_file(NULL, NULL, &complaint));
    assert_nothing(wits_pack_open_file(".", NULL, &complaint));
    assert_nothing(wits_pack_count(NULL) || wits_pack_name(NULL, 0) || wits_pack_kind(NULL, 0));
    wits_pack* pack = wits_pack_open(format_1, sizeof format_1, NULL, NULL);
    take_nothing(NULL, NULL, NULL);
    take_nothing(pack, "", NULL);
    take_nothing(pack, NULL, BLANK_OPTIONS);
    EACH_BAD_NUMBER (n) {
        assert_nothing(wits_pack_name(pack, n) || wits_pack_kind(pack, n));
    }
    wits_level* level = wits_pack_streamed_level(pack, "ramp", NULL, NULL);
    const wits_vec3 box[] = {{0, 0, 0}, {NAN, 0, 1}};
    assert_int_equal(wits_pack_stream(NULL, level, box, 0, NULL), WITS_INVALID);
    assert_int_equal(wits_pack_stream(pack, NULL, box, 0, NULL), WITS_INVALID);
    assert_int_equal(wits_pack_stream(pack, level, NULL, 1, NULL), WITS_INVALID);
    assert_int_equal(wits_pack_stream(pack, level, box, -1, NULL), WITS_INVALID);
    assert_int_equal(wits_pack_stream(pack, level, box, 1, NULL), WITS_INVALID);
    wits_level_destroy(level);
    assert_int_equal(wits_pack_count(pack), 7);
    wits_pack_destroy(pack);
    wits_pack_destroy(NULL);
}

TEST(loaders) {
    EACH_OF (int, i, 0, 1, 2, 3) {
        const char* path = (const char*[]){NULL, "", ".", "#"}[i];
        assert_nothing(wits_load_chart(path, NULL, &complaint));
        assert_nothing(wits_load_chart_builder(path, NULL, &complaint));
        assert_nothing(wits_load_chart_builder_from(&(wits_files){0}, path, NULL, &complaint));
        assert_nothing(wits_load_puzzle(path, NULL, &complaint));
        assert_nothing(wits_load_puzzle_builder(path, NULL, &complaint));
        assert_nothing(wits_load_puzzle_builder_from(&(wits_files){0}, path, NULL, &complaint));
        assert_nothing(wits_load_waves(path, NULL, &complaint));
        assert_nothing(wits_load_level(path, NULL, &complaint));
        assert_nothing(wits_load_scene(path, NULL, &complaint));
        assert_nothing(wits_check_scene(path, NULL, NULL, &complaint));
    }
    assert_nothing(wits_load_chart(WITS_CONTENT "/door.yaml", BLANK_OPTIONS, &complaint));
    assert_nothing(wits_load_puzzle(WITS_CONTENT "/water_jugs.yaml", BLANK_OPTIONS, &complaint));
    assert_nothing(wits_load_waves(WITS_CONTENT "/ufo_waves.yaml", BLANK_OPTIONS, &complaint));
    write_file("yard.tmx", "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
                           "<layer name='walls' width='1' height='1'><data encoding='csv'>0</data></layer></map>");
    assert_nothing(wits_load_level("yard.tmx", BLANK_OPTIONS, &complaint));
    EACH_OF (int, count, -1, 1) {
        wits_load_level_options options;
        wits_load_level_options_init(&options);
        options.solid_count = count;
        assert_nothing(wits_load_level("yard.tmx", &options, &complaint));
        options.solid = (const char*[]){NULL};
        assert_nothing(wits_load_level("yard.tmx", &options, &complaint));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_world),
        cmocka_unit_test(a_world_is_as_it_was),
        cmocka_unit_test(a_world_outlasts_huge_numbers_and_its_save_loads),
        cmocka_unit_test(saves_and_snapshots),
        cmocka_unit_test(recordings),
        cmocka_unit_test(scenes),
        cmocka_unit_test(packs),
        cmocka_unit_test(loaders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
