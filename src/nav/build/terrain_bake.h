// Bakes the tiles of an eroded outline's terrain, on the level's workers.
#pragma once

#include "nav/build/eroded_outline.h"

/// Bakes every tile of a new outline, or says why there is no floor.
wits_status wits_bake_terrain(wits_eroded_outline* eroded, wits_error* error);

/// Marks the tiles that a triangle affects.
void wits_mark_stale_tiles(wits_eroded_outline* eroded, const wits_vec3* corners);

/// Bakes the stale tiles again. Those that come out different are swapped in, and `replaced` lists what they were.
/// False if there is no memory or a tile is tangled. Either way, call wits_settle_terrain next.
bool wits_rebake_stale_tiles(wits_eroded_outline* eroded);

/// Says why wits_update_meshes failed.
wits_status wits_fail_update(const wits_level* level, wits_error* error);

/// Keeps the new tiles, or else puts the old ones back, which stay stale.
void wits_settle_terrain(wits_eroded_outline* eroded, bool keeps_new);

void wits_release_terrain(wits_eroded_outline* eroded);
