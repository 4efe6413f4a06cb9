// The public getters: an agent's position, velocity, path, and why it is not moving.
#include "base/options.h"
#include "crowd/crowd.h"
#include "crowd/path/route.h"

#include <float.h>

#define CRAWL 0.1f          // Of an agent's speed. Anything slower counts as not moving.
#define STARTING_TIME 0.25f // Seconds without progress.

bool wits_crowd_holds(const wits_crowd* crowd, wits_agent_id agent) {
    return crowd && wits_slots_holds(&crowd->slots, agent.index, agent.generation);
}

static const wits_crowd_agent* agent_or_default(const wits_crowd* crowd, wits_agent_id agent) {
    static const wits_crowd_agent absent = {.move = WITS_MOVE_OFF_MESH};
    return wits_crowd_holds(crowd, agent) ? &crowd->agents[agent.index] : &absent;
}

const char* wits_move_text(wits_move move) {
    static const char* const names[] = {"idle",        "pending", "moving",   "arrived",
                                        "partial_end", "stuck",   "off_mesh", "on_link"};
    return (unsigned)move < WITS_COUNT_OF(names) ? names[move] : "unknown";
}

wits_move wits_crowd_move_state(const wits_crowd* crowd, wits_agent_id agent) {
    return agent_or_default(crowd, agent)->move;
}

const char* wits_reason_text(wits_reason reason) {
    static const char* const names[] = {"none",       "dead",    "off_mesh",         "paused",   "no_goal",
                                        "arrived",    "no_path", "waiting_for_game", "no_speed", "waiting_for_path",
                                        "making_way", "turning", "blocked"};
    return (unsigned)reason < WITS_COUNT_OF(names) ? names[reason] : "unknown";
}

static wits_reason reason_while_walking(const wits_crowd* crowd, const wits_crowd_agent* agent) {
    float crawl = CRAWL * agent->speed * agent->pace;
    bool is_slow = wits_length(wits_agent_true_velocity(agent)) < crawl;
    bool is_held_up = agent->move == WITS_MOVE_STUCK || (is_slow && agent->wait_time > STARTING_TIME);
    wits_vec2 ahead = wits_sub(wits_route_aim(&agent->route, crowd->corners.items), agent->at.point);
    if (is_held_up && agent->is_moved_by_game && wits_length(agent->velocity) >= crawl) {
        return WITS_REASON_WAITING_FOR_GAME;
    }
    if (agent->detour && agent->detour != WITS_DETOUR_CIRCLES) {
        return WITS_REASON_MAKING_WAY;
    }
    if (is_slow && wits_dot(ahead, agent->facing) < 0) {
        return WITS_REASON_TURNING;
    }
    return agent->move == WITS_MOVE_STUCK || (is_held_up && agent->is_jostled) ? WITS_REASON_BLOCKED : WITS_REASON_NONE;
}

wits_reason wits_crowd_reason(const wits_crowd* crowd, wits_agent_id agent_id) {
    const wits_crowd_agent* agent = agent_or_default(crowd, agent_id);
    const bool holds[] = {
        [WITS_REASON_DEAD] = agent->is_dead,
        [WITS_REASON_OFF_MESH] = agent->move == WITS_MOVE_OFF_MESH,
        [WITS_REASON_PAUSED] = agent->is_paused,
        [WITS_REASON_NO_GOAL] = agent->move == WITS_MOVE_IDLE,
        [WITS_REASON_ARRIVED] = agent->move == WITS_MOVE_ARRIVED,
        [WITS_REASON_NO_PATH] = agent->move == WITS_MOVE_PARTIAL_END,
        [WITS_REASON_WAITING_FOR_GAME] = agent->is_on_link && crowd->crossings[agent_id.index].is_by_game,
        [WITS_REASON_NO_SPEED] = !wits_agent_can_walk(agent),
        [WITS_REASON_WAITING_FOR_PATH] = !agent->is_on_link && agent->locomotion != WITS_LOCOMOTION_WALKING,
    };
    for (int reason = 0; reason < WITS_COUNT_OF(holds); reason++) {
        if (holds[reason]) {
            return (wits_reason)reason;
        }
    }
    return agent->is_on_link ? WITS_REASON_NONE : reason_while_walking(crowd, agent);
}

bool wits_crowd_is_paused(const wits_crowd* crowd, wits_agent_id agent) {
    return agent_or_default(crowd, agent)->is_paused;
}

wits_detail wits_crowd_detail(const wits_crowd* crowd, wits_agent_id agent) {
    return agent_or_default(crowd, agent)->detail;
}

float wits_crowd_radius(const wits_crowd* crowd, wits_agent_id agent) {
    return agent_or_default(crowd, agent)->radius;
}

wits_vec3 wits_crowd_position(const wits_crowd* crowd, wits_agent_id agent) {
    return wits_crowd_holds(crowd, agent) ? wits_crowd_position_at(crowd, (int)agent.index) : (wits_vec3){0};
}

wits_vec3 wits_crowd_velocity(const wits_crowd* crowd, wits_agent_id agent) {
    return wits_lift(wits_agent_true_velocity(agent_or_default(crowd, agent)), 0);
}

wits_vec3 wits_crowd_facing(const wits_crowd* crowd, wits_agent_id agent) {
    return wits_lift(agent_or_default(crowd, agent)->facing, 0);
}

wits_vec3 wits_crowd_desired_velocity(const wits_crowd* crowd, wits_agent_id agent_id) {
    const wits_crowd_agent* agent = agent_or_default(crowd, agent_id);
    if (agent->is_moved_by_game || agent->is_on_link || agent->is_paused) {
        return wits_lift(agent->velocity, 0);
    }
    wits_vec2 preferred = agent->locomotion == WITS_LOCOMOTION_WALKING
                              ? wits_agent_preferred_velocity(agent, crowd->corners.items, crowd->seconds)
                              : (wits_vec2){0};
    return wits_lift(wits_clamp_length(wits_add(preferred, agent->avoidance), wits_length(preferred)), 0);
}

bool wits_crowd_goal(const wits_crowd* crowd, wits_agent_id agent_id, wits_vec3* goal) {
    const wits_crowd_agent* agent = agent_or_default(crowd, agent_id);
    if (goal && wits_agent_has_goal(agent)) {
        *goal = agent->goal;
    }
    return wits_agent_has_goal(agent);
}

// An agent that is on a detour, or only repairing its path, still knows roughly how far it has to go.
static bool is_path_pending(const wits_crowd_agent* agent) {
    if (agent->last_remaining == FLT_MAX && (agent->is_on_link || agent->detour)) {
        return wits_agent_has_goal(agent);
    }
    bool is_for_old_goal = agent->wants_path && !agent->detour && !agent->route.link.generation &&
                           !wits_same_point(agent->route.end.point, agent->target.point);
    return wits_agent_is_travelling(agent) &&
           (agent->has_new_goal || agent->locomotion != WITS_LOCOMOTION_WALKING || is_for_old_goal);
}

wits_path_status wits_crowd_path_status(const wits_crowd* crowd, wits_agent_id agent_id) {
    const wits_crowd_agent* agent = agent_or_default(crowd, agent_id);
    if (agent->move == WITS_MOVE_OFF_MESH || is_path_pending(agent)) {
        return agent->move == WITS_MOVE_OFF_MESH ? WITS_PATH_START_OFF_MESH : WITS_PATH_PENDING;
    }
    return agent->is_partial && wits_agent_has_goal(agent) ? WITS_PATH_PARTIAL : WITS_PATH_COMPLETE;
}

float wits_crowd_remaining(const wits_crowd* crowd, wits_agent_id agent_id) {
    const wits_crowd_agent* agent = agent_or_default(crowd, agent_id);
    if (!wits_agent_has_goal(agent)) {
        return 0;
    }
    if (agent->move == WITS_MOVE_OFF_MESH || is_path_pending(agent)) {
        return INFINITY;
    }
    if (agent->is_on_link) {
        const wits_crossing* crossing = &crowd->crossings[agent_id.index];
        return wits_maxf(agent->last_remaining - crossing->share * wits_crossing_length(crossing), 0);
    }
    if (!wits_agent_is_travelling(agent)) {
        return agent->last_remaining;
    }
    return agent->detour ? agent->last_remaining : wits_route_remaining(agent, crowd->corners.items);
}

int wits_crowd_corners(const wits_crowd* crowd, wits_agent_id agent_id, wits_vec3* corners, int capacity) {
    const wits_crowd_agent* agent = agent_or_default(crowd, agent_id);
    const wits_route* route = &agent->route;
    int count = agent->locomotion == WITS_LOCOMOTION_WALKING ? route->stop - route->next + 1 : agent->is_on_link;
    for (int i = 0; corners && i < count && i < capacity; i++) {
        corners[i] = agent->is_on_link
                         ? crowd->crossings[agent_id.index].to
                         : wits_location_position(agent->mesh,
                                                  wits_route_location(route, crowd->corners.items, route->next + i));
    }
    return count;
}

wits_vec3 wits_crowd_next_corner(const wits_crowd* crowd, wits_agent_id agent) {
    wits_vec3 corner = wits_crowd_position(crowd, agent);
    wits_crowd_corners(crowd, agent, &corner, 1);
    return corner;
}

wits_status wits_crowd_draw_path(const wits_crowd* crowd, wits_agent_id agent_id, const wits_draw* draw) {
    wits_draw callbacks = {0};
    wits_status status = wits_crowd_check_order(
        crowd, agent_id, draw && !wits_options_take(&callbacks, sizeof callbacks, draw, "wits_draw", NULL));
    const wits_crowd_agent* agent = agent_or_default(crowd, agent_id);
    if (!status && callbacks.arc && agent->is_on_link && crowd->crossings[agent_id.index].arc.is_curved) {
        wits_vec3 arc[WITS_MAX_ARC_POINTS];
        callbacks.arc(arc, wits_crowd_link_arc(crowd, agent_id, arc, WITS_MAX_ARC_POINTS), WITS_DRAW_PATH,
                      callbacks.context);
    }
    if (status || !callbacks.line || agent->locomotion != WITS_LOCOMOTION_WALKING) {
        return status;
    }
    wits_vec3 from = wits_crowd_position(crowd, agent_id);
    for (int i = agent->route.next; i <= agent->route.stop; i++) {
        wits_vec3 to = wits_location_position(agent->mesh, wits_route_location(&agent->route, crowd->corners.items, i));
        callbacks.line(from, to, WITS_DRAW_PATH, callbacks.context);
        from = to;
    }
    return WITS_OK;
}
