#include "base/chunk_array.h"

#include <limits.h>

enum {
    CHUNK_BYTES = 16384
};

wits_pile wits_pile_of(size_t item_size) {
    wits_pile pile = {.item_size = item_size};
    while (item_size << (pile.shift + 1) <= CHUNK_BYTES) {
        pile.shift++;
    }
    return pile;
}

void wits_pile_release(wits_pile* pile, const wits_allocator* allocator) {
    for (int i = 0; i < pile->chunks.count; i++) {
        wits_release(allocator, pile->chunks.items[i]);
    }
    wits_release(allocator, pile->chunks.items);
    *pile = (wits_pile){.item_size = pile->item_size, .shift = pile->shift};
}

bool wits_pile_grow(wits_pile* pile, const wits_allocator* allocator) {
    bool can_count = pile->count < INT_MAX - CHUNK_BYTES;
    char* chunk = can_count ? wits_allocate(allocator, (size_t)1 << pile->shift, pile->item_size) : NULL;
    if (!chunk || !WITS_PUSH(allocator, pile->chunks, chunk)) {
        wits_release(allocator, chunk);
        return false;
    }
    return true;
}
