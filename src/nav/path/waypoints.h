// The path that a search has found, as a list of the points where it may turn.
#pragma once

#include "nav/path/polyanya.h"

typedef struct wits_waypoint {
    wits_location at;
    double unit_cost;      // Of the leg that starts here.
    int border;            // The edge of its polygon along which it may slide, or -1.
    const wits_link* link; // That leaves from here, or NULL.
} wits_waypoint;

typedef WITS_ARRAY(wits_waypoint) wits_waypoints;

/// Lists the start, each root and each link's start on the best path, and the goal. False if there is no memory.
bool wits_list_waypoints(const wits_polyanya* search, wits_waypoints* waypoints);

/// Slides each waypoint on an area border to where crossing is cheapest, and returns the cost of the path.
double wits_relax_waypoints(const wits_mesh* mesh, wits_waypoints* waypoints);
