#include "nav/path/multi_start.h"

enum {
    LEAST_SEARCH = 64,     // Work. A first start that is beside the goal says little of the others.
    STARTS_ON_TRUST = 8,   // Of those with no way yet, so many pay for going on.
    SORTING_WORK = 2,      // For each start.
    STARTS_IN_A_WORK = 16, // That are offered a view.
};

// The place of the first entry whose key is no less.
static int first_from_key(const wits_sorter* sorted, uint64_t key) {
    int low = 0;
    for (int high = sorted->list.count; low < high;) {
        int middle = low + (high - low) / 2;
        if (sorted->list.items[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void wits_rally_visit(wits_multi_start* rally, int polygon, const wits_view* view) {
    const wits_root* root = &rally->search.roots.items[view->root];
    const wits_keyed* entries = rally->by_polygon.list.items;
    int first = first_from_key(&rally->by_polygon, (uint64_t)polygon);
    int end = first;
    for (; end < rally->by_polygon.list.count && entries[end].key == (uint64_t)polygon; end++) {
        wits_rallier* start = &rally->starts.items[entries[end].value];
        double length =
            wits_view_holds(view, root->point, start->at.point) ? wits_length_by(root, start->at.point) : INFINITY;
        if (length < start->length) {
            start->length = length;
            start->root = view->root;
        }
    }
    rally->search.work += (end - first) / STARTS_IN_A_WORK;
}

bool wits_rally_has_start_in(const wits_multi_start* rally, wits_span ranks) {
    int first = first_from_key(&rally->by_rank, (uint64_t)ranks.first);
    return first < rally->by_rank.list.count && rally->by_rank.list.items[first].key < (uint64_t)wits_span_end(ranks);
}

static bool sort_starts(wits_multi_start* rally, const wits_mesh* mesh) {
    const wits_allocator* allocator = rally->search.allocator;
    rally->by_polygon.list.count = 0;
    rally->by_rank.list.count = 0;
    bool has_room = true;
    for (int i = 0; has_room && i < rally->starts.count; i++) {
        wits_rallier* start = &rally->starts.items[i];
        wits_goal_ranks ranks = wits_goal_ranks_of(mesh, start->at.polygon);
        start->length = INFINITY;
        start->root = -1;
        has_room = WITS_PUSH(allocator, rally->by_polygon.list, (wits_keyed){(uint64_t)start->at.polygon, i}) &&
                   WITS_PUSH(allocator, rally->by_rank.list, (wits_keyed){(uint64_t)ranks.own, i}) &&
                   (ranks.base == ranks.own || ranks.base < 0 ||
                    WITS_PUSH(allocator, rally->by_rank.list, (wits_keyed){(uint64_t)ranks.base, i}));
    }
    return has_room && wits_sort(&rally->by_polygon, allocator) && wits_sort(&rally->by_rank, allocator);
}

bool wits_rally_has_way(const wits_multi_start* rally, int start) {
    const wits_rallier* own = &rally->starts.items[start];
    double apart = wits_exact_distance(own->at.point, rally->search.goal.point);
    return own->root >= 0 && !wits_polyanya_may_beat(&rally->search, own->length + apart);
}

static int count_ways(wits_multi_start* rally) {
    int count = 0;
    for (int i = 0; i < rally->starts.count; i++) {
        count += wits_rally_has_way(rally, i);
    }
    rally->search.work += rally->starts.count / STARTS_IN_A_WORK;
    return count;
}

// Each way that is found earns half of what the first one took.
static void search_on_for_others(wits_multi_start* rally, int64_t most_work) {
    wits_polyanya* search = &rally->search;
    int count = rally->starts.count;
    int64_t first_work = search->work;
    int64_t wage = (first_work + LEAST_SEARCH) / 2;
    most_work = most_work > first_work ? most_work : first_work;
    search->goal.polygon = WITS_NO_POLYGON;
    search->best_length = INFINITY;
    for (int found = count_ways(rally); found < count; found = count_ways(rally)) {
        int64_t earned = wage * (found + wits_mini(count - found, STARTS_ON_TRUST)) + count;
        int64_t last_work = first_work + (earned < most_work ? earned : most_work);
        int64_t slice_end = search->work + search->work / 8 + count;
        if (search->work >= last_work || wits_polyanya_run(search, slice_end < last_work ? slice_end : last_work)) {
            return;
        }
    }
}

bool wits_rally_run(wits_multi_start* rally, const wits_mesh* mesh, wits_location goal, int64_t most_work) {
    wits_polyanya* search = &rally->search;
    if (!sort_starts(rally, mesh)) {
        return false;
    }
    search->rally = rally;
    search->work = 0;
    wits_polyanya_begin(search, mesh, goal, rally->starts.items[0].at, false, INFINITY);
    wits_polyanya_run(search, INT64_MAX);
    search_on_for_others(rally, most_work);
    search->work += (int64_t)SORTING_WORK * rally->starts.count;
    return !search->is_out_of_memory;
}

bool wits_rally_list_stops(const wits_multi_start* rally, int start, wits_stops* stops) {
    const wits_polyanya* search = &rally->search;
    stops->count = 0;
    bool has_room = WITS_PUSH(search->allocator, *stops, (wits_stop){rally->starts.items[start].at, 1, -1, NULL});
    for (int number = rally->starts.items[start].root; has_room && number >= 0;) {
        const wits_root* root = &search->roots.items[number];
        wits_location at = wits_location_in(search->mesh, root->polygon, root->point);
        has_room = WITS_PUSH(search->allocator, *stops, (wits_stop){at, 1, -1, NULL});
        number = number > 0 ? root->parent : -1;
    }
    return has_room;
}

void wits_multi_start_release(wits_multi_start* rally) {
    const wits_allocator* allocator = rally->search.allocator;
    wits_polyanya_release(&rally->search);
    wits_release(allocator, rally->starts.items);
    wits_sorter_release(&rally->by_polygon, allocator);
    wits_sorter_release(&rally->by_rank, allocator);
}
