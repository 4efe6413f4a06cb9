// The real maps, for the benchmarks that run on each of them.
#pragma once

#include "bench.h"
#include "detour_mesh.h"

#include <wits/nav.h>

#include "load/queries.h"

#define AGENT_RADIUS 0.4f

typedef struct real_map {
    const char* name;
    size_t bytes; // That its allocator has out.
    wits_allocator allocator;
    wits_level* level;
    const wits_mesh* mesh; // For radius 0.
    wits_queries queries;
    detour_grid grid;
    double area; // Of its floor.
} real_map;

/// Gives a map's ratio, or prints why it has none and returns false.
typedef bool map_benchmark(const bench* run, real_map* map, double* ratio, void* context);

/// Loads each map in turn, and finds the geometric mean of their ratios. Stops at the first that has none.
bool bench_each_map(const bench* run, map_benchmark* measure, void* context, double* mean_ratio);
