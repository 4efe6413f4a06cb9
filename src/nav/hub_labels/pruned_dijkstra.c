// Dijkstra's search on the visibility graph, pruned by the labels so far.
#include "nav/hub_labels/pruned_dijkstra.h"

#include "base/heap.h"
#include "base/invariant.h"

#include <string.h>

// Sums of the same lengths in another order differ by less than this, and must count as equal for ties to be pruned.
#define TIE_FACTOR (1 + 0x1p-44)

enum {
    STEPS_PER_ARRIVAL = 150,
    STEPS_PER_CORNER_LABEL = 2,
    STEPS_PER_SIGHTLINE = 3,
    CORNER_BITS = 20
};

_Static_assert(WITS_MAX_INDEX_CORNERS <= 1 << CORNER_BITS, "a key of the heap has room for any corner");

bool wits_pruned_dijkstra_init(wits_pruned_dijkstra* dijkstra) {
    const wits_allocator* allocator = dijkstra->builder->allocator;
    int count = dijkstra->builder->index->corners.count;
    dijkstra->arrivals = WITS_NEW(allocator, wits_arrival, count);
    dijkstra->hub_lengths = WITS_NEW(allocator, double, count);
    if (!dijkstra->arrivals || !dijkstra->hub_lengths) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        dijkstra->arrivals[i].length = dijkstra->hub_lengths[i] = INFINITY;
    }
    return WITS_RESERVE(allocator, dijkstra->touched, count) && WITS_RESERVE(allocator, dijkstra->vertices, count + 2);
}

void wits_pruned_dijkstra_release(wits_pruned_dijkstra* dijkstra) {
    const wits_allocator* allocator = dijkstra->builder->allocator;
    wits_release(allocator, dijkstra->vertices.items);
    wits_release(allocator, dijkstra->arrivals);
    wits_release(allocator, dijkstra->hub_lengths);
    wits_release(allocator, dijkstra->touched.items);
    wits_release(allocator, dijkstra->open.items);
}

// The top bits of the length, which rise with it, and then the corner. Lengths that share those bits differ by one part
// in four billion, so their order matters only across a sightline that is shorter than that.
static uint64_t arrival_key(double length, int corner) {
    uint64_t bits = 0;
    memcpy(&bits, &length, sizeof bits);
    return bits >> CORNER_BITS << CORNER_BITS | (uint32_t)corner;
}

static bool add_vertex(wits_pruned_dijkstra* dijkstra, wits_tree_vertex vertex) {
    wits_index_builder* builder = dijkstra->builder;
    const wits_corner_info* info = &builder->info[vertex.corner];
    int line_count = info->end_sightline - info->first_sightline;
    if (!wits_spend_steps(builder, (int64_t)STEPS_PER_SIGHTLINE * line_count) ||
        !WITS_RESERVE(builder->allocator, dijkstra->open, (int64_t)dijkstra->open.count + line_count)) {
        return false;
    }
    for (int i = info->first_sightline; i < info->end_sightline; i++) {
        const wits_sightline* line = &builder->sightlines.items[i];
        if (!wits_arc_holds(vertex.onward, line->bearing)) {
            continue;
        }
        wits_arrival* arrival = &dijkstra->arrivals[line->to];
        double length = vertex.length + line->length;
        if (length < arrival->length && (vertex.parent != WITS_NO_NODE || line->side == vertex.side)) {
            if (arrival->length == INFINITY) {
                dijkstra->touched.items[dijkstra->touched.count++] = line->to;
            }
            *arrival = (wits_arrival){length, dijkstra->vertices.count, i};
            wits_heap_push(dijkstra->open.items, dijkstra->open.count++, arrival_key(length, line->to));
        }
    }
    WITS_ASSERT(dijkstra->vertices.count < dijkstra->vertices.capacity);
    dijkstra->vertices.items[dijkstra->vertices.count++] = vertex;
    return true;
}

static bool is_covered(wits_pruned_dijkstra* dijkstra, const wits_corner_info* info, double length) {
    if (info->rank) {
        return true;
    }
    double tied = length * TIE_FACTOR;
    int left = info->corner_labels.count;
    // The latest hubs are the nearest, and so the likeliest.
    while (left > 0 && dijkstra->hub_lengths[info->corner_labels.items[left - 1].tree >> 1] +
                               info->corner_labels.items[left - 1].length >
                           tied) {
        left--;
    }
    dijkstra->builder->steps_left -= (int64_t)STEPS_PER_CORNER_LABEL * (info->corner_labels.count - left);
    return left > 0;
}

static bool settle_corners(wits_pruned_dijkstra* dijkstra) {
    wits_index_builder* builder = dijkstra->builder;
    bool is_going = true;
    while (is_going && dijkstra->open.count > 0) {
        int corner = (int)(wits_heap_pop(dijkstra->open.items, --dijkstra->open.count) & ((1 << CORNER_BITS) - 1));
        wits_arrival arrival = dijkstra->arrivals[corner];
        dijkstra->arrivals[corner].length = 0; // Nothing can beat this, so the corner is settled only once.
        builder->steps_left -= STEPS_PER_ARRIVAL;
        if (arrival.length > 0 && !is_covered(dijkstra, &builder->info[corner], arrival.length)) {
            is_going =
                add_vertex(dijkstra, (wits_tree_vertex){.length = arrival.length,
                                                        .corner = corner,
                                                        .parent = arrival.parent,
                                                        .onward = builder->sightlines.items[arrival.sightline].onward,
                                                        .side = dijkstra->vertices.items[arrival.parent].side});
        }
    }
    return is_going;
}

// Orders the vertices so that most steps towards the hub go to the node just before, which is in the cache.
static void place_vertices(wits_tree_vertex* vertices, int count) {
    for (int i = count - 1; i >= 0; i--) {
        vertices[i].size++;
        if (vertices[i].parent != WITS_NO_NODE) {
            wits_tree_vertex* parent = &vertices[vertices[i].parent];
            parent->size += vertices[i].size;
            if (!parent->largest_child || vertices[i].size > vertices[parent->largest_child].size) {
                parent->largest_child = i;
            }
        }
    }
    vertices[1].place = vertices[0].size;
    for (int i = 0; i < count; i++) {
        if (vertices[i].parent != WITS_NO_NODE) {
            wits_tree_vertex* parent = &vertices[vertices[i].parent];
            vertices[i].place = parent->largest_child == i ? parent->place + 1 : (parent->free_end -= vertices[i].size);
        }
        vertices[i].free_end = vertices[i].place + vertices[i].size;
    }
}

bool wits_pruned_dijkstra_run(wits_pruned_dijkstra* dijkstra, int root) {
    const wits_corner_info* info = &dijkstra->builder->info[root];
    for (int i = 0; i < info->corner_labels.count; i++) {
        dijkstra->hub_lengths[info->corner_labels.items[i].tree >> 1] = info->corner_labels.items[i].length;
    }
    dijkstra->vertices.count = dijkstra->touched.count = 0;
    dijkstra->touched.items[dijkstra->touched.count++] = root;
    dijkstra->arrivals[root].length = 0;
    for (int side = 0; side < 2; side++) {
        wits_tree_vertex vertex = {.corner = root, .parent = WITS_NO_NODE, .onward = info->leaving[side], .side = side};
        if (!add_vertex(dijkstra, vertex)) {
            return false;
        }
    }
    if (!settle_corners(dijkstra)) {
        return false;
    }
    for (int i = 0; i < info->corner_labels.count; i++) {
        dijkstra->hub_lengths[info->corner_labels.items[i].tree >> 1] = INFINITY;
    }
    for (int i = 0; i < dijkstra->touched.count; i++) {
        dijkstra->arrivals[dijkstra->touched.items[i]].length = INFINITY;
    }
    place_vertices(dijkstra->vertices.items, dijkstra->vertices.count);
    return true;
}
