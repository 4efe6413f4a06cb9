// Trap analysis: finds the nodes from which the configuration can still change. The other nodes are traps.
#include "check/explore/checker.h"

enum {
    MAX_EXIT_PASSES = 100
};

// A node that was not fully explored is assumed able to change. The work list is chained through `next_of_key`, which
// the finished search does not need.
void wits_propagate_can_change(wits_checker* checker) {
    int first = -1;
    for (int i = 0; i < checker->nodes.count; i++) {
        wits_check_node* node = wits_node_at(checker, i);
        node->can_change |= !node->is_expanded || wits_facts_of(checker, node->key)->is_sampled;
        node->next_of_key = node->can_change ? first : -1;
        first = node->can_change ? i : first;
    }
    while (first >= 0) {
        const wits_check_node* node = wits_node_at(checker, first);
        first = node->next_of_key;
        for (int i = node->first_predecessor; i >= 0;
             i = WITS_CHUNK_ARRAY_ITEM(wits_predecessor, checker->predecessors, i).next) {
            int from = WITS_CHUNK_ARRAY_ITEM(wits_predecessor, checker->predecessors, i).from;
            if (!wits_node_at(checker, from)->can_change) {
                wits_node_at(checker, from)->can_change = true;
                wits_node_at(checker, from)->next_of_key = first;
                first = from;
            }
        }
    }
}

static bool leads_to_sure_exit(const wits_checker* checker, const wits_check_edge* edge) {
    return edge->changes || (edge->key >= 0 && wits_facts_of(checker, edge->key)->has_sure_exit);
}

// For an edge back to the same key, the timers that keep running undisturbed. Bit i is timer i + 1.
static uint32_t timers_left_alone(const wits_checker* checker, int key, const wits_check_edge* edge) {
    uint32_t timers = 0;
    for (int i = 0; edge->key == key && i < edge->origins.end - edge->origins.first; i++) {
        timers |= (uint32_t)(checker->origins.items[edge->origins.first + i].earlier == i + 1) << i;
    }
    return timers;
}

// Waiting is a sure exit if, whichever timers fall due first, they lead to a sure exit or bring one and the same timer
// nearer to its deadline.
static bool has_sure_exit(const wits_checker* checker, int key) {
    const wits_key_facts* facts = wits_facts_of(checker, key);
    for (int i = facts->edges.first; i < facts->edges.end; i++) {
        if (leads_to_sure_exit(checker, wits_check_edge_at(checker, i))) {
            return true;
        }
    }
    uint32_t awaited = facts->first_firing < 0 ? 0 : UINT32_MAX;
    for (int next = facts->first_firing; next >= 0 && awaited;) {
        const wits_firing* firing = wits_chunk_array_at(&checker->firings, next);
        uint32_t kept = 0;
        for (int i = firing->edges.first; i < firing->edges.end; i++) {
            const wits_check_edge* edge = wits_check_edge_at(checker, i);
            kept |=
                leads_to_sure_exit(checker, edge) ? UINT32_MAX : timers_left_alone(checker, key, edge) & ~firing->fired;
        }
        awaited &= kept;
        next = firing->next;
    }
    return awaited != 0;
}

// Later keys come first, since exits mostly lie further from the start.
void wits_find_sure_exits(const wits_checker* checker) {
    bool has_changed = true;
    for (int pass = 0; has_changed && pass < MAX_EXIT_PASSES; pass++) {
        has_changed = false;
        for (int key = checker->key_facts.count - 1; key >= 0; key--) {
            wits_key_facts* facts = wits_facts_of(checker, key);
            has_changed |= !facts->has_sure_exit && (facts->has_sure_exit = has_sure_exit(checker, key));
        }
    }
}
