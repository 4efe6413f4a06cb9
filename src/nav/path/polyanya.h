// Polyanya, an exact any-angle search on a navmesh, which can be paused and resumed. It knows nothing of areas.
#pragma once

#include "nav/path/landmarks.h"
#include "nav/path/search_node.h"

/// A point that a path starts or turns at, and the path there.
typedef struct wits_root {
    wits_vec2 point;
    double length;     // Of the path from the start.
    double least;      // No path to the goal by this root is shorter,
    double teleported; // and none that goes on by a teleporter is shorter than this.
    int parent;        // The root before it. The start is root 0.
    int polygon;       // That it is on.
    /// Its corner, or for the far end of a link that link's index plus the mesh's count of edges. WITS_NO_CORNER for
    /// the start, and once a shorter path to the same place is found.
    int corner;
    int link; // That it came by, from 1, or 0.
} wits_root;

/// For a search that looks for more than its goal.
typedef struct wits_search_visitor {
    /// Is given each node as it enters a polygon. A node with no rays sees all of the polygon.
    void (*visit)(void* context, int polygon, const wits_search_node* node);
    /// Whether anything is wanted in the dead end with these ranks. NULL if all of them are.
    bool (*wants_branch)(const void* context, wits_span ranks);
    void* context;
} wits_search_visitor;

/// Empty when zeroed but for its allocator, and keeps its memory for the next search.
typedef struct wits_polyanya {
    const wits_allocator* allocator;
    wits_search_visitor visitor; // Or zero. Set it before a search begins.
    const wits_mesh* mesh;
    wits_location goal;
    wits_goal_ranks goal_ranks;
    wits_landmark_bounds goal_bounds;
    double unit_cost;        // Of all the floor, if it takes links.
    double after_teleporter; // See wits_cost_from_teleporters.
    double best_length;
    int best_root; // The last root of the best path so far, or -1.
    bool takes_links, is_flood;
    bool uses_landmarks;
    bool is_exhaustive; // It takes links or has a visitor.
    bool is_out_of_memory;
    int64_t work; // Polygons expanded, in this search and those before.
    WITS_ARRAY(wits_root) roots;
    WITS_ARRAY(wits_search_node) nodes;
    WITS_ARRAY(uint64_t) open; // The open list: a heap of keys of nodes.
    // Never cleared: an entry is valid only if the root that it points to names the same corner.
    WITS_ARRAY(int) root_at_corner;
} wits_polyanya;

/// Looks only for paths shorter than `bound`. Without links, both ends must be on one island. With them, all the floor
/// must cost the same, and a link is as long as the walk that costs as much.
void wits_polyanya_begin(wits_polyanya* search, const wits_mesh* mesh, wits_location start, wits_location goal,
                         bool takes_links, double bound);

/// Spreads evenly, as far as `bound`, for the visitor alone. A link is as long as its `distance`.
void wits_polyanya_begin_flood(wits_polyanya* search, const wits_mesh* mesh, wits_location start, bool takes_links,
                               double bound);

/// Returns true when the search is done, or false once `work` reaches `last_work`.
bool wits_polyanya_run(wits_polyanya* search, int64_t last_work);

/// Whether searching on could find a path that is as short as this: to the goal, or in a flood to anywhere.
bool wits_polyanya_may_beat(const wits_polyanya* search, double length);

void wits_polyanya_release(wits_polyanya* search);

static inline double wits_length_by(const wits_root* root, wits_vec2 point) {
    return root->length + wits_exact_distance(root->point, point);
}
