// Hands out the indexes behind public ids. A slot's generation is odd while it is in use, so no live id is zero.
#pragma once

#include "base/memory.h"

typedef struct wits_slots {
    WITS_ARRAY(uint32_t) generations; // Its count is one past the highest index ever used.
    WITS_ARRAY(int) vacant;
    int live_count;
} wits_slots;

/// The index that the next take will give, so that its owner can grow its columns first.
static inline int wits_slots_next(const wits_slots* slots) {
    return slots->vacant.count ? slots->vacant.items[slots->vacant.count - 1] : slots->generations.count;
}

/// Makes room for exactly so many, for an owner that is sparing with memory. False if there is none.
bool wits_slots_make_room(wits_slots* slots, const wits_allocator* allocator, int capacity);

/// Returns the index, or -1 if there is no memory.
int wits_slots_take(wits_slots* slots, const wits_allocator* allocator);

/// Ends a live slot's generation. Never fails.
void wits_slots_vacate(wits_slots* slots, int index, const wits_allocator* allocator);

void wits_slots_release(wits_slots* slots, const wits_allocator* allocator);

static inline bool wits_slots_is_live(const wits_slots* slots, int index) {
    return slots->generations.items[index] & 1;
}

static inline bool wits_slots_holds(const wits_slots* slots, uint32_t index, uint32_t generation) {
    return index < (uint32_t)slots->generations.count && slots->generations.items[index] == generation &&
           (generation & 1);
}
