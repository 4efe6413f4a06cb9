// The corridor search's records of best costs, its estimate, and its open list.
#pragma once

#include "base/heap.h"
#include "nav/path/teleporters.h"
#include "nav/weighted/corridor.h"

/// A label must be this much cheaper than another to count.
#define WITS_LEAST_LABEL_GAIN 1.001f

#define WITS_MOST_STRETCHES 32

/// How many points of a long edge are tried.
WITS_INLINE int wits_corridor_stretches(const wits_corridor_search* search, float length) {
    return (int)wits_clampf(length / search->spacing, 1, WITS_MOST_STRETCHES);
}

/// Returns the index of the first record, or -1 if there is no memory.
static inline int wits_corridor_add_records(wits_corridor_search* search, int count) {
    if (!WITS_RESERVE(search->allocator, search->records, (int64_t)search->records.count + count)) {
        search->is_out_of_memory = true;
        return -1;
    }
    for (int i = 0; i < count; i++) {
        search->records.items[search->records.count + i].cost = INFINITY;
    }
    return (search->records.count += count) - count;
}

WITS_INLINE int wits_corridor_records_at(wits_corridor_search* search, int key, int count) {
    wits_record_place* place = &search->places.items[key];
    if (place->search != search->number) {
        *place = (wits_record_place){search->number, wits_corridor_add_records(search, count)};
    }
    return place->first;
}

WITS_INLINE bool wits_corridor_beats(wits_corridor_search* search, int record, float cost) {
    float* best = &search->records.items[record].cost;
    bool beats = cost * WITS_LEAST_LABEL_GAIN < *best;
    *best = beats ? cost : *best;
    return beats;
}

WITS_INLINE float wits_corridor_landmark_distance(const wits_corridor_search* search, int edge) {
    return search->uses_landmarks
               ? wits_landmark_distance(search->mesh, search->mesh->edge_rows.items[edge], &search->goal_bounds)
               : 0;
}

/// `distance` is what the landmarks say.
WITS_INLINE float wits_corridor_estimate(const wits_corridor_search* search, wits_vec2 point, float distance) {
    distance = wits_maxf(distance, wits_distance(point, search->goal.point));
    float on_foot =
        wits_maxf(search->least_unit_cost * distance, search->plain_unit_cost * distance - search->shortcuts.saving);
    return search->after_teleporter < INFINITY
               ? wits_minf(on_foot, (float)wits_cost_by_teleporters(search->mesh, point, search->goal.point,
                                                                    search->after_teleporter))
               : on_foot;
}

/// Ties go to the newest.
WITS_INLINE void wits_corridor_open(wits_corridor_search* search, float estimate, wits_corridor_label label) {
    uint64_t key = (uint64_t)wits_float_bits(estimate) << 32 | ~(uint32_t)search->labels.count;
    if (!WITS_RESERVE(search->allocator, search->open, search->open.count + 1) ||
        !WITS_PUSH(search->allocator, search->labels, label)) {
        search->is_out_of_memory = true;
        return;
    }
    wits_heap_push(search->open.items, search->open.count++, key);
}

WITS_INLINE int wits_corridor_add_turn(wits_corridor_search* search, wits_turn turn) {
    search->is_out_of_memory |= !WITS_PUSH(search->allocator, search->turns, turn);
    return search->turns.count - 1;
}

static inline void wits_corridor_open_anchor(wits_corridor_search* search, wits_corridor_label anchor, wits_vec2 point,
                                             float cost, float estimate) {
    if (estimate < search->best_cost) {
        anchor.right = anchor.left = wits_corridor_add_turn(search, (wits_turn){point, cost, search->turns.count});
        anchor.entry = WITS_ANCHORED;
        anchor.costs[0] = search->records.items[anchor.records[0]].cost;
        wits_corridor_open(search, estimate, anchor);
    }
}

/// Expands the label of a key that was on the open list.
void wits_corridor_expand(wits_corridor_search* search, uint64_t key);
