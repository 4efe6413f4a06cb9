// An agent times its progress, hands any trouble to the other parts of its thinking, and picks its tier.
#include "crowd/contact/contacts.h"
#include "crowd/contact/piles.h"
#include "crowd/path/route.h"
#include "crowd/think/cluster.h"
#include "crowd/think/thinker.h"

enum {
    BURYING_OVERLAPS = 5
};

static float least_progress(const wits_crowd_agent* agent) {
    return wits_minf(0.5f * agent->radius, 0.25f * agent->speed * agent->pace);
}

WITS_INLINE void time_progress(wits_crowd_agent* agent, float remaining, float seconds) {
    bool has_gained = remaining < agent->progress_mark - least_progress(agent);
    // An agent that is pushed far back is measured from there.
    const float marks[] = {wits_maxf(agent->progress_mark, remaining - 2 * agent->radius), remaining};
    agent->progress_mark = marks[has_gained];
    agent->wait_time = (agent->wait_time + seconds) * (float)!has_gained;
}

// Winning back lost ground counts as progress, so only the best distance so far shows up an agent that oscillates.
WITS_INLINE void time_record(wits_crowd_agent* agent, float remaining, float seconds) {
    bool is_record = remaining < agent->least_remaining - least_progress(agent);
    const float records[] = {agent->least_remaining, remaining};
    agent->least_remaining = records[is_record];
    agent->stall_time = (agent->stall_time + seconds) * (float)!is_record;
}

static void judge_walk(const wits_thinker* self) {
    wits_crowd_agent* agent = self->agent;
    float remaining = wits_route_remaining(agent, self->crowd->corners.items);
    wits_vec2 preferred = wits_body_preferred(self->pass, self->body);
    bool is_queueing = agent->speed_limit < 0.5f * wits_length(preferred);
    agent->is_jostled = (self->contacts.begin != self->contacts.end) | is_queueing;
    time_progress(agent, remaining, self->seconds);
    if (agent->detour == WITS_DETOUR_CIRCLES) {
        wits_judge_crowded_walk(self, remaining);
        return;
    }
    time_record(agent, remaining, self->seconds);
    agent->routing &= (uint8_t)(agent->stall_time + agent->wait_time > 0 ? WITS_ROUTING_ALL : ~WITS_ROUTING_SHUT);
    agent->is_crowded = wits_is_target_filled(self->crowd, self->body, agent);
    wits_consider_yielding(self);
    wits_consider_replanning(self);
    if (agent->is_crowded) {
        wits_judge_crowded_walk(self, remaining);
    } else if (wits_agent_held_time(agent) > WITS_QUEUED_WAIT || agent->move == WITS_MOVE_STUCK) {
        wits_judge_hold_up(self, is_queueing);
    }
}

static void judge_detour(const wits_thinker* self) {
    wits_crowd_agent* agent = self->agent;
    time_progress(agent, wits_route_remaining(agent, self->crowd->corners.items), self->seconds);
    agent->is_jostled = self->contacts.begin != self->contacts.end;
    agent->wait_time = wits_agent_is_in_passing_place(agent) ? 0 : agent->wait_time;
    agent->detour_time += self->seconds;
    agent->stall_time += self->seconds;
}

static bool is_making_way(const wits_crowd_agent* agent) {
    return agent->detour == WITS_DETOUR_WAITS || agent->detour == WITS_DETOUR_LEADS;
}

static void ask_for_passing(const wits_thinker* self) {
    int blocker = self->agent->locomotion == WITS_LOCOMOTION_WALKING ? wits_consider_asking(self) : -1;
    wits_crowd_range* range = &self->pass->ranges.items[self->body / WITS_CROWD_GRAIN];
    if (self->pass->bodies[self->body].contact_count > WITS_MOST_CONTACTS_TO_ASK &&
        wits_body_overlap_count(self->pass, self->body) >= BURYING_OVERLAPS) {
        range->buried = self->body;
    }
    if (blocker >= 0 || is_making_way(self->agent)) {
        range->is_out_of_memory |=
            !WITS_PUSH(&self->crowd->allocator, range->requests, (wits_passing_request){self->body, blocker});
    }
}

// Long steps would jam a crowd, and would not stop an agent at its link in time.
static int tier_for(const wits_crowd_agent* agent) {
    if (agent->locomotion != WITS_LOCOMOTION_WALKING || agent->is_paused) {
        return wits_agent_can_sleep(agent) ? WITS_TIER_ASLEEP : WITS_DETAIL_FULL;
    }
    bool needs_detail = agent->is_moved_by_game || agent->is_held_up || agent->wait_time > WITS_BLOCKED_PATIENCE ||
                        agent->detour || wits_route_nears_link(&agent->route);
    return agent->detail && !needs_detail ? agent->detail : WITS_DETAIL_FULL;
}

static void think_with_care(wits_crowd* crowd, int body, wits_crowd_agent* agent) {
    wits_thinker self = {
        crowd, &crowd->pass, body, agent, wits_body_contacts(&crowd->pass, body), crowd->pass.think_seconds};
    bool spills = agent->detour == WITS_DETOUR_SPILLS;
    if (spills) {
        agent->detour_time += self.seconds;
        wits_agent_check_spill(agent);
    } else if (!agent->is_paused) {
        if (is_making_way(agent)) {
            judge_detour(&self);
        } else if (agent->locomotion == WITS_LOCOMOTION_WALKING) {
            judge_walk(&self);
        } else if (agent->locomotion == WITS_LOCOMOTION_RESTING) {
            wits_judge_rest(&self);
        }
        ask_for_passing(&self);
    }
    agent->is_held_up = (agent->yield_time > 0) | (agent->stall_time > WITS_STALL_TIME) |
                        ((agent->routing & (WITS_ROUTING_ROUND | WITS_ROUTING_SHUT)) != 0);
    if (agent->wants_path) {
        wits_body_flag_step(crowd, body, WITS_STEP_WANTS_PATH);
    }
    uint8_t* tier = &crowd->tiers[wits_slot_of_body(crowd, body)];
    // Nothing would part two who fell asleep inside each other. Those who spill do not see each other.
    bool may_overlap = spills || (wits_body_overlap_count(&crowd->pass, body) > 0 && !wits_agent_is_immovable(agent));
    *tier = (uint8_t)(may_overlap ? WITS_DETAIL_FULL : tier_for(agent));
}

// Returns false, and changes nothing, if the agent may be held up.
WITS_INLINE bool think_of_progress_alone(const wits_crowd* crowd, int body, wits_crowd_agent* agent) {
    const wits_crowd_pass* pass = &crowd->pass;
    float seconds = pass->think_seconds;
    if (wits_agent_held_time(agent) + seconds > WITS_FIRM_PATIENCE || (agent->routing | (agent->detail ^ pass->tier)) ||
        agent->push_time + agent->blocked_time > 0) {
        return false;
    }
    time_progress(agent, pass->columns.remaining[body], seconds);
    time_record(agent, pass->columns.remaining[body], seconds);
    agent->is_jostled = agent->speed_limit < 0.5f * agent->speed * agent->pace;
    return true;
}

void wits_bodies_think(wits_crowd* crowd, const int* bodies, int count) {
    int careful[WITS_BODIES_IN_A_BATCH + 1];
    int carefree[WITS_BODIES_IN_A_BATCH + 1];
    int careful_count = 0;
    for (int k = 0; k < count; k++) {
        careful[careful_count] = carefree[k - careful_count] = bodies[k];
        careful_count += (crowd->pass.bodies[bodies[k]].todo & (WITS_TODO_TAKE_CARE | WITS_TODO_CHECK_END)) != 0;
    }
    for (int k = 0, end = count - careful_count; k < end; k++) {
        careful[careful_count] = carefree[k];
        careful_count += !think_of_progress_alone(crowd, carefree[k], wits_agent_of_body(crowd, carefree[k]));
    }
    for (int k = 0; k < careful_count; k++) {
        think_with_care(crowd, careful[k], wits_agent_of_body(crowd, careful[k]));
    }
}
