// Chooses how two blocked agents pass (sidestep, swap or retreat), and when a detour ends.
#include "crowd/passing/passing_plan.h"

#include "crowd/passing/passing_place.h"
#include "crowd/path/route.h"

// In seconds.
#define DETOUR_PATIENCE 2.0f // Without progress by either agent.
#define LONGEST_WAIT 30.0f

typedef struct planner {
    wits_flood_work effort;
    wits_passing_plan plan;
} planner;

static int slot_of(const wits_crowd* crowd, const wits_crowd_agent* agent) {
    return (int)(agent - crowd->agents);
}

static void send_on_detour(planner* self, const wits_crowd_agent* agent, wits_location passing_place,
                           wits_detour detour, const wits_crowd_agent* partner) {
    const wits_crowd* crowd = self->effort.crowd;
    WITS_ASSERT(self->plan.sidestep_count < WITS_COUNT_OF(self->plan.sidesteps));
    self->plan.sidesteps[self->plan.sidestep_count++] =
        (wits_sidestep){slot_of(crowd, agent), slot_of(crowd, partner), passing_place, detour};
}

static wits_location end_of(const wits_polyline* polyline) {
    return polyline->places[polyline->count - 1];
}

// A passing place beyond the other agent's goal is no use, since the other would then block the way back.
static bool find_passing_place_short_of_goal(planner* self, const wits_crowd_agent* agent,
                                             const wits_crowd_agent* other, wits_polyline* way) {
    wits_polyline route;
    wits_polyline_of_route(&route, other, self->effort.crowd->corners.items);
    const wits_vec2* goal = other->detour ? NULL : &other->route.end.point;
    bool is_at_goal = goal && wits_distance(agent->at.point, *goal) < 1.1f * (agent->radius + other->radius);
    return !is_at_goal && wits_find_passing_place(&self->effort, agent, other, &route, goal, way);
}

static bool is_walking_at(const wits_crowd* crowd, const wits_crowd_agent* agent, const wits_crowd_agent* other) {
    wits_vec2 ahead = wits_sub(wits_route_aim(&agent->route, crowd->corners.items), agent->at.point);
    return agent->locomotion == WITS_LOCOMOTION_WALKING &&
           wits_dot(ahead, wits_sub(other->at.point, agent->at.point)) > 0;
}

// The agent with the nearer passing place goes to it.
static bool plan_sidestep(planner* self, const wits_crowd_agent* asker, const wits_crowd_agent* blocker) {
    wits_polyline theirs;
    wits_polyline own;
    bool can_blocker = find_passing_place_short_of_goal(self, blocker, asker, &theirs);
    bool can_asker = !asker->detour && is_walking_at(self->effort.crowd, blocker, asker) &&
                     find_passing_place_short_of_goal(self, asker, blocker, &own);
    if (can_asker && (!can_blocker || own.count < theirs.count)) {
        send_on_detour(self, asker, end_of(&own), WITS_DETOUR_WAITS, blocker);
    } else if (can_blocker) {
        send_on_detour(self, blocker, end_of(&theirs), WITS_DETOUR_WAITS, asker);
    }
    return can_asker || can_blocker;
}

// The asker backs off the blocker's way out. The blocker follows that way until it is clear of the asker's way in.
static bool plan_swap(planner* self, const wits_crowd_agent* asker, const wits_crowd_agent* blocker) {
    wits_polyline out;
    wits_polyline back;
    if (asker->detour || !wits_find_way_out(&self->effort, blocker, asker, &out) ||
        !wits_find_passing_place(&self->effort, asker, blocker, &out, NULL, &back)) {
        return false;
    }
    wits_polyline on;
    wits_polyline_of_route(&on, asker, self->effort.crowd->corners.items);
    float room = wits_passing_room(asker, blocker);
    for (const wits_location* place = out.places; place < out.places + out.count; place++) {
        if (wits_polyline_distance(&back, place->point) >= room && wits_polyline_distance(&on, place->point) >= room) {
            send_on_detour(self, asker, end_of(&back), WITS_DETOUR_LEADS, blocker);
            send_on_detour(self, blocker, *place, WITS_DETOUR_WAITS, asker);
            return true;
        }
    }
    return false;
}

// The last resort clears the way, though the two may have to change places later.
static void plan_retreat(planner* self, const wits_crowd_agent* asker, const wits_crowd_agent* blocker) {
    wits_polyline route;
    wits_polyline way;
    wits_polyline_of_route(&route, asker, self->effort.crowd->corners.items);
    if (wits_find_passing_place(&self->effort, blocker, asker, &route, NULL, &way)) {
        send_on_detour(self, blocker, end_of(&way), WITS_DETOUR_WAITS, asker);
    }
}

static void plan_passing(planner* self, const wits_crowd_agent* asker, const wits_crowd_agent* blocker) {
    wits_vec2 spot = blocker->locomotion == WITS_LOCOMOTION_RESTING ? blocker->route.end.point : blocker->target.point;
    bool want_same_spot = wits_distance(spot, asker->route.end.point) < asker->radius + blocker->radius;
    bool has_given_up = !wits_agent_is_travelling(asker) && asker->return_count >= WITS_MOST_RETURNS;
    if (has_given_up || !wits_agent_can_walk(blocker) || asker->wants_path || blocker->detour || blocker->is_crowded ||
        blocker->locomotion == WITS_LOCOMOTION_BRAKING || (want_same_spot && !asker->detour)) {
        return;
    }
    if (!plan_sidestep(self, asker, blocker) && !plan_swap(self, asker, blocker)) {
        plan_retreat(self, asker, blocker);
    }
}

static bool has_gone_by(const wits_crowd* crowd, const wits_crowd_agent* partner, const wits_crowd_agent* agent) {
    wits_polyline route;
    wits_polyline_of_route(&route, partner, crowd->corners.items);
    float distance = wits_distance(partner->at.point, agent->at.point);
    return wits_polyline_distance(&route, agent->at.point) >= 0.99f * distance &&
           distance > 1.4f * (agent->radius + partner->radius);
}

static bool is_done_waiting(const wits_crowd* crowd, const wits_crowd_agent* agent) {
    const wits_crowd_agent* partner = &crowd->agents[agent->partner];
    if (agent->wait_time > DETOUR_PATIENCE || agent->detour_time > LONGEST_WAIT) {
        return true;
    }
    bool is_swapping = partner->detour && partner->partner == slot_of(crowd, agent);
    if (partner->wants_path || partner->is_on_link || partner->has_new_goal ||
        (is_swapping && partner->detour == WITS_DETOUR_LEADS)) {
        return false;
    }
    if (partner->locomotion != WITS_LOCOMOTION_WALKING) {
        return true;
    }
    bool is_in_vain = wits_minf(partner->wait_time, agent->detour_time) > DETOUR_PATIENCE;
    return wits_agent_is_in_passing_place(agent) &&
           (is_in_vain || wits_agent_is_in_passing_place(partner) || has_gone_by(crowd, partner, agent));
}

wits_passing_plan wits_plan_passing(const wits_crowd* crowd, wits_passing_request request) {
    planner self = {.effort.crowd = crowd, .plan.request = request};
    const wits_crowd_agent* agent = wits_agent_of_body(crowd, request.body);
    if (agent->detour && is_done_waiting(crowd, agent)) {
        self.plan.resumes = true;
    } else if (crowd->flood_debt < 0 && request.blocker >= 0) {
        plan_passing(&self, agent, wits_agent_of_body(crowd, request.blocker));
    }
    self.plan.work = self.effort.work;
    return self.plan;
}
