// Pits, glass and low walls in scenes, their packs and their saves.
#include "support/support.h"

#include <wits/load_pack.h>
#include <wits/load_scene.h>
#include <wits/pack.h>
#include <wits/save.h>

#include <stdio.h>

#define PIT "box: [[1, 0], [2, 3]], cover: pit"
#define GLASS "box: [[3, 0], [4, 3]], cover: glass"
#define LOW "box: [[5, 0], [6, 3]], cover: 1"
#define HOLE(x, end, cover) "{polygon: [[" #x ", -1], [" #end ", -1], [" #end ", 4], [" #x ", 4]], cover: " cover "}"
#define FLOOR "outlines: [[[0, 0], [9, 0], [9, 3], [0, 3]]]"
#define LAYER(name, tiles) "<layer name='" name "' width='9' height='1'><data encoding='csv'>" tiles "</data></layer>"

// Along x, each has a pit at 1, glass at 3, a low wall at 5 and a plain wall at 7.
static const char* const levels[] = {
    "level: {rows: ['.~.=.-.#.'], legend: {'~': water, '=': glass, '-': 1}}",
    "level: {" FLOOR ", holes: [" HOLE(1, 2, "pit") ", " HOLE(3, 4, "{sight: 0, shots: all}") ", " HOLE(
        5, 6, "1") ", [[7, 0], [8, 0], [8, 3], [7, 3]]]}",
    "level: {" FLOOR "}\nobstacles: [{" PIT "}, {" LOW "}, {box: [[7, 0], [8, 3]]}]\ndoors: {window: {" GLASS "}}",
    "level: {file: covers.tmx, solid: Walls, legend: {Water: water, Glass: glass, Fence: 1}}",
};

static float reach_of(const wits_level* level, wits_ray_kind kind, float y) {
    wits_level_hit hit;
    assert_true(wits_level_cast(level, kind, (wits_vec3){0.5f, y, 0.5f}, (wits_vec3){8.5f, y, 0.5f}, &hit));
    return hit.point.x;
}

static void check_covers(wits_scene* scene) {
    wits_level* level = wits_scene_level(scene);
    assert_near(reach_of(level, WITS_RAY_SIGHT, 1.5f), 7, 1e-4);
    assert_near(reach_of(level, WITS_RAY_SIGHT, 0.5f), 5, 1e-4);
    assert_near(reach_of(level, WITS_RAY_SHOT, 1.5f), 3, 1e-4);
    wits_mesh_hit walked;
    wits_mesh_raycast(wits_level_mesh(level, 0.25f, NULL), (wits_vec3){0.5f, 0, 0.5f}, (wits_vec3){8.5f, 0, 0.5f},
                      &walked);
    assert_near(walked.point.x, 0.75, 1e-2);
}

static wits_scene* load_text(const char* text) {
    wits_error error = {0};
    wits_scene* scene = wits_load_scene(write_file("covers.yaml", text), NULL, &error);
    assert_string_equal(error.message, "");
    return scene;
}

TEST(covers_mean_the_same_in_each_kind_of_level_and_after_a_pack_and_a_save) {
    write_file("covers.tmx",
               "<map orientation='orthogonal' width='9' height='1' tilewidth='16' tileheight='16'>"
               "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='1' columns='1'/>" LAYER(
                   "Walls", "0,0,0,0,0,0,0,1,0") LAYER("Water", "0,1,0,0,0,0,0,1,0")
                   LAYER("Glass", "0,0,0,1,0,0,0,0,0") "<objectgroup name='Fence'><object id='1' x='80' y='0' "
                                                       "width='8' height='16'/></objectgroup></map>");
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
        char text[1000];
        snprintf(text, sizeof text, "scene: covers\n%s\n", levels[i]);
        wits_scene* scene = load_text(text);
        check_covers(scene);
        wits_buffer* bytes = wits_buffer_create(NULL, NULL);
        wits_buffer* save = wits_buffer_create(NULL, NULL);
        assert_int_equal(wits_pack_files((const char*[]){"covers.yaml"}, 1, NULL, bytes, NULL), WITS_OK);
        wits_pack* pack = wits_pack_open(wits_buffer_bytes(bytes), wits_buffer_size(bytes), NULL, NULL);
        wits_scene* packed = wits_pack_scene(pack, NULL, NULL, NULL);
        check_covers(packed);
        assert_int_equal(wits_world_save(wits_scene_world(scene), save, NULL), WITS_OK);
        assert_int_equal(wits_world_load(wits_scene_world(packed), wits_buffer_bytes(save), wits_buffer_size(save),
                                         WITS_FIT_EXACT, NULL),
                         WITS_OK);
        check_covers(packed);
        wits_scene_destroy(packed);
        wits_scene_destroy(scene);
        wits_pack_destroy(pack);
        wits_buffer_destroy(bytes);
        wits_buffer_destroy(save);
    }
}

TEST(a_legend_is_left_out_for_a_level_that_it_does_not_suit) {
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.level = "floor.obj";
    write_file("floor.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n");
    wits_scene* scene =
        wits_load_scene(write_file("s.yaml", "scene: s\nlevel: {rows: ['.~'], legend: {'~': pit}}\n"), &options, NULL);
    assert_non_null(scene);
    wits_scene_destroy(scene);
}

TEST(a_chart_crouches_behind_a_low_wall_and_stands_again) {
    write_file("ducker.yaml", "chart: ducker\nuses: agent\nstates:\n  down: {enter: [crouch()], exit: [stand()], "
                              "transitions: [{after: 1, to: up}]}\n  up: {}\n");
    wits_scene* scene =
        load_text("scene: s\nlevel: {rows: ['..-..'], legend: {'-': 1.2}}\n"
                  "kinds: {guard: {hunts: thief, sight: {range: 9}}, thief: {chart: ducker.yaml, height: 2}}\n"
                  "agents: [{kind: guard, at: [0.5, 0.5]}, {kind: thief, at: [3.5, 0.5]}]\n");
    wits_world* world = wits_scene_world(scene);
    for (int tick = 1; tick <= 20; tick++) {
        wits_world_step(world, WITS_SECOND / 10, NULL);
        if (tick % 10 == 5) {
            assert_int_equal(wits_senses_seen(wits_world_senses(world), (wits_agent_id){0, 1}).generation != 0,
                             tick > 10);
        }
    }
    wits_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(covers_mean_the_same_in_each_kind_of_level_and_after_a_pack_and_a_save),
        cmocka_unit_test(a_legend_is_left_out_for_a_level_that_it_does_not_suit),
        cmocka_unit_test(a_chart_crouches_behind_a_low_wall_and_stands_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
