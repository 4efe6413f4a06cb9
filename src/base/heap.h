// A binary min-heap, for any type of item. The caller keeps the array and its count.
#pragma once

#include "base/core.h"

/// Defines two functions for heaps of `type`, in the order of `is_less(a, b)`:
///
///     void name_push(type heap[], int count, type item); // `count` is the number of items before the push.
///     type name_pop(type heap[], int count);             // `count` is the number of items after the pop.
///
/// A pop moves the hole to the bottom and sifts the last item up from there, which saves an unpredictable branch at
/// each level.
#define WITS_DEFINE_HEAP(name, type, is_less)                                              \
    static inline void name##_push(type heap[], int count, type item) {                    \
        int hole = count;                                                                  \
        for (; hole > 0 && is_less(item, heap[(hole - 1) >> 1]); hole = (hole - 1) >> 1) { \
            heap[hole] = heap[(hole - 1) >> 1];                                            \
        }                                                                                  \
        heap[hole] = item;                                                                 \
    }                                                                                      \
                                                                                           \
    static inline type name##_pop(type heap[], int count) {                                \
        type least = heap[0];                                                              \
        size_t hole = 0;                                                                   \
        for (size_t child = 1; child < (size_t)count; child = 2 * hole + 1) {              \
            child += is_less(heap[child + 1], heap[child]);                                \
            heap[hole] = heap[child];                                                      \
            hole = child;                                                                  \
        }                                                                                  \
        name##_push(heap, (int)hole, heap[count]);                                         \
        return least;                                                                      \
    }

#define WITS_IS_LESS_KEY(a, b) ((a) < (b))

// wits_heap_push and wits_heap_pop, for 64-bit keys.
WITS_DEFINE_HEAP(wits_heap, uint64_t, WITS_IS_LESS_KEY)
