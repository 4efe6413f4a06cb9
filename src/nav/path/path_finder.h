// What a search works in. It is apart from the mesh, which threads share.
#pragma once

#include "nav/path/find_path.h"
#include "nav/path/waypoints.h"

typedef enum wits_way_stage {
    WITS_WAY_WALKING,  // It looks for the shortest way on foot.
    WITS_WAY_WEIGHING, // It looks for a cheaper one.
    WITS_WAY_FOUND,
    WITS_WAY_FAILED, // There was no memory.
} wits_way_stage;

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
    wits_stops stops;

    const wits_mesh* mesh;
    wits_location start;
    wits_way_stage stage;
    wits_way way; // The best so far.
    WITS_ARRAY(wits_corner) corners;

    wits_request request;
    WITS_ARRAY(wits_vec3) points;
    WITS_ARRAY(wits_fixture_id) links;
    wits_path path;
};

/// The two halves of wits_find_way. The second stops early, with the stage unfinished, after about `work`.
void wits_way_begin(wits_path_finder* finder, const wits_mesh* mesh, wits_location start, wits_location goal);
void wits_way_go_on(wits_path_finder* finder, int64_t work);
