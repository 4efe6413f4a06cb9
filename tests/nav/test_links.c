// Links, as paths and reachability see them.
#include "support/nav/visibility_graph.h"

enum {
    MOST_LINKS = 8
};

typedef struct jump {
    wits_fixture_id id;
    wits_vec2 ends[2];
    wits_link_options options;
    bool is_on;
} jump;

// Floyd and Warshall's method over the start, the goal and the links' ends, with walks from the graph of corners.
static double cheapest_with_jumps(sight_graph* graph, const jump* jumps, int count) {
    wits_vec2 points[2 + 2 * MOST_LINKS] = {graph->nodes[0].point, graph->nodes[1].point};
    double costs[WITS_COUNT_OF(points)][WITS_COUNT_OF(points)] = {{0}};
    int size = 2 + 2 * count;
    for (int i = 2; i < size; i++) {
        points[i] = jumps[i / 2 - 1].ends[i % 2];
    }
    for (int i = 0; i < size * size; i++) {
        graph->nodes[0].point = points[i / size];
        graph->nodes[1].point = points[i % size];
        costs[i / size][i % size] = i % size < i / size ? costs[i % size][i / size] : shortest_in_graph(graph);
    }
    for (int i = 2; i < size; i++) {
        const jump* one = &jumps[i / 2 - 1];
        if (one->is_on && (i % 2 == 0 || one->options.is_two_way)) {
            costs[i][i ^ 1] = fmin(costs[i][i ^ 1], one->options.cost * wits_exact_distance(points[i], points[i ^ 1]));
        }
    }
    for (int i = 0; i < size * size * size; i++) {
        int by = i / size / size;
        double* cost = &costs[i / size % size][i % size];
        *cost = fmin(*cost, costs[i / size % size][by] + costs[by][i % size]);
    }
    return costs[0][1];
}

static int add_random_jumps(wits_level* level, const test_grid* grid, wits_random* random, jump* jumps) {
    int count = 0;
    for (int i = 0; i < MOST_LINKS; i++) {
        jump* one = &jumps[count];
        if (!pick_grid_point(grid, random, &one->ends[0]) || !pick_grid_point(grid, random, &one->ends[1])) {
            continue;
        }
        wits_link_options_init(&one->options);
        one->options.is_two_way = random_int(random, 0, 2) == 0;
        one->options.cost = random_int(random, 0, 1) ? 1 : wits_maxf(random_between(random, -0.5f, 2), 0);
        one->id =
            wits_level_add_link(level, wits_lift(one->ends[0], 0), wits_lift(one->ends[1], 0), &one->options, NULL);
        one->is_on = random_int(random, 0, 4) > 0;
        assert_int_equal(wits_level_switch(level, one->id, one->is_on, NULL), WITS_OK);
        count++;
    }
    return count;
}

static void check_legs(const wits_path* path, const test_grid* grid, const jump* jumps) {
    for (int i = 1; i < path->point_count; i++) {
        wits_location from = {.point = wits_ground(path->points[i - 1])};
        wits_location to = {.point = wits_ground(path->points[i])};
        const jump* one = path->links[i - 1].generation ? &jumps[path->links[i - 1].index] : NULL;
        if (!one) {
            assert_true(sees_on_grid(grid, from, to));
            continue;
        }
        bool is_backwards = !wits_same_point(from.point, one->ends[0]);
        assert_true(one->is_on && (!is_backwards || one->options.is_two_way));
        assert_true(wits_same_point(from.point, one->ends[is_backwards]) &&
                    wits_same_point(to.point, one->ends[!is_backwards]));
    }
}

// An area of all but the same cost makes the search across areas do the work.
static void check_with_area(wits_path_finder* finder, wits_level* level, sight_graph* graph, const jump* jumps,
                            int count) {
    const test_grid* grid = graph->world;
    wits_random random = wits_random_stream(2, (uint64_t)graph->count);
    wits_level_add_area(level, wits_box_shape(at(2, 2), 4, 4), 1, 1.0001f, NULL);
    if (!pick_grid_point(grid, &random, &graph->nodes[0].point) ||
        !pick_grid_point(grid, &random, &graph->nodes[1].point)) {
        return;
    }
    const wits_path* path = wits_find_path(finder, wits_level_mesh(level, 0, NULL), wits_lift(graph->nodes[0].point, 0),
                                           wits_lift(graph->nodes[1].point, 0), NULL);
    double cheapest = cheapest_with_jumps(graph, jumps, count);
    assert_int_equal(path->status == WITS_PATH_COMPLETE, cheapest < INFINITY);
    assert_between(cheapest < INFINITY ? path->cost : 0, cheapest < INFINITY ? cheapest - 1e-4 : 0,
                   1.04 * cheapest + 1e-4);
}

TEST(paths_by_links_are_the_cheapest_and_reachability_agrees) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    int jumped_count = 0;
    for (int seed = 0; seed < case_count(150); seed++) {
        wits_random random = wits_random_stream(1, (uint64_t)seed);
        test_grid grid = random_grid(&random);
        wits_level* level = level_with_random_tiles(&grid, &random);
        const wits_mesh* mesh = seed % 2 ? wits_level_mesh(level, 0, NULL) : NULL;
        jump jumps[MOST_LINKS];
        int count = add_random_jumps(level, &grid, &random, jumps);
        mesh = mesh ? mesh : wits_level_mesh(level, 0, NULL);
        sight_graph graph = {.sees = sees_on_grid, .world = &grid, .count = 2};
        add_grid_corners(&graph, &grid);
        for (int i = 0; i < 4; i++) {
            if (!pick_grid_point(&grid, &random, &graph.nodes[0].point) ||
                !pick_grid_point(&grid, &random, &graph.nodes[1].point)) {
                continue;
            }
            wits_vec3 ends[] = {wits_lift(graph.nodes[0].point, 0), wits_lift(graph.nodes[1].point, 0)};
            const wits_path* path = wits_find_path(finder, mesh, ends[0], ends[1], NULL);
            double cheapest = cheapest_with_jumps(&graph, jumps, count);
            assert_int_equal(path->status == WITS_PATH_COMPLETE, cheapest < INFINITY);
            assert_int_equal(wits_mesh_can_reach(mesh, ends[0], ends[1]), cheapest < INFINITY);
            if (cheapest < INFINITY) {
                assert_near(path->cost, cheapest, 1e-5);
                check_legs(path, &grid, jumps);
            }
            for (int j = 0; j < path->point_count; j++) {
                jumped_count += path->links[j].generation != 0;
            }
        }
        check_with_area(finder, level, &graph, jumps, count);
        wits_level_destroy(level);
    }
    assert_true(jumped_count > 20);
    wits_path_finder_destroy(finder);
}

TEST(a_link_is_shut_by_its_mask_an_obstacle_or_being_far_from_any_floor) {
    wits_level* level = LEVEL_OF("...###...", "...###...", "...###...");
    wits_link_options options;
    wits_link_options_init(&options);
    options.area = 3;
    wits_fixture_id link = wits_level_add_link(level, at(2.9f, 1.5f), at(6.1f, 1.5f), &options, NULL);
    const wits_mesh* mesh = wits_level_mesh(level, 0.4f, NULL);
    assert_true(wits_mesh_has_link(mesh, link) && wits_mesh_can_reach(mesh, at(1, 1), at(8, 1)));
    wits_area_rules rules;
    wits_area_rules_init(&rules);
    rules.mask &= ~(1U << 3);
    assert_false(wits_mesh_has_link(wits_level_mesh_for(level, 0.4f, &rules, NULL), link));
    wits_fixture_id crate = wits_level_add_obstacle(level, wits_disc_shape(at(6.5f, 1.5f), 0.2f), NULL);
    assert_false(wits_mesh_has_link(mesh, link) || wits_mesh_can_reach(mesh, at(1, 1), at(8, 1)));
    assert_int_equal(wits_level_remove(level, crate, NULL), WITS_OK);
    assert_true(wits_mesh_can_reach(mesh, at(8, 1), at(1, 1)));
    assert_false(wits_mesh_has_link(mesh, wits_level_add_link(level, at(1, 1), at(40, 1), NULL, NULL)));
    wits_error error;
    assert_int_equal(wits_level_move(level, link, at(0, 0), 0, &error), WITS_INVALID);
    assert_int_equal(wits_level_add_link(level, at(NAN, 1), at(1, 1), NULL, &error).generation, 0);
    assert_contains(error.message, "finite");
    assert_int_equal(wits_level_remove(level, link, NULL), WITS_OK);
    assert_false(wits_mesh_can_reach(mesh, at(8, 1), at(1, 1)));
    wits_level_destroy(level);
}

TEST(a_chain_of_two_hundred_drops_leads_only_one_way) {
    char row[402] = "";
    for (int x = 0; x < 401; x++) {
        row[x] = x % 2 ? '#' : '.';
    }
    wits_level* level = LEVEL_OF(row);
    const wits_mesh* mesh = wits_level_mesh(level, 0.25f, NULL);
    wits_link_options options;
    wits_link_options_init(&options);
    options.is_two_way = false;
    for (int i = 0; i < 200; i++) {
        float x = 2 * (float)(i * 77 % 200) + 0.5f;
        wits_level_add_link(level, at(x, 0.5f), at(x + 2, 0.5f), &options, NULL);
    }
    for (int i = 0; i < 201 * 21; i++) {
        int from = i % 201;
        int to = i / 201 * 10;
        assert_int_equal(wits_mesh_can_reach(mesh, at(2 * (float)from + 0.5f, 0.5f), at(2 * (float)to + 0.5f, 0.5f)),
                         from <= to);
    }
    uint64_t seed = 1;
    wits_vec3 point;
    for (int i = 0; i < 100; i++) {
        assert_true(wits_mesh_random_point(mesh, at(390.5f, 0.5f), at(0, 0), at(401, 1), &seed, &point) &&
                    point.x > 390);
    }
    wits_level_destroy(level);
}

TEST(a_path_from_one_end_of_a_link_to_the_other_repeats_no_point) {
    wits_level* level = wits_level_from_rows((const char* const[]){"..#..#.."}, 1, NULL, NULL);
    const wits_vec3 stops[] = {{1.5f, 0, 0.5f}, {3.5f, 0, 0.5f}, {6.5f, 0, 0.5f}};
    wits_fixture_id first = wits_level_add_link(level, stops[0], stops[1], NULL, NULL);
    wits_fixture_id second = wits_level_add_link(level, stops[1], stops[2], NULL, NULL);
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    const wits_path* path = wits_find_path(finder, wits_level_mesh(level, 0.25f, NULL), stops[0], stops[2], NULL);
    assert_int_equal(path->point_count, 3);
    assert_memory_equal(path->points, stops, sizeof stops);
    assert_memory_equal(path->links, ((wits_fixture_id[]){first, second, {0}}), 3 * sizeof first);
    wits_path_finder_destroy(finder);
    wits_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_by_links_are_the_cheapest_and_reachability_agrees),
        cmocka_unit_test(a_link_is_shut_by_its_mask_an_obstacle_or_being_far_from_any_floor),
        cmocka_unit_test(a_chain_of_two_hundred_drops_leads_only_one_way),
        cmocka_unit_test(a_path_from_one_end_of_a_link_to_the_other_repeats_no_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
