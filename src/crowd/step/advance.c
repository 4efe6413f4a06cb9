// The last stage: each agent takes its step, and then sees whether it has arrived, is stuck, or should go back.
#include "crowd/path/route.h"
#include "crowd/step/contacts.h"

// In seconds without progress.
#define CROWDED_PATIENCE 0.6f
#define BALKED_PATIENCE 1.5f
#define STUCK_PATIENCE 3.0f
#define QUEUED_WAIT 2.1f // The most that waiting its turn counts as.
// In seconds without coming nearer than ever before.
#define STALLED_PATIENCE 15.0f
// In seconds of pushing someone along.
#define PRESSING_PATIENCE 0.7f
// In seconds since it arrived.
#define ROUNDING_TIME 15.0f
// In seconds at the edge of a pack.
#define ROUNDING_DELAY 0.2f
// In seconds since the last push.
#define RETURN_DELAY 0.4f
#define YIELDING_TIME 1.0f
// In radii.
#define LEAST_PUSH 0.002f
#define BOARDING_REACH 0.5f

enum {
    MOST_LOOKS = 3 // A second apart, since those who still walk may be in the way at first.
};

static void set_move(wits_crowd_agent* agent, wits_move move, uint8_t* news) {
    *news |= agent->move != move ? WITS_NEWS_EVENT : 0;
    agent->move = (uint8_t)move;
}

static void end_walk(wits_crowd_agent* agent, float remaining, uint8_t* news) {
    if (wits_agent_is_travelling(agent)) {
        agent->left_over = remaining;
        set_move(agent, agent->is_partial ? WITS_MOVE_PARTIAL_END : WITS_MOVE_ARRIVED, news);
        agent->return_count = 0;
        agent->time_to_round = ROUNDING_TIME;
    }
    wits_route_rest(agent);
}

static float least_progress(const wits_crowd_agent* agent) {
    return wits_minf(0.5f * agent->radius, 0.25f * agent->speed * agent->pace);
}

static void time_progress(wits_crowd_agent* agent, float remaining, float seconds) {
    if (remaining < agent->mark - least_progress(agent)) {
        agent->mark = remaining;
        agent->waited = 0;
        return;
    }
    // One that is pushed far back is measured from there.
    agent->mark = wits_maxf(agent->mark, remaining - 2 * agent->radius);
    agent->waited += seconds;
}

// Winning back lost ground counts as progress, so one that goes to and fro is only caught by its record.
static void time_record(wits_crowd_agent* agent, float remaining, float seconds) {
    bool is_record = remaining < agent->best - least_progress(agent);
    agent->best = is_record ? remaining : agent->best;
    agent->stalled = is_record ? 0 : agent->stalled + seconds;
}

static void reach_route_end(wits_crowd_agent* agent, float remaining, uint8_t* news) {
    bool stops_before_link = agent->route.link.generation;
    bool is_right_there =
        !stops_before_link && wits_distance(agent->at.point, agent->route.end.point) < agent->radius / 8;
    if (is_right_there && !wits_agent_is_on_layer(agent, agent->route.end.layer)) {
        agent->wants_path = true;
        return;
    }
    if (!stops_before_link && !wits_same_point(agent->route.end.point, agent->target.point)) {
        agent->gait = WITS_GAIT_BRAKING; // The goal has moved on, and the way there is still being searched for.
        agent->move = WITS_MOVE_PENDING;
        return;
    }
    agent->is_crowded = false;
    wits_vec2 velocity = agent->velocity;
    bool runs_on = !agent->brakes_for_goal && wits_agent_is_travelling(agent) && !agent->is_moved_by_game;
    end_walk(agent, remaining, news);
    agent->velocity = runs_on ? velocity : agent->velocity; // For its next goal, if it has one by the next step.
}

// Whom it pushes may be cornered. Then the only way on is to let them push it back, for as long as they need to.
static void weigh_yielding(const wits_crowd* crowd, int i, wits_crowd_agent* agent) {
    if (agent->yielding > 0) {
        agent->yielding = agent->borrowed_rank > 0 ? YIELDING_TIME : agent->yielding - crowd->seconds;
        return;
    }
    bool is_balked = agent->waited > 0 && crowd->bodies[i].contact_count > 0 && wits_contacts_are_outranked(crowd, i);
    agent->balked = is_balked ? agent->balked + crowd->seconds : 0;
    if (agent->balked > BALKED_PATIENCE) {
        agent->balked = 0;
        agent->yielding = YIELDING_TIME;
    }
}

// Returns the body that it should now ask to make way, or -1.
static int weigh_asking(const wits_crowd* crowd, int i, wits_crowd_agent* agent) {
    bool may_ask = crowd->bodies[i].contact_count > 0 && !agent->is_crowded && agent->aside != WITS_ASIDE_ROUNDS &&
                   wits_contacts_are_outranked(crowd, i);
    const wits_contact* blocker = may_ask ? wits_contacts_find_blocker(crowd, i) : NULL;
    if (!blocker ||
        (wits_dot(crowd->bodies[blocker->other].wish, blocker->normal) > 0 && agent->waited < CROWDED_PATIENCE)) {
        agent->pressed = wits_maxf(agent->pressed - crowd->seconds, 0);
        return -1;
    }
    // Two that keep pushing each other off their spots need to change places, however short each push is.
    agent->pressed += crowd->seconds * (wits_agent_is_travelling(agent) ? 1 : 1 + (float)agent->return_count);
    if (agent->pressed < PRESSING_PATIENCE) {
        return -1;
    }
    agent->pressed = 0;
    return blocker->other;
}

// A group that came from one side stops short in a tail. That is peeled from the outside: each looks for a better place
// when it is left with nobody behind it.
static bool weigh_rounding(const wits_crowd* crowd, int i, wits_crowd_agent* agent) {
    if (agent->time_to_round == 0) {
        return false;
    }
    agent->time_to_round = wits_maxf(agent->time_to_round - crowd->seconds, 0);
    if (!wits_agent_is_in_pack(agent) || !wits_agent_can_walk(agent)) {
        return false;
    }
    bool is_exposed = crowd->bodies[i].contact_count == 0 || !wits_contacts_hem_in(crowd, i, agent);
    agent->exposed = is_exposed ? agent->exposed + crowd->seconds : 0;
    agent->look_count = is_exposed ? agent->look_count : 0;
    return agent->look_count < MOST_LOOKS && agent->exposed > ROUNDING_DELAY + (float)agent->look_count;
}

static void judge_aside(const wits_crowd* crowd, wits_crowd_agent* agent) {
    time_progress(agent, wits_route_remaining(agent, crowd->bends.items), crowd->seconds);
    agent->waited = wits_agent_is_in_refuge(agent) ? 0 : agent->waited;
    agent->time_aside += crowd->seconds;
    agent->stalled += crowd->seconds;
}

static void judge_walk(const wits_crowd* crowd, int i, wits_crowd_agent* agent, uint8_t* news) {
    bool is_travelling = wits_agent_is_travelling(agent);
    float remaining = wits_route_remaining(agent, crowd->bends.items);
    // One that does not brake has arrived before a step that would be cut short.
    float last_step = agent->brakes_for_goal ? 0 : wits_length(agent->velocity) * crowd->seconds;
    if (remaining <= wits_agent_stops_short(agent) + wits_maxf(agent->radius / 16, last_step)) {
        reach_route_end(agent, remaining, news);
        return;
    }
    if (is_travelling && !agent->wants_path && wits_route_nears_link(&agent->route) &&
        wits_distance(agent->at.point, agent->route.end.point) < BOARDING_REACH * agent->radius) {
        agent->wants_path = !wits_agent_is_on_layer(agent, agent->route.end.layer);
        *news |= agent->wants_path ? 0 : WITS_NEWS_IS_AT_LINK;
        return;
    }
    time_progress(agent, remaining, crowd->seconds);
    time_record(agent, remaining, crowd->seconds);
    if (crowd->bodies[i].is_queueing && agent->move != WITS_MOVE_STUCK) {
        agent->waited = wits_minf(agent->waited, QUEUED_WAIT);
    }
    agent->is_crowded = crowd->bodies[i].contact_count > 0 && wits_contacts_fill_target(crowd, i, agent);
    weigh_yielding(crowd, i, agent);
    bool is_stuck = agent->waited > STUCK_PATIENCE || agent->stalled > STALLED_PATIENCE;
    if (agent->is_crowded && agent->waited > CROWDED_PATIENCE) {
        end_walk(agent, remaining, news);
    } else if (is_stuck && is_travelling) {
        set_move(agent, WITS_MOVE_STUCK, news);
    } else if (is_stuck) {
        wits_route_rest(agent);
        agent->route.end = agent->target;
    } else if (agent->move == WITS_MOVE_STUCK && agent->waited == 0) {
        agent->move = WITS_MOVE_MOVING;
    }
}

static void judge_rest(const wits_crowd* crowd, wits_crowd_agent* agent, bool was_pushed) {
    if (wits_rank_is_travelling(agent->borrowed_rank)) {
        agent->return_count = 0;
    }
    if (was_pushed || agent->wants_path || wits_agent_is_settled(agent)) {
        agent->waited = 0;
        return;
    }
    agent->waited += crowd->seconds;
    if (agent->waited > RETURN_DELAY && agent->return_count++ < WITS_MOST_RETURNS) {
        wits_route_go_back(agent, crowd->bends.items);
    } else if (agent->waited > RETURN_DELAY) {
        agent->return_count = WITS_MOST_RETURNS;
        wits_route_rest(agent);
    }
}

// Returns whether it moved.
static bool take_step(wits_crowd* crowd, int i, wits_crowd_agent* agent) {
    wits_vec2 step = crowd->steps[i];
    // One that is squeezed in a pack would otherwise rattle for ever.
    float least = agent->gait == WITS_GAIT_RESTING ? LEAST_PUSH * agent->radius : 0;
    if (fabsf(step.x) <= least && fabsf(step.z) <= least) {
        agent->velocity = (wits_vec2){0, 0};
        return false;
    }
    bool is_alone = crowd->bodies[i].contact_count == 0;
    wits_location end = is_alone ? wits_body_step_to(&crowd->bodies[i], step) : wits_contacts_take_step(crowd, i);
    agent->is_at_wall = crowd->bodies[i].is_at_wall;
    // Far from the origin, the difference of two positions is too coarse to carry a slow agent's velocity.
    step = is_alone && !agent->is_at_wall ? step : wits_sub(end.point, agent->at.point);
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
    own->tangle_count = 0;
    for (int i = range.begin; i < range.end; i++) {
        wits_crowd_prefetch(crowd, i, range);
        wits_crowd_agent* agent = wits_agent_of_body(crowd, i);
        agent->dodge = crowd->bodies[i].dodge;
        agent->borrowed_rank = crowd->bodies[i].borrowed_rank;
        agent->is_at_wall = crowd->bodies[i].is_at_wall;
        agent->is_jostled = crowd->bodies[i].contact_count > 0 || crowd->bodies[i].is_queueing;
        if (agent->is_paused) {
            crowd->news[crowd->cells.order.items[i]] |= agent->wants_path ? WITS_NEWS_WANTS_PATH : 0;
            continue;
        }
        bool has_moved = take_step(crowd, i, agent);
        uint8_t news = 0;
        if (agent->aside) {
            judge_aside(crowd, agent);
        } else if (agent->gait == WITS_GAIT_WALKING) {
            judge_walk(crowd, i, agent, &news);
        } else if (agent->gait == WITS_GAIT_RESTING) {
            judge_rest(crowd, agent, has_moved);
        } else if (agent->move == WITS_MOVE_IDLE &&
                   wits_length(agent->velocity) <= agent->acceleration * crowd->seconds) {
            wits_route_rest(agent);
        }
        int blocker = agent->gait == WITS_GAIT_WALKING ? weigh_asking(crowd, i, agent) : -1;
        bool looks_round = weigh_rounding(crowd, i, agent);
        if (blocker >= 0 || looks_round || agent->aside) {
            own->tangles[own->tangle_count++] = (wits_tangle){i, blocker, looks_round};
        }
        news |= agent->wants_path ? WITS_NEWS_WANTS_PATH : 0;
        if (news) {
            crowd->news[crowd->cells.order.items[i]] |= news;
        }
    }
}
