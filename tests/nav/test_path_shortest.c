// Paths against the plainest method there is: a graph of every corner that can see another.
#include "support/nav/real_maps.h"
#include "support/nav/visibility_graph.h"

#include <stdlib.h>

TEST(a_point_takes_the_shortest_path_across_random_grids) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    for (int seed = 0; seed < case_count(600); seed++) {
        wits_random random = wits_random_stream(1, (uint64_t)seed);
        test_grid grid = random_grid(&random);
        wits_level* level = level_with_random_tiles(&grid, &random);
        sight_graph graph = {.sees = sees_on_grid, .world = &grid, .count = 2};
        add_grid_corners(&graph, &grid);
        for (int i = 0; i < 30; i++) {
            if (pick_grid_point(&grid, &random, &graph.nodes[0].point) &&
                pick_grid_point(&grid, &random, &graph.nodes[1].point)) {
                check_against_graph(finder, wits_level_mesh(level, 0, NULL), &graph, 1e-9);
            }
        }
        wits_level_destroy(level);
    }
    wits_path_finder_destroy(finder);
}

TEST(an_agent_takes_the_shortest_path_on_its_mesh_and_sees_each_next_corner) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    for (int seed = 0; seed < case_count(300); seed++) {
        wits_random random = wits_random_stream(2, (uint64_t)seed);
        test_grid grid = random_grid(&random);
        wits_level* level = level_with_random_tiles(&grid, &random);
        const wits_mesh* mesh = wits_level_mesh(level, seed % 3 ? random_between(&random, 0.01f, 1) : 0.25f, NULL);
        check_mesh(mesh);
        check_paths_on_mesh(finder, mesh, &random, 12);
        wits_level_destroy(level);
    }
    wits_path_finder_destroy(finder);
}

static void check_real_map(wits_path_finder* finder, const char* name) {
    wits_level* level = load_real_map(name);
    const wits_mesh* mesh = wits_level_mesh(level, 0, NULL);
    check_mesh(mesh);
    check_mesh(wits_level_mesh(level, 0.7f, NULL));
    assert_known_lengths(finder, mesh, name);
    wits_level_destroy(level);
}

TEST(lengths_on_real_maps_are_the_known_shortest) {
    static const char* const names[] = {"arena",        "ht_chantry", "brc202d",     "AR0011SR", "battleground",
                                        "Berlin_0_512", "16room_000", "maze512-8-0", "Aurora"};
    data_file("grids");
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    for (int i = 0; i < WITS_COUNT_OF(names); i++) {
        check_real_map(finder, names[i]);
    }
    wits_path_finder_destroy(finder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_takes_the_shortest_path_across_random_grids),
        cmocka_unit_test(an_agent_takes_the_shortest_path_on_its_mesh_and_sees_each_next_corner),
        cmocka_unit_test(lengths_on_real_maps_are_the_known_shortest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
