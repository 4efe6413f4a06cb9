// The calls by which a game moves an agent: warp, nudge and set_position.
#include "crowd/crowd.h"
#include "crowd/level_changes.h"
#include "crowd/path/route.h"

void wits_crowd_put(wits_crowd* crowd, int slot, wits_location at) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    bool has_goal = wits_agent_has_goal(agent);
    bool is_on_mesh = at.polygon != WITS_NO_POLYGON;
    agent->at = at;
    agent->height = is_on_mesh ? wits_location_height(agent->mesh, at) : agent->height;
    agent->move = is_on_mesh ? WITS_MOVE_IDLE : WITS_MOVE_OFF_MESH;
    agent->target = agent->at;
    agent->observed_velocity = (wits_vec2){0, 0};
    agent->is_on_link = false;
    agent->is_crowded = false;
    agent->clearance = 0;
    wits_crowd_set_tier(crowd, slot, WITS_DETAIL_FULL);
    agent->has_new_goal = has_goal;
    crowd->points[slot] = is_on_mesh ? agent->at.point : WITS_NOWHERE;
    wits_route_rest(agent);
    if (has_goal && is_on_mesh) {
        wits_route_want_goal(agent);
    }
}

void wits_crowd_place(wits_crowd* crowd, int slot, wits_vec3 position) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    wits_location at = {WITS_NO_POLYGON, wits_ground(position), 0};
    wits_mesh_locate(agent->mesh, position, agent->mesh->reach, WITS_ANY_ISLAND, &at);
    agent->height = position.y;
    wits_crowd_put(crowd, slot, at);
}

static void shift_agent(wits_crowd* crowd, int slot, wits_location end) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    wits_vec2 shift = wits_sub(end.point, agent->at.point);
    wits_vec2 desired = agent->is_moved_by_game ? wits_scale(agent->velocity, crowd->seconds) : (wits_vec2){0, 0};
    if (wits_crowd_is_asleep(crowd, slot) && wits_same_point(shift, (wits_vec2){0, 0})) {
        return;
    }
    wits_crowd_move_to(crowd, slot, end);
    wits_crowd_wake(crowd, slot);
    agent->is_at_wall = true; // So that the next step checks the route.
    if (agent->is_moved_by_game && crowd->seconds > 0) {
        wits_vec2 before = agent->was_placed ? agent->observed_velocity : (wits_vec2){0, 0};
        agent->observed_velocity = wits_add_scaled(before, shift, 1 / crowd->seconds);
        agent->was_placed = !wits_same_point(agent->observed_velocity, (wits_vec2){0, 0});
    }
    // An idle agent returns to where it was pushed from, but stays where the game puts it.
    if (agent->move == WITS_MOVE_IDLE && wits_distance(shift, desired) > wits_length(desired)) {
        wits_route_rest(agent);
    }
}

// False if the order is refused, or is ignored with WITS_OK. If true, the agent's polygon is up to date.
static bool begin_placing(wits_crowd* crowd, wits_agent_id agent, wits_vec3 point, wits_status* status) {
    *status = wits_crowd_check_order(crowd, agent, wits_is_finite(point));
    if (*status || crowd->agents[agent.index].is_dead) {
        return false;
    }
    wits_crowd_catch_up(crowd);
    return true;
}

wits_status wits_crowd_warp(wits_crowd* crowd, wits_agent_id agent, wits_vec3 position) {
    wits_status status = WITS_OK;
    if (begin_placing(crowd, agent, position, &status)) {
        wits_crowd_place(crowd, (int)agent.index, position);
    }
    return status;
}

wits_status wits_crowd_nudge(wits_crowd* crowd, wits_agent_id agent_id, wits_vec3 offset) {
    wits_status status = WITS_OK;
    if (begin_placing(crowd, agent_id, offset, &status) && !wits_agent_is_away(&crowd->agents[agent_id.index])) {
        const wits_crowd_agent* agent = &crowd->agents[agent_id.index];
        shift_agent(crowd, (int)agent_id.index, wits_mesh_slide(agent->mesh, agent->at, wits_ground(offset)));
    }
    return status;
}

// Whether sliding towards a point ends about where the mesh is nearest to it.
static bool slides_near(const wits_crowd* crowd, const wits_crowd_agent* agent, wits_vec3 position,
                        wits_location* end) {
    const wits_mesh* mesh = agent->mesh;
    wits_location nearest;
    *end = wits_mesh_slide_to(mesh, agent->at, wits_ground(position));
    return wits_mesh_locate(mesh, position, mesh->reach, WITS_ANY_ISLAND, &nearest) &&
           wits_distance(end->point, nearest.point) < agent->radius &&
           fabsf(wits_location_height(mesh, *end) - wits_location_height(mesh, nearest)) <= crowd->floor_separation;
}

wits_status wits_crowd_set_position(wits_crowd* crowd, wits_agent_id agent_id, wits_vec3 position) {
    wits_status status = WITS_OK;
    if (!begin_placing(crowd, agent_id, position, &status) || crowd->agents[agent_id.index].is_on_link) {
        return status;
    }
    const wits_crowd_agent* agent = &crowd->agents[agent_id.index];
    wits_location end;
    if (agent->move != WITS_MOVE_OFF_MESH && slides_near(crowd, agent, position, &end)) {
        shift_agent(crowd, (int)agent_id.index, end);
    } else {
        wits_crowd_place(crowd, (int)agent_id.index, position);
    }
    return WITS_OK;
}
