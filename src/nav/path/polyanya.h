// The search itself, which can stop and go on.
#pragma once

#include "nav/path/search_node.h"

#define WITS_NO_CROSSING (-1)
#define WITS_AT_COST_PORTAL (-2) // In place of a corner.

/// A point that a path starts or turns at, and the way there.
typedef struct wits_root {
    wits_vec2 point;
    double length;   // Of the way from the start, as the search weighs it.
    float unit_cost; // Of the way on from here.
    int parent;      // The root before it. The start is root 0.
    int corner;      // Or WITS_NO_CORNER for the start, and once a shorter way to the same place is found.
    int polygon;     // That it is on.
    int crossing;    // At a gate, among the search's; or WITS_NO_CROSSING.
} wits_root;

/// See gates.h.
typedef struct wits_cost_portal {
    int key;
    int root; // With the cheapest way there so far, or 0.
    // Of one that is along a border.
    float fraction;
    wits_vec2 point;
} wits_cost_portal;

/// How a way came through a gate.
typedef struct wits_portal_crossing {
    const wits_link* link; // Or NULL at a border.
    int edge;              // The border, as the polygon beyond has it.
    float fraction;        // Along that.
} wits_portal_crossing;

/// Empty when zeroed but for its allocator, and keeps its memory for the next search.
typedef struct wits_polyanya {
    const wits_allocator* allocator;
    const wits_mesh* mesh;
    wits_location goal;
    wits_goal_ranks goal_ranks;
    double best_length;
    int best_root;                        // The last of the best way so far, or -1.
    struct wits_multi_start* multi_start; // That it is part of, or NULL.
    bool uses_costs;
    bool is_exhaustive; // It weighs or rallies, and so has more to look for than its goal.
    bool is_out_of_memory;
    int64_t work; // Polygons looked across, in this search and those before.
    WITS_ARRAY(wits_root) roots;
    WITS_ARRAY(wits_search_node) nodes;
    WITS_ARRAY(uint64_t) open; // A heap of views.
    WITS_ARRAY(wits_cost_portal) cost_portals;
    WITS_ARRAY(wits_portal_crossing) crossings;
    // These are never cleared: an entry counts only if what it leads to names the same corner or key.
    WITS_ARRAY(int) root_at_corner;
    WITS_ARRAY(int) first_cost_portal;
} wits_polyanya;

/// Looks only for ways under `bound`. Unless it weighs areas and links, it finds the shortest way on one island.
void wits_polyanya_begin(wits_polyanya* search, const wits_mesh* mesh, wits_location start, wits_location goal,
                         bool uses_costs, double bound);

/// Goes on until it is done, or else returns false once `work` has come to `last_work`.
bool wits_polyanya_run(wits_polyanya* search, int64_t last_work);

/// Whether going on could find a way to the goal that is as short as this.
bool wits_polyanya_may_beat(const wits_polyanya* search, double length);

void wits_polyanya_release(wits_polyanya* search);

static inline double wits_length_by(const wits_root* root, wits_vec2 point) {
    return root->length + root->unit_cost * wits_exact_distance(root->point, point);
}
