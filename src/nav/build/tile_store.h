// Moves a patch that has just been cut into a mesh's arrays, where nothing leads to it yet, and takes it out again.
#pragma once

#include "nav/build/tile_build.h"

/// Finds its parts and fills its buckets too. After a failure, `patch` must still be dropped.
bool wits_store_patch(wits_mesh* mesh, wits_tile_builder* tile_builder, wits_patch* patch);

/// Leaves it empty.
void wits_drop_patch(wits_mesh* mesh, wits_patch* patch);
