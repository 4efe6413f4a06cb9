// Portals, the edges that a search can cross, and which of them can lead to a given goal.
//
// A polygon is convex, so a shortest path never leaves one and comes back. Whatever hangs off the rest of the mesh by a
// single polygon is therefore a dead end, unless the goal is in it. On a game's map most polygons are in such branches:
// notches in walls, side rooms, the whole of a maze. Polygons are ranked so that each branch is one range of ranks.
//
// The base patches are ranked all together, once. Fixtures only remove floor, so what hangs off a base polygon that is
// still in use is still a dead end. An overlay is ranked by itself. A goal thus has a rank of each kind.
// In a baked level a region may open any dead end, so there each base patch is ranked by itself too.
#pragma once

#include "nav/mesh.h"

/// A corner is a vertex where a wall juts out, and is identified by the wall edge that starts there.
#define WITS_NO_CORNER (-1)

typedef struct wits_portal_end {
    wits_vec2 point;
    wits_vec2 beyond; // The next vertex of the polygon that the portal leads into.
    int corner;       // Or WITS_NO_CORNER.
} wits_portal_end;

/// An edge as it is seen from inside the polygon that it leads out of.
typedef struct wits_portal {
    wits_portal_end right, left;
    int edge;    // That it is, in the polygon that it leads out of.
    int polygon; // Beyond it.
    int branch;  // The first rank of the branch that it leads into, if it does.
} wits_portal;

/// A polygon's portals. Those that lead into its branches come last, by rank, and the others are its through portals.
typedef struct wits_exits {
    int first_portal, first_branch_portal, end_portal;
    wits_span own; // The polygon's rank, followed by those of its branches.
    int branch;    // The first rank of the smallest branch that it is in.
    int base_rank; // Its own, or in a flat level's overlay that of a polygon which the overlay hides.
} wits_exits;

typedef struct wits_goal_ranks {
    int base, own;
} wits_goal_ranks;

static inline wits_goal_ranks wits_goal_ranks_of(const wits_mesh* mesh, int polygon) {
    return (wits_goal_ranks){mesh->exits.items[polygon].base_rank, mesh->exits.items[polygon].own.first};
}

static inline bool wits_branch_holds(wits_span branch, wits_goal_ranks ranks) {
    return wits_span_holds(branch, ranks.base) || wits_span_holds(branch, ranks.own);
}

typedef struct wits_portal_list {
    const wits_portal *begin, *end;
} wits_portal_list;

static inline wits_portal_list wits_portals_of(const wits_mesh* mesh, int polygon) {
    const wits_exits* exits = &mesh->exits.items[polygon];
    return (wits_portal_list){mesh->portals.items + exits->first_portal, mesh->portals.items + exits->end_portal};
}

/// The ranks of the branch that one of a polygon's branch portals leads into.
static inline wits_span wits_branch_of(const wits_mesh* mesh, int polygon, const wits_portal* portal) {
    const wits_portal* end = wits_portals_of(mesh, polygon).end;
    const wits_portal* next = portal;
    while (next < end && next->branch == portal->branch) {
        next++;
    }
    int after = next < end ? next->branch : wits_span_end(mesh->exits.items[polygon].own);
    return (wits_span){portal->branch, after - portal->branch};
}

/// The portals of a polygon that a shortest path to a goal can take.
static inline wits_portal_list wits_portals_towards(const wits_mesh* mesh, int polygon, wits_goal_ranks ranks) {
    const wits_exits* exits = &mesh->exits.items[polygon];
    const wits_portal* branches = mesh->portals.items + exits->first_branch_portal;
    int goal = polygon < mesh->base_count ? ranks.base : ranks.own;
    if (!wits_span_holds(exits->own, goal)) {
        return (wits_portal_list){mesh->portals.items + exits->first_portal, branches};
    }
    wits_portal_list list = {branches, branches};
    for (; list.end < mesh->portals.items + exits->end_portal && list.end->branch <= goal; list.end++) {
        list.begin = list.end->branch == list.begin->branch ? list.begin : list.end;
    }
    return list;
}

// These need every border stitched. Call each for all the patches concerned before the next.

/// Finds the corners of a new patch, except those on its border or rim.
void wits_find_corners(wits_mesh* mesh, const wits_patch* patch);

/// Finds whether the start of an edge is a corner, for all the polygons round it.
void wits_find_corner_at(wits_mesh* mesh, int polygon, int edge);

/// Lists the portals of a new patch, which must be ranked.
void wits_list_portals(wits_mesh* mesh, const wits_patch* patch);

/// Updates the portals that touch the start of an edge, in all the polygons round it.
void wits_update_portals_at(wits_mesh* mesh, int polygon, int edge);

typedef void wits_vertex_fn(wits_mesh* mesh, int polygon, int edge);

/// Calls one of the two above for both ends of each of a patch's border edges.
void wits_for_border_vertices(wits_mesh* mesh, const wits_patch* patch, wits_vertex_fn* act);
