#include "spatial/cells.h"

#include <string.h>

enum {
    MOST_CELLS_ALONG = 1 << 23, // Floats count exactly up to here.
    SPARE_CELLS = 256,
    CELLS_FOR_A_POINT = 8,
};

// Sets the origin, and returns the extent. Comparisons with NaN are false, so such points are passed over.
static wits_vec2 measure_points(wits_cells* cells, const wits_vec2* points, int count) {
    wits_vec2 low = {INFINITY, INFINITY};
    wits_vec2 high = {-INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        low = (wits_vec2){wits_minf(points[i].x, low.x), wits_minf(points[i].z, low.z)};
        high = (wits_vec2){wits_maxf(points[i].x, high.x), wits_maxf(points[i].z, high.z)};
    }
    cells->origin = low.x <= high.x ? low : (wits_vec2){0, 0};
    return low.x <= high.x ? wits_sub(high, low) : (wits_vec2){0, 0};
}

// At most 3 * count + 1 cells of this size cover the extent, however thin it is.
static wits_vec2 cell_for_even_spread(wits_vec2 extent, int count) {
    float shares = (float)wits_maxi(count, 1);
    float side = wits_maxf(sqrtf(extent.x / shares) * sqrtf(extent.z), wits_maxf(extent.x, extent.z) / shares);
    return side > 1e-30f ? (wits_vec2){side, side} : (wits_vec2){1, 1};
}

static int power_of_two_below(int number) {
    int power = 1;
    while (2 * power < number) {
        power *= 2;
    }
    return power;
}

static void lay_out_cells(wits_cells* cells, wits_vec2 extent, wits_vec2 cell, int count) {
    cells->cell = cell;
    cells->density = (wits_vec2){1 / cell.x, 1 / cell.z};
    cells->last_column = (int)wits_minf(extent.x * cells->density.x, MOST_CELLS_ALONG);
    cells->last_row = (int)wits_minf(extent.z * cells->density.z, MOST_CELLS_ALONG);
    cells->columns = cells->last_column + 1;
    cells->rows = cells->last_row + 1;
    cells->column_mask = -1;
    cells->row_mask = -1;
    while ((int64_t)cells->columns * cells->rows > SPARE_CELLS + (int64_t)CELLS_FOR_A_POINT * count) {
        bool is_wide = (float)cells->columns * cell.x > (float)cells->rows * cell.z;
        if (cells->rows == 1 || (is_wide && cells->columns > 1)) {
            cells->columns = power_of_two_below(cells->columns);
            cells->column_mask = cells->columns - 1;
        } else {
            cells->rows = power_of_two_below(cells->rows);
            cells->row_mask = cells->rows - 1;
        }
    }
}

bool wits_cells_sort(wits_cells* cells, const wits_allocator* allocator, const wits_vec2* points, int count,
                     wits_vec2 cell) {
    // Room for the most cells that this many points can have, so that moving them never allocates.
    if (!WITS_RESERVE(allocator, cells->starts, SPARE_CELLS + (int64_t)CELLS_FOR_A_POINT * count + 1) ||
        !WITS_RESERVE(allocator, cells->order, count) || !WITS_RESERVE(allocator, cells->keys, count)) {
        return false;
    }
    wits_vec2 extent = measure_points(cells, points, count);
    lay_out_cells(cells, extent, cell.x > 0 ? cell : cell_for_even_spread(extent, count), count);

    int cell_count = cells->columns * cells->rows;
    int* starts = memset(cells->starts.items, 0, (size_t)(cell_count + 1) * sizeof(int));
    int* keys = cells->keys.items;
    for (int i = 0; i < count; i++) {
        int row = wits_cells_row(cells, points[i].z) & cells->row_mask;
        int column = wits_cells_column(cells, points[i].x) & cells->column_mask;
        keys[i] = isnan(points[i].x) ? cell_count : row * cells->columns + column;
        starts[keys[i]]++;
    }
    for (int i = 0, total = 0; i <= cell_count; i++) {
        total += starts[i];
        starts[i] = total;
    }
    for (int i = count - 1; i >= 0; i--) {
        cells->order.items[--starts[keys[i]]] = i;
    }
    cells->order.count = starts[cell_count];
    return true;
}

void wits_cells_release(wits_cells* cells, const wits_allocator* allocator) {
    wits_release(allocator, cells->starts.items);
    wits_release(allocator, cells->order.items);
    wits_release(allocator, cells->keys.items);
    *cells = (wits_cells){0};
}
