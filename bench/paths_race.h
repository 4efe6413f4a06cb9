// One level's queries, answered by Wits and by Detour: what all the paths benchmarks time.
#pragma once

#include "paths_maps.h"

typedef struct path_work {
    const char* name;
    const wits_mesh* mesh;
    const wits_path_query* queries;
    int query_count;
    detour_level level;       ///< The same level, for Detour.
    detour_settings settings; ///< Each partition is tried.
    /// Of the floor, if both sides have it exactly, and otherwise 0. Then every path of ours must have its stored
    /// length.
    double exact_area;
} path_work;

/// A map's queries for agents of a radius, which may be 0.
path_work path_work_on_map(const real_map* map, wits_level* level, float radius);

/// Times the queries that both sides answer, and prints a line of results. False, with the reason printed, if an answer
/// is wrong or there are too few.
bool race_paths(const bench* run, const path_work* work, double* ratio);

/// Checks both sides' answers on a level of triangles as race_paths does, without timing them.
bool check_meshes(const bench* run, const path_work* work, const dtNavMesh* peer_mesh);

/// The lengths of our complete paths together, or NaN if there is no memory.
double total_path_length(const path_work* work);
