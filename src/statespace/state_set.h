// A hash set of states (the visited set), each of a fixed number of 64-bit words, numbered in order of insertion.
//
// The index uses open addressing. A slot holds a state's number plus one, and some of the hash in its spare upper bits,
// so a probe seldom compares the wrong state. Rehashing is time-sliced.
#pragma once

#include "base/chunk_array.h"
#include "base/hash.h"

#define WITS_MAX_SET_STATES (1 << 30)

typedef struct wits_state_set {
    wits_chunk_array states;
    int words;
    uint32_t* slots;
    uint32_t mask; // One less than the number of slots.
    int indexed;   // States from this one on are not yet in the index.
} wits_state_set;

wits_state_set wits_state_set_of(int words);
void wits_state_set_release(wits_state_set* set, const wits_allocator* allocator);

/// Makes the index large enough for `more` states. If it grew, wits_state_set_reindex must be finished before the set
/// is searched again. False if there is no memory, and then the set can only be read by number.
bool wits_state_set_reserve(wits_state_set* set, const wits_allocator* allocator, int more);

/// Indexes up to `most` states, and returns how many it did.
int wits_state_set_reindex(wits_state_set* set, int most);

/// Reserves, reindexes, and finds or appends a state. Returns its number, or -1 if there is no memory.
int wits_state_set_keep(wits_state_set* set, const wits_allocator* allocator, const uint64_t* state);

static inline const uint64_t* wits_state_at(const wits_state_set* set, int number) {
    return wits_chunk_array_at(&set->states, number);
}

// These take `words` as an argument, so that the compiler can specialise them for states of one word.

WITS_INLINE uint64_t wits_state_hash(const uint64_t* state, int words) {
    uint64_t hash = 0;
    for (int i = 0; i < words; i++) {
        hash = wits_mix(hash * WITS_GOLDEN + state[i]);
    }
    return hash;
}

/// The slot that holds a state, or else the empty one where it belongs.
WITS_INLINE uint32_t* wits_state_slot(const wits_state_set* set, const uint64_t* state, int words, uint64_t hash) {
    uint32_t tag = (uint32_t)(hash >> 32) & ~set->mask;
    for (uint32_t place = (uint32_t)hash & set->mask;; place = (place + 1) & set->mask) {
        uint32_t slot = set->slots[place];
        if (!slot || ((slot & ~set->mask) == tag && memcmp(wits_state_at(set, (int)(slot & set->mask) - 1), state,
                                                           (size_t)words * sizeof *state) == 0)) {
            return &set->slots[place];
        }
    }
}

/// -1 for an empty slot.
WITS_INLINE int wits_state_in(const wits_state_set* set, const uint32_t* slot) {
    return (int)(*slot & set->mask) - 1;
}

/// Fills an empty slot. Returns the state's number, or -1 if there is no memory.
WITS_INLINE int wits_state_put(wits_state_set* set, const wits_allocator* allocator, uint32_t* slot,
                               const uint64_t* state, int words, uint64_t hash) {
    uint64_t* kept = wits_chunk_array_add(&set->states, allocator);
    if (!kept) {
        return -1;
    }
    memcpy(kept, state, (size_t)words * sizeof *state);
    *slot = ((uint32_t)(hash >> 32) & ~set->mask) | (uint32_t)set->states.count;
    return set->indexed++;
}
