// One run of a scene: loads it, and steps it to the end.
#pragma once

#include "commands/run/run_files.h"
#include "commands/run/run_stats.h"
#include "common/output.h"
#include "common/params.h"
#include "render/trails.h"

#include <wits/scene.h>

/// Set the first group of fields, and zero the rest.
typedef struct run {
    const arguments* args;
    param_list params;
    wits_workers* workers;
    double seconds, hz;
    int threads;
    uint64_t seed;
    output trace, picture;
    run_files files;

    wits_scene* scene;
    wits_world* world;
    int64_t first_tick; ///< The world's tick when it was loaded.
    wits_time offset;   ///< How far its time was from that tick's. Not 0 if it was saved at another rate.
    run_stats stats;
    trails* tracks;
    wits_error failure; ///< The error of the first chart that failed.
} run;

/// Loads the scene, and any save or recording. Release it even on failure.
exit_status run_load(run* self);
void run_release(run* self);

/// A chart that fails sets `failure`, and the run goes on. The caller closes the picture's file.
exit_status run_to_the_end(run* self);

/// Prints `failure`, if there is one, and returns the exit status that it calls for.
exit_status run_report_failure(const run* self);
