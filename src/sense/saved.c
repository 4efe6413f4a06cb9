#include "sense/saved.h"

#include <wits/save.h>

#include "base/options.h"
#include "base/serialize/save.h"

static void code_sense_kind(wits_coder* coder, wits_senses* senses, int number, int count) {
    wits_sense_kind* kind = &senses->kinds.items[number];
    wits_perception given = kind->given;
    int prey = kind->prey;
    bool is_sight_wanted = kind->is_sight_wanted;
    float* numbers[] = {&given.sight_range, &given.lose_range, &given.sight_angle, &given.hearing};
    for (int i = 0; i < WITS_COUNT_OF(numbers); i++) {
        wits_code_finite(coder, numbers[i]);
    }
    wits_code_double(coder, &given.memory);
    wits_code_int(coder, &given.team, -1, INT32_MAX);
    wits_code_int(coder, &prey, -1, count - 1);
    wits_code_bool(coder, &is_sight_wanted);
    given.size = sizeof given;
    if (wits_is_reading(coder) &&
        wits_coder_require(coder, !wits_senses_prepare_kind(senses, &given, is_sight_wanted, NULL),
                           "a kind cannot sense")) {
        senses->kinds.items[senses->kinds.count++].prey = prey;
    }
}

static void code_sound(wits_coder* coder, wits_sound* sound) {
    wits_code_vec3(coder, &sound->position);
    wits_code_float(coder, &sound->size, 0, (float)WITS_LARGEST_SETTING);
    WITS_CODE_ID(coder, sound->maker);
    wits_code_int(coder, &sound->team, INT32_MIN, INT32_MAX);
    wits_code_bool(coder, &sound->is_shout);
    WITS_CODE_ID(coder, sound->about);
    wits_code_vec3(coder, &sound->place);
}

static void code_mind(wits_coder* coder, wits_mind* mind) {
    wits_code_time(coder, &mind->next_look);
    wits_code_time(coder, &mind->next_footstep);
    wits_code_time(coder, &mind->noted_at);
    WITS_CODE_ID(coder, mind->seen);
    WITS_CODE_ID(coder, mind->about);
    wits_code_vec3(coder, &mind->place);
    wits_code_byte(coder, &mind->source, WITS_SENSE_CALLED);
    wits_code_bool(coder, &mind->has_looked);
}

// The lead of its nearest prey is left at 0, so that the next step searches again.
static void code_sensing_agent(wits_coder* coder, wits_senses* senses, int i) {
    wits_code_u32(coder, &senses->generations[i]);
    if (!senses->generations[i]) {
        wits_senses_dismiss(senses, i);
        return;
    }
    wits_code_int(coder, &senses->kinds_of[i], 0, senses->kinds.count - 1);
    wits_code_byte(coder, &senses->heeds[i], WITS_HEEDS_MEMORY | WITS_HEEDS_NOTHING);
    bool is_in_play = !isnan(senses->positions[i].x);
    wits_code_bool(coder, &is_in_play);
    if (is_in_play) {
        wits_code_vec3(coder, &senses->positions[i]);
    } else {
        senses->positions[i].x = NAN;
    }
    wits_code_vec2(coder, &senses->stances[i].facing);
    wits_code_float(coder, &senses->stances[i].loudness, 0, (float)WITS_LARGEST_SETTING);
    wits_code_int(coder, &senses->targets[i].index, -1, senses->count - 1);
    wits_code_float(coder, &senses->targets[i].distance, 0, INFINITY);
    wits_code_float(coder, &senses->targets[i].moved, 0, INFINITY);
    code_mind(coder, &senses->minds[i]);
}

static void code_senses(wits_coder* coder, wits_senses* senses) {
    wits_code_i64(coder, &senses->now, 0, INT64_MAX / 2);
    int kind_count = senses->kinds.count;
    wits_code_count(coder, &kind_count, INT32_MAX);
    wits_coder_had_memory(coder, WITS_RESERVE(coder->allocator, senses->kinds, kind_count));
    for (int i = 0; !coder->status && i < kind_count; i++) {
        code_sense_kind(coder, senses, i, kind_count);
    }
    WITS_CODE_ARRAY(coder, senses->sounds, INT32_MAX);
    for (int i = 0; i < senses->sounds.count; i++) {
        code_sound(coder, &senses->sounds.items[i]);
    }
    int count = senses->count;
    wits_code_count(coder, &count, WITS_MAX_AGENTS);
    if (!wits_coder_had_memory(coder, wits_senses_make_room(senses, count - 1))) {
        return;
    }
    senses->count = count;
    bool is_copied = WITS_CODE_RAW(coder, senses->generations, count) &&
                     WITS_CODE_RAW(coder, senses->kinds_of, count) && WITS_CODE_RAW(coder, senses->heeds, count) &&
                     WITS_CODE_RAW(coder, senses->positions, count) && WITS_CODE_RAW(coder, senses->stances, count) &&
                     WITS_CODE_RAW(coder, senses->targets, count) && WITS_CODE_RAW(coder, senses->minds, count);
    for (int i = 0; !is_copied && !coder->status && i < count; i++) {
        code_sensing_agent(coder, senses, i);
    }
}

void wits_write_senses(wits_coder* coder, wits_senses* senses) {
    code_senses(coder, senses);
}

wits_senses* wits_read_senses(wits_coder* coder, wits_senses* senses) {
    wits_senses* staged = WITS_NEW(&senses->allocator, wits_senses, 1);
    if (!staged) {
        wits_coder_had_memory(coder, false);
        return NULL;
    }
    staged->allocator = senses->allocator;
    code_senses(coder, staged);
    for (int i = 0; !coder->status && i < staged->kinds.count; i++) {
        if (staged->kinds.items[i].sight_range > 0) {
            wits_coder_note(coder, wits_senses_prepare_sight(senses, coder->error));
        }
    }
    return staged;
}

void wits_senses_adopt(wits_senses* senses, wits_senses* staged) {
    WITS_SWAP(senses->count, staged->count);
    WITS_SWAP(senses->capacity, staged->capacity);
    WITS_SWAP(senses->generations, staged->generations);
    WITS_SWAP(senses->kinds_of, staged->kinds_of);
    WITS_SWAP(senses->heeds, staged->heeds);
    WITS_SWAP(senses->positions, staged->positions);
    WITS_SWAP(senses->stances, staged->stances);
    WITS_SWAP(senses->targets, staged->targets);
    WITS_SWAP(senses->minds, staged->minds);
    WITS_SWAP(senses->ranges, staged->ranges);
    WITS_SWAP(senses->sounds, staged->sounds);
    senses->now = staged->now;
    senses->events.count = 0;
}

wits_status wits_senses_save(wits_senses* senses, wits_buffer* save, wits_error* error) {
    wits_coder coder = wits_save_begin(senses, WITS_SAVE_OF_SENSES, save, error);
    if (!coder.status) {
        wits_write_senses(&coder, senses);
    }
    return wits_coder_end(&coder);
}

wits_status wits_senses_load(wits_senses* senses, const void* bytes, size_t size, wits_error* error) {
    wits_coder coder = wits_save_open(senses && !senses->is_owned ? &senses->allocator : NULL, WITS_SAVE_OF_SENSES,
                                      bytes, size, error);
    wits_senses* staged = coder.status || !senses ? NULL : wits_read_senses(&coder, senses);
    if (staged && !wits_save_close(&coder) && staged->kinds.count != senses->kinds.count) {
        wits_coder_fail(&coder, WITS_INVALID, "this save has %d kinds, and these senses have %d", staged->kinds.count,
                        senses->kinds.count);
    }
    if (staged && !coder.status) {
        wits_senses_adopt(senses, staged);
        for (int i = 0; i < senses->kinds.count; i++) {
            wits_senses_set_kind(senses, i, &staged->kinds.items[i].given, NULL);
            wits_senses_set_prey(senses, i, staged->kinds.items[i].prey);
        }
    }
    wits_senses_destroy(staged);
    return coder.status;
}
