// The last stage: each agent takes its step, and then sees whether it has arrived, is stuck, or should go back.
#include "crowd/contacts.h"
#include "crowd/route.h"

// In seconds without progress.
#define CROWDED_PATIENCE 0.6f
#define BALKED_PATIENCE 1.5f
#define STUCK_PATIENCE 3.0f
// In seconds since the last push.
#define RETURN_DELAY 0.4f
#define YIELDING_TIME 1.0f

enum {
    // Those who keep displacing each other must stop some time.
    MOST_RETURNS = 10
};

static void set_move(wits_walker* walker, wits_move move, uint8_t* news) {
    *news |= walker->move != move ? WITS_NEWS_EVENT : 0;
    walker->move = (uint8_t)move;
}

static void end_walk(wits_walker* walker, uint8_t* news) {
    if (wits_walker_is_travelling(walker)) {
        set_move(walker, walker->is_partial ? WITS_MOVE_PARTIAL_END : WITS_MOVE_ARRIVED, news);
        walker->return_count = 0;
    }
    wits_route_rest(walker);
}

static void time_progress(wits_walker* walker, float remaining, float seconds) {
    float enough = wits_minf(0.5f * walker->radius, 0.25f * walker->speed * walker->pace);
    if (remaining < walker->mark - enough) {
        walker->mark = remaining;
        walker->waited = 0;
        walker->move = walker->move == WITS_MOVE_STUCK ? WITS_MOVE_MOVING : walker->move;
        return;
    }
    // One that is pushed far back is measured from there.
    walker->mark = wits_maxf(walker->mark, remaining - 2 * walker->radius);
    walker->waited += seconds;
}

static void reach_route_end(wits_walker* walker, uint8_t* news) {
    if (!wits_same_point(walker->route.end.point, walker->target.point)) {
        walker->gait = WITS_GAIT_BRAKING; // The goal has moved on, and the way there is still being searched for.
        walker->move = WITS_MOVE_PENDING;
        return;
    }
    walker->is_crowded = false;
    end_walk(walker, news);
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

static void judge_walk(const wits_crowd* crowd, int i, wits_walker* walker, uint8_t* news) {
    bool is_travelling = wits_walker_is_travelling(walker);
    float remaining = wits_route_remaining(walker, crowd->searches.bends.items);
    if (remaining <= (is_travelling ? walker->stopping_distance : 0) + walker->radius / 16) {
        reach_route_end(walker, news);
        return;
    }
    time_progress(walker, remaining, crowd->seconds);
    walker->is_crowded = crowd->bodies[i].contact_count > 0 && wits_contacts_fill_target(crowd, i, walker);
    weigh_yielding(crowd, i, walker);
    if (walker->is_crowded && walker->waited > CROWDED_PATIENCE) {
        end_walk(walker, news);
    } else if (walker->waited > STUCK_PATIENCE && is_travelling) {
        set_move(walker, WITS_MOVE_STUCK, news);
    } else if (walker->waited > STUCK_PATIENCE) {
        wits_route_rest(walker);
        walker->route.end = walker->target;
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
    if (walker->waited > RETURN_DELAY && walker->return_count++ < MOST_RETURNS) {
        wits_route_go_back(walker, crowd->searches.bends.items);
    } else if (walker->waited > RETURN_DELAY) {
        walker->return_count = MOST_RETURNS;
        wits_route_rest(walker);
    }
}

// Returns whether it moved.
static bool take_step(wits_crowd* crowd, int i, wits_walker* walker) {
    wits_vec2 step = crowd->steps[i];
    if (step.x == 0 && step.z == 0) {
        walker->velocity = step;
        return false;
    }
    bool is_alone = crowd->bodies[i].contact_count == 0;
    wits_location end = is_alone ? wits_walker_step_to(walker, step) : wits_contacts_take_step(crowd, i, walker);
    // Far from the origin, the difference of two positions is too coarse to carry a slow agent's velocity.
    step = is_alone && !walker->is_at_wall ? step : wits_sub(end.point, walker->at.point);
    walker->velocity = wits_scale(step, 1 / crowd->seconds);
    walker->at = end;
    walker->height = wits_location_height(walker->mesh, end);
    crowd->points[crowd->cells.order.items[i]] = end.point;
    return true;
}

void wits_crowd_advance(void* context, wits_range range) {
    wits_crowd* crowd = context;
    for (int i = range.begin; i < range.end; i++) {
        wits_crowd_prefetch(crowd, i, range);
        wits_walker* walker = wits_crowd_walker(crowd, i);
        bool has_moved = take_step(crowd, i, walker);
        uint8_t news = 0;
        if (walker->gait == WITS_GAIT_WALKING) {
            judge_walk(crowd, i, walker, &news);
        } else if (walker->gait == WITS_GAIT_RESTING) {
            judge_rest(crowd, walker, has_moved);
        } else if (walker->move == WITS_MOVE_IDLE &&
                   wits_length(walker->velocity) <= walker->acceleration * crowd->seconds) {
            wits_route_rest(walker);
        }
        news |= walker->wants_path ? WITS_NEWS_WANTS_PATH : 0;
        if (news) {
            crowd->news[crowd->cells.order.items[i]] = news;
        }
    }
}
