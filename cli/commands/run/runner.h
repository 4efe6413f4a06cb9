// One run of a scene: loads it, and steps it to the end.
#pragma once

#include "commands/run/run_files.h"
#include "commands/run/run_stats.h"
#include "commands/run/trails.h"
#include "common/output.h"
#include "common/params.h"

#include <wits/scene.h>

/// Fill in the first group, and zero the rest.
typedef struct run {
    const arguments* given;
    param_list params;
    wits_workers* workers;
    double seconds, hz;
    int threads;
    uint64_t seed;
    output trace, picture;
    run_files files;

    wits_scene* scene;
    wits_world* world;
    int64_t first_tick; ///< Of the world, when it was loaded.
    wits_time offset;   ///< Of its time from that tick's, if it was saved at another rate.
    tally counts;
    trails* tracks;
    wits_error failure; ///< The first chart's to fail.
} run;

/// Loads the scene, and any save or recording. Release it either way.
exit_status run_load(run* self);
void run_release(run* self);

/// A chart that fails does not stop it, and is left in `failure`. The picture is left open, for the caller to close.
exit_status run_to_the_end(run* self);

/// Prints `failure`, if there is one, and returns the exit status that it calls for.
exit_status run_report_failure(const run* self);
