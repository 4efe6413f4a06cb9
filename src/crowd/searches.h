// The queue of agents that wait for a path, served in turn within a budget, and the store of the bends that are found.
#pragma once

#include "base/memory.h"
#include "crowd/walker.h"

/// One search of a batch.
typedef struct wits_search {
    int slot;
    int work;         // Negative if there was no memory.
    wits_route route; // But for the place of its bends.
    WITS_ARRAY(wits_bend) bends;
} wits_search;

typedef struct wits_searches {
    int budget;   // For each step, or WITS_AUTO.
    int64_t debt; // Work done beyond the budget, which later steps repay.

    // The queue is a list through `behind`, so joining it takes no memory. Links are slots plus one.
    int front, back;
    int* behind; // By slot. 0 is not queued, and the last links to itself.

    // Routes are appended, and when there is no room the ones still in use are copied to the spare.
    WITS_ARRAY(wits_bend) bends, spare_bends;

    wits_path_finder* finders[WITS_MAX_WORKERS];
    wits_search* batch;
    int batch_size;
} wits_searches;

bool wits_searches_create(wits_crowd* crowd, int budget);
void wits_searches_destroy(wits_crowd* crowd);

/// Puts a slot at the back of the queue, unless it is waiting already.
void wits_searches_join(wits_searches* searches, int slot);

/// Gives routes to those at the front until this step's budget is spent.
wits_status wits_searches_serve(wits_crowd* crowd);

uint64_t wits_searches_hash(const wits_searches* searches, uint64_t hash);
