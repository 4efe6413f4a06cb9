// Hot reload of an instance's data: its values, histories, sent events and timers.
#include "chart/reload/reload.h"

#include <string.h>

// A value that started as a member of an enum keeps its name, whatever number that now has.
static double renumber_member(const wits_reload* reload, wits_name_kind kind, int number, double value) {
    const wits_reload_match* match = &reload->match;
    int old = wits_chart_find(match->before, kind, wits_chart_name(match->after, kind, number), NULL);
    const char* name =
        old < 0 ? NULL : wits_member_name(match->before, match->before->entries[kind].items[old].enumeration, value);
    int member = name ? wits_chart_find(match->after, WITS_MEMBER, name, NULL) : -1;
    return !name ? value : member < 0 ? NAN : wits_chart_value(match->after, WITS_MEMBER, member, 0);
}

// False if the new type cannot hold the number. A number outside the new range is clamped.
static bool convert(const wits_reload* reload, const wits_symbol* symbol, double* number) {
    if (symbol->has_range) {
        wits_limits range = wits_frame_range(&reload->now->run.frame, symbol);
        double low = wits_cell_number(range.low, symbol->type);
        double high = wits_cell_number(range.high, symbol->type);
        *number = *number < low ? low : *number > high ? high : *number;
    }
    return wits_symbol_can_hold(symbol, *number);
}

// What an old element would hold had the game not written it.
static double unwritten_value(const wits_reload* reload, const wits_symbol* old, int element) {
    const wits_program* program = &reload->match.before->program;
    for (int i = 0; i < program->derivations.count; i++) {
        if (program->derivations.items[i].cell == wits_element_cell(old, element)) {
            wits_frame frame = reload->old->run.frame;
            frame.locals[0] = program->derivations.items[i].index;
            return wits_evaluate_number(&frame, program->derivations.items[i].node);
        }
    }
    return wits_start_of(program, old, element);
}

// The old chart's symbol of the same name, or NULL if there is no compatible one.
static const wits_symbol* old_symbol_of(const wits_reload* reload, wits_name_kind kind, int number) {
    const wits_reload_match* match = &reload->match;
    const wits_symbol* symbol = wits_chart_symbol(match->after, kind, number, 0);
    int found = match->old_symbols[match->after->entries[kind].items[number].symbol];
    const wits_symbol* old = found < 0 ? NULL : &match->before->program.symbols.items[found];
    if (!old || !old->reads || !symbol->reads || (old->reads == WITS_READS_PARAM) != (kind == WITS_PARAM) ||
        (old->type == WITS_BOOL) != (symbol->type == WITS_BOOL)) {
        return NULL;
    }
    return kind != WITS_PARAM || wits_frame_cell(&reload->old->run.frame, wits_was_set_cell(old))->i ? old : NULL;
}

// An instance that has not started takes the edited start values, unless the game has overwritten them.
static void carry_kind(const wits_reload* reload, wits_name_kind kind) {
    bool is_new = kind != WITS_PARAM && reload->old->run.lifecycle == WITS_LIFECYCLE_NEW;
    for (int number = 0; number < wits_chart_count(reload->match.after, kind); number++) {
        const wits_symbol* symbol = wits_chart_symbol(reload->match.after, kind, number, 0);
        const wits_symbol* old = old_symbol_of(reload, kind, number);
        for (int i = 0; old && i < wits_symbol_values(symbol) && i < wits_symbol_values(old); i++) {
            double held = wits_frame_number(&reload->old->run.frame, old, i);
            double value = renumber_member(reload, kind, number, held);
            if ((is_new && held == unwritten_value(reload, old, i)) || !convert(reload, symbol, &value)) {
                continue;
            }
            if (kind == WITS_PARAM) {
                wits_instances_put_param(reload->now->instances, reload->now->index, symbol, i, value, NULL);
            } else {
                wits_frame_put(&reload->now->run.frame, symbol, i, value);
            }
        }
    }
}

void wits_carry_params(const wits_reload* reload) {
    carry_kind(reload, WITS_PARAM);
}

// What a new history records for an old state: the same state, or its nearest ancestor that is still within the
// history's parent.
static int recorded_as(const wits_reload_match* match, int history, int old_state) {
    int holder = match->after->states[history].parent;
    while (old_state >= 0 && !wits_is_within(match->after, match->new_states[old_state], holder)) {
        old_state = match->before->states[old_state].parent;
    }
    int state = old_state < 0 ? WITS_NONE : match->new_states[old_state];
    while (state != WITS_NONE && match->after->states[history].kind == WITS_STATE_HISTORY &&
           match->after->states[state].parent != holder) {
        state = match->after->states[state].parent;
    }
    return state;
}

static void carry_history(const wits_reload* reload, int history, int old) {
    const wits_reload_match* match = &reload->match;
    const wits_frame* frame = &reload->now->run.frame;
    int first = match->after->states[history].history_cell;
    int count = 0;
    for (int i = 0; i < wits_history_size(match->before, old) && count < wits_history_size(match->after, history);
         i++) {
        int state = recorded_as(
            match, history, wits_frame_cell(&reload->old->run.frame, match->before->states[old].history_cell + i)->i);
        bool fits = state != WITS_NONE;
        for (int k = 0; fits && k < count; k++) {
            fits = wits_are_in_different_regions(match->after, state, wits_frame_cell(frame, first + k)->i);
        }
        if (fits) {
            wits_frame_cell(frame, first + count++)->i = state;
        }
    }
}

// No token may be issued twice, even across a chart that has no activities.
static void carry_token_counter(const wits_reload* reload) {
    const wits_reload_match* match = &reload->match;
    int32_t* last_token = &reload->now->instances->last_token;
    int32_t latest = match->before->token_counter < 0
                         ? *last_token
                         : wits_frame_cell(&reload->old->run.frame, match->before->token_counter)->i;
    if (match->after->token_counter >= 0) {
        wits_frame_cell(&reload->now->run.frame, match->after->token_counter)->i = latest;
    } else if ((uint32_t)latest > (uint32_t)*last_token) {
        *last_token = latest;
    }
}

static void carry_random_stream(const wits_reload* reload) {
    const wits_random* old = reload->old->instances->columns.randoms;
    const wits_instances* instances = reload->now->instances;
    wits_instance_id id = reload->now->run.id;
    if (instances->columns.randoms) {
        // A chart with no random numbers kept no streams, so the id stands in for the game's stream number.
        instances->columns.randoms[id.index] =
            old ? old[id.index] : wits_random_stream(instances->seed, (uint64_t)id.generation << 32 | id.index);
    }
}

void wits_carry_values(const wits_reload* reload) {
    const wits_reload_match* match = &reload->match;
    carry_kind(reload, WITS_INPUT);
    carry_kind(reload, WITS_VAR);
    for (int state = 0; match->after->has_history && state < match->after->states[WITS_TOP].end; state++) {
        if (wits_is_history(match->after, state) && match->old_states[state] != WITS_NONE) {
            carry_history(reload, state, match->old_states[state]);
        }
    }
    carry_token_counter(reload);
    carry_random_stream(reload);
}

static int renumber(const wits_names* old_names, int old, const wits_names* names) {
    return old < 0 ? -1 : wits_names_find(names, old_names->list.items[old], strlen(old_names->list.items[old]));
}

void wits_carry_send_queue(const wits_reload* reload) {
    const wits_reload_match* match = &reload->match;
    if (!match->before->has_sends || !match->after->has_sends) {
        return;
    }
    wits_send_queue** old = &reload->old->instances->columns.send_queues[reload->old->index];
    wits_send_queue* queue = reload->now->instances->columns.send_queues[reload->now->index] = *old;
    *old = NULL;
    int count = queue ? queue->count : 0;
    for (int i = 0, kept = 0; i < count; i++) {
        wits_sent_event sent = queue->events[i];
        sent.event =
            wits_chart_find(match->after, WITS_EVENT, wits_chart_name(match->before, WITS_EVENT, sent.event), NULL);
        sent.id = renumber(&match->before->send_ids, sent.id, &match->after->send_ids);
        queue->events[kept] = sent;
        kept += sent.event >= 0;
        queue->count = kept;
    }
}

// Whether the duration can be evaluated again at any moment, with the same result.
static bool is_fixed(const wits_run* run, const wits_timer* timer) {
    return !(run->chart->program.nodes.items[timer->time.node].reads & ~WITS_READS_PARAM);
}

static wits_time length_of(const wits_run* run, const wits_timer* timer) {
    wits_frame frame = run->frame;
    float seconds = wits_evaluate(&frame, timer->time.node).f;
    return wits_time_meant_by(seconds > 0 ? seconds : 0) + timer->is_strict;
}

// The time already waited counts towards an edited duration. For a duration from random numbers or variables, the time
// waited is not known. Such a timer keeps its deadline if its text and params are the same, and otherwise restarts.
static void carry_timer(const wits_reload* reload, const wits_timer* timer, const wits_timer* old) {
    wits_run* run = &reload->now->run;
    const wits_run* old_run = &reload->old->run;
    wits_time due = old ? *wits_executor_due(reload->old, old) : 0;
    if (old && is_fixed(run, timer) && is_fixed(old_run, old)) {
        wits_run_start_timer(run, timer);
        bool has_started = due != WITS_NEVER && due != WITS_LONG_AGO;
        *wits_executor_due(reload->now, timer) =
            has_started ? due - length_of(old_run, old) + length_of(run, timer) : due;
    } else if (old && strcmp(timer->time.snippet.text, old->time.snippet.text) == 0 &&
               wits_has_same_constants(&run->frame, timer->time.node, &old_run->frame, old->time.node)) {
        *wits_executor_due(reload->now, timer) = due;
        if (timer->cell >= 0) {
            wits_frame_cell(&run->frame, timer->cell)->f = wits_timer_duration(&old_run->frame, old);
        }
    } else {
        wits_run_start_timer(run, timer);
    }
}

void wits_carry_timers(const wits_reload* reload, int state) {
    const wits_reload_match* match = &reload->match;
    // The timers of an instance that failed stopped with it.
    bool were_running =
        wits_lifecycle_of(&reload->old->instances->columns, reload->old->index) != WITS_LIFECYCLE_FAILED;
    for (int i = match->after->states[state].timers.first; i < match->after->states[state].timers.end; i++) {
        bool has_old = were_running && match->old_timers[i] >= 0;
        carry_timer(reload, &match->after->timers.items[i],
                    has_old ? &match->before->timers.items[match->old_timers[i]] : NULL);
    }
}

void wits_carry_clocks(const wits_reload* reload) {
    const wits_reload_match* match = &reload->match;
    const wits_run* run = &reload->now->run;
    for (int i = 0; i < match->after->clocks.count; i++) {
        const wits_timer* clock = &match->after->clocks.items[i];
        if (match->old_clocks[i] >= 0) {
            carry_timer(reload, clock, &match->before->clocks.items[match->old_clocks[i]]);
        } else if (run->active[wits_slot_of(run->chart, clock->state)] == clock->state) {
            carry_timer(reload, clock, NULL);
        }
    }
}
