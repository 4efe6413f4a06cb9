// Applies the plans by which agents pass each other, in the order of the last stage's requests.
//
// Threads plan a batch ahead. A plan that an earlier one may have made stale is made again, so the number of threads
// changes nothing.
#include "crowd/passing/passing_plan.h"
#include "crowd/path/route.h"

enum {
    // For flood fills, in each step. A plan is always finished, and later steps repay its overrun.
    BASE_BUDGET = 512,
    AGENTS_FOR_A_UNIT = 4,
    PLANS_IN_A_BATCH = 128,
    PLANS_IN_A_RANGE = 4,
};

typedef struct plan_batch {
    wits_crowd* crowd;
    int count;
    wits_passing_plan plans[PLANS_IN_A_BATCH];
} plan_batch;

static void plan_range(void* context, wits_range range) {
    plan_batch* batch = context;
    for (int i = range.begin; i < range.end; i++) {
        batch->plans[i] = wits_plan_passing(batch->crowd, batch->plans[i].request);
    }
}

// Every agent that a plan has changed is in the path queue.
static bool may_be_stale(const wits_crowd* crowd, const wits_passing_plan* plan) {
    const int* slots = crowd->pass.cells.order.items;
    const bool* is_queued = crowd->path_queue.is_queued;
    const wits_crowd_agent* agent = wits_agent_of_body(crowd, plan->request.body);
    return (plan->work > 0 && crowd->flood_debt >= 0) || is_queued[slots[plan->request.body]] ||
           (agent->detour && is_queued[agent->partner]) ||
           (plan->request.blocker >= 0 && is_queued[slots[plan->request.blocker]]);
}

static void carry_out(wits_crowd* crowd, const wits_passing_plan* plan) {
    int slot = crowd->pass.cells.order.items[plan->request.body];
    crowd->flood_debt += plan->work;
    if (plan->resumes) {
        wits_route_resume(&crowd->agents[slot]);
        wits_path_queue_add(&crowd->path_queue, slot);
    }
    for (const wits_sidestep* step = plan->sidesteps; step < plan->sidesteps + plan->sidestep_count; step++) {
        wits_route_begin_detour(&crowd->agents[step->slot], crowd->corners.items, step->passing_place, step->detour);
        crowd->agents[step->slot].partner = step->partner;
        wits_crowd_wake(crowd, step->slot);
        wits_path_queue_add(&crowd->path_queue, step->slot);
    }
}

static void settle_batch(plan_batch* batch) {
    wits_crowd* crowd = batch->crowd;
    bool plans_ahead = wits_workers_count(crowd->workers) > 1;
    wits_parallel_for(crowd->workers, plans_ahead ? batch->count : 0, PLANS_IN_A_RANGE, plan_range, batch);
    for (wits_passing_plan* plan = batch->plans; plan < batch->plans + batch->count; plan++) {
        if (!plans_ahead || may_be_stale(crowd, plan)) {
            *plan = wits_plan_passing(crowd, plan->request);
        }
        carry_out(crowd, plan);
    }
    batch->count = 0;
}

void wits_crowd_arrange_passing(wits_crowd* crowd) {
    const wits_crowd_range* ranges = crowd->pass.ranges.items;
    plan_batch batch;
    batch.crowd = crowd;
    batch.count = 0;
    crowd->flood_debt -= BASE_BUDGET + crowd->pass.cells.order.count / AGENTS_FOR_A_UNIT;
    for (const wits_crowd_range* range = ranges; range < ranges + crowd->pass.ranges.count; range++) {
        for (int i = 0; i < range->requests.count; i++) {
            batch.plans[batch.count++].request = range->requests.items[i];
            if (batch.count == PLANS_IN_A_BATCH) {
                settle_batch(&batch);
            }
        }
    }
    settle_batch(&batch);
    crowd->flood_debt = wits_maxi(crowd->flood_debt, 0);
}
