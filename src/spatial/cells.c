// Lays out the grid, and sorts points into it with a parallel counting sort.
#include "spatial/cells.h"

#include <string.h>

enum {
    MOST_CELLS_ALONG = 1 << 23, // Floats count exactly up to here.
    SPARE_CELLS = 256,
    MOST_BANDS = 8,          // Each band reads every key.
    POINTS_IN_A_BAND = 8192, // At the least.
};

// Each stage splits the points or the cells into one band for each thread. The resulting order is the same for any
// number of threads.
typedef struct cell_sort {
    wits_cells* cells;
    const wits_vec2* points;
    int count;
    int band_count;
    wits_vec2 lows[MOST_BANDS], highs[MOST_BANDS];
} cell_sort;

static int band_start(const cell_sort* sort, int total, int band) {
    return (int)((int64_t)total * band / sort->band_count);
}

// An even spread needs three cells for each point. A small crowd on a large level can afford more, and so wraps less.
static int most_cells_for(int count) {
    return SPARE_CELLS + 3 * count + 5 * wits_mini(count, 10000);
}

// Comparisons with NaN are false, so such points are passed over.
static void measure_band(void* context, wits_range band) {
    cell_sort* sort = context;
    const wits_vec2* points = sort->points;
    wits_vec2 low = {INFINITY, INFINITY};
    wits_vec2 high = {-INFINITY, -INFINITY};
    for (int i = band_start(sort, sort->count, band.begin), end = band_start(sort, sort->count, band.end); i < end;
         i++) {
        low = (wits_vec2){wits_minf(points[i].x, low.x), wits_minf(points[i].z, low.z)};
        high = (wits_vec2){wits_maxf(points[i].x, high.x), wits_maxf(points[i].z, high.z)};
    }
    sort->lows[band.begin] = low;
    sort->highs[band.begin] = high;
}

// Sets the origin, and returns the extent.
static wits_vec2 join_measures(const cell_sort* sort) {
    wits_vec2 low = sort->lows[0];
    wits_vec2 high = sort->highs[0];
    for (int i = 1; i < sort->band_count; i++) {
        low = (wits_vec2){wits_minf(sort->lows[i].x, low.x), wits_minf(sort->lows[i].z, low.z)};
        high = (wits_vec2){wits_maxf(sort->highs[i].x, high.x), wits_maxf(sort->highs[i].z, high.z)};
    }
    sort->cells->origin = low.x <= high.x ? low : (wits_vec2){0, 0};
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
    while ((int64_t)cells->columns * cells->rows > most_cells_for(count)) {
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

static void key_band(void* context, wits_range band) {
    const cell_sort* sort = context;
    const wits_cells cells = *sort->cells;
    const wits_vec2* points = sort->points;
    int* keys = cells.keys.items;
    for (int i = band_start(sort, sort->count, band.begin), end = band_start(sort, sort->count, band.end); i < end;
         i++) {
        int row = wits_cells_row(&cells, points[i].z) & cells.row_mask;
        int column = wits_cells_column(&cells, points[i].x) & cells.column_mask;
        keys[i] = isnan(points[i].x) ? cells.columns * cells.rows : row * cells.columns + column;
    }
}

// Lists the points of the cells from `first` up to `end`, at the position that they will have in `order`.
static int list_band(const cell_sort* sort, int first, int end, int* count) {
    const int* keys = sort->cells->keys.items;
    int before = 0;
    int through = 0;
    for (int i = 0; i < sort->count; i++) {
        before += keys[i] < first;
        through += keys[i] < end;
    }
    int* listed = sort->cells->banded.items;
    for (int i = 0, place = before; place < through; i++) {
        listed[place] = i;
        place += (unsigned)(keys[i] - first) < (unsigned)(end - first);
    }
    *count = through - before;
    return before;
}

static void sort_band(void* context, wits_range band) {
    const cell_sort* sort = context;
    wits_cells* cells = sort->cells;
    int first = band_start(sort, cells->columns * cells->rows + 1, band.begin);
    int end = band_start(sort, cells->columns * cells->rows + 1, band.end);
    int count = sort->count;
    int before = sort->band_count > 1 ? list_band(sort, first, end, &count) : 0;
    const int* listed = sort->band_count > 1 ? cells->banded.items + before : NULL;
    const int* keys = cells->keys.items;
    int* starts = cells->starts.items;
    int* order = cells->order.items;
    memset(starts + first, 0, (size_t)(end - first) * sizeof *starts);
    for (int i = 0; i < count; i++) {
        starts[keys[listed ? listed[i] : i]]++;
    }
    for (int cell = first, total = before; cell < end; cell++) {
        total += starts[cell];
        starts[cell] = total;
    }
    for (int i = count - 1; i >= 0; i--) {
        int point = listed ? listed[i] : i;
        order[--starts[keys[point]]] = point;
    }
}

bool wits_cells_sort(wits_cells* cells, const wits_allocator* allocator, wits_workers* workers, const wits_vec2* points,
                     int count, wits_vec2 cell) {
    int band_count = wits_clampi(count / POINTS_IN_A_BAND, 1, wits_mini(wits_workers_count(workers), MOST_BANDS));
    cell_sort sort = {cells, points, count, .band_count = band_count};
    // Room for the most cells that this many points can have, so that moving them never allocates.
    if (!WITS_RESERVE(allocator, cells->starts, most_cells_for(count) + 1) ||
        !WITS_RESERVE(allocator, cells->order, count) || !WITS_RESERVE(allocator, cells->keys, count) ||
        (band_count > 1 && !WITS_RESERVE(allocator, cells->banded, count))) {
        return false;
    }
    wits_parallel_for(workers, band_count, 1, measure_band, &sort);
    wits_vec2 extent = join_measures(&sort);
    lay_out_cells(cells, extent, cell.x > 0 ? cell : cell_for_even_spread(extent, count), count);
    wits_parallel_for(workers, band_count, 1, key_band, &sort);
    wits_parallel_for(workers, band_count, 1, sort_band, &sort);
    cells->order.count = cells->starts.items[cells->columns * cells->rows];
    return true;
}

void wits_cells_release(wits_cells* cells, const wits_allocator* allocator) {
    wits_release(allocator, cells->starts.items);
    wits_release(allocator, cells->order.items);
    wits_release(allocator, cells->keys.items);
    wits_release(allocator, cells->banded.items);
    *cells = (wits_cells){0};
}
