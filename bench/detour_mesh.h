// A Detour navigation mesh, baked by Recast, for the benchmarks that have Detour as their peer.
#pragma once

#include <wits/level.h>

#ifdef __cplusplus
class dtNavMesh;
extern "C" {
#else
typedef struct dtNavMesh dtNavMesh;
#endif

/// The area of the polygons that lie in a level's discs.
#define DETOUR_DISC_AREA 1

/// A grid or triangles, with discs of other ground.
typedef struct detour_level {
    const bool* walls; ///< `depth` rows of `width` cells, each one unit wide, with the floor at height 0. Or NULL.
    int width, depth;
    const wits_vec3* corners; ///< Three for each triangle.
    int corner_count;
    wits_vec3 low, high;
    const wits_shape* discs;
    int disc_count;
    float disc_cost; ///< Of each unit walked in a disc, where plain ground costs 1.
} detour_level;

/// How Recast cuts the floor into regions. Each suits some maps better.
typedef enum detour_partition {
    DETOUR_WATERSHED,
    DETOUR_MONOTONE,
    DETOUR_LAYERS,
    DETOUR_PARTITION_COUNT
} detour_partition;

typedef struct detour_settings {
    float radius; ///< It is rounded up to whole voxels.
    float voxel, voxel_height;
    float edge_error; ///< In voxels.
    int tile_voxels;  ///< 0 for one tile, which fits the level and has no border.
    detour_partition partition;
} detour_settings;

/// Recast's usual edge error, in voxels.
#define DETOUR_USUAL_ERROR 1.3f

detour_level detour_grid_level(const bool* walls, int width, int depth);

/// Voxels of 0.5 and tiles of 64 units.
detour_settings detour_grid_settings(float radius, float edge_error);

/// For triangles: one tile, voxels of half the radius, and the rest as in Recast's demo.
detour_settings detour_usual_settings(float radius);

/// Triangles get a detail mesh, and the headroom, climb and slope of a Wits bake. NULL if Recast or Detour refuses.
dtNavMesh* detour_mesh_create(const detour_level* level, const detour_settings* settings);
void detour_mesh_destroy(dtNavMesh* mesh);

double detour_mesh_area(const dtNavMesh* mesh);

/// Of its tiles' data.
size_t detour_mesh_bytes(const dtNavMesh* mesh);

#ifdef __cplusplus
}
#endif
