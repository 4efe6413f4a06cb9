#include "crowd/searches.h"

#include "crowd/crowd.h"
#include "crowd/route.h"
#include "nav/way.h"

enum {
    // The automatic budget is about a millisecond, and for a large crowd about as much as the rest of its step.
    BASE_SEARCH_BUDGET = 20000,
    SEARCH_BUDGET_FOR_AN_AGENT = 4,
    SEARCHES_FOR_A_WORKER = 16,
};

bool wits_searches_create(wits_crowd* crowd, int budget) {
    wits_searches* searches = &crowd->searches;
    int worker_count = wits_workers_count(crowd->workers);
    searches->budget = budget;
    searches->batch_size = worker_count > 1 ? SEARCHES_FOR_A_WORKER * worker_count : 1;
    searches->batch = WITS_NEW(&crowd->allocator, wits_search, searches->batch_size);
    bool is_whole = searches->batch != NULL;
    for (int i = 0; is_whole && i < worker_count; i++) {
        searches->finders[i] = wits_path_finder_create(&crowd->allocator, NULL);
        is_whole = searches->finders[i] != NULL;
    }
    return is_whole;
}

void wits_searches_destroy(wits_crowd* crowd) {
    wits_searches* searches = &crowd->searches;
    for (int i = 0; i < WITS_MAX_WORKERS; i++) {
        wits_path_finder_destroy(searches->finders[i]);
    }
    for (int i = 0; searches->batch && i < searches->batch_size; i++) {
        wits_release(&crowd->allocator, searches->batch[i].bends.items);
    }
    wits_release(&crowd->allocator, searches->batch);
    wits_release(&crowd->allocator, searches->behind);
    wits_release(&crowd->allocator, searches->bends.items);
    wits_release(&crowd->allocator, searches->spare_bends.items);
}

void wits_searches_join(wits_searches* searches, int slot) {
    if (!searches->behind[slot]) {
        *(searches->back ? &searches->behind[searches->back - 1] : &searches->front) = slot + 1;
        searches->behind[slot] = slot + 1;
        searches->back = slot + 1;
    }
}

static int link_after(const wits_searches* searches, int link) {
    return link == searches->back ? 0 : searches->behind[link - 1];
}

static void leave_queue(wits_searches* searches) {
    int link = searches->front;
    searches->front = link_after(searches, link);
    searches->back = searches->front ? searches->back : 0;
    searches->behind[link - 1] = 0;
}

static void describe_bends(wits_bend* bends, const wits_way* way, wits_vec2 start) {
    double to_last = 0;
    for (int i = way->corner_count - 2; i >= 0; i--) {
        wits_vec2 point = way->corners[i].point;
        wits_vec2 in = wits_sub(point, i > 0 ? way->corners[i - 1].point : start);
        wits_vec2 out = wits_sub(way->corners[i + 1].point, point);
        float lengths = wits_length(in) * wits_length(out);
        float sharpness = wits_dot(in, out) > 0 && lengths > 0 ? fabsf(wits_cross(in, out)) / lengths : 1;
        bends[i] = (wits_bend){point, (float)way->corners[i].turn, (float)to_last, sharpness};
        to_last += wits_length(in);
    }
}

static void run_search(void* context, wits_range range) {
    wits_crowd* crowd = context;
    wits_search* search = &crowd->searches.batch[range.number];
    const wits_walker* walker = &crowd->walkers[search->slot];
    wits_way way;
    search->work = 0;
    if (!walker->wants_path) {
        return;
    }
    if (wits_find_way(crowd->searches.finders[range.worker], walker->mesh, walker->at, wits_walker_destination(walker),
                      &way) ||
        !WITS_RESERVE(&crowd->allocator, search->bends, way.corner_count)) {
        search->work = -1;
        return;
    }
    search->work = way.work;
    search->bends.count = way.corner_count - 1;
    describe_bends(search->bends.items, &way, walker->at.point);
}

// Leaves room for as much again as is in use, and for a bend an agent, so that the copying costs little for each bend.
static bool make_room_for_bends(wits_crowd* crowd, int wanted) {
    wits_searches* searches = &crowd->searches;
    int slot_count = crowd->slots.generations.count;
    int64_t needed = wanted;
    for (int slot = 0; slot < slot_count; slot++) {
        needed += crowd->walkers[slot].route.stop - crowd->walkers[slot].route.first;
    }
    if (!WITS_RESERVE(&crowd->allocator, searches->spare_bends, 2 * needed + slot_count)) {
        return false;
    }
    wits_bend* kept = searches->spare_bends.items;
    int count = 0;
    for (int slot = 0; slot < slot_count; slot++) {
        wits_route* route = &crowd->walkers[slot].route;
        int shift = count - route->first;
        for (int i = route->first; i < route->stop; i++) {
            kept[count++] = searches->bends.items[i];
        }
        route->first += shift;
        route->next += shift;
        route->stop += shift;
    }
    int capacity = searches->spare_bends.capacity;
    searches->spare_bends.items = searches->bends.items;
    searches->spare_bends.capacity = searches->bends.capacity;
    searches->bends.items = kept;
    searches->bends.capacity = capacity;
    searches->bends.count = count;
    return true;
}

static bool deliver_route(wits_crowd* crowd, const wits_search* search) {
    wits_searches* searches = &crowd->searches;
    if (search->bends.count > searches->bends.capacity - searches->bends.count &&
        !make_room_for_bends(crowd, search->bends.count)) {
        return false;
    }
    int first = searches->bends.count;
    for (int i = 0; i < search->bends.count; i++) {
        searches->bends.items[searches->bends.count++] = search->bends.items[i];
    }
    wits_route_begin(&crowd->walkers[search->slot], searches->bends.items, first, searches->bends.count);
    return true;
}

// Threads search ahead in the queue. What lies past the budget is thrown away, so their number changes nothing.
static wits_status serve_batch(wits_crowd* crowd, int size, int* served) {
    wits_searches* searches = &crowd->searches;
    int count = 0;
    for (int link = searches->front; link && count < size; link = link_after(searches, link)) {
        searches->batch[count++].slot = link - 1;
    }
    wits_parallel_for(crowd->workers, count, 1, run_search, crowd);
    for (int i = 0; i < count && searches->debt < 0; i++) {
        const wits_search* search = &searches->batch[i];
        if (search->work < 0 || (search->work > 0 && !deliver_route(crowd, search))) {
            return WITS_NO_MEMORY;
        }
        searches->debt += search->work;
        leave_queue(searches);
        ++*served;
    }
    return WITS_OK;
}

wits_status wits_searches_serve(wits_crowd* crowd) {
    wits_searches* searches = &crowd->searches;
    int worker_count = wits_workers_count(crowd->workers);
    searches->debt -= searches->budget == WITS_AUTO
                          ? BASE_SEARCH_BUDGET + SEARCH_BUDGET_FOR_AN_AGENT * crowd->slots.live_count
                          : searches->budget;
    int64_t opening_debt = searches->debt;
    wits_status status = WITS_OK;
    for (int served = 0; !status && searches->front && searches->debt < 0;) {
        // As many as should fit in what is left, going by those so far.
        int64_t fitting = served * -searches->debt / (searches->debt - opening_debt + 1);
        int size = fitting < searches->batch_size ? wits_maxi((int)fitting, worker_count) : searches->batch_size;
        status = serve_batch(crowd, size, &served);
    }
    searches->debt = searches->debt > 0 ? searches->debt : 0;
    return status;
}

uint64_t wits_searches_hash(const wits_searches* searches, uint64_t hash) {
    for (int link = searches->front; link; link = link_after(searches, link)) {
        hash = wits_hash_int(hash, link);
    }
    return wits_hash_int(wits_hash_int(hash, searches->debt), searches->budget);
}
