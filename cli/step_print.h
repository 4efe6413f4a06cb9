// What `wits step` prints after each step.
#pragma once

#include <wits/instances.h>

typedef struct step_result {
    const wits_chart* chart;
    const wits_instances* instances;
    wits_instance_id id;
    const wits_report* reports; ///< Of this step.
    int report_count;
} step_result;

/// One line, with the states, vars, log and calls.
void print_step_json(const step_result* result);

/// The step and the states that it led to, then what happened on the way.
void print_step_text(const step_result* result, const char* step);
