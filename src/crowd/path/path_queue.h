// The path queue: agents wait for a path search, and are served in turn within a budget for each step.
//
// A round groups the front of the queue into batches, and serves each batch in its first member's turn.
#pragma once

#include "crowd/path/long_search.h"
#include "crowd/path/path_batch.h"

typedef struct wits_path_queue {
    int budget;   // For each step, or WITS_AUTO.
    int64_t debt; // Work done beyond the budget, which later steps repay.

    WITS_ARRAY(int) slots; // In order of arrival. There is room for every agent, so adding never allocates.
    bool* is_queued;       // By slot.

    wits_long_search long_search;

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

/// The most work that one search does at a time.
int64_t wits_path_queue_slice(const wits_crowd* crowd);

/// Puts a slot at the back of the queue, unless it is waiting already.
void wits_path_queue_add(wits_path_queue* path_queue, int slot);

/// The same for a search that can wait, unless the queue is long or in debt. The agent then asks again later.
void wits_path_queue_add_if_quiet(wits_crowd* crowd, int slot);

/// Gives routes to the agents at the front until this step's budget is spent.
wits_status wits_path_queue_serve(wits_crowd* crowd);

/// Whether one step's budget should do for all who wait.
bool wits_path_queue_is_short(const wits_crowd* crowd);

// Parts of serving. Each is false if there is no memory.

/// Fills `batch_heads` and `next_in_batch` for the first `length` of the queue.
bool wits_path_queue_form_batches(wits_crowd* crowd, int length);

bool wits_path_queue_deliver(wits_crowd* crowd, const wits_path_batch* batch);

/// Until the step's budget is spent.
bool wits_path_queue_give_leads(wits_crowd* crowd);
