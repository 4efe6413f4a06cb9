// One instance of a chart, driven by names, with what it did as text.
#pragma once

#include "support/support.h"

#include <wits/instances.h>
#include <wits/load_chart.h>

typedef struct actor {
    wits_chart* chart;
    wits_instances* instances;
    wits_instance_id id;
    wits_status status; ///< Of the latest call.
    wits_error error;
} actor;

/// Compiles a chart from its YAML, less the line that names it. NULL if it is refused.
wits_chart* try_chart(const char* yaml, wits_error* error);

/// Takes over a chart, and adds one instance that has entered nothing yet.
actor actor_of(wits_chart* chart);

/// The same from YAML, as try_chart takes it, and then started, with the reports of that dropped.
actor start_actor(const char* yaml);

void release_actor(actor* self);

/// Fails the test if the chart has no such name.
int number_of(const wits_chart* chart, wits_name_kind kind, const char* name);

// Each of these returns the reports since the last one did, as "exit a, enter b, start walk(1)". The text is valid
// until the next call.
const char* actor_log(actor* self);
const char* actor_send(actor* self, const char* event);
const char* actor_write(actor* self, const char* input, double value);
const char* actor_wait(actor* self, double seconds);
const char* actor_end(actor* self, uint32_t token, bool succeeded);

/// The active leaves, with spaces between.
const char* actor_states(const actor* self);

double actor_var(const actor* self, const char* name);
uint32_t actor_token(const actor* self, const char* state);
