#include "chart/reload/reload_match.h"

#include <string.h>

static int same_name(const wits_chart* chart, wits_name_kind kind, const char* name) {
    return wits_names_find(&chart->names[kind], name, strlen(name));
}

static void match_states(const wits_chart* from, const wits_chart* to, int* matches) {
    for (int state = 0; state < from->states[WITS_TOP].end; state++) {
        int match = same_name(to, WITS_STATE, wits_state_name(from, state));
        matches[state] = match >= 0 && wits_is_history(to, match) == wits_is_history(from, state) ? match : WITS_NONE;
    }
}

static void match_symbols(wits_kinship* kin) {
    for (int symbol = 0; symbol < kin->after->program.symbols.count; symbol++) {
        const char* name = kin->after->program.names.list.items[symbol];
        kin->old_symbols[symbol] = wits_names_find(&kin->before->program.names, name, strlen(name));
    }
}

static int new_state_of(const wits_kinship* kin, int old_state) {
    return old_state < 0 ? old_state : kin->new_states[old_state];
}

// From 0 to 3: a timer is known best by all that its transition waits for, and next by where that leads.
static int likeness(const wits_kinship* kin, const wits_timer* timer, const wits_timer* old) {
    const wits_rule* rule = &kin->after->rules.items[timer->rule];
    const wits_rule* old_rule = &kin->before->rules.items[old->rule];
    // What one condition has held says nothing of another.
    if (timer->kind == WITS_TIMER_HELD && strcmp(rule->when.phrase.text, old_rule->when.phrase.text) != 0) {
        return 0;
    }
    return 2 * (strcmp(rule->label, old_rule->label) == 0) + (rule->target == new_state_of(kin, old_rule->target));
}

static void match_timers(wits_kinship* kin, wits_slice timers, wits_slice old_timers, bool* is_claimed) {
    for (int least = 3; least >= 1; least--) {
        for (int i = timers.first; i < timers.end; i++) {
            const wits_timer* timer = &kin->after->timers.items[i];
            for (int k = old_timers.first; k < old_timers.end && kin->old_timers[i] < 0; k++) {
                const wits_timer* old = &kin->before->timers.items[k];
                if (!is_claimed[k] && old->kind == timer->kind && likeness(kin, timer, old) >= least) {
                    is_claimed[k] = true;
                    kin->old_timers[i] = k;
                }
            }
        }
    }
}

// Any clock of a state tells when that was entered.
static void match_clocks(wits_kinship* kin) {
    for (int i = 0; i < kin->after->clocks.count; i++) {
        kin->old_clocks[i] = kin->before->clocks.count - 1;
        while (kin->old_clocks[i] >= 0 && kin->before->clocks.items[kin->old_clocks[i]].state !=
                                              kin->old_states[kin->after->clocks.items[i].state]) {
            kin->old_clocks[i]--;
        }
    }
}

bool wits_kinship_find(wits_kinship* kin, const wits_chart* before, const wits_chart* after,
                       const wits_allocator* allocator) {
    *kin = (wits_kinship){before,
                          after,
                          WITS_NEW(allocator, int, before->states[WITS_TOP].end),
                          WITS_NEW(allocator, int, after->states[WITS_TOP].end),
                          WITS_NEW(allocator, int, after->program.symbols.count),
                          WITS_NEW(allocator, int, after->timers.count),
                          WITS_NEW(allocator, int, after->clocks.count)};
    bool* is_claimed = WITS_NEW(allocator, bool, before->timers.count);
    bool has_room =
        kin->new_states && kin->old_states && kin->old_symbols && kin->old_timers && kin->old_clocks && is_claimed;
    if (has_room) {
        match_states(before, after, kin->new_states);
        match_states(after, before, kin->old_states);
        match_symbols(kin);
        match_clocks(kin);
        memset(kin->old_timers, -1, (size_t)after->timers.count * sizeof(int));
    }
    for (int state = 0; has_room && state < after->states[WITS_TOP].end; state++) {
        if (kin->old_states[state] != WITS_NONE) {
            match_timers(kin, after->states[state].timers, before->states[kin->old_states[state]].timers, is_claimed);
        }
    }
    wits_release(allocator, is_claimed);
    return has_room;
}

void wits_kinship_release(wits_kinship* kin, const wits_allocator* allocator) {
    int* blocks[] = {kin->new_states, kin->old_states, kin->old_symbols, kin->old_timers, kin->old_clocks};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(allocator, blocks[i]);
    }
}

bool wits_can_stay(const wits_kinship* kin, int state) {
    if (kin->old_states[state] == WITS_NONE) {
        return false;
    }
    const wits_state* now = &kin->after->states[state];
    const wits_state* old = &kin->before->states[kin->old_states[state]];
    return now->kind == WITS_STATE_FINAL
               ? old->kind == WITS_STATE_FINAL && now->parent == new_state_of(kin, old->parent)
               : old->kind != WITS_STATE_FINAL;
}

static bool is_fixed_node(const wits_node* node) {
    return !(node->reads & ~WITS_READS_PARAM);
}

bool wits_has_same_constants(const wits_frame* frame, int node, const wits_frame* old_frame, int old_node) {
    if (node < 0 || old_node < 0) {
        return node == old_node;
    }
    const wits_node* now = &frame->program->nodes.items[node];
    const wits_node* old = &old_frame->program->nodes.items[old_node];
    if (is_fixed_node(now) && is_fixed_node(old)) {
        wits_frame frames[] = {*frame, *old_frame};
        return now->type == old->type &&
               wits_evaluate_number(&frames[0], node) == wits_evaluate_number(&frames[1], old_node);
    }
    // The operand of in() or since() is a number that an edit may change, to no effect.
    bool names_a_state = now->op == WITS_OP_HOST && now->b < 0;
    return now->op == old->op && (names_a_state || (wits_has_same_constants(frame, now->a, old_frame, old->a) &&
                                                    wits_has_same_constants(frame, now->b, old_frame, old->b) &&
                                                    wits_has_same_constants(frame, now->c, old_frame, old->c)));
}

bool wits_has_same_activity(const wits_kinship* kin, int state, const wits_frame* frame, const wits_frame* old_frame) {
    int activity = kin->after->states[state].activity;
    int old_activity = kin->before->states[kin->old_states[state]].activity;
    if (activity < 0 || old_activity < 0) {
        return false;
    }
    const wits_statement* call = &kin->after->statements.items[activity];
    const wits_statement* old = &kin->before->statements.items[old_activity];
    bool is_same = strcmp(call->phrase.text, old->phrase.text) == 0 &&
                   wits_chart_is_built_in(kin->after, WITS_ACTION, call->subject) ==
                       wits_chart_is_built_in(kin->before, WITS_ACTION, old->subject);
    for (int i = 0; is_same && i < call->arguments.end - call->arguments.first; i++) {
        is_same = wits_has_same_constants(frame, kin->after->numbers.items[call->arguments.first + i], old_frame,
                                          kin->before->numbers.items[old->arguments.first + i]);
    }
    return is_same;
}
