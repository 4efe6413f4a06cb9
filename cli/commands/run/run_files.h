// The saves and recordings of `wits run`.
#pragma once

#include "common/command.h"

#include <wits/replay.h>

/// Fill in the paths, each of which may be NULL, and zero the rest.
typedef struct run_files {
    const char *load, *save, *record, *replay;
    bool allows_edits;

    wits_buffer* bytes;
    wits_recorder* recorder;
    wits_replay* player;
    wits_time keyframe_at;
    wits_error difference; ///< The first from the recording.
    int differing_tick, differing_agent;
} run_files;

/// Loads the save or the recording's start, and makes sure that the others can be written. Release them either way.
exit_status run_files_open(run_files* files, wits_world* world);
void run_files_release(run_files* files);

/// After each step, and once before the first that takes time: records it, or holds it against the recording.
exit_status run_files_note(run_files* files, wits_world* world, bool is_tick);

exit_status run_files_save(run_files* files, wits_world* world);
