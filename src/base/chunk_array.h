// A growing array in chunks. Its items never move, so growing neither stalls a frame nor doubles its memory.
#pragma once

#include "base/memory.h"

typedef struct wits_chunk_array {
    WITS_ARRAY(char*) chunks;
    size_t item_size;
    int shift; // A chunk holds 1 << shift items.
    int count;
} wits_chunk_array;

wits_chunk_array wits_chunk_array_of(size_t item_size);

/// Leaves the array empty and ready for reuse.
void wits_chunk_array_release(wits_chunk_array* array, const wits_allocator* allocator);

/// Adds a chunk, for wits_chunk_array_add. False if there is no memory.
bool wits_chunk_array_grow(wits_chunk_array* array, const wits_allocator* allocator);

static inline void* wits_chunk_array_at(const wits_chunk_array* array, int index) {
    return array->chunks.items[index >> array->shift] + (size_t)(index & ((1 << array->shift) - 1)) * array->item_size;
}

/// A zeroed item at the end, or NULL if there is no memory.
static inline void* wits_chunk_array_add(wits_chunk_array* array, const wits_allocator* allocator) {
    bool has_room = array->count >> array->shift < array->chunks.count || wits_chunk_array_grow(array, allocator);
    return has_room ? wits_chunk_array_at(array, array->count++) : NULL;
}

#define WITS_CHUNK_ARRAY_ITEM(type, array, index) (*(type*)wits_chunk_array_at(&(array), index))

static inline bool wits_chunk_array_add_int(wits_chunk_array* array, const wits_allocator* allocator, int value) {
    int* item = wits_chunk_array_add(array, allocator);
    if (item) {
        *item = value;
    }
    return item != NULL;
}
