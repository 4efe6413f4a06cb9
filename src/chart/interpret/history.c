// History states and default entry: which descendants a state enters when no transition names them.
#include "chart/interpret/interpreter.h"

#include "base/maths.h"

static wits_cell* recorded_cell(const wits_run* run, int history, int position) {
    return wits_frame_cell(&run->frame, run->chart->states[history].history_cell + position);
}

// The first active descendant of the parent is a child, and a shallow history has room for only that one.
static void record_history(wits_run* run, int history) {
    const wits_chart* chart = run->chart;
    wits_index_range slots = chart->states[chart->states[history].parent].holds[WITS_SLOTS];
    bool is_deep = chart->states[history].kind == WITS_STATE_DEEP_HISTORY;
    int size = wits_history_size(chart, history);
    int count = 0;
    for (int slot = slots.first + 1; slot < slots.end && count < size; slot++) {
        int state = run->active[slot];
        if (state != WITS_NONE && (!is_deep || wits_is_leaf(chart, state))) {
            recorded_cell(run, history, count++)->i = state;
        }
    }
    while (count < size) {
        recorded_cell(run, history, count++)->i = WITS_NONE;
    }
}

void wits_run_record_histories(wits_run* run, int domain) {
    const wits_state* states = run->chart->states;
    for (int slot = states[domain].holds[WITS_SLOTS].first + 1; slot < states[domain].holds[WITS_SLOTS].end; slot++) {
        int history = run->active[slot] == WITS_NONE ? WITS_NONE : states[run->active[slot]].history;
        for (; history != WITS_NONE; history = states[history].history) {
            record_history(run, history);
        }
    }
}

void wits_run_mark_default_entry(wits_run* run, int state, int holder) {
    const wits_state* compiled = &run->chart->states[state];
    wits_run_block(run, state, compiled->initial_statements);
    for (int i = compiled->initial.first; i < compiled->initial.end; i++) {
        wits_run_mark_entry(run, run->chart->numbers.items[i], holder);
    }
}

void wits_run_mark_history_entry(wits_run* run, int history, int ancestor) {
    if (recorded_cell(run, history, 0)->i == WITS_NONE) {
        wits_run_mark_default_entry(run, history, ancestor);
    }
    for (int i = 0; i < wits_history_size(run->chart, history) && recorded_cell(run, history, i)->i != WITS_NONE; i++) {
        wits_run_mark_entry(run, recorded_cell(run, history, i)->i, ancestor);
    }
}

void wits_run_resolve_history(wits_run* run, int state) {
    int* pending = &run->pending_histories[wits_slot_of(run->chart, state)];
    int history = *pending;
    *pending = WITS_NONE;
    wits_run_mark_history_entry(run, history, state);
}

// Widens a span of states to hold those that a target stands for: SCXML's getEffectiveTargetStates.
static void span_effective_targets(const wits_run* run, int target, wits_index_range* span) {
    const wits_chart* chart = run->chart;
    if (!wits_is_history(chart, target)) {
        *span = (wits_index_range){wits_mini(span->first, target), wits_maxi(span->end, target + 1)};
    } else if (recorded_cell(run, target, 0)->i == WITS_NONE) {
        for (int i = chart->states[target].initial.first; i < chart->states[target].initial.end; i++) {
            span_effective_targets(run, chart->numbers.items[i], span);
        }
    } else {
        for (int i = 0; i < wits_history_size(chart, target) && recorded_cell(run, target, i)->i != WITS_NONE; i++) {
            span_effective_targets(run, recorded_cell(run, target, i)->i, span);
        }
    }
}

int wits_run_dynamic_domain(const wits_run* run, const wits_rule* rule) {
    wits_index_range span = {WITS_MAX_STATES, 0};
    span_effective_targets(run, rule->target, &span);
    return wits_find_domain(run->chart, rule, span.first, span.end - 1);
}
