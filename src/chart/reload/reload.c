// Hot reload of the configuration: which states stay active, which the old chart exits, and which the new chart enters.
#include "chart/reload/reload.h"

#include "base/error.h"

typedef struct state_mover {
    wits_reload reload;
    int* placed;      // A set of new states: those that were active and still exist, and their ancestors.
    bool* was_done;   // By old slot.
    wits_log new_log; // Holds the new chart's reports back until after all of the old chart's.
    wits_input_writer* write_inputs; // May be NULL.
    void* context;
} state_mover;

// An edit may have made siblings of two states that were active together. Then the first to be placed wins.
static void place_state(state_mover* mover, int state) {
    const wits_chart* chart = mover->reload.match.after;
    for (int above = state; above >= 0; above = chart->states[above].parent) {
        int holder = mover->placed[wits_slot_of(chart, above)];
        if (holder != WITS_NONE && holder != above) {
            return;
        }
    }
    for (; state >= 0; state = chart->states[state].parent) {
        mover->placed[wits_slot_of(chart, state)] = state;
    }
}

// Leaves come first, then the states above them from the inside out.
static void place_survivors(state_mover* mover) {
    const wits_reload_match* match = &mover->reload.match;
    const int* active = mover->reload.old->run.active;
    int slots = wits_chart_needs(match->before, WITS_SLOTS);
    for (int slot = 0; slot < wits_chart_needs(match->after, WITS_SLOTS); slot++) {
        mover->placed[slot] = WITS_NONE;
    }
    for (int slot = 0; slot < slots; slot++) {
        if (active[slot] != WITS_NONE && wits_is_leaf(match->before, active[slot])) {
            place_state(mover, match->new_states[active[slot]]);
        }
    }
    for (int slot = slots - 1; slot >= 0; slot--) {
        if (active[slot] != WITS_NONE) {
            place_state(mover, match->new_states[active[slot]]);
        }
    }
}

// A state that was entered as the instance failed has not run its `enter`.
static bool was_cut_short(const wits_reload* reload, int old_state) {
    const wits_columns* columns = &reload->old->instances->columns;
    const wits_failure* failure = columns->failures ? columns->failures[reload->old->index] : NULL;
    return failure && old_state >= failure->unentered.first && old_state < failure->unentered.end;
}

// Notes the states that are done, and whose done event the old chart has already handled.
static void note_done_states(state_mover* mover) {
    const wits_run* old = &mover->reload.old->run;
    for (int slot = 0; slot < wits_chart_needs(old->chart, WITS_SLOTS); slot++) {
        int event = old->active[slot] == WITS_NONE ? -1 : old->chart->states[old->active[slot]].done_event;
        mover->was_done[slot] =
            wits_chart_is_used(old->chart, WITS_EVENT, event, NULL) && wits_run_is_done(old, old->active[slot]);
    }
}

// An edit can make a state done with no final state being entered, or add the transition that waits for it.
static void raise_if_newly_done(const state_mover* mover, int state) {
    const wits_reload_match* match = &mover->reload.match;
    wits_run* run = &mover->reload.now->run;
    int event = match->after->states[state].done_event;
    bool is_newly_done = wits_chart_is_used(match->after, WITS_EVENT, event, NULL) &&
                         !mover->was_done[wits_slot_of(match->before, match->old_states[state])] &&
                         wits_run_is_done(run, state);
    for (unsigned i = run->raised_first; i != run->raised_end; i++) {
        is_newly_done &= run->raised[i % WITS_MAX_RAISED] != event;
    }
    if (is_newly_done) {
        wits_run_raise(run, state, event, (wits_snippet){0});
    }
}

// Exits the states that do not stay, and makes the others active in the new run.
static void exit_removed_states(state_mover* mover) {
    const wits_reload_match* match = &mover->reload.match;
    wits_run* old = &mover->reload.old->run;
    for (int slot = wits_chart_needs(match->before, WITS_SLOTS) - 1; slot >= 0; slot--) {
        int old_state = old->active[slot];
        int state = old_state == WITS_NONE ? WITS_NONE : match->new_states[old_state];
        if (state != WITS_NONE && mover->placed[wits_slot_of(match->after, state)] == state &&
            wits_can_stay(match, state) && !was_cut_short(&mover->reload, old_state)) {
            mover->reload.now->run.active[wits_slot_of(match->after, state)] = state;
            if (!wits_has_same_activity(match, state, &mover->reload.now->run.frame, &old->frame)) {
                wits_run_stop_activity(old, old_state);
            }
        } else if (old_state != WITS_NONE) {
            wits_run_exit(old, old_state);
        }
    }
    old->raised_first = old->raised_end = 0;
}

// The token of a new state's activity, if the activity keeps running. Otherwise 0.
static int32_t running_token(const wits_reload* reload, int state) {
    const wits_reload_match* match = &reload->match;
    int32_t token = wits_has_same_activity(match, state, &reload->now->run.frame, &reload->old->run.frame)
                        ? wits_token_cell(match->before, &reload->old->run.frame, match->old_states[state])->i
                        : 0;
    return token & WITS_TOKEN_STARTED ? token : 0;
}

static void resume_state(const wits_reload* reload, int state) {
    wits_run* run = &reload->now->run;
    const wits_state* compiled = &run->chart->states[state];
    wits_carry_timers(reload, state);
    if (compiled->activity >= 0 && running_token(reload, state)) {
        wits_token_cell(run->chart, &run->frame, state)->i = running_token(reload, state);
    } else if (compiled->activity >= 0) {
        wits_run_start_activity(run, state);
    }
    if (compiled->kind == WITS_STATE_FINAL && compiled->parent == WITS_TOP &&
        run->lifecycle == WITS_LIFECYCLE_RUNNING) {
        run->lifecycle = WITS_LIFECYCLE_FINISHED;
    }
}

static void resume_within(state_mover* mover, int domain) {
    wits_run* run = &mover->reload.now->run;
    const wits_chart* chart = run->chart;
    bool is_parallel = chart->states[domain].kind == WITS_STATE_PARALLEL;
    int child = is_parallel ? domain + 1 : mover->placed[wits_slot_of(chart, domain) + 1];
    if (child == WITS_NONE) {
        wits_run_enter_within(run, domain);
        return;
    }
    for (int end = is_parallel ? chart->states[domain].end : child + 1; child < end; child = chart->states[child].end) {
        bool has_stayed = run->active[wits_slot_of(chart, child)] == child;
        if (has_stayed) {
            resume_state(&mover->reload, child);
        } else if (!wits_is_history(chart, child)) {
            wits_run_enter(run, child);
        }
        if (!wits_is_leaf(chart, child)) {
            resume_within(mover, child);
        }
        if (has_stayed) {
            raise_if_newly_done(mover, child);
        }
    }
}

// True if the instance fails in the new chart.
static bool move_instance(state_mover* mover, int index) {
    const wits_reload* reload = &mover->reload;
    wits_instances* instances = reload->now->instances;
    wits_columns_reset(&instances->columns, instances->chart, index);
    wits_run* old = wits_executor_load(reload->old, index, &instances->log);
    instances->columns.lifecycles[index] |= reload->old->is_paused ? WITS_IS_PAUSED : 0;
    wits_run* run = wits_executor_load(reload->now, index, &mover->new_log);

    wits_carry_params(reload);
    note_done_states(mover);
    place_survivors(mover);
    exit_removed_states(mover);
    wits_carry_values(reload);
    if (mover->write_inputs) {
        mover->write_inputs(mover->context, index);
    }
    wits_carry_send_queue(reload);
    if (old->lifecycle != WITS_LIFECYCLE_NEW) {
        run->lifecycle = WITS_LIFECYCLE_RUNNING;
        reload->now->is_unsettled = false;
        wits_carry_clocks(reload);
        resume_within(mover, WITS_TOP);
        wits_run_macrostep(run);
    }
    for (int slot = 0; slot < wits_chart_needs(old->chart, WITS_SLOTS); slot++) {
        old->active[slot] = WITS_NONE;
    }
    return wits_executor_store(reload->now);
}

// An unchanged chart starts from a copy of the old columns. An instance then stays exactly as it is, unless it has
// failed, in which case any reload gives it another try. The blocks that the two sets of columns share get one owner.
static bool keep_as_it_is(const wits_reload* reload, int index) {
    const wits_columns* old = &reload->old->instances->columns;
    bool is_kept = wits_lifecycle_of(old, index) != WITS_LIFECYCLE_FAILED;
    const wits_columns* dropped = is_kept ? old : &reload->now->instances->columns;
    if (dropped->failures) {
        dropped->failures[index] = NULL;
    }
    if (dropped->send_queues) {
        dropped->send_queues[index] = NULL;
    }
    return is_kept;
}

// Returns the index of the first instance that fails, or -1.
static int move_instances(state_mover* mover, wits_instances* instances, bool is_unchanged) {
    int failed = -1;
    for (int index = 0; index < instances->slots.generations.count; index++) {
        if (is_unchanged && keep_as_it_is(&mover->reload, index)) {
            continue;
        }
        if (!wits_slots_is_live(&instances->slots, index)) {
            wits_columns_vacate(&instances->columns, &instances->allocator, index);
        } else if (move_instance(mover, index) && failed < 0) {
            failed = index;
        }
    }
    wits_report mark = {{0}, WITS_REPORT_RELOADED, -1, -1, 0, -1, instances->tick, instances->now, NULL};
    // Without the mark, the new chart's reports would be read by the old one's numbers.
    if (wits_log_grow(&instances->log, &instances->allocator, 1, 0)) {
        wits_log_add(&instances->log, &instances->allocator, mark);
        wits_log_absorb(&instances->log, &instances->allocator, &mover->new_log);
    }
    return failed;
}

wits_status wits_instances_reload(wits_instances* instances, const wits_chart* chart, wits_error* error) {
    return wits_instances_reload_with(instances, chart, NULL, NULL, error);
}

wits_status wits_instances_reload_with(wits_instances* instances, const wits_chart* chart,
                                       wits_input_writer* write_inputs, void* context, wits_error* error) {
    if (!instances || !chart) {
        return wits_fail(error, WITS_INVALID, "a reload needs instances and a chart");
    }
    const wits_allocator* allocator = &instances->allocator;
    wits_instances old = *instances;
    instances->chart = chart;
    bool is_unchanged = chart->fingerprint == old.chart->fingerprint;
    WITS_ASSERT(!is_unchanged || chart->program.starts.count == old.chart->program.starts.count);
    instances->columns = (wits_columns){0};
    state_mover mover = {.write_inputs = write_inputs,
                         .context = context,
                         .placed = WITS_NEW(allocator, int, wits_chart_needs(chart, WITS_SLOTS)),
                         .was_done = WITS_NEW(allocator, bool, wits_chart_needs(old.chart, WITS_SLOTS))};
    // The columns come last, since a copy shares blocks with the old columns until the instances have been moved.
    bool has_room = wits_instances_init_executors(instances) && mover.placed && mover.was_done &&
                    wits_reload_match_find(&mover.reload.match, old.chart, chart, allocator) &&
                    (is_unchanged ? wits_columns_copy(&instances->columns, &old.columns, chart, allocator)
                                  : wits_columns_grow(&instances->columns, chart, allocator, old.columns.capacity));
    wits_status status = WITS_OK;
    if (has_room) {
        old.executors[0].instances = &old;
        mover.reload.old = &old.executors[0];
        mover.reload.now = &instances->executors[0];
        status = wits_instances_outcome(instances, move_instances(&mover, instances, is_unchanged), error);
        wits_instances_release_chart_data(&old);
    } else {
        wits_instances_release_chart_data(instances);
        *instances = old;
        status = wits_fail_memory(error);
    }
    wits_reload_match_release(&mover.reload.match, allocator);
    wits_log_release(&mover.new_log, allocator);
    wits_release(allocator, mover.placed);
    wits_release(allocator, mover.was_done);
    WITS_ASSERT(!wits_instances_validate(instances));
    return status;
}
