// The slot allocator behind generational ids. A slot's generation is odd while in use, so no live id is zero.
#pragma once

#include "base/memory.h"

typedef struct wits_slots {
    WITS_ARRAY(uint32_t) generations; // Its count is one past the highest index ever used.
    WITS_ARRAY(int) vacant;
    int live_count;
} wits_slots;

/// The index that wits_slots_take will return next, so that the owner can grow its columns first.
static inline int wits_slots_next(const wits_slots* slots) {
    return slots->vacant.count ? slots->vacant.items[slots->vacant.count - 1] : slots->generations.count;
}

/// Reserves exactly `capacity` slots, for an owner that saves memory. False if there is no memory.
bool wits_slots_make_room(wits_slots* slots, const wits_allocator* allocator, int capacity);

/// Returns the index, or -1 if there is no memory.
int wits_slots_take(wits_slots* slots, const wits_allocator* allocator);

/// Frees a live slot, which makes its ids stale. Never fails.
void wits_slots_vacate(wits_slots* slots, int index, const wits_allocator* allocator);

void wits_slots_release(wits_slots* slots, const wits_allocator* allocator);

static inline bool wits_slots_is_live(const wits_slots* slots, int index) {
    return slots->generations.items[index] & 1;
}

static inline bool wits_slots_holds(const wits_slots* slots, uint32_t index, uint32_t generation) {
    return index < (uint32_t)slots->generations.count && slots->generations.items[index] == generation &&
           (generation & 1);
}
