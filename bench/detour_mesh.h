// A Detour navigation mesh of a grid, baked by Recast, for the benchmarks that have Detour as their peer.
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
class dtNavMesh;
extern "C" {
#else
typedef struct dtNavMesh dtNavMesh;
#endif

/// How Recast cuts the floor into regions. Each suits some maps better.
typedef enum detour_partition {
    DETOUR_WATERSHED,
    DETOUR_MONOTONE,
    DETOUR_LAYERS,
    DETOUR_PARTITION_COUNT
} detour_partition;

/// `depth` rows of `width` cells, each one unit wide, with the floor at height 0.
typedef struct detour_grid {
    const bool* walls;
    int width, depth;
} detour_grid;

/// Bakes with voxels of 0.5, tiles of 64 units and no error along walls. The radius is rounded up to whole voxels.
/// NULL if Recast or Detour refuses.
dtNavMesh* detour_mesh_create(detour_grid grid, float radius, detour_partition partition);
void detour_mesh_destroy(dtNavMesh* mesh);

/// Bakes the tile that holds a cell again, and puts it in the place of the old one.
bool detour_mesh_rebuild_tile(dtNavMesh* mesh, detour_grid grid, float radius, detour_partition partition, int x,
                              int z);

double detour_mesh_area(const dtNavMesh* mesh);

#ifdef __cplusplus
}
#endif
