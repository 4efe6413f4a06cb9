// The way that a search has found, as a list of the places where it may turn.
#pragma once

#include "nav/path/polyanya.h"

typedef struct wits_waypoint {
    wits_location at;
    double unit_cost;      // Of the leg that starts here.
    int border;            // The edge of its polygon along which it may slide, or -1.
    const wits_link* link; // That leaves from here, or NULL.
} wits_waypoint;

typedef WITS_ARRAY(wits_waypoint) wits_waypoints;

/// Lists the start, each root and each link's start on the best way, and the goal. False if there is no memory.
bool wits_list_waypoints(const wits_polyanya* search, wits_waypoints* waypoints);

/// Slides each stop on a border to where crossing is cheapest, and returns the cost of the way.
double wits_relax_waypoints(const wits_mesh* mesh, wits_waypoints* waypoints);
