// The levels of triangles, for the benchmarks that run on them.
#pragma once

#include "paths_race.h"

/// Gives a level's ratio, or prints why it has none and returns false. `work` has our mesh, and Recast's usual
/// settings.
typedef bool level_benchmark(const bench* run, const path_work* work, double* ratio, void* context);

/// Measures each file of meshes/ and levels/, and then the generated levels, and reports the geometric mean of their
/// ratios if every one has a ratio.
bool bench_each_level(const bench* run, const char* peer, level_benchmark* measure, void* context);

/// A new level with no meshes, or NULL. `allocator` may be NULL.
wits_level* level_of_triangles(const detour_level* level, const wits_allocator* allocator, wits_error* error);
