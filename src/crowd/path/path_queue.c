// Serves the path queue: searches within the budget, and hands out the routes.
#include "crowd/path/path_queue.h"

#include "crowd/crowd.h"
#include "crowd/path/path_corners.h"
#include "crowd/path/route.h"
#include "crowd/path/way_round.h"
#include "crowd/step/rank.h"

#include <float.h>

enum {
    // The automatic budget is under a millisecond, and for a large crowd less than the rest of its step.
    LEAST_SEARCH_BUDGET = 15000,
    SHORTEST_SLICE = 4096,
    FIRST_SHARE = 8,    // Of the budget, one part in this many goes to searches before any lead.
    USUAL_SEARCH = 500, // Nodes.
    BATCHES_PER_WORKER = 64,
    SHORTEST_ROUND = 256,
    BUDGET_PER_ENTRY = 16, // Sets how much of the queue one round takes.
};

bool wits_path_queue_create(wits_crowd* crowd, int budget) {
    wits_path_queue* path_queue = &crowd->path_queue;
    int worker_count = wits_workers_count(crowd->workers);
    path_queue->budget = budget;
    path_queue->batch_capacity = worker_count > 1 ? BATCHES_PER_WORKER * worker_count : 1;
    path_queue->batches = WITS_NEW(&crowd->allocator, wits_path_batch, path_queue->batch_capacity);
    path_queue->workers = WITS_NEW(&crowd->allocator, wits_path_worker, worker_count);
    path_queue->long_search.finder = wits_path_finder_create(&crowd->allocator, NULL);
    bool is_whole = path_queue->batches && path_queue->workers && path_queue->long_search.finder;
    for (int i = 0; is_whole && i < worker_count; i++) {
        path_queue->workers[i].multi_start.search.allocator = &crowd->allocator;
        path_queue->workers[i].finder = wits_path_finder_create(&crowd->allocator, NULL);
        is_whole = path_queue->workers[i].finder != NULL;
    }
    return is_whole;
}

void wits_path_queue_destroy(wits_crowd* crowd) {
    wits_path_queue* path_queue = &crowd->path_queue;
    for (int i = 0; path_queue->workers && i < wits_workers_count(crowd->workers); i++) {
        wits_path_finder_destroy(path_queue->workers[i].finder);
        wits_roadmap_release(&path_queue->workers[i].roadmap, &crowd->allocator);
        wits_multi_start_release(&path_queue->workers[i].multi_start);
    }
    for (int i = 0; path_queue->batches && i < path_queue->batch_capacity; i++) {
        wits_release(&crowd->allocator, path_queue->batches[i].routes.items);
        wits_release(&crowd->allocator, path_queue->batches[i].corners.items);
    }
    wits_path_finder_destroy(path_queue->long_search.finder);
    void* blocks[] = {path_queue->slots.items,
                      path_queue->is_queued,
                      path_queue->standers.items,
                      path_queue->batch_heads.items,
                      path_queue->next_in_batch.items,
                      path_queue->last_in_batch.items,
                      path_queue->workers,
                      path_queue->batches};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(&crowd->allocator, blocks[i]);
    }
}

int64_t wits_path_queue_budget(const wits_crowd* crowd) {
    int budget = crowd->path_queue.budget;
    return budget == WITS_AUTO ? wits_maxi(LEAST_SEARCH_BUDGET, crowd->slots.live_count) : budget;
}

int64_t wits_path_queue_slice(const wits_crowd* crowd) {
    int64_t third = wits_path_queue_budget(crowd) / 3;
    return third > SHORTEST_SLICE ? third : SHORTEST_SLICE;
}

bool wits_path_queue_is_short(const wits_crowd* crowd) {
    return crowd->path_queue.slots.count <= wits_path_queue_budget(crowd) / USUAL_SEARCH;
}

void wits_path_queue_add(wits_path_queue* path_queue, int slot) {
    if (!path_queue->is_queued[slot]) {
        WITS_ASSERT(path_queue->slots.count < path_queue->slots.capacity);
        path_queue->is_queued[slot] = true;
        path_queue->slots.items[path_queue->slots.count++] = slot;
    }
}

void wits_path_queue_add_if_quiet(wits_crowd* crowd, int slot) {
    wits_path_queue* path_queue = &crowd->path_queue;
    if (path_queue->debt == 0 && wits_path_queue_is_short(crowd) &&
        crowd->agents[slot].locomotion == WITS_LOCOMOTION_WALKING) {
        crowd->agents[slot].wants_path = true;
        wits_path_queue_add(path_queue, slot);
    }
}

static bool list_standers(wits_crowd* crowd, const int* slots, int length) {
    wits_path_queue* path_queue = &crowd->path_queue;
    const wits_crowd_agent* lightest = NULL;
    float usual = crowd->pass.usual_radius;
    for (int position = 0; position < length; position++) {
        const wits_crowd_agent* agent = &crowd->agents[slots[position]];
        bool is_lighter = !lightest || wits_weight_of(agent, usual) < wits_weight_of(lightest, usual);
        lightest = agent->wants_path && (agent->routing & WITS_ROUTING_ROUND) && is_lighter ? agent : lightest;
    }
    path_queue->standers.count = 0;
    for (int slot = 0; lightest && slot < crowd->slots.generations.count; slot++) {
        if (!isnan(crowd->points[slot].x) && wits_stands_firm_against(crowd, &crowd->agents[slot], lightest) &&
            !WITS_PUSH(&crowd->allocator, path_queue->standers, slot)) {
            return false;
        }
    }
    return true;
}

static void search_for_batch(void* context, wits_range range) {
    wits_crowd* crowd = context;
    wits_path_batch_search(&crowd->path_queue.batches[range.number], crowd, &crowd->path_queue.workers[range.worker]);
}

bool wits_path_queue_deliver(wits_crowd* crowd, const wits_path_batch* batch) {
    for (int i = 0; i < batch->routes.count; i++) {
        wits_found_route found = batch->routes.items[i];
        if (!wits_crowd_store_corners(crowd, &found.route, batch->corners.items)) {
            return false;
        }
        wits_crowd_agent* agent = &crowd->agents[found.slot];
        float old_mark = agent->progress_mark;
        // Its best distance so far was to the end of a lead, or to an earlier goal.
        if (!agent->route.link.generation && !wits_same_place(agent->route.end, wits_agent_destination(agent))) {
            agent->least_remaining = FLT_MAX;
        }
        wits_route_begin(agent, crowd->corners.items, found.route);
        wits_crowd_wake(crowd, found.slot);
        agent->routing = found.routing;
        // A way round is longer, but is no setback.
        agent->least_remaining +=
            found.routing == WITS_ROUTING_ROUND ? wits_maxf(agent->progress_mark - old_mark, 0) : 0;
    }
    return true;
}

static bool may_serve(const wits_path_queue* path_queue, int64_t last_debt) {
    return path_queue->debt < last_debt && path_queue->long_search.work == 0;
}

// Threads search ahead in the queue. Results past the budget are discarded, so the number of threads changes nothing.
static bool serve_batches(wits_crowd* crowd, int size, int64_t last_debt, int* served) {
    wits_path_queue* path_queue = &crowd->path_queue;
    int count = wits_mini(size, path_queue->batch_heads.count - *served);
    for (int i = 0; i < count; i++) {
        path_queue->batches[i].first = path_queue->batch_heads.items[*served + i];
    }
    wits_parallel_for(crowd->workers, count, 1, search_for_batch, crowd);
    for (int i = 0; i < count && may_serve(path_queue, last_debt); i++) {
        if (path_queue->batches[i].work < 0 || !wits_path_queue_deliver(crowd, &path_queue->batches[i])) {
            return false;
        }
        path_queue->debt += path_queue->batches[i].work;
        ++*served;
        if (path_queue->batches[i].is_long) {
            wits_long_search_begin(crowd, path_queue->slots.items[path_queue->batches[i].first]);
        }
    }
    return true;
}

static void remove_served(wits_crowd* crowd, int length) {
    wits_path_queue* path_queue = &crowd->path_queue;
    int* slots = path_queue->slots.items;
    int kept = 0;
    for (int position = 0; position < length; position++) {
        int slot = slots[position];
        path_queue->is_queued[slot] = crowd->agents[slot].wants_path;
        slots[kept] = slot;
        kept += path_queue->is_queued[slot];
    }
    memmove(slots + kept, slots + length, (size_t)(path_queue->slots.count - length) * sizeof *slots);
    path_queue->slots.count -= length - kept;
}

static bool serve_round(wits_crowd* crowd, int64_t last_debt) {
    wits_path_queue* path_queue = &crowd->path_queue;
    int length =
        wits_mini(path_queue->slots.count, SHORTEST_ROUND + (int)(wits_path_queue_budget(crowd) / BUDGET_PER_ENTRY));
    int64_t opening_debt = path_queue->debt;
    bool has_room =
        wits_path_queue_form_batches(crowd, length) && list_standers(crowd, path_queue->slots.items, length);
    for (int served = 0; has_room && served < path_queue->batch_heads.count && may_serve(path_queue, last_debt);) {
        // As many batches as should fit the remaining budget, at the average cost so far.
        int64_t fitting = served * (last_debt - path_queue->debt) / (path_queue->debt - opening_debt + 1);
        int size = fitting < path_queue->batch_capacity ? wits_maxi((int)fitting, wits_workers_count(crowd->workers))
                                                        : path_queue->batch_capacity;
        has_room = serve_batches(crowd, size, last_debt, &served);
    }
    remove_served(crowd, length);
    return has_room;
}

static void send_to_back(wits_path_queue* path_queue, int slot) {
    int* slots = path_queue->slots.items;
    for (int position = 0; position + 1 < path_queue->slots.count; position++) {
        if (slots[position] == slot) {
            slots[position] = slots[position + 1];
            slots[position + 1] = slot;
        }
    }
}

// An agent whose goal has moved meanwhile has had its turn, or it could hold up the queue for ever.
static bool serve_slice(wits_crowd* crowd) {
    wits_path_queue* path_queue = &crowd->path_queue;
    wits_path_batch* batch = &path_queue->batches[0];
    bool has_room = list_standers(crowd, &path_queue->long_search.slot, 1) && wits_long_search_continue(crowd, batch) &&
                    wits_path_queue_deliver(crowd, batch);
    path_queue->debt += batch->work;
    if (path_queue->long_search.work == 0 && crowd->agents[path_queue->long_search.slot].wants_path) {
        send_to_back(path_queue, path_queue->long_search.slot);
    }
    return has_room;
}

static bool serve_until(wits_crowd* crowd, int64_t last_debt) {
    wits_path_queue* path_queue = &crowd->path_queue;
    bool has_room = true;
    while (has_room && path_queue->debt < last_debt &&
           (path_queue->slots.count > 0 || path_queue->long_search.work > 0)) {
        has_room = path_queue->long_search.work > 0 ? serve_slice(crowd) : serve_round(crowd, last_debt);
    }
    return has_room;
}

// The first searches show how fast the queue moves. If it will not be empty in a few steps, leads come before the rest.
wits_status wits_path_queue_serve(wits_crowd* crowd) {
    wits_path_queue* path_queue = &crowd->path_queue;
    int64_t budget = wits_path_queue_budget(crowd);
    int waiting = path_queue->slots.count;
    bool is_short = wits_path_queue_is_short(crowd) && path_queue->long_search.work == 0;
    path_queue->debt -= budget;
    bool has_room = is_short || serve_until(crowd, budget / FIRST_SHARE - budget);
    if (has_room && !is_short && path_queue->slots.count > 4 * FIRST_SHARE * (waiting - path_queue->slots.count)) {
        has_room = wits_path_queue_give_leads(crowd);
    }
    has_room = has_room && serve_until(crowd, 0);
    path_queue->debt = path_queue->debt > 0 ? path_queue->debt : 0;
    return has_room ? WITS_OK : WITS_NO_MEMORY;
}
