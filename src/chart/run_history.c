// What a state is entered by when no transition says: its history, or its default.
#include "chart/run.h"

static wits_cell* memory_cell(const wits_run* run, int history, int position) {
    return wits_frame_cell(&run->frame, run->chart->states[history].memory + position);
}

// The first active state within the parent is a child, which is all that a shallow history has room for.
static void remember(wits_run* run, int history) {
    const wits_chart* chart = run->chart;
    wits_slice slots = chart->states[chart->states[history].parent].holds[WITS_SLOTS];
    bool is_deep = chart->states[history].kind == WITS_STATE_DEEP_HISTORY;
    int size = wits_memory_size(chart, history);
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

void wits_run_recall(wits_run* run, int state) {
    int* asked = &run->recalled[wits_slot_of(run->chart, state)];
    int history = *asked;
    *asked = WITS_NONE;
    if (memory_cell(run, history, 0)->i == WITS_NONE) {
        wits_run_want_default(run, history, state);
    }
    for (int i = 0; i < wits_memory_size(run->chart, history) && memory_cell(run, history, i)->i != WITS_NONE; i++) {
        wits_run_want(run, memory_cell(run, history, i)->i, state);
    }
}
