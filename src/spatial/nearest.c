// Finds the two nearest points by searching the grid's rows outwards.
#include "spatial/nearest.h"

enum {
    FIRST_GUESSES = 3, // So that two are left after excluding one.
    SET_GRAIN = 4096,
};

typedef struct set_sort {
    wits_point_set* set;
    const wits_vec3* points;
} set_sort;

static void gather_grounds(void* context, wits_range range) {
    const set_sort* sort = context;
    for (int i = range.begin; i < range.end; i++) {
        sort->set->grounds.items[i] = wits_ground(sort->points[sort->set->labels.items[i]]);
    }
}

static void gather_members(void* context, wits_range range) {
    const set_sort* sort = context;
    for (int i = range.begin; i < range.end; i++) {
        int label = sort->set->labels.items[sort->set->cells.order.items[i]];
        sort->set->members.items[i] = (wits_member){sort->points[label], label};
    }
}

bool wits_point_set_sort(wits_point_set* set, const wits_allocator* allocator, wits_workers* workers,
                         const wits_vec3* points) {
    int count = set->labels.count;
    set_sort sort = {set, points};
    set->members.count = 0;
    if (!WITS_RESERVE(allocator, set->grounds, count) || !WITS_RESERVE(allocator, set->members, count)) {
        return false;
    }
    wits_parallel_for(workers, count, SET_GRAIN, gather_grounds, &sort);
    if (!wits_cells_sort(&set->cells, allocator, workers, set->grounds.items, count, (wits_vec2){0, 0})) {
        return false;
    }
    wits_parallel_for(workers, count, SET_GRAIN, gather_members, &sort);
    set->members.count = count;
    return true;
}

void wits_point_set_release(wits_point_set* set, const wits_allocator* allocator) {
    wits_release(allocator, set->labels.items);
    wits_release(allocator, set->grounds.items);
    wits_release(allocator, set->members.items);
    wits_cells_release(&set->cells, allocator);
    *set = (wits_point_set){0};
}

// A member may be offered again.
WITS_INLINE void offer_members(const wits_point_set* set, int begin, int end, wits_vec3 place, int except,
                               wits_nearest* best) {
    for (const wits_member* member = set->members.items + begin; member < set->members.items + end; member++) {
        float squared = wits_distance_squared_3d(member->point, place);
        if (squared > best->next_squared || member->label == except || member->label == best->label) {
            continue;
        }
        if (squared < best->distance_squared || (squared == best->distance_squared && member->label < best->label)) {
            *best = (wits_nearest){member->label, squared, best->distance_squared};
        } else {
            best->next_squared = squared;
        }
    }
}

// Looks through the part of a row that could hold something nearer. False if the whole row is too far off.
static bool search_row(const wits_point_set* set, int row, wits_vec3 place, int except, wits_nearest* best) {
    const wits_cells* cells = &set->cells;
    // The margins keep rounding from hiding a point.
    float from_middle = fabsf(place.z - cells->origin.z - ((float)row + 0.5f) * cells->cell.z);
    float across = wits_maxf(0.999f * from_middle - 0.51f * cells->cell.z, 0);
    if (across * across > best->next_squared) {
        return false;
    }
    float along = 1.001f * sqrtf(best->next_squared - across * across) + 0.01f * cells->cell.x;
    const int* starts = cells->starts.items + row * cells->columns;
    offer_members(set, starts[wits_cells_column(cells, place.x - along)],
                  starts[wits_cells_column(cells, place.x + along) + 1], place, except, best);
    return true;
}

wits_nearest wits_point_set_nearest(const wits_point_set* set, wits_vec3 place, int except) {
    wits_nearest best = {-1, INFINITY, INFINITY};
    int count = set->members.count;
    if (count == 0) {
        return best;
    }
    // Any two points bound the search, and those beside the query's own cell in the order are mostly near.
    int own_row = wits_cells_row(&set->cells, place.z);
    int own = set->cells.starts.items[own_row * set->cells.columns + wits_cells_column(&set->cells, place.x)];
    int first = wits_maxi(wits_mini(own - 1, count - FIRST_GUESSES), 0);
    offer_members(set, first, wits_mini(first + FIRST_GUESSES, count), place, except, &best);

    search_row(set, own_row, place, except, &best);
    bool goes_down = true;
    bool goes_up = true;
    for (int apart = 1; goes_down || goes_up; apart++) {
        goes_down = goes_down && own_row >= apart && search_row(set, own_row - apart, place, except, &best);
        goes_up =
            goes_up && own_row + apart < set->cells.rows && search_row(set, own_row + apart, place, except, &best);
    }
    return best;
}
