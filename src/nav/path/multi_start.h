// One search for many starts that have the same goal.
//
// It runs backwards, from the goal towards the first start, and notes the best path to every start that it comes
// across. No later path to a start can beat the search's lowest estimate minus that start's distance from the first
// start. So searching a little longer proves those paths shortest too.
#pragma once

#include "base/sort.h"
#include "nav/path/waypoints.h"

typedef struct wits_search_start {
    wits_location at;
    double length; // Of the best path so far.
    int root;      // The first root that the path turns at, or -1.
} wits_search_start;

/// Empty when zeroed but for its search's allocator, and keeps its memory for the next use.
typedef struct wits_multi_start {
    wits_polyanya search;
    WITS_ARRAY(wits_search_start) starts; // The caller fills in `at`, on the goal's island.
    wits_sorter by_polygon, by_rank;
} wits_multi_start;

/// Makes the search note the shortest path to each start, whatever it is then begun for. False if there is no memory.
bool wits_multi_start_prepare(wits_multi_start* multi_start, const wits_mesh* mesh);

/// Finds the path on foot for the first start, and for other starts while that is cheaper than a search each. After the
/// first path it does about `most_work`, or as much as the first took if that is more. False if there is no memory.
bool wits_multi_start_run(wits_multi_start* multi_start, const wits_mesh* mesh, wits_location goal, int64_t most_work);

bool wits_multi_start_has_path(const wits_multi_start* multi_start, int start);

/// False if there is no memory.
bool wits_multi_start_list_waypoints(const wits_multi_start* multi_start, int start, wits_waypoints* waypoints);

void wits_multi_start_release(wits_multi_start* multi_start);
