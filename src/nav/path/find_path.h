// Finds the best path between two locations of a mesh.
#pragma once

#include "nav/path/multi_start.h"

typedef struct wits_corner {
    wits_vec2 point;
    int turn; // 1 where the path turns left (as wits_cross counts it), -1 right, and 0 at its end or at a link's.
    int layer;
    const wits_link* link; // The link that starts here, or NULL.
} wits_corner;

typedef struct wits_mesh_path {
    wits_path_status status;    // Complete, or partial if the goal cannot be reached.
    const wits_corner* corners; // Without the start, and with the end: at least one. They last until the next search.
    int corner_count;
    wits_location end;
    double length, cost;
    int work; // Polygons expanded: at least 1, the same on every machine, and about 60 nanoseconds each.
} wits_mesh_path;

#define WITS_ANY_WORK (INT64_MAX / 2)

/// Fails only with WITS_NO_MEMORY. The result does not depend on what the finder has searched before. A search that
/// would take over `most_work` is left WITS_PATH_PENDING.
wits_status wits_find_mesh_path(wits_path_finder* finder, const wits_mesh* mesh, wits_location start,
                                wits_location goal, int64_t most_work, wits_mesh_path* path);

/// The same for a start that a multi-start search has found the path on foot for. That search's work is not counted.
wits_status wits_find_mesh_path_from_multi_start(wits_path_finder* finder, const wits_multi_start* multi_start,
                                                 int start, int64_t most_work, wits_mesh_path* path);
