// Polyanya, an any-angle search on a navmesh, which can be paused and resumed.
#pragma once

#include "nav/path/search_node.h"

#define WITS_NO_CROSSING (-1)
#define WITS_AT_COST_PORTAL (-2) // In place of a corner.

/// A point that a path starts or turns at, and the path there.
typedef struct wits_root {
    wits_vec2 point;
    double length;   // Of the path from the start, or its cost if the search uses costs.
    float unit_cost; // Of the path onward from here.
    int parent;      // The root before it. The start is root 0.
    int corner;      // Or WITS_NO_CORNER for the start, and once a shorter path to the same place is found.
    int polygon;     // That it is on.
    int crossing;    // At a cost portal, an index of the search's `crossings`. Otherwise WITS_NO_CROSSING.
} wits_root;

/// See cost_portals.h.
typedef struct wits_cost_portal {
    int key;
    int root; // With the cheapest path there so far, or 0.
    // Its position, if it is along an area border.
    float fraction;
    wits_vec2 point;
} wits_cost_portal;

/// How a path came through a cost portal.
typedef struct wits_portal_crossing {
    const wits_link* link; // Or NULL at an area border.
    int edge;              // The border, as the polygon beyond has it.
    float fraction;        // How far along that edge.
} wits_portal_crossing;

/// Empty when zeroed but for its allocator, and keeps its memory for the next search.
typedef struct wits_polyanya {
    const wits_allocator* allocator;
    const wits_mesh* mesh;
    wits_location goal;
    wits_goal_ranks goal_ranks;
    double best_length;
    int best_root;                        // The last root of the best path so far, or -1.
    struct wits_multi_start* multi_start; // That it is part of, or NULL.
    bool uses_costs;
    bool is_exhaustive; // It uses costs or has many starts, and so looks for more than its goal.
    bool is_out_of_memory;
    int64_t work; // Polygons expanded, in this search and those before.
    WITS_ARRAY(wits_root) roots;
    WITS_ARRAY(wits_search_node) nodes;
    WITS_ARRAY(uint64_t) open; // The open list: a heap of keys of nodes.
    WITS_ARRAY(wits_cost_portal) cost_portals;
    WITS_ARRAY(wits_portal_crossing) crossings;
    // These are never cleared: an entry is valid only if the item that it points to names the same corner or key.
    WITS_ARRAY(int) root_at_corner;
    WITS_ARRAY(int) first_cost_portal;
} wits_polyanya;

/// Looks only for paths under `bound`. Without `uses_costs`, it ignores areas and links, and finds the shortest path on
/// one island.
void wits_polyanya_begin(wits_polyanya* search, const wits_mesh* mesh, wits_location start, wits_location goal,
                         bool uses_costs, double bound);

/// Returns true when the search is done, or false once `work` reaches `last_work`.
bool wits_polyanya_run(wits_polyanya* search, int64_t last_work);

/// Whether searching on could find a path to the goal that is as short as this.
bool wits_polyanya_may_beat(const wits_polyanya* search, double length);

void wits_polyanya_release(wits_polyanya* search);

static inline double wits_length_by(const wits_root* root, wits_vec2 point) {
    return root->length + root->unit_cost * wits_exact_distance(root->point, point);
}
