// `wits run --seeds` and `--csv`: a run for each seed, and a row for each run.
#pragma once

#include "commands/run/runner.h"

bool wants_rows(const arguments* given);

/// `pattern` is a run that has not been loaded. Each run starts as a copy of it.
exit_status run_seeds(const run* pattern);
