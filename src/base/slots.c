// The slot allocator behind generational ids.
#include "base/slots.h"

bool wits_slots_make_room(wits_slots* slots, const wits_allocator* allocator, int capacity) {
    if (!WITS_RESIZE(allocator, slots->generations.items, capacity)) {
        return false;
    }
    slots->generations.capacity = capacity;
    return true;
}

int wits_slots_take(wits_slots* slots, const wits_allocator* allocator) {
    int index = wits_slots_next(slots);
    if (slots->vacant.count) {
        slots->vacant.count--;
    } else if (!WITS_PUSH(allocator, slots->generations, 0)) {
        return -1;
    }
    slots->generations.items[index]++;
    slots->live_count++;
    return index;
}

void wits_slots_vacate(wits_slots* slots, int index, const wits_allocator* allocator) {
    slots->live_count--;
    // A slot is retired when its generations run out, or when there is no memory to list it.
    if (++slots->generations.items[index] != 0) {
        (void)WITS_PUSH(allocator, slots->vacant, index);
    }
}

void wits_slots_release(wits_slots* slots, const wits_allocator* allocator) {
    wits_release(allocator, slots->generations.items);
    wits_release(allocator, slots->vacant.items);
    *slots = (wits_slots){0};
}
