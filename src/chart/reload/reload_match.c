// Finds which parts of an edited chart correspond to parts of the chart before.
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

static void match_symbols(wits_reload_match* match) {
    for (int symbol = 0; symbol < match->after->program.symbols.count; symbol++) {
        const char* name = match->after->program.names.list.items[symbol];
        match->old_symbols[symbol] = wits_names_find(&match->before->program.names, name, strlen(name));
    }
}

static int new_state_of(const wits_reload_match* match, int old_state) {
    return old_state < 0 ? old_state : match->new_states[old_state];
}

// From 0 to 3. The same label on the transition counts most, and the same target next.
static int timer_similarity(const wits_reload_match* match, const wits_timer* timer, const wits_timer* old) {
    const wits_rule* rule = &match->after->rules.items[timer->rule];
    const wits_rule* old_rule = &match->before->rules.items[old->rule];
    // How long one guard has held says nothing about a different guard.
    if (timer->kind == WITS_TIMER_HELD && strcmp(rule->when.snippet.text, old_rule->when.snippet.text) != 0) {
        return 0;
    }
    return 2 * (strcmp(rule->label, old_rule->label) == 0) + (rule->target == new_state_of(match, old_rule->target));
}

static void match_timers(wits_reload_match* match, wits_index_range timers, wits_index_range old_timers,
                         bool* is_claimed) {
    for (int least = 3; least >= 1; least--) {
        for (int i = timers.first; i < timers.end; i++) {
            const wits_timer* timer = &match->after->timers.items[i];
            for (int k = old_timers.first; k < old_timers.end && match->old_timers[i] < 0; k++) {
                const wits_timer* old = &match->before->timers.items[k];
                if (!is_claimed[k] && old->kind == timer->kind && timer_similarity(match, timer, old) >= least) {
                    is_claimed[k] = true;
                    match->old_timers[i] = k;
                }
            }
        }
    }
}

// Any clock of a state tells when the state was entered.
static void match_clocks(wits_reload_match* match) {
    for (int i = 0; i < match->after->clocks.count; i++) {
        match->old_clocks[i] = match->before->clocks.count - 1;
        while (match->old_clocks[i] >= 0 && match->before->clocks.items[match->old_clocks[i]].state !=
                                                match->old_states[match->after->clocks.items[i].state]) {
            match->old_clocks[i]--;
        }
    }
}

bool wits_reload_match_find(wits_reload_match* match, const wits_chart* before, const wits_chart* after,
                            const wits_allocator* allocator) {
    *match = (wits_reload_match){before,
                                 after,
                                 WITS_NEW(allocator, int, before->states[WITS_TOP].end),
                                 WITS_NEW(allocator, int, after->states[WITS_TOP].end),
                                 WITS_NEW(allocator, int, after->program.symbols.count),
                                 WITS_NEW(allocator, int, after->timers.count),
                                 WITS_NEW(allocator, int, after->clocks.count)};
    bool* is_claimed = WITS_NEW(allocator, bool, before->timers.count);
    bool has_room = match->new_states && match->old_states && match->old_symbols && match->old_timers &&
                    match->old_clocks && is_claimed;
    if (has_room) {
        match_states(before, after, match->new_states);
        match_states(after, before, match->old_states);
        match_symbols(match);
        match_clocks(match);
        memset(match->old_timers, -1, (size_t)after->timers.count * sizeof(int));
    }
    for (int state = 0; has_room && state < after->states[WITS_TOP].end; state++) {
        if (match->old_states[state] != WITS_NONE) {
            match_timers(match, after->states[state].timers, before->states[match->old_states[state]].timers,
                         is_claimed);
        }
    }
    wits_release(allocator, is_claimed);
    return has_room;
}

void wits_reload_match_release(wits_reload_match* match, const wits_allocator* allocator) {
    int* blocks[] = {match->new_states, match->old_states, match->old_symbols, match->old_timers, match->old_clocks};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(allocator, blocks[i]);
    }
}

bool wits_can_stay(const wits_reload_match* match, int state) {
    if (match->old_states[state] == WITS_NONE) {
        return false;
    }
    const wits_state* now = &match->after->states[state];
    const wits_state* old = &match->before->states[match->old_states[state]];
    return now->kind == WITS_STATE_FINAL
               ? old->kind == WITS_STATE_FINAL && now->parent == new_state_of(match, old->parent)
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
    // The operand of in() or since() is a number, which an edit may change with no change of meaning.
    bool names_a_state = now->op == WITS_OP_HOST && now->b < 0;
    return now->op == old->op && (names_a_state || (wits_has_same_constants(frame, now->a, old_frame, old->a) &&
                                                    wits_has_same_constants(frame, now->b, old_frame, old->b) &&
                                                    wits_has_same_constants(frame, now->c, old_frame, old->c)));
}

bool wits_has_same_activity(const wits_reload_match* match, int state, const wits_frame* frame,
                            const wits_frame* old_frame) {
    int activity = match->after->states[state].activity;
    int old_activity = match->before->states[match->old_states[state]].activity;
    if (activity < 0 || old_activity < 0) {
        return false;
    }
    const wits_statement* call = &match->after->statements.items[activity];
    const wits_statement* old = &match->before->statements.items[old_activity];
    bool is_same = strcmp(call->snippet.text, old->snippet.text) == 0 &&
                   wits_chart_is_built_in(match->after, WITS_ACTION, call->subject) ==
                       wits_chart_is_built_in(match->before, WITS_ACTION, old->subject);
    for (int i = 0; is_same && i < call->arguments.end - call->arguments.first; i++) {
        is_same = wits_has_same_constants(frame, match->after->numbers.items[call->arguments.first + i], old_frame,
                                          match->before->numbers.items[old->arguments.first + i]);
    }
    return is_same;
}
