// Joins patches along their rims, and finds the islands that this makes. Nothing here allocates.
#pragma once

#include "nav/mesh.h"

/// Gives each edge on the rim of a tile's present patch its twin, and the twin this edge.
void wits_stitch_tile(wits_mesh* mesh, int tile);

/// Lists the joins of a tile's present patch, once every rim is stitched.
void wits_list_joins(wits_mesh* mesh, int tile);

/// The tile and those beside it. Returns how many that is.
int wits_tiles_around(const wits_mesh* mesh, int tile, int tiles[5]);

/// Gives each part its island, and sums up the rates. This alone visits every tile, but only a few numbers of each.
void wits_find_islands(wits_mesh* mesh);
