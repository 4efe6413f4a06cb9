// One instance of a chart, driven by names, with what it did as text.
#pragma once

#include "support/support.h"

#include <wits/instances.h>
#include <wits/load_chart.h>

typedef struct test_instance {
    wits_chart* chart;
    wits_instances* instances;
    wits_instance_id id;
    wits_status status; ///< Of the latest call.
    wits_error error;
} test_instance;

/// Compiles a chart from its YAML, less the line that names it. NULL if it is refused.
wits_chart* try_chart(const char* yaml, wits_error* error);

/// Takes over a chart, and adds one instance that has entered nothing yet.
test_instance instance_of(wits_chart* chart);

/// The same from YAML, as try_chart takes it, and then started, with the reports of that dropped.
test_instance start_instance(const char* yaml);

void release_instance(test_instance* self);

/// Fails the test if the chart has no such name.
int number_of(const wits_chart* chart, wits_name_kind kind, const char* name);

// Each of these returns the reports since the last one did, as "exit a, enter b, start walk(1)". The text is valid
// until the next call.
const char* instance_log(test_instance* self);
const char* instance_send(test_instance* self, const char* event);
const char* instance_write(test_instance* self, const char* input, double value);
const char* instance_wait(test_instance* self, double seconds);
const char* instance_end(test_instance* self, uint32_t token, bool succeeded);

/// The active leaves, with spaces between.
const char* instance_states(const test_instance* self);

double instance_var(const test_instance* self, const char* name);
uint32_t instance_token(const test_instance* self, const char* state);
