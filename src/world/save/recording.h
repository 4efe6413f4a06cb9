// A recording is a row of frames, each a keyframe or a tick, so that any whole number of them is one too.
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
    uint64_t digest;   // Of every agent's, and of the fixtures.
    const void* marks; // Two bytes of each agent's digest.
    size_t marks_size;
} wits_recorded_frame;

void wits_serialize_recorded_frame(wits_serializer* stream, wits_recorded_frame* frame);

/// Returns a tick's `digest`, and writes its marks if `marks` is not NULL.
uint64_t wits_world_mark_agents(const wits_world* world, uint8_t* marks);

/// Whether an agent's digest has a mark.
bool wits_agent_has_mark(const wits_world* world, int index, const uint8_t* mark);
