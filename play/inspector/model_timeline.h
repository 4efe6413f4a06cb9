// A simulation's past: a snapshot now and then, and the input of every tick, from which any moment is made again.
//
// In the past, play follows the input that was given then, until the player gives some. That starts a new future.
// A recording's future is safe from input until the player has asked to take over.
#pragma once

#include "inspector/model_history.h"
#include "inspector/model_reel.h"

#define LEAST_KEPT_TIME (60 * WITS_SECOND)
#define MOST_KEPT_TIME (300 * WITS_SECOND)
#define SNAPSHOT_BUDGET ((size_t)128 << 20) ///< A large world's snapshots are farther apart, so as to stay near this.

/// A jump in a recording plays every tick on the way, since only that gives the history and the looks. One that would
/// take more ticks times agents than this starts from a keyframe of the recording instead.
#define JUMP_BUDGET 2000000

typedef struct keyframe {
    int tick;
    wits_time time;
    wits_buffer* snapshot;
    void* looks;
} keyframe;

typedef struct timeline {
    simulation subject;
    wits_world* world;
    int first, now;
    stride* strides;     ///< From `first`.
    keyframe* keyframes; ///< In order.
    history history;
    int seen;   ///< The latest tick that the history and the keyframes cover.
    int edited; ///< The ticks before this were played with other charts.
    reel reel;
    int64_t jump_budget;
    bool is_taken_over; ///< The player's next move may drop a recording's future. A jump clears it.
    wits_error failure; ///< Of a chart, for the reader to clear.
} timeline;

/// It starts now, or at the start of a recording's file, which may be NULL. Close it even if this fails.
bool timeline_open(timeline* self, simulation subject, const char* recording, wits_error* error);
void timeline_close(timeline* self);

/// Starts again from a recording. If that is refused, the timeline and its world are as they were.
bool timeline_replace(timeline* self, const char* recording, wits_error* error);

/// Whether the next tick is a recording's, whatever the input.
bool timeline_is_replaying(const timeline* self);

int timeline_last(const timeline* self);

/// How long the next tick is.
wits_time timeline_next_elapsed(const timeline* self);

/// The world's time at any tick that is kept, and the nearest tick to a time.
wits_time timeline_time_of(const timeline* self, int tick);
int timeline_tick_at(const timeline* self, wits_time time);

// These are false if the world cannot go on. A chart that fails does not stop it.

bool timeline_play(timeline* self, const tick_input* input, wits_error* error);

/// Goes to the nearest tick that is kept.
bool timeline_seek(timeline* self, int tick, wits_error* error);

/// Call it after a reload. The input of the future stays, so the same moves are played against the new charts.
bool timeline_note_edit(timeline* self, wits_error* error);

/// The tick at which a recording that is written now would start.
int timeline_first_written(const timeline* self);

/// Writes all that is kept, from the last edit up to now, as a recording.
bool timeline_write(timeline* self, const char* path, wits_error* error);
