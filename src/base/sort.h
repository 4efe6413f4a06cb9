// A stable sort by integer keys. qsort would leave ties in an order that depends on the C library.
#pragma once

#include "base/memory.h"

typedef struct wits_keyed {
    uint64_t key;
    int value;
} wits_keyed;

/// For the key of a place along a Morton curve. It takes up to 32 bits.
static inline uint64_t wits_spread_to_even_bits(uint64_t bits) {
    bits = (bits | bits << 16) & 0x0000FFFF0000FFFFU;
    bits = (bits | bits << 8) & 0x00FF00FF00FF00FFU;
    bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0FU;
    bits = (bits | bits << 2) & 0x3333333333333333U;
    return (bits | bits << 1) & 0x5555555555555555U;
}

/// Binary search. Raises the int `low` to the first index before `end` at which `is_before` is false, or to `end`.
/// `is_before` is an expression of an index, which it calls `at`.
#define WITS_BISECT(low, end, at, is_before)                  \
    do {                                                      \
        for (int bisect_high = (end); (low) < bisect_high;) { \
            int(at) = (low) + (bisect_high - (low)) / 2;      \
            bool bisect_rises = (is_before);                  \
            (low) = bisect_rises ? (at) + 1 : (low);          \
            bisect_high = bisect_rises ? bisect_high : (at);  \
        }                                                     \
    } while (0)

/// Push entries onto `list`, then sort them. Empty when zeroed, and keeps its memory for the next use.
typedef struct wits_sorter {
    WITS_ARRAY(wits_keyed) list;
    WITS_ARRAY(wits_keyed) spare;
} wits_sorter;

/// Puts the list in rising order of key. False if there is no memory.
bool wits_sort(wits_sorter* sorter, const wits_allocator* allocator);

/// The index of the first entry in a sorted list whose key is at least `key`.
int wits_sorted_place(const wits_sorter* sorter, uint64_t key);

/// The value of the first entry with a key in a sorted list, or -1.
int wits_sorted_value(const wits_sorter* sorter, uint64_t key);

/// Where, in a sorted run of two or more, the highest bit in which the keys differ turns to 1. The middle if none does.
int wits_morton_split(const wits_keyed* sorted, int begin, int end);

void wits_sorter_release(wits_sorter* sorter, const wits_allocator* allocator);
