// The command's worker threads, and the progress of a long bake on them.
#pragma once

#include "common/command.h"

#define THREADS_OPTION \
    { "threads", "N", "Worker threads; any number gives the same result (one per core, up to 8)" }

/// As many as --threads asks for, which `count` gets unless it is NULL. NULL after printing an error.
wits_workers* option_workers(const arguments* args, int* count);

/// For wits_bake_options. It prints only on a terminal, and only once a bake has taken a while. It needs no context.
bool show_bake_progress(int tiles_done, int tile_count, void* context);
