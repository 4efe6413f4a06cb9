// One search for many starts that have the same goal.
//
// It runs backwards, from the goal towards the first start, and notes the best way to every start that it comes across.
// No way to a start can beat the search's least estimate less that start's distance from the first, so going on a
// little longer proves those ways shortest too.
#pragma once

#include "base/sort.h"
#include "nav/path/waypoints.h"

typedef struct wits_search_start {
    wits_location at;
    double length; // Of the best way so far.
    int root;      // The first that it turns at, or -1.
} wits_search_start;

/// Empty when zeroed but for its search's allocator, and keeps its memory for the next use.
typedef struct wits_multi_start {
    wits_polyanya search;
    WITS_ARRAY(wits_search_start) starts; // The caller fills in `at`, on the goal's island.
    wits_sorter by_polygon, by_rank;
} wits_multi_start;

/// Finds the way on foot for the first start, and for as many others as is cheaper than a search each. Past the first
/// it stops at about `most_work`, or at as much again as that took. False if there is no memory.
bool wits_multi_start_run(wits_multi_start* multi_start, const wits_mesh* mesh, wits_location goal, int64_t most_work);

bool wits_multi_start_has_path(const wits_multi_start* multi_start, int start);

/// False if there is no memory.
bool wits_multi_start_list_waypoints(const wits_multi_start* multi_start, int start, wits_waypoints* waypoints);

void wits_multi_start_release(wits_multi_start* multi_start);

// For the search.

/// Offers a view, or with no rays all that its root sees, to the starts in a polygon.
void wits_multi_start_visit(wits_multi_start* multi_start, int polygon, const wits_search_node* node);

bool wits_multi_start_has_start_in(const wits_multi_start* multi_start, wits_span ranks);
