// Runs the interpreter on an instance from the columns.
#include "chart/instances/instances.h"

#include <string.h>

enum {
    MOST_WAKES_IN_A_STEP = 1000000
};

bool wits_driver_init(wits_driver* driver, wits_instances* instances) {
    driver->instances = instances;
    driver->run.fate = &wits_game_fate;
    driver->run.context = driver;
    return wits_run_init(&driver->run, instances->chart, &instances->allocator);
}

static uint64_t* armed_word(const wits_columns* columns, int watch, int index) {
    return &columns->armed[wits_column_at(columns, watch, index) / WITS_WORD_BITS];
}

static void disarm_state(const wits_columns* columns, const wits_chart* chart, int state, int index) {
    for (int watch = chart->states[state].watches.first; watch < chart->states[state].watches.end; watch++) {
        *armed_word(columns, watch, index) &= ~wits_bit_of(index);
    }
}

wits_run* wits_driver_load(wits_driver* driver, int index, wits_log* log) {
    const wits_instances* instances = driver->instances;
    const wits_columns* columns = &instances->columns;
    const wits_chart* chart = instances->chart;
    wits_run* run = &driver->run;
    driver->index = index;
    driver->is_paused = columns->lives[index] & WITS_IS_PAUSED;
    driver->now = driver->is_paused ? 0 : instances->now;
    run->log = log;
    run->reported_kinds = instances->reported_kinds;
    run->tick = instances->tick;
    run->time = instances->now;
    run->id = (wits_instance_id){(uint32_t)index, instances->slots.generations.items[index]};
    run->life = wits_life_of(columns, index);
    run->frame.cells = columns->cells;
    run->frame.stride = (size_t)columns->capacity;
    run->frame.instance = index;
    driver->is_unsettled = columns->unsettled[index / WITS_WORD_BITS] & wits_bit_of(index);
    columns->unsettled[index / WITS_WORD_BITS] &= ~wits_bit_of(index);
    for (int lane = 0; lane < wits_chart_needs(chart, WITS_LANES); lane++) {
        uint16_t* leaf = &columns->leaves[wits_column_at(columns, lane, index)];
        int state = *leaf == WITS_NO_LEAF ? WITS_TOP : *leaf;
        for (; state != WITS_TOP; state = chart->states[state].parent) {
            run->active[wits_slot_of(chart, state)] = state;
            disarm_state(columns, chart, state, index);
        }
        *leaf = WITS_NO_LEAF;
    }
    return run;
}

static wits_time earlier_wake(const wits_driver* driver, const wits_timer* timer, wits_time wake) {
    wits_time due = *wits_driver_due(driver, timer);
    return timer->can_wake && due > driver->now && due < wake ? due : wake;
}

static wits_time next_wake(const wits_driver* driver) {
    const wits_run* run = &driver->run;
    const wits_chart* chart = run->chart;
    if (run->life != WITS_LIFE_RUNNING || driver->is_paused) {
        return WITS_NEVER;
    }
    const wits_outbox* outbox = chart->has_sends ? driver->instances->columns.outboxes[driver->index] : NULL;
    wits_time wake = outbox && outbox->count ? outbox->letters[0].due : WITS_NEVER;
    for (int slot = 0; slot < wits_chart_needs(chart, WITS_SLOTS); slot++) {
        wits_slice timers = run->active[slot] == WITS_NONE ? (wits_slice){0} : chart->states[run->active[slot]].timers;
        for (int i = timers.first; i < timers.end; i++) {
            wake = earlier_wake(driver, &chart->timers.items[i], wake);
        }
    }
    for (int i = 0; i < chart->clocks.count; i++) {
        wake = earlier_wake(driver, &chart->clocks.items[i], wake);
    }
    return wake;
}

// NULL if it is a clock or a sent event.
static const wits_timer* timer_due_at(const wits_driver* driver, wits_time wake) {
    const wits_chart* chart = driver->run.chart;
    for (int i = 0; i < chart->timers.count; i++) {
        const wits_timer* timer = &chart->timers.items[i];
        if (driver->run.active[wits_slot_of(chart, timer->state)] == timer->state &&
            *wits_driver_due(driver, timer) == wake) {
            return timer;
        }
    }
    return NULL;
}

void wits_driver_settle(wits_driver* driver) {
    driver->is_unsettled = false;
    wits_run_settle(&driver->run);
}

// Only a watch could tell that an input has changed.
wits_run* wits_driver_load_settled(wits_driver* driver, int index, wits_log* log) {
    wits_run* run = wits_driver_load(driver, index, log);
    if (driver->is_unsettled || run->chart->watches.count > 0) {
        wits_driver_settle(driver);
    }
    return run;
}

void wits_driver_advance(wits_driver* driver, wits_time until) {
    if (driver->is_paused) {
        return;
    }
    wits_driver_settle(driver);
    wits_time wake = 0;
    for (int wakes = 0; driver->instances->columns.wakes && (wake = next_wake(driver)) <= until; wakes++) {
        if (wakes == MOST_WAKES_IN_A_STEP) {
            wits_run_abandon(&driver->run, timer_due_at(driver, wake), "over a million timers fell due in one step");
        }
        driver->now = driver->run.time = wake;
        wits_run_settle(&driver->run);
    }
}

static void shift_due(wits_time* due, wits_time shift) {
    *due += *due == WITS_NEVER || *due == WITS_LONG_AGO ? 0 : shift;
}

void wits_driver_pause(wits_driver* driver, bool is_paused) {
    const wits_columns* columns = &driver->instances->columns;
    wits_time shift = (is_paused ? 0 : driver->instances->now) - driver->now;
    for (int timer = 0; timer < wits_timer_count(driver->run.chart); timer++) {
        shift_due(&columns->dues[wits_column_at(columns, timer, driver->index)], shift);
    }
    wits_outbox* outbox = columns->outboxes ? columns->outboxes[driver->index] : NULL;
    for (int i = 0; outbox && i < outbox->count; i++) {
        shift_due(&outbox->letters[i].due, shift);
    }
    driver->now += shift;
    driver->is_paused = is_paused;
}

static bool should_arm(const wits_run* run, const wits_watch* watch) {
    if (watch->timer < 0) {
        return wits_run_is_ready(run, &run->chart->rules.items[watch->rule]);
    }
    wits_timer_phase phase = run->fate->read_timer(run->context, &run->chart->timers.items[watch->timer]);
    return (phase != WITS_TIMER_IS_IDLE) == watch->is_break;
}

static void arm_state(const wits_driver* driver, int state) {
    const wits_chart* chart = driver->run.chart;
    for (int watch = chart->states[state].watches.first; watch < chart->states[state].watches.end; watch++) {
        if (should_arm(&driver->run, &chart->watches.items[watch])) {
            *armed_word(&driver->instances->columns, watch, driver->index) |= wits_bit_of(driver->index);
        }
    }
}

static void store_wake(const wits_driver* driver) {
    const wits_columns* columns = &driver->instances->columns;
    wits_time wake = next_wake(driver);
    wits_time* word_wake = &columns->word_wakes[driver->index / WITS_WORD_BITS];
    columns->wakes[driver->index] = wake;
    *word_wake = wake < *word_wake ? wake : *word_wake;
}

static void store_failure(const wits_driver* driver) {
    size_t size = strlen(driver->run.failure.message) + 1;
    wits_failure* failure = wits_allocate(&driver->instances->allocator, sizeof *failure + size, 1);
    if (failure) {
        failure->source = driver->run.failed_at;
        failure->unentered = driver->run.unentered;
        memcpy(failure->message, driver->run.failure.message, size);
    }
    driver->instances->columns.failures[driver->index] = failure;
}

bool wits_driver_store(wits_driver* driver) {
    const wits_columns* columns = &driver->instances->columns;
    wits_run* run = &driver->run;
    const wits_chart* chart = run->chart;
    if (columns->wakes) {
        store_wake(driver);
    }
    // Each slot is emptied for the next instance. Arming a rule looks only at its descendants, which come later.
    for (int slot = 0; slot < wits_chart_needs(chart, WITS_SLOTS); slot++) {
        int state = run->active[slot];
        if (state == WITS_NONE) {
            continue;
        }
        if (run->life == WITS_LIFE_RUNNING && !driver->is_paused) {
            arm_state(driver, state);
        }
        if (wits_is_leaf(chart, state)) {
            int lane = chart->states[state].holds[WITS_LANES].first;
            columns->leaves[wits_column_at(columns, lane, driver->index)] = (uint16_t)state;
        }
        run->active[slot] = WITS_NONE;
    }
    bool has_just_failed = run->life == WITS_LIFE_FAILED && wits_life_of(columns, driver->index) != WITS_LIFE_FAILED;
    if (has_just_failed) {
        store_failure(driver);
    }
    if (driver->is_unsettled) {
        wits_unsettle(columns, driver->index);
    }
    columns->lives[driver->index] = (uint8_t)(run->life | (driver->is_paused ? WITS_IS_PAUSED : 0));
    return has_just_failed;
}
