// Sorts a set's points into the order of its grid.
#include "spatial/nearest.h"

enum {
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
