// One instance of a chart, driven by steps that are written as text.
#pragma once

#include <wits/instances.h>

typedef struct stepper {
    const char* path;
    wits_chart_options options;
    bool is_json;
    const char* first_step;
    wits_chart* chart;
    wits_instances* instances;
    wits_instance_id id;
    wits_error error; ///< Of the latest call that failed.
} stepper;

/// Loads the chart, enters its initial states, and prints them. `first_step` may be NULL; it counts here only if it
/// writes inputs before the start. Release it even on failure.
wits_status stepper_start(stepper* self, uint64_t seed, const char* first_step);
void stepper_release(stepper* self);

/// The event of exactly this name, or -1. wits_chart_find would give an SCXML chart's event for any name.
int stepper_event_named(const stepper* self, const char* name);

/// Takes a step, and prints what it led to.
wits_status stepper_take(stepper* self, const char* step);

/// Reloads the chart's file, and prints what that led to.
wits_status stepper_reload(stepper* self);

/// Takes steps from a terminal until its user leaves: step_prompt.c.
void stepper_prompt(stepper* self);
