// Snap rounding: turns segments that cross into pieces that meet only at lattice points.
#pragma once

#include "base/sort.h"
#include "geom/buckets.h"
#include "geom/outlines.h"

typedef struct wits_fragment {
    int from, to; // Among the points.
    int boundary; // That it is a piece of.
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

/// Rounds the part of the strokes that is in `box`, and the box's border. Nothing moves by as much as a step. Two boxes
/// that share a side, each given every stroke that touches it, get the same points along that side. Strokes of two
/// layers may still cross, but one that is on both gets the same points on each.
bool wits_snap(wits_snapper* snapper, wits_lattice_box box);

void wits_snapper_release(wits_snapper* snapper);
