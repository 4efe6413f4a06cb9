// The last stage: each agent takes its step, and then sees whether it has arrived, is stuck, or should go back.
#include "crowd/step/contacts.h"
#include "crowd/path/route.h"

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

static void set_move(wits_walker* walker, wits_move move, uint8_t* news) {
    *news |= walker->move != move ? WITS_NEWS_EVENT : 0;
    walker->move = (uint8_t)move;
}

static void end_walk(wits_walker* walker, float remaining, uint8_t* news) {
    if (wits_walker_is_travelling(walker)) {
        walker->left_over = remaining;
        set_move(walker, walker->is_partial ? WITS_MOVE_PARTIAL_END : WITS_MOVE_ARRIVED, news);
        walker->return_count = 0;
        walker->time_to_round = ROUNDING_TIME;
    }
    wits_route_rest(walker);
}

static float least_progress(const wits_walker* walker) {
    return wits_minf(0.5f * walker->radius, 0.25f * walker->speed * walker->pace);
}

static void time_progress(wits_walker* walker, float remaining, float seconds) {
    if (remaining < walker->mark - least_progress(walker)) {
        walker->mark = remaining;
        walker->waited = 0;
        return;
    }
    // One that is pushed far back is measured from there.
    walker->mark = wits_maxf(walker->mark, remaining - 2 * walker->radius);
    walker->waited += seconds;
}

// Winning back lost ground counts as progress, so one that goes to and fro is only caught by its record.
static void time_record(wits_walker* walker, float remaining, float seconds) {
    bool is_record = remaining < walker->best - least_progress(walker);
    walker->best = is_record ? remaining : walker->best;
    walker->stalled = is_record ? 0 : walker->stalled + seconds;
}

static void reach_route_end(wits_walker* walker, float remaining, uint8_t* news) {
    bool stops_before_link = walker->route.link.generation;
    bool is_right_there =
        !stops_before_link && wits_distance(walker->at.point, walker->route.end.point) < walker->radius / 8;
    if (is_right_there && !wits_walker_is_on_sheet(walker, walker->route.end.sheet)) {
        walker->wants_path = true;
        return;
    }
    if (!stops_before_link && !wits_same_point(walker->route.end.point, walker->target.point)) {
        walker->gait = WITS_GAIT_BRAKING; // The goal has moved on, and the way there is still being searched for.
        walker->move = WITS_MOVE_PENDING;
        return;
    }
    walker->is_crowded = false;
    wits_vec2 velocity = walker->velocity;
    bool runs_on = !walker->brakes_for_goal && wits_walker_is_travelling(walker) && !walker->is_moved_by_game;
    end_walk(walker, remaining, news);
    walker->velocity = runs_on ? velocity : walker->velocity; // For its next goal, if it has one by the next step.
}

// Whom it pushes may be cornered. Then the only way on is to let them push it back, for as long as they need to.
static void weigh_yielding(const wits_crowd* crowd, int i, wits_walker* walker) {
    if (walker->yielding > 0) {
        walker->yielding = walker->borrowed_rank > 0 ? YIELDING_TIME : walker->yielding - crowd->seconds;
        return;
    }
    bool is_balked = walker->waited > 0 && crowd->bodies[i].contact_count > 0 && wits_contacts_are_outranked(crowd, i);
    walker->balked = is_balked ? walker->balked + crowd->seconds : 0;
    if (walker->balked > BALKED_PATIENCE) {
        walker->balked = 0;
        walker->yielding = YIELDING_TIME;
    }
}

// Returns the body that it should now ask to make way, or -1.
static int weigh_asking(const wits_crowd* crowd, int i, wits_walker* walker) {
    bool may_ask = crowd->bodies[i].contact_count > 0 && !walker->is_crowded && walker->aside != WITS_ASIDE_ROUNDS &&
                   wits_contacts_are_outranked(crowd, i);
    const wits_contact* blocker = may_ask ? wits_contacts_find_blocker(crowd, i) : NULL;
    if (!blocker ||
        (wits_dot(crowd->bodies[blocker->other].wish, blocker->normal) > 0 && walker->waited < CROWDED_PATIENCE)) {
        walker->pressed = wits_maxf(walker->pressed - crowd->seconds, 0);
        return -1;
    }
    // Two that keep pushing each other off their spots need to change places, however short each push is.
    walker->pressed += crowd->seconds * (wits_walker_is_travelling(walker) ? 1 : 1 + (float)walker->return_count);
    if (walker->pressed < PRESSING_PATIENCE) {
        return -1;
    }
    walker->pressed = 0;
    return blocker->other;
}

// A group that came from one side stops short in a tail. That is peeled from the outside: each looks for a better place
// when it is left with nobody behind it.
static bool weigh_rounding(const wits_crowd* crowd, int i, wits_walker* walker) {
    if (walker->time_to_round == 0) {
        return false;
    }
    walker->time_to_round = wits_maxf(walker->time_to_round - crowd->seconds, 0);
    if (!wits_walker_is_in_pack(walker) || !wits_walker_can_walk(walker)) {
        return false;
    }
    bool is_exposed = crowd->bodies[i].contact_count == 0 || !wits_contacts_hem_in(crowd, i, walker);
    walker->exposed = is_exposed ? walker->exposed + crowd->seconds : 0;
    walker->look_count = is_exposed ? walker->look_count : 0;
    return walker->look_count < MOST_LOOKS && walker->exposed > ROUNDING_DELAY + (float)walker->look_count;
}

static void judge_aside(const wits_crowd* crowd, wits_walker* walker) {
    time_progress(walker, wits_route_remaining(walker, crowd->bends.items), crowd->seconds);
    walker->waited = wits_walker_is_in_refuge(walker) ? 0 : walker->waited;
    walker->time_aside += crowd->seconds;
    walker->stalled += crowd->seconds;
}

static void judge_walk(const wits_crowd* crowd, int i, wits_walker* walker, uint8_t* news) {
    bool is_travelling = wits_walker_is_travelling(walker);
    float remaining = wits_route_remaining(walker, crowd->bends.items);
    // One that does not brake has arrived before a step that would be cut short.
    float last_step = walker->brakes_for_goal ? 0 : wits_length(walker->velocity) * crowd->seconds;
    if (remaining <= wits_walker_stops_short(walker) + wits_maxf(walker->radius / 16, last_step)) {
        reach_route_end(walker, remaining, news);
        return;
    }
    if (is_travelling && !walker->wants_path && wits_route_nears_link(&walker->route) &&
        wits_distance(walker->at.point, walker->route.end.point) < BOARDING_REACH * walker->radius) {
        walker->wants_path = !wits_walker_is_on_sheet(walker, walker->route.end.sheet);
        *news |= walker->wants_path ? 0 : WITS_NEWS_IS_AT_LINK;
        return;
    }
    time_progress(walker, remaining, crowd->seconds);
    time_record(walker, remaining, crowd->seconds);
    if (crowd->bodies[i].is_queueing && walker->move != WITS_MOVE_STUCK) {
        walker->waited = wits_minf(walker->waited, QUEUED_WAIT);
    }
    walker->is_crowded = crowd->bodies[i].contact_count > 0 && wits_contacts_fill_target(crowd, i, walker);
    weigh_yielding(crowd, i, walker);
    bool is_stuck = walker->waited > STUCK_PATIENCE || walker->stalled > STALLED_PATIENCE;
    if (walker->is_crowded && walker->waited > CROWDED_PATIENCE) {
        end_walk(walker, remaining, news);
    } else if (is_stuck && is_travelling) {
        set_move(walker, WITS_MOVE_STUCK, news);
    } else if (is_stuck) {
        wits_route_rest(walker);
        walker->route.end = walker->target;
    } else if (walker->move == WITS_MOVE_STUCK && walker->waited == 0) {
        walker->move = WITS_MOVE_MOVING;
    }
}

static void judge_rest(const wits_crowd* crowd, wits_walker* walker, bool was_pushed) {
    if (wits_rank_is_travelling(walker->borrowed_rank)) {
        walker->return_count = 0;
    }
    if (was_pushed || walker->wants_path || wits_walker_is_settled(walker)) {
        walker->waited = 0;
        return;
    }
    walker->waited += crowd->seconds;
    if (walker->waited > RETURN_DELAY && walker->return_count++ < WITS_MOST_RETURNS) {
        wits_route_go_back(walker, crowd->bends.items);
    } else if (walker->waited > RETURN_DELAY) {
        walker->return_count = WITS_MOST_RETURNS;
        wits_route_rest(walker);
    }
}

// Returns whether it moved.
static bool take_step(wits_crowd* crowd, int i, wits_walker* walker) {
    wits_vec2 step = crowd->steps[i];
    // One that is squeezed in a pack would otherwise rattle for ever.
    float least = walker->gait == WITS_GAIT_RESTING ? LEAST_PUSH * walker->radius : 0;
    if (fabsf(step.x) <= least && fabsf(step.z) <= least) {
        walker->velocity = (wits_vec2){0, 0};
        return false;
    }
    bool is_alone = crowd->bodies[i].contact_count == 0;
    wits_location end = is_alone ? wits_body_step_to(&crowd->bodies[i], step) : wits_contacts_take_step(crowd, i);
    walker->is_at_wall = crowd->bodies[i].is_at_wall;
    // Far from the origin, the difference of two positions is too coarse to carry a slow agent's velocity.
    step = is_alone && !walker->is_at_wall ? step : wits_sub(end.point, walker->at.point);
    walker->velocity = wits_scale(step, 1 / crowd->seconds);
    if (walker->is_moved_by_game) {
        return true;
    }
    walker->at = end;
    walker->height = wits_location_height(walker->mesh, end);
    crowd->points[crowd->cells.order.items[i]] = end.point;
    return true;
}

void wits_crowd_advance(void* context, wits_range range) {
    wits_crowd* crowd = context;
    wits_crowd_range* own = &crowd->ranges[range.number];
    own->tangle_count = 0;
    for (int i = range.begin; i < range.end; i++) {
        wits_crowd_prefetch(crowd, i, range);
        wits_walker* walker = wits_crowd_walker(crowd, i);
        walker->dodge = crowd->bodies[i].dodge;
        walker->borrowed_rank = crowd->bodies[i].borrowed_rank;
        walker->is_at_wall = crowd->bodies[i].is_at_wall;
        walker->is_jostled = crowd->bodies[i].contact_count > 0 || crowd->bodies[i].is_queueing;
        if (walker->is_paused) {
            crowd->news[crowd->cells.order.items[i]] |= walker->wants_path ? WITS_NEWS_WANTS_PATH : 0;
            continue;
        }
        bool has_moved = take_step(crowd, i, walker);
        uint8_t news = 0;
        if (walker->aside) {
            judge_aside(crowd, walker);
        } else if (walker->gait == WITS_GAIT_WALKING) {
            judge_walk(crowd, i, walker, &news);
        } else if (walker->gait == WITS_GAIT_RESTING) {
            judge_rest(crowd, walker, has_moved);
        } else if (walker->move == WITS_MOVE_IDLE &&
                   wits_length(walker->velocity) <= walker->acceleration * crowd->seconds) {
            wits_route_rest(walker);
        }
        int blocker = walker->gait == WITS_GAIT_WALKING ? weigh_asking(crowd, i, walker) : -1;
        bool looks_round = weigh_rounding(crowd, i, walker);
        if (blocker >= 0 || looks_round || walker->aside) {
            own->tangles[own->tangle_count++] = (wits_tangle){i, blocker, looks_round};
        }
        news |= walker->wants_path ? WITS_NEWS_WANTS_PATH : 0;
        if (news) {
            crowd->news[crowd->cells.order.items[i]] |= news;
        }
    }
}
