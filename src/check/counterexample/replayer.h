// The replayer: a real instance that takes steps as `wits step` would, and tells whether they meet a counterexample's
// goal.
#pragma once

#include <wits/instances.h>

#include "check/counterexample/counterexample.h"

typedef struct wits_replayer {
    wits_checker* checker;
    wits_check* check;
    wits_goal goal;
    uint64_t seed; // For the next start.
    wits_error* failure;
    wits_instances* instances; // The caller destroys this.
    wits_instance_id id;
    int inputs; // Among the checker's valuations.
    bool has_seen_goal;
    int played; // Steps, in all.
} wits_replayer;

/// Waits, makes the move that should give edge `number` from a key, and appends the steps. A start move begins afresh.
void wits_replayer_take(wits_replayer* self, wits_steps* steps, int key, int number, wits_time wait);

/// Replays steps from the start, and tells whether they meet the goal.
bool wits_replayer_replay(wits_replayer* self, wits_steps* steps);

bool wits_replayer_has_met_goal(wits_replayer* self);
bool wits_replayer_has_failed(const wits_replayer* self);

/// The instance's key, or -1 if the instance has failed or the search did not reach that key.
int wits_replayer_key(const wits_replayer* self);

/// steering.c: steers the instance to a trace's last edge, from wherever random draws and timing take it. False if it
/// gave up.
bool wits_replayer_steer(wits_replayer* self, wits_steps* steps, int start, wits_check_trace trace);
