// The orders that a game gives between steps: goals, following, pace and facing. The next step acts on them.
#include "crowd/orders.h"

#include "crowd/owner.h"
#include "crowd/path/route.h"

#include <float.h>

// A pursued goal's move is ignored if it is under both of these.
#define IGNORED_RADII 0.5f
#define IGNORED_SHARE 0.02f // Of the distance to the goal.

#define TOUCHING_RADII 4.0f // Enough to touch a target nearly three times the agent's size.

static void aim_at(wits_crowd* crowd, int slot, wits_vec3 goal) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    agent->footwork = 0;
    bool is_same = wits_agent_has_goal(agent) && agent->goal.y == goal.y &&
                   wits_same_point(wits_ground(agent->goal), wits_ground(goal));
    if (is_same || agent->is_dead) {
        return;
    }
    agent->goal = goal;
    agent->last_remaining = FLT_MAX;
    wits_crowd_wake(crowd, slot);
    if (wits_agent_is_away(agent)) {
        agent->has_new_goal = true;
    } else {
        wits_route_want_goal(agent);
    }
}

static void stop_following(wits_crowd* crowd, int slot) {
    if (crowd->leaders) {
        crowd->leaders[slot] = (wits_agent_id){0};
    }
}

void wits_crowd_send(wits_crowd* crowd, int slot, wits_vec3 goal) {
    stop_following(crowd, slot);
    aim_at(crowd, slot, goal);
}

void wits_crowd_halt(wits_crowd* crowd, int slot) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    stop_following(crowd, slot);
    agent->has_new_goal = false;
    agent->footwork = 0;
    if (wits_agent_is_away(agent)) {
        return;
    }
    if (agent->move != WITS_MOVE_IDLE && !wits_agent_is_settled(agent)) {
        agent->locomotion = WITS_LOCOMOTION_BRAKING;
        agent->wants_path = false;
        agent->is_crowded = false;
        agent->return_count = 0;
        agent->detour = WITS_DETOUR_NONE;
        wits_crowd_wake(crowd, slot);
    }
    agent->move = WITS_MOVE_IDLE;
}

void wits_crowd_wait_in_cluster(wits_crowd* crowd, int slot, wits_vec3 goal, wits_location target) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    wits_crowd_halt(crowd, slot);
    if (agent->locomotion == WITS_LOCOMOTION_RESTING) {
        wits_route_rest(agent);
        agent->goal = goal;
        agent->target = target;
        agent->move = WITS_MOVE_ARRIVED;
        agent->is_crowded = true;
    }
}

// Agents that wait for a path accept every move, so that they all have one destination and can share the search.
void wits_crowd_pursue(wits_crowd* crowd, int slot, wits_vec3 goal) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    agent->footwork = 0;
    float moved = wits_distance(wits_ground(agent->goal), wits_ground(goal));
    float distance = wits_distance(agent->at.point, wits_ground(goal));
    // A closing agent accepts every move too. If braking, it would surge at each jump of the goal. If touching its
    // target, it recognises the target as the agent that stands exactly on the goal.
    float braking_distance = agent->speed > 0 ? agent->speed * agent->speed / agent->acceleration : 0;
    bool is_closing = wits_agent_is_travelling(agent) &&
                      distance < agent->stopping_distance + wits_maxf(braking_distance, TOUCHING_RADII * agent->radius);
    if (!wits_agent_has_goal(agent) || agent->wants_path || is_closing ||
        fabsf(agent->goal.y - goal.y) > agent->radius ||
        moved > wits_maxf(IGNORED_RADII * agent->radius, IGNORED_SHARE * distance)) {
        aim_at(crowd, slot, goal);
    }
}

static void follow_range(void* context, wits_range range) {
    wits_crowd* crowd = context;
    for (int slot = range.begin; slot < range.end; slot++) {
        if (wits_crowd_holds(crowd, crowd->leaders[slot])) {
            wits_crowd_pursue(crowd, slot, wits_crowd_position_at(crowd, (int)crowd->leaders[slot].index));
        } else if (crowd->leaders[slot].generation) {
            wits_crowd_halt(crowd, slot);
        }
    }
}

void wits_crowd_follow_leaders(wits_crowd* crowd) {
    if (crowd->leaders) {
        wits_parallel_for(crowd->workers, crowd->slots.generations.count, WITS_CROWD_GRAIN, follow_range, crowd);
    }
}

wits_status wits_crowd_set_goal(wits_crowd* crowd, wits_agent_id agent, wits_vec3 goal) {
    wits_status status = wits_crowd_check_order(crowd, agent, wits_is_finite(goal));
    if (!status) {
        wits_crowd_send(crowd, (int)agent.index, goal);
    }
    return status;
}

wits_status wits_crowd_follow(wits_crowd* crowd, wits_agent_id agent, wits_agent_id leader) {
    wits_status status = wits_crowd_holds(crowd, leader)
                             ? wits_crowd_check_order(crowd, agent, agent.index != leader.index)
                             : WITS_STALE_ID;
    if (status || crowd->agents[agent.index].is_dead) {
        return status;
    }
    if (!crowd->leaders && !WITS_RESIZE(&crowd->allocator, crowd->leaders, crowd->capacity)) {
        return WITS_NO_MEMORY;
    }
    crowd->leaders[agent.index] = leader;
    wits_crowd_pursue(crowd, (int)agent.index, wits_crowd_position(crowd, leader));
    return WITS_OK;
}

wits_status wits_crowd_clear_goal(wits_crowd* crowd, wits_agent_id agent) {
    wits_status status = wits_crowd_check_order(crowd, agent, true);
    if (!status) {
        wits_crowd_halt(crowd, (int)agent.index);
    }
    return status;
}

void wits_crowd_kill(wits_crowd* crowd, int slot) {
    if (crowd->agents[slot].is_on_link) {
        wits_crowd_leave_link(crowd, slot, crowd->crossings[slot].share > 0.5f);
    }
    wits_crowd_halt(crowd, slot);
    wits_route_rest(&crowd->agents[slot]);
    crowd->agents[slot].is_dead = true;
    crowd->points[slot] = WITS_NOWHERE;
    wits_crowd_set_tier(crowd, slot, WITS_TIER_ASLEEP);
}

wits_status wits_crowd_set_pace(wits_crowd* crowd, wits_agent_id agent, float pace) {
    wits_status status = wits_crowd_check_order(crowd, agent, pace >= 0 && pace <= WITS_MAX_PACE);
    if (!status) {
        crowd->agents[agent.index].pace = pace;
    }
    return status;
}

wits_status wits_crowd_set_detail(wits_crowd* crowd, wits_agent_id agent, wits_detail detail) {
    wits_status status = wits_crowd_check_order(crowd, agent, (unsigned)detail <= WITS_DETAIL_5_HZ);
    if (!status) {
        crowd->agents[agent.index].detail = (uint8_t)detail;
    }
    return status;
}

wits_status wits_crowd_pause(wits_crowd* crowd, wits_agent_id agent_id, bool is_paused) {
    wits_status status = wits_crowd_check_order(crowd, agent_id, true);
    if (!status) {
        wits_crowd_agent* agent = &crowd->agents[agent_id.index];
        agent->is_paused = is_paused;
        wits_crowd_wake(crowd, (int)agent_id.index);
        agent->velocity = is_paused ? (wits_vec2){0, 0} : agent->velocity;
    }
    return status;
}

wits_status wits_crowd_face(wits_crowd* crowd, wits_agent_id agent, wits_vec3 point) {
    wits_vec2 look_direction = wits_sub(wits_ground(point), wits_ground(wits_crowd_position(crowd, agent)));
    wits_status status =
        wits_crowd_check_order(crowd, agent, wits_is_finite(point) && isfinite(wits_length(look_direction)));
    if (!status) {
        wits_crowd_look_along(crowd, (int)agent.index, look_direction);
    }
    return status;
}

wits_status wits_crowd_set_facing(wits_crowd* crowd, wits_agent_id agent_id, wits_vec3 direction) {
    float length = wits_length(wits_ground(direction));
    wits_status status = wits_crowd_check_order(crowd, agent_id, wits_is_finite(direction) && isnormal(length));
    if (!status && !crowd->agents[agent_id.index].is_dead) {
        wits_crowd_agent* agent = &crowd->agents[agent_id.index];
        wits_crowd_wake(crowd, (int)agent_id.index);
        agent->facing = wits_scale(wits_ground(direction), 1 / length);
        agent->look_direction = agent->locomotion == WITS_LOCOMOTION_RESTING ? agent->facing : (wits_vec2){0, 0};
    }
    return status;
}
