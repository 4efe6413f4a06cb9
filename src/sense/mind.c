// The life of an agent's mind: its allocation, its pausing and its place in a save.
#include "base/options.h"
#include "base/serialize/save.h"
#include "sense/memory.h"

wits_agent_mind* wits_senses_open_mind(wits_senses* senses, int index) {
    if (wits_senses_open_awareness(senses) && !senses->minds[index]) {
        senses->minds[index] = WITS_NEW(&senses->allocator, wits_agent_mind, 1);
    }
    return wits_senses_mind_at(senses, index);
}

void wits_senses_release_mind(wits_senses* senses, int index) {
    if (wits_senses_mind_at(senses, index)) {
        wits_release(&senses->allocator, senses->minds[index]->memories.items);
        wits_release(&senses->allocator, senses->minds[index]);
        senses->minds[index] = NULL;
    }
}

void wits_senses_flag_mind(wits_senses* senses, int index) {
    const wits_agent_mind* mind = wits_senses_mind_at(senses, index);
    bool is_in_use = mind && (mind->memories.count > 0 || mind->awareness > 0 || mind->is_glimpsing);
    senses->flags[index] =
        (uint8_t)((senses->flags[index] & ~WITS_SENSING_HAS_MIND) | (is_in_use ? WITS_SENSING_HAS_MIND : 0));
}

void wits_senses_shift_mind(wits_senses* senses, int index, wits_time shift) {
    if (wits_senses_awareness_of(senses, index)->has_looked) {
        senses->awareness[index].next_look += shift;
        senses->awareness[index].next_footstep += shift;
        senses->awareness[index].remembered_at += shift;
    }
    wits_agent_mind* mind = wits_senses_mind_at(senses, index);
    if (!mind) {
        return;
    }
    mind->gauged_at += mind->awareness > 0 ? shift : 0;
    for (int i = 0; i < mind->memories.count; i++) {
        mind->memories.items[i].at += shift;
    }
}

static void serialize_mind_settings(wits_serializer* stream, void* owner) {
    wits_senses* senses = owner;
    for (int i = 0; i < senses->kinds.count; i++) {
        wits_perception* given = &senses->kinds.items[i].given;
        wits_serialize_int(stream, &given->memory_count, 1, WITS_MAX_MEMORIES);
        wits_serialize_float(stream, &given->notice_time, 0, (float)WITS_LARGEST_SETTING);
        wits_serialize_float(stream, &given->calm_time, 0, (float)WITS_LARGEST_SETTING);
    }
}

static void serialize_recollection(wits_serializer* stream, wits_recollection* memory) {
    wits_serialize_time(stream, &memory->at);
    WITS_SERIALIZE_ID(stream, memory->about);
    wits_serialize_vec3(stream, &memory->place);
    wits_serialize_byte(stream, &memory->source, WITS_SENSE_GLIMPSED);
    wits_serialize_byte(stream, &memory->tie, WITS_UNTIED);
    wits_serializer_require(stream, wits_is_memory_source(memory->source), "a memory has no source");
}

static bool has_mind_to_save(const void* owner, int index) {
    const wits_senses* senses = owner;
    return (senses->flags[index] & WITS_SENSING_HAS_MIND) || wits_senses_awareness_of(senses, index)->tie;
}

static void serialize_mind(wits_serializer* stream, void* owner, int index) {
    wits_senses* senses = owner;
    wits_agent_mind blank = {0};
    wits_agent_mind* mind = wits_is_reading(stream) ? wits_senses_open_mind(senses, index) : senses->minds[index];
    wits_serializer_had_memory(stream, mind || !wits_is_reading(stream));
    if (stream->status) {
        return;
    }
    mind = mind ? mind : &blank;
    wits_serialize_byte(stream, &senses->awareness[index].tie, WITS_UNTIED);
    wits_serialize_bool(stream, &mind->is_glimpsing);
    wits_serialize_float(stream, &mind->awareness, 0, 1);
    if (mind->awareness > 0) {
        wits_serialize_time(stream, &mind->gauged_at);
    }
    WITS_SERIALIZE_ARRAY(stream, mind->memories, WITS_MAX_MEMORIES);
    for (int i = 0; i < mind->memories.count; i++) {
        serialize_recollection(stream, &mind->memories.items[i]);
    }
    if (wits_is_reading(stream)) {
        wits_senses_flag_mind(senses, index);
    }
}

void wits_serialize_minds(wits_serializer* stream, wits_senses* senses) {
    static const wits_agent_section minds = {WITS_SECTION_MINDS, has_mind_to_save, serialize_mind,
                                             .has_game_ids = true};
    bool has_settings = false;
    for (int i = 0; i < senses->kinds.count; i++) {
        has_settings |= wits_has_mind_settings(&senses->kinds.items[i].given);
    }
    wits_serialize_section(stream, WITS_SECTION_MIND_SETTINGS, has_settings, serialize_mind_settings, senses);
    wits_serialize_agent_section(stream, &minds, senses, senses->generations, senses->count);
}
