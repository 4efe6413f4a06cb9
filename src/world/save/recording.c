// Serializes a recording's frames, and makes the digests that detect a desync.
#include "world/save/recording.h"

#include "nav/level/level.h"
#include "world/world.h"

void wits_serialize_recorded_frame(wits_serializer* stream, wits_recorded_frame* frame) {
    wits_serialize_bool(stream, &frame->is_keyframe);
    wits_serialize_blob(stream, &frame->bytes, &frame->size);
    if (frame->is_keyframe) {
        wits_serialize_name(stream, &frame->version);
        wits_serialize_blob(stream, &frame->save, &frame->save_size);
    } else {
        wits_serialize_i64(stream, &frame->elapsed, 0, INT64_MAX / 2);
        wits_serialize_bits(stream, &frame->digest);
        wits_serialize_blob(stream, &frame->short_digests, &frame->short_digests_size);
    }
}

uint64_t wits_tick_digest(const wits_world* world, uint8_t* short_digests) {
    uint64_t all = wits_fixtures_hash(&world->level->fixtures, 0);
    for (int i = 0; i < world->agents.count; i++) {
        uint64_t digest = wits_agent_digest(world, i);
        all = digest ? wits_hash_int(wits_hash_int(all, i), (int64_t)digest) : all;
        if (short_digests) {
            short_digests[2 * i] = (uint8_t)digest;
            short_digests[2 * i + 1] = (uint8_t)(digest >> 8);
        }
    }
    return all;
}

bool wits_agent_matches_digest(const wits_world* world, int index, const uint8_t* short_digest) {
    uint64_t digest = index < world->agents.count ? wits_agent_digest(world, index) : 0;
    return short_digest[0] == (uint8_t)digest && short_digest[1] == (uint8_t)(digest >> 8);
}
