// The executor: unpacks an instance from the columns, runs the interpreter on it, and packs it back.
#include "chart/instances/instances.h"

#include <string.h>

enum {
    MAX_DEADLINES_IN_A_STEP = 1000000
};

bool wits_executor_init(wits_executor* executor, wits_instances* instances) {
    executor->instances = instances;
    executor->run.hooks = &wits_game_hooks;
    executor->run.context = executor;
    return wits_run_init(&executor->run, instances->chart, &instances->allocator);
}

static void stop_polling(const wits_columns* columns, const wits_chart* chart, int state, int index) {
    for (int guard = chart->states[state].polled_guards.first; guard < chart->states[state].polled_guards.end;
         guard++) {
        *wits_poll_mask(columns, guard, index) &= ~wits_bit_of(index);
    }
}

wits_run* wits_executor_load(wits_executor* executor, int index, wits_log* log) {
    const wits_instances* instances = executor->instances;
    const wits_columns* columns = &instances->columns;
    const wits_chart* chart = instances->chart;
    wits_run* run = &executor->run;
    WITS_ASSERT(wits_slots_is_live(&instances->slots, index));
    WITS_ASSERT(run->active[0] == WITS_NONE); // The instance before it was stored.
    executor->index = index;
    executor->is_paused = columns->lifecycles[index] & WITS_IS_PAUSED;
    executor->now = executor->is_paused ? 0 : instances->now;
    run->log = log;
    run->reported_kinds = instances->reported_kinds;
    run->tick = instances->tick;
    run->time = instances->now;
    run->id = (wits_instance_id){(uint32_t)index, instances->slots.generations.items[index]};
    run->lifecycle = wits_lifecycle_of(columns, index);
    run->frame.cells = columns->cells;
    run->frame.stride = (size_t)columns->capacity;
    run->frame.instance = index;
    executor->is_unsettled = wits_is_unsettled(columns, index);
    columns->unsettled[index / WITS_WORD_BITS] &= ~wits_bit_of(index);
    for (int region = 0; region < wits_chart_needs(chart, WITS_REGIONS); region++) {
        uint16_t* leaf = &columns->leaves[wits_column_at(columns, region, index)];
        int state = *leaf == WITS_NO_LEAF ? WITS_TOP : *leaf;
        for (; state != WITS_TOP; state = chart->states[state].parent) {
            run->active[wits_slot_of(chart, state)] = state;
            stop_polling(columns, chart, state, index);
        }
        *leaf = WITS_NO_LEAF;
    }
    return run;
}

static wits_time earlier_deadline(const wits_executor* executor, const wits_timer* timer, wits_time deadline) {
    wits_time due = *wits_executor_due(executor, timer);
    return timer->can_trigger && due > executor->now && due < deadline ? due : deadline;
}

static wits_time next_deadline(const wits_executor* executor) {
    const wits_run* run = &executor->run;
    const wits_chart* chart = run->chart;
    if (run->lifecycle != WITS_LIFECYCLE_RUNNING || executor->is_paused) {
        return WITS_NEVER;
    }
    const wits_send_queue* queue = chart->has_sends ? executor->instances->columns.send_queues[executor->index] : NULL;
    wits_time deadline = queue && queue->count ? queue->events[0].due : WITS_NEVER;
    for (int slot = 0; slot < wits_chart_needs(chart, WITS_SLOTS); slot++) {
        wits_index_range timers =
            run->active[slot] == WITS_NONE ? (wits_index_range){0} : chart->states[run->active[slot]].timers;
        for (int i = timers.first; i < timers.end; i++) {
            deadline = earlier_deadline(executor, &chart->timers.items[i], deadline);
        }
    }
    for (int i = 0; i < chart->clocks.count; i++) {
        deadline = earlier_deadline(executor, &chart->clocks.items[i], deadline);
    }
    return deadline;
}

// NULL if the deadline is that of a clock or a sent event.
static const wits_timer* timer_due_at(const wits_executor* executor, wits_time deadline) {
    const wits_chart* chart = executor->run.chart;
    for (int i = 0; i < chart->timers.count; i++) {
        const wits_timer* timer = &chart->timers.items[i];
        if (executor->run.active[wits_slot_of(chart, timer->state)] == timer->state &&
            *wits_executor_due(executor, timer) == deadline) {
            return timer;
        }
    }
    return NULL;
}

void wits_executor_settle(wits_executor* executor) {
    executor->is_unsettled = false;
    wits_run_settle(&executor->run);
}

// Writing an input sets no dirty bit, and only a polled guard can react to the new value.
wits_run* wits_executor_load_settled(wits_executor* executor, int index, wits_log* log) {
    wits_run* run = wits_executor_load(executor, index, log);
    if (executor->is_unsettled || run->chart->polled_guards.count > 0) {
        wits_executor_settle(executor);
    }
    return run;
}

void wits_executor_advance(wits_executor* executor, wits_time until) {
    if (executor->is_paused) {
        return;
    }
    wits_executor_settle(executor);
    wits_time deadline = 0;
    for (int fired = 0; executor->instances->columns.next_deadlines && (deadline = next_deadline(executor)) <= until;
         fired++) {
        if (fired == MAX_DEADLINES_IN_A_STEP) {
            wits_run_abandon(&executor->run, timer_due_at(executor, deadline),
                             "over a million timers fell due in one step");
        }
        executor->now = executor->run.time = deadline;
        wits_run_settle(&executor->run);
    }
}

static void shift_due(wits_time* due, wits_time shift) {
    *due += *due == WITS_NEVER || *due == WITS_LONG_AGO ? 0 : shift;
}

void wits_executor_pause(wits_executor* executor, bool is_paused) {
    const wits_columns* columns = &executor->instances->columns;
    wits_time shift = (is_paused ? 0 : executor->instances->now) - executor->now;
    for (int timer = 0; timer < wits_timer_count(executor->run.chart); timer++) {
        shift_due(&columns->deadlines[wits_column_at(columns, timer, executor->index)], shift);
    }
    wits_send_queue* queue = columns->send_queues ? columns->send_queues[executor->index] : NULL;
    for (int i = 0; queue && i < queue->count; i++) {
        shift_due(&queue->events[i].due, shift);
    }
    executor->now += shift;
    executor->is_paused = is_paused;
}

static bool should_poll(const wits_run* run, const wits_polled_guard* guard) {
    if (guard->timer < 0) {
        return wits_run_is_ready(run, &run->chart->rules.items[guard->rule]);
    }
    wits_timer_phase phase = run->hooks->read_timer(run->context, &run->chart->timers.items[guard->timer]);
    return (phase != WITS_TIMER_IS_IDLE) == guard->is_break;
}

static void start_polling(const wits_executor* executor, int state) {
    const wits_chart* chart = executor->run.chart;
    for (int guard = chart->states[state].polled_guards.first; guard < chart->states[state].polled_guards.end;
         guard++) {
        if (should_poll(&executor->run, &chart->polled_guards.items[guard])) {
            *wits_poll_mask(&executor->instances->columns, guard, executor->index) |= wits_bit_of(executor->index);
        }
    }
}

static void store_next_deadline(const wits_executor* executor) {
    const wits_columns* columns = &executor->instances->columns;
    wits_time deadline = next_deadline(executor);
    wits_time* word_deadline = &columns->word_deadlines[executor->index / WITS_WORD_BITS];
    columns->next_deadlines[executor->index] = deadline;
    *word_deadline = deadline < *word_deadline ? deadline : *word_deadline;
}

static void store_failure(const wits_executor* executor) {
    WITS_ASSERT(executor->run.chart->can_fail); // Otherwise there is no column of failures.
    size_t size = strlen(executor->run.failure.message) + 1;
    wits_failure* failure = wits_allocate(&executor->instances->allocator, sizeof *failure + size, 1);
    if (failure) {
        failure->source = executor->run.failed_at;
        failure->unentered = executor->run.unentered;
        memcpy(failure->message, executor->run.failure.message, size);
    }
    executor->instances->columns.failures[executor->index] = failure;
}

bool wits_executor_store(wits_executor* executor) {
    const wits_columns* columns = &executor->instances->columns;
    wits_run* run = &executor->run;
    const wits_chart* chart = run->chart;
    if (columns->next_deadlines) {
        store_next_deadline(executor);
    }
    // Each slot is cleared for the next instance. should_poll looks only at a state's descendants, which come later.
    for (int slot = 0; slot < wits_chart_needs(chart, WITS_SLOTS); slot++) {
        int state = run->active[slot];
        if (state == WITS_NONE) {
            continue;
        }
        if (run->lifecycle == WITS_LIFECYCLE_RUNNING && !executor->is_paused) {
            start_polling(executor, state);
        }
        if (wits_is_leaf(chart, state)) {
            int region = chart->states[state].holds[WITS_REGIONS].first;
            columns->leaves[wits_column_at(columns, region, executor->index)] = (uint16_t)state;
        }
        run->active[slot] = WITS_NONE;
    }
    bool has_just_failed =
        run->lifecycle == WITS_LIFECYCLE_FAILED && wits_lifecycle_of(columns, executor->index) != WITS_LIFECYCLE_FAILED;
    if (has_just_failed) {
        store_failure(executor);
    }
    if (executor->is_unsettled) {
        wits_unsettle(columns, executor->index);
    }
    columns->lifecycles[executor->index] = (uint8_t)(run->lifecycle | (executor->is_paused ? WITS_IS_PAUSED : 0));
    return has_just_failed;
}
