// Path following: taking new goals, passing corners, repairing routes, and detours.
#include "crowd/path/route.h"

#include "nav/links.h"
#include "nav/weighted/shortcuts.h"

#include <float.h>

// If a goal moves by up to this share of the remaining distance, the old route is still worth walking while the new one
// is searched for.
#define ROUTE_STILL_USEFUL 0.5f
// Within this many radii of a corner, sliding along the wall is as good as a clear line.
#define CORNER_NEIGHBOURHOOD 2.5f
// Within this many radii, no detour to cheaper ground is worth a search.
#define SHORT_WALK 8.0f

static bool is_walking_to_goal(const wits_crowd_agent* agent) {
    return agent->locomotion == WITS_LOCOMOTION_WALKING && wits_agent_is_travelling(agent);
}

// A change of route counts as neither progress nor a setback.
static void change_route(wits_crowd_agent* agent, const wits_route_corner* corners, wits_route route) {
    bool was_walking = agent->locomotion == WITS_LOCOMOTION_WALKING;
    float gained = was_walking ? agent->progress_mark - wits_route_remaining(agent, corners) : 0;
    agent->route = route;
    agent->routing &= (uint8_t)~WITS_ROUTING_QUEUES;
    agent->progress_mark = wits_route_remaining(agent, corners) + gained;
    agent->wait_time = was_walking ? agent->wait_time : 0;
    agent->detour_time = was_walking ? agent->detour_time : 0;
    agent->locomotion = WITS_LOCOMOTION_WALKING;
    agent->look_direction = (wits_vec2){0, 0};
}

const wits_link* wits_route_link(const wits_crowd_agent* agent) {
    const wits_route* route = &agent->route;
    const wits_link* link = wits_find_link(agent->mesh, route->link, wits_location_position(agent->mesh, route->end));
    return link && wits_distance(link->ends[0].point, route->end.point) < agent->radius &&
                   wits_is_same_floor(agent->mesh, link->ends[0].layer, route->end.layer, route->end.point)
               ? link
               : NULL;
}

void wits_route_begin(wits_crowd_agent* agent, const wits_route_corner* corners, wits_route route) {
    change_route(agent, corners, route);
    agent->wants_path = false;
    if (agent->move == WITS_MOVE_PENDING) {
        agent->move = WITS_MOVE_MOVING;
        agent->wait_time = 0;
    }
}

static bool is_straight_best(const wits_crowd_agent* agent) {
    const wits_mesh* mesh = agent->mesh;
    if (wits_costs_by_length(mesh)) {
        return wits_mesh_sees(mesh, agent->at, agent->target);
    }
    double length = wits_exact_distance(agent->at.point, agent->target.point);
    bool is_short = length < SHORT_WALK * agent->radius;
    double rate = is_short ? mesh->polygons.items[agent->at.polygon].unit_cost : wits_plain_unit_cost(mesh);
    wits_location end;
    double cost = wits_mesh_cost_between(mesh, agent->at, agent->target, &end);
    if (is_short || cost > 1.001 * rate * length) {
        return cost <= 1.001 * rate * length;
    }
    wits_shortcuts shortcuts = wits_find_shortcuts(mesh, agent->at.point, agent->target.point, 0.999 * cost);
    return !shortcuts.has_links && (shortcuts.saving == 0 || cost <= 1.001 * mesh->min_unit_cost * length);
}

static bool go_straight(wits_crowd_agent* agent, const wits_route_corner* corners) {
    bool is_best = !(agent->routing & WITS_ROUTING_ROUND) && is_straight_best(agent);
    if (is_best) {
        wits_route_begin(agent, corners, wits_route_straight(agent));
    }
    return is_best;
}

void wits_route_want_goal(wits_crowd_agent* agent) {
    agent->has_new_goal = true;
    if (!wits_agent_is_travelling(agent)) {
        agent->move = WITS_MOVE_PENDING;
        agent->locomotion = WITS_LOCOMOTION_BRAKING;
        agent->is_crowded = false;
        agent->detour = WITS_DETOUR_NONE;
    }
}

bool wits_route_find_target(const wits_crowd_agent* agent, wits_location* target) {
    wits_path_status status = wits_mesh_locate_goal(agent->mesh, agent->at, agent->goal, target);
    int island = wits_location_island(agent->mesh, agent->at);
    if (status == WITS_PATH_GOAL_OFF_MESH &&
        !wits_mesh_locate_through_walls(agent->mesh, agent->goal, island, target)) {
        *target = agent->at;
    }
    return status != WITS_PATH_COMPLETE;
}

void wits_route_take_goal(wits_crowd_agent* agent, const wits_route_corner* corners) {
    agent->has_new_goal = false;
    agent->least_remaining = FLT_MAX;
    agent->is_partial = wits_route_find_target(agent, &agent->target);
    if (agent->detour || go_straight(agent, corners)) {
        return;
    }
    wits_route route = agent->route;
    float remaining = is_walking_to_goal(agent) ? wits_route_remaining(agent, corners) : 0;
    float drift = wits_distance(route.searched_end, agent->target.point);
    if (drift < WITS_ROUTE_STRETCH * remaining && route.link.generation) {
        return;
    }
    if (drift < WITS_ROUTE_STRETCH * remaining && route.next < route.stop &&
        wits_mesh_sees(agent->mesh, route.end, agent->target)) {
        route.end = agent->target;
        change_route(agent, corners, route);
        return;
    }
    agent->wants_path = true;
    if (!(drift < ROUTE_STILL_USEFUL * remaining)) {
        agent->locomotion = WITS_LOCOMOTION_BRAKING;
        agent->move = WITS_MOVE_PENDING;
    }
}

// An agent in a cluster has no spot of its own, and heads for its goal again.
static wits_location spot_of(const wits_crowd_agent* agent) {
    return agent->locomotion == WITS_LOCOMOTION_RESTING && !wits_agent_is_in_cluster(agent) ? agent->route.end
                                                                                            : agent->target;
}

void wits_route_go_back(wits_crowd_agent* agent, const wits_route_corner* corners) {
    agent->target = spot_of(agent);
    agent->wants_path = !go_straight(agent, corners);
}

void wits_route_begin_detour(wits_crowd_agent* agent, const wits_route_corner* corners, wits_location passing_place,
                             wits_detour detour) {
    if (is_walking_to_goal(agent) && !agent->detour) {
        agent->last_remaining = wits_route_remaining(agent, corners);
    }
    agent->target = spot_of(agent);
    agent->is_crowded = false;
    agent->route = (wits_route){.end = passing_place};
    agent->locomotion = WITS_LOCOMOTION_WALKING;
    agent->detour = (uint8_t)detour;
    agent->wants_path = true;
    agent->progress_mark = wits_distance(agent->at.point, passing_place.point);
    agent->wait_time = 0;
    agent->blocked_time = 0;
    agent->yield_time = 0;
    agent->push_time = 0;
    agent->detour_time = 0;
}

void wits_route_circle_to(wits_crowd_agent* agent, const wits_route_corner* corners, wits_location place) {
    agent->last_remaining = wits_distance(agent->at.point, agent->target.point);
    agent->detour = WITS_DETOUR_CIRCLES;
    change_route(agent, corners, (wits_route){.end = place, .searched_end = place.point});
    agent->wants_path = false;
}

void wits_route_stop_circling(wits_crowd_agent* agent, const wits_route_corner* corners) {
    agent->detour = WITS_DETOUR_NONE;
    if (!go_straight(agent, corners)) {
        wits_route_resume(agent);
    }
}

void wits_route_resume(wits_crowd_agent* agent) {
    agent->route = (wits_route){.end = agent->target};
    agent->locomotion = wits_agent_is_travelling(agent) ? WITS_LOCOMOTION_BRAKING : WITS_LOCOMOTION_RESTING;
    agent->detour = WITS_DETOUR_NONE;
    agent->detour_time = 0;
    agent->return_count = (uint8_t)wits_mini(agent->return_count + 1, WITS_MOST_RETURNS);
    agent->wants_path = true;
}

static bool is_within(wits_vec2 a, wits_vec2 b, float distance) {
    return wits_distance_squared(a, b) <= distance * distance;
}

// A barb on a wall can hold an agent that is all but at its tip. That agent has to go right to the corner.
static bool is_wedged_behind(const wits_crowd_agent* agent, const wits_route_corner* corners, int corner) {
    return agent->is_at_wall && !agent->is_jostled && agent->velocity.x == 0 && agent->velocity.z == 0 &&
           wits_route_catches_on(agent, corners, corner);
}

static bool has_passed_corner(wits_crowd_agent* agent, const wits_route_corner* corners) {
    int corner = agent->route.next;
    if (is_within(agent->at.point, corners[corner].point, agent->radius / 8) &&
        !is_wedged_behind(agent, corners, corner)) {
        agent->wants_path |= !wits_agent_is_on_layer(agent, corners[corner].layer);
        return true;
    }
    return !wits_route_catches_on(agent, corners, corner) &&
           (is_within(agent->at.point, corners[corner].point, CORNER_NEIGHBOURHOOD * agent->radius) ||
            wits_mesh_sees(agent->mesh, agent->at, wits_route_location(&agent->route, corners, corner + 1)));
}

static void repair_route(wits_crowd_agent* agent, const wits_route_corner* corners) {
    wits_route* route = &agent->route;
    wits_vec2 aim = wits_route_aim(route, corners);
    wits_location hit;
    bool is_getting_on = agent->wait_time < 0.5f;
    if (wits_mesh_walk(agent->mesh, agent->at, aim, &hit) ||
        (is_getting_on && is_within(hit.point, aim, CORNER_NEIGHBOURHOOD * agent->radius))) {
        return;
    }
    // Usually the agent has been pushed back round the corner that it had just passed. Far from that corner, a
    // different wall must be in the way. An agent in a dent beyond the corner would only walk back into that dent.
    int back = route->next - 1;
    if (back >= route->first && wits_route_catches_on(agent, corners, back) &&
        wits_dot(wits_sub(corners[back].point, agent->at.point), wits_sub(aim, corners[back].point)) > 0 &&
        is_within(agent->at.point, corners[back].point, CORNER_NEIGHBOURHOOD * agent->radius) &&
        !is_within(agent->at.point, corners[back].point, agent->radius / 8) &&
        wits_mesh_walk(agent->mesh, agent->at, corners[back].point, NULL)) {
        route->next = back;
    } else {
        agent->wants_path = true;
    }
}

void wits_route_follow(wits_crowd_agent* agent, const wits_route_corner* corners) {
    int before = agent->route.next;
    while (agent->route.next < agent->route.stop && has_passed_corner(agent, corners)) {
        agent->route.next++;
    }
    if (agent->is_at_wall && agent->route.next == before && !agent->wants_path) {
        repair_route(agent, corners);
    }
}

void wits_route_rest(wits_crowd_agent* agent) {
    agent->route = (wits_route){.end = agent->at};
    agent->locomotion = WITS_LOCOMOTION_RESTING;
    agent->wants_path = false;
    agent->velocity = agent->remainder = agent->avoidance = (wits_vec2){0, 0};
    agent->wait_time = 0;
    agent->blocked_time = 0;
    agent->yield_time = 0;
    agent->push_time = 0;
    agent->least_remaining = FLT_MAX;
    agent->stall_time = 0;
    agent->detour_time = 0;
    agent->speed_limit = FLT_MAX;
    agent->routing = 0;
    agent->is_held_up = false;
    agent->detour = WITS_DETOUR_NONE;
}
