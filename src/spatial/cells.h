// A uniform grid for neighbour queries. Points are sorted by cell, row by row, so that those near a position are a few
// runs of one array.
//
// The grid covers the points' bounds. Where that would take too many cells it wraps around instead of growing coarse,
// so a tight group costs the same however far off the others are. A run may therefore hold points that are not near.
#pragma once

#include "base/maths.h"
#include "base/memory.h"
#include "base/platform/tasks.h"

/// Empty when zeroed.
typedef struct wits_cells {
    wits_vec2 origin;
    wits_vec2 cell;    // Its size.
    wits_vec2 density; // Cells to the unit.
    int last_column, last_row;
    int column_mask, row_mask; // Applied to a column or row, to wrap it.
    int columns, rows;         // As stored.
    WITS_ARRAY(int) starts;    // Where each cell's points begin in `order`.
    WITS_ARRAY(int) order;     // The points' numbers by cell, ascending within one.
    WITS_ARRAY(int) keys;      // Each point's cell.
    WITS_ARRAY(int) banded;    // With threads, the points in each thread's band of cells.
} wits_cells;

/// Stands for a point that is to be left out.
#define WITS_NOWHERE ((wits_vec2){NAN, NAN})

/// Sorts points, each finite or WITS_NOWHERE, into cells of the given size. With a size of zero, it picks one that puts
/// about one point in a cell and never wraps. `workers` may be NULL. False if there is no memory.
bool wits_cells_sort(wits_cells* cells, const wits_allocator* allocator, wits_workers* workers, const wits_vec2* points,
                     int count, wits_vec2 cell);

void wits_cells_release(wits_cells* cells, const wits_allocator* allocator);

static inline int wits_cells_column(const wits_cells* cells, float x) {
    return (int)wits_clampf((x - cells->origin.x) * cells->density.x, 0, (float)cells->last_column);
}

static inline int wits_cells_row(const wits_cells* cells, float z) {
    return (int)wits_clampf((z - cells->origin.z) * cells->density.z, 0, (float)cells->last_row);
}

/// Walks the runs that hold every point within a square, each point once:
///
///     for (wits_runs runs = wits_cells_around(cells, centre, reach); wits_runs_next(cells, &runs);) { ... }
typedef struct wits_runs {
    int begin, end; // The present run of `order`.
    int row, last_row;
    int first_column, end_column; // Wrapped, though the end may lie past the stored columns.
    bool is_at_wrap;
} wits_runs;

WITS_INLINE wits_runs wits_cells_around(const wits_cells* cells, wits_vec2 centre, float reach) {
    int row = wits_cells_row(cells, centre.z - reach);
    int last_row = wits_mini(wits_cells_row(cells, centre.z + reach), row + cells->rows - 1);
    int column = wits_cells_column(cells, centre.x - reach);
    int width = wits_mini(wits_cells_column(cells, centre.x + reach) - column + 1, cells->columns);
    column &= cells->column_mask;
    return (wits_runs){.row = row, .last_row = last_row, .first_column = column, .end_column = column + width};
}

WITS_INLINE bool wits_runs_next(const wits_cells* cells, wits_runs* runs) {
    if (runs->row > runs->last_row) {
        return false;
    }
    const int* starts = cells->starts.items + (runs->row & cells->row_mask) * cells->columns;
    runs->begin = starts[runs->is_at_wrap ? 0 : runs->first_column];
    runs->end =
        starts[runs->is_at_wrap ? runs->end_column - cells->columns : wits_mini(runs->end_column, cells->columns)];
    runs->is_at_wrap = !runs->is_at_wrap && runs->end_column > cells->columns;
    runs->row += !runs->is_at_wrap;
    return true;
}
