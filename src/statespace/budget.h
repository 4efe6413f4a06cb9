// An allocator with a memory limit, so that a search's budget is enforced at every allocation.
#pragma once

#include "base/memory.h"

/// It must not move after wits_budget_init, because its allocator points to it.
typedef struct wits_budget {
    wits_allocator allocator; // The one to use.
    wits_allocator parent;
    size_t limit, used;
    bool is_spent; // An allocation was refused because of the limit.
} wits_budget;

void wits_budget_init(wits_budget* budget, const wits_allocator* parent, size_t limit);
