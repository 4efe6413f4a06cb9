// Copies a newly built patch into a mesh's arrays, not yet connected to anything, and removes it again.
#pragma once

#include "nav/build/tile_build.h"

/// Also finds the patch's parts and fills its buckets. After a failure, `patch` must still be dropped.
bool wits_store_patch(wits_mesh* mesh, wits_tile_builder* tile_builder, wits_patch* patch);

/// Leaves the patch empty.
void wits_drop_patch(wits_mesh* mesh, wits_patch* patch);

/// Finds the dead ends of a patch that is not stitched yet. False if there is no memory.
bool wits_rank_patch(wits_mesh* mesh, const wits_patch* patch, const wits_rim_edge* rim, int rim_count);

static inline void wits_keep_no_overlays(wits_overlays* overlays) {
    for (int i = 0; i < overlays->count; i++) {
        overlays->items[i].is_kept = false;
    }
}

/// Frees the list, and each overlay in it that is not kept.
void wits_drop_overlays(wits_mesh* mesh, wits_overlays* overlays);
