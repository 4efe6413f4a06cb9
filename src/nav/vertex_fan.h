// The polygons that meet at a vertex. A fan ends at a wall, so two floors that touch at a point have a vertex each.
//
//     for (wits_fan fan = wits_fan_at(mesh, polygon, edge); fan.polygon != WITS_NO_POLYGON; wits_fan_turn(mesh, &fan))
#pragma once

#include "nav/mesh.h"

typedef struct wits_fan {
    int polygon;
    int edge; // The polygon's edge that starts at the vertex.
    int first_edge;
} wits_fan;

/// The first polygon round the start of an edge: the one whose edge from there is a wall, if any is.
static inline wits_fan wits_fan_at(const wits_mesh* mesh, int polygon, int edge) {
    int given = edge;
    while (mesh->edges.items[edge].neighbour != WITS_NO_POLYGON) {
        polygon = mesh->edges.items[edge].neighbour;
        edge = wits_edge_after(mesh, polygon, mesh->edges.items[edge].twin);
        if (edge == given) {
            break;
        }
    }
    return (wits_fan){polygon, edge, edge};
}

/// Steps anticlockwise. After the last polygon comes WITS_NO_POLYGON.
static inline void wits_fan_turn(const wits_mesh* mesh, wits_fan* fan) {
    wits_edge arriving = mesh->edges.items[wits_edge_before(mesh, fan->polygon, fan->edge)];
    fan->polygon = arriving.twin == fan->first_edge ? WITS_NO_POLYGON : arriving.neighbour;
    fan->edge = arriving.twin;
}
