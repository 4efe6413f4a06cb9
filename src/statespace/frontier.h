// The states that a search by cost has yet to take: cheapest first, and of equal ones the lowest number.
#pragma once

#include "base/memory.h"

typedef struct wits_lead {
    double cost;
    int state;
} wits_lead;

/// A binary heap, empty when zeroed. Release its `items`.
typedef WITS_ARRAY(wits_lead) wits_frontier;

/// False if there is no memory.
bool wits_frontier_add(wits_frontier* frontier, const wits_allocator* allocator, wits_lead lead);

/// It must not be empty.
wits_lead wits_frontier_take(wits_frontier* frontier);
