// A recording that has been opened. Its keyframes stand in for snapshots that have not been taken, or have been
// dropped.
#pragma once

#include <wits/replay.h>

#include "common/simulation.h"

/// What leads from one tick to the next.
typedef struct stride {
    tick_input input;
    wits_time elapsed;
} stride;

typedef struct reel {
    wits_buffer* file;
    wits_replay* replay;   ///< Or NULL.
    int last;              ///< The latest tick at which the input has all been the recording's.
    int checked;           ///< The tick that the replay is at.
    wits_error difference; ///< The first that was found between the run and the recording.
    int differing_tick, differing_agent;
} reel;

/// Adds its ticks to an stb_ds array. Close it even if this fails.
bool reel_open(reel* self, const char* path, wits_world* world, stride** strides, wits_error* error);

/// It may be closed again.
void reel_close(reel* self);

/// Loads the latest keyframe that is no later than a tick, and returns its own, or -1.
int reel_seek(reel* self, wits_world* world, int tick, wits_error* error);

/// Holds the world against a tick of the recording, unless a difference has been found already.
void reel_check(reel* self, const wits_world* world, int tick);

/// What to tell the player at its last tick.
const char* reel_ending_in_words(const reel* self);

/// Drops a difference that came later than a tick, since what follows that is to be played anew.
void reel_forget_after(reel* self, int tick);
