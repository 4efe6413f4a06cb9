// A stable radix sort by integer keys.
#include "base/sort.h"

#include <string.h>

enum {
    MOST_SORTED_BY_INSERTION = 40 // Clearing and summing the counts of one byte costs about as much.
};

static void sort_by_byte(const wits_keyed* from, wits_keyed* to, int count, int shift) {
    int places[257] = {0};
    for (int i = 0; i < count; i++) {
        places[(from[i].key >> shift & 0xFF) + 1]++;
    }
    for (int byte = 1; byte < 256; byte++) {
        places[byte] += places[byte - 1];
    }
    for (int i = 0; i < count; i++) {
        to[places[from[i].key >> shift & 0xFF]++] = from[i];
    }
}

static void sort_by_insertion(wits_keyed* items, int count) {
    for (int i = 1; i < count; i++) {
        wits_keyed item = items[i];
        int place = i;
        for (; place > 0 && items[place - 1].key > item.key; place--) {
            items[place] = items[place - 1];
        }
        items[place] = item;
    }
}

// A radix sort from the lowest byte up, which skips the bytes that all keys share.
bool wits_sort(wits_sorter* sorter, const wits_allocator* allocator) {
    int count = sorter->list.count;
    if (count <= MOST_SORTED_BY_INSERTION) {
        sort_by_insertion(sorter->list.items, count);
        return true;
    }
    if (!WITS_RESERVE(allocator, sorter->spare, count)) {
        return false;
    }
    wits_keyed* from = sorter->list.items;
    wits_keyed* to = sorter->spare.items;
    uint64_t varying = 0;
    for (int i = 1; i < count; i++) {
        varying |= from[i].key ^ from[0].key;
    }
    for (int shift = 0; shift < 64; shift += 8) {
        if (varying >> shift & 0xFF) {
            sort_by_byte(from, to, count, shift);
            wits_keyed* sorted = to;
            to = from;
            from = sorted;
        }
    }
    if (from != sorter->list.items) {
        memcpy(sorter->list.items, from, (size_t)count * sizeof *from);
    }
    return true;
}

void wits_sorter_release(wits_sorter* sorter, const wits_allocator* allocator) {
    wits_release(allocator, sorter->list.items);
    wits_release(allocator, sorter->spare.items);
}

int wits_sorted_place(const wits_sorter* sorter, uint64_t key) {
    int place = 0;
    WITS_BISECT(place, sorter->list.count, i, sorter->list.items[i].key < key);
    return place;
}

int wits_sorted_value(const wits_sorter* sorter, uint64_t key) {
    int place = wits_sorted_place(sorter, key);
    return place < sorter->list.count && sorter->list.items[place].key == key ? sorter->list.items[place].value : -1;
}

int wits_morton_split(const wits_keyed* sorted, int begin, int end) {
    uint64_t first = sorted[begin].key;
    uint64_t last = sorted[end - 1].key;
    if (first == last) {
        return begin + (end - begin) / 2;
    }
    int split = begin + 1;
    WITS_BISECT(split, end - 1, i, (sorted[i].key ^ first) < (sorted[i].key ^ last));
    return split;
}
