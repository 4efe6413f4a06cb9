// The last stage: each agent moves, and then checks whether it has arrived, is stuck, or should return to its spot.
#include "crowd/path/route.h"
#include "crowd/step/contacts.h"

// In seconds without progress.
#define CROWDED_PATIENCE 0.6f
#define BLOCKED_PATIENCE 1.5f
#define STUCK_PATIENCE 3.0f
#define QUEUED_WAIT 2.1f // The most that time spent queueing counts as.
// In seconds without coming nearer than ever before.
#define STALLED_PATIENCE 15.0f
// In seconds of pushing someone along.
#define PRESSING_PATIENCE 0.7f
// In seconds since arriving.
#define CIRCLING_TIME 15.0f
// In seconds at the edge of a cluster.
#define CIRCLING_DELAY 0.2f
// In seconds since the last push.
#define RETURN_DELAY 0.4f
#define YIELDING_TIME 1.0f
// In radii.
#define LEAST_PUSH 0.002f
#define BOARDING_REACH 0.5f
#define CROWDED_BOARDING_REACH 4.0f

enum {
    MOST_LOOKS = 3 // A second apart, since agents that are still walking may be in the way at first.
};

static void set_move(wits_crowd_agent* agent, wits_move move, uint8_t* step_flags) {
    *step_flags |= agent->move != move ? WITS_STEP_HAS_EVENT : 0;
    agent->move = (uint8_t)move;
}

static void end_walk(wits_crowd_agent* agent, float remaining, uint8_t* step_flags) {
    if (wits_agent_is_travelling(agent)) {
        agent->last_remaining = remaining;
        set_move(agent, agent->is_partial ? WITS_MOVE_PARTIAL_END : WITS_MOVE_ARRIVED, step_flags);
        agent->return_count = 0;
        agent->circling_time_left = CIRCLING_TIME;
    }
    wits_route_rest(agent);
}

static float least_progress(const wits_crowd_agent* agent) {
    return wits_minf(0.5f * agent->radius, 0.25f * agent->speed * agent->pace);
}

static void time_progress(wits_crowd_agent* agent, float remaining, float seconds) {
    if (remaining < agent->progress_mark - least_progress(agent)) {
        agent->progress_mark = remaining;
        agent->wait_time = 0;
        return;
    }
    // An agent that is pushed far back is measured from there.
    agent->progress_mark = wits_maxf(agent->progress_mark, remaining - 2 * agent->radius);
    agent->wait_time += seconds;
}

// Winning back lost ground counts as progress, so only the best distance so far shows up an agent that oscillates.
static void time_record(wits_crowd_agent* agent, float remaining, float seconds) {
    bool is_record = remaining < agent->least_remaining - least_progress(agent);
    agent->least_remaining = is_record ? remaining : agent->least_remaining;
    agent->stall_time = is_record ? 0 : agent->stall_time + seconds;
}

static void reach_route_end(const wits_crowd* crowd, wits_crowd_agent* agent, float remaining, uint8_t* step_flags) {
    bool stops_before_link = agent->route.link.generation;
    // An agent that was pushed off its route may have a wall or a floor between it and the rest of the way.
    wits_location aim = wits_route_location(&agent->route, crowd->corners.items, agent->route.next);
    if (!wits_mesh_adjoins(agent->mesh, agent->at, wits_location_position(agent->mesh, aim))) {
        agent->wants_path = true;
        return;
    }
    if (!stops_before_link && !wits_same_point(agent->route.end.point, agent->target.point)) {
        agent->locomotion =
            WITS_LOCOMOTION_BRAKING; // The goal has moved on, and the way there is still being searched for.
        agent->move = WITS_MOVE_PENDING;
        return;
    }
    agent->is_crowded = false;
    wits_vec2 velocity = agent->velocity;
    bool runs_on = !agent->brakes_for_goal && wits_agent_is_travelling(agent) && !agent->is_moved_by_game;
    end_walk(agent, remaining, step_flags);
    agent->velocity = runs_on ? velocity : agent->velocity; // Kept in case it has a new goal by the next step.
}

// The agent being pushed may be cornered. The only way on is then to let that agent push back for as long as it needs.
static void consider_yielding(const wits_crowd* crowd, int i, wits_crowd_agent* agent) {
    if (agent->yield_time > 0) {
        agent->yield_time = agent->inherited_rank > 0 ? YIELDING_TIME : agent->yield_time - crowd->seconds;
        return;
    }
    bool is_blocked =
        agent->wait_time > 0 && crowd->bodies[i].contact_count > 0 && wits_contacts_are_outranked(crowd, i);
    agent->blocked_time = is_blocked ? agent->blocked_time + crowd->seconds : 0;
    if (agent->blocked_time > BLOCKED_PATIENCE) {
        agent->blocked_time = 0;
        agent->yield_time = YIELDING_TIME;
    }
}

// Returns the body that the agent should ask to make way, or -1.
static int consider_asking(const wits_crowd* crowd, int i, wits_crowd_agent* agent) {
    bool may_ask = crowd->bodies[i].contact_count > 0 && !agent->is_crowded && agent->detour != WITS_DETOUR_CIRCLES &&
                   !(agent->footwork & WITS_FOOTWORK_DEFERS) && wits_contacts_are_outranked(crowd, i);
    const wits_agent_contact* blocker = may_ask ? wits_contacts_find_blocker(crowd, i) : NULL;
    if (!blocker || (wits_dot(crowd->bodies[blocker->other].preferred, blocker->normal) > 0 &&
                     agent->wait_time < CROWDED_PATIENCE)) {
        agent->push_time = wits_maxf(agent->push_time - crowd->seconds, 0);
        return -1;
    }
    // Two agents that keep pushing each other off their spots need to change places, however short each push is.
    agent->push_time += crowd->seconds * (wits_agent_is_travelling(agent) ? 1 : 1 + (float)agent->return_count);
    if (agent->push_time < PRESSING_PATIENCE) {
        return -1;
    }
    agent->push_time = 0;
    return blocker->other;
}

// A group that arrives from one side stops in a long tail. The tail is peeled from the outside: an agent looks for a
// better place once nobody is behind it.
static bool consider_circling(const wits_crowd* crowd, int i, wits_crowd_agent* agent) {
    if (agent->circling_time_left == 0) {
        return false;
    }
    agent->circling_time_left = wits_maxf(agent->circling_time_left - crowd->seconds, 0);
    if (!wits_agent_is_in_cluster(agent) || !wits_agent_can_walk(agent)) {
        return false;
    }
    bool is_at_edge = crowd->bodies[i].contact_count == 0 || !wits_contacts_hem_in(crowd, i, agent);
    agent->edge_time = is_at_edge ? agent->edge_time + crowd->seconds : 0;
    agent->look_count = is_at_edge ? agent->look_count : 0;
    return agent->look_count < MOST_LOOKS && agent->edge_time > CIRCLING_DELAY + (float)agent->look_count;
}

static void judge_detour(const wits_crowd* crowd, wits_crowd_agent* agent) {
    time_progress(agent, wits_route_remaining(agent, crowd->corners.items), crowd->seconds);
    agent->wait_time = wits_agent_is_in_passing_place(agent) ? 0 : agent->wait_time;
    agent->detour_time += crowd->seconds;
    agent->stall_time += crowd->seconds;
}

// Agents can land on a small ledge faster than they leave it, and then hold each other off its links. A flat level's
// recordings depend on its agents walking all the way.
static bool can_board_link(const wits_crowd* crowd, int i, const wits_crowd_agent* agent) {
    float distance = wits_distance(agent->at.point, agent->route.end.point);
    bool is_held_off =
        agent->mesh->terrain && crowd->bodies[i].contact_count > 0 && agent->wait_time > PRESSING_PATIENCE;
    return distance < BOARDING_REACH * agent->radius ||
           (is_held_off && distance < CROWDED_BOARDING_REACH * agent->radius &&
            wits_mesh_sees(agent->mesh, agent->at, agent->route.end));
}

static void judge_walk(const wits_crowd* crowd, int i, wits_crowd_agent* agent, uint8_t* step_flags) {
    bool is_travelling = wits_agent_is_travelling(agent);
    float remaining = wits_route_remaining(agent, crowd->corners.items);
    // An agent that does not brake arrives just before a step that would overshoot.
    float last_step = agent->brakes_for_goal ? 0 : wits_length(agent->velocity) * crowd->seconds;
    if (remaining <= wits_agent_stops_short(agent) + wits_maxf(agent->radius / 16, last_step)) {
        reach_route_end(crowd, agent, remaining, step_flags);
        return;
    }
    if (is_travelling && !agent->wants_path && wits_route_nears_link(&agent->route) &&
        can_board_link(crowd, i, agent)) {
        agent->wants_path = !wits_agent_is_on_layer(agent, agent->route.end.layer);
        *step_flags |= agent->wants_path ? 0 : WITS_STEP_IS_AT_LINK;
        return;
    }
    time_progress(agent, remaining, crowd->seconds);
    time_record(agent, remaining, crowd->seconds);
    if (crowd->bodies[i].is_queueing && agent->move != WITS_MOVE_STUCK) {
        agent->wait_time = wits_minf(agent->wait_time, QUEUED_WAIT);
    }
    agent->is_crowded = crowd->bodies[i].contact_count > 0 && wits_contacts_fill_target(crowd, i, agent);
    consider_yielding(crowd, i, agent);
    bool is_stuck = agent->wait_time > STUCK_PATIENCE || agent->stall_time > STALLED_PATIENCE;
    if (agent->is_crowded && agent->wait_time > CROWDED_PATIENCE) {
        end_walk(agent, remaining, step_flags);
    } else if (is_stuck && is_travelling) {
        set_move(agent, WITS_MOVE_STUCK, step_flags);
    } else if (is_stuck) {
        wits_route_rest(agent);
        agent->route.end = agent->target;
    } else if (agent->move == WITS_MOVE_STUCK && agent->wait_time == 0) {
        agent->move = WITS_MOVE_MOVING;
    }
}

static void judge_rest(const wits_crowd* crowd, wits_crowd_agent* agent, bool was_pushed) {
    if (wits_rank_is_travelling(agent->inherited_rank)) {
        agent->return_count = 0;
    }
    if (was_pushed || agent->wants_path || wits_agent_is_settled(agent)) {
        agent->wait_time = 0;
        return;
    }
    agent->wait_time += crowd->seconds;
    if (agent->wait_time > RETURN_DELAY && agent->return_count++ < WITS_MOST_RETURNS) {
        wits_route_go_back(agent, crowd->corners.items);
    } else if (agent->wait_time > RETURN_DELAY) {
        agent->return_count = WITS_MOST_RETURNS;
        wits_route_rest(agent);
    }
}

// Returns whether the agent moved.
static bool take_step(wits_crowd* crowd, int i, wits_crowd_agent* agent) {
    wits_vec2 step = crowd->steps[i];
    // An agent that is squeezed in a cluster would otherwise jitter for ever.
    float least = agent->locomotion == WITS_LOCOMOTION_RESTING ? LEAST_PUSH * agent->radius : 0;
    if (fabsf(step.x) <= least && fabsf(step.z) <= least) {
        agent->velocity = (wits_vec2){0, 0};
        return false;
    }
    wits_body* body = &crowd->bodies[i];
    bool is_alone = body->contact_count == 0;
    wits_location end = agent->at;
    if (body->is_far) {
        step = is_alone ? wits_body_slide(body, step) : wits_contacts_fit_step(crowd, i);
        end = agent->is_moved_by_game ? end : wits_body_carry_step(body, step, &agent->remainder);
    } else {
        end = is_alone ? wits_body_step_to(body, step) : wits_contacts_take_step(crowd, i);
        step = is_alone && !body->is_at_wall ? step : wits_sub(end.point, agent->at.point);
    }
    agent->is_at_wall = body->is_at_wall;
    agent->velocity = wits_scale(step, 1 / crowd->seconds);
    if (agent->is_moved_by_game) {
        return true;
    }
    agent->at = end;
    agent->height = wits_location_height(agent->mesh, end);
    crowd->points[crowd->cells.order.items[i]] = end.point;
    return true;
}

void wits_crowd_advance(void* context, wits_range range) {
    wits_crowd* crowd = context;
    wits_crowd_range* own = &crowd->ranges[range.number];
    own->request_count = 0;
    for (int i = range.begin; i < range.end; i++) {
        wits_crowd_prefetch(crowd, i, range);
        wits_crowd_agent* agent = wits_agent_of_body(crowd, i);
        agent->avoidance = crowd->bodies[i].avoidance;
        agent->inherited_rank = crowd->bodies[i].inherited_rank;
        agent->is_at_wall = crowd->bodies[i].is_at_wall;
        agent->is_jostled = crowd->bodies[i].contact_count > 0 || crowd->bodies[i].is_queueing;
        if (agent->is_paused) {
            crowd->step_flags[crowd->cells.order.items[i]] |= agent->wants_path ? WITS_STEP_WANTS_PATH : 0;
            continue;
        }
        bool has_moved = take_step(crowd, i, agent);
        uint8_t step_flags = 0;
        if (agent->detour) {
            judge_detour(crowd, agent);
        } else if (agent->locomotion == WITS_LOCOMOTION_WALKING) {
            judge_walk(crowd, i, agent, &step_flags);
        } else if (agent->locomotion == WITS_LOCOMOTION_RESTING) {
            judge_rest(crowd, agent, has_moved);
        } else if (agent->move == WITS_MOVE_IDLE &&
                   wits_length(agent->velocity) <= agent->acceleration * crowd->seconds) {
            wits_route_rest(agent);
        }
        int blocker = agent->locomotion == WITS_LOCOMOTION_WALKING ? consider_asking(crowd, i, agent) : -1;
        bool wants_to_circle = consider_circling(crowd, i, agent);
        if (blocker >= 0 || wants_to_circle || agent->detour) {
            own->requests[own->request_count++] = (wits_passing_request){i, blocker, wants_to_circle};
        }
        step_flags |= agent->wants_path ? WITS_STEP_WANTS_PATH : 0;
        if (step_flags) {
            crowd->step_flags[crowd->cells.order.items[i]] |= step_flags;
        }
    }
}
