// An agent at rest that has been pushed off its spot decides whether to go back.
#include "crowd/contact/neighbours.h"
#include "crowd/path/route.h"
#include "crowd/step/rank.h"
#include "crowd/think/thinker.h"

#define RETURN_DELAY 0.4f // Seconds since the last push.
#define NEIGHBOURING 3.0f // Radii.

// Only pushes from neighbours who return to their own spots can go on for ever.
static bool was_pushed_by_passer_by(const wits_crowd_agent* agent) {
    wits_rank near_return = wits_rank_in_band(WITS_BAND_RETURNING, wits_rank_weight(agent->inherited_rank)) |
                            wits_rank_of_walk(NEIGHBOURING * agent->radius, 0);
    return wits_rank_is_travelling(agent->inherited_rank) ||
           (agent->move != WITS_MOVE_IDLE && !agent->is_crowded &&
            wits_rank_band(agent->inherited_rank) == WITS_BAND_RETURNING && agent->inherited_rank < near_return);
}

// In a packed group, each who pushed back to its spot would displace several others. An idle agent has no need to.
static bool stays_put(const wits_thinker* self) {
    const wits_crowd_agent* agent = self->agent;
    if (agent->move != WITS_MOVE_IDLE) {
        return false;
    }
    int count = 0;
    wits_nearby nearby =
        wits_bodies_near(self->crowd, wits_lift(agent->route.end.point, agent->height), 0.95f * agent->radius);
    while (wits_nearby_next(self->crowd, &nearby)) {
        uint8_t traits = self->pass->traits[nearby.body];
        count += nearby.body == self->body       ? 0
                 : traits & WITS_BODY_IS_SETTLED ? 2
                                                 : (traits & WITS_BODY_IS_RESTING) != 0;
    }
    return count >= 2;
}

void wits_judge_rest(const wits_thinker* self) {
    wits_crowd_agent* agent = self->agent;
    if (was_pushed_by_passer_by(agent)) {
        agent->return_count = 0;
    }
    if (agent->wants_path || wits_agent_is_settled(agent)) {
        agent->wait_time = 0;
        return;
    }
    agent->wait_time += self->seconds;
    if (agent->wait_time > RETURN_DELAY && agent->return_count++ < WITS_MOST_RETURNS && !stays_put(self)) {
        wits_route_go_back(agent, self->crowd->corners.items);
    } else if (agent->wait_time > RETURN_DELAY) {
        agent->return_count = WITS_MOST_RETURNS;
        wits_route_rest(agent);
    }
}
