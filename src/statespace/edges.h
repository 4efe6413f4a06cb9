// The adjacency lists of a graph whose states are numbered from 0, and shortest distances. Long jobs are time-sliced.
//
// A call with `work` processes about that many states, and subtracts them from `work`. The job is finished when the
// call returns with work left. It returns false if there is no memory.
#pragma once

#include "base/chunk_array.h"
#include "statespace/frontier.h"

/// Compressed sparse rows: each state's edges are contiguous, in the order of the states.
typedef struct wits_edges {
    wits_chunk_array ends;    // int, by state: one past its last edge.
    wits_chunk_array targets; // int, by edge.
    wits_chunk_array costs;   // double, by edge. Empty while every edge costs 1.
} wits_edges;

wits_edges wits_edges_empty(void);
void wits_edges_release(wits_edges* edges, const wits_allocator* allocator);

/// Sets the last edge's cost. Once any edge costs other than 1, call it for every edge. False if there is no memory.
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

/// The distance to every state from the nearest source: breadth first if all edges cost 1, and otherwise by Dijkstra.
typedef struct wits_distance_search {
    wits_chunk_array distances; // double, by state. INFINITY where there is no path.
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
