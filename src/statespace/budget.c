#include "statespace/budget.h"

static void* allocate_within_budget(size_t size, void* context) {
    wits_budget* budget = context;
    if (size > budget->limit - budget->used) {
        budget->is_spent = true;
        return NULL;
    }
    void* memory = budget->lender.allocate(size, budget->lender.context);
    budget->used += memory ? size : 0;
    return memory;
}

static void release_within_budget(void* memory, size_t size, void* context) {
    wits_budget* budget = context;
    budget->used -= size;
    budget->lender.release(memory, size, budget->lender.context);
}

void wits_budget_init(wits_budget* budget, const wits_allocator* lender, size_t limit) {
    *budget = (wits_budget){{allocate_within_budget, release_within_budget, budget}, *lender, .limit = limit};
}
