// A binary heap of 64-bit keys, least first. The caller keeps the array and its count.
#pragma once

#include "base/core.h"

/// `count` is the number of keys before this one is added.
static inline void wits_heap_push(uint64_t* heap, int count, uint64_t key) {
    int place = count;
    for (; place > 0 && key < heap[(place - 1) >> 1]; place = (place - 1) >> 1) {
        heap[place] = heap[(place - 1) >> 1];
    }
    heap[place] = key;
}

/// `count` is the number of keys that will be left.
static inline uint64_t wits_heap_pop(uint64_t* heap, int count) {
    // The gap goes to the bottom and the last key rises from there, which spares an unpredictable branch at each level.
    uint64_t least = heap[0];
    int gap = 0;
    for (int child = 1; child < count; child = 2 * gap + 1) {
        child += heap[child + 1] < heap[child];
        heap[gap] = heap[child];
        gap = child;
    }
    wits_heap_push(heap, gap, heap[count]);
    return least;
}
