// Macrosteps: runs an instance until it is stable, or detects a livelock.
#include "chart/interpret/interpreter.h"

#include <stdio.h>
#include <string.h>

// A livelocked instance is rolled back to where it was after this many microsteps, so that the game does not get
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
    run->entry_path = WITS_NEW(allocator, int, slots);
    run->pending_histories = WITS_NEW(allocator, int, slots);
    run->selected = WITS_NEW(allocator, wits_selection, wits_chart_needs(chart, WITS_REGIONS));
    run->saved = WITS_NEW(allocator, int, slots + wits_chart_needs(chart, WITS_ACTIVITIES));
    run->amounts = WITS_NEW(allocator, float, chart->max_choices);
    if (!run->active || !run->entry_path || !run->pending_histories || !run->selected || !run->saved || !run->amounts) {
        return false;
    }
    for (int slot = 0; slot < slots; slot++) {
        run->active[slot] = run->entry_path[slot] = run->pending_histories[slot] = WITS_NONE;
    }
    return true;
}

void wits_run_release(wits_run* run) {
    wits_release(run->allocator, run->active);
    wits_release(run->allocator, run->entry_path);
    wits_release(run->allocator, run->pending_histories);
    wits_release(run->allocator, run->selected);
    wits_release(run->allocator, run->saved);
    wits_release(run->allocator, run->amounts);
}

static log_mark save_point(wits_run* run) {
    int slots = wits_chart_needs(run->chart, WITS_SLOTS);
    memcpy(run->saved, run->active, (size_t)slots * sizeof(int));
    for (int i = 0; i < wits_chart_needs(run->chart, WITS_ACTIVITIES); i++) {
        run->saved[slots + i] = wits_frame_cell(&run->frame, run->chart->first_token + i)->i;
    }
    return (log_mark){run->log->reports.count, run->log->arguments.count};
}

static void restore_point(wits_run* run, log_mark mark) {
    int slots = wits_chart_needs(run->chart, WITS_SLOTS);
    memcpy(run->active, run->saved, (size_t)slots * sizeof(int));
    for (int i = 0; i < wits_chart_needs(run->chart, WITS_ACTIVITIES); i++) {
        wits_frame_cell(&run->frame, run->chart->first_token + i)->i = run->saved[slots + i];
    }
    run->log->reports.count = mark.reports;
    run->log->arguments.count = mark.arguments;
}

static const wits_rule* recent_rule(const wits_run* run, int step) {
    return &run->chart->rules.items[run->recent_rules[step % WITS_RECENT_RULES]];
}

// The shortest period of the latest microsteps. Random choices may leave none, and then it is the count of steps since
// the last rule was previously taken.
static int cycle_length(const wits_run* run, int steps) {
    int since_last_time = 0;
    for (int length = 1; length <= WITS_RECENT_RULES / 2; length++) {
        int same = 0;
        while (same + length < WITS_RECENT_RULES &&
               recent_rule(run, steps - 1 - same) == recent_rule(run, steps - 1 - same - length)) {
            same++;
        }
        if (same + length == WITS_RECENT_RULES) {
            return length;
        }
        since_last_time = same > 0 && !since_last_time ? length : since_last_time;
    }
    return since_last_time ? since_last_time : WITS_RECENT_RULES;
}

static void append_to_cycle(const wits_run* run, char* text, size_t size, int state) {
    size_t used = strlen(text);
    snprintf(text + used, size - used, "%s%s", used ? " -> " : "", wits_state_name(run->chart, state));
}

static void fail_with_cycle(wits_run* run, int steps) {
    int first = steps - cycle_length(run, steps);
    char cycle[sizeof run->failure.message] = "";
    int latest = WITS_NONE;
    const wits_rule* blamed = recent_rule(run, first); // The same rule, wherever the cycle was entered.
    for (int step = first; step < steps; step++) {
        const wits_rule* rule = recent_rule(run, step);
        blamed = rule < blamed ? rule : blamed;
        if (rule->source != latest) {
            append_to_cycle(run, cycle, sizeof cycle, rule->source);
        }
        latest = rule->target == WITS_NONE ? rule->source : rule->target;
        append_to_cycle(run, cycle, sizeof cycle, latest);
    }
    wits_run_fail_as(run, WITS_FAILS_TO_SETTLE, WITS_NONE, (wits_snippet){.source = blamed->written_at},
                     "the chart never settles: it keeps going round %s", cycle);
    run->failed_in = blamed->source;
}

static bool select_eventless(wits_run* run) {
    if (run->chart->has_held) {
        wits_run_update_timers(run, WITS_TIMER_HELD);
    }
    return wits_run_select(run, -1, WITS_NONE);
}

static int take_waiting_event(wits_run* run) {
    if (run->raised_first != run->raised_end) {
        return run->raised[run->raised_first++ % WITS_MAX_RAISED];
    }
    return run->chart->has_sends ? run->hooks->take_due_event(run->context) : -1;
}

// Eventless transitions come first, then raised events, then sent ones. False if the instance is stable.
static bool select_next(wits_run* run) {
    while (!select_eventless(run)) {
        // An event's value lasts until here. Guards that read the value must then be tested without it.
        bool had_value = run->event_value != 0;
        run->event_value = 0;
        int event = run->lifecycle == WITS_LIFECYCLE_RUNNING ? take_waiting_event(run) : -1;
        if (event >= 0 && wits_run_select(run, event, WITS_NONE)) {
            return true;
        }
        if (run->lifecycle != WITS_LIFECYCLE_RUNNING || (event < 0 && !had_value)) {
            return false;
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

void wits_run_macrostep(wits_run* run) {
    int most_steps = WITS_MAX_MICROSTEPS + 2 * run->chart->states[WITS_TOP].end;
    log_mark mark = {0};
    for (int steps = 0; run->lifecycle == WITS_LIFECYCLE_RUNNING && select_next(run); steps++) {
        if (steps == most_steps) {
            restore_point(run, mark);
            fail_with_cycle(run, steps);
            break;
        }
        mark = steps == STEPS_BEFORE_SAVING ? save_point(run) : mark;
        run->recent_rules[steps % WITS_RECENT_RULES] = run->selected[0].rule;
        wits_run_microstep(run);
        if (run->hooks->after_microstep) {
            run->hooks->after_microstep(run->context);
        }
    }
    run->raised_first = run->raised_end = 0;
    run->event_value = 0;
    if (run->lifecycle == WITS_LIFECYCLE_FAILED) {
        report_failure(run);
    } else if (run->chart->has_every) {
        // An `every` that no transition took starts its next period.
        wits_run_update_timers(run, WITS_TIMER_EVERY);
    }
}

void wits_run_settle(wits_run* run) {
    if (run->lifecycle == WITS_LIFECYCLE_NEW) {
        run->lifecycle = WITS_LIFECYCLE_RUNNING;
        wits_run_enter_within(run, WITS_TOP);
    } else if (run->lifecycle != WITS_LIFECYCLE_RUNNING) {
        return;
    }
    wits_run_macrostep(run);
}

static bool offer_event(wits_run* run, int event, float value, int activity) {
    bool was_running = run->lifecycle == WITS_LIFECYCLE_RUNNING;
    run->event_value = value;
    bool is_taken = was_running && wits_run_select(run, event, activity);
    if (is_taken) {
        wits_run_microstep(run);
    }
    if (is_taken || (was_running && run->lifecycle == WITS_LIFECYCLE_FAILED)) {
        wits_run_macrostep(run);
    } else {
        run->event_value = 0;
        wits_run_report(run, WITS_REPORT_UNHANDLED, -1, event, 0);
    }
    return is_taken;
}

bool wits_run_event(wits_run* run, int event, float value) {
    return offer_event(run, event, value, WITS_NONE);
}

bool wits_run_end_activity(wits_run* run, int state, int event, float value) {
    WITS_ASSERT(wits_token_cell(run->chart, &run->frame, state)->i & WITS_TOKEN_UNDER_WAY);
    wits_token_cell(run->chart, &run->frame, state)->i &= ~WITS_TOKEN_UNDER_WAY;
    return offer_event(run, event, value, state);
}

void wits_run_force(wits_run* run, int state) {
    const wits_chart* chart = run->chart;
    int domain = run->lifecycle == WITS_LIFECYCLE_RUNNING ? chart->states[state].parent : WITS_TOP;
    while (domain != WITS_TOP &&
           (chart->states[domain].kind != WITS_STATE_COMPOUND || run->active[wits_slot_of(chart, domain)] != domain)) {
        domain = chart->states[domain].parent;
    }
    run->lifecycle = WITS_LIFECYCLE_RUNNING;
    wits_run_trace(run, state, -1, WITS_CAUSE_FORCE);
    wits_run_exit_within(run, domain);
    wits_run_mark_entry(run, state, domain);
    wits_run_enter_within(run, domain);
    wits_run_macrostep(run);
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
    bool had_failed = run->lifecycle == WITS_LIFECYCLE_FAILED;
    wits_run_exit_within(run, WITS_TOP);
    run->raised_first = run->raised_end = 0;
    if (!had_failed && run->lifecycle == WITS_LIFECYCLE_FAILED) {
        report_failure(run);
    }
}

void wits_run_abandon(wits_run* run, const wits_timer* timer, const char* reason) {
    wits_run_fail_as(run, WITS_FAILS_TO_SETTLE, timer ? timer->state : WITS_NONE,
                     timer ? timer->time.snippet : (wits_snippet){0}, "%s", reason);
    report_failure(run);
}

void wits_run_trace(wits_run* run, int state, int rule, int cause) {
    if (wits_run_reports(run, WITS_REPORT_TRANSITION)) {
        wits_report report = wits_run_new_report(run, WITS_REPORT_TRANSITION, state, rule, 0);
        report.cause = cause;
        if (!run->hooks->note_transition || run->hooks->note_transition(run->context, &report)) {
            wits_log_add(run->log, run->allocator, report);
        }
    }
}
