// A hash set of fixed-size states.
#include "statespace/state_set.h"

#include "base/maths.h"

enum {
    AHEAD = 32 // States whose slots are fetched together.
};

wits_state_set wits_state_set_of(int words) {
    return (wits_state_set){wits_chunk_array_of((size_t)words * sizeof(uint64_t)), .words = words};
}

void wits_state_set_release(wits_state_set* set, const wits_allocator* allocator) {
    wits_chunk_array_release(&set->states, allocator);
    wits_release(allocator, set->slots);
    *set = wits_state_set_of(set->words);
}

bool wits_state_set_reserve(wits_state_set* set, const wits_allocator* allocator, int more) {
    uint64_t wanted = ((uint64_t)set->states.count + (uint64_t)more) * 10 / 7 + 1;
    if (set->slots && wanted <= set->mask) {
        return true;
    }
    // Growing fourfold avoids most rehashing, and wastes little while the index is small.
    uint64_t size = 64;
    while (size <= wanted) {
        size *= size < 1 << 22 ? 4 : 2;
    }
    wits_release(allocator, set->slots);
    set->slots = size <= UINT32_MAX ? WITS_NEW(allocator, uint32_t, size) : NULL;
    set->mask = (uint32_t)(size - 1);
    set->indexed = 0;
    return set->slots != NULL;
}

int wits_state_set_reindex(wits_state_set* set, int most) {
    int total = wits_mini(most, set->states.count - set->indexed);
    for (int end = set->indexed + total; set->indexed < end;) {
        uint64_t hashes[AHEAD];
        int count = wits_mini(AHEAD, end - set->indexed);
        for (int i = 0; i < count; i++) {
            hashes[i] = wits_state_hash(wits_state_at(set, set->indexed + i), set->words);
            WITS_PREFETCH(&set->slots[hashes[i] & set->mask]);
        }
        for (int i = 0; i < count; i++) {
            uint32_t place = (uint32_t)hashes[i] & set->mask;
            while (set->slots[place]) {
                place = (place + 1) & set->mask;
            }
            set->slots[place] = ((uint32_t)(hashes[i] >> 32) & ~set->mask) | (uint32_t)++set->indexed;
        }
    }
    return total;
}

int wits_state_set_keep(wits_state_set* set, const wits_allocator* allocator, const uint64_t* state) {
    if (!wits_state_set_reserve(set, allocator, 1)) {
        return -1;
    }
    wits_state_set_reindex(set, WITS_MAX_SET_STATES);
    uint64_t hash = wits_state_hash(state, set->words);
    uint32_t* slot = wits_state_slot(set, state, set->words, hash);
    return *slot ? wits_state_in(set, slot) : wits_state_put(set, allocator, slot, state, set->words, hash);
}
