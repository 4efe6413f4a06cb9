// Keeping an agent's route fit to follow, as its goal moves and as others push it about. Each call changes only the
// agent; one that needs a search sets `wants_path`.
#pragma once

#include "crowd/agent.h"

/// A corner, with no polygon, or for the route's `stop` its end.
static inline wits_location wits_route_location(const wits_route* route, const wits_route_corner* corners, int corner) {
    return corner < route->stop ? (wits_location){WITS_NO_POLYGON, corners[corner].point, corners[corner].layer}
                                : route->end;
}

/// The point to walk at: the next corner, or the end.
static inline wits_vec2 wits_route_aim(const wits_route* route, const wits_route_corner* corners) {
    return route->next < route->stop ? corners[route->next].point : route->end.point;
}

/// The length that is left after wits_route_aim.
static inline float wits_route_beyond(const wits_route* route, const wits_route_corner* corners) {
    return route->next < route->stop
               ? corners[route->next].to_last + wits_distance(corners[route->stop - 1].point, route->end.point) +
                     route->past_end
               : route->past_end;
}

static inline float wits_route_remaining(const wits_crowd_agent* agent, const wits_route_corner* corners) {
    return wits_distance(agent->at.point, wits_route_aim(&agent->route, corners)) +
           wits_route_beyond(&agent->route, corners);
}

/// Whether all that is left of its route is the straight way to a link.
static inline bool wits_route_nears_link(const wits_route* route) {
    return route->link.generation && route->next == route->stop;
}

/// The link that its route ends at, or NULL if there is none or it is shut.
const wits_link* wits_route_link(const wits_crowd_agent* agent);

/// A route with no corners to where the agent is bound.
static inline wits_route wits_route_straight(const wits_crowd_agent* agent) {
    wits_location end = wits_agent_destination(agent);
    return (wits_route){end, .searched_end = end.point};
}

void wits_route_begin(wits_crowd_agent* agent, const wits_route_corner* corners, wits_route route);

/// Has the agent find a target for its goal in the next step.
void wits_route_want_goal(wits_crowd_agent* agent);

/// Returns whether that is short of the goal.
bool wits_route_find_target(const wits_crowd_agent* agent, wits_location* target);

/// Finds the target for a new goal, and a route to it.
void wits_route_take_goal(wits_crowd_agent* agent, const wits_route_corner* corners);

/// Starts an agent back to the spot that it was pushed from.
void wits_route_go_back(wits_crowd_agent* agent, const wits_route_corner* corners);

/// Turns an agent towards a passing place. It keeps its target, or takes the spot where it rests as one.
void wits_route_begin_detour(wits_crowd_agent* agent, const wits_route_corner* corners, wits_location passing_place,
                             wits_detour detour);

/// Ends that, and asks for the way to its target.
void wits_route_resume(wits_crowd_agent* agent);

/// Drops the corners that are behind, and mends the route if a wall has come between.
void wits_route_follow(wits_crowd_agent* agent, const wits_route_corner* corners);

/// Makes where the agent stands its spot, and leaves it with no route.
void wits_route_rest(wits_crowd_agent* agent);
