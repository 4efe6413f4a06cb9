// Macrosteps: runs an instance until it is stable, or finds that it never will be.
#include "chart/run.h"

#include <stdio.h>
#include <string.h>

// An instance that never settles is put back to where it was after this many microsteps, so that the game is not handed
// thousands of reports of the same loop.
enum {
    STEPS_BEFORE_SAVING = 16
};

typedef struct log_mark {
    int reports, arguments;
} log_mark;

bool wits_run_init(wits_run* run, const wits_chart* chart, const wits_allocator* allocator) {
    int slots = wits_chart_needs(chart, WITS_SLOTS);
    run->chart = chart;
    run->allocator = allocator;
    run->frame = (wits_frame){.program = &chart->program, .call = wits_run_function, .context = run};
    run->active = WITS_NEW(allocator, int, slots);
    run->wanted = WITS_NEW(allocator, int, slots);
    run->selected = WITS_NEW(allocator, int, wits_chart_needs(chart, WITS_LANES));
    run->saved = WITS_NEW(allocator, int, slots + wits_chart_needs(chart, WITS_ACTIVITIES));
    run->amounts = WITS_NEW(allocator, float, chart->most_choices);
    if (!run->active || !run->wanted || !run->selected || !run->saved || !run->amounts) {
        return false;
    }
    for (int slot = 0; slot < slots; slot++) {
        run->active[slot] = run->wanted[slot] = WITS_NONE;
    }
    return true;
}

void wits_run_release(wits_run* run) {
    wits_release(run->allocator, run->active);
    wits_release(run->allocator, run->wanted);
    wits_release(run->allocator, run->selected);
    wits_release(run->allocator, run->saved);
    wits_release(run->allocator, run->amounts);
}

int wits_chart_cell_count(const wits_chart* chart) {
    return chart->program.cell_count + wits_chart_needs(chart, WITS_ACTIVITIES);
}

void wits_fill_cells(const wits_chart* chart, const wits_frame* frame) {
    const wits_program* program = &chart->program;
    for (int i = 0; i < program->symbols.count; i++) {
        const wits_symbol* symbol = &program->symbols.items[i];
        for (int element = 0; symbol->reads && element < wits_symbol_cells(symbol); element++) {
            *wits_frame_cell(frame, symbol->cell + element) = program->values.items[symbol->start + element];
        }
    }
    for (int i = 0; i < wits_chart_needs(chart, WITS_ACTIVITIES); i++) {
        wits_frame_cell(frame, program->cell_count + i)->i = i * (WITS_TOKEN_FLAGS + 1);
    }
}

static log_mark save_point(wits_run* run) {
    int slots = wits_chart_needs(run->chart, WITS_SLOTS);
    memcpy(run->saved, run->active, (size_t)slots * sizeof(int));
    for (int i = 0; i < wits_chart_needs(run->chart, WITS_ACTIVITIES); i++) {
        run->saved[slots + i] = wits_frame_cell(&run->frame, run->chart->program.cell_count + i)->i;
    }
    return (log_mark){run->log->reports.count, run->log->arguments.count};
}

static void restore_point(wits_run* run, log_mark mark) {
    int slots = wits_chart_needs(run->chart, WITS_SLOTS);
    memcpy(run->active, run->saved, (size_t)slots * sizeof(int));
    for (int i = 0; i < wits_chart_needs(run->chart, WITS_ACTIVITIES); i++) {
        wits_frame_cell(&run->frame, run->chart->program.cell_count + i)->i = run->saved[slots + i];
    }
    run->log->reports.count = mark.reports;
    run->log->arguments.count = mark.arguments;
}

static const wits_rule* rule_on_trail(const wits_run* run, int step) {
    return &run->chart->rules.items[run->trail[step % WITS_TRAIL_LENGTH]];
}

// The shortest period of the latest steps. If chance gives them none, those since the last rule was taken before.
static int cycle_length(const wits_run* run, int steps) {
    int since_last_time = 0;
    for (int length = 1; length <= WITS_TRAIL_LENGTH / 2; length++) {
        int same = 0;
        while (same + length < WITS_TRAIL_LENGTH &&
               rule_on_trail(run, steps - 1 - same) == rule_on_trail(run, steps - 1 - same - length)) {
            same++;
        }
        if (same + length == WITS_TRAIL_LENGTH) {
            return length;
        }
        since_last_time = same > 0 && !since_last_time ? length : since_last_time;
    }
    return since_last_time ? since_last_time : WITS_TRAIL_LENGTH;
}

static void append_to_cycle(const wits_run* run, char* text, size_t size, int state) {
    size_t used = strlen(text);
    snprintf(text + used, size - used, "%s%s", used ? " -> " : "", wits_state_name(run->chart, state));
}

static void fail_with_cycle(wits_run* run, int steps) {
    int first = steps - cycle_length(run, steps);
    char cycle[sizeof run->failure.message] = "";
    int latest = WITS_NONE;
    for (int step = first; step < steps; step++) {
        const wits_rule* rule = rule_on_trail(run, step);
        if (rule->source != latest) {
            append_to_cycle(run, cycle, sizeof cycle, rule->source);
        }
        latest = rule->target == WITS_NONE ? rule->source : rule->target;
        append_to_cycle(run, cycle, sizeof cycle, latest);
    }
    wits_run_fail(run, WITS_NONE, (wits_phrase){.source = rule_on_trail(run, first)->written_at},
                  "the chart never settles: it keeps going round %s", cycle);
}

// Eventless transitions come first, then raised events in order. False if the instance is stable.
static bool select_next(wits_run* run) {
    while (!wits_run_select(run, -1, WITS_NONE)) {
        if (run->life != WITS_LIFE_RUNNING || (run->raised_first == run->raised_end && run->event_value == 0)) {
            return false;
        }
        // An event's value lasts until here. Conditions that read it must then be tried without it.
        run->event_value = 0;
        if (run->raised_first != run->raised_end &&
            wits_run_select(run, run->raised[run->raised_first++ % WITS_MAX_RAISED], WITS_NONE)) {
            return true;
        }
    }
    return true;
}

static void report_failure(wits_run* run) {
    for (int slot = wits_chart_needs(run->chart, WITS_SLOTS) - 1; slot >= 0; slot--) {
        if (run->active[slot] != WITS_NONE) {
            wits_run_stop_activity(run, run->active[slot]);
        }
    }
    wits_run_report(run, WITS_REPORT_FAILED, -1, -1, 0);
}

static void finish_macrostep(wits_run* run) {
    int most_steps = WITS_SETTLING_STEPS + 2 * run->chart->states[WITS_TOP].end;
    log_mark mark = {0};
    for (int steps = 0; run->life == WITS_LIFE_RUNNING && select_next(run); steps++) {
        if (steps == most_steps) {
            restore_point(run, mark);
            fail_with_cycle(run, steps);
            break;
        }
        mark = steps == STEPS_BEFORE_SAVING ? save_point(run) : mark;
        run->trail[steps % WITS_TRAIL_LENGTH] = run->selected[0];
        wits_run_microstep(run);
    }
    run->raised_first = run->raised_end = 0;
    run->event_value = 0;
    if (run->life == WITS_LIFE_FAILED) {
        report_failure(run);
    }
}

void wits_run_settle(wits_run* run) {
    if (run->life == WITS_LIFE_NEW) {
        run->life = WITS_LIFE_RUNNING;
        wits_run_enter_within(run, WITS_TOP);
    } else if (run->life != WITS_LIFE_RUNNING) {
        return;
    }
    finish_macrostep(run);
}

static void offer_event(wits_run* run, int event, float value, int activity) {
    if (run->life != WITS_LIFE_RUNNING) {
        wits_run_report(run, WITS_REPORT_UNHANDLED, -1, event, 0);
        return;
    }
    run->event_value = value;
    if (wits_run_select(run, event, activity)) {
        wits_run_microstep(run);
    } else if (run->life == WITS_LIFE_RUNNING) {
        run->event_value = 0;
        wits_run_report(run, WITS_REPORT_UNHANDLED, -1, event, 0);
        return;
    }
    finish_macrostep(run);
}

void wits_run_event(wits_run* run, int event, float value) {
    offer_event(run, event, value, WITS_NONE);
}

void wits_run_end_activity(wits_run* run, int state, int event, float value) {
    wits_token_cell(run->chart, &run->frame, state)->i &= ~WITS_TOKEN_UNDER_WAY;
    offer_event(run, event, value, state);
}

static int depth_of(const wits_chart* chart, int state) {
    int depth = 0;
    for (; state >= 0; state = chart->states[state].parent) {
        depth++;
    }
    return depth;
}

int wits_run_find_activity(const wits_run* run, uint32_t token) {
    const wits_chart* chart = run->chart;
    int found = WITS_NONE;
    for (int slot = 0; slot < wits_chart_needs(chart, WITS_SLOTS); slot++) {
        int state = run->active[slot];
        if (state == WITS_NONE || chart->states[state].activity < 0) {
            continue;
        }
        uint32_t held = (uint32_t)wits_token_cell(chart, &run->frame, state)->i;
        if ((held & WITS_TOKEN_UNDER_WAY) &&
            (token ? held == token : depth_of(chart, state) > depth_of(chart, found))) {
            found = state;
        }
    }
    return found;
}

void wits_run_leave(wits_run* run) {
    bool had_failed = run->life == WITS_LIFE_FAILED;
    wits_run_exit_within(run, WITS_TOP);
    run->raised_first = run->raised_end = 0;
    if (!had_failed && run->life == WITS_LIFE_FAILED) {
        report_failure(run);
    }
}

void wits_run_abandon(wits_run* run, const char* reason) {
    wits_run_fail(run, WITS_NONE, (wits_phrase){0}, "%s", reason);
    report_failure(run);
}
