// A batch is the path requests for one destination, or for near ones from near starts, which can share a search. Most
// batches have one member.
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
    bool is_long; // The search for its first member was given up, and needs slices.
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

static inline void wits_path_batch_clear(wits_path_batch* batch) {
    batch->work = 0;
    batch->is_long = false;
    batch->routes.count = batch->corners.count = 0;
}

/// Adds the route of a path for an agent, whatever that path's end. False if there is no memory.
bool wits_path_batch_keep(wits_path_batch* batch, const wits_crowd* crowd, int slot, const wits_mesh_path* way);

/// The same if it ends at the agent's destination, or can be stretched to it. The route then goes round those who stand
/// firm, if the agent wants that.
bool wits_path_batch_keep_near(wits_path_batch* batch, const wits_crowd* crowd, wits_path_worker* worker, int slot,
                               const wits_mesh_path* way);
