// Blocks and growing arrays, from an object's allocator. Any allocation may fail, and then nothing has changed.
#pragma once

#include "base/core.h"

#include <string.h>

/// The allocator that an object keeps: a copy of the one given, or malloc's.
wits_allocator wits_allocator_or_default(const wits_allocator* given);

/// A zeroed block for `count` items, or NULL. The block remembers its size. A large one starts on a cache line.
void* wits_allocate(const wits_allocator* allocator, size_t count, size_t item_size);

/// `block` may be NULL. `allocator` may lie inside the block.
void wits_release(const wits_allocator* allocator, void* block);

/// Resizes the block that the pointer at `block_address` points to, which may be NULL. New bytes are zeroed.
bool wits_resize(const wits_allocator* allocator, void* block_address, size_t count, size_t item_size);

char* wits_copy_text(const wits_allocator* allocator, const char* text, size_t length);

#define WITS_NEW(allocator, type, count) ((type*)wits_allocate(allocator, (size_t)(count), sizeof(type)))
#define WITS_RESIZE(allocator, block, count) wits_resize(allocator, &(block), (size_t)(count), sizeof *(block))

/// A growing array, empty when zeroed. Release its `items`.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define WITS_ARRAY(type) \
    struct {             \
        type* items;     \
        int count;       \
        int capacity;    \
    }
// NOLINTEND(bugprone-macro-parentheses)

bool wits_grow(const wits_allocator* allocator, void* items_address, int* capacity, int64_t wanted, size_t item_size);

/// Makes room for `wanted` items in all. False if there is no memory.
#define WITS_RESERVE(allocator, array, wanted) \
    ((wanted) <= (array).capacity ||           \
     wits_grow(allocator, &(array).items, &(array).capacity, wanted, sizeof *(array).items))

/// The same with none to spare, for an array whose greatest length is known.
#define WITS_RESERVE_EXACTLY(allocator, array, wanted) \
    ((wanted) <= (array).capacity ||                   \
     (WITS_RESIZE(allocator, (array).items, wanted) && ((array).capacity = (wanted), true)))

/// Gives back the room for all but `kept` items. False if there is no memory, and the array is then as it was.
#define WITS_TRIM(allocator, array, kept) \
    ((kept) >= (array).capacity || (WITS_RESIZE(allocator, (array).items, kept) && ((array).capacity = (kept), true)))

/// Appends one item. False if there is no memory.
#define WITS_PUSH(allocator, array, ...)                           \
    (WITS_RESERVE(allocator, array, (int64_t)(array).count + 1) && \
     ((array).items[(array).count] = (__VA_ARGS__), (array).count++, true))

#define WITS_SWAP(a, b)                 \
    do {                                \
        char spare[sizeof(a)];          \
        memcpy(spare, &(a), sizeof(a)); \
        (a) = (b);                      \
        memcpy(&(b), spare, sizeof(a)); \
    } while (0)
