// Connectivity: the parts of each tile, and the islands that they form.
#pragma once

#include "nav/mesh.h"

/// Makes room for all that follows, for a tile that will have these overlays. If the tile's `part_room` is too small,
/// it allocates `room` to take its place. False if there is no memory.
bool wits_reserve_parts(wits_mesh* mesh, int tile, const wits_overlays* overlays, wits_span* room);

/// Gives a part to each polygon of a tile that is in use, and finds the tile's unit costs.
void wits_find_parts(wits_mesh* mesh, int number);

void wits_find_unit_costs(wits_tile* tile);

/// Lists a tile's joins, once every border is stitched and every tile has its parts.
void wits_list_joins(wits_mesh* mesh, int number);

/// Gives each part its island by union-find, and finds the mesh's range of unit costs. This alone visits every tile,
/// but it reads only a few numbers of each.
void wits_find_islands(wits_mesh* mesh);
