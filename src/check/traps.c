// Which nodes are no traps.
#include "check/explore/checker.h"

enum {
    MOST_PASSES = 100
};

// A node that is not fully known may change, for all that we can tell. Those yet to be passed on are chained through
// `next_of_key`, which the search needs no more.
void wits_spread_change(wits_checker* checker) {
    int first = -1;
    for (int i = 0; i < checker->nodes.count; i++) {
        wits_check_node* node = wits_node_at(checker, i);
        node->can_change |= !node->is_expanded || wits_facts_of(checker, node->key)->is_rough;
        node->next_of_key = node->can_change ? first : -1;
        first = node->can_change ? i : first;
    }
    while (first >= 0) {
        const wits_check_node* node = wits_node_at(checker, first);
        first = node->next_of_key;
        for (int i = node->first_comer; i >= 0; i = WITS_CHUNK_ARRAY_ITEM(wits_comer, checker->comers, i).next) {
            int from = WITS_CHUNK_ARRAY_ITEM(wits_comer, checker->comers, i).from;
            if (!wits_node_at(checker, from)->can_change) {
                wits_node_at(checker, from)->can_change = true;
                wits_node_at(checker, from)->next_of_key = first;
                first = from;
            }
        }
    }
}

static bool leads_to_escape(const wits_checker* checker, const wits_result* result) {
    return result->changes || (result->key >= 0 && wits_facts_of(checker, result->key)->has_escape);
}

// The timers that a result leaves running down as they were, if it changes nothing else. Bit i is timer i + 1.
static uint32_t timers_left_alone(const wits_checker* checker, int key, const wits_result* result) {
    uint32_t timers = 0;
    for (int i = 0; result->key == key && i < result->origins.end - result->origins.first; i++) {
        timers |= (uint32_t)(checker->origins.items[result->origins.first + i].earlier == i + 1) << i;
    }
    return timers;
}

// Waiting is an escape if, whichever timers fall due first, that either leads to one or brings one same timer nearer.
static bool has_escape(const wits_checker* checker, int key) {
    const wits_key_facts* facts = wits_facts_of(checker, key);
    for (int i = facts->results.first; i < facts->results.end; i++) {
        if (leads_to_escape(checker, wits_result_at(checker, i))) {
            return true;
        }
    }
    uint32_t awaited = facts->first_firing < 0 ? 0 : UINT32_MAX;
    for (int next = facts->first_firing; next >= 0 && awaited;) {
        const wits_firing* firing = wits_chunk_array_at(&checker->firings, next);
        uint32_t kept = 0;
        for (int i = firing->results.first; i < firing->results.end; i++) {
            const wits_result* result = wits_result_at(checker, i);
            kept |= leads_to_escape(checker, result) ? UINT32_MAX
                                                     : timers_left_alone(checker, key, result) & ~firing->fired;
        }
        awaited &= kept;
        next = firing->next;
    }
    return awaited != 0;
}

// Later keys come first, since an escape mostly lies onward.
void wits_find_escapes(const wits_checker* checker) {
    bool has_news = true;
    for (int pass = 0; has_news && pass < MOST_PASSES; pass++) {
        has_news = false;
        for (int key = checker->key_facts.count - 1; key >= 0; key--) {
            wits_key_facts* facts = wits_facts_of(checker, key);
            has_news |= !facts->has_escape && (facts->has_escape = has_escape(checker, key));
        }
    }
}
