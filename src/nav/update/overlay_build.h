// Builds the overlays that a tile's fixtures call for. In a flat level a change costs only the polygons that it
// touches.
#pragma once

#include "base/sort.h"
#include "nav/mesh.h"

/// Working space. Empty when zeroed.
typedef struct wits_overlay_builder {
    wits_sorter shapes;   // The slots of the fixtures near the tile, in the order of adding.
    WITS_ARRAY(int) sets; // For each base polygon of the tile: its set from 1, or 0 if nothing touches it.
    wits_sorter members;  // The touched polygons, by set.
    wits_sorter touches;  // Each shape, by the polygons and then by the sets that it touches.
    WITS_ARRAY(int) pending;
    WITS_ARRAY(int) sources; // For each edge of a set's outline, the base edge that it is.
} wits_overlay_builder;

/// Lists all the overlays that a tile should have. Those that it has already and that no pending change touches are
/// copied, and marked `is_kept` in both lists. False if there is no memory.
bool wits_build_overlays(wits_level* level, wits_mesh* mesh, int tile, wits_overlays* overlays);

void wits_overlay_builder_release(wits_overlay_builder* builder, const wits_allocator* allocator);
