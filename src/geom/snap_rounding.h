// Snap rounding: turns segments that cross into fragments that meet only at lattice points.
#pragma once

#include "base/sort.h"
#include "geom/buckets.h"
#include "geom/outlines.h"

typedef struct wits_fragment {
    int from, to; // Indexes of points.
    int boundary; // The boundary edge that it is part of.
} wits_fragment;

/// Empty when zeroed, and keeps its memory for the next use.
typedef struct wits_snapper {
    const wits_allocator* allocator;
    wits_boundary_edges boundaries;        // In. The box's border is added to them, on no layer.
    WITS_ARRAY(wits_lattice_point) points; // Out: no two alike, and neighbours in the list lie near each other.
    WITS_ARRAY(wits_fragment) fragments;   // Out. Several may coincide.
    wits_lattice_box box;
    WITS_ARRAY(wits_lattice_box) boxes;
    wits_buckets buckets;
    wits_sorter sorter;
} wits_snapper;

/// Rounds the box's border, and the parts of the boundary edges that are in the box. Nothing moves by as much as a
/// step. Two boxes that share a side get the same points along it, if each is given every edge that touches it. Edges
/// of two layers may still cross, but an edge that is on both gets the same points on each.
bool wits_snap(wits_snapper* snapper, wits_lattice_box box);

void wits_snapper_release(wits_snapper* snapper);
