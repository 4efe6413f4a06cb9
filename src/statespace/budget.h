// An allocator that lends no more than a limit, so that a search meets its budget wherever it next needs memory.
#pragma once

#include "base/memory.h"

/// It must not move once it has been made.
typedef struct wits_budget {
    wits_allocator allocator; // The one to use.
    wits_allocator parent;
    size_t limit, used;
    bool is_spent; // It has refused something because of its limit.
} wits_budget;

void wits_budget_init(wits_budget* budget, const wits_allocator* parent, size_t limit);
