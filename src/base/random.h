// The random number generator (SplitMix64). A stream's state is eight bytes, so every agent can have its own.
#pragma once

#include "base/hash.h"

typedef struct wits_random {
    uint64_t state;
} wits_random;

static inline wits_random wits_random_stream(uint64_t seed, uint64_t stream) {
    return (wits_random){wits_mix(wits_mix(seed + WITS_GOLDEN) + stream)};
}

static inline uint64_t wits_random_next(wits_random* random) {
    random->state += WITS_GOLDEN;
    return wits_mix(random->state);
}

/// From 0 up to, but never, 1.
static inline float wits_random_unit(wits_random* random) {
    return (float)(wits_random_next(random) >> 40) * 0x1p-24f;
}

/// From 0 up to, but never, 1.
static inline double wits_random_unit_double(wits_random* random) {
    return (double)(wits_random_next(random) >> 11) * 0x1p-53;
}

/// From 0 to count - 1, for a count of 1 to 2^32. The bias is under one in 2^32.
static inline uint32_t wits_random_below(wits_random* random, uint64_t count) {
    return (uint32_t)(wits_random_next(random) % count);
}

static inline float wits_random_float(wits_random* random, float low, float high) {
    return (float)(low + ((double)high - low) * wits_random_unit(random));
}

/// Both ends are included.
static inline int32_t wits_random_int(wits_random* random, int32_t low, int32_t high) {
    return (int32_t)(low + (int64_t)wits_random_below(random, (uint64_t)((int64_t)high - low + 1)));
}
