// Moves instances to an edited chart, one at a time, with the old columns and the new side by side.
#pragma once

#include "chart/instances/instances.h"
#include "chart/reload/reload_match.h"

typedef struct wits_reload {
    wits_reload_match match;
    wits_executor* old; // Each has the same instance loaded.
    wits_executor* now;
} wits_reload;

typedef void wits_input_writer(void* context, int index);

/// As wits_instances_reload. `write_inputs` may fill each instance's new columns before the new chart runs for it.
wits_status wits_instances_reload_with(wits_instances* instances, const wits_chart* chart,
                                       wits_input_writer* write_inputs, void* context, wits_error* error);

// What an instance takes with it: reload_values.c.

/// The params that the game has set. The new instance has entered nothing, so its starts follow them.
void wits_carry_params(const wits_reload* reload);

/// Its inputs and vars, its stream, and what its histories remember.
void wits_carry_values(const wits_reload* reload);

/// The events that it has sent to itself.
void wits_carry_send_queue(const wits_reload* reload);

/// How long ago its states were entered, as far as the old chart kept count.
void wits_carry_clocks(const wits_reload* reload);

/// The timers of a new state that stays active.
void wits_carry_timers(const wits_reload* reload, int state);
