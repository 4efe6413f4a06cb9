// The calls by which a world changes the crowd that it owns. An owner may read the crowd's fields, but writes none.
//
// They take a live agent's slot, and skip the checks of the public calls.
#pragma once

#include "base/span.h"
#include "crowd/level_changes.h"
#include "crowd/orders.h"

/// While a crowd is owned, the public calls that add, remove, step, load or destroy refuse it.
static inline void wits_crowd_set_owned(wits_crowd* crowd, bool is_owned) {
    crowd->is_owned = is_owned;
}

// The same as wits_crowd_add, wits_crowd_remove and wits_crowd_step, but they accept an owned crowd.
wits_agent_id wits_crowd_admit(wits_crowd* crowd, wits_vec3 position, const wits_agent_options* options,
                               wits_error* error);
wits_status wits_crowd_dismiss(wits_crowd* crowd, wits_agent_id agent);
wits_status wits_crowd_run_step(wits_crowd* crowd, wits_time elapsed);

/// Stops an agent for good. It keeps its id and its position, and others walk over it.
void wits_crowd_kill(wits_crowd* crowd, int slot);

// Like the calls of orders.h, these change one agent only, so threads may make them for different agents at once.

static inline void wits_crowd_set_pace_at(wits_crowd* crowd, int slot, float pace) {
    crowd->agents[slot].pace = pace;
}

/// The first slot from `first` up to `end` whose position, facing or velocity may have changed since this last gave it,
/// or -1.
static inline int wits_crowd_take_news(wits_crowd* crowd, int first, int end) {
    int slot = first < end && crowd->has_news[first] ? first : wits_next_flagged(crowd->has_news, first, end, 1);
    if (slot >= 0) {
        crowd->has_news[slot] = !wits_crowd_is_asleep(crowd, slot);
    }
    return slot;
}

/// For an owner that now wants more of each agent.
static inline void wits_crowd_repeat_news(wits_crowd* crowd) {
    for (int slot = 0; slot < crowd->slots.generations.count; slot++) {
        crowd->has_news[slot] = true;
    }
}

/// Turns an agent at once. `facing` has length 1.
static inline void wits_crowd_set_facing_at(wits_crowd* crowd, int slot, wits_vec2 facing) {
    crowd->agents[slot].facing = facing;
    wits_crowd_wake(crowd, slot);
}
