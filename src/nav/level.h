// A level is closed outlines on the lattice. Each mesh is derived from them.
#pragma once

#include <wits/nav.h>

#include "base/memory.h"
#include "nav/lattice.h"

/// Closed loops, with the floor on their left. Empty when zeroed.
typedef struct wits_outlines {
    WITS_ARRAY(wits_lattice_point) points;
    WITS_ARRAY(int) ends; // For each loop, one past its last point.
} wits_outlines;

struct wits_level {
    wits_allocator allocator;
    wits_outlines outlines;
    wits_lattice_box box;
    int patch_side;  // In lattice steps. Seams add polygons, which slows search; but a patch can only be rebuilt whole.
    float step;      // Of the lattice, in the game's unit.
    float cell_size; // The size of its smallest features, which tolerances are scaled by.
    float height;
    WITS_ARRAY(wits_mesh*) meshes;
};

/// Of the level's shape: the same on every machine, whichever meshes have been made.
uint64_t wits_level_hash(const wits_level* level);
