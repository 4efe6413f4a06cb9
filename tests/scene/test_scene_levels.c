// The levels that a scene may have, and its fixtures.
#include "support/support.h"

#include <wits/load_scene.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#define ROOM "scene: s\nlevel: {outlines: [[[0, 0], [20, 0], [20, 10], [0, 10]]]}\n"
#define WALKER(keys) "kinds: {k: {" keys "}}\nagents: [{kind: k, at: [2, 5], goal: [18, 5]}]\n"
#define HALL_TMX                                                                                                       \
    "<map width='3' height='1' tilewidth='8' tileheight='8'><layer name='a'><data encoding='csv'>1,0,0</data></layer>" \
    "<layer name='b'><data encoding='csv'>0,1,0</data></layer></map>"

static wits_scene* open_with(const char* text, const wits_scene_options* options) {
    wits_error error = {0};
    wits_scene* scene = wits_load_scene(write_file("scene.yaml", text), options, &error);
    assert_string_equal(error.message, "");
    return scene;
}

static bool is_floor(wits_scene* scene, float x, float z) {
    wits_vec3 point = {x, 0, z};
    return wits_mesh_nearest_point(wits_level_mesh(wits_scene_level(scene), 0, NULL), point, 0, &point);
}

// Negative if the path is not complete.
static double cost_of(wits_scene* scene, wits_vec3 from, wits_vec3 to) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    const wits_path* path =
        wits_find_path(finder, wits_level_mesh(wits_scene_level(scene), 0.4f, NULL), from, to, NULL);
    double cost = path->status == WITS_PATH_COMPLETE ? path->cost : -1;
    wits_path_finder_destroy(finder);
    return cost;
}

static const wits_vec3 west = {2, 0, 5};
static const wits_vec3 east = {18, 0, 5};

TEST(outlines_are_floor_and_holes_are_not) {
    wits_scene* scene =
        open_with("scene: s\nlevel:\n  outlines: [[[0, 0], [9, 0], [0, 9]], [[20, 0], [20, 4], [24, 0]]]\n"
                  "  holes: [[[1, 1], [3, 1], [3, 3], [1, 3]]]\n",
                  NULL);
    assert_true(is_floor(scene, 4, 4) && is_floor(scene, 21, 1));
    assert_false(is_floor(scene, 5, 5) || is_floor(scene, 2, 2));
    wits_scene_destroy(scene);
}

TEST(a_tiled_level_takes_the_scenes_layers_or_the_callers) {
    write_file("hall.tmx", HALL_TMX);
    const char* text = "scene: s\nlevel: {file: hall.tmx, solid: [a, b], cell_size: 10}\n";
    wits_scene* scene = open_with(text, NULL);
    assert_true(!is_floor(scene, 5, 5) && !is_floor(scene, 15, 5) && is_floor(scene, 25, 5));
    wits_scene_destroy(scene);
    scene = open_with("scene: s\nlevel: {file: hall.tmx, solid: a}\n", NULL);
    assert_true(!is_floor(scene, 0.5f, 0.5f) && is_floor(scene, 1.5f, 0.5f));
    wits_scene_destroy(scene);

    wits_scene_options options;
    wits_scene_options_init(&options);
    options.level = write_file("open.map", "...\n");
    scene = open_with(text, &options);
    assert_true(is_floor(scene, 15, 5));
    wits_scene_destroy(scene);
    options.level = NULL;
    options.solid = (const char* const[]){"b"};
    options.solid_count = 1;
    scene = open_with(text, &options);
    assert_true(is_floor(scene, 5, 5) && !is_floor(scene, 15, 5));
    wits_scene_destroy(scene);
}

TEST(triangles_are_baked_with_the_scenes_settings) {
    write_file("step.obj", "v 0 0 0\nv 0 0 10\nv 10 0 0\nv 10 0 10\nv 10 0.6 0\nv 10 0.6 10\nv 20 0.6 0\nv 20 0.6 10\n"
                           "f 1 2 4 3\nf 5 6 8 7\n");
    wits_scene* scene = open_with("scene: s\nlevel: step.obj\n", NULL);
    assert_near(cost_of(scene, west, east), 16, 0.1);
    wits_scene_destroy(scene);
    scene = open_with("scene: s\nlevel: {file: step.obj, climb: 0.3, cell: 0.2, cell_height: 0.1, height: 1}\n", NULL);
    assert_true(cost_of(scene, west, east) < 0);
    wits_scene_destroy(scene);
}

TEST(obstacles_take_each_shape) {
    wits_scene* scene = open_with(ROOM "obstacles:\n  - {box: [[5, 2], [1, 1]]}\n  - {disc: [10, 5], radius: 2}\n"
                                       "  - {polygon: [[15, 1], [19, 1], [19, 4]]}\n"
                                       "  - {box: [[1, 6.9], [5, 7.1]], angle: 45}\n",
                                  NULL);
    assert_false(is_floor(scene, 4.9f, 1.1f) || is_floor(scene, 10, 6.9f) || is_floor(scene, 18, 2));
    assert_true(is_floor(scene, 3, 2.1f) && is_floor(scene, 11.6f, 6.6f) && is_floor(scene, 16, 3));
    assert_true(!is_floor(scene, 4, 8) && is_floor(scene, 4, 6));
    wits_scene_destroy(scene);
}

TEST(doors_are_found_by_name_and_start_shut_unless_open) {
    wits_scene* scene = open_with(ROOM "doors:\n  hatch: {box: [[5, 0], [6, 10]], open: true}\n"
                                       "  gate: {box: [[9, 0], [10, 10]]}\n",
                                  NULL);
    wits_level* level = wits_scene_level(scene);
    assert_true(cost_of(scene, west, east) < 0);
    assert_int_equal(wits_level_switch(level, wits_scene_door(scene, "gate"), false, NULL), WITS_OK);
    assert_near(cost_of(scene, west, east), 16, 1e-3);
    assert_int_equal(wits_level_switch(level, wits_scene_door(scene, "hatch"), true, NULL), WITS_OK);
    assert_true(cost_of(scene, west, east) < 0);
    assert_int_equal(wits_scene_door(scene, "window").generation, 0);
    assert_int_equal(wits_scene_door(scene, NULL).generation + wits_scene_door(NULL, "gate").generation, 0);
    wits_scene_destroy(scene);
}

TEST(areas_and_links_have_their_costs_and_ways) {
    wits_scene* scene =
        open_with(ROOM "obstacles: [{box: [[9, 0], [11, 10]]}]\n"
                       "areas: {mud: [{box: [[3, 0], [4, 10]], cost: 3}, {box: [[15, 0], [16, 10]], cost: 5}]}\n"
                       "links: [{from: [8, 5], to: [12, 5], one_way: true, cost: 2}]\n",
                  NULL);
    assert_near(cost_of(scene, west, east), 16 + 2 + 4 + 4, 0.3);
    assert_true(cost_of(scene, east, west) < 0);
    wits_scene_destroy(scene);
}

// How far from the line z = 5 the first agent strays in ten seconds, or -1 if it does not arrive.
static float detour_of(const char* text) {
    wits_scene* scene = open_with(text, NULL);
    wits_world* world = wits_scene_world(scene);
    wits_vec3 at = {0};
    float farthest = 0;
    for (int tick = 0; tick < 300; tick++) {
        assert_int_equal(wits_world_step(world, WITS_SECOND / 30, NULL), WITS_OK);
        at = wits_crowd_position(wits_world_crowd(world), wits_world_agent_at(world, 0));
        farthest = fmaxf(farthest, fabsf(at.z - 5));
    }
    wits_scene_destroy(scene);
    return at.x > 17 ? farthest : -1;
}

#define POND ROOM "areas: {rope: [], pond: {box: [[8, 2], [12, 8]]}}\n"
#define CHASM POND "obstacles: [{box: [[5, 0], [6, 10]]}]\nlinks: [{from: [4, 5], to: [7, 5], area: rope}]\n"

TEST(a_kind_may_avoid_an_area_or_weigh_it) {
    assert_near(detour_of(POND WALKER("avoids: [rope]")), 0, 0.1);
    assert_near(detour_of(POND WALKER("avoids: [pond]")), 3.5, 0.6);
    assert_near(detour_of(POND WALKER("costs: {pond: 10}")), 3.4, 0.7);
    assert_near(detour_of(CHASM WALKER("")), 0, 0.1);
    assert_true(detour_of(CHASM WALKER("avoids: [rope]")) < 0);
}

TEST(one_area_too_many_is_refused) {
    char text[1024] = ROOM "areas:\n";
    for (int area = 1; area <= WITS_MAX_AREAS; area++) {
        snprintf(text + strlen(text), sizeof text - strlen(text), "  a%d: []\n", area);
    }
    wits_error error;
    assert_null(wits_load_scene(write_file("scene.yaml", text), NULL, &error));
    assert_int_equal(error.status, WITS_TOO_LARGE);
    assert_int_equal(error.line, 3 + WITS_MAX_AREAS);
}

TEST(any_allocation_may_fail) {
    write_file("scene.yaml", CHASM "doors: {gate: {disc: [15, 2], radius: 1}}\n" WALKER("avoids: [pond]"));
    for (int refused = 1;; refused++) {
        counting_allocator counter;
        counting_allocator_init(&counter, refused);
        wits_scene_options options;
        wits_scene_options_init(&options);
        options.allocator = &counter.allocator;
        wits_error error;
        wits_scene* scene = wits_load_scene("scene.yaml", &options, &error);
        assert_true(scene || error.status == WITS_NO_MEMORY);
        wits_scene_destroy(scene);
        assert_int_equal(counter.live_bytes, 0);
        if (counter.calls < refused) {
            break;
        }
    }
}

TEST(a_shape_that_misses_the_floor_is_refused_with_the_floors_height) {
    write_file("high.obj", "v 0 10 0\nv 0 10 10\nv 20 10 10\nv 20 10 0\nf 1 2 3 4\n");
    wits_error error;
    const char* text = "scene: s\nlevel: high.obj\ndoors:\n  gate: {box: [[9, 0], [10, 10]]}\n";
    assert_null(wits_load_scene(write_file("scene.yaml", text), NULL, &error));
    assert_contains(error.message, "at y = 0, and touches no floor; the nearest is at y = 10,");
    assert_int_equal(error.line, 4);
    wits_scene* scene =
        open_with("scene: s\nlevel: high.obj\nobstacles: [{box: [[9, 0], [10, 10]], height: 11}]\n", NULL);
    assert_true(cost_of(scene, west, east) < 0);
    wits_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outlines_are_floor_and_holes_are_not),
        cmocka_unit_test(a_tiled_level_takes_the_scenes_layers_or_the_callers),
        cmocka_unit_test(triangles_are_baked_with_the_scenes_settings),
        cmocka_unit_test(obstacles_take_each_shape),
        cmocka_unit_test(doors_are_found_by_name_and_start_shut_unless_open),
        cmocka_unit_test(areas_and_links_have_their_costs_and_ways),
        cmocka_unit_test(a_kind_may_avoid_an_area_or_weigh_it),
        cmocka_unit_test(one_area_too_many_is_refused),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_shape_that_misses_the_floor_is_refused_with_the_floors_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
