// Recordings: a run's input, tick by tick, from which the same run can be played again.
//
// The input is the game's own bytes, such as the keys that were down. A replay hands them back, the game acts on them
// and steps as it did, and Wits says where the replay first desyncs.
//
//     wits_recorder* recorder = wits_recorder_create("bug.rec", NULL, &error);
//     wits_recorder_keyframe(recorder, world, &game, sizeof game, &error);
//     ... each tick: apply(&game, keys); wits_world_step(world, elapsed, &error);
//     wits_recorder_tick(recorder, world, &keys, sizeof keys, &error);
//
//     wits_replay* replay = wits_replay_open(bytes, size, NULL, &error);
//     const wits_moment* moment = wits_replay_seek(replay, world, 0, WITS_FIT_EXACT, &error); // its bytes are `game`
//     while ((moment = wits_replay_next(replay))) {
//         apply(&game, moment->bytes); wits_world_step(world, moment->elapsed, &error);
//         if (wits_replay_check(replay, world, NULL, &error)) puts(error.message);
//     }
#ifndef WITS_REPLAY_H
#define WITS_REPLAY_H

#include "save.h"

/// A recorder writes as it goes, so that a crash loses nothing but the tick under way.
typedef struct wits_recorder wits_recorder;

WITS_API wits_recorder* wits_recorder_create(const char* path, const wits_allocator* allocator, wits_error* error);

/// Gets one whole keyframe or tick, whose bytes last only for the call. All of them, end to end, are the recording.
/// Returning false fails the recorder with WITS_IO.
typedef bool wits_write_fn(const void* bytes, size_t size, void* context);

/// Records through a function instead of to a file: into memory, an archive or a connection.
WITS_API wits_recorder* wits_recorder_create_with(wits_write_fn* write, void* context, const wits_allocator* allocator,
                                                  wits_error* error);

WITS_API void wits_recorder_destroy(wits_recorder* recorder);

/// Saves the world, with any bytes of the game's own state. A recording starts with a keyframe, and a replay can start
/// from any keyframe. After a failure of this call or the next, all later ones fail too.
WITS_API wits_status wits_recorder_keyframe(wits_recorder* recorder, wits_world* world, const void* bytes, size_t size,
                                            wits_error* error);

/// Call it after each step, with the input that the game acted on since the previous step.
WITS_API wits_status wits_recorder_tick(wits_recorder* recorder, const wits_world* world, const void* input,
                                        size_t size, wits_error* error);

typedef struct wits_replay wits_replay;

/// The bytes must outlive the replay. A recording that was cut off, or whose end is zeros as after a power cut, is read
/// up to its last whole tick.
WITS_API wits_replay* wits_replay_open(const void* bytes, size_t size, const wits_allocator* allocator,
                                       wits_error* error);
WITS_API void wits_replay_destroy(wits_replay* replay);

/// Ticks count from 1, and the first keyframe is at 0.
WITS_API int wits_replay_tick_count(const wits_replay* replay);

/// Whether the recording is truncated: it ends within a tick or keyframe, or in zeros, so the run went on beyond the
/// last tick. A recording that stops between two ticks is complete.
WITS_API bool wits_replay_is_cut_short(const wits_replay* replay);

/// A keyframe or a tick. Only Wits makes these, so later versions may add fields. It lasts until the next moment is
/// read.
typedef struct wits_moment {
    int tick;
    wits_time elapsed; ///< The length of the tick's step. 0 for a keyframe.
    const void* bytes; ///< The game's state or its input, at any alignment.
    size_t size;
} wits_moment;

/// Loads the latest keyframe that is at or before a tick, as wits_world_load does. NULL on failure.
WITS_API const wits_moment* wits_replay_seek(wits_replay* replay, wits_world* world, int tick, wits_fit fit,
                                             wits_error* error);

/// The tick after the last moment given, or NULL at the end.
WITS_API const wits_moment* wits_replay_next(wits_replay* replay);

/// Checks for a desync. WITS_FAILED, with the tick and the agent in the message, if the world differs from the
/// recording after the last tick given. `agent`, which may be NULL, then gets the lowest index that differs, or -1 if
/// only the level's fixtures differ.
WITS_API wits_status wits_replay_check(const wits_replay* replay, const wits_world* world, int* agent,
                                       wits_error* error);

#endif
