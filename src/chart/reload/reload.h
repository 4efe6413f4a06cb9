// Hot reload: moves instances to an edited chart, one at a time, with the old columns and the new side by side.
#pragma once

#include "chart/instances/instances.h"
#include "chart/reload/reload_match.h"

typedef struct wits_reload {
    wits_reload_match match;
    wits_executor* old; // Both executors have the same instance loaded.
    wits_executor* now;
} wits_reload;

typedef void wits_input_writer(void* context, int index);

/// As wits_instances_reload. `write_inputs` may fill each instance's new columns before the new chart runs for it.
wits_status wits_instances_reload_with(wits_instances* instances, const wits_chart* chart,
                                       wits_input_writer* write_inputs, void* context, wits_error* error);

// What an instance carries over: reload_values.c.

/// The params that the game has set. The new instance has entered no states, so its start values follow the params.
void wits_carry_params(const wits_reload* reload);

/// Inputs, vars, histories, the token counter and the random stream.
void wits_carry_values(const wits_reload* reload);

/// The events that the instance has sent to itself.
void wits_carry_send_queue(const wits_reload* reload);

/// The time since each state was entered, where the old chart had a clock for it.
void wits_carry_clocks(const wits_reload* reload);

/// The timers of a new state that stays active.
void wits_carry_timers(const wits_reload* reload, int state);
