// Starts and stops an instance's timers. The runtime hooks keep the time.
#include "chart/interpret/interpreter.h"

float wits_run_evaluate_duration(wits_run* run, const wits_timer* timer) {
    float seconds = wits_run_evaluate(run, timer->state, timer->time.node, &timer->time.snippet).f;
    if (isnan(seconds)) {
        wits_run_fail(run, timer->state, timer->time.snippet, "the time is not a number");
    } else if (timer->kind == WITS_TIMER_EVERY && seconds < WITS_SHORTEST_PERIOD) {
        wits_run_fail(run, timer->state, timer->time.snippet, "'every' needs at least a microsecond, not %g",
                      (double)seconds);
    }
    return seconds > 0 ? seconds : 0;
}

void wits_run_start_timer(wits_run* run, const wits_timer* timer) {
    float seconds = wits_run_evaluate_duration(run, timer);
    if (timer->cell >= 0) {
        wits_frame_cell(&run->frame, timer->cell)->f = seconds;
    }
    if (timer->kind == WITS_TIMER_HELD) {
        run->hooks->stop_timer(run->context, timer);
    } else {
        run->hooks->start_timer(run->context, timer, seconds);
    }
}

void wits_run_start_clocks(wits_run* run, int state) {
    for (int i = 0; i < run->chart->clocks.count; i++) {
        if (run->chart->clocks.items[i].state == state) {
            wits_run_start_timer(run, &run->chart->clocks.items[i]);
        }
    }
}

void wits_run_restart_timer(wits_run* run, const wits_timer* timer) {
    run->hooks->start_timer(run->context, timer, wits_timer_duration(&run->frame, timer));
}

static void track_condition(wits_run* run, const wits_timer* timer) {
    const wits_rule* rule = &run->chart->rules.items[timer->rule];
    if (!wits_run_evaluate(run, rule->source, rule->when.node, &rule->when.snippet).i) {
        run->hooks->stop_timer(run->context, timer);
    } else if (run->hooks->read_timer(run->context, timer) == WITS_TIMER_IS_IDLE) {
        wits_run_restart_timer(run, timer);
    }
}

void wits_run_update_timers(wits_run* run, wits_timer_kind kind) {
    const wits_chart* chart = run->chart;
    for (int slot = 0; slot < wits_chart_needs(chart, WITS_SLOTS); slot++) {
        wits_index_range timers =
            run->active[slot] == WITS_NONE ? (wits_index_range){0} : chart->states[run->active[slot]].timers;
        for (int i = timers.first; i < timers.end; i++) {
            const wits_timer* timer = &chart->timers.items[i];
            if (timer->kind == kind && kind == WITS_TIMER_HELD) {
                track_condition(run, timer);
            } else if (timer->kind == kind && wits_run_is_due(run, timer)) {
                wits_run_restart_timer(run, timer);
            }
        }
    }
}
