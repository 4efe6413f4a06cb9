// The stages of a pass, and what they share about its bodies.
#pragma once

#include "crowd/crowd.h"

static inline int wits_slot_of_body(const wits_crowd* crowd, int body) {
    return crowd->pass.cells.order.items[body];
}

static inline wits_crowd_agent* wits_agent_of_body(const wits_crowd* crowd, int body) {
    return &crowd->agents[wits_slot_of_body(crowd, body)];
}

static inline wits_vec2 wits_body_point(const wits_crowd_pass* pass, int body) {
    return (wits_vec2){pass->columns.x[body], pass->columns.z[body]};
}

static inline wits_vec2 wits_body_preferred(const wits_crowd_pass* pass, int body) {
    return (wits_vec2){pass->columns.preferred_x[body], pass->columns.preferred_z[body]};
}

static inline float wits_body_max_step(const wits_crowd_pass* pass, int body) {
    return pass->columns.reach[body] - pass->columns.radius[body];
}

typedef struct wits_contact_list {
    const wits_agent_contact *begin, *end;
} wits_contact_list;

static inline wits_contact_list wits_body_contacts(const wits_crowd_pass* pass, int body) {
    if (pass->bodies[body].contact_count == 0) {
        return (wits_contact_list){NULL, NULL};
    }
    const wits_agent_contact* first =
        pass->ranges.items[body / WITS_CROWD_GRAIN].contacts.items + pass->bodies[body].first_contact;
    return (wits_contact_list){first, first + pass->bodies[body].contact_count};
}

/// At least the reach of any body that can touch a point of the usual reach.
static inline float wits_reach_near(const wits_crowd_pass* pass, wits_vec2 point) {
    if (pass->longest_reach <= pass->usual_reach) {
        return pass->usual_reach;
    }
    uint8_t times = wits_coarse_map_at(&pass->map, point);
    return times == UINT8_MAX ? pass->longest_reach : pass->usual_reach * (float)(1 + times);
}

/// How far from a body's centre those of its contacts may be. Two large bodies need not be on each other's marks.
static inline float wits_contact_range(const wits_crowd_pass* pass, wits_vec2 point, float reach) {
    return reach + (reach > pass->usual_reach ? pass->longest_reach : wits_reach_near(pass, point));
}

/// Thousands of agents piled in one place would otherwise take quadratic time.
static inline void wits_shorten_run(wits_runs* runs, int body) {
    enum {
        LONGEST_RUN = 1024
    };
    if (runs->end - runs->begin > LONGEST_RUN) {
        runs->begin = wits_clampi(body - LONGEST_RUN / 2, runs->begin, runs->end - LONGEST_RUN);
        runs->end = runs->begin + LONGEST_RUN;
    }
}

static inline bool wits_phases_hold(wits_phases phases, int phase, int phase_count) {
    return (((unsigned)phase - (unsigned)phases.first) & (unsigned)(phase_count - 1)) < (unsigned)phases.count;
}

/// Consecutive slots get phases that are far apart.
static inline int wits_think_phase(int slot) {
    return (int)((unsigned)slot * 157U % WITS_THINK_PHASES);
}

/// Whether the pass moves the agent in a slot.
WITS_INLINE bool wits_is_active(const wits_crowd* crowd, int slot) {
    const wits_crowd_pass* pass = &crowd->pass;
    bool is_in_tier = crowd->tiers[slot] == pass->tier;
    if (pass->tier == WITS_DETAIL_FULL) {
        return is_in_tier;
    }
    float stripe = wits_clampf(crowd->points[slot].x * (1 / (128 * pass->usual_radius)), -1e9f, 1e9f);
    return is_in_tier & wits_phases_hold(pass->stripes, (int)stripe, WITS_STRIPE_PHASES);
}

/// Sorts the active agents and those near them into the pass's cells. False if there is no memory.
bool wits_crowd_select_bodies(wits_crowd* crowd);

// Between passes, the pass's map and cells can find the agents near some places: clear the marks, mark the places with
// 1, and sort. Each is false if there is no memory.
bool wits_crowd_clear_marks(wits_crowd* crowd);
bool wits_crowd_sort_marked(wits_crowd* crowd);

// The stages, in order. The context of each is the crowd.
void wits_crowd_steer(void* context, wits_range range);   // Fills the bodies, follows routes, and takes plain steps.
void wits_crowd_meet(void* context, wits_range range);    // Lists contacts, and does the first round of pushes.
void wits_crowd_push(void* context, wits_range range);    // Separates bodies: from steps to next_steps.
void wits_crowd_advance(void* context, wits_range range); // Takes the other steps, and lets agents think.

/// After the stages: starts and ends the detours by which agents pass each other.
void wits_crowd_arrange_passing(wits_crowd* crowd);

// Thinking, which the last stage does for active bodies.

enum {
    WITS_BODIES_IN_A_BATCH = 128
};

/// Sets the avoidance and the speed limit of the agents that walk.
void wits_bodies_dodge(const wits_crowd* crowd, const int* bodies, int count);

/// Checks whether an agent has come to the end of its route, to its link, or to a stop.
void wits_body_check_end(wits_crowd* crowd, int body, wits_crowd_agent* agent);

/// Checks the progress of up to a batch of agents, and picks their tiers.
void wits_bodies_think(wits_crowd* crowd, const int* bodies, int count);
