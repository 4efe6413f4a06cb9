// A stable sort by integer keys. qsort would leave ties in an order that depends on the C library.
#pragma once

#include "base/memory.h"

typedef struct wits_keyed {
    uint64_t key;
    int value;
} wits_keyed;

/// Push entries onto `list`, then sort them. Empty when zeroed, and keeps its memory for the next use.
typedef struct wits_sorter {
    WITS_ARRAY(wits_keyed) list;
    WITS_ARRAY(wits_keyed) spare;
} wits_sorter;

/// Puts the list in rising order of key. False if there is no memory.
bool wits_sort(wits_sorter* sorter, const wits_allocator* allocator);

/// The value of the first entry with a key in a sorted list, or -1.
int wits_sorted_value(const wits_sorter* sorter, uint64_t key);

void wits_sorter_release(wits_sorter* sorter, const wits_allocator* allocator);
