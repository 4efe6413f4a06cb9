// Paths against the plainest method there is: a graph of every corner that can see another.
#include "support/grids.h"

#include <wits/load_level.h>

#include "load/queries.h"
#include "nav/portals.h"
#include "nav/walk.h"
#include "nav/way.h"

#include <stdio.h>
#include <stdlib.h>

// Nodes 0 and 1 are the start and the goal, and the rest are corners.
typedef struct sight_graph {
    bool (*sees)(const void* world, wits_location from, wits_location to);
    const void* world;
    int count;
    wits_location nodes[8 * GRID_MOST * GRID_MOST];
} sight_graph;

// A*, asking about each edge only when it would help. INFINITY if there is no way.
static double shortest_in_graph(const sight_graph* graph) {
    double lengths[WITS_COUNT_OF(graph->nodes)] = {0};
    bool is_done[WITS_COUNT_OF(graph->nodes)] = {false};
    for (int i = 1; i < graph->count; i++) {
        lengths[i] = INFINITY;
    }
    for (int here = 0; here != 1;) {
        is_done[here] = true;
        int next = 1;
        double least = INFINITY;
        for (int i = 1; i < graph->count; i++) {
            wits_vec2 point = graph->nodes[i].point;
            double length = lengths[here] + wits_offset_length(wits_offset_to(graph->nodes[here].point, point));
            if (length < lengths[i] && graph->sees(graph->world, graph->nodes[here], graph->nodes[i])) {
                lengths[i] = length;
            }
            double estimate = lengths[i] + wits_offset_length(wits_offset_to(point, graph->nodes[1].point));
            if (!is_done[i] && estimate < least) {
                least = estimate;
                next = i;
            }
        }
        here = next;
    }
    return lengths[1];
}

static bool overlaps_span(float a, float b, int low, int high) {
    return fminf(a, b) < (float)high && fmaxf(a, b) > (float)low;
}

// Whether a line goes through the inside of a box of cells.
static bool cuts_cells(wits_vec2 a, wits_vec2 b, int x, int z, int width, int depth) {
    bool has_left = false;
    bool has_right = false;
    for (int i = 0; i < 4; i++) {
        double side = wits_side(a, b, (wits_vec2){(float)(x + (i & 1) * width), (float)(z + (i >> 1) * depth)});
        has_left |= side > 0;
        has_right |= side < 0;
    }
    return has_left && has_right && overlaps_span(a.x, b.x, x, x + width) && overlaps_span(a.z, b.z, z, z + depth);
}

static bool sees_on_grid(const void* grid, wits_location from, wits_location to) {
    wits_vec2 a = from.point;
    wits_vec2 b = to.point;
    for (int z = (int)fminf(a.z, b.z) - 1; z <= (int)fmaxf(a.z, b.z); z++) {
        for (int x = (int)fminf(a.x, b.x) - 1; x <= (int)fmaxf(a.x, b.x); x++) {
            // A wall is taken together with the next, so that nothing passes along the crack between them.
            if (is_wall_at(grid, x, z) && (cuts_cells(a, b, x, z, 1 + is_wall_at(grid, x + 1, z), 1) ||
                                           cuts_cells(a, b, x, z, 1, 1 + is_wall_at(grid, x, z + 1)))) {
                return false;
            }
            if (is_pinch_at(grid, x, z) && distance_to_segment((wits_vec2){(float)x, (float)z}, a, b) < 1e-9) {
                return false;
            }
        }
    }
    return true;
}

static void add_grid_corners(sight_graph* graph, const test_grid* grid) {
    for (int z = 1; z < grid->depth; z++) {
        for (int x = 1; x < grid->width; x++) {
            int walls = 0;
            for (int i = 0; i < 4; i++) {
                walls += is_wall_at(grid, x - (i & 1), z - (i >> 1));
            }
            if (walls == 1) {
                graph->nodes[graph->count++].point = (wits_vec2){(float)x, (float)z};
            }
        }
    }
}

// The middle, a side or a corner of a floor cell. A pinch is on two floors at once, so it has no one answer.
static bool pick_grid_point(const test_grid* grid, wits_random* random, wits_vec2* point) {
    int x = random_int(random, 0, grid->width - 1);
    int z = random_int(random, 0, grid->depth - 1);
    int right = random_int(random, 0, 2);
    int down = random_int(random, 0, 2);
    *point = (wits_vec2){(float)x + (float)right / 2, (float)z + (float)down / 2};
    return !is_wall_at(grid, x, z) && (right == 1 || down == 1 || !is_pinch_at(grid, x + right / 2, z + down / 2));
}

static void check_against_grid(wits_path_finder* finder, const wits_mesh* mesh, const sight_graph* graph) {
    wits_vec3 start = wits_lift(graph->nodes[0].point, 0);
    const wits_path* path = wits_find_path(finder, mesh, start, wits_lift(graph->nodes[1].point, 0), NULL);
    assert_non_null(path);
    double shortest = shortest_in_graph(graph);
    assert_int_equal(path->status, isinf(shortest) ? WITS_PATH_PARTIAL : WITS_PATH_COMPLETE);
    if (path->status == WITS_PATH_PARTIAL) {
        return;
    }
    assert_near(path->length, shortest, 1e-9);
    for (int i = 1; i < path->point_count; i++) {
        assert_true(sees_on_grid(graph->world, (wits_location){.point = wits_ground(path->points[i - 1])},
                                 (wits_location){.point = wits_ground(path->points[i])}));
    }
}

TEST(a_point_takes_the_shortest_way_across_random_grids) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    for (int seed = 0; seed < case_count(600); seed++) {
        wits_random random = wits_random_stream(1, (uint64_t)seed);
        test_grid grid = random_grid(&random);
        wits_level* level = level_with_random_seams(&grid, &random);
        sight_graph graph = {.sees = sees_on_grid, .world = &grid, .count = 2};
        add_grid_corners(&graph, &grid);
        for (int i = 0; i < 30; i++) {
            if (pick_grid_point(&grid, &random, &graph.nodes[0].point) &&
                pick_grid_point(&grid, &random, &graph.nodes[1].point)) {
                check_against_grid(finder, wits_level_mesh(level, 0, NULL), &graph);
            }
        }
        wits_level_destroy(level);
    }
    wits_path_finder_destroy(finder);
}

static bool sees_on_mesh(const void* mesh, wits_location from, wits_location to) {
    return wits_location_island(mesh, from) == wits_location_island(mesh, to) &&
           wits_mesh_walk(mesh, from, to.point, NULL);
}

static void add_mesh_corners(sight_graph* graph, const wits_mesh* mesh) {
    for (int polygon = -1; next_polygon(mesh, &polygon);) {
        wits_polygon shape = mesh->polygons.items[polygon];
        for (int edge = shape.first_edge; edge < shape.first_edge + shape.edge_count; edge++) {
            if (mesh->edges.items[edge].neighbour == WITS_NO_POLYGON) {
                assert_true(graph->count < WITS_COUNT_OF(graph->nodes));
                graph->nodes[graph->count++] = wits_location_in(mesh, polygon, mesh->edges.items[edge].start);
            }
        }
    }
}

static void check_against_mesh(wits_path_finder* finder, const wits_mesh* mesh, sight_graph* graph) {
    wits_way way;
    assert_int_equal(wits_find_way(finder, mesh, graph->nodes[0], graph->nodes[1], &way), WITS_OK);
    graph->nodes[1] = way.end;
    assert_near(way.length, shortest_in_graph(graph), 1e-9);
    assert_true(way.work >= 1);
    wits_location here = graph->nodes[0];
    for (int i = 0; i < way.corner_count; i++) {
        wits_corner corner = way.corners[i];
        double side = i + 1 < way.corner_count ? wits_side(here.point, corner.point, way.corners[i + 1].point) : 0;
        assert_int_equal(corner.turn, (side > 0) - (side < 0));
        assert_true(wits_mesh_walk(mesh, here, corner.point, &here));
    }
    assert_true(wits_same_point(here.point, way.end.point));
}

TEST(an_agent_takes_the_shortest_way_on_its_mesh_and_sees_each_next_corner) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    for (int seed = 0; seed < case_count(300); seed++) {
        wits_random random = wits_random_stream(2, (uint64_t)seed);
        test_grid grid = random_grid(&random);
        wits_level* level = level_with_random_seams(&grid, &random);
        const wits_mesh* mesh = wits_level_mesh(level, seed % 3 ? random_between(&random, 0.01f, 1) : 0.25f, NULL);
        check_mesh(mesh);
        sight_graph graph = {.sees = sees_on_mesh, .world = mesh, .count = 2};
        add_mesh_corners(&graph, mesh);
        for (int i = 0; i < 12 && awkward_location(mesh, &random, &graph.nodes[0]); i++) {
            awkward_location(mesh, &random, &graph.nodes[1]);
            check_against_mesh(finder, mesh, &graph);
        }
        wits_level_destroy(level);
    }
    wits_path_finder_destroy(finder);
}

static void check_real_map(wits_path_finder* finder, const char* name) {
    char file[64];
    snprintf(file, sizeof file, "grids/%s.map", name);
    wits_level* level = wits_load_level(data_file(file), NULL, NULL);
    const wits_mesh* mesh = wits_level_mesh(level, 0, NULL);
    check_mesh(mesh);
    check_mesh(wits_level_mesh(level, 0.7f, NULL));
    wits_allocator allocator = wits_allocator_or_default(NULL);
    wits_queries queries;
    snprintf(file, sizeof file, "grids/%s.tsv", name);
    assert_int_equal(wits_load_queries(data_file(file), true, &allocator, &queries, NULL), WITS_OK);
    assert_true(queries.count > 100);
    for (int i = 0; i < queries.count; i++) {
        const wits_path* path = wits_find_path(finder, mesh, queries.items[i].start, queries.items[i].goal, NULL);
        assert_int_equal(path->status, WITS_PATH_COMPLETE);
        assert_near(path->length, queries.items[i].length, 1e-6);
    }
    wits_release(&allocator, queries.items);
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
        cmocka_unit_test(a_point_takes_the_shortest_way_across_random_grids),
        cmocka_unit_test(an_agent_takes_the_shortest_way_on_its_mesh_and_sees_each_next_corner),
        cmocka_unit_test(lengths_on_real_maps_are_the_known_shortest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
