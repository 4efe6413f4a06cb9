// One microstep: exits states, runs the transitions' statements, and enters states.
#include "chart/interpret/interpreter.h"

void wits_run_start_activity(wits_run* run, int state) {
    const wits_chart* chart = run->chart;
    wits_cell* counter = wits_frame_cell(&run->frame, chart->token_counter);
    uint32_t token = ((uint32_t)counter->i + 1) | WITS_TOKEN_FLAGS;
    if (wits_run_call(run, state, &chart->statements.items[chart->states[state].activity], WITS_REPORT_START, token)) {
        counter->i = wits_token_cell(chart, &run->frame, state)->i = (int32_t)token;
    }
}

void wits_run_stop_activity(wits_run* run, int state) {
    const wits_chart* chart = run->chart;
    int activity = chart->states[state].activity;
    wits_cell* cell = activity < 0 ? NULL : wits_token_cell(chart, &run->frame, state);
    if (cell && (cell->i & WITS_TOKEN_STARTED)) {
        wits_run_report(run, WITS_REPORT_STOP, state, chart->statements.items[activity].subject,
                        (uint32_t)cell->i | WITS_TOKEN_FLAGS);
        cell->i &= ~WITS_TOKEN_FLAGS;
    }
}

bool wits_run_is_done(const wits_run* run, int number) {
    const wits_state* states = run->chart->states;
    if (states[number].kind == WITS_STATE_COMPOUND) {
        int child = run->active[wits_slot_of(run->chart, number) + 1];
        return child != WITS_NONE && states[child].kind == WITS_STATE_FINAL;
    }
    WITS_EACH_CHILD(child, run->chart, number) {
        if (!wits_run_is_done(run, child)) {
            return false;
        }
    }
    return states[number].kind == WITS_STATE_PARALLEL;
}

static void reach_final(wits_run* run, int state) {
    const wits_chart* chart = run->chart;
    int parent = chart->states[state].parent;
    if (parent == WITS_TOP) {
        run->lifecycle = WITS_LIFECYCLE_FINISHED;
        wits_run_report(run, WITS_REPORT_FINISHED, state, -1, 0);
        return;
    }
    wits_snippet at = {.source = chart->entries[WITS_STATE].items[state].written_at};
    wits_run_raise(run, state, chart->states[parent].done_event, at);
    for (int above = chart->states[parent].parent;
         chart->states[above].kind == WITS_STATE_PARALLEL && wits_run_is_done(run, above);
         above = chart->states[above].parent) {
        wits_run_raise(run, state, chart->states[above].done_event, at);
    }
}

void wits_run_enter(wits_run* run, int number) {
    const wits_state* state = &run->chart->states[number];
    WITS_ASSERT(run->active[state->holds[WITS_SLOTS].first] == WITS_NONE && !wits_is_history(run->chart, number));
    run->active[state->holds[WITS_SLOTS].first] = number;
    wits_run_report(run, WITS_REPORT_ENTER, number, -1, 0);
    if (state->has_clocks) {
        wits_run_start_clocks(run, number);
    }
    if (state->enter.end > state->enter.first) {
        wits_run_block(run, number, state->enter);
    }
    for (int i = state->timers.first; i < state->timers.end; i++) {
        wits_run_start_timer(run, &run->chart->timers.items[i]);
    }
    if (state->activity >= 0) {
        wits_run_start_activity(run, number);
    }
    if (run->lifecycle == WITS_LIFECYCLE_FAILED) {
        run->unentered = (wits_index_range){run->unentered.end ? run->unentered.first : number, number + 1};
    } else if (state->kind == WITS_STATE_FINAL) {
        reach_final(run, number);
    }
}

static void enter_tree(wits_run* run, int state) {
    wits_run_enter(run, state);
    if (!wits_is_leaf(run->chart, state)) {
        wits_run_enter_within(run, state);
    }
}

// The children of a parallel state are all entered, so they need no mark. A history is resolved only after its parent
// has been entered, so that it reflects an exit in the same microstep. If the parent lies outside the domain, the
// history is resolved at once.
void wits_run_mark_entry(wits_run* run, int state, int ancestor) {
    const wits_state* states = run->chart->states;
    if (wits_is_history(run->chart, state)) {
        if (wits_is_within(run->chart, ancestor, states[state].parent)) {
            wits_run_mark_history_entry(run, state, ancestor);
            return;
        }
        run->pending_histories[wits_slot_of(run->chart, state)] = state;
        state = states[state].parent;
    }
    for (; state != ancestor; state = states[state].parent) {
        if (states[states[state].parent].kind == WITS_STATE_COMPOUND) {
            run->entry_path[wits_slot_of(run->chart, state)] = state;
        }
    }
}

static bool has_pending_history(const wits_run* run, int state) {
    return run->chart->states[state].history != WITS_NONE &&
           run->pending_histories[wits_slot_of(run->chart, state)] != WITS_NONE;
}

void wits_run_enter_within(wits_run* run, int domain) {
    bool is_parallel = run->chart->states[domain].kind == WITS_STATE_PARALLEL;
    int* entry_path = &run->entry_path[wits_slot_of(run->chart, domain) + 1];
    if (!is_parallel && *entry_path == WITS_NONE && !has_pending_history(run, domain)) {
        wits_run_mark_default_entry(run, domain, domain);
    }
    if (has_pending_history(run, domain)) {
        wits_run_resolve_history(run, domain);
    }
    if (is_parallel) {
        WITS_EACH_CHILD(child, run->chart, domain) {
            enter_tree(run, child);
        }
        return;
    }
    int child = *entry_path;
    WITS_ASSERT(child != WITS_NONE && run->chart->states[child].parent == domain);
    *entry_path = WITS_NONE;
    enter_tree(run, child);
}

void wits_run_exit(wits_run* run, int number) {
    const wits_state* state = &run->chart->states[number];
    WITS_ASSERT(run->active[state->holds[WITS_SLOTS].first] == number);
    if (state->activity >= 0) {
        wits_run_stop_activity(run, number);
    }
    wits_run_report(run, WITS_REPORT_EXIT, number, -1, 0);
    if (state->exit.end > state->exit.first) {
        wits_run_block(run, number, state->exit);
    }
    run->active[state->holds[WITS_SLOTS].first] = WITS_NONE;
}

void wits_run_exit_within(wits_run* run, int domain) {
    if (run->chart->has_history) {
        wits_run_record_histories(run, domain);
    }
    wits_index_range slots = run->chart->states[domain].holds[WITS_SLOTS];
    for (int slot = slots.end - 1; slot > slots.first; slot--) {
        if (run->active[slot] != WITS_NONE) {
            wits_run_exit(run, run->active[slot]);
        }
    }
}

static int cause_of(const wits_run* run, const wits_rule* rule) {
    return run->event >= 0                                              ? run->event
           : run->chart->states[rule->source].kind == WITS_STATE_CHOOSE ? WITS_CAUSE_CHOICE
           : rule->timers.end > rule->timers.first                      ? WITS_CAUSE_TIMER
                                                                        : WITS_CAUSE_CONDITION;
}

// Taking a rule with `every` starts the next period.
static void begin_rule(wits_run* run, int number) {
    const wits_rule* rule = &run->chart->rules.items[number];
    if (wits_run_reports(run, WITS_REPORT_TRANSITION)) {
        wits_run_trace(run, rule->source, number, cause_of(run, rule));
    }
    if (rule->timers.end > rule->timers.first &&
        run->chart->timers.items[rule->timers.end - 1].kind == WITS_TIMER_EVERY) {
        wits_run_restart_timer(run, &run->chart->timers.items[rule->timers.end - 1]);
    }
}

// The selected transitions have domains that do not overlap, and are in document order. So taking their domains in turn
// gives the order that SCXML asks for.
void wits_run_microstep(wits_run* run) {
    const wits_rule* rules = run->chart->rules.items;
    for (int i = 0; i < run->selected_count; i++) {
        begin_rule(run, run->selected[i].rule);
    }
    for (int i = run->selected_count - 1; i >= 0; i--) {
        if (run->selected[i].domain != WITS_NONE) {
            wits_run_exit_within(run, run->selected[i].domain);
        }
    }
    for (int i = 0; i < run->selected_count; i++) {
        const wits_rule* rule = &rules[run->selected[i].rule];
        if (rule->statements.end > rule->statements.first) {
            wits_run_block(run, rule->source, rule->statements);
        }
    }
    for (int i = 0; i < run->selected_count; i++) {
        const wits_rule* rule = &rules[run->selected[i].rule];
        for (int k = rule->targets.first; k < rule->targets.end; k++) {
            wits_run_mark_entry(run, run->chart->numbers.items[k], run->selected[i].domain);
        }
        if (rule->target != WITS_NONE) {
            wits_run_enter_within(run, run->selected[i].domain);
        }
    }
}
