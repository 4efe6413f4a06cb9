// Saving, loading, snapshots and hashing of senses, from one list of their fields.
#include "sense/saved.h"

#include <wits/save.h>

#include "base/options.h"
#include "base/serialize/save.h"
#include "sense/memory.h"
#include "sense/owner.h"

static void serialize_sense_kind(wits_serializer* stream, wits_senses* senses, int number, int count) {
    wits_sense_kind* kind = &senses->kinds.items[number];
    wits_perception given = kind->given;
    if (wits_is_reading(stream)) {
        wits_perception_init(&given); // Later settings are in sections, which may be absent.
    }
    const wits_party* hunter = wits_party_of(&senses->hunters, number);
    int prey = hunter && hunter->foes.count > 0 ? hunter->foes.items[0] : -1;
    bool is_sight_wanted = kind->is_sight_wanted;
    float* numbers[] = {&given.sight_range, &given.lose_range, &given.sight_angle, &given.hearing};
    for (int i = 0; i < WITS_COUNT_OF(numbers); i++) {
        wits_serialize_finite(stream, numbers[i]);
    }
    wits_serialize_double(stream, &given.memory);
    wits_serialize_int(stream, &given.team, -1, INT32_MAX);
    wits_serialize_int(stream, &prey, -1, count - 1);
    wits_serialize_bool(stream, &is_sight_wanted);
    given.size = sizeof given;
    if (wits_is_reading(stream) &&
        wits_serializer_require(stream, !wits_senses_prepare_kind(senses, &given, is_sight_wanted, NULL),
                                "a kind cannot sense")) {
        wits_senses_commit_kind(senses);
        wits_serializer_had_memory(
            stream, prey < 0 || wits_parties_relate(&senses->hunters, stream->allocator, number, prey, true));
    }
}

static void serialize_sound(wits_serializer* stream, wits_sound* sound) {
    wits_serialize_vec3(stream, &sound->position);
    wits_serialize_float(stream, &sound->size, 0, (float)WITS_LARGEST_SETTING);
    WITS_SERIALIZE_ID(stream, sound->maker);
    wits_serialize_int(stream, &sound->team, INT32_MIN, INT32_MAX);
    wits_serialize_bool(stream, &sound->is_shout);
    WITS_SERIALIZE_ID(stream, sound->about);
    wits_serialize_vec3(stream, &sound->place);
}

static bool is_blank(const wits_senses* senses, int index, const wits_awareness* awareness) {
    return !(senses->flags[index] & WITS_SENSING_HAS_MEMORY) && !awareness->has_looked && !awareness->seen.generation;
}

static void serialize_awareness(wits_serializer* stream, wits_senses* senses, int index) {
    wits_awareness awareness = *wits_senses_awareness_of(senses, index);
    wits_serialize_time(stream, &awareness.next_look);
    wits_serialize_time(stream, &awareness.next_footstep);
    wits_serialize_time(stream, &awareness.remembered_at);
    WITS_SERIALIZE_ID(stream, awareness.seen);
    WITS_SERIALIZE_ID(stream, awareness.about);
    wits_serialize_vec3(stream, &awareness.place);
    wits_serialize_byte(stream, &awareness.source, WITS_SENSE_CALLED);
    wits_serialize_bool(stream, &awareness.has_looked);
    if (wits_is_reading(stream) && !is_blank(senses, index, &awareness) &&
        wits_serializer_had_memory(stream, wits_senses_open_awareness(senses))) {
        senses->awareness[index] = awareness;
    }
}

static void copy_awareness(wits_serializer* stream, wits_senses* senses) {
    bool is_open = senses->awareness != NULL;
    wits_serialize_bool(stream, &is_open);
    if (is_open && wits_serializer_had_memory(stream, wits_senses_open_awareness(senses))) {
        (void)WITS_SERIALIZE_RAW(stream, senses->awareness, senses->count);
    }
}

// The nearest target's margin is not saved. It loads as 0, so that the next step searches again.
static void serialize_sensing_agent(wits_serializer* stream, wits_senses* senses, int i) {
    wits_serialize_u32(stream, &senses->generations[i]);
    if (!senses->generations[i]) {
        if (wits_is_reading(stream)) {
            wits_senses_dismiss(senses, i);
        }
        return;
    }
    wits_serialize_int(stream, &senses->kinds_of[i], 0, senses->kinds.count - 1);
    uint8_t flags = senses->flags[i] & WITS_SENSING_STORED_FLAGS;
    wits_serialize_byte(stream, wits_is_reading(stream) ? &senses->flags[i] : &flags, WITS_SENSING_STORED_FLAGS);
    bool is_in_play = !isnan(senses->positions[i].x);
    wits_serialize_bool(stream, &is_in_play);
    if (is_in_play) {
        wits_serialize_vec3(stream, &senses->positions[i]);
    } else if (wits_is_reading(stream)) {
        senses->positions[i].x = NAN;
    }
    wits_serialize_vec2(stream, &senses->poses[i].facing);
    wits_serialize_float(stream, &senses->poses[i].loudness, 0, (float)WITS_LARGEST_SETTING);
    wits_serialize_int(stream, &senses->targets[i].index, -1, senses->count - 1);
    wits_serialize_float(stream, &senses->targets[i].distance, 0, INFINITY);
    WITS_UNHASHED(stream, wits_serialize_float(stream, &senses->targets[i].moved, 0, INFINITY));
    serialize_awareness(stream, senses, i);
}

static void serialize_senses(wits_serializer* stream, wits_senses* senses) {
    wits_serialize_i64(stream, &senses->now, 0, INT64_MAX / 2);
    int kind_count = senses->kinds.count;
    wits_serialize_count(stream, &kind_count, INT32_MAX);
    wits_serializer_had_memory(stream, WITS_RESERVE(stream->allocator, senses->kinds, kind_count));
    for (int i = 0; !stream->status && i < kind_count; i++) {
        serialize_sense_kind(stream, senses, i, kind_count);
    }
    WITS_SERIALIZE_ARRAY(stream, senses->sounds, INT32_MAX);
    for (int i = 0; i < senses->sounds.count; i++) {
        serialize_sound(stream, &senses->sounds.items[i]);
    }
    int count = senses->count;
    wits_serialize_count(stream, &count, WITS_MAX_AGENTS);
    if (wits_is_reading(stream)) {
        if (!wits_serializer_had_memory(stream, wits_senses_make_room(senses, count - 1))) {
            return;
        }
        senses->count = count;
    }
    bool is_copied =
        WITS_SERIALIZE_RAW(stream, senses->generations, count) && WITS_SERIALIZE_RAW(stream, senses->kinds_of, count) &&
        WITS_SERIALIZE_RAW(stream, senses->flags, count) && WITS_SERIALIZE_RAW(stream, senses->positions, count) &&
        WITS_SERIALIZE_RAW(stream, senses->poses, count) && WITS_SERIALIZE_RAW(stream, senses->targets, count);
    if (is_copied) {
        copy_awareness(stream, senses);
    }
    for (int i = 0; !is_copied && !stream->status && i < count; i++) {
        serialize_sensing_agent(stream, senses, i);
    }
    wits_serialize_teams(stream, senses);
}

static void serialize_kind_heights(wits_serializer* stream, void* context) {
    wits_senses* senses = context;
    for (int i = 0; i < senses->kinds.count; i++) {
        wits_perception given = senses->kinds.items[i].given;
        wits_serialize_finite(stream, &given.height);
        wits_serialize_finite(stream, &given.eye_height);
        if (wits_is_reading(stream)) {
            wits_serializer_require(stream, !wits_senses_set_kind(senses, i, &given, NULL), "a kind has no height");
        }
    }
}

static bool is_crouching(const void* senses, int index) {
    return ((const wits_senses*)senses)->poses[index].crouch > 0;
}

static void serialize_crouch(wits_serializer* stream, void* senses, int index) {
    wits_serialize_float(stream, &((wits_senses*)senses)->poses[index].crouch, 0, WITS_DEEPEST_CROUCH);
}

static void serialize_sight_sections(wits_serializer* stream, wits_senses* senses) {
    static const wits_agent_section crouches = {WITS_SECTION_CROUCHES, is_crouching, serialize_crouch,
                                                .is_copied_raw = true, .has_game_ids = true};
    bool has_heights = false;
    for (int i = 0; i < senses->kinds.count; i++) {
        has_heights |= wits_has_heights(&senses->kinds.items[i].given);
    }
    wits_serialize_section(stream, WITS_SECTION_HEIGHTS, has_heights, serialize_kind_heights, senses);
    wits_serialize_agent_section(stream, &crouches, senses, senses->generations, senses->count);
}

void wits_serialize_senses_sections(wits_serializer* stream, wits_senses* senses) {
    wits_serialize_minds(stream, senses);
    serialize_sight_sections(stream, senses);
}

void wits_write_senses(wits_serializer* stream, wits_senses* senses) {
    serialize_senses(stream, senses);
}

wits_senses* wits_read_senses(wits_serializer* stream, wits_senses* senses) {
    wits_senses* staged = WITS_NEW(&senses->allocator, wits_senses, 1);
    if (!staged) {
        wits_serializer_had_memory(stream, false);
        return NULL;
    }
    staged->allocator = senses->allocator;
    staged->level = senses->level;
    serialize_senses(stream, staged);
    return staged;
}

void wits_senses_adopt(wits_senses* senses, wits_senses* staged) {
    WITS_SWAP(senses->count, staged->count);
    WITS_SWAP(senses->capacity, staged->capacity);
    WITS_SWAP(senses->generations, staged->generations);
    WITS_SWAP(senses->kinds_of, staged->kinds_of);
    WITS_SWAP(senses->flags, staged->flags);
    WITS_SWAP(senses->positions, staged->positions);
    WITS_SWAP(senses->poses, staged->poses);
    WITS_SWAP(senses->targets, staged->targets);
    WITS_SWAP(senses->awareness, staged->awareness);
    WITS_SWAP(senses->minds, staged->minds);
    WITS_SWAP(senses->ranges, staged->ranges);
    WITS_SWAP(senses->sounds, staged->sounds);
    wits_senses_adopt_teams(senses, staged);
    senses->now = staged->now;
    senses->events.count = 0;
}

wits_status wits_senses_save(wits_senses* senses, wits_buffer* save, wits_error* error) {
    wits_serializer stream = wits_save_begin(senses, WITS_SAVE_OF_SENSES, save, error);
    if (!stream.status) {
        wits_write_senses(&stream, senses);
        wits_serialize_senses_sections(&stream, senses);
    }
    return wits_serializer_end(&stream);
}

uint64_t wits_senses_hash(const wits_senses* senses) {
    if (!senses) {
        return 0;
    }
    // The interval shapes a run, but is an option of the senses and so is not saved.
    wits_serializer stream = wits_serializer_hashing((uint64_t)senses->interval);
    serialize_senses(&stream, (wits_senses*)senses);
    wits_serialize_senses_sections(&stream, (wits_senses*)senses);
    return wits_serializer_hash(&stream);
}

wits_status wits_senses_load(wits_senses* senses, const void* bytes, size_t size, wits_error* error) {
    wits_serializer stream = wits_save_open(senses && !senses->is_owned ? &senses->allocator : NULL,
                                            WITS_SAVE_OF_SENSES, bytes, size, error);
    wits_senses* staged = stream.status || !senses ? NULL : wits_read_senses(&stream, senses);
    if (staged && !stream.status) {
        wits_serialize_senses_sections(&stream, staged);
    }
    if (staged && !wits_save_close(&stream) && staged->kinds.count != senses->kinds.count) {
        wits_serializer_fail(&stream, WITS_INVALID, "this save has %d kinds, and these senses have %d",
                             staged->kinds.count, senses->kinds.count);
    }
    if (staged && !stream.status) {
        wits_senses_adopt(senses, staged);
        for (int i = 0; i < senses->kinds.count; i++) {
            wits_senses_set_kind(senses, i, &staged->kinds.items[i].given, NULL);
        }
    }
    wits_senses_destroy(staged);
    return stream.status;
}
