// Takes many convex polygons from one, and leaves convex parts. A segment only splits what it crosses.
#pragma once

#include "bake/tile/convex.h"
#include "geom/bvh.h"

typedef struct wits_cutter {
    wits_offset corners[6]; // Room for a triangle that is clipped twice.
    int count;
    wits_rect rect;
    double area;
} wits_cutter;

/// A polygon that is still to be cut.
typedef struct wits_remnant {
    wits_offset corners[WITS_CLIPPED_CORNERS];
    int count;
    int first, end; // The cutters that may touch it, in `lists`.
} wits_remnant;

/// Empty when zeroed, but for its first three fields. It keeps its memory for the next polygon.
typedef struct wits_subtraction {
    const wits_allocator* allocator;
    double noise;                    // Points this near a line are on it.
    double smallest;                 // No polygon under this size is halved only to save time.
    WITS_ARRAY(wits_cutter) cutters; // In.
    WITS_ARRAY(wits_remnant) stack;
    wits_indexes lists;
    wits_sorter sorter;
} wits_subtraction;

/// Gets at most WITS_CONVEX_CORNERS corners. Returns false to stop.
typedef bool wits_part_fn(void* context, wits_convex part);

/// False if there is no memory, or if `keep` returns false.
bool wits_subtract(wits_subtraction* subtraction, wits_convex polygon, wits_part_fn* keep, void* context);

void wits_subtraction_release(wits_subtraction* subtraction);
