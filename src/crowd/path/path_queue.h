// The path queue: agents wait for a path search, and are served in turn within a budget for each step.
//
// A round groups the front of the queue into batches, and serves each batch in its first member's turn.
#pragma once

#include "crowd/path/path_batch.h"

typedef struct wits_path_queue {
    int budget;   // For each step, or WITS_AUTO.
    int64_t debt; // Work done beyond the budget, which later steps repay.

    WITS_ARRAY(int) slots; // In order of arrival. There is room for every agent, so adding never allocates.
    bool* is_queued;       // By slot.

    // For one round. These hold positions in `slots`, or -1.
    WITS_ARRAY(int) batch_heads;
    WITS_ARRAY(int) next_in_batch; // By position: the next member of the same batch.
    WITS_ARRAY(int) last_in_batch; // A hash table, by destination.

    WITS_ARRAY(int) standers; // The slots of those who may stand firm, if the round needs them.

    wits_path_worker* workers; // One for each thread.
    wits_path_batch* batches;
    int batch_capacity;
} wits_path_queue;

bool wits_path_queue_create(wits_crowd* crowd, int budget);
void wits_path_queue_destroy(wits_crowd* crowd);

int64_t wits_path_queue_budget(const wits_crowd* crowd);

/// Puts a slot at the back of the queue, unless it is waiting already.
void wits_path_queue_add(wits_path_queue* path_queue, int slot);

/// The same for a search that can wait, unless the queue is long or in debt. The agent then asks again later.
void wits_path_queue_add_if_quiet(wits_crowd* crowd, int slot);

/// Gives routes to the agents at the front until this step's budget is spent.
wits_status wits_path_queue_serve(wits_crowd* crowd);
