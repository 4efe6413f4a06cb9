// A growing array in chunks. It never moves what it holds, so growing neither stalls a frame nor doubles its memory.
#pragma once

#include "base/memory.h"

typedef struct wits_pile {
    WITS_ARRAY(char*) chunks;
    size_t item_size;
    int shift; // A chunk has 2 to this power of items.
    int count;
} wits_pile;

wits_pile wits_pile_of(size_t item_size);

/// Leaves it empty, and fit to be used again.
void wits_pile_release(wits_pile* pile, const wits_allocator* allocator);

/// For wits_pile_add. False if there is no memory.
bool wits_pile_grow(wits_pile* pile, const wits_allocator* allocator);

static inline void* wits_pile_at(const wits_pile* pile, int index) {
    return pile->chunks.items[index >> pile->shift] + (size_t)(index & ((1 << pile->shift) - 1)) * pile->item_size;
}

/// A zeroed item at the end, or NULL if there is no memory.
static inline void* wits_pile_add(wits_pile* pile, const wits_allocator* allocator) {
    bool has_room = pile->count >> pile->shift < pile->chunks.count || wits_pile_grow(pile, allocator);
    return has_room ? wits_pile_at(pile, pile->count++) : NULL;
}

#define WITS_PILE_ITEM(type, pile, index) (*(type*)wits_pile_at(&(pile), index))

static inline bool wits_pile_add_int(wits_pile* pile, const wits_allocator* allocator, int value) {
    int* item = wits_pile_add(pile, allocator);
    if (item) {
        *item = value;
    }
    return item != NULL;
}
