// A real instance that takes steps as `wits step` would, and tells whether they have done what a witness must.
#pragma once

#include <wits/instances.h>

#include "check/witness/witness.h"

typedef struct wits_player {
    wits_checker* checker;
    wits_check* check;
    wits_goal goal;
    uint64_t seed; // For the next start.
    wits_error* failure;
    wits_instances* instances; // Destroy it at the end.
    wits_instance_id id;
    int inputs; // Among the checker's valuations.
    bool has_seen_goal;
    int played; // Steps, in all.
} wits_player;

/// Does what should give the result `number` from a key, after a wait, and writes down the steps. A start begins
/// afresh.
void wits_player_take(wits_player* self, wits_steps* steps, int key, int number, wits_time wait);

/// Plays steps from their start, and tells whether they meet the goal.
bool wits_player_replay(wits_player* self, wits_steps* steps);

bool wits_player_has_met_goal(wits_player* self);
bool wits_player_has_failed(const wits_player* self);

/// The instance's key, or -1 if it has failed or the search did not come there.
int wits_player_key(const wits_player* self);

/// homing.c: steers the instance to a trail's last result, from wherever luck and timing take it. False if it gave up.
bool wits_player_home(wits_player* self, wits_steps* steps, int start, wits_check_trail trail);
