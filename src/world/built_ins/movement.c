// The activities that go to places: patrol, wander, go_to and go_home.
#include "world/built_ins/behaviour.h"

#include "crowd/orders.h"
#include "nav/query/footing.h"

void wits_start_at_pace(wits_world* world, wits_world_agent* agent, wits_activity* activity,
                        const wits_report* report) {
    (void)world, (void)agent;
    activity->pace = wits_pace_from(report->arguments[0]);
}

static wits_activity_status stand_at_home(wits_world* world, const wits_world_agent* agent,
                                          const wits_crowd_agent* body) {
    if (agent->is_starting || !wits_agent_has_goal(body)) {
        wits_crowd_send(world->crowd, (int)agent->id.index, agent->home);
    }
    if (body->move == WITS_MOVE_ARRIVED && wits_length(body->look_direction) == 0) {
        wits_crowd_look_along(world->crowd, (int)agent->id.index, agent->home_facing);
    }
    return wits_agent_is_travelling(body) ? WITS_ACTIVITY_RUNNING : WITS_ACTIVITY_COASTING;
}

static wits_activity_status step_patrol(wits_world* world, wits_world_agent* agent, const wits_crowd_agent* body) {
    if (agent->route < 0) {
        return stand_at_home(world, agent, body);
    }
    wits_patrol_route route = world->routes.items[agent->route];
    wits_vec3 waypoint = route.points[agent->waypoint];
    bool is_near =
        wits_distance(body->at.point, wits_ground(waypoint)) <= world->kinds.items[agent->kind].waypoint_tolerance;
    if ((is_near && wits_agent_is_on_mesh(body) &&
         wits_mesh_adjoins(body->mesh, body->at, wits_footing_at(world->level, waypoint).point)) ||
        body->move == WITS_MOVE_ARRIVED || body->move == WITS_MOVE_PARTIAL_END) {
        agent->waypoint = (agent->waypoint + 1) % route.count;
    }
    wits_crowd_send(world->crowd, (int)agent->id.index, route.points[agent->waypoint]);
    return WITS_ACTIVITY_RUNNING;
}

const wits_behaviour wits_patrol_activity = {.start = wits_start_at_pace, .step = step_patrol};

static void start_wander(wits_world* world, wits_world_agent* agent, wits_activity* activity,
                         const wits_report* report) {
    wits_start_at_pace(world, agent, activity, report);
    activity->half = (wits_vec2){fabsf((float)report->arguments[1]), fabsf((float)report->arguments[2])};
}

static wits_activity_status step_wander(wits_world* world, wits_world_agent* agent, const wits_crowd_agent* body) {
    if (!agent->is_starting) {
        return wits_agent_has_goal(body) ? WITS_ACTIVITY_COASTING : WITS_ACTIVITY_FAILED;
    }
    wits_vec2 half = wits_agent_activity(world, agent)->half;
    wits_vec2 home = wits_ground(agent->home);
    wits_location point;
    if (!wits_mesh_random_location(body->mesh, wits_lift(wits_sub(home, half), 0), wits_lift(wits_add(home, half), 0),
                                   wits_location_island(body->mesh, body->at), &agent->random, &point)) {
        return WITS_ACTIVITY_FAILED;
    }
    wits_crowd_send(world->crowd, (int)agent->id.index, wits_location_position(body->mesh, point));
    return WITS_ACTIVITY_COASTING;
}

static void serialize_wander(wits_serializer* stream, const wits_world* world, wits_activity* activity) {
    (void)world;
    wits_serialize_float(stream, &activity->half.x, 0, INFINITY);
    wits_serialize_float(stream, &activity->half.z, 0, INFINITY);
}

const wits_behaviour wits_wander_activity = {
    .start = start_wander, .step = step_wander, .serialize = serialize_wander, .ends_with_move = true};

static void start_go_to(wits_world* world, wits_world_agent* agent, wits_activity* activity,
                        const wits_report* report) {
    const wits_chart* chart = world->bindings.items[agent->binding].chart;
    const char* name = wits_chart_name(chart, WITS_PLACE, (int)report->arguments[0]);
    activity->place = name ? wits_names_find(&world->places.names, name, strlen(name)) : -1;
    activity->pace = wits_pace_from(report->arguments[1]);
}

static wits_activity_status step_go_to(wits_world* world, wits_world_agent* agent, const wits_crowd_agent* body) {
    (void)body;
    wits_vec3 point;
    if (!wits_agent_find_place(world, agent, wits_agent_activity(world, agent)->place, &point)) {
        return WITS_ACTIVITY_FAILED;
    }
    wits_crowd_send(world->crowd, (int)agent->id.index, point);
    return WITS_ACTIVITY_RUNNING;
}

static void serialize_go_to(wits_serializer* stream, const wits_world* world, wits_activity* activity) {
    wits_serialize_int(stream, &activity->place, -1, world->places.points.count - 1);
}

const wits_behaviour wits_go_to_activity = {
    .start = start_go_to, .step = step_go_to, .serialize = serialize_go_to, .ends_with_move = true};

static wits_activity_status step_go_home(wits_world* world, wits_world_agent* agent, const wits_crowd_agent* body) {
    (void)body;
    wits_crowd_send(world->crowd, (int)agent->id.index, agent->home);
    return WITS_ACTIVITY_RUNNING;
}

static void face_as_spawned(wits_world* world, wits_world_agent* agent) {
    wits_crowd_look_along(world->crowd, (int)agent->id.index, agent->home_facing);
}

const wits_behaviour wits_go_home_activity = {
    .start = wits_start_at_pace, .step = step_go_home, .finish = face_as_spawned, .ends_with_move = true};
