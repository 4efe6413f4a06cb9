// The summary that `wits run` prints for one run.
#pragma once

#include "commands/run/runner.h"

/// Prints the summary and any failure, and writes the picture. Returns the run's exit status.
exit_status print_outcome(run* self);

/// One line.
void print_summary_json(const run* self);

/// "FILE:LINE:COLUMN: reason" for the first chart to fail, or NULL. Free it with g_free.
char* failure_text(const run* self);

/// False for a --set that a later one of the same name overrides.
bool is_last_setting(const param_list* params, int number);
