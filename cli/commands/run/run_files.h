// The saves and recordings of `wits run`.
#pragma once

#include "common/command.h"

#include <wits/replay.h>

/// Set the paths, each of which may be NULL, and zero the other fields.
typedef struct run_files {
    const char *load, *save, *record, *replay;
    bool allows_edits;

    wits_buffer* bytes;
    wits_recorder* recorder;
    wits_replay* player;
    wits_time keyframe_at;
    wits_error desync; ///< How the replay first differed from the recording.
    int desync_tick, desync_agent;
} run_files;

/// Loads the save or the recording's start, and checks that the outputs can be written. Release it even on failure.
exit_status run_files_open(run_files* files, wits_world* world);
void run_files_release(run_files* files);

/// Records the step, or checks it against the replay. Call it after each step, and once before the first timed one.
exit_status run_files_after_step(run_files* files, wits_world* world, bool is_tick);

exit_status run_files_save(run_files* files, wits_world* world);
