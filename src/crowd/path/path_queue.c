#include "crowd/path/path_queue.h"

#include "crowd/crowd.h"
#include "crowd/path/path_corners.h"
#include "crowd/path/route.h"

enum {
    // The automatic budget is about a millisecond, and for a large crowd about half as much as the rest of its step.
    BASE_SEARCH_BUDGET = 20000,
    SEARCH_BUDGET_FOR_AN_AGENT = 2,
    PARTIES_FOR_A_WORKER = 64,
    SHORTEST_ROUND = 256,
    BUDGET_FOR_A_PLACE = 16, // In a round.
};

bool wits_searches_create(wits_crowd* crowd, int budget) {
    wits_searches* searches = &crowd->searches;
    int worker_count = wits_workers_count(crowd->workers);
    searches->budget = budget;
    searches->batch_size = worker_count > 1 ? PARTIES_FOR_A_WORKER * worker_count : 1;
    searches->batch = WITS_NEW(&crowd->allocator, wits_party, searches->batch_size);
    searches->scouts = WITS_NEW(&crowd->allocator, wits_scout, worker_count);
    bool is_whole = searches->batch && searches->scouts;
    for (int i = 0; is_whole && i < worker_count; i++) {
        searches->scouts[i].rally.search.allocator = &crowd->allocator;
        searches->scouts[i].finder = wits_path_finder_create(&crowd->allocator, NULL);
        is_whole = searches->scouts[i].finder != NULL;
    }
    return is_whole;
}

void wits_searches_destroy(wits_crowd* crowd) {
    wits_searches* searches = &crowd->searches;
    for (int i = 0; searches->scouts && i < wits_workers_count(crowd->workers); i++) {
        wits_path_finder_destroy(searches->scouts[i].finder);
        wits_multi_start_release(&searches->scouts[i].rally);
    }
    for (int i = 0; searches->batch && i < searches->batch_size; i++) {
        wits_release(&crowd->allocator, searches->batch[i].routes.items);
        wits_release(&crowd->allocator, searches->batch[i].bends.items);
    }
    void* blocks[] = {searches->queue.items,      searches->is_queued, searches->firsts.items, searches->mates.items,
                      searches->last_mates.items, searches->scouts,    searches->batch};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(&crowd->allocator, blocks[i]);
    }
}

int64_t wits_searches_budget(const wits_crowd* crowd) {
    int budget = crowd->searches.budget;
    return budget == WITS_AUTO ? BASE_SEARCH_BUDGET + SEARCH_BUDGET_FOR_AN_AGENT * crowd->slots.live_count : budget;
}

void wits_searches_join(wits_searches* searches, int slot) {
    if (!searches->is_queued[slot]) {
        WITS_ASSERT(searches->queue.count < searches->queue.capacity);
        searches->is_queued[slot] = true;
        searches->queue.items[searches->queue.count++] = slot;
    }
}

static const wits_crowd_agent* agent_in_queue(const wits_crowd* crowd, int place) {
    return &crowd->agents[crowd->searches.queue.items[place]];
}

static bool are_bound_alike(const wits_crowd_agent* a, const wits_crowd_agent* b) {
    wits_location end = wits_agent_destination(a);
    wits_location other = wits_agent_destination(b);
    return a->mesh == b->mesh && end.layer == other.layer && wits_same_point(end.point, other.point);
}

// The entry that holds the last member of an agent's party, or else the free one for it.
static int* entry_of_party(const wits_crowd* crowd, const wits_crowd_agent* agent) {
    int* table = crowd->searches.last_mates.items;
    uint64_t mask = (uint64_t)crowd->searches.last_mates.count - 1;
    wits_vec2 end = wits_agent_destination(agent).point;
    uint64_t entry = wits_hash_float(wits_hash_float(0, end.x), end.z) & mask;
    while (table[entry] >= 0 && !are_bound_alike(agent, agent_in_queue(crowd, table[entry]))) {
        entry = (entry + 1) & mask;
    }
    return &table[entry];
}

static bool form_parties(wits_crowd* crowd, int length) {
    wits_searches* searches = &crowd->searches;
    int table_size = SHORTEST_ROUND;
    while (table_size < 2 * length) {
        table_size *= 2;
    }
    if (!WITS_RESERVE(&crowd->allocator, searches->firsts, table_size / 2) ||
        !WITS_RESERVE(&crowd->allocator, searches->mates, table_size / 2) ||
        !WITS_RESERVE(&crowd->allocator, searches->last_mates, table_size)) {
        return false;
    }
    memset(searches->last_mates.items, -1, (size_t)table_size * sizeof(int));
    searches->last_mates.count = table_size;
    searches->firsts.count = 0;
    for (int place = 0; place < length; place++) {
        const wits_crowd_agent* agent = agent_in_queue(crowd, place);
        if (!agent->wants_path) {
            continue;
        }
        int alone = -1;
        int* last = wits_can_join_party(agent) ? entry_of_party(crowd, agent) : &alone;
        *(*last < 0 ? &searches->firsts.items[searches->firsts.count++] : &searches->mates.items[*last]) = place;
        searches->mates.items[place] = -1;
        *last = place;
    }
    return true;
}

static void search_for_party(void* context, wits_range range) {
    wits_crowd* crowd = context;
    wits_party_search(&crowd->searches.batch[range.number], crowd, &crowd->searches.scouts[range.worker]);
}

static bool deliver_routes(wits_crowd* crowd, const wits_party* party) {
    for (int i = 0; i < party->routes.count; i++) {
        wits_found_route found = party->routes.items[i];
        if (!wits_crowd_store_bends(crowd, &found.route, party->bends.items)) {
            return false;
        }
        wits_route_begin(&crowd->agents[found.slot], crowd->bends.items, found.route);
    }
    return true;
}

// Threads search ahead in the queue. What lies past the budget is thrown away, so their number changes nothing.
static bool serve_batch(wits_crowd* crowd, int size, int* served) {
    wits_searches* searches = &crowd->searches;
    int count = wits_mini(size, searches->firsts.count - *served);
    for (int i = 0; i < count; i++) {
        searches->batch[i].first = searches->firsts.items[*served + i];
    }
    wits_parallel_for(crowd->workers, count, 1, search_for_party, crowd);
    for (int i = 0; i < count && searches->debt < 0; i++) {
        if (searches->batch[i].work < 0 || !deliver_routes(crowd, &searches->batch[i])) {
            return false;
        }
        searches->debt += searches->batch[i].work;
        ++*served;
    }
    return true;
}

static void drop_the_served(wits_crowd* crowd, int length) {
    wits_searches* searches = &crowd->searches;
    int* slots = searches->queue.items;
    int kept = 0;
    for (int place = 0; place < length; place++) {
        int slot = slots[place];
        searches->is_queued[slot] = crowd->agents[slot].wants_path;
        slots[kept] = slot;
        kept += searches->is_queued[slot];
    }
    memmove(slots + kept, slots + length, (size_t)(searches->queue.count - length) * sizeof *slots);
    searches->queue.count -= length - kept;
}

static bool serve_round(wits_crowd* crowd) {
    wits_searches* searches = &crowd->searches;
    int length =
        wits_mini(searches->queue.count, SHORTEST_ROUND + (int)(wits_searches_budget(crowd) / BUDGET_FOR_A_PLACE));
    int64_t opening_debt = searches->debt;
    bool has_room = form_parties(crowd, length);
    for (int served = 0; has_room && served < searches->firsts.count && searches->debt < 0;) {
        // As many as should fit in what is left, going by those so far.
        int64_t fitting = served * -searches->debt / (searches->debt - opening_debt + 1);
        int size = fitting < searches->batch_size ? wits_maxi((int)fitting, wits_workers_count(crowd->workers))
                                                  : searches->batch_size;
        has_room = serve_batch(crowd, size, &served);
    }
    drop_the_served(crowd, length);
    return has_room;
}

wits_status wits_searches_serve(wits_crowd* crowd) {
    wits_searches* searches = &crowd->searches;
    searches->debt -= wits_searches_budget(crowd);
    bool has_room = true;
    while (has_room && searches->queue.count > 0 && searches->debt < 0) {
        has_room = serve_round(crowd);
    }
    searches->debt = searches->debt > 0 ? searches->debt : 0;
    return has_room ? WITS_OK : WITS_NO_MEMORY;
}
