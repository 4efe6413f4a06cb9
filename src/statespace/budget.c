// An allocator with a memory limit.
#include "statespace/budget.h"

static void* allocate_within_budget(size_t size, void* context) {
    wits_budget* budget = context;
    if (size > budget->limit - budget->used) {
        budget->is_spent = true;
        return NULL;
    }
    void* memory = budget->parent.allocate(size, budget->parent.context);
    budget->used += memory ? size : 0;
    return memory;
}

static void release_within_budget(void* memory, size_t size, void* context) {
    wits_budget* budget = context;
    budget->used -= size;
    budget->parent.release(memory, size, budget->parent.context);
}

void wits_budget_init(wits_budget* budget, const wits_allocator* parent, size_t limit) {
    *budget = (wits_budget){{allocate_within_budget, release_within_budget, budget}, *parent, .limit = limit};
}
