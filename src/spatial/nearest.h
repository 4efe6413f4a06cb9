// A set of labelled points on a grid, for queries within a short reach.
#pragma once

#include "spatial/cells.h"

typedef struct wits_member {
    wits_vec3 point;
    int label;
} wits_member;

/// Empty when zeroed. List the `labels` of its points, and sort it before asking.
typedef struct wits_point_set {
    WITS_ARRAY(int) labels;
    WITS_ARRAY(wits_vec2) grounds;
    WITS_ARRAY(wits_member) members; // In the order of the cells, so that a run of `cells.order` is a run of these.
    wits_cells cells;
} wits_point_set;

/// A label is the index of a finite point among `points`. With no memory it returns false, and the set is empty.
bool wits_point_set_sort(wits_point_set* set, const wits_allocator* allocator, wits_workers* workers,
                         const wits_vec3* points);

void wits_point_set_release(wits_point_set* set, const wits_allocator* allocator);

/// For wits_runs_next: the members that may be within reach of a place.
WITS_INLINE wits_runs wits_point_set_around(const wits_point_set* set, wits_vec3 place, float reach) {
    return set->members.count > 0 ? wits_cells_around(&set->cells, wits_ground(place), reach)
                                  : (wits_runs){.last_row = -1};
}
