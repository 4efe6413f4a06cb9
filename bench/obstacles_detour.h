// DetourTileCache's side of the obstacles benchmark.
#pragma once

#include "detour_mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tile_cache tile_cache;

/// For a grid, and up to `most_boxes` square boxes. NULL if Recast or Detour refuses.
tile_cache* tile_cache_create(const detour_level* grid, float radius, float box_side, int most_boxes);
void tile_cache_destroy(tile_cache* cache);

/// Takes away the boxes that it has, puts `count` at these places, and brings the mesh up to date.
bool tile_cache_set_boxes(tile_cache* cache, const wits_vec3* places, int count);

bool tile_cache_is_floor(const tile_cache* cache, wits_vec3 point);

#ifdef __cplusplus
}
#endif
