// What the parts of an agent's thinking share. An agent thinks ten times a second, in the last stage of a pass.
#pragma once

#include "crowd/step/bodies.h"

// In seconds without progress.
#define WITS_CROWDED_PATIENCE 0.6f
#define WITS_BLOCKED_PATIENCE 1.5f
#define WITS_QUEUED_WAIT 2.1f // The most that time spent queueing counts as.
// In seconds without coming nearer than ever before.
#define WITS_FIRM_PATIENCE 0.35f // Before it plans a way round those who stand firm.
#define WITS_STALLED_PATIENCE 15.0f

enum {
    WITS_MOST_CONTACTS_TO_ASK = 3 // A dense crowd has no passing places.
};

typedef struct wits_thinker {
    wits_crowd* crowd;
    const wits_crowd_pass* pass;
    int body;
    wits_crowd_agent* agent;
    wits_contact_list contacts;
    float seconds;
} wits_thinker;

static inline void wits_body_flag_step(const wits_crowd* crowd, int body, uint8_t flag) {
    crowd->step_flags[wits_slot_of_body(crowd, body)] |= flag;
}

static inline void wits_body_set_move(const wits_crowd* crowd, int body, wits_crowd_agent* agent, wits_move move) {
    if (agent->move != move) {
        wits_body_flag_step(crowd, body, WITS_STEP_HAS_EVENT);
    }
    agent->move = (uint8_t)move;
}

/// Each new goal restarts the stall time, so a chaser has only its wait time to go by.
WITS_INLINE float wits_agent_held_time(const wits_crowd_agent* agent) {
    return wits_maxf(agent->wait_time, agent->stall_time);
}

// arrival.c

/// For an agent whose target others fill: it circles them, or stops where it is.
void wits_judge_crowded_walk(const wits_thinker* self, float remaining);

// hold_ups.c

/// Tells a queue that moves from being stuck.
void wits_judge_hold_up(const wits_thinker* self, bool is_queueing);

/// Asks for a way round those who stand firm, or for a shortcut.
void wits_consider_replanning(const wits_thinker* self);

// right_of_way.c

void wits_consider_yielding(const wits_thinker* self);

/// Returns the body that the agent should ask to make way, or -1.
int wits_consider_asking(const wits_thinker* self);

// rest.c

/// Sends an agent that was pushed off its spot back to it.
void wits_judge_rest(const wits_thinker* self);
