// The game moves an agent.
#include "crowd/level_changes.h"
#include "crowd/crowd.h"
#include "crowd/path/route.h"

void wits_crowd_place(wits_crowd* crowd, int slot, wits_vec3 position) {
    wits_walker* walker = &crowd->walkers[slot];
    bool has_goal = wits_walker_has_goal(walker);
    walker->at = (wits_location){WITS_NO_POLYGON, wits_ground(position), 0};
    bool is_on_mesh = wits_mesh_locate(walker->mesh, position, walker->mesh->reach, WITS_ANY_ISLAND, &walker->at);
    walker->height = is_on_mesh ? wits_location_height(walker->mesh, walker->at) : position.y;
    walker->move = is_on_mesh ? WITS_MOVE_IDLE : WITS_MOVE_OFF_MESH;
    walker->target = walker->at;
    walker->seen_velocity = (wits_vec2){0, 0};
    walker->is_on_link = false;
    walker->is_crowded = false;
    walker->has_new_goal = has_goal;
    crowd->points[slot] = is_on_mesh ? walker->at.point : WITS_NOWHERE;
    wits_route_rest(walker);
    if (has_goal && is_on_mesh) {
        wits_route_want_goal(walker);
    }
}

static void shift_walker(wits_crowd* crowd, int slot, wits_location end) {
    wits_walker* walker = &crowd->walkers[slot];
    wits_vec2 shift = wits_sub(end.point, walker->at.point);
    wits_vec2 desired = walker->is_moved_by_game ? wits_scale(walker->velocity, crowd->seconds) : (wits_vec2){0, 0};
    walker->at = end;
    walker->height = wits_location_height(walker->mesh, end);
    walker->is_at_wall = true; // So that it makes sure of its route.
    crowd->points[slot] = end.point;
    if (walker->is_moved_by_game && crowd->seconds > 0) {
        wits_vec2 before = walker->was_placed ? walker->seen_velocity : (wits_vec2){0, 0};
        walker->seen_velocity = wits_add_scaled(before, shift, 1 / crowd->seconds);
        walker->was_placed = true;
    }
    // An idler goes back to where it was pushed from, but stays where the game has chosen to put it.
    if (walker->move == WITS_MOVE_IDLE && wits_distance(shift, desired) > wits_length(desired)) {
        wits_route_rest(walker);
    }
}

// False if the order is refused, or is ignored with WITS_OK. The walker's polygon is then up to date.
static bool begin_placing(wits_crowd* crowd, wits_agent_id agent, wits_vec3 point, wits_status* status) {
    *status = wits_crowd_check_order(crowd, agent, wits_is_finite(point));
    if (*status || crowd->walkers[agent.index].is_retired) {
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

wits_status wits_crowd_nudge(wits_crowd* crowd, wits_agent_id agent, wits_vec3 offset) {
    wits_status status = WITS_OK;
    if (begin_placing(crowd, agent, offset, &status) && !wits_walker_is_away(&crowd->walkers[agent.index])) {
        const wits_walker* walker = &crowd->walkers[agent.index];
        shift_walker(crowd, (int)agent.index, wits_mesh_slide(walker->mesh, walker->at, wits_ground(offset)));
    }
    return status;
}

// Whether sliding towards a point ends about where the mesh is nearest to it.
static bool slides_near(const wits_crowd* crowd, const wits_walker* walker, wits_vec3 position, wits_location* end) {
    const wits_mesh* mesh = walker->mesh;
    wits_location nearest;
    *end = wits_mesh_slide_to(mesh, walker->at, wits_ground(position));
    return wits_mesh_locate(mesh, position, mesh->reach, WITS_ANY_ISLAND, &nearest) &&
           wits_distance(end->point, nearest.point) < walker->radius &&
           fabsf(wits_location_height(mesh, *end) - wits_location_height(mesh, nearest)) <= crowd->storey;
}

wits_status wits_crowd_set_position(wits_crowd* crowd, wits_agent_id agent, wits_vec3 position) {
    wits_status status = WITS_OK;
    if (!begin_placing(crowd, agent, position, &status) || crowd->walkers[agent.index].is_on_link) {
        return status;
    }
    const wits_walker* walker = &crowd->walkers[agent.index];
    wits_location end;
    if (walker->move != WITS_MOVE_OFF_MESH && slides_near(crowd, walker, position, &end)) {
        shift_walker(crowd, (int)agent.index, end);
    } else {
        wits_crowd_place(crowd, (int)agent.index, position);
    }
    return WITS_OK;
}
