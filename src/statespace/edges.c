// A graph's adjacency lists, their reversal, and shortest distances by breadth-first search or Dijkstra's algorithm.
#include "statespace/edges.h"

#include <math.h>

wits_edges wits_edges_empty(void) {
    return (wits_edges){wits_chunk_array_of(sizeof(int)), wits_chunk_array_of(sizeof(int)),
                        wits_chunk_array_of(sizeof(double))};
}

void wits_edges_release(wits_edges* edges, const wits_allocator* allocator) {
    wits_chunk_array_release(&edges->ends, allocator);
    wits_chunk_array_release(&edges->targets, allocator);
    wits_chunk_array_release(&edges->costs, allocator);
}

bool wits_edges_set_cost(wits_edges* edges, const wits_allocator* allocator, double cost) {
    while (edges->costs.count < edges->targets.count) {
        double* kept = wits_chunk_array_add(&edges->costs, allocator);
        if (!kept) {
            return false;
        }
        *kept = edges->costs.count == edges->targets.count ? cost : 1;
    }
    return true;
}

// A counting sort by target, in four passes over the states. `ends` first counts each state's edges, then holds where
// they start, and advances to their end as they are placed.

static bool make_room_for_state(const wits_edges* edges, wits_edges* reversed, const wits_allocator* allocator,
                                int state) {
    bool has_room = wits_chunk_array_add(&reversed->ends, allocator);
    for (int end = wits_first_edge(edges, state + 1); has_room && reversed->targets.count < end;) {
        has_room = wits_chunk_array_add(&reversed->targets, allocator) &&
                   (!edges->costs.count || wits_chunk_array_add(&reversed->costs, allocator));
    }
    return has_room;
}

// Each edge is counted under the state after its target, so that running sums give starts.
static void count_edges_of(const wits_edges* edges, wits_edges* reversed, int state) {
    for (int edge = wits_first_edge(edges, state), end = wits_first_edge(edges, state + 1); edge < end; edge++) {
        int next = wits_edge_target(edges, edge) + 1;
        if (next < edges->ends.count) {
            WITS_CHUNK_ARRAY_ITEM(int, reversed->ends, next)++;
        }
    }
}

static void place_edges_of(const wits_edges* edges, wits_edges* reversed, int state) {
    for (int edge = wits_first_edge(edges, state), end = wits_first_edge(edges, state + 1); edge < end; edge++) {
        int place = WITS_CHUNK_ARRAY_ITEM(int, reversed->ends, wits_edge_target(edges, edge))++;
        WITS_CHUNK_ARRAY_ITEM(int, reversed->targets, place) = state;
        if (edges->costs.count) {
            WITS_CHUNK_ARRAY_ITEM(double, reversed->costs, place) = wits_edge_cost(edges, edge);
        }
    }
}

bool wits_edges_reverse(const wits_edges* edges, wits_edges* reversed, const wits_allocator* allocator,
                        int64_t* progress, int* work) {
    int64_t count = edges->ends.count;
    for (; *work > 0 && *progress < 4 * count; --*work, ++*progress) {
        int pass = (*progress >= count) + (*progress >= 2 * count) + (*progress >= 3 * count);
        int state = (int)(*progress - pass * count);
        if (pass == 0 && !make_room_for_state(edges, reversed, allocator, state)) {
            return false;
        }
        if (pass == 1) {
            count_edges_of(edges, reversed, state);
        } else if (pass == 2) {
            WITS_CHUNK_ARRAY_ITEM(int, reversed->ends, state) += wits_first_edge(reversed, state);
        } else if (pass == 3) {
            place_edges_of(edges, reversed, state);
        }
    }
    return true;
}

wits_distance_search wits_distance_search_empty(void) {
    return (wits_distance_search){wits_chunk_array_of(sizeof(double)), .order = wits_chunk_array_of(sizeof(int))};
}

void wits_distance_search_release(wits_distance_search* search, const wits_allocator* allocator) {
    wits_chunk_array_release(&search->distances, allocator);
    wits_chunk_array_release(&search->order, allocator);
    wits_release(allocator, search->frontier.items);
    *search = wits_distance_search_empty();
}

// In a breadth-first search the first path to a state is the cheapest, so `order` serves as the queue.
static bool reach_state(wits_distance_search* search, const wits_edges* edges, const wits_allocator* allocator,
                        wits_lead lead) {
    double* distance = wits_chunk_array_at(&search->distances, lead.state);
    if (lead.cost >= *distance) {
        return true;
    }
    *distance = lead.cost;
    return edges->costs.count ? wits_frontier_add(&search->frontier, allocator, lead)
                              : wits_chunk_array_add_int(&search->order, allocator, lead.state);
}

bool wits_distance_search_add_state(wits_distance_search* search, const wits_edges* edges,
                                    const wits_allocator* allocator, bool is_source) {
    double* distance = wits_chunk_array_add(&search->distances, allocator);
    if (!distance) {
        return false;
    }
    *distance = INFINITY;
    return !is_source || reach_state(search, edges, allocator, (wits_lead){0, search->distances.count - 1});
}

bool wits_distance_search_run(wits_distance_search* search, const wits_edges* edges, const wits_allocator* allocator,
                              int* work) {
    bool has_room = true;
    for (; has_room && *work > 0 && (search->taken < search->order.count || search->frontier.count); --*work) {
        if (search->taken == search->order.count) {
            wits_lead lead = wits_frontier_take(&search->frontier);
            bool is_stale = lead.cost > wits_distance_of(search, lead.state);
            has_room = is_stale || wits_chunk_array_add_int(&search->order, allocator, lead.state);
            continue;
        }
        int state = WITS_CHUNK_ARRAY_ITEM(int, search->order, search->taken++);
        double distance = wits_distance_of(search, state);
        for (int edge = wits_first_edge(edges, state), end = wits_first_edge(edges, state + 1); has_room && edge < end;
             edge++) {
            has_room = reach_state(search, edges, allocator,
                                   (wits_lead){distance + wits_edge_cost(edges, edge), wits_edge_target(edges, edge)});
        }
    }
    return has_room;
}
