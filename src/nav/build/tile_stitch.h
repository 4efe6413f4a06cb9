// Stitches patches together along their border edges, and finds the resulting islands. Nothing here allocates.
#pragma once

#include "nav/mesh.h"

/// Connects each border edge of a tile's active patch with its twin, in both directions.
void wits_stitch_tile(wits_mesh* mesh, int tile);

/// The base polygon beyond an edge of a base polygon in `tile`, which gets its tile; or WITS_NO_POLYGON. The patches
/// need not be stitched to each other.
int wits_base_polygon_beyond(const wits_mesh* mesh, int polygon, int edge, int* tile);

/// Lists the joins of a tile's active patch, once every border is stitched.
void wits_list_joins(wits_mesh* mesh, int tile);

/// Lists the tile and those beside it, and returns their number.
int wits_tiles_around(const wits_mesh* mesh, int tile, int tiles[5]);

/// Gives each part its island by union-find, and finds the mesh's range of unit costs. This alone visits every tile,
/// but it reads only a few numbers of each.
void wits_find_islands(wits_mesh* mesh);
