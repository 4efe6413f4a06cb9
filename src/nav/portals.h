// The mesh as search sees it: only the edges that can be crossed, and which of those can lead to a given goal.
//
// A polygon is convex, so a shortest path never leaves one and comes back. Whatever hangs off the rest of the mesh by a
// single polygon is therefore a dead end, unless the goal is in it. On a game's map most polygons are in such branches:
// notches in walls, side rooms, the whole of a maze. Polygons are ranked so that each branch is one range of ranks.
#pragma once

#include "nav/mesh.h"

#define WITS_NO_CORNER (-1)

typedef struct wits_ranks {
    int first, count;
} wits_ranks;

static inline bool wits_ranks_hold(wits_ranks ranks, int rank) {
    return (unsigned)(rank - ranks.first) < (unsigned)ranks.count;
}

typedef struct wits_portal_end {
    wits_vec2 point;
    wits_vec2 beyond; // The next vertex of the polygon that the portal leads into.
    int corner;       // The vertex's id if a wall juts out there, or else WITS_NO_CORNER.
} wits_portal_end;

/// An edge as it is seen from inside the polygon that it leads out of.
typedef struct wits_portal {
    wits_portal_end right, left;
    int polygon; // Beyond it.
    int branch;  // The first rank of the branch that it leads into, if it does.
} wits_portal;

/// A polygon's portals. Those that lead into its branches come last, by rank, and the others are its through portals.
typedef struct wits_exits {
    int first_portal, first_branch_portal;
    wits_ranks own; // The polygon's rank, followed by those of its branches.
} wits_exits;

typedef struct wits_portal_list {
    const wits_portal *begin, *end;
} wits_portal_list;

/// The portals of a polygon that a shortest path to the polygon of rank `goal` can take.
static inline wits_portal_list wits_portals_towards(const wits_mesh* mesh, int polygon, int goal) {
    const wits_exits* exits = &mesh->exits[polygon];
    const wits_portal* branches = mesh->portals + exits->first_branch_portal;
    if (!wits_ranks_hold(exits->own, goal)) {
        return (wits_portal_list){mesh->portals + exits->first_portal, branches};
    }
    wits_portal_list list = {branches, branches};
    for (; list.end < mesh->portals + exits[1].first_portal && list.end->branch <= goal; list.end++) {
        list.begin = list.end->branch == list.begin->branch ? list.begin : list.end;
    }
    return list;
}

/// Fills in a mesh's islands, `by_island`, exits and portals from its polygons and edges.
bool wits_connect_polygons(wits_mesh* mesh, const wits_allocator* allocator);
