// The real maps, for the benchmarks that run on them.
#pragma once

#include "bench.h"
#include "detour_mesh.h"

#include <wits/load_queries.h>
#include <wits/nav.h>

#include "base/memory.h"

#define AGENT_RADIUS 0.4f

typedef struct real_map {
    char name[64];
    wits_path_queries* queries; ///< With their shortest lengths for a point.
    bool* walls;
    detour_level grid;
    double area; ///< Of its floor.
} real_map;

/// The ratios of several levels. It is empty when zeroed.
typedef struct ratio_summary {
    double sum_of_logs, least, most;
    int count;
} ratio_summary;

void add_ratio(ratio_summary* summary, double ratio);

/// Their geometric mean.
double mean_ratio(const ratio_summary* summary);

/// Reports that, after a note of their range.
void report_ratios(const bench* run, const char* peer, const char* variant, const ratio_summary* summary);

/// Gives a map's ratio, or prints why it has none and returns false.
typedef bool map_benchmark(const bench* run, const real_map* map, double* ratio, const void* context);

/// Loads each map in turn, and reports the geometric mean of their ratios. Stops at the first that has none.
bool bench_each_map(const bench* run, const char* peer, const char* variant, map_benchmark* measure,
                    const void* context);

/// Loads the map with the most floor, or prints why it cannot. Close it in either case.
bool open_largest_map(const bench* run, real_map* largest);
void close_map(real_map* map);

/// A new level with no meshes, or NULL. `allocator` may be NULL.
wits_level* map_level(const real_map* map, const wits_allocator* allocator);

/// Reads the .tsv beside a level's file, or prints why it cannot. Destroy the queries in either case.
bool load_queries_beside(const bench* run, const char* level_path, wits_path_queries** queries);
