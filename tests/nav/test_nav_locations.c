// Finding, picking and moving locations on a mesh.
#include "support/nav/grids.h"

#include "nav/query/raycast.h"

static wits_location located(const wits_mesh* mesh, float x, float z) {
    wits_location found;
    assert_true(wits_mesh_locate(mesh, at(x, z), mesh->reach, WITS_ANY_ISLAND, &found));
    return found;
}

static double distance_to_island(const wits_mesh* mesh, int island, wits_vec2 point) {
    double least = INFINITY;
    for (int polygon = -1; next_polygon(mesh, &polygon);) {
        wits_polygon shape = mesh->polygons.items[polygon];
        for (int i = 0;
             (island == WITS_ANY_ISLAND || wits_polygon_island(mesh, polygon) == island) && i < shape.edge_count; i++) {
            int edge = shape.first_edge + i;
            double distance =
                distance_to_segment(point, mesh->edges.items[edge].start, wits_edge_end(mesh, polygon, edge));
            least = wits_polygon_holds(mesh, polygon, point) ? 0 : fmin(least, distance);
        }
    }
    return least;
}

static bool is_in_view(const wits_level* level, wits_vec2 point, wits_location location) {
    return !wits_level_cast(level, WITS_RAY_SIGHT, wits_lift(point, 0),
                            wits_lift(wits_point_along(point, location.point, 0.999), 0), NULL);
}

// A wall may hide the nearest location. Then one that is in view is taken, or from far away, that one after all.
static void check_nearest_in_view(const wits_mesh* mesh, wits_vec2 point, float within, int island,
                                  wits_location nearest) {
    const wits_level* level = mesh->eroded->level;
    wits_location found;
    bool is_found = wits_mesh_locate(mesh, wits_lift(point, 5), within, island, &found);
    float least = wits_distance(nearest.point, point);
    if (is_in_view(level, point, nearest) || isinf(within)) {
        assert_int_equal(is_found, least < within);
    }
    if (is_found) {
        assert_true(island == WITS_ANY_ISLAND || wits_location_island(mesh, found) == island);
        assert_true(isinf(within) || is_in_view(level, point, found));
        assert_true(wits_distance(found.point, point) < (is_in_view(level, point, nearest) ? least + 1e-4 : within));
    }
}

TEST(the_nearest_location_is_the_nearest_of_all) {
    for (int seed = 0; seed < case_count(150); seed++) {
        wits_random random = wits_random_stream(1, (uint64_t)seed);
        test_grid grid = random_grid(&random);
        wits_level* level = level_with_random_tiles(&grid, &random);
        const wits_mesh* mesh = wits_level_mesh(level, random_between(&random, 0, 0.8f), NULL);
        for (int i = 0; i < 20; i++) {
            wits_vec2 point = {random_between(&random, -10, 34), random_between(&random, -10, 34)};
            wits_location somewhere;
            bool is_anywhere = i % 4 == 0 || !awkward_location(mesh, &random, &somewhere);
            int island = is_anywhere ? WITS_ANY_ISLAND : wits_location_island(mesh, somewhere);
            float within = i % 2 ? INFINITY : random_between(&random, 0, 8);
            double least = distance_to_island(mesh, island, point);
            wits_location found;
            assert_int_equal(wits_mesh_locate_through_walls(mesh, wits_lift(point, 5), island, &found), !isinf(least));
            if (!isinf(least)) {
                check_nearest_in_view(mesh, point, within, island, found);
                assert_true(wits_polygon_holds(mesh, found.polygon, found.point));
                assert_true(island == WITS_ANY_ISLAND || wits_location_island(mesh, found) == island);
                assert_near(wits_distance(found.point, point), least, 1e-4);
            }
        }
        wits_level_destroy(level);
    }
}

static void check_slide(const wits_mesh* mesh, wits_location* here, wits_vec2 move) {
    wits_vec2 target = wits_add(here->point, move);
    wits_location walked;
    bool is_clear = wits_mesh_walk(mesh, *here, target, &walked);
    wits_location slid = wits_mesh_slide(mesh, *here, move);
    assert_true(wits_polygon_holds(mesh, walked.polygon, walked.point));
    assert_true(wits_polygon_holds(mesh, slid.polygon, slid.point));
    assert_int_equal(wits_location_island(mesh, slid), wits_location_island(mesh, *here));
    assert_true(!is_clear || (wits_same_point(walked.point, target) && wits_same_point(slid.point, target)));
    assert_true(distance_to_segment(walked.point, here->point, target) < 1e-3);
    assert_true(wits_distance(slid.point, target) <= wits_distance(walked.point, target) + 1e-3);
    assert_true(wits_distance(slid.point, here->point) <= 2 * wits_length(move) + 1e-3);
    *here = slid;
}

TEST(sliding_never_leaves_the_mesh) {
    for (int seed = 0; seed < case_count(200); seed++) {
        wits_random random = wits_random_stream(2, (uint64_t)seed);
        test_grid grid = random_grid(&random);
        wits_level* level = level_with_random_tiles(&grid, &random);
        const wits_mesh* mesh = wits_level_mesh(level, seed % 4 ? random_between(&random, 0, 1) : 0, NULL);
        wits_location here;
        for (int run = 0; run < 20 && awkward_location(mesh, &random, &here); run++) {
            float size = powf(10, random_between(&random, -5, 1.5f));
            wits_vec2 any = {random_between(&random, -size, size), random_between(&random, -size, size)};
            wits_vec2 square = {(float)random_int(&random, -2, 2) / 4, (float)random_int(&random, -2, 2) / 4};
            for (int i = 0; i < 20; i++) {
                check_slide(mesh, &here, run % 2 ? any : square);
            }
        }
        wits_level_destroy(level);
    }
}

TEST(a_walk_is_clear_only_where_the_agent_fits) {
    for (int seed = 0; seed < case_count(100); seed++) {
        wits_random random = wits_random_stream(3, (uint64_t)seed);
        test_grid grid = random_grid(&random);
        wits_level* level = level_with_random_tiles(&grid, &random);
        const wits_mesh* mesh = wits_level_mesh(level, random_between(&random, 0.05f, 0.6f), NULL);
        wits_location from;
        wits_location to;
        for (int i = 0; i < 40 && awkward_location(mesh, &random, &from) && awkward_location(mesh, &random, &to); i++) {
            double clearance = clearance_between(&grid, from.point, to.point) / mesh->radius;
            assert_true(wits_mesh_walk(mesh, from, to.point, NULL) ? clearance > 0.999 : clearance < 1.09);
        }
        wits_level_destroy(level);
    }
}

TEST(an_agent_pushed_along_a_wall_loses_no_ground_at_tile_borders_and_rounds_the_corner) {
    wits_level* level = LEVEL_OF("########....", "########....", "............", "............");
    level->patch_size = 1.3f;
    const wits_mesh* mesh = wits_level_mesh(level, 0.4f, NULL);
    wits_location here = located(mesh, 1, 2.4f);
    for (int i = 0; i < 600; i++) {
        here = wits_mesh_slide(mesh, here, (wits_vec2){0.01f, -0.05f});
    }
    assert_near(here.point.x, 7, 1e-3);
    assert_near(here.point.z, 2.4, 1e-5);
    for (int i = 0; i < 600; i++) {
        here = wits_mesh_slide(mesh, here, (wits_vec2){0.01f, -0.05f});
    }
    assert_near(here.point.x, 11.6, 1e-5);
    assert_near(here.point.z, 0.4, 1e-5);
    wits_level_destroy(level);
}

TEST(moves_that_are_not_finite_or_are_huge_do_no_harm) {
    static const float odd[] = {NAN, INFINITY, -INFINITY, 3e38f, -1e20f, 1e-40f, 0};
    wits_level* level = LEVEL_OF("....", ".#..", "....");
    const wits_mesh* mesh = wits_level_mesh(level, 0, NULL);
    for (int i = 0; i < 49; i++) {
        wits_vec2 move = {odd[i % 7], odd[i / 7]};
        wits_location here = wits_mesh_slide(mesh, located(mesh, 1e-30f, 0.5f), move);
        assert_true(wits_polygon_holds(mesh, here.polygon, here.point));
        wits_mesh_walk(mesh, located(mesh, 3, 2), move, &here);
        assert_true(wits_polygon_holds(mesh, here.polygon, here.point));
        bool is_finite = isfinite(move.x) && isfinite(move.z);
        assert_int_equal(wits_mesh_locate(mesh, wits_lift(move, 0), INFINITY, WITS_ANY_ISLAND, &here), is_finite);
        assert_true(wits_polygon_holds(mesh, here.polygon, here.point));
    }
    wits_level_destroy(level);
}

// The cells of the box that can be reached from `from` must each get their share of points, and the others none.
static void check_even(const wits_mesh* mesh, wits_vec3 from, int x, int z, int width, int depth) {
    enum {
        POINTS = 10000
    };
    int counts[GRID_MOST][GRID_MOST] = {{0}};
    uint64_t seed = 1;
    for (int i = 0; i < POINTS; i++) {
        wits_vec3 point;
        assert_true(wits_mesh_random_point(mesh, from, at((float)x, (float)z),
                                           at((float)(x + width), (float)(z + depth)), &seed, &point));
        assert_between(point.x, x, x + width);
        assert_between(point.z, z, z + depth);
        counts[wits_mini((int)point.z - z, depth - 1)][wits_mini((int)point.x - x, width - 1)]++;
    }
    int island = wits_location_island(mesh, located(mesh, from.x, from.z));
    int reached[GRID_MOST * GRID_MOST];
    int cell_count = 0;
    for (int row = 0; row < depth; row++) {
        for (int column = 0; column < width; column++) {
            wits_location unused;
            if (wits_mesh_locate(mesh, at((float)(x + column) + 0.5f, (float)(z + row) + 0.5f), 0, island, &unused)) {
                reached[cell_count++] = counts[row][column];
            } else {
                assert_int_equal(counts[row][column], 0);
            }
        }
    }
    for (int i = 0; i < cell_count; i++) {
        assert_near(reached[i], (double)POINTS / cell_count, 4.5 * sqrt((double)POINTS / cell_count));
    }
}

TEST(wander_points_are_in_their_area_can_be_reached_and_are_evenly_spread) {
    wits_level* level = LEVEL_OF("............", //
                                 "..####...#..", //
                                 "..#..#......", //
                                 "..####..##..", //
                                 "............");
    const wits_mesh* mesh = wits_level_mesh(level, 0, NULL);
    check_even(mesh, at(0.5f, 0.5f), 1, 1, 8, 3);
    check_even(mesh, at(0.5f, 0.5f), 0, 0, 14, 7);
    check_even(mesh, at(3.5f, 2.5f), 0, 0, 12, 5);
    wits_level_destroy(level);
}

TEST(points_are_even_where_the_box_and_the_island_barely_meet) {
    static bool walls[100][100];
    for (int z = 0; z < 24; z++) {
        for (int x = 0; x < 24; x++) {
            walls[z][x] = !(x == 23 && z == 3) && !(x >= 22 && z == 17);
        }
    }
    wits_level* level = wits_level_from_tiles(walls, sizeof(bool), 100, 100, NULL, NULL);
    check_even(wits_level_mesh(level, 0, NULL), at(50, 50), 0, 0, 24, 24);
    wits_level_destroy(level);
}

TEST(a_box_may_be_flat_or_endless_but_not_empty) {
    wits_level* level = LEVEL_OF("..#..", "..#..");
    const wits_mesh* mesh = wits_level_mesh(level, 0.25f, NULL);
    uint64_t seed = 7;
    wits_vec3 point;
    assert_true(wits_mesh_random_point(mesh, at(1, 1), at(1, 0.5f), at(1, 0.5f), &seed, &point));
    assert_true(point.x == 1 && point.z == 0.5f);
    assert_true(wits_mesh_random_point(mesh, at(1, 1), at(1.749f, 1), at(9, 1), &seed, &point));
    assert_true(point.x >= 1.749f && point.x <= 1.75f && point.z == 1);
    assert_true(
        wits_mesh_random_point(mesh, at(4, 1), at(-INFINITY, -INFINITY), at(INFINITY, INFINITY), &seed, &point));
    assert_between(point.x, 3.25, 4.75);
    assert_false(wits_mesh_random_point(mesh, at(1, 1), at(3, 0), at(5, 2), &seed, &point));
    assert_false(wits_mesh_random_point(mesh, at(1, 1), at(2, 2), at(0, 0), &seed, &point));
    assert_false(wits_mesh_random_point(mesh, at(1, 1), at(NAN, 0), at(2, 2), &seed, &point));
    assert_false(wits_mesh_random_point(mesh, at(50, 1), at(0, 0), at(2, 2), &seed, &point));
    assert_false(wits_mesh_random_point(NULL, at(1, 1), at(0, 0), at(2, 2), &seed, &point));
    wits_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_location_is_the_nearest_of_all),
        cmocka_unit_test(sliding_never_leaves_the_mesh),
        cmocka_unit_test(a_walk_is_clear_only_where_the_agent_fits),
        cmocka_unit_test(an_agent_pushed_along_a_wall_loses_no_ground_at_tile_borders_and_rounds_the_corner),
        cmocka_unit_test(moves_that_are_not_finite_or_are_huge_do_no_harm),
        cmocka_unit_test(wander_points_are_in_their_area_can_be_reached_and_are_evenly_spread),
        cmocka_unit_test(points_are_even_where_the_box_and_the_island_barely_meet),
        cmocka_unit_test(a_box_may_be_flat_or_endless_but_not_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
