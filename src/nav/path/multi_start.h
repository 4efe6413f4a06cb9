// One search for many starts that have the same goal.
//
// It runs backwards, from the goal towards the first start, and notes the best way to every start that it comes across.
// No way to a start can beat the search's least estimate less that start's distance from the first, so going on a
// little longer proves those ways shortest too.
#pragma once

#include "base/sort.h"
#include "nav/path/waypoints.h"

typedef struct wits_rallier {
    wits_location at;
    double length; // Of the best way so far.
    int root;      // The first that it turns at, or -1.
} wits_rallier;

/// Empty when zeroed but for its search's allocator, and keeps its memory for the next use.
typedef struct wits_multi_start {
    wits_polyanya search;
    WITS_ARRAY(wits_rallier) starts; // The caller fills in `at`, on the goal's island.
    wits_sorter by_polygon, by_rank;
} wits_multi_start;

/// Finds the way on foot for the first start, and for as many others as is cheaper than a search each. Past the first
/// it stops at about `most_work`, or at as much again as that took. False if there is no memory.
bool wits_rally_run(wits_multi_start* rally, const wits_mesh* mesh, wits_location goal, int64_t most_work);

bool wits_rally_has_way(const wits_multi_start* rally, int start);

/// False if there is no memory.
bool wits_rally_list_stops(const wits_multi_start* rally, int start, wits_stops* stops);

void wits_multi_start_release(wits_multi_start* rally);

// For the search.

/// Offers a view, or with no rays all that its root sees, to the starts in a polygon.
void wits_rally_visit(wits_multi_start* rally, int polygon, const wits_view* view);

bool wits_rally_has_start_in(const wits_multi_start* rally, wits_span ranks);
