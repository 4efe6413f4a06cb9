// The way that a search has found, as a list of the places where it may turn.
#pragma once

#include "nav/path/polyanya.h"

typedef struct wits_stop {
    wits_location at;
    double rate;           // Of the leg that starts here.
    int border;            // The edge of its polygon along which it may slide, or -1.
    const wits_link* link; // That leaves from here, or NULL.
} wits_stop;

typedef WITS_ARRAY(wits_stop) wits_stops;

/// Lists the start, each root and each link's start on the best way, and the goal. False if there is no memory.
bool wits_list_stops(const wits_polyanya* search, wits_stops* stops);

/// Slides each stop on a border to where crossing is cheapest, and returns the cost of the way.
double wits_ease_stops(const wits_mesh* mesh, wits_stops* stops);
