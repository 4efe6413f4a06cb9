// The plainest way there is to find a shortest path: a graph of every corner that can see another.
#pragma once

#include "support/nav/grids.h"

/// Nodes 0 and 1 are the start and the goal, and the rest are corners.
typedef struct sight_graph {
    bool (*sees)(const void* world, wits_location from, wits_location to);
    const void* world;
    int count;
    wits_location nodes[8 * GRID_MOST * GRID_MOST];
} sight_graph;

/// INFINITY if there is no path.
double shortest_in_graph(const sight_graph* graph);

/// For a point on a test_grid, worked out without the library.
bool sees_on_grid(const void* grid, wits_location from, wits_location to);
void add_grid_corners(sight_graph* graph, const test_grid* grid);

/// The middle, a side or a corner of a floor cell. A pinch is on two floors at once, so it has no one answer.
bool pick_grid_point(const test_grid* grid, wits_random* random, wits_vec2* point);

/// Asserts that a path has the graph's length, and is complete just when the graph has a path. If the tolerance leaves
/// no room for rounded vertices, each of its legs must be clear too.
void check_against_graph(wits_path_finder* finder, const wits_mesh* mesh, const sight_graph* graph, double tolerance);

/// Checks paths between awkward locations against a graph of the mesh's own walls.
void check_paths_on_mesh(wits_path_finder* finder, const wits_mesh* mesh, wits_random* random, int count);
