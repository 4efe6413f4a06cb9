// `wits run --seeds` and `--csv`: a run for each seed, and a row for each run.
#pragma once

#include "commands/run/runner.h"

bool wants_rows(const arguments* args);

/// Each run starts as a copy of `prototype`, which has not been loaded.
exit_status run_seeds(const run* prototype);
