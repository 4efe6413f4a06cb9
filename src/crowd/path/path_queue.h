// The queue of agents that wait for a path, served in turn within a budget.
//
// A round sorts the front of the queue into parties, and serves each at the place of its first member.
#pragma once

#include "crowd/path/path_batch.h"

typedef struct wits_searches {
    int budget;   // For each step, or WITS_AUTO.
    int64_t debt; // Work done beyond the budget, which later steps repay.

    WITS_ARRAY(int) queue; // Of slots. It has room for all, so joining it takes no memory.
    bool* is_queued;       // By slot.

    // Of a round. These hold places in the queue, or -1.
    WITS_ARRAY(int) firsts;
    WITS_ARRAY(int) mates;      // By place: the next member of the same party.
    WITS_ARRAY(int) last_mates; // A hash table, by where a party is bound.

    wits_scout* scouts; // For each worker.
    wits_party* batch;
    int batch_size;
} wits_searches;

bool wits_searches_create(wits_crowd* crowd, int budget);
void wits_searches_destroy(wits_crowd* crowd);

int64_t wits_searches_budget(const wits_crowd* crowd);

/// Puts a slot at the back of the queue, unless it is waiting already.
void wits_searches_join(wits_searches* searches, int slot);

/// Gives routes to those at the front until this step's budget is spent.
wits_status wits_searches_serve(wits_crowd* crowd);
