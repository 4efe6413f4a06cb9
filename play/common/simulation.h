// A game that goes by ticks, and whose whole state is its scene's world. So it can be rewound, recorded and replayed.
#pragma once

#include <wits/scene.h>

#include <string.h>

#define TICK (WITS_SECOND / 60)

/// What the player asks of one tick, and all zeros if nothing. Recordings keep it, so a game lays it out byte by byte,
/// and never gives a byte another meaning.
typedef struct tick_input {
    uint8_t bytes[16];
} tick_input;

static inline bool asks_anything(const tick_input* input) {
    return memcmp(input, &(tick_input){{0}}, sizeof *input) != 0;
}

typedef struct simulation {
    wits_scene* scene;
    const char* path; ///< Of the scene's file.
    void* game;

    /// Acts on the input, steps the world once, and returns what that did. Its charts may have been reloaded since
    /// the last call, so it keeps no numbers of theirs.
    wits_status (*tick)(void* game, const tick_input* input, wits_time elapsed, wits_error* error);

    /// Plain memory that a tick keeps for the view, such as when each swing began, and that is rewound with the world.
    /// It decides nothing, since a recording does not hold it: at a recording's keyframe it starts again from zeros.
    void* looks;
    size_t looks_size;

    /// Fills zeroed looks with what the world alone can tell. It may be NULL.
    void (*rebuild_looks)(void* game);
} simulation;
