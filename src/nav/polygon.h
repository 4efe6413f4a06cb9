// Geometry of one navmesh polygon: its bounds, area and closest points.
#pragma once

#include "nav/mesh.h"

/// Whether a polygon can be reached from an island, or from WITS_ANY_ISLAND.
static inline bool wits_is_reached_from(const wits_mesh* mesh, int island, int polygon) {
    return island == WITS_ANY_ISLAND || wits_island_leads_to(mesh, island, wits_polygon_island(mesh, polygon));
}

wits_lattice_box wits_polygon_box(const wits_mesh* mesh, int polygon);
bool wits_polygon_touches_box(const wits_mesh* mesh, int polygon, wits_lattice_box box);
double wits_polygon_area(const wits_mesh* mesh, int polygon);

/// The mean of its vertices.
wits_vec2 wits_polygon_middle(const wits_mesh* mesh, int polygon);

/// The place in a polygon that is nearest to some point.
typedef struct wits_closest {
    int polygon;
    int edge;        // The edge that it is on, or -1 if the polygon holds the point.
    double fraction; // How far along that edge, from 0 up to but never 1.
    double distance_squared;
} wits_closest;

wits_closest wits_polygon_closest(const wits_mesh* mesh, int polygon, wits_vec2 point);

/// The location for what wits_polygon_closest found for `point`.
wits_location wits_closest_location(const wits_mesh* mesh, wits_closest nearest, wits_vec2 point);

/// The location at a fraction along an edge, rounded to a float on the inner side.
wits_location wits_location_on_edge(const wits_mesh* mesh, int polygon, int edge, double fraction);
