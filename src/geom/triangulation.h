// The constrained Delaunay triangulation of the snap-rounded fragments of one layer.
#pragma once

#include "geom/snap_rounding.h"

/// One side of an edge, with its face on the left. Its twin is its index ^ 1.
typedef struct wits_half_edge {
    int origin;
    int next, previous; // Round its face.
    int constraint;     // The first of its list, from 1, or 0 for none.
    bool is_fixed;      // It is a fragment, or part of the frame.
} wits_half_edge;

/// A boundary edge that runs along a half edge, in the same direction.
typedef struct wits_constraint {
    int boundary;
    int next; // The half edge's next constraint.
} wits_constraint;

/// Empty when zeroed, and keeps its memory for the next use.
typedef struct wits_triangulation {
    const wits_allocator* allocator;
    WITS_ARRAY(wits_lattice_point) points; // The snapper's, then the corners of a frame one step outside its box.
    WITS_ARRAY(wits_half_edge) edges;
    WITS_ARRAY(wits_constraint) constraints;
    WITS_ARRAY(int) leaving;  // For each point, an edge that starts there, or -1 if it is of another layer.
    WITS_ARRAY(int) suspects; // Edges that may not be Delaunay.
    WITS_ARRAY(int) crossed;  // Edges that cross the fragment being inserted.
} wits_triangulation;

bool wits_triangulate(wits_triangulation* triangulation, const wits_snapper* snapped, int layer);

void wits_triangulation_release(wits_triangulation* triangulation);

static inline wits_lattice_point wits_half_edge_start(const wits_triangulation* triangulation, int edge) {
    return triangulation->points.items[triangulation->edges.items[edge].origin];
}

static inline wits_lattice_point wits_half_edge_end(const wits_triangulation* triangulation, int edge) {
    return wits_half_edge_start(triangulation, edge ^ 1);
}

static inline void wits_half_edges_link(wits_triangulation* triangulation, int edge, int next) {
    triangulation->edges.items[edge].next = next;
    triangulation->edges.items[next].previous = edge;
}

/// Looks up a half edge's `constraint`, or a constraint's `next`. NULL at the end of the list.
static inline const wits_constraint* wits_constraint_at(const wits_triangulation* triangulation, int constraint) {
    return constraint ? &triangulation->constraints.items[constraint - 1] : NULL;
}
