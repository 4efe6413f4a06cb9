// Serves the path queue: groups requests by destination, and searches within the budget.
#include "crowd/path/path_queue.h"

#include "crowd/crowd.h"
#include "crowd/path/path_corners.h"
#include "crowd/path/route.h"
#include "crowd/path/way_round.h"
#include "crowd/step/rank.h"

enum {
    // The automatic budget is about a millisecond, and for a large crowd about half as much as the rest of its step.
    BASE_SEARCH_BUDGET = 20000,
    SEARCH_BUDGET_PER_AGENT = 2,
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
    bool is_whole = path_queue->batches && path_queue->workers;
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
    return budget == WITS_AUTO ? BASE_SEARCH_BUDGET + SEARCH_BUDGET_PER_AGENT * crowd->slots.live_count : budget;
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
    if (path_queue->debt == 0 && path_queue->slots.count <= wits_path_queue_budget(crowd) / USUAL_SEARCH &&
        crowd->agents[slot].locomotion == WITS_LOCOMOTION_WALKING) {
        crowd->agents[slot].wants_path = true;
        wits_path_queue_add(path_queue, slot);
    }
}

static const wits_crowd_agent* agent_in_queue(const wits_crowd* crowd, int position) {
    return &crowd->agents[crowd->path_queue.slots.items[position]];
}

static bool have_same_destination(const wits_crowd_agent* a, const wits_crowd_agent* b) {
    wits_location end = wits_agent_destination(a);
    wits_location other = wits_agent_destination(b);
    return a->mesh == b->mesh && end.layer == other.layer && wits_same_point(end.point, other.point);
}

// The hash table's entry for the last member of an agent's batch, or the free entry where that belongs.
static int* entry_of_batch(const wits_crowd* crowd, const wits_crowd_agent* agent) {
    int* table = crowd->path_queue.last_in_batch.items;
    uint64_t mask = (uint64_t)crowd->path_queue.last_in_batch.count - 1;
    wits_vec2 end = wits_agent_destination(agent).point;
    uint64_t entry = wits_hash_float(wits_hash_float(0, end.x), end.z) & mask;
    while (table[entry] >= 0 && !have_same_destination(agent, agent_in_queue(crowd, table[entry]))) {
        entry = (entry + 1) & mask;
    }
    return &table[entry];
}

static bool form_batches(wits_crowd* crowd, int length) {
    wits_path_queue* path_queue = &crowd->path_queue;
    int table_size = SHORTEST_ROUND;
    while (table_size < 2 * length) {
        table_size *= 2;
    }
    if (!WITS_RESERVE(&crowd->allocator, path_queue->batch_heads, table_size / 2) ||
        !WITS_RESERVE(&crowd->allocator, path_queue->next_in_batch, table_size / 2) ||
        !WITS_RESERVE(&crowd->allocator, path_queue->last_in_batch, table_size)) {
        return false;
    }
    memset(path_queue->last_in_batch.items, -1, (size_t)table_size * sizeof(int));
    path_queue->last_in_batch.count = table_size;
    path_queue->batch_heads.count = 0;
    for (int position = 0; position < length; position++) {
        const wits_crowd_agent* agent = agent_in_queue(crowd, position);
        if (!agent->wants_path) {
            continue;
        }
        int alone = -1;
        int* last = wits_can_join_batch(agent) ? entry_of_batch(crowd, agent) : &alone;
        *(*last < 0 ? &path_queue->batch_heads.items[path_queue->batch_heads.count++]
                    : &path_queue->next_in_batch.items[*last]) = position;
        path_queue->next_in_batch.items[position] = -1;
        *last = position;
    }
    return true;
}

static bool list_standers(wits_crowd* crowd, int length) {
    wits_path_queue* path_queue = &crowd->path_queue;
    const wits_crowd_agent* lightest = NULL;
    float usual = crowd->pass.usual_radius;
    for (int position = 0; position < length; position++) {
        const wits_crowd_agent* agent = agent_in_queue(crowd, position);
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

static bool deliver_routes(wits_crowd* crowd, const wits_path_batch* batch) {
    for (int i = 0; i < batch->routes.count; i++) {
        wits_found_route found = batch->routes.items[i];
        if (!wits_crowd_store_corners(crowd, &found.route, batch->corners.items)) {
            return false;
        }
        wits_crowd_agent* agent = &crowd->agents[found.slot];
        float old_mark = agent->progress_mark;
        wits_route_begin(agent, crowd->corners.items, found.route);
        wits_crowd_wake(crowd, found.slot);
        agent->routing = found.routing;
        // A way round is longer, but is no setback.
        agent->least_remaining +=
            found.routing == WITS_ROUTING_ROUND ? wits_maxf(agent->progress_mark - old_mark, 0) : 0;
    }
    return true;
}

// Threads search ahead in the queue. Results past the budget are discarded, so the number of threads changes nothing.
static bool serve_batches(wits_crowd* crowd, int size, int* served) {
    wits_path_queue* path_queue = &crowd->path_queue;
    int count = wits_mini(size, path_queue->batch_heads.count - *served);
    for (int i = 0; i < count; i++) {
        path_queue->batches[i].first = path_queue->batch_heads.items[*served + i];
    }
    wits_parallel_for(crowd->workers, count, 1, search_for_batch, crowd);
    for (int i = 0; i < count && path_queue->debt < 0; i++) {
        if (path_queue->batches[i].work < 0 || !deliver_routes(crowd, &path_queue->batches[i])) {
            return false;
        }
        path_queue->debt += path_queue->batches[i].work;
        ++*served;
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

static bool serve_round(wits_crowd* crowd) {
    wits_path_queue* path_queue = &crowd->path_queue;
    int length =
        wits_mini(path_queue->slots.count, SHORTEST_ROUND + (int)(wits_path_queue_budget(crowd) / BUDGET_PER_ENTRY));
    int64_t opening_debt = path_queue->debt;
    bool has_room = form_batches(crowd, length) && list_standers(crowd, length);
    for (int served = 0; has_room && served < path_queue->batch_heads.count && path_queue->debt < 0;) {
        // As many batches as should fit the remaining budget, at the average cost so far.
        int64_t fitting = served * -path_queue->debt / (path_queue->debt - opening_debt + 1);
        int size = fitting < path_queue->batch_capacity ? wits_maxi((int)fitting, wits_workers_count(crowd->workers))
                                                        : path_queue->batch_capacity;
        has_room = serve_batches(crowd, size, &served);
    }
    remove_served(crowd, length);
    return has_room;
}

wits_status wits_path_queue_serve(wits_crowd* crowd) {
    wits_path_queue* path_queue = &crowd->path_queue;
    path_queue->debt -= wits_path_queue_budget(crowd);
    bool has_room = true;
    while (has_room && path_queue->slots.count > 0 && path_queue->debt < 0) {
        has_room = serve_round(crowd);
    }
    path_queue->debt = path_queue->debt > 0 ? path_queue->debt : 0;
    return has_room ? WITS_OK : WITS_NO_MEMORY;
}
