// An agent that has the right of way and gets nowhere gives it up, or asks another to make way.
#include "crowd/think/thinker.h"

#define PRESSING_PATIENCE 0.7f // Seconds of pushing someone along.
#define YIELDING_TIME 1.0f     // Seconds since the last push.

// Whether it leans on another, and has the right of way over every body that it touches and that could give way.
static bool has_right_of_way(const wits_thinker* self) {
    bool is_leaning = false;
    for (const wits_agent_contact* contact = self->contacts.begin; contact != self->contacts.end; contact++) {
        if (contact->share > 0 && self->pass->ranks[contact->other] >= self->pass->ranks[self->body] &&
            wits_body_max_step(self->pass, contact->other) > 0) {
            return false;
        }
        is_leaning |= self->pass->ranks[contact->other] < self->pass->ranks[self->body];
    }
    return is_leaning;
}

// The agent being pushed may be cornered. The only way on is then to let that agent push back for as long as it needs.
void wits_consider_yielding(const wits_thinker* self) {
    wits_crowd_agent* agent = self->agent;
    if (agent->yield_time > 0) {
        agent->yield_time = agent->inherited_rank > 0 ? YIELDING_TIME : agent->yield_time - self->seconds;
        return;
    }
    agent->blocked_time = agent->wait_time > 0 && has_right_of_way(self) ? agent->blocked_time + self->seconds : 0;
    if (agent->blocked_time > WITS_BLOCKED_PATIENCE) {
        agent->blocked_time = 0;
        agent->yield_time = YIELDING_TIME;
    }
}

// The contact that is most squarely in the way and can move, or NULL. One that stands firm is asked only as a last
// resort.
static const wits_agent_contact* find_blocker(const wits_thinker* self) {
    const wits_agent_contact* blocker = NULL;
    float most = 0;
    for (const wits_agent_contact* contact = self->contacts.begin; contact != self->contacts.end; contact++) {
        float approach = wits_dot(wits_body_preferred(self->pass, self->body), contact->normal);
        if (approach > most && contact->gap < WITS_TOUCHING * contact->radii &&
            wits_body_max_step(self->pass, contact->other) > 0 &&
            (contact->share == 0 || wits_agent_held_time(self->agent) > WITS_BLOCKED_PATIENCE)) {
            blocker = contact;
            most = approach;
        }
    }
    return blocker;
}

int wits_consider_asking(const wits_thinker* self) {
    wits_crowd_agent* agent = self->agent;
    bool may_ask = self->pass->bodies[self->body].contact_count <= WITS_MOST_CONTACTS_TO_ASK && !agent->is_crowded &&
                   !(agent->footwork & WITS_FOOTWORK_DEFERS);
    const wits_agent_contact* blocker = may_ask ? find_blocker(self) : NULL;
    if (!blocker || !has_right_of_way(self) ||
        (wits_dot(wits_body_preferred(self->pass, blocker->other), blocker->normal) > 0 &&
         agent->wait_time < WITS_CROWDED_PATIENCE)) {
        agent->push_time = wits_maxf(agent->push_time - self->seconds, 0);
        return -1;
    }
    // Two agents that keep pushing each other off their spots need to change places, however short each push is.
    agent->push_time += self->seconds * (wits_agent_is_travelling(agent) ? 1 : 1 + (float)agent->return_count);
    if (agent->push_time < PRESSING_PATIENCE) {
        return -1;
    }
    agent->push_time = 0;
    return blocker->other;
}
