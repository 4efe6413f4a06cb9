// Copies a newly built patch into a mesh's arrays, not yet connected to anything, and removes it again.
#pragma once

#include "nav/build/tile_build.h"

/// Also finds the patch's parts and fills its buckets. After a failure, `patch` must still be dropped.
bool wits_store_patch(wits_mesh* mesh, wits_tile_builder* tile_builder, wits_patch* patch);

/// Leaves the patch empty.
void wits_drop_patch(wits_mesh* mesh, wits_patch* patch);
