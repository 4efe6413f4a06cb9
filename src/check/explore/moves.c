// Successor generation: runs the interpreter on one move, in every way that the move can go.
//
// Random choices can send a chart round a loop that takes no time, so one move may have endless runs. A run that
// reaches a state which another run has visited can find nothing new, and is pruned. A run that revisits one of its own
// states switches to real random draws, and so either settles or shows that the loop has no way out.
#include "check/explore/checker.h"

#include "chart/instances/instances.h"

static wits_abstract_timer abstract_timer_for(wits_checker* checker, float seconds, bool is_strict) {
    float ends[2] = {seconds, seconds};
    if (checker->has_time_range) {
        ends[0] = wits_maxf(0, wits_minf(checker->time_range[0], checker->time_range[1]));
        ends[1] = wits_maxf(0, wits_maxf(checker->time_range[0], checker->time_range[1]));
    }
    wits_timer_origin origin = {0, wits_time_meant_by(ends[0]) + is_strict, wits_time_meant_by(ends[1]) + is_strict};
    bool is_due = origin.high == 0 || (origin.low == 0 && wits_checker_choose(checker, 2) == 1);
    origin.low += origin.low == 0;
    checker->has_time_range = false;
    checker->has_moved = true;
    return (wits_abstract_timer){is_due ? WITS_TIMER_IS_DUE : WITS_TIMER_IS_RUNNING, .origin = origin};
}

static void start_checked_timer(void* context, const wits_timer* timer, float seconds) {
    wits_checker* checker = context;
    checker->timers[timer->number] = abstract_timer_for(checker, seconds, timer->is_strict);
}

static void stop_checked_timer(void* context, const wits_timer* timer) {
    wits_checker* checker = context;
    checker->has_moved |= checker->timers[timer->number].phase != WITS_TIMER_IS_IDLE;
    checker->timers[timer->number] = (wits_abstract_timer){.phase = WITS_TIMER_IS_IDLE};
}

static wits_timer_phase read_checked_timer(void* context, const wits_timer* timer) {
    return ((const wits_checker*)context)->timers[timer->number].phase;
}

static wits_abstract_timer* sends_of(const wits_checker* checker) {
    return &checker->timers[wits_timer_count(checker->chart)];
}

static wits_status send_checked(void* context, int event, int id, float seconds) {
    wits_checker* checker = context;
    if (checker->send_count == WITS_MAX_CHECKED_SENDS) {
        wits_checker_doubt(checker, (wits_source){0}, "runs in which over %d sent events wait were left out",
                           WITS_MAX_CHECKED_SENDS);
        checker->is_discarded = true;
        return WITS_TOO_LARGE;
    }
    wits_abstract_timer* sent = &sends_of(checker)[checker->send_count++];
    *sent = abstract_timer_for(checker, seconds, false);
    sent->event = event;
    sent->id = id;
    return WITS_OK;
}

static void drop_send(wits_checker* checker, int sent) {
    memmove(&sends_of(checker)[sent], &sends_of(checker)[sent + 1],
            (size_t)(--checker->send_count - sent) * sizeof(wits_abstract_timer));
}

static void cancel_checked(void* context, int id) {
    wits_checker* checker = context;
    for (int i = checker->send_count - 1; i >= 0; i--) {
        if (sends_of(checker)[i].id == id) {
            drop_send(checker, i);
        }
    }
}

static int take_due_checked(void* context) {
    wits_checker* checker = context;
    for (int i = 0; i < checker->send_count; i++) {
        int event = sends_of(checker)[i].event;
        if (sends_of(checker)[i].phase == WITS_TIMER_IS_DUE) {
            drop_send(checker, i);
            return event;
        }
    }
    return -1;
}

// These two matter only in a run that uses real draws. Otherwise wits_checker_call replaces their values.

static float draw_real_float(void* context, float low, float high) {
    return wits_random_float(&((wits_checker*)context)->random, low, high);
}

static int32_t draw_real_int(void* context, int32_t low, int32_t high) {
    return wits_random_int(&((wits_checker*)context)->random, low, high);
}

static int draw_each_weighted(void* context, const float* weights, int count) {
    wits_checker* checker = context;
    int possible = 0;
    for (int i = 0; i < count; i++) {
        possible += weights[i] > 0;
    }
    checker->has_drawn = true;
    int left = checker->uses_real_draws && possible > 1 ? (int)wits_random_below(&checker->random, (uint64_t)possible)
                                                        : wits_checker_choose(checker, possible);
    int chosen = 0;
    while (!(weights[chosen] > 0) || left-- > 0) {
        chosen++;
    }
    return chosen;
}

static uint64_t hash_of_run(const wits_checker* checker) {
    const wits_run* run = &checker->run;
    wits_key_pack(checker);
    uint64_t hash = wits_hash_float(wits_state_hash(checker->scratch, checker->keys.words), run->event_value);
    for (unsigned i = run->raised_first; i != run->raised_end; i++) {
        hash = wits_hash_int(hash, run->raised[i % WITS_MAX_RAISED]);
    }
    for (int i = 0; i < wits_timer_count(checker->chart) + checker->send_count; i++) {
        wits_timer_origin origin = checker->timers[i].origin;
        hash = wits_hash_int(wits_hash_int(wits_hash_int(hash, origin.earlier), origin.low), origin.high);
        hash = wits_hash_int(hash, checker->timers[i].phase);
    }
    for (int cell = 0; cell <= checker->chart->program.starts.count; cell++) {
        hash = wits_hash_int(wits_hash_int(hash, checker->intervals[cell].low), checker->intervals[cell].high);
    }
    return hash;
}

// The decision after a microstep. From FIRST_PLACE on, the run continues, and the value numbers the state that it is
// in.
enum {
    USE_REAL_DRAWS,
    PRUNE_RUN,
    FIRST_PLACE,
};

static int decide_after_microstep(wits_checker* checker) {
    int count = checker->visited.states.count;
    int place = wits_state_set_keep(&checker->visited, checker->allocator, (const uint64_t[]){hash_of_run(checker)});
    if (wits_checker_had_room(checker, place >= 0) && place == count) {
        return FIRST_PLACE + place;
    }
    for (int i = 0; i < checker->choices_made; i++) {
        if (checker->choices.items[i].count == 0 && checker->choices.items[i].chosen == FIRST_PLACE + place) {
            return USE_REAL_DRAWS;
        }
    }
    return PRUNE_RUN;
}

static void note_microstep(void* context) {
    wits_checker* checker = context;
    checker->has_moved = true;
    checker->work_left--;
    if (checker->must_stay) {
        checker->is_pruned = true;
    } else if (checker->has_drawn && !checker->uses_real_draws) {
        bool is_new = checker->choices_made == checker->choices.count;
        int decision = wits_checker_decide(checker, is_new ? decide_after_microstep(checker) : 0);
        checker->uses_real_draws = decision == USE_REAL_DRAWS;
        checker->is_pruned = decision == PRUNE_RUN;
    }
    if (checker->is_pruned && checker->run.lifecycle == WITS_LIFECYCLE_RUNNING) {
        checker->run.lifecycle = WITS_LIFECYCLE_FINISHED;
    }
}

const wits_runtime_hooks wits_checker_hooks = {
    start_checked_timer, stop_checked_timer, read_checked_timer, send_checked,       cancel_checked,
    take_due_checked,    draw_real_float,    draw_real_int,      draw_each_weighted, .after_microstep = note_microstep};

static void begin_run(wits_checker* checker, int key) {
    const wits_program* program = &checker->chart->program;
    wits_key_unpack(checker, key);
    memcpy(checker->intervals, checker->domains, ((size_t)program->starts.count + 1) * sizeof(wits_input_interval));
    wits_log_clear(&checker->log);
    checker->choices_made = 0;
    checker->has_moved = checker->is_discarded = checker->has_time_range = false;
    checker->has_drawn = checker->uses_real_draws = checker->is_pruned = false;
    checker->random = wits_random_stream(1, 0);
    checker->work_left -= 4 + program->starts.count / 16;
}

// False if the inputs would have triggered a transition before the move. Such a run is an edge of the write, not of
// this move.
static bool make_move(wits_checker* checker, wits_chart_move move) {
    wits_run* run = &checker->run;
    checker->must_stay = move.kind > WITS_MOVE_WRITE;
    wits_run_settle(run);
    if (move.kind <= WITS_MOVE_WRITE || checker->has_moved || run->lifecycle != WITS_LIFECYCLE_RUNNING) {
        return move.kind <= WITS_MOVE_WRITE;
    }
    checker->must_stay = false;
    // Any value but 0 makes the event's value symbolic. Only the innermost activity can be ended with a value.
    if (move.kind == WITS_MOVE_EVENT) {
        wits_run_event(run, move.event, 1);
    } else if (move.kind == WITS_MOVE_ENDING) {
        wits_run_end_activity(run, move.state, move.event, wits_run_find_activity(run, 0) == move.state ? 1 : 0);
    } else {
        for (int i = 0; i < wits_timer_count(checker->chart) + checker->send_count; i++) {
            int earlier = checker->timers[i].origin.earlier;
            checker->timers[i].phase =
                earlier && move.fired >> (earlier - 1) & 1 ? WITS_TIMER_IS_DUE : checker->timers[i].phase;
        }
        wits_run_settle(run);
    }
    return true;
}

static void note_violation(wits_checker* checker, wits_violation violation) {
    for (wits_violation* earlier = checker->violations.items;
         earlier < checker->violations.items + checker->violations.count; earlier++) {
        if (earlier->kind == violation.kind && earlier->never == violation.never &&
            (violation.never >= 0 || earlier->state == violation.state) &&
            earlier->source.file == violation.source.file && earlier->source.line == violation.source.line &&
            earlier->source.column == violation.source.column) {
            *earlier = violation.trace.cost < earlier->trace.cost ? violation : *earlier;
            return;
        }
    }
    wits_checker_had_room(checker, WITS_PUSH(checker->allocator, checker->violations, violation));
}

static int first_active_leaf(const wits_run* run) {
    int slot = 0;
    while (run->active[slot] == WITS_NONE || !wits_is_leaf(run->chart, run->active[slot])) {
        slot++;
    }
    return run->active[slot];
}

// Each `never` is a branch of its own, so that its splits of the inputs do not multiply with those of the others.
static wits_violation test_a_never(wits_checker* checker) {
    const wits_chart* chart = checker->chart;
    wits_run* run = &checker->run;
    wits_violation violation = {WITS_FINDING_NEVER, .never = -1};
    if (chart->nevers.count > 0 && run->lifecycle != WITS_LIFECYCLE_FAILED && !checker->is_pruned) {
        int never = wits_checker_choose(checker, chart->nevers.count);
        bool holds = wits_evaluate(&run->frame, chart->nevers.items[never].node).i;
        violation = (wits_violation){run->frame.fault ? WITS_FINDING_RANGE : WITS_FINDING_NEVER, first_active_leaf(run),
                                     holds || run->frame.fault ? never : -1,
                                     .source = chart->nevers.items[never].snippet.source};
        run->frame.fault = WITS_FAULT_NONE;
    }
    return violation;
}

static void note_what_was_seen(wits_checker* checker, wits_check_trace trace, wits_violation never) {
    const wits_run* run = &checker->run;
    for (int i = 0; i < checker->log.reports.count; i++) {
        const wits_report* report = &checker->log.reports.items[i];
        wits_check_trace* best = report->kind == WITS_REPORT_ENTER ? &checker->to_states[report->state]
                                                                   : &checker->to_rules[report->subject];
        *best = best->edge < 0 || trace.cost < best->cost ? trace : *best;
    }
    if (run->lifecycle == WITS_LIFECYCLE_FAILED) {
        note_violation(checker, (wits_violation){wits_finding_of_failure(run->failure_kind), run->failed_in, -1,
                                                 run->failed_at, trace});
    } else if (never.never >= 0) {
        never.trace = trace;
        note_violation(checker, never);
    }
}

// Packing drops the timers of exited states, so the key tells which timers are still running.
static bool list_origins(wits_checker* checker, wits_check_edge* edge) {
    const wits_chart* chart = checker->chart;
    int count = edge->key < 0 ? 0 : wits_timer_count(chart) + checker->send_count;
    edge->origins.first = checker->origins.count;
    for (int i = 0; i < count; i++) {
        if (wits_key_has_running(checker, edge->key, i) &&
            !WITS_PUSH(checker->allocator, checker->origins, checker->timers[i].origin)) {
            return false;
        }
    }
    edge->origins.end = checker->origins.count;
    return true;
}

static bool list_bounds(wits_checker* checker, wits_check_edge* edge) {
    edge->bounds.first = checker->bounds.count;
    for (int cell = 0; cell <= checker->chart->program.starts.count; cell++) {
        wits_bound bound = {cell, checker->intervals[cell]};
        if ((bound.interval.low != checker->domains[cell].low || bound.interval.high != checker->domains[cell].high) &&
            !WITS_PUSH(checker->allocator, checker->bounds, bound)) {
            return false;
        }
    }
    edge->bounds.end = checker->bounds.count;
    return true;
}

static bool keep_key(wits_checker* checker, int* key) {
    wits_key_pack(checker);
    *key = wits_state_set_keep(&checker->keys, checker->allocator, checker->scratch);
    wits_key_facts* facts =
        *key == checker->key_facts.count ? wits_chunk_array_add(&checker->key_facts, checker->allocator) : NULL;
    if (facts) {
        *facts = (wits_key_facts){.first_firing = -1, .first_node = -1};
    }
    return *key >= 0 && *key < checker->key_facts.count;
}

static bool has_entered_another(const wits_checker* checker, int key) {
    for (int i = 0; i < checker->log.reports.count; i++) {
        const wits_report* report = &checker->log.reports.items[i];
        if (report->kind == WITS_REPORT_ENTER && (key < 0 || !wits_key_has_state(checker, key, report->state))) {
            return true;
        }
    }
    return false;
}

static void add_check_edge(wits_checker* checker, int key, wits_chart_move move) {
    wits_violation never = test_a_never(checker);
    bool has_failed = checker->run.lifecycle == WITS_LIFECYCLE_FAILED;
    if (move.kind == WITS_MOVE_WRITE && !checker->has_moved && !has_failed && never.never < 0) {
        return;
    }
    wits_check_edge edge = {move, .key = -1, .changes = has_failed || has_entered_another(checker, key)};
    bool is_whole = !checker->log.has_gaps && (has_failed || checker->is_pruned || keep_key(checker, &edge.key)) &&
                    list_origins(checker, &edge) && list_bounds(checker, &edge);
    if (is_whole && edge.origins.end - edge.origins.first > WITS_MAX_ZONE_TIMERS) {
        wits_checker_doubt(checker, (wits_source){0}, "runs with over %d timers at once were left out",
                           WITS_MAX_ZONE_TIMERS);
        return;
    }
    wits_check_edge* kept = is_whole ? wits_chunk_array_add(&checker->edges, checker->allocator) : NULL;
    if (wits_checker_had_room(checker, kept != NULL) && kept) {
        *kept = edge;
        note_what_was_seen(checker, wits_trace_through(checker, checker->edges.count - 1), never);
    }
}

void wits_run_move(wits_checker* checker, int key, wits_chart_move move) {
    checker->choices.count = 0;
    do {
        begin_run(checker, key);
        if (make_move(checker, move) && !checker->is_discarded) {
            add_check_edge(checker, key, move);
        }
        checker->has_stopped |= checker->work_left < 0;
    } while (!checker->has_stopped && wits_checker_next_run(checker));
    wits_state_set_release(&checker->visited, checker->allocator);
}

bool wits_is_awaited(const wits_run* run, int event) {
    for (int slot = 0; slot < wits_chart_needs(run->chart, WITS_SLOTS); slot++) {
        wits_index_range rules =
            run->active[slot] == WITS_NONE ? (wits_index_range){0} : run->chart->states[run->active[slot]].eventful;
        for (int i = rules.first; i < rules.end; i++) {
            if (wits_rule_takes(run->chart, &run->chart->rules.items[i], event)) {
                return true;
            }
        }
    }
    return false;
}

// An activity is over even if no transition takes its end. That matters if any rule waits for the other outcome.
static void run_endings(wits_checker* checker, int key) {
    const wits_chart* chart = checker->chart;
    const wits_run* run = &checker->run;
    if (!wits_chart_is_used(chart, WITS_EVENT, chart->finished_event, NULL) &&
        !wits_chart_is_used(chart, WITS_EVENT, chart->failed_event, NULL) && wits_find_by_prefix(chart, "", 0) < 0) {
        return;
    }
    for (int slot = 0; slot < wits_chart_needs(chart, WITS_SLOTS); slot++) {
        wits_key_unpack(checker, key);
        int state = run->active[slot];
        if (state != WITS_NONE && chart->states[state].activity >= 0 &&
            (wits_token_cell(chart, &run->frame, state)->i & WITS_TOKEN_UNDER_WAY)) {
            wits_run_move(checker, key, (wits_chart_move){WITS_MOVE_ENDING, chart->finished_event, state, 0});
            wits_run_move(checker, key, (wits_chart_move){WITS_MOVE_ENDING, chart->failed_event, state, 0});
        }
    }
}

void wits_run_plain_moves(wits_checker* checker, int key) {
    wits_run_move(checker, key, (wits_chart_move){.kind = WITS_MOVE_WRITE});
    wits_key_unpack(checker, key);
    for (int event = 0; event < checker->chart->first_done_event && !checker->has_stopped; event++) {
        if (wits_is_game_event(checker->chart, event) && wits_is_awaited(&checker->run, event)) {
            wits_run_move(checker, key, (wits_chart_move){WITS_MOVE_EVENT, event, 0, 0});
            wits_key_unpack(checker, key);
        }
    }
    run_endings(checker, key);
}
