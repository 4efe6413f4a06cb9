// One microstep: leaves states, runs the transitions' statements, and enters states.
#include "chart/run.h"

// Each activity's cell starts from its own number and goes up by this, so no two running ones share a token.
static uint32_t token_step(const wits_chart* chart) {
    uint32_t step = WITS_TOKEN_FLAGS + 1;
    while (step < (WITS_TOKEN_FLAGS + 1) * (uint32_t)wits_chart_needs(chart, WITS_ACTIVITIES)) {
        step *= 2;
    }
    return step;
}

static void start_activity(wits_run* run, int state) {
    const wits_chart* chart = run->chart;
    wits_cell* cell = wits_token_cell(chart, &run->frame, state);
    uint32_t token = ((uint32_t)cell->i + token_step(chart)) | WITS_TOKEN_FLAGS;
    if (wits_run_call(run, state, &chart->statements.items[chart->states[state].activity], WITS_REPORT_START, token)) {
        cell->i = (int32_t)token;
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

static void start_timers(wits_run* run, int number) {
    const wits_state* state = &run->chart->states[number];
    for (int i = state->eventless.first; i < state->eventful.end; i++) {
        const wits_rule* rule = &run->chart->rules.items[i];
        if (rule->timer < 0) {
            continue;
        }
        float seconds = wits_run_evaluate(run, number, rule->amount.node, &rule->amount.phrase).f;
        if (isnan(seconds)) {
            wits_run_fail(run, number, rule->amount.phrase, "the time is not a number");
        }
        run->fate->start_timer(run->context, rule, seconds > 0 ? seconds : 0);
    }
}

static bool is_done(const wits_run* run, int number) {
    const wits_state* states = run->chart->states;
    if (states[number].kind == WITS_STATE_COMPOUND) {
        int child = run->active[wits_slot_of(run->chart, number) + 1];
        return child != WITS_NONE && states[child].kind == WITS_STATE_FINAL;
    }
    for (int child = number + 1; child < states[number].end; child = states[child].end) {
        if (!is_done(run, child)) {
            return false;
        }
    }
    return states[number].kind == WITS_STATE_PARALLEL;
}

static void reach_final(wits_run* run, int state) {
    const wits_chart* chart = run->chart;
    int parent = chart->states[state].parent;
    if (parent == WITS_TOP) {
        run->life = WITS_LIFE_FINISHED;
        wits_run_report(run, WITS_REPORT_FINISHED, state, -1, 0);
        return;
    }
    wits_phrase at = {.source = chart->entries[WITS_STATE].items[state].written_at};
    wits_run_raise(run, state, chart->states[parent].done_event, at);
    int grandparent = chart->states[parent].parent;
    if (chart->states[grandparent].kind == WITS_STATE_PARALLEL && is_done(run, grandparent)) {
        wits_run_raise(run, state, chart->states[grandparent].done_event, at);
    }
}

static void enter_state(wits_run* run, int number) {
    const wits_state* state = &run->chart->states[number];
    run->active[state->holds[WITS_SLOTS].first] = number;
    wits_run_report(run, WITS_REPORT_ENTER, number, -1, 0);
    if (state->enter.end > state->enter.first) {
        wits_run_block(run, number, state->enter);
    }
    if (state->has_timers) {
        start_timers(run, number);
    }
    if (state->activity >= 0) {
        start_activity(run, number);
    }
    if (state->kind == WITS_STATE_FINAL && run->life != WITS_LIFE_FAILED) {
        reach_final(run, number);
    }
    if (!wits_is_leaf(run->chart, number)) {
        wits_run_enter_within(run, number);
    }
}

// Marks the way down from `ancestor`. The children of a parallel state are all entered, so they need no mark.
static void want_state(wits_run* run, int state, int ancestor) {
    const wits_state* states = run->chart->states;
    for (; state != ancestor; state = states[state].parent) {
        if (states[states[state].parent].kind == WITS_STATE_COMPOUND) {
            run->wanted[wits_slot_of(run->chart, state)] = state;
        }
    }
}

void wits_run_enter_within(wits_run* run, int domain) {
    const wits_state* states = run->chart->states;
    if (states[domain].kind == WITS_STATE_PARALLEL) {
        for (int child = domain + 1; child < states[domain].end; child = states[child].end) {
            enter_state(run, child);
        }
        return;
    }
    int* wanted = &run->wanted[wits_slot_of(run->chart, domain) + 1];
    if (*wanted == WITS_NONE) {
        want_state(run, states[domain].initial, domain);
    }
    int child = *wanted;
    *wanted = WITS_NONE;
    enter_state(run, child);
}

void wits_run_exit_within(wits_run* run, int domain) {
    const wits_state* states = run->chart->states;
    wits_span slots = states[domain].holds[WITS_SLOTS];
    for (int slot = slots.end - 1; slot > slots.first; slot--) {
        int state = run->active[slot];
        if (state == WITS_NONE) {
            continue;
        }
        wits_run_stop_activity(run, state);
        wits_run_report(run, WITS_REPORT_EXIT, state, -1, 0);
        if (states[state].exit.end > states[state].exit.first) {
            wits_run_block(run, state, states[state].exit);
        }
        run->active[slot] = WITS_NONE;
    }
}

// The selected transitions have domains that do not overlap, and are in document order. So taking their domains in turn
// gives the order that SCXML asks for.
void wits_run_microstep(wits_run* run) {
    const wits_rule* rules = run->chart->rules.items;
    for (int i = run->selected_count - 1; i >= 0; i--) {
        if (rules[run->selected[i]].target != WITS_NONE) {
            wits_run_exit_within(run, rules[run->selected[i]].domain);
        }
    }
    for (int i = 0; i < run->selected_count; i++) {
        const wits_rule* rule = &rules[run->selected[i]];
        if (rule->statements.end > rule->statements.first) {
            wits_run_block(run, rule->source, rule->statements);
        }
    }
    for (int i = 0; i < run->selected_count; i++) {
        const wits_rule* rule = &rules[run->selected[i]];
        if (rule->target != WITS_NONE) {
            want_state(run, rule->target, rule->domain);
            wits_run_enter_within(run, rule->domain);
        }
    }
}
