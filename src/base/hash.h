// A 64-bit hash that is the same on every machine: values go in one at a time, never as raw structs.
#pragma once

#include "base/core.h"

#include <string.h>

/// The finaliser of SplitMix64 (Steele, Lea and Flood 2014).
static inline uint64_t wits_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

#define WITS_GOLDEN 0x9E3779B97F4A7C15U

static inline uint64_t wits_hash_int(uint64_t hash, int64_t value) {
    return wits_mix(hash * WITS_GOLDEN + WITS_GOLDEN + (uint64_t)value);
}

static inline uint64_t wits_hash_float(uint64_t hash, float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return wits_hash_int(hash, bits);
}

static inline uint64_t wits_hash_text(uint64_t hash, const char* text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)text[i]) * 0x100000001B3U;
    }
    return wits_hash_int(hash, (int64_t)length);
}

static inline uint64_t wits_hash_numbers(uint64_t hash, const int64_t* counts, int count_count, const float* floats,
                                         int float_count) {
    for (int i = 0; i < count_count; i++) {
        hash = wits_hash_int(hash, counts[i]);
    }
    for (int i = 0; i < float_count; i++) {
        hash = wits_hash_float(hash, floats[i]);
    }
    return hash;
}

#define WITS_HASH_NUMBERS(hash, counts, floats) \
    wits_hash_numbers(hash, counts, WITS_COUNT_OF(counts), floats, WITS_COUNT_OF(floats))
