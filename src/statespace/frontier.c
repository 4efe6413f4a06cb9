#include "statespace/frontier.h"

static bool comes_first(wits_lead a, wits_lead b) {
    return a.cost < b.cost || (a.cost == b.cost && a.state < b.state);
}

bool wits_frontier_add(wits_frontier* frontier, const wits_allocator* allocator, wits_lead lead) {
    if (!WITS_PUSH(allocator, *frontier, lead)) {
        return false;
    }
    int place = frontier->count - 1;
    for (; place > 0 && comes_first(lead, frontier->items[(place - 1) / 2]); place = (place - 1) / 2) {
        frontier->items[place] = frontier->items[(place - 1) / 2];
    }
    frontier->items[place] = lead;
    return true;
}

wits_lead wits_frontier_take(wits_frontier* frontier) {
    wits_lead* leads = frontier->items;
    wits_lead first = leads[0];
    wits_lead last = leads[--frontier->count];
    int gap = 0;
    for (int64_t child = 1; child < frontier->count; child = 2 * (int64_t)gap + 1) {
        child += child + 1 < frontier->count && comes_first(leads[child + 1], leads[child]);
        if (!comes_first(leads[child], last)) {
            break;
        }
        leads[gap] = leads[child];
        gap = (int)child;
    }
    leads[gap] = last;
    return first;
}
