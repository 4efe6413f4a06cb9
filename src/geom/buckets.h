// A uniform grid that lists, for each of its squares, the boxes that touch it.
#pragma once

#include "base/memory.h"
#include "geom/lattice.h"

/// Empty when zeroed. It may be filled again, and then reuses its memory.
typedef struct wits_buckets {
    wits_lattice_point origin;
    int side; // Of a square, in lattice steps.
    int columns, rows;
    WITS_ARRAY(int) starts; // For each square, row by row, where its items start; then where the last one's end.
    WITS_ARRAY(int) items;  // Indexes of boxes, rising within a square.
} wits_buckets;

/// A side that cuts `area` into about `count` squares.
int wits_buckets_side_for(wits_lattice_box area, int count);

/// The squares alone, with no lists.
static inline wits_buckets wits_buckets_grid(wits_lattice_box area, int side) {
    return (wits_buckets){.origin = area.low,
                          .side = side,
                          .columns = wits_maxi(area.high.x - area.low.x - 1, 0) / side + 1,
                          .rows = wits_maxi(area.high.z - area.low.z - 1, 0) / side + 1};
}

/// Covers `area` with squares. The outermost ones also take whatever lies beyond it.
bool wits_buckets_fill(wits_buckets* buckets, const wits_allocator* allocator, wits_lattice_box area, int side,
                       const wits_lattice_box* boxes, int count);

void wits_buckets_release(wits_buckets* buckets, const wits_allocator* allocator);

/// The column and row of the square for a point.
static inline wits_lattice_point wits_buckets_square(const wits_buckets* buckets, wits_lattice_point point) {
    return (wits_lattice_point){wits_clampi((point.x - buckets->origin.x) / buckets->side, 0, buckets->columns - 1),
                                wits_clampi((point.z - buckets->origin.z) / buckets->side, 0, buckets->rows - 1)};
}

/// The first and the last of the squares that a box touches.
static inline wits_lattice_box wits_buckets_squares(const wits_buckets* buckets, wits_lattice_box box) {
    return (wits_lattice_box){wits_buckets_square(buckets, box.low), wits_buckets_square(buckets, box.high)};
}

/// Steps row by row through a box of squares, from its `low`.
static inline void wits_next_square(wits_lattice_box squares, wits_lattice_point* square) {
    bool is_row_done = square->x == squares.high.x;
    *square = (wits_lattice_point){is_row_done ? squares.low.x : square->x + 1, square->z + is_row_done};
}

#define WITS_EACH_SQUARE(square, squares)                                           \
    for (wits_lattice_point square = (squares).low; (square).z <= (squares).high.z; \
         wits_next_square(squares, &(square)))

static inline int wits_buckets_number(const wits_buckets* buckets, wits_lattice_point square) {
    return square.z * buckets->columns + square.x;
}

static inline wits_lattice_box wits_buckets_box(const wits_buckets* buckets, wits_lattice_point square) {
    wits_lattice_point low = {buckets->origin.x + square.x * buckets->side,
                              buckets->origin.z + square.z * buckets->side};
    return (wits_lattice_box){low, {low.x + buckets->side, low.z + buckets->side}};
}

typedef struct wits_bucket {
    const int* items;
    int count;
} wits_bucket;

static inline wits_bucket wits_buckets_at(const wits_buckets* buckets, wits_lattice_point square) {
    const int* start = &buckets->starts.items[wits_buckets_number(buckets, square)];
    return (wits_bucket){buckets->items.items + start[0], start[1] - start[0]};
}
