// What a state is entered by when no transition says: its history, or its default.
#include "chart/interpret/interpreter.h"

#include "base/maths.h"

static wits_cell* memory_cell(const wits_run* run, int history, int position) {
    return wits_frame_cell(&run->frame, run->chart->states[history].history_cell + position);
}

// The first active state within the parent is a child, which is all that a shallow history has room for.
static void remember(wits_run* run, int history) {
    const wits_chart* chart = run->chart;
    wits_index_range slots = chart->states[chart->states[history].parent].holds[WITS_SLOTS];
    bool is_deep = chart->states[history].kind == WITS_STATE_DEEP_HISTORY;
    int size = wits_history_size(chart, history);
    int count = 0;
    for (int slot = slots.first + 1; slot < slots.end && count < size; slot++) {
        int state = run->active[slot];
        if (state != WITS_NONE && (!is_deep || wits_is_leaf(chart, state))) {
            memory_cell(run, history, count++)->i = state;
        }
    }
    while (count < size) {
        memory_cell(run, history, count++)->i = WITS_NONE;
    }
}

void wits_run_remember_within(wits_run* run, int domain) {
    const wits_state* states = run->chart->states;
    for (int slot = states[domain].holds[WITS_SLOTS].first + 1; slot < states[domain].holds[WITS_SLOTS].end; slot++) {
        int history = run->active[slot] == WITS_NONE ? WITS_NONE : states[run->active[slot]].history;
        for (; history != WITS_NONE; history = states[history].history) {
            remember(run, history);
        }
    }
}

void wits_run_want_default(wits_run* run, int state, int holder) {
    const wits_state* compiled = &run->chart->states[state];
    wits_run_block(run, state, compiled->initial_statements);
    for (int i = compiled->initial.first; i < compiled->initial.end; i++) {
        wits_run_want(run, run->chart->numbers.items[i], holder);
    }
}

void wits_run_want_recalled(wits_run* run, int history, int ancestor) {
    if (memory_cell(run, history, 0)->i == WITS_NONE) {
        wits_run_want_default(run, history, ancestor);
    }
    for (int i = 0; i < wits_history_size(run->chart, history) && memory_cell(run, history, i)->i != WITS_NONE; i++) {
        wits_run_want(run, memory_cell(run, history, i)->i, ancestor);
    }
}

void wits_run_recall(wits_run* run, int state) {
    int* asked = &run->recalled[wits_slot_of(run->chart, state)];
    int history = *asked;
    *asked = WITS_NONE;
    wits_run_want_recalled(run, history, state);
}

// Widens a span of states to hold those that a target stands for: SCXML's getEffectiveTargetStates.
static void span_effective_targets(const wits_run* run, int target, wits_index_range* span) {
    const wits_chart* chart = run->chart;
    if (!wits_is_history(chart, target)) {
        *span = (wits_index_range){wits_mini(span->first, target), wits_maxi(span->end, target + 1)};
    } else if (memory_cell(run, target, 0)->i == WITS_NONE) {
        for (int i = chart->states[target].initial.first; i < chart->states[target].initial.end; i++) {
            span_effective_targets(run, chart->numbers.items[i], span);
        }
    } else {
        for (int i = 0; i < wits_history_size(chart, target) && memory_cell(run, target, i)->i != WITS_NONE; i++) {
            span_effective_targets(run, memory_cell(run, target, i)->i, span);
        }
    }
}

int wits_run_dynamic_domain(const wits_run* run, const wits_rule* rule) {
    wits_index_range span = {WITS_MAX_STATES, 0};
    span_effective_targets(run, rule->target, &span);
    return wits_find_domain(run->chart, rule, span.first, span.end - 1);
}
