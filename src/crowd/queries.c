// What a game may ask of its agents between steps.
#include "base/options.h"
#include "crowd/crowd.h"
#include "crowd/path/route.h"

#include <float.h>

#define CRAWL 0.1f          // Of its speed. Slower is not getting on.
#define STARTING_TIME 0.25f // Seconds without progress.

bool wits_crowd_holds(const wits_crowd* crowd, wits_agent_id agent) {
    return crowd && wits_slots_holds(&crowd->slots, agent.index, agent.generation);
}

static const wits_walker* walker_or_nobody(const wits_crowd* crowd, wits_agent_id agent) {
    static const wits_walker nobody = {.move = WITS_MOVE_OFF_MESH};
    return wits_crowd_holds(crowd, agent) ? &crowd->walkers[agent.index] : &nobody;
}

const char* wits_move_text(wits_move move) {
    static const char* const names[] = {"idle",        "pending", "moving",   "arrived",
                                        "partial_end", "stuck",   "off_mesh", "on_link"};
    return (unsigned)move < WITS_COUNT_OF(names) ? names[move] : "unknown";
}

wits_move wits_crowd_move_state(const wits_crowd* crowd, wits_agent_id agent) {
    return walker_or_nobody(crowd, agent)->move;
}

const char* wits_reason_text(wits_reason reason) {
    static const char* const names[] = {"none",       "dead",    "off_mesh",         "paused",   "no_goal",
                                        "arrived",    "no_path", "waiting_for_game", "no_speed", "waiting_for_path",
                                        "making_way", "turning", "blocked"};
    return (unsigned)reason < WITS_COUNT_OF(names) ? names[reason] : "unknown";
}

static wits_reason reason_while_walking(const wits_crowd* crowd, const wits_walker* walker) {
    float crawl = CRAWL * walker->speed * walker->pace;
    bool is_slow = wits_length(wits_walker_true_velocity(walker)) < crawl;
    bool is_held_up = walker->move == WITS_MOVE_STUCK || (is_slow && walker->waited > STARTING_TIME);
    wits_vec2 ahead = wits_sub(wits_route_aim(&walker->route, crowd->bends.items), walker->at.point);
    if (is_held_up && walker->is_moved_by_game && wits_length(walker->velocity) >= crawl) {
        return WITS_REASON_WAITING_FOR_GAME;
    }
    if (walker->aside && walker->aside != WITS_ASIDE_ROUNDS) {
        return WITS_REASON_MAKING_WAY;
    }
    if (is_slow && wits_dot(ahead, walker->facing) < 0) {
        return WITS_REASON_TURNING;
    }
    return walker->move == WITS_MOVE_STUCK || (is_held_up && walker->is_jostled) ? WITS_REASON_BLOCKED
                                                                                 : WITS_REASON_NONE;
}

wits_reason wits_crowd_reason(const wits_crowd* crowd, wits_agent_id agent) {
    const wits_walker* walker = walker_or_nobody(crowd, agent);
    const bool holds[] = {
        [WITS_REASON_DEAD] = walker->is_retired,
        [WITS_REASON_OFF_MESH] = walker->move == WITS_MOVE_OFF_MESH,
        [WITS_REASON_PAUSED] = walker->is_paused,
        [WITS_REASON_NO_GOAL] = walker->move == WITS_MOVE_IDLE,
        [WITS_REASON_ARRIVED] = walker->move == WITS_MOVE_ARRIVED,
        [WITS_REASON_NO_PATH] = walker->move == WITS_MOVE_PARTIAL_END,
        [WITS_REASON_WAITING_FOR_GAME] = walker->is_on_link && crowd->crossings[agent.index].is_by_game,
        [WITS_REASON_NO_SPEED] = !wits_walker_can_walk(walker),
        [WITS_REASON_WAITING_FOR_PATH] = !walker->is_on_link && walker->gait != WITS_GAIT_WALKING,
    };
    for (int reason = 0; reason < WITS_COUNT_OF(holds); reason++) {
        if (holds[reason]) {
            return (wits_reason)reason;
        }
    }
    return walker->is_on_link ? WITS_REASON_NONE : reason_while_walking(crowd, walker);
}

bool wits_crowd_is_paused(const wits_crowd* crowd, wits_agent_id agent) {
    return walker_or_nobody(crowd, agent)->is_paused;
}

float wits_crowd_radius(const wits_crowd* crowd, wits_agent_id agent) {
    return walker_or_nobody(crowd, agent)->radius;
}

wits_vec3 wits_crowd_position(const wits_crowd* crowd, wits_agent_id agent) {
    return wits_crowd_holds(crowd, agent) ? wits_crowd_position_at(crowd, (int)agent.index) : (wits_vec3){0};
}

wits_vec3 wits_crowd_velocity(const wits_crowd* crowd, wits_agent_id agent) {
    return wits_lift(wits_walker_true_velocity(walker_or_nobody(crowd, agent)), 0);
}

wits_vec3 wits_crowd_facing(const wits_crowd* crowd, wits_agent_id agent) {
    return wits_lift(walker_or_nobody(crowd, agent)->facing, 0);
}

wits_vec3 wits_crowd_desired_velocity(const wits_crowd* crowd, wits_agent_id agent) {
    const wits_walker* walker = walker_or_nobody(crowd, agent);
    if (walker->is_moved_by_game || walker->is_on_link || walker->is_paused) {
        return wits_lift(walker->velocity, 0);
    }
    wits_vec2 wish = walker->gait == WITS_GAIT_WALKING ? wits_walker_wish(walker, crowd->bends.items, crowd->seconds)
                                                       : (wits_vec2){0};
    return wits_lift(wits_limit(wits_add(wish, walker->dodge), wits_length(wish)), 0);
}

bool wits_crowd_goal(const wits_crowd* crowd, wits_agent_id agent, wits_vec3* goal) {
    const wits_walker* walker = walker_or_nobody(crowd, agent);
    if (goal && wits_walker_has_goal(walker)) {
        *goal = walker->goal;
    }
    return wits_walker_has_goal(walker);
}

// One that is making way, or only mends its path, still knows about how far it has to go.
static bool is_path_pending(const wits_walker* walker) {
    if (walker->left_over == FLT_MAX && (walker->is_on_link || walker->aside)) {
        return wits_walker_has_goal(walker);
    }
    bool is_for_old_goal = walker->wants_path && !walker->aside && !walker->route.link.generation &&
                           !wits_same_point(walker->route.end.point, walker->target.point);
    return wits_walker_is_travelling(walker) &&
           (walker->has_new_goal || walker->gait != WITS_GAIT_WALKING || is_for_old_goal);
}

wits_path_status wits_crowd_path_status(const wits_crowd* crowd, wits_agent_id agent) {
    const wits_walker* walker = walker_or_nobody(crowd, agent);
    if (walker->move == WITS_MOVE_OFF_MESH || is_path_pending(walker)) {
        return walker->move == WITS_MOVE_OFF_MESH ? WITS_PATH_START_OFF_MESH : WITS_PATH_PENDING;
    }
    return walker->is_partial && wits_walker_has_goal(walker) ? WITS_PATH_PARTIAL : WITS_PATH_COMPLETE;
}

float wits_crowd_remaining(const wits_crowd* crowd, wits_agent_id agent) {
    const wits_walker* walker = walker_or_nobody(crowd, agent);
    if (!wits_walker_has_goal(walker)) {
        return 0;
    }
    if (walker->move == WITS_MOVE_OFF_MESH || is_path_pending(walker)) {
        return INFINITY;
    }
    if (walker->is_on_link) {
        const wits_crossing* crossing = &crowd->crossings[agent.index];
        return wits_maxf(walker->left_over - crossing->share * wits_crossing_length(crossing), 0);
    }
    if (!wits_walker_is_travelling(walker)) {
        return walker->left_over;
    }
    return walker->aside ? walker->left_over : wits_route_remaining(walker, crowd->bends.items);
}

int wits_crowd_corners(const wits_crowd* crowd, wits_agent_id agent, wits_vec3* corners, int capacity) {
    const wits_walker* walker = walker_or_nobody(crowd, agent);
    const wits_route* route = &walker->route;
    int count = walker->gait == WITS_GAIT_WALKING ? route->stop - route->next + 1 : walker->is_on_link;
    for (int i = 0; corners && i < count && i < capacity; i++) {
        corners[i] =
            walker->is_on_link
                ? crowd->crossings[agent.index].to
                : wits_location_position(walker->mesh, wits_route_place(route, crowd->bends.items, route->next + i));
    }
    return count;
}

wits_vec3 wits_crowd_next_corner(const wits_crowd* crowd, wits_agent_id agent) {
    wits_vec3 corner = wits_crowd_position(crowd, agent);
    wits_crowd_corners(crowd, agent, &corner, 1);
    return corner;
}

wits_status wits_crowd_draw_path(const wits_crowd* crowd, wits_agent_id agent, const wits_draw* draw) {
    wits_draw pen = {0};
    wits_status status =
        wits_crowd_check_order(crowd, agent, draw && !wits_options_take(&pen, sizeof pen, draw, "wits_draw", NULL));
    const wits_walker* walker = walker_or_nobody(crowd, agent);
    if (status || !pen.line || walker->gait != WITS_GAIT_WALKING) {
        return status;
    }
    wits_vec3 from = wits_crowd_position(crowd, agent);
    for (int i = walker->route.next; i <= walker->route.stop; i++) {
        wits_vec3 to = wits_location_position(walker->mesh, wits_route_place(&walker->route, crowd->bends.items, i));
        pen.line(from, to, WITS_DRAW_PATH, pen.context);
        from = to;
    }
    return WITS_OK;
}
