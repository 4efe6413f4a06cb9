// Walking distances to many points and to all the floor in reach, and meshes that are released.
#include "support/nav/town.h"

#include <wits/crowd.h>

enum {
    POINT_COUNT = 60
};

static wits_level* furnished_town(int seed, wits_random* random) {
    wits_level* level = make_town((uint64_t)seed, NULL);
    wits_link_options link;
    wits_link_options_init(&link);
    for (int i = 0; i < 10; i++) {
        wits_level_add_obstacle(level, shape_in_town(random, 4), NULL);
        link.cost = i % 3 || seed % 4 == 1 ? 1 : 0.1f * (float)i;
        link.is_two_way = i % 2;
        wits_vec3 from = place_in_town(random);
        assert_true(seed % 2 == 0 || wits_level_add_link(level, from, place_in_town(random), &link, NULL).generation);
    }
    return level;
}

static double cost_of_path(wits_path_finder* finder, const wits_mesh* mesh, wits_vec3 from, wits_vec3 to) {
    const wits_path* path = wits_find_path(finder, mesh, from, to, NULL);
    return path->status == WITS_PATH_COMPLETE ? path->cost : INFINITY;
}

TEST(distances_are_those_of_the_paths_up_to_the_limit) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    int found_count = 0;
    for (int seed = 0; seed < case_count(12); seed++) {
        wits_random random = wits_random_stream(1, (uint64_t)seed);
        wits_level* level = furnished_town(seed, &random);
        const wits_mesh* mesh = wits_level_mesh(level, 0.4f, NULL);
        wits_vec3 points[POINT_COUNT];
        float distances[POINT_COUNT];
        for (int i = 0; i < POINT_COUNT; i++) {
            points[i] = place_in_town(&random);
        }
        float within = seed % 3 ? INFINITY : 50;
        assert_int_equal(wits_find_distances(finder, mesh, points[0], points, POINT_COUNT, within, distances, NULL),
                         WITS_OK);
        for (int i = 0; i < POINT_COUNT; i++) {
            double cost = cost_of_path(finder, mesh, points[0], points[i]);
            assert_true(cost > within || cost == INFINITY ? distances[i] == INFINITY
                                                          : fabs(distances[i] - cost) < 1e-4);
            found_count += distances[i] < INFINITY;
        }
        wits_level_destroy(level);
    }
    assert_true(found_count > 200);
    wits_path_finder_destroy(finder);
}

TEST(a_reach_holds_each_point_of_the_grid_that_is_near_enough_once) {
    static float by_cell[TOWN_SIDE * TOWN_SIDE];
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    for (int seed = 0; seed < case_count(4); seed++) {
        wits_random random = wits_random_stream(2, (uint64_t)seed);
        wits_level* level = furnished_town(seed, &random);
        const wits_mesh* mesh = wits_level_mesh(level, 0.4f, NULL);
        wits_vec3 from;
        assert_true(wits_mesh_nearest_point(mesh, place_in_town(&random), INFINITY, &from));
        const wits_reach* reach = wits_find_reach(finder, mesh, from, 30, 1, NULL);
        memset(by_cell, 0, sizeof by_cell);
        for (int i = 0; i < reach->point_count; i++) {
            by_cell[(int)reach->points[i].z * TOWN_SIDE + (int)reach->points[i].x] += 1 + reach->distances[i];
        }
        for (int i = 0; i < TOWN_SIDE * TOWN_SIDE; i += 3) {
            int row = i / TOWN_SIDE;
            wits_vec3 middle = at((float)(i % TOWN_SIDE) + 0.5f, (float)row + 0.5f);
            double cost =
                wits_mesh_nearest_point(mesh, middle, 0, &middle) ? cost_of_path(finder, mesh, from, middle) : INFINITY;
            assert_near(by_cell[i], cost <= 30 ? 1 + cost : 0, 1e-4);
        }
        wits_level_destroy(level);
    }
    wits_path_finder_destroy(finder);
}

TEST(a_reach_ignores_areas_and_refuses_too_fine_a_grid) {
    wits_shape field = wits_box_shape(at(0, 0), 400, 400);
    wits_level* level = wits_level_from_shapes(&field, 1, NULL, NULL);
    wits_level_add_area(level, wits_disc_shape(at(3, 0), 4), 1, 9, NULL);
    const wits_mesh* mesh = wits_level_mesh(level, 0.4f, NULL);
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    assert_near(wits_find_reach(finder, mesh, at(0, 0), 10, 0.25f, NULL)->point_count / 16.0, WITS_PI * 100, 2);
    assert_int_equal(wits_find_reach(finder, mesh, at(900, 0), 10, 1, NULL)->point_count, 0);
    wits_error error;
    assert_null(wits_find_reach(finder, mesh, at(0, 0), INFINITY, 0.01f, &error));
    assert_int_equal(error.status, WITS_TOO_LARGE);
    assert_contains(error.message, "wider spacing");
    wits_path_finder_destroy(finder);
    wits_level_destroy(level);
}

TEST(a_mesh_and_an_index_are_released_once_no_agent_is_on_the_mesh) {
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    wits_level_options options;
    wits_level_options_init(&options);
    options.allocator = &counter.allocator;
    wits_level* level = make_town(1, &options);
    assert_int_equal(wits_level_release_mesh(level, wits_level_mesh(level, 0.4f, NULL), NULL), WITS_OK);
    size_t bare = counter.live_bytes;
    assert_int_equal(wits_level_build_index(level, 0.4f, NULL), WITS_OK);
    const wits_mesh* mesh = wits_level_mesh(level, 0.4f, NULL);
    wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
    wits_agent_id agent = wits_crowd_add(crowd, at(3, 3), NULL, NULL);
    wits_crowd_add(crowd, at(4, 3), NULL, NULL);
    wits_crowd_remove(crowd, agent);
    wits_error error;
    assert_int_equal(wits_level_release_mesh(level, mesh, &error), WITS_INVALID);
    assert_contains(error.message, "there are 1");
    wits_crowd_destroy(crowd);
    assert_int_equal(wits_level_release_mesh(level, mesh, NULL), WITS_OK);
    assert_true(has_index(level, 0.4f));
    assert_int_equal(wits_level_release_mesh(level, mesh, NULL), WITS_INVALID);
    assert_int_equal(wits_level_release_index(level, 0.4f), WITS_OK);
    assert_int_equal(counter.live_bytes, bare);
    wits_level_destroy(level);
}

TEST(a_reach_looks_only_round_the_teleporters_that_it_comes_to) {
    wits_shape field = wits_box_shape(at(0, 0), 400, 400);
    wits_level* level = wits_level_from_shapes(&field, 1, NULL, NULL);
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    const wits_mesh* mesh = wits_level_mesh(level, 0.4f, NULL);
    wits_link_options link;
    wits_link_options_init(&link);
    link.cost = 0;
    wits_level_add_link(level, at(150, 0), at(-150, 0), &link, NULL);
    const wits_reach* reach = wits_find_reach(finder, mesh, at(0, 0), 3, 0.02f, NULL);
    assert_non_null(reach);
    assert_near(reach->point_count * 0.02 * 0.02, WITS_PI * 9, 0.1);
    wits_level_add_link(level, at(-150, 1), at(0, 150), &link, NULL);
    assert_near(wits_find_reach(finder, mesh, at(149, 0), 4, 0.25f, NULL)->point_count / 16.0, WITS_PI * (16 + 9 + 4),
                2);
    wits_path_finder_destroy(finder);
    wits_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distances_are_those_of_the_paths_up_to_the_limit),
        cmocka_unit_test(a_reach_holds_each_point_of_the_grid_that_is_near_enough_once),
        cmocka_unit_test(a_reach_ignores_areas_and_refuses_too_fine_a_grid),
        cmocka_unit_test(a_mesh_and_an_index_are_released_once_no_agent_is_on_the_mesh),
        cmocka_unit_test(a_reach_looks_only_round_the_teleporters_that_it_comes_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
