// Detour's side of the paths benchmark.
#pragma once

#include "detour_mesh.h"

#include <wits/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct detour_finder detour_finder;

/// With 65,535 search nodes, the most that Detour allows. NULL if it refuses.
detour_finder* detour_finder_create(const dtNavMesh* mesh);
void detour_finder_destroy(detour_finder* finder);

/// Runs nearest polygon for both ends, path and straight path. Returns the length, or -1 unless it reaches the goal.
double detour_find_path(detour_finder* finder, wits_vec3 start, wits_vec3 goal);

#ifdef __cplusplus
}
#endif
