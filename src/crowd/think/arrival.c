// An agent ends its walk: at the end of its route, or short of a target that others fill.
#include "crowd/links/traffic.h"
#include "crowd/path/route.h"
#include "crowd/think/cluster.h"
#include "crowd/think/thinker.h"

#include <float.h>

#define CIRCLING_DELAY 0.5f // Seconds without progress, behind others who have yet to stop.

static void end_walk(const wits_crowd* crowd, int body, wits_crowd_agent* agent, float remaining) {
    if (wits_agent_is_travelling(agent)) {
        agent->last_remaining = remaining;
        wits_body_set_move(crowd, body, agent, agent->is_partial ? WITS_MOVE_PARTIAL_END : WITS_MOVE_ARRIVED);
        agent->return_count = 0;
    }
    wits_route_rest(agent);
}

static void reach_route_end(const wits_crowd* crowd, int body, wits_crowd_agent* agent, float remaining) {
    bool stops_before_link = agent->route.link.generation;
    // An agent that was pushed off its route may have a wall or a floor between it and the rest of the way.
    wits_location aim = wits_route_location(&agent->route, crowd->corners.items, agent->route.next);
    if (!wits_mesh_adjoins(agent->mesh, agent->at, wits_location_position(agent->mesh, aim))) {
        agent->wants_path = true;
        return;
    }
    if (!stops_before_link && !wits_same_point(agent->route.end.point, agent->target.point)) {
        // The goal has moved on, and the way there is still being searched for.
        agent->locomotion = WITS_LOCOMOTION_BRAKING;
        agent->move = WITS_MOVE_PENDING;
        return;
    }
    agent->is_crowded = false;
    wits_vec2 velocity = agent->velocity;
    bool runs_on = !agent->brakes_for_goal && wits_agent_is_travelling(agent) && !agent->is_moved_by_game;
    end_walk(crowd, body, agent, remaining);
    agent->velocity = runs_on ? velocity : agent->velocity; // Kept in case it has a new goal by the next step.
}

static void check_walk_end(const wits_crowd* crowd, int body, wits_crowd_agent* agent) {
    float remaining = wits_route_remaining(agent, crowd->corners.items);
    // An agent that does not brake arrives just before a step that would overshoot.
    float last_step = agent->brakes_for_goal ? 0 : wits_length(agent->velocity) * crowd->pass.seconds;
    if (remaining <= wits_agent_stops_short(agent) + wits_maxf(agent->radius / 16, last_step)) {
        reach_route_end(crowd, body, agent, remaining);
    } else if (wits_agent_is_travelling(agent) && !agent->wants_path && wits_agent_is_near_link(agent)) {
        agent->wants_path = !wits_agent_is_on_layer(agent, agent->route.end.layer) &&
                            wits_distance(agent->at.point, agent->route.end.point) < agent->radius;
        wits_body_flag_step(crowd, body, agent->wants_path ? 0 : WITS_STEP_IS_AT_LINK);
    }
    wits_body_flag_step(crowd, body, agent->wants_path ? WITS_STEP_WANTS_PATH : 0);
}

void wits_body_check_end(wits_crowd* crowd, int body, wits_crowd_agent* agent) {
    if (agent->is_paused || agent->detour) {
        return;
    }
    if (agent->locomotion == WITS_LOCOMOTION_WALKING) {
        check_walk_end(crowd, body, agent);
    } else if (agent->locomotion == WITS_LOCOMOTION_BRAKING && agent->move == WITS_MOVE_IDLE &&
               wits_length(agent->velocity) <= agent->acceleration * crowd->pass.seconds) {
        wits_route_rest(agent);
    }
}

static bool touches_resting(const wits_thinker* self) {
    bool touches = false;
    for (const wits_agent_contact* contact = self->contacts.begin; contact != self->contacts.end; contact++) {
        touches |= (self->pass->traits[contact->other] & WITS_BODY_IS_RESTING) != 0;
    }
    return touches;
}

// One that has yet to reach those at rest waits its turn. At the rim it waits longer for a gap in a larger cluster.
static float crowded_patience(const wits_crowd_agent* agent, wits_fullness fullness, bool is_at_rim) {
    if (fullness == WITS_RING_FULL || !is_at_rim) {
        return fullness == WITS_RING_FULL ? 0.5f * WITS_CROWDED_PATIENCE : WITS_STALLED_PATIENCE;
    }
    float across = wits_distance(agent->at.point, agent->target.point) / agent->speed;
    return fullness == WITS_RING_FILLING ? WITS_CROWDED_PATIENCE : 2 * WITS_CROWDED_PATIENCE + 0.75f * across;
}

void wits_judge_crowded_walk(const wits_thinker* self, float remaining) {
    wits_crowd_agent* agent = self->agent;
    bool is_at_rim = touches_resting(self);
    agent->stall_time = 0;
    agent->least_remaining = FLT_MAX;
    if (!agent->detour && !is_at_rim && agent->wait_time < CIRCLING_DELAY) {
        return;
    }
    agent->detour_time += self->seconds;
    wits_fullness fullness = wits_circle_cluster(self->crowd, self->body, agent);
    if (agent->wait_time > crowded_patience(agent, fullness, is_at_rim)) {
        end_walk(self->crowd, self->body, agent, agent->detour ? agent->last_remaining : remaining);
    }
}
