// Runs one backward search for a group of starts, within a budget of work.
#include "nav/path/multi_start.h"

#include "base/invariant.h"

enum {
    LEAST_SEARCH = 64,     // Work. A first start that is beside the goal says little about the others.
    STARTS_ON_CREDIT = 8,  // Up to this many starts that have no path yet add to the budget.
    SORTING_WORK = 2,      // For each start.
    STARTS_IN_A_WORK = 16, // Starts tested against a node, for one unit of work.
};

static void visit_starts(void* context, int polygon, const wits_search_node* node) {
    wits_multi_start* multi_start = context;
    const wits_root* root = &multi_start->search.roots.items[node->root];
    const wits_keyed* entries = multi_start->by_polygon.list.items;
    int first = wits_sorted_place(&multi_start->by_polygon, (uint64_t)polygon);
    int end = first;
    for (; end < multi_start->by_polygon.list.count && entries[end].key == (uint64_t)polygon; end++) {
        wits_search_start* start = &multi_start->starts.items[entries[end].value];
        double length = wits_search_node_sees(node, root->point, start->at.point)
                            ? wits_length_by(root, start->at.point)
                            : INFINITY;
        if (length < start->length) {
            start->length = length;
            start->root = node->root;
        }
    }
    multi_start->search.work += (end - first) / STARTS_IN_A_WORK;
}

static bool has_start_in(const void* context, wits_span ranks) {
    const wits_multi_start* multi_start = context;
    int first = wits_sorted_place(&multi_start->by_rank, (uint64_t)ranks.first);
    return first < multi_start->by_rank.list.count &&
           multi_start->by_rank.list.items[first].key < (uint64_t)wits_span_end(ranks);
}

bool wits_multi_start_prepare(wits_multi_start* multi_start, const wits_mesh* mesh) {
    const wits_allocator* allocator = multi_start->search.allocator;
    multi_start->search.visitor = (wits_search_visitor){visit_starts, has_start_in, multi_start};
    multi_start->by_polygon.list.count = 0;
    multi_start->by_rank.list.count = 0;
    bool has_room = true;
    for (int i = 0; has_room && i < multi_start->starts.count; i++) {
        wits_search_start* start = &multi_start->starts.items[i];
        wits_goal_ranks ranks = wits_goal_ranks_of(mesh, start->at.polygon);
        start->length = INFINITY;
        start->root = -1;
        has_room = WITS_PUSH(allocator, multi_start->by_polygon.list, (wits_keyed){(uint64_t)start->at.polygon, i}) &&
                   WITS_PUSH(allocator, multi_start->by_rank.list, (wits_keyed){(uint64_t)ranks.own, i}) &&
                   (ranks.base == ranks.own ||
                    WITS_PUSH(allocator, multi_start->by_rank.list, (wits_keyed){(uint64_t)ranks.base, i}));
    }
    return has_room && wits_sort(&multi_start->by_polygon, allocator) && wits_sort(&multi_start->by_rank, allocator);
}

bool wits_multi_start_has_path(const wits_multi_start* multi_start, int start) {
    const wits_search_start* own = &multi_start->starts.items[start];
    double apart = wits_exact_distance(own->at.point, multi_start->search.goal.point);
    return own->root >= 0 && !wits_polyanya_may_beat(&multi_start->search, own->length + apart);
}

static int count_paths(wits_multi_start* multi_start) {
    int count = 0;
    for (int i = 0; i < multi_start->starts.count; i++) {
        count += wits_multi_start_has_path(multi_start, i);
    }
    multi_start->search.work += multi_start->starts.count / STARTS_IN_A_WORK;
    return count;
}

// Each path that is found adds half of the first path's work to the budget.
static void search_on_for_others(wits_multi_start* multi_start, int64_t most_work) {
    wits_polyanya* search = &multi_start->search;
    int count = multi_start->starts.count;
    int64_t first_work = search->work;
    int64_t work_per_path = (first_work + LEAST_SEARCH) / 2;
    most_work = most_work > first_work ? most_work : first_work;
    search->goal.polygon = WITS_NO_POLYGON;
    search->best_length = INFINITY;
    for (int found = count_paths(multi_start); found < count; found = count_paths(multi_start)) {
        int64_t earned = work_per_path * (found + wits_mini(count - found, STARTS_ON_CREDIT)) + count;
        int64_t last_work = first_work + (earned < most_work ? earned : most_work);
        int64_t slice_end = search->work + search->work / 8 + count;
        if (search->work >= last_work || wits_polyanya_run(search, slice_end < last_work ? slice_end : last_work)) {
            return;
        }
    }
}

bool wits_multi_start_run(wits_multi_start* multi_start, const wits_mesh* mesh, wits_location goal, int64_t most_work) {
    WITS_ASSERT(multi_start->starts.count > 0);
    wits_polyanya* search = &multi_start->search;
    if (!wits_multi_start_prepare(multi_start, mesh)) {
        return false;
    }
    search->work = 0;
    wits_polyanya_begin(search, mesh, goal, multi_start->starts.items[0].at, false, INFINITY);
    wits_polyanya_run(search, INT64_MAX);
    search_on_for_others(multi_start, most_work);
    search->work += (int64_t)SORTING_WORK * multi_start->starts.count;
    return !search->is_out_of_memory;
}

bool wits_multi_start_list_waypoints(const wits_multi_start* multi_start, int start, wits_waypoints* waypoints) {
    const wits_polyanya* search = &multi_start->search;
    waypoints->count = 0;
    bool has_room =
        WITS_PUSH(search->allocator, *waypoints, (wits_waypoint){multi_start->starts.items[start].at, NULL, false});
    for (int number = multi_start->starts.items[start].root; has_room && number >= 0;) {
        const wits_root* root = &search->roots.items[number];
        wits_location at = wits_location_in(search->mesh, root->polygon, root->point);
        has_room = WITS_PUSH(search->allocator, *waypoints, (wits_waypoint){at, NULL, false});
        number = number > 0 ? root->parent : -1;
    }
    return has_room;
}

void wits_multi_start_release(wits_multi_start* multi_start) {
    const wits_allocator* allocator = multi_start->search.allocator;
    wits_polyanya_release(&multi_start->search);
    wits_release(allocator, multi_start->starts.items);
    wits_sorter_release(&multi_start->by_polygon, allocator);
    wits_sorter_release(&multi_start->by_rank, allocator);
}
