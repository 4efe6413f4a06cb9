// Detour's side of the paths benchmarks.
#pragma once

#include "detour_mesh.h"

#include <wits/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct detour_finder detour_finder;

/// It looks for the ends of a path within `reach` of them. NULL if Detour refuses.
detour_finder* detour_finder_create(const dtNavMesh* mesh, const detour_level* level, float reach);
void detour_finder_destroy(detour_finder* finder);

/// Runs nearest polygon for both ends, path and straight path. On triangles the path has a point, with its height, at
/// each edge that it crosses. Returns how many points there are, or 0 unless it reaches the goal. They last until the
/// next call.
int detour_find_path(detour_finder* finder, wits_vec3 start, wits_vec3 goal, const wits_vec3** points);

/// Runs nearest polygon and ray cast, and finds the height where the ray ends. False if its start is off the mesh.
bool detour_raycast(detour_finder* finder, wits_vec3 from, wits_vec3 to, wits_vec3* end);

#ifdef __cplusplus
}
#endif
