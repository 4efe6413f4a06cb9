// Stitches patches together along their border edges. Nothing here allocates.
#pragma once

#include "nav/mesh.h"

/// A border edge's `middle`.
static inline uint64_t wits_middle_key(wits_segment edge) {
    return (uint64_t)(uint32_t)(edge.from.x + edge.to.x) << 32 | (uint32_t)(edge.from.z + edge.to.z);
}

/// Whether such a midpoint is on the border of a box.
static inline bool wits_is_middle_on(uint64_t middle, wits_lattice_box box) {
    uint32_t x = (uint32_t)(middle >> 32);
    uint32_t z = (uint32_t)middle;
    return x == (uint32_t)(2 * box.low.x) || x == (uint32_t)(2 * box.high.x) || z == (uint32_t)(2 * box.low.z) ||
           z == (uint32_t)(2 * box.high.z);
}

/// Connects the layers of a new patch along its sorted seams. It keeps only the seams on the tile's border, and returns
/// their number.
int wits_stitch_layers(const wits_mesh* mesh, wits_edge* edges, wits_border_edge* seams, int count,
                       wits_lattice_box box);

/// Connects each border edge of a patch that is in use with its twin, in both directions.
void wits_stitch_patch(wits_mesh* mesh, int tile, const wits_patch* patch);

/// The base polygon beyond an edge of a base polygon in `tile`, which gets its tile; or WITS_NO_POLYGON. The patches
/// need not be stitched to each other.
int wits_base_polygon_beyond(const wits_mesh* mesh, int polygon, int edge, int* tile);

/// Lists the tile and then those beside it, and returns their number.
int wits_tiles_around(const wits_mesh* mesh, int tile, int tiles[5]);
