#include "crowd/passing/passing_plan.h"

#include "crowd/passing/goal_cluster.h"
#include "crowd/passing/passing_place.h"
#include "crowd/path/route.h"

// In seconds.
#define ASIDE_PATIENCE 2.0f // Without progress, by either of the two.
#define LEG_PATIENCE 0.5f   // Without progress.
#define LONGEST_ASIDE 30.0f

typedef struct planner {
    wits_survey survey;
    wits_passing_plan plan;
} planner;

static int slot_of(const wits_crowd* crowd, const wits_crowd_agent* agent) {
    return (int)(agent - crowd->agents);
}

static void send_aside(planner* self, const wits_crowd_agent* agent, wits_location refuge, wits_aside aside,
                       const wits_crowd_agent* partner) {
    const wits_crowd* crowd = self->survey.crowd;
    WITS_ASSERT(self->plan.sidestep_count < WITS_COUNT_OF(self->plan.sidesteps));
    self->plan.sidesteps[self->plan.sidestep_count++] =
        (wits_sidestep){slot_of(crowd, agent), slot_of(crowd, partner), refuge, aside};
}

static wits_location end_of(const wits_trail* trail) {
    return trail->places[trail->count - 1];
}

// A refuge beyond the other's goal is only good for one that need not come back that way.
static bool find_refuge_short_of_goal(planner* self, const wits_crowd_agent* agent, const wits_crowd_agent* other,
                                      wits_trail* way) {
    wits_trail route;
    wits_trail_of_route(&route, other, self->survey.crowd->bends.items);
    const wits_vec2* goal = other->aside ? NULL : &other->route.end.point;
    bool is_at_goal = goal && wits_distance(agent->at.point, *goal) < 1.1f * (agent->radius + other->radius);
    return !is_at_goal && wits_find_refuge(&self->survey, agent, other, &route, goal, way);
}

static bool is_walking_at(const wits_crowd* crowd, const wits_crowd_agent* agent, const wits_crowd_agent* other) {
    wits_vec2 ahead = wits_sub(wits_route_aim(&agent->route, crowd->bends.items), agent->at.point);
    return agent->gait == WITS_GAIT_WALKING && wits_dot(ahead, wits_sub(other->at.point, agent->at.point)) > 0;
}

// Whichever has the nearer refuge takes it.
static bool plan_sidestep(planner* self, const wits_crowd_agent* asker, const wits_crowd_agent* blocker) {
    wits_trail theirs;
    wits_trail own;
    bool can_blocker = find_refuge_short_of_goal(self, blocker, asker, &theirs);
    bool can_asker = !asker->aside && is_walking_at(self->survey.crowd, blocker, asker) &&
                     find_refuge_short_of_goal(self, asker, blocker, &own);
    if (can_asker && (!can_blocker || own.count < theirs.count)) {
        send_aside(self, asker, end_of(&own), WITS_ASIDE_WAITS, blocker);
    } else if (can_blocker) {
        send_aside(self, blocker, end_of(&theirs), WITS_ASIDE_WAITS, asker);
    }
    return can_asker || can_blocker;
}

// The asker backs off the blocker's way out, and the blocker goes along that until it is clear of the asker's way in.
static bool plan_swap(planner* self, const wits_crowd_agent* asker, const wits_crowd_agent* blocker) {
    wits_trail out;
    wits_trail back;
    if (asker->aside || !wits_find_way_out(&self->survey, blocker, asker, &out) ||
        !wits_find_refuge(&self->survey, asker, blocker, &out, NULL, &back)) {
        return false;
    }
    wits_trail on;
    wits_trail_of_route(&on, asker, self->survey.crowd->bends.items);
    float room = wits_passing_room(asker, blocker);
    for (const wits_location* place = out.places; place < out.places + out.count; place++) {
        if (wits_trail_distance(&back, place->point) >= room && wits_trail_distance(&on, place->point) >= room) {
            send_aside(self, asker, end_of(&back), WITS_ASIDE_LEADS, blocker);
            send_aside(self, blocker, *place, WITS_ASIDE_WAITS, asker);
            return true;
        }
    }
    return false;
}

// The last resort clears the way, though the two may have to change places later.
static void plan_retreat(planner* self, const wits_crowd_agent* asker, const wits_crowd_agent* blocker) {
    wits_trail route;
    wits_trail way;
    wits_trail_of_route(&route, asker, self->survey.crowd->bends.items);
    if (wits_find_refuge(&self->survey, blocker, asker, &route, NULL, &way)) {
        send_aside(self, blocker, end_of(&way), WITS_ASIDE_WAITS, asker);
    }
}

static void plan_passing(planner* self, const wits_crowd_agent* asker, const wits_crowd_agent* blocker) {
    wits_vec2 spot = blocker->gait == WITS_GAIT_RESTING ? blocker->route.end.point : blocker->target.point;
    bool want_same_spot = wits_distance(spot, asker->route.end.point) < asker->radius + blocker->radius;
    bool has_given_up = !wits_agent_is_travelling(asker) && asker->return_count >= WITS_MOST_RETURNS;
    if (has_given_up || !wits_agent_can_walk(blocker) || asker->wants_path || blocker->aside || blocker->is_crowded ||
        blocker->gait == WITS_GAIT_BRAKING || (want_same_spot && !asker->aside)) {
        return;
    }
    if (!plan_sidestep(self, asker, blocker) && !plan_swap(self, asker, blocker)) {
        plan_retreat(self, asker, blocker);
    }
}

static bool plan_leg(planner* self, const wits_crowd_agent* agent) {
    wits_location leg_end;
    if (!wits_find_way_round(&self->survey, agent, &leg_end)) {
        return false;
    }
    send_aside(self, agent, leg_end, WITS_ASIDE_ROUNDS, agent);
    return true;
}

static bool can_flood(const planner* self) {
    return self->survey.crowd->flood_debt < 0;
}

static bool is_done_rounding(planner* self, const wits_crowd_agent* agent) {
    bool is_leg_over =
        agent->waited > LEG_PATIENCE || wits_distance(agent->at.point, agent->route.end.point) < 0.9f * agent->radius;
    return is_leg_over && (agent->time_to_round == 0 || (can_flood(self) && !plan_leg(self, agent)));
}

static bool has_gone_by(const wits_crowd* crowd, const wits_crowd_agent* partner, const wits_crowd_agent* agent) {
    wits_trail route;
    wits_trail_of_route(&route, partner, crowd->bends.items);
    float distance = wits_distance(partner->at.point, agent->at.point);
    return wits_trail_distance(&route, agent->at.point) >= 0.99f * distance &&
           distance > 1.4f * (agent->radius + partner->radius);
}

static bool is_done_waiting(const wits_crowd* crowd, const wits_crowd_agent* agent) {
    const wits_crowd_agent* partner = &crowd->agents[agent->partner];
    if (agent->waited > ASIDE_PATIENCE || agent->time_aside > LONGEST_ASIDE) {
        return true;
    }
    bool is_swapping = partner->aside && partner->partner == slot_of(crowd, agent);
    if (partner->wants_path || (is_swapping && partner->aside == WITS_ASIDE_LEADS)) {
        return false;
    }
    if (partner->gait != WITS_GAIT_WALKING) {
        return true;
    }
    bool is_in_vain = wits_minf(partner->waited, agent->time_aside) > ASIDE_PATIENCE;
    return wits_agent_is_in_refuge(agent) &&
           (is_in_vain || wits_agent_is_in_refuge(partner) || has_gone_by(crowd, partner, agent));
}

wits_passing_plan wits_plan_passing(const wits_crowd* crowd, wits_tangle tangle) {
    planner self = {.survey.crowd = crowd, .plan.tangle = tangle};
    const wits_crowd_agent* agent = wits_agent_of_body(crowd, tangle.body);
    if (agent->aside &&
        (agent->aside == WITS_ASIDE_ROUNDS ? is_done_rounding(&self, agent) : is_done_waiting(crowd, agent))) {
        self.plan.resumes = true;
    } else if (can_flood(&self) && tangle.looks_round) {
        self.plan.has_looked = true;
        plan_leg(&self, agent);
    } else if (can_flood(&self) && tangle.blocker >= 0) {
        plan_passing(&self, agent, wits_agent_of_body(crowd, tangle.blocker));
    }
    self.plan.work = self.survey.work;
    return self.plan;
}
