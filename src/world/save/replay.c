// Replays: reads a recording, and checks a world against it for desyncs.
#include "base/error.h"
#include "world/save/recording.h"
#include "world/world.h"

#include <stdio.h>

typedef struct keyframe {
    wits_recorded_frame frame;
    int tick;
} keyframe;

struct wits_replay {
    wits_allocator allocator;
    WITS_ARRAY(keyframe) keyframes;
    WITS_ARRAY(wits_recorded_frame) ticks; // Tick 1 is the first.
    wits_moment moment;
    bool is_cut_short;
};

// Returns how many bytes are left after the frame.
static size_t read_frame(wits_replay* replay, const uint8_t* bytes, size_t size, wits_serializer* stream) {
    size_t rest = 0;
    wits_recorded_frame frame = {0};
    *stream =
        wits_serializer_open(bytes, size, &rest, &wits_formats[WITS_RECORDING_FILE], &replay->allocator, stream->error);
    wits_serialize_recorded_frame(stream, &frame);
    wits_serializer_require(stream, frame.is_keyframe || replay->keyframes.count > 0, "it starts with no keyframe");
    if (!wits_serializer_close(stream)) {
        wits_serializer_had_memory(stream, frame.is_keyframe ? WITS_PUSH(&replay->allocator, replay->keyframes,
                                                                         (keyframe){frame, replay->ticks.count})
                                                             : WITS_PUSH(&replay->allocator, replay->ticks, frame));
    }
    return rest;
}

static bool has_written_frame(const uint8_t* bytes, size_t size) {
    return wits_has_whole_frame(bytes, size) && !wits_frame_ends_in_zeros(bytes, size);
}

// A crash leaves part of one frame. If another frame begins within that part, the first one's size is damaged.
static bool holds_later_frame(const uint8_t* bytes, size_t size) {
    size_t start = 1;
    while (start < size && !wits_has_magic(bytes + start, size - start, &wits_formats[WITS_RECORDING_FILE])) {
        start++;
    }
    return start < size;
}

static bool read_later_frames(wits_replay* replay, const uint8_t* end, size_t left, wits_serializer* stream) {
    while (!stream->status && has_written_frame(end - left, left) &&
           wits_serializer_require(stream, wits_has_magic(end - left, left, &wits_formats[WITS_RECORDING_FILE]),
                                   "a frame's head is wrong")) {
        left = read_frame(replay, end - left, left, stream);
    }
    replay->is_cut_short = left > 0;
    return !stream->status &&
           wits_serializer_require(stream, !holds_later_frame(end - left, left), "a frame's size is wrong");
}

wits_replay* wits_replay_open(const void* bytes, size_t size, const wits_allocator* allocator, wits_error* error) {
    wits_allocator chosen = wits_allocator_or_default(allocator);
    wits_replay* replay = WITS_NEW(&chosen, wits_replay, 1);
    if (!replay) {
        wits_fail_memory(error);
        return NULL;
    }
    replay->allocator = chosen;
    wits_serializer stream = {.error = error};
    size_t left = read_frame(replay, bytes, size, &stream);
    if (stream.status || !read_later_frames(replay, (const uint8_t*)bytes + size, left, &stream)) {
        wits_replay_destroy(replay);
        return NULL;
    }
    return replay;
}

void wits_replay_destroy(wits_replay* replay) {
    if (replay) {
        wits_release(&replay->allocator, replay->keyframes.items);
        wits_release(&replay->allocator, replay->ticks.items);
        wits_release(&replay->allocator, replay);
    }
}

int wits_replay_tick_count(const wits_replay* replay) {
    return replay ? replay->ticks.count : 0;
}

bool wits_replay_is_cut_short(const wits_replay* replay) {
    return replay && replay->is_cut_short;
}

const wits_moment* wits_replay_seek(wits_replay* replay, wits_world* world, int tick, wits_fit fit, wits_error* error) {
    if (!replay) {
        wits_fail(error, WITS_INVALID, "there is no replay");
        return NULL;
    }
    const keyframe* found = replay->keyframes.items + replay->keyframes.count - 1;
    while (found > replay->keyframes.items && found->tick > tick) {
        found--;
    }
    wits_status status = wits_world_load(world, found->frame.save, found->frame.save_size, fit, error);
    if (status && status != WITS_FAILED) {
        return NULL;
    }
    replay->moment = (wits_moment){found->tick, 0, found->frame.bytes, found->frame.size};
    return &replay->moment;
}

const wits_moment* wits_replay_next(wits_replay* replay) {
    if (!replay || replay->moment.tick == replay->ticks.count) {
        return NULL;
    }
    const wits_recorded_frame* frame = &replay->ticks.items[replay->moment.tick];
    replay->moment = (wits_moment){replay->moment.tick + 1, frame->elapsed, frame->bytes, frame->size};
    return &replay->moment;
}

static int first_agent_that_differs(const wits_world* world, const wits_recorded_frame* frame) {
    static const uint8_t vacant[2] = {0};
    int recorded = (int)(frame->short_digests_size / 2);
    for (int i = 0; i < wits_maxi(recorded, world->agents.count); i++) {
        if (!wits_agent_matches_digest(world, i,
                                       i < recorded ? (const uint8_t*)frame->short_digests + 2 * i : vacant)) {
            return i;
        }
    }
    return -1;
}

wits_status wits_replay_check(const wits_replay* replay, const wits_world* world, int* agent, wits_error* error) {
    if (!replay || !world || replay->moment.tick == 0) {
        return wits_fail(error, WITS_INVALID, "a check needs a world, and a replay that has given a tick");
    }
    const wits_recorded_frame* frame = &replay->ticks.items[replay->moment.tick - 1];
    if (wits_tick_digest(world, NULL) == frame->digest) {
        return WITS_OK;
    }
    int index = first_agent_that_differs(world, frame);
    const char* kind = wits_world_kind_name(world, wits_world_kind_of(world, wits_world_agent_at(world, index)));
    static const char* const causes[] = {
        [WITS_LEVEL_SAME] = "",
        [WITS_LEVEL_REBAKED] = "; the level was baked to another navmesh when this was recorded",
        [WITS_LEVEL_EDITED] = "; the level or its fixtures have been edited since this was recorded",
    };
    const char* version = replay->keyframes.items[0].frame.version;
    char where[256] = "the level's fixtures";
    char note[96] = "";
    if (index >= 0) {
        snprintf(where, sizeof where, "agent %d (%s)", index, kind ? kind : "not there");
    }
    if (strcmp(version, WITS_VERSION) != 0) {
        snprintf(note, sizeof note, "; it was recorded by Wits %.20s, and this is " WITS_VERSION, version);
    }
    if (agent) {
        *agent = index;
    }
    return wits_fail(error, WITS_FAILED, "the replay desyncs at tick %d, in %s%s%s", replay->moment.tick, where,
                     causes[world->crowd->level_match], note);
}
