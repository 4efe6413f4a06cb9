// Points in and near one polygon.
#pragma once

#include "nav/mesh.h"

static inline bool wits_is_on_island(const wits_mesh* mesh, int polygon, int island) {
    return island == WITS_ANY_ISLAND || mesh->polygons.items[polygon].island == island;
}

/// The place in a polygon that is nearest to some point.
typedef struct wits_closest {
    int polygon;
    int edge;     // That it is on, or -1 if the polygon holds the point.
    double share; // How far along that edge, from 0 up to but never 1.
    double distance_squared;
} wits_closest;

wits_closest wits_polygon_closest(const wits_mesh* mesh, int polygon, wits_vec2 point);

/// The location for what wits_polygon_closest found for `point`.
wits_location wits_closest_location(const wits_mesh* mesh, wits_closest nearest, wits_vec2 point);

/// The location a share of the way along an edge, rounded to a float on the inner side.
wits_location wits_location_on_edge(const wits_mesh* mesh, int polygon, int edge, double share);
