// The floor within a walking distance, as points of a grid.
#pragma once

#include "nav/path/polyanya.h"

typedef struct wits_reached_polygon {
    int polygon;
    wits_span points;
} wits_reached_polygon;

/// Empty when zeroed but for its search's allocator, and keeps its memory for the next use.
typedef struct wits_reach_search {
    wits_polyanya search;
    double spacing;
    double within;
    WITS_ARRAY(wits_vec2) sources; // No point further than `within` from all of these can be in reach.
    wits_status status;
    WITS_ARRAY(wits_reached_polygon) polygons;
    WITS_ARRAY(int) places; // By polygon. Never cleared: an entry is valid only if it leads back to its polygon.
    WITS_ARRAY(wits_vec3) points;
    WITS_ARRAY(float) distances;
    wits_reach result;
} wits_reach_search;

void wits_reach_search_release(wits_reach_search* reach);
