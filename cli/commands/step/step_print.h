// What `wits step` prints after each step.
#pragma once

#include <wits/instances.h>

typedef struct step_result {
    const wits_chart* chart; ///< Whose numbers the first report has.
    const wits_instances* instances;
    wits_instance_id id;
    const wits_report* reports; ///< Of this step.
    int report_count;
    const char* path; ///< Of the chart's own file.
} step_result;

/// One line, with the states, vars, log, calls, transitions and messages.
void print_step_json(const step_result* result);

/// The step and the states that it led to, then what happened on the way.
void print_step_text(const step_result* result, const char* step);

/// The value of an input or var. People see the members of enums by name.
void print_value(const wits_instances* instances, wits_instance_id id, wits_name_kind kind, int number, bool is_json);
