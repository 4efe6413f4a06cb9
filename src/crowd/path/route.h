// Path following: keeping an agent's route valid as its goal moves and as others push it. Each call changes only that
// agent, and sets `wants_path` if it needs a search.
#pragma once

#include "crowd/agent.h"

/// A route to one goal is stretched to another without a search, if they are within this share of its length.
#define WITS_ROUTE_STRETCH 0.05f

/// A corner's location, without a polygon. For the index `stop`, the route's end.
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

/// String pulling: whether a taut string from the agent would still catch on a corner.
static inline bool wits_route_catches_on(const wits_crowd_agent* agent, const wits_route_corner* corners, int corner) {
    wits_vec2 in = wits_sub(corners[corner].point, agent->at.point);
    wits_vec2 out = wits_sub(wits_route_location(&agent->route, corners, corner + 1).point, corners[corner].point);
    return wits_cross(in, out) * (float)corners[corner].turn > 0;
}

/// Whether an agent that has a corner ahead has surely not passed it.
static inline bool wits_route_is_short_of_corner(const wits_crowd_agent* agent, const wits_route_corner* corners) {
    return wits_route_catches_on(agent, corners, agent->route.next) &&
           wits_distance_squared(agent->at.point, corners[agent->route.next].point) > agent->radius * agent->radius;
}

/// Whether the rest of the route is a straight line to a link.
static inline bool wits_route_nears_link(const wits_route* route) {
    return route->link.generation && route->next == route->stop;
}

/// The link at the end of an agent's route, or NULL if there is none or it is closed.
const wits_link* wits_route_link(const wits_crowd_agent* agent);

/// A route with no corners to the agent's destination.
static inline wits_route wits_route_straight(const wits_crowd_agent* agent) {
    wits_location end = wits_agent_destination(agent);
    return (wits_route){.end = end, .searched_end = end.point};
}

void wits_route_begin(wits_crowd_agent* agent, const wits_route_corner* corners, wits_route route);

/// Has the agent find a target for its goal in the next step.
void wits_route_want_goal(wits_crowd_agent* agent);

/// Finds the reachable location nearest to the goal. Returns whether that falls short of the goal.
bool wits_route_find_target(const wits_crowd_agent* agent, wits_location* target);

/// Finds the target for a new goal, and a route to it.
void wits_route_take_goal(wits_crowd_agent* agent, const wits_route_corner* corners);

/// Starts an agent back to the spot that it was pushed from.
void wits_route_go_back(wits_crowd_agent* agent, const wits_route_corner* corners);

/// Sends an agent to a passing place. A walking agent keeps its target, and a resting one takes its spot as the target.
void wits_route_begin_detour(wits_crowd_agent* agent, const wits_route_corner* corners, wits_location passing_place,
                             wits_detour detour);

/// Has a walking agent go straight to a place beside its cluster, and then back to its target.
void wits_route_circle_to(wits_crowd_agent* agent, const wits_route_corner* corners, wits_location place);
void wits_route_stop_circling(wits_crowd_agent* agent, const wits_route_corner* corners);

/// Ends a detour, and asks for a path to the target.
void wits_route_resume(wits_crowd_agent* agent);

/// Drops the corners that have been passed, and repairs the route if a wall is in the way.
void wits_route_follow(wits_crowd_agent* agent, const wits_route_corner* corners);

/// Stops an agent, clears its route, and makes its position its resting spot.
void wits_route_rest(wits_crowd_agent* agent);
