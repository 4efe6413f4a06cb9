// The path that a search has found, as a list of the points where it may turn.
#pragma once

#include "nav/path/polyanya.h"

typedef struct wits_waypoint {
    wits_location at;
    const wits_link* link; // That leaves from here, or NULL.
    bool is_on_border;     // It was rounded onto the border between two areas.
} wits_waypoint;

typedef WITS_ARRAY(wits_waypoint) wits_waypoints;

/// Lists the start, each root and each link's start on the best path, and the goal. False if there is no memory.
bool wits_list_waypoints(const wits_polyanya* search, wits_waypoints* waypoints);
