// An agent checks whether it has arrived, is stuck, needs another to make way, or should return to its spot.
#include "crowd/contact/contacts.h"
#include "crowd/contact/neighbours.h"
#include "crowd/contact/piles.h"
#include "crowd/links/traffic.h"
#include "crowd/path/route.h"
#include "crowd/step/cluster.h"
#include "crowd/step/rank.h"

#include <float.h>

// In seconds without progress.
#define CROWDED_PATIENCE 0.6f
#define CIRCLING_DELAY 1.2f // Behind others who have yet to stop.
#define BLOCKED_PATIENCE 1.5f
#define QUEUED_WAIT 2.1f // The most that time spent queueing counts as.
#define STUCK_PATIENCE 3.0f
// In seconds without coming nearer than ever before.
#define FIRM_PATIENCE 0.35f // Before it plans a way round those who stand firm.
#define QUEUE_AGEING 0.04f  // For each agent ahead.
#define FIRM_RETRY 1.5f
#define STALLED_PATIENCE 15.0f
// In seconds of pushing someone along.
#define PRESSING_PATIENCE 0.7f
// In seconds since the last push.
#define RETURN_DELAY 0.4f
#define YIELDING_TIME 1.0f
// In radii.
#define QUEUE_GAP 3.0f
#define NEIGHBOURING 3.0f

enum {
    BURYING_OVERLAPS = 5,
    MOST_CONTACTS_TO_ASK = 3,    // A dense crowd has no passing places.
    THOUGHTS_FOR_A_SHORTCUT = 5, // So that a level that always changes does not take a search in every step.
};

typedef struct thinker {
    wits_crowd* crowd;
    const wits_crowd_pass* pass;
    int body;
    wits_crowd_agent* agent;
    wits_contact_list contacts;
    float seconds;
} thinker;

static void flag_step(const wits_crowd* crowd, int body, uint8_t flag) {
    crowd->step_flags[wits_slot_of_body(crowd, body)] |= flag;
}

static void set_move(const wits_crowd* crowd, int body, wits_crowd_agent* agent, wits_move move) {
    if (agent->move != move) {
        flag_step(crowd, body, WITS_STEP_HAS_EVENT);
    }
    agent->move = (uint8_t)move;
}

static void end_walk(const wits_crowd* crowd, int body, wits_crowd_agent* agent, float remaining) {
    if (wits_agent_is_travelling(agent)) {
        agent->last_remaining = remaining;
        set_move(crowd, body, agent, agent->is_partial ? WITS_MOVE_PARTIAL_END : WITS_MOVE_ARRIVED);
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
        flag_step(crowd, body, agent->wants_path ? 0 : WITS_STEP_IS_AT_LINK);
    }
    flag_step(crowd, body, agent->wants_path ? WITS_STEP_WANTS_PATH : 0);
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

// Each new goal restarts the stall time, so a chaser has only its wait time to go by.
WITS_INLINE float held_time(const wits_crowd_agent* agent) {
    return wits_maxf(agent->wait_time, agent->stall_time);
}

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

// Whether it leans on another, and has the right of way over every body that it touches and that could give way.
static bool has_right_of_way(const thinker* self) {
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
static void consider_yielding(const thinker* self) {
    wits_crowd_agent* agent = self->agent;
    if (agent->yield_time > 0) {
        agent->yield_time = agent->inherited_rank > 0 ? YIELDING_TIME : agent->yield_time - self->seconds;
        return;
    }
    agent->blocked_time = agent->wait_time > 0 && has_right_of_way(self) ? agent->blocked_time + self->seconds : 0;
    if (agent->blocked_time > BLOCKED_PATIENCE) {
        agent->blocked_time = 0;
        agent->yield_time = YIELDING_TIME;
    }
}

// The contact that is most squarely in the way and can move, or NULL. One that stands firm is asked only as a last
// resort.
static const wits_agent_contact* find_blocker(const thinker* self) {
    const wits_agent_contact* blocker = NULL;
    float most = 0;
    for (const wits_agent_contact* contact = self->contacts.begin; contact != self->contacts.end; contact++) {
        float approach = wits_dot(wits_body_preferred(self->pass, self->body), contact->normal);
        if (approach > most && contact->gap < WITS_TOUCHING * contact->radii &&
            wits_body_max_step(self->pass, contact->other) > 0 &&
            (contact->share == 0 || held_time(self->agent) > BLOCKED_PATIENCE)) {
            blocker = contact;
            most = approach;
        }
    }
    return blocker;
}

// Returns the body that the agent should ask to make way, or -1.
static int consider_asking(const thinker* self) {
    wits_crowd_agent* agent = self->agent;
    bool may_ask = self->pass->bodies[self->body].contact_count <= MOST_CONTACTS_TO_ASK && !agent->is_crowded &&
                   !(agent->footwork & WITS_FOOTWORK_DEFERS);
    const wits_agent_contact* blocker = may_ask ? find_blocker(self) : NULL;
    if (!blocker || !has_right_of_way(self) ||
        (wits_dot(wits_body_preferred(self->pass, blocker->other), blocker->normal) > 0 &&
         agent->wait_time < CROWDED_PATIENCE)) {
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

static bool leans_on_traveller(const thinker* self) {
    bool leans = false;
    for (const wits_agent_contact* contact = self->contacts.begin; contact != self->contacts.end; contact++) {
        leans |= contact->share == 1 && contact->gap < WITS_TOUCHING * contact->radii &&
                 wits_rank_is_travelling(self->pass->ranks[contact->other]);
    }
    return leans;
}

static wits_nearby bodies_beside(const thinker* self) {
    return wits_bodies_near(self->crowd, wits_lift(self->agent->at.point, self->agent->height),
                            QUEUE_GAP * self->agent->radius);
}

// Word of progress passes back down the ranks from the head of a queue. It ages at each agent, as in distance-vector
// routing, so agents that only pass it round among themselves are stuck in the end.
static float stall_time_ahead(const thinker* self) {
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

static bool touches_resting(const thinker* self) {
    bool touches = false;
    for (const wits_agent_contact* contact = self->contacts.begin; contact != self->contacts.end; contact++) {
        touches |= (self->pass->traits[contact->other] & WITS_BODY_IS_RESTING) != 0;
    }
    return touches;
}

// One that has yet to reach those at rest waits its turn. At the rim it waits longer for a gap in a larger cluster.
static float crowded_patience(const wits_crowd_agent* agent, wits_fullness fullness, bool is_at_rim) {
    if (fullness == WITS_RING_FULL || !is_at_rim) {
        return fullness == WITS_RING_FULL ? 0.5f * CROWDED_PATIENCE : STALLED_PATIENCE;
    }
    float across = wits_distance(agent->at.point, agent->target.point) / agent->speed;
    return fullness == WITS_RING_FILLING ? CROWDED_PATIENCE : 2 * CROWDED_PATIENCE + 0.75f * across;
}

static void judge_crowded_walk(const thinker* self, float remaining) {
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

static void judge_hold_up(const thinker* self, bool is_queueing) {
    wits_crowd_agent* agent = self->agent;
    // A queue at a shut way only churns, so its progress is no excuse.
    bool has_waited = (agent->wait_time > QUEUED_WAIT || agent->stall_time > WITS_STALL_TIME) &&
                      !(agent->routing & WITS_ROUTING_SHUT);
    float ahead = has_waited ? stall_time_ahead(self) : INFINITY;
    bool gets_on = ahead < STALLED_PATIENCE;
    agent->stall_time = wits_minf(agent->stall_time, ahead);
    if (gets_on || (agent->move != WITS_MOVE_STUCK && has_waited && (is_queueing || leans_on_traveller(self)))) {
        agent->wait_time = wits_minf(agent->wait_time, QUEUED_WAIT);
    }
    bool is_stuck = agent->wait_time > STUCK_PATIENCE || agent->stall_time > STALLED_PATIENCE;
    if (is_stuck && wits_agent_is_travelling(agent)) {
        set_move(self->crowd, self->body, agent, WITS_MOVE_STUCK);
    } else if (is_stuck) {
        wits_route_rest(agent);
        agent->route.end = agent->target;
    } else if (agent->move == WITS_MOVE_STUCK && (agent->wait_time == 0 || gets_on)) {
        agent->move = WITS_MOVE_MOVING;
    }
}

// It follows those beside it who go round, since only the front of a queue touches what holds it up.
static bool is_held_by_firm_body(const thinker* self) {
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

static void consider_replanning(const thinker* self) {
    wits_crowd_agent* agent = self->agent;
    if (held_time(agent) > FIRM_PATIENCE && !agent->is_crowded && !agent->footwork && wits_agent_can_walk(agent)) {
        // A search that finds no way round is not repeated at once.
        float tries = (held_time(agent) - FIRM_PATIENCE) / FIRM_RETRY;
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
        flag_step(self->crowd, self->body, WITS_STEP_WANTS_SHORTCUT);
    }
}

static void judge_walk(const thinker* self) {
    wits_crowd_agent* agent = self->agent;
    float remaining = wits_route_remaining(agent, self->crowd->corners.items);
    wits_vec2 preferred = wits_body_preferred(self->pass, self->body);
    bool is_queueing = agent->speed_limit < 0.5f * wits_length(preferred);
    agent->is_jostled = (self->contacts.begin != self->contacts.end) | is_queueing;
    time_progress(agent, remaining, self->seconds);
    if (agent->detour == WITS_DETOUR_CIRCLES) {
        judge_crowded_walk(self, remaining);
        return;
    }
    time_record(agent, remaining, self->seconds);
    agent->routing &= (uint8_t)(agent->stall_time + agent->wait_time > 0 ? WITS_ROUTING_ALL : ~WITS_ROUTING_SHUT);
    agent->is_crowded = wits_is_target_filled(self->crowd, self->body, agent);
    consider_yielding(self);
    consider_replanning(self);
    if (agent->is_crowded) {
        judge_crowded_walk(self, remaining);
    } else if (held_time(agent) > QUEUED_WAIT || agent->move == WITS_MOVE_STUCK) {
        judge_hold_up(self, is_queueing);
    }
}

static void judge_detour(const thinker* self) {
    wits_crowd_agent* agent = self->agent;
    time_progress(agent, wits_route_remaining(agent, self->crowd->corners.items), self->seconds);
    agent->is_jostled = self->contacts.begin != self->contacts.end;
    agent->wait_time = wits_agent_is_in_passing_place(agent) ? 0 : agent->wait_time;
    agent->detour_time += self->seconds;
    agent->stall_time += self->seconds;
}

// Only pushes from neighbours who return to their own spots can go on for ever.
static bool was_pushed_by_passer_by(const wits_crowd_agent* agent) {
    wits_rank near_return = wits_rank_in_band(WITS_BAND_RETURNING, wits_rank_weight(agent->inherited_rank)) |
                            wits_rank_of_walk(NEIGHBOURING * agent->radius, 0);
    return wits_rank_is_travelling(agent->inherited_rank) ||
           (agent->move != WITS_MOVE_IDLE && !agent->is_crowded &&
            wits_rank_band(agent->inherited_rank) == WITS_BAND_RETURNING && agent->inherited_rank < near_return);
}

// In a packed group, each who pushed back to its spot would displace several others. An idle agent has no need to.
static bool stays_put(const thinker* self) {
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

static void judge_rest(const thinker* self) {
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

static bool is_making_way(const wits_crowd_agent* agent) {
    return agent->detour == WITS_DETOUR_WAITS || agent->detour == WITS_DETOUR_LEADS;
}

static void ask_for_passing(const thinker* self) {
    int blocker = self->agent->locomotion == WITS_LOCOMOTION_WALKING ? consider_asking(self) : -1;
    wits_crowd_range* range = &self->pass->ranges.items[self->body / WITS_CROWD_GRAIN];
    if (self->pass->bodies[self->body].contact_count > MOST_CONTACTS_TO_ASK &&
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
    bool needs_detail = agent->is_moved_by_game || agent->is_held_up || agent->wait_time > BLOCKED_PATIENCE ||
                        agent->detour || wits_route_nears_link(&agent->route);
    return agent->detail && !needs_detail ? agent->detail : WITS_DETAIL_FULL;
}

static void think_with_care(wits_crowd* crowd, int body, wits_crowd_agent* agent) {
    thinker self = {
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
            judge_rest(&self);
        }
        ask_for_passing(&self);
    }
    agent->is_held_up = (agent->yield_time > 0) | (agent->stall_time > WITS_STALL_TIME) |
                        ((agent->routing & (WITS_ROUTING_ROUND | WITS_ROUTING_SHUT)) != 0);
    if (agent->wants_path) {
        flag_step(crowd, body, WITS_STEP_WANTS_PATH);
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
    if (held_time(agent) + seconds > FIRM_PATIENCE || (agent->routing | (agent->detail ^ pass->tier)) ||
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
