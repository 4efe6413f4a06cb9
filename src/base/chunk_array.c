// A growing array in chunks, whose items never move.
#include "base/chunk_array.h"

#include <limits.h>

enum {
    CHUNK_BYTES = 16384
};

wits_chunk_array wits_chunk_array_of(size_t item_size) {
    wits_chunk_array array = {.item_size = item_size};
    while (item_size << (array.shift + 1) <= CHUNK_BYTES) {
        array.shift++;
    }
    return array;
}

void wits_chunk_array_release(wits_chunk_array* array, const wits_allocator* allocator) {
    for (int i = 0; i < array->chunks.count; i++) {
        wits_release(allocator, array->chunks.items[i]);
    }
    wits_release(allocator, array->chunks.items);
    *array = (wits_chunk_array){.item_size = array->item_size, .shift = array->shift};
}

bool wits_chunk_array_grow(wits_chunk_array* array, const wits_allocator* allocator) {
    bool can_count = array->count < INT_MAX - CHUNK_BYTES;
    char* chunk = can_count ? wits_allocate(allocator, (size_t)1 << array->shift, array->item_size) : NULL;
    if (!chunk || !WITS_PUSH(allocator, array->chunks, chunk)) {
        wits_release(allocator, chunk);
        return false;
    }
    return true;
}
