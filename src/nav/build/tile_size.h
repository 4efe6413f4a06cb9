// Chooses the side of a level's tiles, in lattice steps. Tile borders add polygons, which slows search, but a tile can
// only be rebuilt whole.
#pragma once

#include "nav/build/eroded_outline.h"

/// For a flat level, once its boundary edges are known.
int wits_flat_tile_side(const wits_eroded_outline* eroded);

/// For a baked level and all its radii. Without triangles, it suits a world that comes in regions. 0 if there is no
/// memory.
int wits_baked_tile_side(const wits_level* level, const wits_vec3* corners, int triangle_count);
