#include "nav/hub_labels/pruned_dijkstra.h"

#include "base/heap.h"

#include <string.h>

// Sums of the same lengths in another order differ by less than this, and must count as equal for ties to be pruned.
#define TIE_FACTOR (1 + 0x1p-44)

enum {
    STEPS_PER_ARRIVAL = 150,
    STEPS_PER_MARK = 2,
    STEPS_PER_SIGHTLINE = 3,
    CORNER_BITS = 20
};

_Static_assert(WITS_MAX_INDEX_CORNERS <= 1 << CORNER_BITS, "a key of the heap has room for any corner");

bool wits_grower_prepare(wits_grower* grower) {
    const wits_allocator* allocator = grower->builder->allocator;
    int count = grower->builder->index->corners.count;
    grower->arrivals = WITS_NEW(allocator, wits_arrival, count);
    grower->hub_lengths = WITS_NEW(allocator, double, count);
    if (!grower->arrivals || !grower->hub_lengths) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        grower->arrivals[i].length = grower->hub_lengths[i] = INFINITY;
    }
    return WITS_RESERVE(allocator, grower->touched, count) && WITS_RESERVE(allocator, grower->twigs, count + 2);
}

void wits_grower_release(wits_grower* grower) {
    const wits_allocator* allocator = grower->builder->allocator;
    wits_release(allocator, grower->twigs.items);
    wits_release(allocator, grower->arrivals);
    wits_release(allocator, grower->hub_lengths);
    wits_release(allocator, grower->touched.items);
    wits_release(allocator, grower->open.items);
}

// The top bits of the length, which rise with it, and then the corner. Lengths that share those bits differ by one part
// in four billion, so their order matters only across a sightline that is shorter than that.
static uint64_t arrival_key(double length, int corner) {
    uint64_t bits = 0;
    memcpy(&bits, &length, sizeof bits);
    return bits >> CORNER_BITS << CORNER_BITS | (uint32_t)corner;
}

static bool add_twig(wits_grower* grower, wits_twig twig) {
    wits_index_builder* builder = grower->builder;
    const wits_corner_notes* notes = &builder->notes[twig.corner];
    int line_count = notes->end_sightline - notes->first_sightline;
    if (!wits_spend_steps(builder, (int64_t)STEPS_PER_SIGHTLINE * line_count) ||
        !WITS_RESERVE(builder->allocator, grower->open, (int64_t)grower->open.count + line_count)) {
        return false;
    }
    for (int i = notes->first_sightline; i < notes->end_sightline; i++) {
        const wits_sightline* line = &builder->sightlines.items[i];
        if (!wits_arc_holds(twig.onward, line->bearing)) {
            continue;
        }
        wits_arrival* arrival = &grower->arrivals[line->to];
        double length = twig.length + line->length;
        if (length < arrival->length && (twig.parent != WITS_NO_NODE || line->side == twig.side)) {
            if (arrival->length == INFINITY) {
                grower->touched.items[grower->touched.count++] = line->to;
            }
            *arrival = (wits_arrival){length, grower->twigs.count, i};
            wits_heap_push(grower->open.items, grower->open.count++, arrival_key(length, line->to));
        }
    }
    grower->twigs.items[grower->twigs.count++] = twig;
    return true;
}

static bool is_covered(wits_grower* grower, const wits_corner_notes* notes, double length) {
    if (notes->rank) {
        return true;
    }
    double tied = length * TIE_FACTOR;
    int left = notes->marks.count;
    // The latest hubs are the nearest, and so the likeliest.
    while (left > 0 &&
           grower->hub_lengths[notes->marks.items[left - 1].tree >> 1] + notes->marks.items[left - 1].length > tied) {
        left--;
    }
    grower->builder->steps_left -= (int64_t)STEPS_PER_MARK * (notes->marks.count - left);
    return left > 0;
}

static bool settle_corners(wits_grower* grower) {
    wits_index_builder* builder = grower->builder;
    bool is_going = true;
    while (is_going && grower->open.count > 0) {
        int corner = (int)(wits_heap_pop(grower->open.items, --grower->open.count) & ((1 << CORNER_BITS) - 1));
        wits_arrival arrival = grower->arrivals[corner];
        grower->arrivals[corner].length = 0; // Nothing can better this, so the corner is settled only once.
        builder->steps_left -= STEPS_PER_ARRIVAL;
        if (arrival.length > 0 && !is_covered(grower, &builder->notes[corner], arrival.length)) {
            is_going = add_twig(grower, (wits_twig){.length = arrival.length,
                                                    .corner = corner,
                                                    .parent = arrival.parent,
                                                    .onward = builder->sightlines.items[arrival.sightline].onward,
                                                    .side = grower->twigs.items[arrival.parent].side});
        }
    }
    return is_going;
}

// Most steps back towards a hub are then to the node just before, which is in the cache.
static void place_twigs(wits_twig* twigs, int count) {
    for (int i = count - 1; i >= 0; i--) {
        twigs[i].size++;
        if (twigs[i].parent != WITS_NO_NODE) {
            wits_twig* parent = &twigs[twigs[i].parent];
            parent->size += twigs[i].size;
            if (!parent->largest_child || twigs[i].size > twigs[parent->largest_child].size) {
                parent->largest_child = i;
            }
        }
    }
    twigs[1].place = twigs[0].size;
    for (int i = 0; i < count; i++) {
        if (twigs[i].parent != WITS_NO_NODE) {
            wits_twig* parent = &twigs[twigs[i].parent];
            twigs[i].place = parent->largest_child == i ? parent->place + 1 : (parent->free_end -= twigs[i].size);
        }
        twigs[i].free_end = twigs[i].place + twigs[i].size;
    }
}

bool wits_grow_trees(wits_grower* grower, int root) {
    const wits_corner_notes* notes = &grower->builder->notes[root];
    for (int i = 0; i < notes->marks.count; i++) {
        grower->hub_lengths[notes->marks.items[i].tree >> 1] = notes->marks.items[i].length;
    }
    grower->twigs.count = grower->touched.count = 0;
    grower->touched.items[grower->touched.count++] = root;
    grower->arrivals[root].length = 0;
    for (int side = 0; side < 2; side++) {
        wits_twig twig = {.corner = root, .parent = WITS_NO_NODE, .onward = notes->leaving[side], .side = side};
        if (!add_twig(grower, twig)) {
            return false;
        }
    }
    if (!settle_corners(grower)) {
        return false;
    }
    for (int i = 0; i < notes->marks.count; i++) {
        grower->hub_lengths[notes->marks.items[i].tree >> 1] = INFINITY;
    }
    for (int i = 0; i < grower->touched.count; i++) {
        grower->arrivals[grower->touched.items[i]].length = INFINITY;
    }
    place_twigs(grower->twigs.items, grower->twigs.count);
    return true;
}
