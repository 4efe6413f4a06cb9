// A batch is the path requests for one destination, which can share a search. Most batches have one member.
#pragma once

#include "crowd/agent.h"
#include "nav/path/multi_start.h"
#include "nav/path/roadmap.h"

typedef struct wits_found_route {
    int slot;
    wits_route route; // Its corners are in the batch's array.
    uint8_t routing;  // What the search found in the way.
} wits_found_route;

typedef struct wits_path_batch {
    int first;    // A position in the path queue. The other members follow through `next_in_batch`.
    int64_t work; // Negative if there was no memory.
    WITS_ARRAY(wits_found_route) routes;
    WITS_ARRAY(wits_route_corner) corners;
} wits_path_batch;

/// One thread's scratch memory for searches.
typedef struct wits_path_worker {
    wits_path_finder* finder;
    wits_multi_start multi_start;
    wits_roadmap roadmap;
} wits_path_worker;

/// Whether a search for this agent is worth sharing.
bool wits_can_join_batch(const wits_crowd_agent* agent);

/// Finds a route for the first member, and for the others that are cheap to add. It changes no agent.
void wits_path_batch_search(wits_path_batch* batch, const wits_crowd* crowd, wits_path_worker* worker);
