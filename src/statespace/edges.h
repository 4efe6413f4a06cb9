// The edges of a graph whose states are numbered from 0, and distances along them. Long jobs run in slices.
//
// A call that takes `work` does about that many states' worth, and takes that from it. It returns false if there is no
// memory. The job is finished when it returns with work left.
#pragma once

#include "base/chunk_array.h"
#include "statespace/frontier.h"

/// Each state's edges lie together, in the order of the states.
typedef struct wits_edges {
    wits_chunk_array ends;    // int, by state: one past its last edge.
    wits_chunk_array targets; // int, by edge.
    wits_chunk_array costs;   // double, by edge. Empty while every edge costs 1.
} wits_edges;

wits_edges wits_edges_empty(void);
void wits_edges_release(wits_edges* edges, const wits_allocator* allocator);

/// Gives the last edge a cost. Needed for each that does not cost 1, and for all after it. False if there is no memory.
bool wits_edges_set_cost(wits_edges* edges, const wits_allocator* allocator, double cost);

static inline int wits_first_edge(const wits_edges* edges, int state) {
    return state ? WITS_CHUNK_ARRAY_ITEM(int, edges->ends, state - 1) : 0;
}

static inline int wits_edge_target(const wits_edges* edges, int edge) {
    return WITS_CHUNK_ARRAY_ITEM(int, edges->targets, edge);
}

static inline double wits_edge_cost(const wits_edges* edges, int edge) {
    return edges->costs.count ? WITS_CHUNK_ARRAY_ITEM(double, edges->costs, edge) : 1;
}

/// Fills `reversed`, which starts with no edges. `progress` starts at 0.
bool wits_edges_reverse(const wits_edges* edges, wits_edges* reversed, const wits_allocator* allocator,
                        int64_t* progress, int* work);

/// The cheapest way to every state from any of some: breadth first if all edges cost 1, and otherwise by Dijkstra's
/// method.
typedef struct wits_distance_search {
    wits_chunk_array distances; // double, by state. INFINITY where there is no way.
    wits_chunk_array order;     // int: the states that have been reached, nearest first.
    int taken;                  // How many of those have had their edges followed.
    wits_frontier frontier;
} wits_distance_search;

wits_distance_search wits_distance_search_empty(void);
void wits_distance_search_release(wits_distance_search* search, const wits_allocator* allocator);

/// Call it for each state in turn, before the search runs. False if there is no memory.
bool wits_distance_search_add_state(wits_distance_search* search, const wits_edges* edges,
                                    const wits_allocator* allocator, bool is_source);

bool wits_distance_search_run(wits_distance_search* search, const wits_edges* edges, const wits_allocator* allocator,
                              int* work);

static inline double wits_distance_of(const wits_distance_search* search, int state) {
    return WITS_CHUNK_ARRAY_ITEM(double, search->distances, state);
}
