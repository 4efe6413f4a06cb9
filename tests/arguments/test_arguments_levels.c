// Wrong arguments for levels, meshes, paths and baking.
#include "support/misuse.h"

#include <wits/bake.h>

static const wits_vec3 here = {5, 0, 5}, there = {15, 0, 5};
static const wits_vec3 triangle[] = {{0, 0, 0}, {0, 0, 12}, {12, 0, 0}};

static void make_no_level(const wits_level_options* options) {
    wits_shape floor = wits_box_shape(here, 4, 4);
    assert_nothing(wits_level_from_tiles("\0", 1, 1, 1, options, &complaint));
    assert_nothing(wits_level_from_rows((const char*[]){"."}, 1, options, &complaint));
    if (options->cell_size == 1 && is_zero_point(options->origin)) { // The others do not use those.
        assert_nothing(wits_level_from_shapes(&floor, 1, options, &complaint));
        assert_nothing(wits_bake_level(&(wits_triangles){triangle, .vertex_count = 3}, NULL, options, &complaint));
    }
}

TEST(making_levels) {
    assert_nothing(wits_level_from_tiles(NULL, 1, 1, 1, NULL, &complaint));
    assert_nothing(wits_level_from_tiles("", 0, 1, 1, NULL, &complaint));
    assert_nothing(wits_level_from_rows(NULL, 1, NULL, &complaint));
    assert_nothing(wits_level_from_rows((const char*[]){".", NULL}, 2, NULL, &complaint));
    assert_nothing(wits_level_from_rows((const char*[]){"."}, -1, NULL, &complaint));
    assert_nothing(wits_level_from_shapes(NULL, 1, NULL, &complaint));
    assert_nothing(wits_level_from_shapes(&(wits_shape){0}, -1, NULL, &complaint));
    EACH_BAD_NUMBER (n) {
        assert_nothing(wits_level_from_tiles("", 1, n, 1, NULL, &complaint));
        assert_nothing(wits_level_from_tiles("", 1, 1, n, NULL, &complaint));
    }
    make_no_level(BLANK_OPTIONS);
    wits_level_options options;
    float* fields[] = {&options.cell_size, &options.patch_size, &options.origin.x, &options.origin.y};
    EACH_BAD_FLOAT (x) {
        EACH_OF (int, field, 0, 1, 2, 3) {
            wits_level_options_init(&options);
            *fields[field] = x;
            make_no_level(&options);
        }
    }
    EACH_OF (int, count, -1, 1) {
        wits_level_options_init(&options);
        options.wall_count = count;
        make_no_level(&options);
    }
}

static void bake_nothing(wits_triangles triangles) {
    assert_nothing(wits_bake_level(&triangles, NULL, NULL, &complaint));
    wits_level* level = wits_bake_level(&(wits_triangles){triangle, .vertex_count = 3}, NULL, NULL, NULL);
    assert_true(wits_level_set_region(level, INT_MIN, &triangles, &complaint) != WITS_OK);
    wits_level_destroy(level);
}

TEST(baking) {
    assert_refused(WITS_INVALID, wits_level_set_region(NULL, 0, NULL, &complaint));
    assert_nothing(wits_bake_level(NULL, NULL, NULL, &complaint));
    bake_nothing((wits_triangles){.vertex_count = 3});
    bake_nothing((wits_triangles){triangle, .vertex_count = -3});
    bake_nothing((wits_triangles){triangle, .vertex_count = INT_MAX - 1});
    bake_nothing((wits_triangles){triangle, 1, .vertex_count = 3});
    bake_nothing((wits_triangles){triangle, 0, 3, (int[]){0, 1, 3}, 0, 3});
    bake_nothing((wits_triangles){triangle, 0, 3, (int[]){0, 1, 2}, 3, 3});
    bake_nothing((wits_triangles){triangle, 0, 3, (int[]){0, 1, 2}, 0, -3});
    EACH_BAD_POINT (point) {
        wits_vec3 corners[] = {triangle[0], triangle[1], point};
        bake_nothing((wits_triangles){corners, .vertex_count = 3});
    }
    wits_triangles sound = {triangle, .vertex_count = 3};
    assert_nothing(wits_bake_level(&sound, BLANK_OPTIONS, NULL, &complaint));
    wits_bake_options options;
    float* fields[] = {&options.height, &options.climb, &options.slope, &options.cell_size, &options.cell_height};
    EACH_OF (int, field, 0, 1, 2, 3, 4) {
        EACH_BAD_FLOAT (x) {
            wits_bake_options_init(&options);
            *fields[field] = x;
            assert_nothing(wits_bake_level(&sound, &options, NULL, &complaint));
        }
        EACH_HUGE_FLOAT (x) {
            *fields[field] = x;
            wits_level* level = wits_bake_level(&sound, &options, NULL, NULL);
            wits_level_mesh(level, 0.5f, NULL);
            wits_level_destroy(level);
        }
    }
}

static void change_no_fixture(wits_level* level, wits_fixture_id id) {
    assert_refused(WITS_STALE_ID, wits_level_move(level, id, here, 0, &complaint));
    assert_refused(WITS_STALE_ID, wits_level_switch(level, id, false, &complaint));
    assert_refused(WITS_STALE_ID, wits_level_remove(level, id, &complaint));
    assert_nothing(wits_level_is_on(level, id));
    assert_refused(WITS_STALE_ID, wits_level_mark_authored(level, id, "door", &complaint));
    assert_nothing(wits_level_find_fixture(level, "door").generation ||
                   wits_level_find_fixture(level, NULL).generation);
    assert_nothing(wits_mesh_has_link(wits_level_mesh(level, 0.5f, NULL), id));
    assert_nothing(wits_mesh_link_arc(wits_level_mesh(level, 0.5f, NULL), id, here, NULL, -1));
    assert_nothing(wits_link_kind_of((wits_fixture_id){0}));
}

static void add_no_shape(wits_level* level, wits_shape shape) {
    assert_nothing(wits_level_add_obstacle(level, shape, &complaint).generation);
    assert_nothing(wits_level_add_cover(level, shape, (wits_cover){0, 0}, &complaint).generation);
    assert_nothing(wits_level_add_cover(level, wits_disc_shape(here, 1), (wits_cover){NAN, -2}, &complaint).generation);
    assert_false(wits_level_cast(level, WITS_RAY_SIGHT, here, (wits_vec3){NAN, 0, 0}, NULL));
    assert_nothing(wits_level_add_area(level, shape, 1, 2, &complaint).generation);
    if (level) {
        assert_nothing(wits_level_from_shapes(&shape, 1, NULL, &complaint));
    }
}

static void use_no_radius(wits_level* level, float radius) {
    wits_status wanted = level && isfinite(radius) && radius > 0 ? WITS_TOO_LARGE : WITS_INVALID;
    wits_buffer* buffer = wits_buffer_create(NULL, NULL);
    assert_nothing(wits_level_mesh(level, radius, &complaint));
    assert_nothing(wits_level_mesh_for(level, radius, NULL, &complaint));
    assert_refused(wanted, wits_level_build_index(level, radius, &complaint));
    assert_refused(WITS_INVALID, wits_level_save_index(level, radius, buffer, &complaint));
    assert_refused(wanted, wits_level_load_index(level, radius, "", 1, &complaint));
    wits_buffer_destroy(buffer);
}

TEST(no_level) {
    change_no_fixture(NULL, (wits_fixture_id){0, 1});
    add_no_shape(NULL, wits_disc_shape(here, 1));
    use_no_radius(NULL, 0.5f);
    assert_nothing(wits_level_add_link(NULL, here, there, NULL, &complaint).generation);
    wits_level_begin_changes(NULL);
    assert_refused(WITS_INVALID, wits_level_end_changes(NULL, &complaint));
    wits_vec3 low = here;
    wits_level_bounds(NULL, &low, NULL);
    assert_zero_point(low);
    assert_nothing(wits_level_triangles(NULL, NULL));
    assert_nothing(wits_level_warning(NULL, 0));
    wits_level_destroy(NULL);
}

static void give_a_level_no_number(wits_level* level, wits_fixture_id box, float x) {
    add_no_shape(level, wits_box_shape(here, x, 1));
    add_no_shape(level, wits_disc_shape(here, x));
    add_no_shape(level, (wits_shape){WITS_SHAPE_BOX, here, x, 1, .depth = 1});
    use_no_radius(level, x);
    assert_nothing(wits_level_add_area(level, wits_disc_shape(here, 1), 1, x, &complaint).generation);
    assert_refused(WITS_INVALID, wits_level_move(level, box, here, x, &complaint));
    wits_link_options link;
    wits_link_options_init(&link);
    link.cost = x;
    assert_nothing(wits_level_add_link(level, here, there, &link, &complaint).generation);
    wits_area_rules rules;
    wits_area_rules_init(&rules);
    rules.costs[31] = x;
    assert_nothing(wits_level_mesh_for(level, 0.5f, &rules, &complaint));
}

TEST(a_level_is_as_it_was) {
    wits_level* level = make_open_floor();
    const wits_mesh* mesh = wits_level_mesh(level, 0.5f, NULL);
    wits_fixture_id stale = wits_level_add_obstacle(level, wits_disc_shape(here, 1), NULL);
    wits_level_remove(level, stale, NULL);
    wits_fixture_id box = wits_level_add_obstacle(level, wits_box_shape((wits_vec3){10, 0, 5}, 1, 1), NULL);
    int corners = wits_mesh_lines(mesh, NULL, 0);
    EACH_OF (wits_fixture_id, none, {0, 0}, stale, {UINT32_MAX, 1}) {
        change_no_fixture(level, none);
    }
    EACH_BAD_FLOAT (x) {
        give_a_level_no_number(level, box, x);
    }
    give_a_level_no_number(level, box, 3e38f);
    EACH_BAD_POINT (point) {
        add_no_shape(level, wits_box_shape(point, 1, 1));
        add_no_shape(level, wits_polygon_shape((wits_vec3[]){point, {0, 0, 1}, {1, 0, 0}}, 3));
        assert_refused(WITS_INVALID, wits_level_move(level, box, point, 0, &complaint));
        assert_nothing(wits_level_add_link(level, point, there, NULL, &complaint).generation);
        assert_nothing(wits_level_add_link(level, here, point, NULL, &complaint).generation);
    }
    EACH_BAD_NUMBER (n) {
        add_no_shape(level, wits_polygon_shape(triangle, n));
        add_no_shape(level, (wits_shape){(wits_shape_kind)n, here, .width = 1, .depth = 1});
        assert_nothing(wits_level_add_area(level, wits_disc_shape(here, 1), n, 2, &complaint).generation);
        wits_link_options link;
        wits_link_options_init(&link);
        link.area = n;
        assert_nothing(wits_level_add_link(level, here, there, &link, &complaint).generation);
    }
    add_no_shape(level, wits_polygon_shape(NULL, 3));
    assert_nothing(wits_level_add_link(level, here, there, BLANK_OPTIONS, &complaint).generation);
    assert_nothing(wits_level_mesh_for(level, 0.5f, BLANK_OPTIONS, &complaint));
    assert_refused(WITS_INVALID, wits_level_end_changes(level, &complaint));
    assert_int_equal(wits_level_build_index(level, 0.5f, NULL), WITS_OK);
    assert_refused(WITS_INVALID, wits_level_save_index(level, 0.5f, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_level_load_index(level, 0.5f, NULL, 100, &complaint));
    wits_level_bounds(level, NULL, NULL);
    assert_int_equal(wits_mesh_lines(mesh, NULL, 0), corners);
    assert_int_equal(wits_level_remove(level, box, NULL), WITS_OK);
    wits_level_destroy(level);
}

// Returns how many of the questions have an answer.
static int ask_from(const wits_mesh* mesh, wits_vec3 from) {
    wits_vec3 point;
    wits_mesh_hit hit;
    float height;
    uint64_t seed = 1;
    return wits_mesh_nearest_point(mesh, from, INFINITY, &point) + wits_mesh_height(mesh, from, &height) +
           wits_mesh_raycast(mesh, from, there, &hit) + wits_mesh_move(mesh, from, there, &point) +
           wits_mesh_nearest_wall(mesh, from, INFINITY, &hit) + wits_mesh_can_reach(mesh, from, there) +
           wits_mesh_random_point(mesh, from, here, (wits_vec3){9, 0, 9}, &seed, &point);
}

static int ask_towards(const wits_mesh* mesh, wits_vec3 to) {
    wits_vec3 point;
    wits_mesh_hit hit;
    return wits_mesh_raycast(mesh, here, to, &hit) + wits_mesh_move(mesh, here, to, &point) +
           wits_mesh_can_reach(mesh, here, to);
}

TEST(meshes) {
    wits_level* level = make_open_floor();
    const wits_mesh* mesh = wits_level_mesh(level, 0.5f, NULL);
    wits_vec3 found;
    wits_mesh_hit hit;
    uint64_t seed = 1;
    assert_nothing(ask_from(NULL, here));
    EACH_BAD_POINT (point) {
        assert_nothing(ask_from(mesh, point));
        assert_nothing(ask_towards(mesh, point));
    }
    EACH_HUGE_FLOAT (x) {
        ask_from(mesh, (wits_vec3){x, x, -x});
        ask_towards(mesh, (wits_vec3){x, x, -x});
        wits_mesh_random_point(mesh, here, (wits_vec3){-x, -x, -x}, (wits_vec3){x, x, x}, &seed, &found);
    }
    assert_nothing(wits_mesh_random_point(mesh, here, (wits_vec3){NAN, 0, 0}, there, &seed, &found));
    EACH_OF (float, within, NAN, -1) {
        assert_nothing(wits_mesh_nearest_point(mesh, here, within, &found));
        assert_nothing(wits_mesh_nearest_wall(mesh, here, within, &hit));
    }
    // There may be nowhere to put an answer.
    wits_mesh_nearest_point(mesh, here, 1, NULL);
    wits_mesh_height(mesh, here, NULL);
    wits_mesh_raycast(mesh, here, there, NULL);
    wits_mesh_move(mesh, here, there, NULL);
    wits_mesh_nearest_wall(mesh, here, 9, NULL);
    wits_mesh_random_point(mesh, here, here, (wits_vec3){9, 0, 9}, &seed, NULL);
    assert_nothing(wits_mesh_random_point(mesh, here, here, (wits_vec3){9, 0, 9}, NULL, &found));
    wits_draw draw;
    wits_draw_init(&draw);
    assert_refused(WITS_INVALID, wits_mesh_draw(NULL, &draw));
    assert_refused(WITS_INVALID, wits_mesh_draw(mesh, NULL));
    assert_refused(WITS_INVALID, wits_mesh_draw(mesh, BLANK_OPTIONS));
    assert_nothing(wits_mesh_triangles(NULL, &found, 1) || wits_mesh_lines(NULL, &found, 1));
    assert_true(wits_mesh_triangles(mesh, NULL, 99) == 6 && wits_mesh_triangles(mesh, &found, INT_MIN) == 6);
    assert_true(wits_mesh_lines(mesh, NULL, 99) == 8 && wits_mesh_lines(mesh, &found, INT_MIN) == 8);
    assert_int_equal(ask_from(mesh, here), 7);
    wits_level_destroy(level);
}

TEST(paths) {
    wits_level* level = make_open_floor();
    const wits_mesh* mesh = wits_level_mesh(level, 0.5f, NULL);
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    assert_nothing(wits_find_path(NULL, mesh, here, there, &complaint));
    assert_nothing(wits_find_path(finder, NULL, here, there, &complaint));
    assert_refused(WITS_INVALID, wits_path_begin(NULL, mesh, here, there, &complaint));
    assert_refused(WITS_INVALID, wits_path_begin(finder, NULL, here, there, &complaint));
    float distance = 0;
    assert_refused(WITS_INVALID, wits_find_distances(NULL, mesh, here, &there, 1, 5, &distance, &complaint));
    assert_refused(WITS_INVALID, wits_find_distances(finder, mesh, here, NULL, 1, 5, &distance, &complaint));
    assert_refused(WITS_INVALID, wits_find_distances(finder, mesh, here, &there, -1, 5, &distance, &complaint));
    assert_refused(WITS_INVALID, wits_find_distances(finder, mesh, here, &there, 1, NAN, &distance, &complaint));
    assert_nothing(wits_find_reach(finder, NULL, here, 5, 1, &complaint));
    assert_nothing(wits_find_reach(finder, mesh, here, -1, 1, &complaint));
    assert_nothing(wits_find_reach(finder, mesh, here, 5, 0, &complaint));
    assert_refused(WITS_INVALID, wits_level_release_mesh(NULL, mesh, &complaint));
    assert_refused(WITS_INVALID, wits_level_release_mesh(level, NULL, &complaint));
    assert_int_equal(wits_level_release_index(NULL, 1), WITS_INVALID);
    EACH_BAD_POINT (point) {
        assert_int_equal(wits_find_distances(finder, mesh, here, &point, 1, 5, &distance, NULL), WITS_OK);
        assert_true(distance == INFINITY);
        assert_int_equal(wits_find_reach(finder, mesh, point, 5, 1, NULL)->point_count, 0);
    }
    assert_nothing(wits_path_continue(NULL, 1, &complaint));
    assert_nothing(wits_path_continue(finder, 1, &complaint));
    for (int has_index = 0; has_index < 2; has_index++) {
        EACH_BAD_POINT (point) {
            assert_int_equal(wits_find_path(finder, mesh, point, there, NULL)->status, WITS_PATH_START_OFF_MESH);
            assert_int_equal(wits_find_path(finder, mesh, here, point, NULL)->status, WITS_PATH_GOAL_OFF_MESH);
        }
        EACH_HUGE_FLOAT (x) {
            assert_non_null(wits_find_path(finder, mesh, (wits_vec3){5, x, 5}, (wits_vec3){x, 0, -x}, NULL));
        }
        wits_level_build_index(level, 0.5f, NULL);
    }
    assert_int_equal(wits_path_begin(finder, mesh, here, there, NULL), WITS_OK);
    wits_path_continue(finder, INT_MIN, NULL);
    assert_near(wits_path_continue(finder, INT_MAX, NULL)->length, 10, 1e-6);
    wits_path_finder_destroy(finder);
    wits_path_finder_destroy(NULL);
    wits_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(making_levels),        cmocka_unit_test(baking), cmocka_unit_test(no_level),
        cmocka_unit_test(a_level_is_as_it_was), cmocka_unit_test(meshes), cmocka_unit_test(paths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
