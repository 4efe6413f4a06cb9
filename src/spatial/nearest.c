#include "spatial/nearest.h"

#include <string.h>

enum {
    FEW_POINTS = 32
};

void wits_point_set_clear(wits_point_set* set) {
    set->points.count = 0;
    set->labels.count = 0;
}

bool wits_point_set_add(wits_point_set* set, const wits_allocator* allocator, wits_vec2 point, int label) {
    return WITS_RESERVE(allocator, set->labels, set->labels.count + 1) && WITS_PUSH(allocator, set->points, point) &&
           WITS_PUSH(allocator, set->labels, label);
}

bool wits_point_set_sort(wits_point_set* set, const wits_allocator* allocator) {
    return wits_cells_sort(&set->cells, allocator, set->points.items, set->points.count, (wits_vec2){0, 0});
}

void wits_point_set_release(wits_point_set* set, const wits_allocator* allocator) {
    wits_release(allocator, set->points.items);
    wits_release(allocator, set->labels.items);
    wits_cells_release(&set->cells, allocator);
    *set = (wits_point_set){0};
}

// Looks through the part of a row that could hold something nearer. False if the whole row is too far off.
static bool search_row(const wits_point_set* set, int row, wits_vec2 place, int except, wits_nearest* best) {
    const wits_cells* cells = &set->cells;
    // The margins keep rounding from hiding a point.
    float from_middle = fabsf(place.z - cells->origin.z - ((float)row + 0.5f) * cells->cell.z);
    float across = wits_maxf(0.999f * from_middle - 0.51f * cells->cell.z, 0);
    if (across * across > best->distance_squared) {
        return false;
    }
    float along = 1.001f * sqrtf(best->distance_squared - across * across) + 0.01f * cells->cell.x;
    const int* starts = cells->starts.items + row * cells->columns;
    int end = starts[wits_cells_column(cells, place.x + along) + 1];
    for (int i = starts[wits_cells_column(cells, place.x - along)]; i < end; i++) {
        int member = cells->order.items[i];
        float squared = wits_distance_squared(set->points.items[member], place);
        if (squared <= best->distance_squared) {
            int label = set->labels.items[member];
            if (label != except && (squared < best->distance_squared || label < best->label)) {
                *best = (wits_nearest){label, squared};
            }
        }
    }
    return true;
}

// Trying a few without a branch is quicker than finding which to try. Positive floats are in the order of their bits.
static wits_nearest search_all(const wits_point_set* set, wits_vec2 place, int except) {
    uint64_t best = UINT64_MAX;
    for (int i = 0; i < set->points.count; i++) {
        float squared = wits_distance_squared(set->points.items[i], place);
        uint32_t bits = 0;
        memcpy(&bits, &squared, sizeof bits);
        uint64_t key =
            set->labels.items[i] == except ? UINT64_MAX : (uint64_t)bits << 32 | (uint32_t)set->labels.items[i];
        best = key < best ? key : best;
    }
    wits_nearest nearest = WITS_NONE_NEAREST;
    if (best != UINT64_MAX) {
        nearest.label = (int)(best & UINT32_MAX);
        memcpy(&nearest.distance_squared, &(uint32_t){(uint32_t)(best >> 32)}, sizeof(float));
    }
    return nearest;
}

wits_nearest wits_point_set_nearest(const wits_point_set* set, wits_vec2 place, int except, wits_nearest known) {
    if (set->points.count <= FEW_POINTS) {
        return search_all(set, place, except);
    }
    int own_row = wits_cells_row(&set->cells, place.z);
    search_row(set, own_row, place, except, &known);
    bool goes_down = true;
    bool goes_up = true;
    for (int apart = 1; goes_down || goes_up; apart++) {
        goes_down = goes_down && own_row >= apart && search_row(set, own_row - apart, place, except, &known);
        goes_up =
            goes_up && own_row + apart < set->cells.rows && search_row(set, own_row + apart, place, except, &known);
    }
    return known;
}
