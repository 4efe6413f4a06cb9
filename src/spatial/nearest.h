// A set of points that can tell which of them is nearest to a place, at any distance.
#pragma once

#include "spatial/cells.h"

/// Empty when zeroed. Clear it, add the points, and sort it before asking.
typedef struct wits_point_set {
    WITS_ARRAY(wits_vec2) points;
    WITS_ARRAY(int) labels;
    wits_cells cells;
} wits_point_set;

typedef struct wits_nearest {
    int label; // -1 for none.
    float distance_squared;
} wits_nearest;

#define WITS_NONE_NEAREST ((wits_nearest){-1, INFINITY})

void wits_point_set_clear(wits_point_set* set);
bool wits_point_set_add(wits_point_set* set, const wits_allocator* allocator, wits_vec2 point, int label);
bool wits_point_set_sort(wits_point_set* set, const wits_allocator* allocator);
void wits_point_set_release(wits_point_set* set, const wits_allocator* allocator);

/// The nearest point that is not labelled `except`; of several, the lowest label. `known` is any member, such as the
/// last answer, or WITS_NONE_NEAREST: it makes the search shorter and never changes the result.
wits_nearest wits_point_set_nearest(const wits_point_set* set, wits_vec2 place, int except, wits_nearest known);
