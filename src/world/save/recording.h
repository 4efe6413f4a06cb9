// The format of a recording: a sequence of frames, each a keyframe or a tick. Any prefix of whole frames is a
// recording.
#pragma once

#include <wits/replay.h>

#include "base/serialize/serializer.h"

typedef struct wits_recorded_frame {
    bool is_keyframe;
    const void* bytes; // The game's.
    size_t size;

    const char* version; // Of the Wits that wrote a keyframe.
    const void* save;
    size_t save_size;

    wits_time elapsed;
    uint64_t digest;           // Of every agent's, and of the fixtures.
    const void* short_digests; // Two bytes of each agent's digest.
    size_t short_digests_size;
} wits_recorded_frame;

void wits_serialize_recorded_frame(wits_serializer* stream, wits_recorded_frame* frame);

/// Returns a tick's `digest`, and writes its short digests if `short_digests` is not NULL.
uint64_t wits_tick_digest(const wits_world* world, uint8_t* short_digests);

/// Whether an agent's digest matches a short one.
bool wits_agent_matches_digest(const wits_world* world, int index, const uint8_t* short_digest);
