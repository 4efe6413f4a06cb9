// The open list of a search by cost, as a binary heap.
#include "statespace/frontier.h"

#include "base/heap.h"
#include "base/invariant.h"

static bool comes_first(wits_lead a, wits_lead b) {
    return a.cost < b.cost || (a.cost == b.cost && a.state < b.state);
}

WITS_DEFINE_HEAP(frontier_heap, wits_lead, comes_first)

bool wits_frontier_add(wits_frontier* frontier, const wits_allocator* allocator, wits_lead lead) {
    if (!WITS_PUSH(allocator, *frontier, lead)) {
        return false;
    }
    frontier_heap_push(frontier->items, frontier->count - 1, lead);
    return true;
}

wits_lead wits_frontier_take(wits_frontier* frontier) {
    WITS_ASSERT(frontier->count > 0);
    return frontier_heap_pop(frontier->items, --frontier->count);
}
