// A path finder's working state. It is separate from the mesh, which threads share.
#pragma once

#include "nav/path/find_path.h"
#include "nav/reach/reach.h"
#include "nav/weighted/corridor.h"

typedef enum wits_path_stage {
    WITS_PATH_STAGE_SHORTEST, // Searching for the shortest path on foot.
    WITS_PATH_STAGE_LINKS,    // Searching for a shorter one by links, where all the floor costs the same.
    WITS_PATH_STAGE_WEIGHTED, // Searching for a cheap path on foot, without looking aside for cheap ground.
    WITS_PATH_STAGE_CHEAPEST, // Searching for a cheaper one, by links and cheap ground.
    WITS_PATH_STAGE_FOUND,
    WITS_PATH_STAGE_FAILED, // There was no memory.
} wits_path_stage;

/// A path that a game has asked for.
typedef struct wits_request {
    const wits_mesh* mesh; // NULL before the first.
    wits_vec3 start, goal;
    uint64_t edit_count; // The mesh's, when the search began.
    int restart_count;
    wits_path_status status; // That the path will have.
    bool has_begun;
} wits_request;

struct wits_path_finder {
    wits_allocator allocator;
    wits_polyanya search;
    wits_corridor_search corridor;
    wits_waypoints waypoints;
    int64_t work;

    const wits_mesh* mesh;
    wits_location start;
    wits_path_stage stage;
    wits_mesh_path best; // The best so far.
    WITS_ARRAY(wits_corner) corners;

    wits_multi_start targets; // For wits_find_distances.
    wits_reach_search reach;

    wits_request request;
    WITS_ARRAY(wits_vec3) points;
    WITS_ARRAY(wits_fixture_id) links;
    wits_path path;
};

/// The two halves of wits_find_mesh_path. The second stops early, with the stage unfinished, after about `work`.
void wits_mesh_path_begin(wits_path_finder* finder, const wits_mesh* mesh, wits_location start, wits_location goal);
void wits_mesh_path_continue(wits_path_finder* finder, int64_t work);

/// The same until the search has had `work` in all.
void wits_mesh_path_continue_until(wits_path_finder* finder, int64_t work);
