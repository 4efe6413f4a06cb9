// The second phase of an update: puts a mesh's staged tiles into use. Nothing here allocates.
#pragma once

#include "nav/mesh.h"

/// The overlays that the tiles had are left staged, to be dropped.
void wits_swap_in_staged_tiles(wits_mesh* mesh, uint64_t version);
