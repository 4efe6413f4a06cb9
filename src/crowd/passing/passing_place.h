// Looking over the floor near an agent for somewhere to stand while another goes by.
#pragma once

#include "crowd/passing/flood_fill.h"

enum {
    WITS_LONGEST_TRAIL = WITS_DEEPEST_FLOOD + 1,
};

/// A line of points that a body will follow.
typedef struct wits_trail {
    int count;
    wits_location places[WITS_LONGEST_TRAIL]; // Of a route, only the points are filled.
} wits_trail;

/// The first part of what an agent has left to walk, from where it stands.
void wits_trail_of_route(wits_trail* trail, const wits_crowd_agent* agent, const wits_bend* bends);

float wits_trail_distance(const wits_trail* trail, wits_vec2 point);

/// How far apart two should stay for one to pass the other.
float wits_passing_room(const wits_crowd_agent* a, const wits_crowd_agent* b);

/// Finds the way to the nearest free place that is clear of `passing`, and that `agent` can reach without going
/// through `other` or, unless it is NULL, the point `barred`. False if there is none near.
bool wits_find_refuge(wits_survey* survey, const wits_crowd_agent* agent, const wits_crowd_agent* other,
                      const wits_trail* passing, const wits_vec2* barred, wits_trail* way);

/// Finds a way that leads through where `other` stands, and as far on as can be seen. False if there is none.
bool wits_find_way_out(wits_survey* survey, const wits_crowd_agent* agent, const wits_crowd_agent* other,
                       wits_trail* way);
