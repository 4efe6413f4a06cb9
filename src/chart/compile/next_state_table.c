// The next-state table: a fast path for events on which the interpreter would only swap one state for another.
#include "chart/compile/compile.h"

enum {
    MAX_TABLE_ENTRIES = UINT16_MAX // Offsets into the table are computed in 16 bits.
};

static bool is_empty(wits_index_range span) {
    return span.first == span.end;
}

// A trivial state runs nothing on entry or exit, and stays active until an event comes.
static bool is_trivial(const wits_chart* chart, int number) {
    const wits_state* state = &chart->states[number];
    return state->parent == WITS_TOP && state->kind == WITS_STATE_LEAF && state->activity < 0 && !state->has_clocks &&
           is_empty(state->enter) && is_empty(state->exit) && is_empty(state->eventless) && is_empty(state->timers);
}

static uint16_t table_entry_for(const wits_chart* chart, const wits_rule* rule, int event) {
    bool is_swap =
        rule->when.node < 0 && is_empty(rule->statements) && rule->target >= 0 && is_trivial(chart, rule->target);
    bool ends_an_activity = event == chart->finished_event || event == chart->failed_event;
    return is_swap && !ends_an_activity ? (uint16_t)(rule->target | WITS_NEXT_STATE_TAKEN) : WITS_NEXT_STATE_INTERPRET;
}

// `row` is by event. Rules are written from last to first, so each event ends up with the first rule that takes it.
static void fill_row(const wits_chart* chart, int state, uint16_t* row) {
    wits_index_range rules = chart->states[state].eventful;
    bool is_plain = is_trivial(chart, state);
    for (int i = rules.first; i < rules.end; i++) {
        is_plain &= !chart->rules.items[i].is_by_prefix;
    }
    for (int event = -1; event < chart->entries[WITS_EVENT].count; event++) {
        row[event] = is_plain || event < 0 ? (uint16_t)state : WITS_NEXT_STATE_INTERPRET;
    }
    for (int i = rules.end - 1; is_plain && i >= rules.first; i--) {
        const wits_rule* rule = &chart->rules.items[i];
        for (int k = rule->events.first; k < rule->events.end; k++) {
            row[chart->numbers.items[k]] = table_entry_for(chart, rule, chart->numbers.items[k]);
        }
    }
}

bool wits_compile_table(wits_compiler* compiler) {
    wits_chart* chart = compiler->chart;
    int states = chart->states[WITS_TOP].end;
    int width = chart->entries[WITS_EVENT].count + 1;
    bool would_help = false;
    for (int state = 0; state < states; state++) {
        would_help |= is_trivial(chart, state);
    }
    if (!would_help || states > WITS_NEXT_STATE_MASK || (int64_t)states * width > MAX_TABLE_ENTRIES) {
        return true;
    }
    chart->table = WITS_NEW(compiler->allocator, uint16_t, states * width);
    for (int state = 0; chart->table && state < states; state++) {
        fill_row(chart, state, &chart->table[state * width + 1]);
    }
    return wits_has_room(compiler, chart->table != NULL);
}
