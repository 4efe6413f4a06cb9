// Where pushing cannot get two agents past each other, one walks to a refuge and waits there for the other to go by.
// If one is cornered, both do. Those at the tail of a pack are sent round it in the same way. This reads and writes
// pairs of agents, so it runs on one thread, and only for the few that the last stage listed.
#include "crowd/pack.h"
#include "crowd/refuge.h"
#include "crowd/route.h"

// In seconds.
#define ASIDE_PATIENCE 2.0f // Without progress, by either of the two.
#define LEG_PATIENCE 0.5f   // Without progress.
#define LONGEST_ASIDE 30.0f

enum {
    // For floods, in each step. A plan is always finished, and what it overran is taken from the next steps.
    BASE_BUDGET = 512,
    AGENTS_FOR_A_UNIT = 4,
};

static int slot_of(const wits_crowd* crowd, const wits_walker* walker) {
    return (int)(walker - crowd->walkers);
}

static void send_aside(wits_crowd* crowd, wits_walker* walker, wits_location refuge, wits_aside aside,
                       const wits_walker* partner) {
    wits_route_step_aside(walker, crowd->bends.items, refuge, aside);
    walker->partner = slot_of(crowd, partner);
    wits_searches_join(&crowd->searches, slot_of(crowd, walker));
}

static wits_location end_of(const wits_trail* trail) {
    return trail->places[trail->count - 1];
}

// A refuge beyond the other's goal is only good for one that need not come back that way.
static bool find_refuge_short_of_goal(wits_crowd* crowd, const wits_walker* walker, const wits_walker* other,
                                      wits_trail* way) {
    wits_trail route;
    wits_trail_of_route(&route, other, crowd->bends.items);
    const wits_vec2* goal = other->aside ? NULL : &other->route.end.point;
    bool is_at_goal = goal && wits_distance(walker->at.point, *goal) < 1.1f * (walker->radius + other->radius);
    return !is_at_goal && wits_find_refuge(crowd, walker, other, &route, goal, way);
}

static bool is_walking_at(const wits_crowd* crowd, const wits_walker* walker, const wits_walker* other) {
    wits_vec2 ahead = wits_sub(wits_route_aim(&walker->route, crowd->bends.items), walker->at.point);
    return walker->gait == WITS_GAIT_WALKING && wits_dot(ahead, wits_sub(other->at.point, walker->at.point)) > 0;
}

// Whichever has the nearer refuge takes it.
static bool plan_sidestep(wits_crowd* crowd, wits_walker* asker, wits_walker* blocker) {
    wits_trail theirs;
    wits_trail own;
    bool can_blocker = find_refuge_short_of_goal(crowd, blocker, asker, &theirs);
    bool can_asker =
        !asker->aside && is_walking_at(crowd, blocker, asker) && find_refuge_short_of_goal(crowd, asker, blocker, &own);
    if (can_asker && (!can_blocker || own.count < theirs.count)) {
        send_aside(crowd, asker, end_of(&own), WITS_ASIDE_WAITS, blocker);
    } else if (can_blocker) {
        send_aside(crowd, blocker, end_of(&theirs), WITS_ASIDE_WAITS, asker);
    }
    return can_asker || can_blocker;
}

// The asker backs off the blocker's way out, and the blocker goes along that until it is clear of the asker's way in.
static bool plan_swap(wits_crowd* crowd, wits_walker* asker, wits_walker* blocker) {
    wits_trail out;
    wits_trail back;
    if (asker->aside || !wits_find_way_out(crowd, blocker, asker, &out) ||
        !wits_find_refuge(crowd, asker, blocker, &out, NULL, &back)) {
        return false;
    }
    wits_trail on;
    wits_trail_of_route(&on, asker, crowd->bends.items);
    float room = wits_passing_room(asker, blocker);
    for (const wits_location* place = out.places; place < out.places + out.count; place++) {
        if (wits_trail_distance(&back, place->point) >= room && wits_trail_distance(&on, place->point) >= room) {
            send_aside(crowd, asker, end_of(&back), WITS_ASIDE_LEADS, blocker);
            send_aside(crowd, blocker, *place, WITS_ASIDE_WAITS, asker);
            return true;
        }
    }
    return false;
}

// The last resort clears the way, though the two may have to change places later.
static void plan_retreat(wits_crowd* crowd, const wits_walker* asker, wits_walker* blocker) {
    wits_trail route;
    wits_trail way;
    wits_trail_of_route(&route, asker, crowd->bends.items);
    if (wits_find_refuge(crowd, blocker, asker, &route, NULL, &way)) {
        send_aside(crowd, blocker, end_of(&way), WITS_ASIDE_WAITS, asker);
    }
}

static void plan_passing(wits_crowd* crowd, wits_walker* asker, wits_walker* blocker) {
    wits_vec2 spot = blocker->gait == WITS_GAIT_RESTING ? blocker->route.end.point : blocker->target.point;
    bool want_same_spot = wits_distance(spot, asker->route.end.point) < asker->radius + blocker->radius;
    bool has_given_up = !wits_walker_is_travelling(asker) && asker->return_count >= WITS_MOST_RETURNS;
    if (has_given_up || !wits_walker_can_walk(blocker) || asker->wants_path || blocker->aside || blocker->is_crowded ||
        blocker->gait == WITS_GAIT_BRAKING || (want_same_spot && !asker->aside)) {
        return;
    }
    if (!plan_sidestep(crowd, asker, blocker) && !plan_swap(crowd, asker, blocker)) {
        plan_retreat(crowd, asker, blocker);
    }
}

static bool plan_leg(wits_crowd* crowd, wits_walker* walker) {
    wits_location leg_end;
    if (!wits_find_way_round(crowd, walker, &leg_end)) {
        return false;
    }
    send_aside(crowd, walker, leg_end, WITS_ASIDE_ROUNDS, walker);
    return true;
}

static bool is_done_rounding(wits_crowd* crowd, wits_walker* walker) {
    bool is_leg_over = walker->waited > LEG_PATIENCE ||
                       wits_distance(walker->at.point, walker->route.end.point) < 0.9f * walker->radius;
    return is_leg_over && (walker->time_to_round == 0 || (crowd->flood_debt < 0 && !plan_leg(crowd, walker)));
}

static bool has_gone_by(const wits_crowd* crowd, const wits_walker* partner, const wits_walker* walker) {
    wits_trail route;
    wits_trail_of_route(&route, partner, crowd->bends.items);
    float distance = wits_distance(partner->at.point, walker->at.point);
    return wits_trail_distance(&route, walker->at.point) >= 0.99f * distance &&
           distance > 1.4f * (walker->radius + partner->radius);
}

static bool is_done_waiting(const wits_crowd* crowd, const wits_walker* walker) {
    const wits_walker* partner = &crowd->walkers[walker->partner];
    if (walker->waited > ASIDE_PATIENCE || walker->time_aside > LONGEST_ASIDE) {
        return true;
    }
    bool is_swapping = partner->aside && partner->partner == slot_of(crowd, walker);
    if (partner->wants_path || (is_swapping && partner->aside == WITS_ASIDE_LEADS)) {
        return false;
    }
    if (partner->gait != WITS_GAIT_WALKING) {
        return true;
    }
    bool is_in_vain = wits_minf(partner->waited, walker->time_aside) > ASIDE_PATIENCE;
    return wits_walker_is_in_refuge(walker) &&
           (is_in_vain || wits_walker_is_in_refuge(partner) || has_gone_by(crowd, partner, walker));
}

static void untangle(wits_crowd* crowd, const wits_tangle* tangle) {
    wits_walker* walker = wits_crowd_walker(crowd, tangle->body);
    if (walker->aside &&
        (walker->aside == WITS_ASIDE_ROUNDS ? is_done_rounding(crowd, walker) : is_done_waiting(crowd, walker))) {
        wits_route_resume(walker);
        wits_searches_join(&crowd->searches, slot_of(crowd, walker));
    } else if (crowd->flood_debt < 0 && tangle->looks_round) {
        walker->look_count++;
        plan_leg(crowd, walker);
    } else if (crowd->flood_debt < 0 && tangle->blocker >= 0) {
        plan_passing(crowd, walker, wits_crowd_walker(crowd, tangle->blocker));
    }
}

void wits_crowd_arrange_passing(wits_crowd* crowd) {
    int range_count = wits_range_count(crowd->cells.order.count, WITS_CROWD_GRAIN);
    crowd->flood_debt -= BASE_BUDGET + crowd->cells.order.count / AGENTS_FOR_A_UNIT;
    for (const wits_crowd_range* range = crowd->ranges; range < crowd->ranges + range_count; range++) {
        for (const wits_tangle* tangle = range->tangles; tangle < range->tangles + range->tangle_count; tangle++) {
            untangle(crowd, tangle);
        }
    }
    crowd->flood_debt = wits_maxi(crowd->flood_debt, 0);
}
