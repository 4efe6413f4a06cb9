// What carries out an entry of the table. An activity is a latent action: it lasts while its state is active.
#pragma once

#include "base/serialize/serializer.h"
#include "world/built_ins/table.h"
#include "world/world.h"

typedef enum wits_activity_status {
    WITS_ACTIVITY_RUNNING,
    WITS_ACTIVITY_COASTING, // Its orders stand, so from here on it is stepped only at periodic rechecks.
    WITS_ACTIVITY_FINISHED,
    WITS_ACTIVITY_FAILED,
} wits_activity_status;

typedef struct wits_behaviour {
    /// An input: fills a range of its column before each step, on any thread. `agents` gives each cell's agent index.
    /// For a vacant instance that is its last agent's, whose index may be vacant too.
    void (*write)(const wits_world* world, const int* agents, wits_range range, wits_cell* column);
    bool is_written_on_change; // The code that changes its value writes it, and a step does not.

    /// An instant action.
    void (*call)(wits_world* world, wits_world_agent* agent, const wits_report* report);

    // An activity. Only `step` is required.

    /// Takes the report's arguments. `activity` is in the list pool, so pushing onto any list invalidates it.
    void (*start)(wits_world* world, wits_world_agent* agent, wits_activity* activity, const wits_report* report);
    /// Gives the crowd its orders while this is the agent's innermost activity. It runs on any thread, so it may change
    /// only its own agent.
    wits_activity_status (*step)(wits_world* world, wits_world_agent* agent, const wits_crowd_agent* body);
    /// Runs just before the chart is sent `finished`.
    void (*finish)(wits_world* world, wits_world_agent* agent);
    /// Its state was left at `time`, or its agent died or was removed. It is already off the agent's stack.
    void (*stop)(wits_world* world, wits_world_agent* agent, const wits_activity* activity, wits_time time);
    /// Lists the fields that it keeps in `activity`, for saving, loading and hashing.
    void (*serialize)(wits_serializer* stream, const wits_world* world, wits_activity* activity);
    bool ends_with_move; // It finishes when the body arrives, and fails if the body cannot.
} wits_behaviour;

WITS_BUILT_INS(WITS_AS_PROTOTYPE)

/// In the order of wits_built_ins.
extern const wits_behaviour* const wits_behaviours[];

enum {
    WITS_STEPS_BETWEEN_RECHECKS = 16,
    WITS_AGENTS_IN_A_RECHECK = 64,
};

/// A coasting activity is still rechecked, since its agent may be pushed, covered by a fixture or lose its goal.
static inline bool wits_world_rechecks(const wits_world* world, int index) {
    return ((uint64_t)index / WITS_AGENTS_IN_A_RECHECK + world->recheck_turn) % WITS_STEPS_BETWEEN_RECHECKS == 0;
}

static inline float wits_pace_from(double argument) {
    return wits_clampf((float)argument, 0, WITS_MAX_PACE);
}

/// The `start` of an activity whose first argument is its pace.
void wits_start_at_pace(wits_world* world, wits_world_agent* agent, wits_activity* activity, const wits_report* report);
