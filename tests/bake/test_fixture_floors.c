// Which floors a fixture covers, wherever the borders of the tiles fall.
#include "support/nav/solids.h"

#include <wits/crowd.h>

#include <math.h>

static const float tile_sides[] = {2.3f, 4, 7, 100};

static wits_level* level_in_tiles(solids made, float side) {
    wits_level_options options;
    wits_level_options_init(&options);
    options.patch_size = side;
    wits_triangles triangles = triangles_of(&made);
    wits_level* level = wits_bake_level(&triangles, NULL, &options, NULL);
    assert_non_null(level);
    solids_release(&made);
    return level;
}

static double cost_between(wits_level* level, wits_vec3 start, wits_vec3 goal) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    const wits_path* path = wits_find_path(finder, wits_level_mesh(level, 0.4f, NULL), start, goal, NULL);
    double cost = path->status == WITS_PATH_COMPLETE ? path->cost : INFINITY;
    wits_path_finder_destroy(finder);
    return cost;
}

// A slope under a level roof, which it never comes near.
static solids roofed_slope(void) {
    solids made = {0};
    add_slope(&made, xyz(0, 0, 0), xyz(30, 9, 10));
    add_slope(&made, xyz(0, 14, 0), xyz(30, 14, 10));
    return made;
}

TEST(a_fixture_follows_a_slope_into_tiles_that_are_far_from_its_height) {
    for (int i = 0; i < 4; i++) {
        wits_level* level = level_in_tiles(roofed_slope(), tile_sides[i]);
        wits_level_add_obstacle(level, wits_box_shape(xyz(15, 4.5f, 5), 40, 1), NULL);
        for (int x = 1; x < 30; x += 4) {
            float y = 0.3f * (float)x;
            assert_true(isinf(cost_between(level, xyz((float)x, y, 2), xyz((float)x, y, 8))));
            assert_near(cost_between(level, xyz((float)x, 14, 2), xyz((float)x, 14, 8)), 6, 0.001);
        }
        wits_level_destroy(level);
    }
}

TEST(a_fixture_leaves_a_floor_beside_it_that_it_does_not_lead_to) {
    for (int i = 0; i < 4; i++) {
        solids made = {0};
        add_slope(&made, xyz(0, 0, 0), xyz(10, 0, 10));
        add_slope(&made, xyz(10, 5, 0), xyz(20, 5, 10));
        wits_level* level = level_in_tiles(made, tile_sides[i]);
        wits_level_add_obstacle(level, wits_box_shape(xyz(10, 0, 5), 30, 1), NULL);
        assert_true(isinf(cost_between(level, xyz(5, 0, 2), xyz(5, 0, 8))));
        assert_near(cost_between(level, xyz(15, 5, 2), xyz(15, 5, 8)), 6, 0.001);
        wits_level_destroy(level);
    }
}

// The ground ends at x = 12, so beyond there the fixtures are on no floor.
TEST(the_storey_above_a_fixture_stays_joined_across_every_border) {
    for (int i = 0; i < 4; i++) {
        solids made = {0};
        add_slope(&made, xyz(0, 0, 0), xyz(12, 0, 20));
        add_slope(&made, xyz(0, 4, 0), xyz(30, 4, 20));
        wits_level* level = level_in_tiles(made, tile_sides[i]);
        wits_level_add_obstacle(level, wits_disc_shape(xyz(12, 0, 7), 5), NULL);
        wits_level_add_area(level, wits_box_shape(xyz(15, 0, 15), 20, 3), 1, 4, NULL);
        for (int z = 1; z < 20; z++) {
            assert_near(cost_between(level, xyz(1, 4, (float)z), xyz(29, 4, (float)z)), 28, 0.001);
        }
        assert_near(cost_between(level, xyz(6, 0, 15), xyz(7, 0, 15)), 4, 0.001);
        wits_level_destroy(level);
    }
}

TEST(a_fixture_over_a_ramp_and_both_its_storeys_stays_on_its_own) {
    for (int i = 0; i < 4; i++) {
        wits_level* level = level_in_tiles(two_storeys(), tile_sides[i]);
        wits_level_add_area(level, wits_box_shape(xyz(10, 3, 5), 30, 20), 1, 5, NULL);
        assert_near(cost_between(level, xyz(2, 0, 6), xyz(18, 0, 6)), 16, 0.001);
        assert_near(cost_between(level, xyz(2, 3, 6), xyz(8, 3, 6)), 30, 0.001);
        wits_level_destroy(level);
    }
}

// Open stairs or a ramp that rises 6 along x, from 4 to 22, over the ground.
static solids climb_over_ground(bool has_steps) {
    solids made = {0};
    add_slope(&made, xyz(0, 0, 0), xyz(30, 0, 12));
    for (int i = 0; has_steps && i < 30; i++) {
        float x = 4 + 0.6f * (float)i;
        float y = 0.2f * (float)(i + 1);
        add_slope(&made, xyz(x, y, 4), xyz(x + 0.6f, y, 8));
    }
    if (!has_steps) {
        add_slope(&made, xyz(4, 0, 4), xyz(22, 6, 8));
    }
    return made;
}

// The shape reaches up to 2.9, which the ramp passes at x = 12.7 and the stairs at 12.4.
TEST(a_fixture_that_is_not_followed_ends_where_the_floor_leaves_its_heights) {
    for (int i = 0; i < 16; i++) {
        bool has_steps = i & 4;
        bool is_area = i & 8;
        wits_level* level = level_in_tiles(climb_over_ground(has_steps), tile_sides[i % 4]);
        wits_shape shape = wits_box_shape(xyz(14, 0, 6), 14, 7);
        shape.height = 2.9f;
        assert_true(
            (is_area ? wits_level_add_area(level, shape, 1, 5, NULL) : wits_level_add_obstacle(level, shape, NULL))
                .generation);
        float end = has_steps ? 12.4f : 12.7f;
        for (int z = 5; z <= 7; z++) {
            wits_vec3 top = xyz(21.5f, 5.9f, (float)z);
            assert_near(cost_between(level, top, xyz(end + 0.05f, 3, (float)z)), 21.45 - end, 0.5);
            wits_vec3 nearest;
            assert_true(wits_mesh_nearest_point(wits_level_mesh(level, 0.4f, NULL), xyz(end - 0.3f, 2.8f, (float)z), 1,
                                                &nearest));
            assert_near(nearest.x, is_area ? end - 0.3f : end, 0.1);
        }
        wits_level_destroy(level);
    }
}

// All but a sliver of the obstacle's corner is past its heights, which leaves a barb on the ramp's edge.
TEST(an_agent_gets_past_a_barb_that_is_much_smaller_than_itself) {
    for (int i = 0; i < 24; i++) {
        wits_level* level = level_in_tiles(climb_over_ground(false), 100);
        wits_shape shape = wits_box_shape(xyz(16.7f + 0.01f * (float)i, 0, 8.98f), 8, 2);
        shape.height = 2.9f;
        wits_level_add_obstacle(level, shape, NULL);
        wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
        wits_agent_id agent = wits_crowd_add(crowd, xyz(12.72f, 2.9f, 7.6f), NULL, NULL);
        wits_crowd_set_goal(crowd, agent, xyz(9, 1.67f, 7.6f));
        for (int tick = 0; tick < 150; tick++) {
            wits_crowd_step(crowd, WITS_SECOND / 30, NULL);
        }
        assert_int_equal(wits_crowd_move_state(crowd, agent), WITS_MOVE_ARRIVED);
        wits_crowd_destroy(crowd);
        wits_level_destroy(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fixture_follows_a_slope_into_tiles_that_are_far_from_its_height),
        cmocka_unit_test(a_fixture_leaves_a_floor_beside_it_that_it_does_not_lead_to),
        cmocka_unit_test(the_storey_above_a_fixture_stays_joined_across_every_border),
        cmocka_unit_test(a_fixture_over_a_ramp_and_both_its_storeys_stays_on_its_own),
        cmocka_unit_test(a_fixture_that_is_not_followed_ends_where_the_floor_leaves_its_heights),
        cmocka_unit_test(an_agent_gets_past_a_barb_that_is_much_smaller_than_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
