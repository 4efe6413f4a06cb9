// The index against the search that it replaces.
#include "support/nav/grids.h"
#include "support/nav/real_maps.h"
#include "support/nav/solids.h"

#include "nav/hub_labels/path_result.h"
#include "nav/query/raycast.h"

// Two levels that are the same but for an index.
typedef struct twin_levels {
    wits_level *searched, *indexed;
    float radius;
    wits_path_finder* finder;
    int bent_count;     // Paths that are not straight.
    int answered_count; // Those of them that needed no search.
} twin_levels;

static void open_twins(twin_levels* twins, const test_grid* grid, float radius, wits_random* random) {
    wits_random same = *random;
    twins->searched = level_with_random_tiles(grid, random);
    twins->indexed = level_with_random_tiles(grid, &same);
    twins->radius = radius;
}

static void close_twins(twin_levels* twins) {
    wits_level_destroy(twins->searched);
    wits_level_destroy(twins->indexed);
}

static float random_radius(wits_random* random) {
    float radii[] = {0, 0.25f, random_between(random, 0.01f, 1)};
    return radii[random_int(random, 0, 2)];
}

static void check_path_is_clear(const wits_mesh* mesh, wits_location here, const wits_mesh_path* path) {
    for (int i = 0; i < path->corner_count; i++) {
        wits_corner corner = path->corners[i];
        double side = i + 1 < path->corner_count ? wits_side(here.point, corner.point, path->corners[i + 1].point) : 0;
        assert_int_equal(corner.turn, (side > 0) - (side < 0));
        assert_true(corner.turn != 0 || i + 1 == path->corner_count);
        assert_true(wits_mesh_walk(mesh, here, corner.point, &here));
        assert_true(wits_is_same_floor(mesh, here.layer, corner.layer, corner.point));
    }
    assert_true(wits_same_point(here.point, path->end.point));
}

// The twins have had the same changes, so a location on one is a location on the other.
static void compare_paths(twin_levels* twins, wits_random* random, int count, double tolerance) {
    const wits_mesh* plain = wits_level_mesh(twins->searched, twins->radius, NULL);
    const wits_mesh* mesh = wits_level_mesh(twins->indexed, twins->radius, NULL);
    wits_location start;
    wits_location goal;
    for (int i = 0; i < count && awkward_location(mesh, random, &start) && awkward_location(mesh, random, &goal); i++) {
        wits_mesh_path wanted;
        wits_mesh_path path;
        assert_int_equal(wits_find_mesh_path(twins->finder, plain, start, goal, WITS_ANY_WORK, &wanted), WITS_OK);
        twins->finder->search.roots.count = 0;
        assert_int_equal(wits_find_mesh_path(twins->finder, mesh, start, goal, WITS_ANY_WORK, &path), WITS_OK);
        assert_int_equal(path.status, wanted.status);
        assert_near(path.length, wanted.length, tolerance);
        check_path_is_clear(mesh, start, &path);
        twins->bent_count += path.corner_count > 1;
        twins->answered_count += path.corner_count > 1 && twins->finder->search.roots.count == 0;
    }
}

TEST(the_index_answers_every_query_with_the_length_that_search_finds) {
    twin_levels twins = {.finder = wits_path_finder_create(NULL, NULL)};
    for (int seed = 0; seed < case_count(250); seed++) {
        wits_random random = wits_random_stream(61, (uint64_t)seed);
        test_grid grid = random_grid(&random);
        open_twins(&twins, &grid, random_radius(&random), &random);
        assert_int_equal(wits_level_build_index(twins.indexed, twins.radius, NULL), WITS_OK);
        compare_paths(&twins, &random, 200, 1e-9);
        close_twins(&twins);
    }
    assert_true(twins.bent_count > 10000);
    assert_int_equal(twins.answered_count, twins.bent_count);
    wits_path_finder_destroy(twins.finder);
}

// Walls at any angle, among them needles, in any unit and away from 0.
static void open_free_form_twins(twin_levels* twins, wits_random* random) {
    float unit = random_int(random, 0, 1) ? 1 : random_between(random, 0.01f, 100);
    float away = unit * (float)random_int(random, -1, 1) * 300;
    wits_shape walls[20];
    wits_vec3 points[WITS_COUNT_OF(walls)][3];
    for (int i = 0; i < WITS_COUNT_OF(walls); i++) {
        for (int j = 0; j < 3; j++) {
            float spread = unit * (j == 0 ? 20 : j == 1 ? 8 : i % 2 ? 3 : 0.001f);
            wits_vec3 from = j ? points[i][j - 1] : at(away, away);
            points[i][j].x = from.x + random_between(random, -spread, spread);
            points[i][j] = at(points[i][j].x, from.z + random_between(random, -spread, spread));
        }
        walls[i] = wits_polygon_shape(points[i], 3);
    }
    wits_level_options options;
    wits_level_options_init(&options);
    options.walls = walls;
    options.wall_count = WITS_COUNT_OF(walls);
    wits_shape floor = wits_disc_shape(at(away, away), 22 * unit);
    twins->searched = wits_level_from_shapes(&floor, 1, &options, NULL);
    twins->indexed = wits_level_from_shapes(&floor, 1, &options, NULL);
    twins->radius = unit * random_radius(random);
}

TEST(walls_at_any_angle_are_indexed_too) {
    twin_levels twins = {.finder = wits_path_finder_create(NULL, NULL)};
    for (int seed = 0; seed < case_count(40); seed++) {
        wits_random random = wits_random_stream(68, (uint64_t)seed);
        open_free_form_twins(&twins, &random);
        assert_int_equal(wits_level_build_index(twins.indexed, twins.radius, NULL), WITS_OK);
        compare_paths(&twins, &random, 300, 1e-8);
        close_twins(&twins);
    }
    assert_true(twins.bent_count > 5000);
    assert_int_equal(twins.answered_count, twins.bent_count);
    wits_path_finder_destroy(twins.finder);
}

enum {
    RAMP_QUARTERS = 10,
    RAMP_SIDE = 5
};

// A point of a ramp that winds round 0, and rises by 1 in each quarter turn.
static wits_vec3 ramp_point(int quarter, int across, int along) {
    wits_vec3 point = {(float)across, (float)quarter + (float)along / (float)(across + along), (float)along};
    for (int i = 0; i < quarter % 4; i++) {
        point = (wits_vec3){-point.z, point.y, point.x};
    }
    return point;
}

static wits_level* bake_winding_ramp(int seed) {
    wits_random random = wits_random_stream(66, (uint64_t)seed);
    solids ramp = {0};
    for (int quarter = 0; quarter < RAMP_QUARTERS; quarter++) {
        for (int square = 1; square < RAMP_SIDE * RAMP_SIDE; square++) {
            int x = square % RAMP_SIDE;
            int z = square / RAMP_SIDE;
            if (random_int(&random, 0, 7)) {
                add_quad(&ramp, ramp_point(quarter, x, z), ramp_point(quarter, x, z + 1),
                         ramp_point(quarter, x + 1, z + 1), ramp_point(quarter, x + 1, z));
            }
        }
    }
    wits_triangles triangles = triangles_of(&ramp);
    wits_level* level = wits_bake_level(&triangles, NULL, NULL, NULL);
    solids_release(&ramp);
    return level;
}

TEST(floors_that_overlap_do_not_see_each_other) {
    twin_levels twins = {.finder = wits_path_finder_create(NULL, NULL), .radius = 0.25f};
    for (int seed = 0; seed < case_count(30); seed++) {
        twins.searched = bake_winding_ramp(seed);
        twins.indexed = bake_winding_ramp(seed);
        assert_int_equal(wits_level_build_index(twins.indexed, twins.radius, NULL), WITS_OK);
        wits_random random = wits_random_stream(67, (uint64_t)seed);
        compare_paths(&twins, &random, 300, 1e-9);
        close_twins(&twins);
    }
    assert_true(twins.bent_count > 5000);
    assert_int_equal(twins.answered_count, twins.bent_count);
    wits_path_finder_destroy(twins.finder);
}

static wits_shape random_obstacle(const test_grid* grid, wits_random* random) {
    wits_vec3 middle =
        at((float)random_int(random, 0, 2 * grid->width) / 2, (float)random_int(random, 0, 2 * grid->depth) / 2);
    if (random_int(random, 0, 3) == 0) {
        return wits_disc_shape(middle, random_between(random, 0.2f, 1.5f));
    }
    wits_shape box = wits_box_shape(middle, (float)random_int(random, 1, 4), (float)random_int(random, 1, 2));
    box.angle = random_int(random, 0, 1) ? 0 : random_between(random, 0, 3);
    return box;
}

// Adds the obstacle if it is not there, and otherwise switches, moves or removes it.
static void change_level(wits_level* level, wits_fixture_id* id, wits_shape shape, int choice) {
    if (!id->generation) {
        *id = wits_level_add_obstacle(level, shape, NULL);
        assert_true(id->generation);
    } else if (choice == 0) {
        assert_int_equal(wits_level_switch(level, *id, !wits_level_is_on(level, *id), NULL), WITS_OK);
    } else if (choice == 1) {
        assert_int_equal(wits_level_move(level, *id, shape.position, shape.angle, NULL), WITS_OK);
    } else {
        assert_int_equal(wits_level_remove(level, *id, NULL), WITS_OK);
        *id = (wits_fixture_id){0};
    }
}

TEST(lengths_stay_right_as_obstacles_and_doors_come_and_go) {
    twin_levels twins = {.finder = wits_path_finder_create(NULL, NULL)};
    for (int seed = 0; seed < case_count(100); seed++) {
        wits_random random = wits_random_stream(62, (uint64_t)seed);
        test_grid grid = random_grid(&random);
        open_twins(&twins, &grid, random_radius(&random), &random);
        wits_fixture_id ids[3][2] = {0};
        for (int change = 0; change < 10; change++) {
            wits_fixture_id* pair = ids[random_int(&random, 0, 2)];
            wits_shape shape = random_obstacle(&grid, &random);
            int choice = random_int(&random, 0, 2);
            change_level(twins.searched, &pair[0], shape, choice);
            change_level(twins.indexed, &pair[1], shape, choice);
            // Only the first call builds it, and an obstacle is there by then.
            assert_int_equal(wits_level_build_index(twins.indexed, twins.radius, NULL), WITS_OK);
            compare_paths(&twins, &random, 30, 1e-4);
        }
        close_twins(&twins);
    }
    assert_between(twins.answered_count, 0.4 * twins.bent_count, 0.95 * twins.bent_count);
    wits_path_finder_destroy(twins.finder);
}

static double length_on(wits_level* level, wits_vec3 start, wits_vec3 goal) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    const wits_path* path = wits_find_path(finder, wits_level_mesh(level, 0, NULL), start, goal, NULL);
    double length = path->status == WITS_PATH_COMPLETE ? path->length : -1;
    wits_path_finder_destroy(finder);
    return length;
}

TEST(a_closed_door_sends_a_path_round_and_an_open_one_does_not) {
    wits_level* level = LEVEL_OF(".........", "#.#####.#", ".........");
    assert_int_equal(wits_level_build_index(level, 0, NULL), WITS_OK);
    assert_near(length_on(level, at(0, 1), at(0, 2)), 3, 1e-9);
    wits_fixture_id door = wits_level_add_obstacle(level, wits_box_shape(at(1.5f, 1.5f), 2, 0.25f), NULL);
    assert_near(length_on(level, at(0, 1), at(0, 2)), 15, 1e-9);
    assert_int_equal(wits_level_switch(level, door, false, NULL), WITS_OK);
    assert_near(length_on(level, at(0, 1), at(0, 2)), 3, 1e-9);
    wits_level_destroy(level);
}

TEST(a_link_beats_the_route_of_the_index) {
    wits_level* level = LEVEL_OF("........", "#######.", "........");
    assert_int_equal(wits_level_build_index(level, 0, NULL), WITS_OK);
    wits_level_add_link(level, at(0.5f, 0.5f), at(0.5f, 2.5f), NULL, NULL);
    assert_near(length_on(level, at(1.5f, 0.5f), at(1.5f, 2.5f)), 4, 1e-6);
    wits_level_destroy(level);
}

TEST(levels_with_no_corner_or_no_floor_have_an_index_too) {
    wits_level* level = LEVEL_OF("...", "...");
    for (int radius = 0; radius < 4; radius += 3) {
        wits_buffer* saved = wits_buffer_create(NULL, NULL);
        assert_int_equal(wits_level_build_index(level, (float)radius, NULL), WITS_OK);
        assert_int_equal(wits_level_save_index(level, (float)radius, saved, NULL), WITS_OK);
        assert_int_equal(
            wits_level_load_index(level, (float)radius, wits_buffer_bytes(saved), wits_buffer_size(saved), NULL),
            WITS_OK);
        wits_buffer_destroy(saved);
    }
    assert_near(length_on(level, at(0, 0), at(3, 0)), 3, 1e-9);
    wits_level_destroy(level);
}

TEST(a_level_past_the_limits_is_refused_and_still_has_paths) {
    wits_level* level = LEVEL_OF(".......", ".#.#.#.", ".......", ".#.#.#.", ".......");
    wits_index_limits limits[] = {{20000, WITS_MAX_INDEX_STEPS}, {WITS_MAX_INDEX_BYTES, 20000}};
    for (int i = 0; i < WITS_COUNT_OF(limits); i++) {
        wits_error error;
        assert_int_equal(wits_level_build_index_within(level, 0, limits[i], &error), WITS_TOO_LARGE);
        assert_contains(error.message, "its 24 corners");
        assert_false(has_index(level, 0));
        assert_near(length_on(level, at(1, 1), at(2, 2)), 2, 1e-9);
    }
    wits_level_destroy(level);
}

TEST(bad_arguments_are_refused) {
    wits_level* level = LEVEL_OF(".");
    assert_int_equal(wits_level_build_index(NULL, 0, NULL), WITS_INVALID);
    assert_int_equal(wits_level_build_index(level, -1, NULL), WITS_INVALID);
    assert_int_equal(wits_level_build_index(level, NAN, NULL), WITS_INVALID);
    assert_int_equal(wits_level_load_index(NULL, 0, "", 0, NULL), WITS_INVALID);
    assert_int_equal(wits_level_load_index(level, 0, NULL, 100, NULL), WITS_INVALID);
    assert_false(has_index(NULL, 0));
    wits_level_destroy(level);
}

static void check_real_map(wits_path_finder* finder, const char* name) {
    wits_level* level = load_real_map(name);
    assert_int_equal(wits_level_build_index(level, 0, NULL), WITS_OK);
    const wits_mesh* mesh = wits_level_mesh(level, 0, NULL);
    assert_known_lengths(finder, mesh, name);
    wits_level_destroy(level);
}

// The two maps that take seconds to index are checked in the same way by `wits-bench paths-index`.
TEST(lengths_on_real_maps_are_the_known_shortest) {
    static const char* const names[] = {"arena",        "ht_chantry", "brc202d",    "AR0011SR",
                                        "battleground", "16room_000", "maze512-8-0"};
    data_file("grids");
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    for (int i = 0; i < WITS_COUNT_OF(names); i++) {
        check_real_map(finder, names[i]);
    }
    assert_int_equal(finder->search.roots.capacity, 0);
    wits_path_finder_destroy(finder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_index_answers_every_query_with_the_length_that_search_finds),
        cmocka_unit_test(walls_at_any_angle_are_indexed_too),
        cmocka_unit_test(floors_that_overlap_do_not_see_each_other),
        cmocka_unit_test(lengths_stay_right_as_obstacles_and_doors_come_and_go),
        cmocka_unit_test(a_closed_door_sends_a_path_round_and_an_open_one_does_not),
        cmocka_unit_test(a_link_beats_the_route_of_the_index),
        cmocka_unit_test(levels_with_no_corner_or_no_floor_have_an_index_too),
        cmocka_unit_test(a_level_past_the_limits_is_refused_and_still_has_paths),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(lengths_on_real_maps_are_the_known_shortest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
