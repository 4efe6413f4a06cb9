// Finding a passing place: somewhere near for an agent to wait while another goes by.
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

/// The first part of an agent's remaining route, from where it stands.
void wits_polyline_of_route(wits_polyline* polyline, const wits_crowd_agent* agent, const wits_route_corner* corners);

float wits_polyline_distance(const wits_polyline* polyline, wits_vec2 point);

/// How far apart two agents should stay for one to pass the other.
float wits_passing_room(const wits_crowd_agent* a, const wits_crowd_agent* b);

/// Finds the way to the nearest free place that is clear of `passing`. The way does not go through `other`, or through
/// the point `barred`, which may be NULL. False if there is no such place near.
bool wits_find_passing_place(wits_flood_work* effort, const wits_crowd_agent* agent, const wits_crowd_agent* other,
                             const wits_polyline* passing, const wits_vec2* barred, wits_polyline* way);

/// Finds a way that leads through where `other` stands, and on as far as the flood reaches. False if there is none.
bool wits_find_way_out(wits_flood_work* effort, const wits_crowd_agent* agent, const wits_crowd_agent* other,
                       wits_polyline* way);
