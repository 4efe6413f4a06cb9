// Segments that are cast at walls, triangles and obstacles.
#include "support/nav/grids.h"
#include "support/nav/solids.h"

// Where a segment enters a grid's walls, by small steps.
static double march(const test_grid* grid, wits_vec2 from, wits_vec2 to, int steps) {
    for (int i = 0; i <= steps; i++) {
        wits_vec2 point = wits_point_along(from, to, (double)i / steps);
        if (is_wall_at(grid, (int)floorf(point.x), (int)floorf(point.z))) {
            return (double)i / steps;
        }
    }
    return INFINITY;
}

static double first_hit(const wits_level* level, wits_vec3 from, wits_vec3 to) {
    wits_ray ray = {from, .to = to};
    wits_level_trace(level, &ray);
    return ray.fraction;
}

TEST(a_cast_stops_at_the_first_wall_of_a_grid) {
    wits_random random = wits_random_stream(16, 0);
    int hits = 0;
    int misses = 0;
    for (int round = 0; round < case_count(20); round++) {
        test_grid grid = random_grid(&random);
        wits_level* level = level_with_random_tiles(&grid, &random);
        for (int i = 0; i < 50; i++) {
            wits_vec2 from = {random_between(&random, 0, (float)grid.width),
                              random_between(&random, 0, (float)grid.depth)};
            wits_vec2 to = {from.x + random_between(&random, -5, 5), from.z + random_between(&random, -5, 5)};
            double marched = march(&grid, from, to, 2000);
            double cast = first_hit(level, wits_lift(from, 1), wits_lift(to, 100));
            if (marched > 0 && isfinite(cast)) {
                wits_vec2 hit = wits_point_along(from, to, cast);
                assert_true(cast <= marched + 1e-5);
                assert_near(clearance_between(&grid, hit, hit), 0, 1e-4);
                hits++;
            } else if (marched > 0) {
                assert_true(isinf(marched));
                misses++;
            }
        }
        wits_level_destroy(level);
    }
    assert_true(hits > 100 && misses > 30);
}

TEST(a_cast_leaves_a_flat_wall_freely_and_slips_through_no_corner) {
    wits_level* level = LEVEL_OF(".#..", "#...", "....");
    assert_true(isinf(first_hit(level, at(1.5f, 0.5f), at(3, 0.5f))));
    assert_true(isinf(first_hit(level, at(2, 1), at(3, 0.5f))));
    assert_near(first_hit(level, at(2, 0.5f), at(0.5f, 0.5f)), 0, 0);
    assert_near(first_hit(level, at(0.5f, 0.5f), at(1.5f, 1.5f)), 0.5, 0);
    wits_fixture_id door = wits_level_add_obstacle(level, wits_box_shape(at(2, 2.5f), 0.5f, 1), NULL);
    wits_level_add_area(level, wits_box_shape(at(1.25f, 2.5f), 0.2f, 1), 1, 2, NULL);
    assert_near(first_hit(level, xyz(1, 50, 2.5f), xyz(3, 50, 2.5f)), 0.375, 0);
    assert_true(isinf(wits_static_raycast(level, at(1, 2.5f), at(3, 2.5f))));
    wits_level_switch(level, door, false, NULL);
    assert_true(isinf(first_hit(level, at(1, 2.5f), at(3, 2.5f))));
    wits_level_destroy(level);
}

TEST(floors_and_obstacles_of_a_baked_level_have_heights) {
    solids house = two_storeys();
    wits_triangles triangles = triangles_of(&house);
    wits_level* level = wits_bake_level(&triangles, NULL, NULL, NULL);
    assert_near(first_hit(level, xyz(5, 5, 7), xyz(5, 1, 7)), 0.5, 1e-6);
    wits_shape crate = wits_box_shape(xyz(5, 3, 7), 2, 2);
    crate.height = 1;
    wits_level_add_obstacle(level, crate, NULL);
    assert_near(first_hit(level, xyz(5, 5, 7), xyz(5, 1, 7)), 0.25, 1e-6);
    assert_near(first_hit(level, xyz(2, 3.5f, 7), xyz(6, 3.5f, 7)), 0.5, 1e-6);
    assert_true(isinf(first_hit(level, xyz(2, 4.1f, 7), xyz(8, 4.1f, 7))));
    assert_true(isinf(first_hit(level, xyz(2, 1.9f, 7), xyz(8, 1.9f, 7))));
    assert_true(isinf(first_hit(level, xyz(2, 6, 7), xyz(9, 3.1f, 7))));
    assert_near(wits_obstacle_floor_cast(level, xyz(2, 2.5f, 7), xyz(6, 2.5f, 7)), 0.5, 1e-6);
    assert_true(isinf(wits_obstacle_floor_cast(level, xyz(2, 0, 7), xyz(8, 0, 7))));
    wits_level_destroy(level);
    solids_release(&house);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cast_stops_at_the_first_wall_of_a_grid),
        cmocka_unit_test(a_cast_leaves_a_flat_wall_freely_and_slips_through_no_corner),
        cmocka_unit_test(floors_and_obstacles_of_a_baked_level_have_heights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
