#include "support/nav/visibility_graph.h"

#include "nav/path/find_path.h"
#include "nav/query/raycast.h"

// A*, asking about each edge only when it would help.
double shortest_in_graph(const sight_graph* graph) {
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

bool sees_on_grid(const void* grid, wits_location from, wits_location to) {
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

void add_grid_corners(sight_graph* graph, const test_grid* grid) {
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

bool pick_grid_point(const test_grid* grid, wits_random* random, wits_vec2* point) {
    int x = random_int(random, 0, grid->width - 1);
    int z = random_int(random, 0, grid->depth - 1);
    int right = random_int(random, 0, 2);
    int down = random_int(random, 0, 2);
    *point = (wits_vec2){(float)x + (float)right / 2, (float)z + (float)down / 2};
    return !is_wall_at(grid, x, z) && (right == 1 || down == 1 || !is_pinch_at(grid, x + right / 2, z + down / 2));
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
    wits_mesh_path path;
    assert_int_equal(wits_find_mesh_path(finder, mesh, graph->nodes[0], graph->nodes[1], WITS_ANY_WORK, &path),
                     WITS_OK);
    graph->nodes[1] = path.end;
    assert_near(path.length, shortest_in_graph(graph), 1e-9);
    assert_true(path.work >= 1);
    wits_location here = graph->nodes[0];
    for (int i = 0; i < path.corner_count; i++) {
        wits_corner corner = path.corners[i];
        double side = i + 1 < path.corner_count ? wits_side(here.point, corner.point, path.corners[i + 1].point) : 0;
        assert_int_equal(corner.turn, (side > 0) - (side < 0));
        assert_true(wits_mesh_walk(mesh, here, corner.point, &here));
    }
    assert_true(wits_same_point(here.point, path.end.point));
}

void check_paths_on_mesh(wits_path_finder* finder, const wits_mesh* mesh, wits_random* random, int count) {
    sight_graph graph = {.sees = sees_on_mesh, .world = mesh, .count = 2};
    add_mesh_corners(&graph, mesh);
    for (int i = 0; i < count && awkward_location(mesh, random, &graph.nodes[0]); i++) {
        awkward_location(mesh, random, &graph.nodes[1]);
        check_against_mesh(finder, mesh, &graph);
    }
}

void check_against_graph(wits_path_finder* finder, const wits_mesh* mesh, const sight_graph* graph, double tolerance) {
    wits_vec3 start = wits_lift(graph->nodes[0].point, 0);
    wits_vec3 goal = wits_lift(graph->nodes[1].point, 0);
    const wits_path* path = wits_find_path(finder, mesh, start, goal, NULL);
    assert_non_null(path);
    double shortest = shortest_in_graph(graph);
    assert_int_equal(path->status, isinf(shortest) ? WITS_PATH_PARTIAL : WITS_PATH_COMPLETE);
    assert_int_equal(wits_mesh_can_reach(mesh, start, goal), !isinf(shortest));
    if (path->status == WITS_PATH_PARTIAL) {
        return;
    }
    assert_near(path->length, shortest, tolerance);
    for (int i = 1; tolerance < 1e-6 && i < path->point_count; i++) {
        assert_true(graph->sees(graph->world, (wits_location){.point = wits_ground(path->points[i - 1])},
                                (wits_location){.point = wits_ground(path->points[i])}));
    }
}
