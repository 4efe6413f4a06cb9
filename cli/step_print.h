// What `wits step` prints after each step.
#pragma once

#include <wits/instances.h>

typedef struct step_result {
    const wits_chart* chart; ///< Whose numbers the first report has.
    const wits_instances* instances;
    wits_instance_id id;
    const wits_report* reports; ///< Of this step.
    int report_count;
} step_result;

/// One line, with the states, vars, log, calls, transitions and messages.
void print_step_json(const step_result* result);

/// The step and the states that it led to, then what happened on the way.
void print_step_text(const step_result* result, const char* step);

/// The active leaves, with commas between.
void print_leaves(const wits_instances* instances, wits_instance_id id, bool is_json);

/// The value of an input or var, as JSON has it.
void print_value(const wits_instances* instances, wits_instance_id id, wits_name_kind kind, int number);
