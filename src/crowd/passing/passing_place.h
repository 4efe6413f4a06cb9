// Looking over the floor near an agent for somewhere to stand while another goes by.
#pragma once

#include "crowd/passing/flood_fill.h"

enum {
    WITS_LONGEST_POLYLINE = WITS_DEEPEST_FLOOD + 1,
};

/// A line of points that a body will follow.
typedef struct wits_polyline {
    int count;
    wits_location places[WITS_LONGEST_POLYLINE]; // Of a route, only the points are filled.
} wits_polyline;

/// The first part of what an agent has left to walk, from where it stands.
void wits_polyline_of_route(wits_polyline* polyline, const wits_crowd_agent* agent, const wits_route_corner* corners);

float wits_polyline_distance(const wits_polyline* polyline, wits_vec2 point);

/// How far apart two should stay for one to pass the other.
float wits_passing_room(const wits_crowd_agent* a, const wits_crowd_agent* b);

/// Finds the way to the nearest free place that is clear of `passing`, and that `agent` can reach without going
/// through `other` or, unless it is NULL, the point `barred`. False if there is none near.
bool wits_find_passing_place(wits_flood_work* effort, const wits_crowd_agent* agent, const wits_crowd_agent* other,
                             const wits_polyline* passing, const wits_vec2* barred, wits_polyline* way);

/// Finds a way that leads through where `other` stands, and as far on as can be seen. False if there is none.
bool wits_find_way_out(wits_flood_work* effort, const wits_crowd_agent* agent, const wits_crowd_agent* other,
                       wits_polyline* way);
