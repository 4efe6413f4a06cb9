// What a game tells its agents and asks of them between steps. An order only notes what is wanted; the step acts on it.
#include "base/error.h"
#include "crowd/changes.h"
#include "crowd/crowd.h"
#include "crowd/route.h"

bool wits_crowd_holds(const wits_crowd* crowd, wits_agent_id agent) {
    return crowd && wits_slots_holds(&crowd->slots, agent.index, agent.generation);
}

wits_status wits_crowd_set_goal(wits_crowd* crowd, wits_agent_id agent, wits_vec3 goal) {
    if (!wits_crowd_holds(crowd, agent)) {
        return WITS_STALE_ID;
    }
    if (!wits_is_finite(goal)) {
        return WITS_INVALID;
    }
    wits_walker* walker = &crowd->walkers[agent.index];
    if (walker->move == WITS_MOVE_ON_LINK) {
        walker->goal = goal;
        crowd->crossings[agent.index].has_goal = true;
        return WITS_OK;
    }
    bool is_same = walker->move != WITS_MOVE_IDLE && walker->goal.y == goal.y &&
                   wits_same_point(wits_ground(walker->goal), wits_ground(goal));
    if (is_same || walker->is_retired || walker->move == WITS_MOVE_OFF_MESH) {
        return WITS_OK;
    }
    walker->goal = goal;
    wits_route_want_goal(walker);
    return WITS_OK;
}

wits_status wits_crowd_clear_goal(wits_crowd* crowd, wits_agent_id agent) {
    if (!wits_crowd_holds(crowd, agent)) {
        return WITS_STALE_ID;
    }
    wits_walker* walker = &crowd->walkers[agent.index];
    if (walker->move == WITS_MOVE_ON_LINK) {
        crowd->crossings[agent.index].has_goal = false;
        return WITS_OK;
    }
    if (walker->move != WITS_MOVE_IDLE && !wits_walker_is_settled(walker)) {
        walker->gait = WITS_GAIT_BRAKING;
        walker->has_new_goal = false;
        walker->wants_path = false;
        walker->is_crowded = false;
        walker->return_count = 0;
        walker->aside = WITS_ASIDE_NONE;
    }
    walker->move = walker->move == WITS_MOVE_OFF_MESH ? WITS_MOVE_OFF_MESH : WITS_MOVE_IDLE;
    return WITS_OK;
}

void wits_crowd_retire(wits_crowd* crowd, wits_agent_id agent) {
    if (wits_crowd_move(crowd, agent) == WITS_MOVE_ON_LINK) {
        wits_crowd_leave_link(crowd, (int)agent.index, crowd->crossings[agent.index].share > 0.5f);
    }
    if (wits_crowd_clear_goal(crowd, agent) == WITS_OK) {
        wits_route_rest(&crowd->walkers[agent.index]);
        crowd->walkers[agent.index].is_retired = true;
        crowd->points[agent.index] = WITS_NOWHERE;
    }
}

wits_status wits_crowd_set_pace(wits_crowd* crowd, wits_agent_id agent, float pace) {
    if (!wits_crowd_holds(crowd, agent)) {
        return WITS_STALE_ID;
    }
    if (!(pace >= 0 && pace <= WITS_MAX_PACE)) {
        return WITS_INVALID;
    }
    crowd->walkers[agent.index].pace = pace;
    return WITS_OK;
}

wits_status wits_crowd_set_areas(wits_crowd* crowd, wits_agent_id agent, const wits_area_rules* areas,
                                 wits_error* error) {
    if (!wits_crowd_holds(crowd, agent)) {
        return wits_fail(error, WITS_STALE_ID, "the crowd holds no such agent");
    }
    wits_error fault;
    const wits_mesh* mesh = wits_level_mesh_for(crowd->level, crowd->walkers[agent.index].radius, areas, &fault);
    if (!mesh) {
        return wits_fail(error, fault.status, "%s", fault.message);
    }
    wits_crowd_catch_up(crowd);
    wits_crowd_change_mesh(crowd, (int)agent.index, mesh);
    return WITS_OK;
}

wits_status wits_crowd_face(wits_crowd* crowd, wits_agent_id agent, wits_vec3 point) {
    if (!wits_crowd_holds(crowd, agent)) {
        return WITS_STALE_ID;
    }
    wits_walker* walker = &crowd->walkers[agent.index];
    wits_vec2 gaze = wits_sub(wits_ground(point), walker->at.point);
    if (!isfinite(wits_length(gaze))) {
        return WITS_INVALID;
    }
    walker->gaze = gaze;
    return WITS_OK;
}

const char* wits_move_name(wits_move move) {
    static const char* const names[] = {"idle",        "pending", "moving",   "arrived",
                                        "partial_end", "stuck",   "off_mesh", "on_link"};
    return (unsigned)move < WITS_COUNT_OF(names) ? names[move] : "unknown";
}

static const wits_walker* walker_or_nobody(const wits_crowd* crowd, wits_agent_id agent) {
    static const wits_walker nobody = {.move = WITS_MOVE_OFF_MESH};
    return wits_crowd_holds(crowd, agent) ? &crowd->walkers[agent.index] : &nobody;
}

wits_move wits_crowd_move(const wits_crowd* crowd, wits_agent_id agent) {
    return walker_or_nobody(crowd, agent)->move;
}

float wits_crowd_radius(const wits_crowd* crowd, wits_agent_id agent) {
    return walker_or_nobody(crowd, agent)->radius;
}

wits_vec3 wits_crowd_position(const wits_crowd* crowd, wits_agent_id agent) {
    const wits_walker* walker = walker_or_nobody(crowd, agent);
    return walker->move == WITS_MOVE_ON_LINK ? wits_crossing_position(&crowd->crossings[agent.index])
                                             : wits_lift(walker->at.point, walker->height);
}

wits_vec3 wits_crowd_velocity(const wits_crowd* crowd, wits_agent_id agent) {
    return wits_lift(walker_or_nobody(crowd, agent)->velocity, 0);
}

wits_vec3 wits_crowd_facing(const wits_crowd* crowd, wits_agent_id agent) {
    return wits_lift(walker_or_nobody(crowd, agent)->facing, 0);
}
