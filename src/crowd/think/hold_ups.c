// An agent that makes no progress finds out why: it queues, has to go round, or is stuck.
#include "crowd/contact/neighbours.h"
#include "crowd/path/route.h"
#include "crowd/step/rank.h"
#include "crowd/think/thinker.h"

#define STUCK_PATIENCE 3.0f // Seconds without progress.
#define QUEUE_AGEING 0.04f  // Seconds for each agent ahead.
#define FIRM_RETRY 1.5f     // Seconds between searches for a way round.
#define QUEUE_GAP 3.0f      // Radii.

enum {
    THOUGHTS_FOR_A_SHORTCUT = 5 // So that a level that always changes does not take a search in every step.
};

static bool leans_on_traveller(const wits_thinker* self) {
    bool leans = false;
    for (const wits_agent_contact* contact = self->contacts.begin; contact != self->contacts.end; contact++) {
        leans |= contact->share == 1 && contact->gap < WITS_TOUCHING * contact->radii &&
                 wits_rank_is_travelling(self->pass->ranks[contact->other]);
    }
    return leans;
}

static wits_nearby bodies_beside(const wits_thinker* self) {
    return wits_bodies_near(self->crowd, wits_lift(self->agent->at.point, self->agent->height),
                            QUEUE_GAP * self->agent->radius);
}

// Word of progress passes back down the ranks from the head of a queue. It ages at each agent, as in distance-vector
// routing, so agents that only pass it round among themselves are stuck in the end.
static float stall_time_ahead(const wits_thinker* self) {
    const wits_crowd_pass* pass = self->pass;
    float least = INFINITY;
    for (wits_nearby nearby = bodies_beside(self); wits_nearby_next(self->crowd, &nearby);) {
        wits_rank rank = pass->ranks[nearby.body];
        uint8_t traits = pass->traits[nearby.body];
        bool goes_first =
            (rank > pass->ranks[self->body] && wits_rank_is_travelling(rank)) || (traits & WITS_BODY_IS_CROWDED);
        if (goes_first && !(traits & WITS_BODY_IS_RESTING)) {
            least = wits_minf(least,
                              traits & WITS_BODY_IS_STALLED ? pass->hold_ups[nearby.body].stall_time : WITS_STALL_TIME);
        }
    }
    return least + QUEUE_AGEING;
}

void wits_judge_hold_up(const wits_thinker* self, bool is_queueing) {
    wits_crowd_agent* agent = self->agent;
    // A queue at a shut way only churns, so its progress is no excuse.
    bool has_waited = (agent->wait_time > WITS_QUEUED_WAIT || agent->stall_time > WITS_STALL_TIME) &&
                      !(agent->routing & WITS_ROUTING_SHUT);
    float ahead = has_waited ? stall_time_ahead(self) : INFINITY;
    bool gets_on = ahead < WITS_STALLED_PATIENCE;
    agent->stall_time = wits_minf(agent->stall_time, ahead);
    if (gets_on || (agent->move != WITS_MOVE_STUCK && has_waited && (is_queueing || leans_on_traveller(self)))) {
        agent->wait_time = wits_minf(agent->wait_time, WITS_QUEUED_WAIT);
    }
    bool is_stuck = agent->wait_time > STUCK_PATIENCE || agent->stall_time > WITS_STALLED_PATIENCE;
    if (is_stuck && wits_agent_is_travelling(agent)) {
        wits_body_set_move(self->crowd, self->body, agent, WITS_MOVE_STUCK);
    } else if (is_stuck) {
        wits_route_rest(agent);
        agent->route.end = agent->target;
    } else if (agent->move == WITS_MOVE_STUCK && (agent->wait_time == 0 || gets_on)) {
        agent->move = WITS_MOVE_MOVING;
    }
}

// It follows those beside it who go round, since only the front of a queue touches what holds it up.
static bool is_held_by_firm_body(const wits_thinker* self) {
    const wits_crowd_pass* pass = self->pass;
    bool is_held = false;
    for (wits_nearby nearby = bodies_beside(self); !is_held && wits_nearby_next(self->crowd, &nearby);) {
        uint8_t traits = pass->traits[nearby.body];
        wits_rank rank = pass->ranks[nearby.body];
        is_held =
            nearby.body != self->body && ((traits & WITS_BODY_GOES_ROUND) || wits_rank_band(rank) == WITS_BAND_FIXED ||
                                          wits_rank_stands_firm(rank, pass->ranks[self->body]) ||
                                          ((traits & WITS_BODY_IS_MOVED_BY_GAME) && (traits & WITS_BODY_IS_RESTING)));
    }
    return is_held;
}

void wits_consider_replanning(const wits_thinker* self) {
    wits_crowd_agent* agent = self->agent;
    if (wits_agent_held_time(agent) > WITS_FIRM_PATIENCE && !agent->is_crowded && !agent->footwork &&
        wits_agent_can_walk(agent)) {
        // A search that finds no way round is not repeated at once.
        float tries = (wits_agent_held_time(agent) - WITS_FIRM_PATIENCE) / FIRM_RETRY;
        if (tries - floorf(tries) < self->seconds / FIRM_RETRY &&
            ((agent->routing & WITS_ROUTING_SHUT) || is_held_by_firm_body(self))) {
            agent->routing |= WITS_ROUTING_ROUND;
            agent->wants_path = true;
        }
    }
    // Those that it goes round may have left.
    if ((agent->routing & (WITS_ROUTING_SHORTCUT | WITS_ROUTING_ROUND)) &&
        (self->crowd->clock / WITS_THINK_PERIOD + wits_slot_of_body(self->crowd, self->body)) %
                THOUGHTS_FOR_A_SHORTCUT ==
            0) {
        wits_body_flag_step(self->crowd, self->body, WITS_STEP_WANTS_SHORTCUT);
    }
}
