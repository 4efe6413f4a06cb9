// Runs the interpreter on an instance from the columns, with game time and its own random stream as its fate.
#include "chart/instances.h"

#include <string.h>

enum {
    MOST_WAKES_IN_A_STEP = 1000000
};

// As a float, 0.1 is a little over a tenth, so three ticks at 30 Hz would fall short of it. A time that is within
// rounding of a whole number of milliseconds, or of ticks at a common rate, is taken to mean exactly that.
static wits_time time_meant_by(float seconds) {
    static const wits_time units[] = {WITS_SECOND / 1000, WITS_SECOND / 720};
    wits_time time = wits_time_from_seconds(seconds);
    for (int i = 0; i < WITS_COUNT_OF(units); i++) {
        wits_time nearest = (time + units[i] / 2) / units[i] * units[i];
        if ((nearest > time ? nearest - time : time - nearest) <= time >> 23) {
            return nearest;
        }
    }
    return time;
}

static wits_time* due_of(const wits_driver* driver, const wits_rule* rule) {
    const wits_columns* columns = &driver->instances->columns;
    return &columns->dues[wits_column_at(columns, rule->timer, driver->index)];
}

static void start_game_timer(void* context, const wits_rule* rule, float seconds) {
    const wits_driver* driver = context;
    *due_of(driver, rule) = driver->now + time_meant_by(seconds);
}

static bool is_game_timer_due(void* context, const wits_rule* rule) {
    const wits_driver* driver = context;
    return *due_of(driver, rule) <= driver->now;
}

static wits_random* stream_of(const wits_driver* driver) {
    return &driver->instances->columns.randoms[driver->index];
}

static float draw_stream_float(void* driver, float low, float high) {
    return (float)(low + ((double)high - low) * wits_random_unit(stream_of(driver)));
}

static int32_t draw_stream_int(void* driver, int32_t low, int32_t high) {
    return (int32_t)(low + (int64_t)wits_random_below(stream_of(driver), (uint64_t)((int64_t)high - low + 1)));
}

static int draw_stream_weighted(void* driver, const float* weights, int count) {
    double total = 0;
    for (int i = 0; i < count; i++) {
        total += weights[i];
    }
    double left = total * wits_random_unit_double(stream_of(driver));
    int chosen = 0;
    for (int i = 0; i < count && left >= 0; i++) {
        chosen = weights[i] > 0 ? i : chosen;
        left -= weights[i];
    }
    return chosen;
}

static const wits_fate game_fate = {start_game_timer, is_game_timer_due, draw_stream_float, draw_stream_int,
                                    draw_stream_weighted};

bool wits_driver_init(wits_driver* driver, wits_instances* instances, uint32_t reported_kinds) {
    driver->instances = instances;
    driver->run.fate = &game_fate;
    driver->run.context = driver;
    driver->run.reported_kinds = reported_kinds;
    return wits_run_init(&driver->run, instances->chart, &instances->allocator);
}

static uint64_t* armed_word(const wits_columns* columns, int watch, int index) {
    return &columns->armed[wits_column_at(columns, watch, index) / WITS_WORD_BITS];
}

static uint64_t bit_of(int index) {
    return (uint64_t)1 << ((unsigned)index % WITS_WORD_BITS);
}

static void disarm_state(const wits_columns* columns, const wits_chart* chart, int state, int index) {
    for (int i = chart->states[state].eventless.first; i < chart->states[state].eventless.end; i++) {
        if (chart->rules.items[i].watch >= 0) {
            *armed_word(columns, chart->rules.items[i].watch, index) &= ~bit_of(index);
        }
    }
}

wits_run* wits_driver_load(wits_driver* driver, int index, wits_log* log) {
    const wits_instances* instances = driver->instances;
    const wits_columns* columns = &instances->columns;
    const wits_chart* chart = instances->chart;
    wits_run* run = &driver->run;
    driver->index = index;
    driver->now = instances->now;
    run->log = log;
    run->id = (wits_instance_id){(uint32_t)index, instances->slots.generations.items[index]};
    run->life = columns->lives[index];
    run->frame.cells = columns->cells;
    run->frame.stride = (size_t)columns->capacity;
    run->frame.instance = index;
    if (run->life == WITS_LIFE_NEW) {
        columns->unstarted[index / WITS_WORD_BITS] &= ~bit_of(index);
    }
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

// A timer on a rule with an event moves nothing by itself.
static wits_time next_wake(const wits_driver* driver) {
    const wits_run* run = &driver->run;
    const wits_chart* chart = run->chart;
    wits_time wake = WITS_NEVER;
    for (int slot = 0; slot < wits_chart_needs(chart, WITS_SLOTS) && run->life == WITS_LIFE_RUNNING; slot++) {
        if (run->active[slot] == WITS_NONE || !chart->states[run->active[slot]].has_timers) {
            continue;
        }
        wits_span rules = chart->states[run->active[slot]].eventless;
        for (int i = rules.first; i < rules.end; i++) {
            wits_time due = chart->rules.items[i].timer < 0 ? WITS_NEVER : *due_of(driver, &chart->rules.items[i]);
            wake = due > driver->now && due < wake ? due : wake;
        }
    }
    return wake;
}

void wits_driver_advance(wits_driver* driver, wits_time until) {
    wits_run_settle(&driver->run);
    wits_time wake = 0;
    for (int wakes = 0; driver->instances->columns.wakes && (wake = next_wake(driver)) <= until; wakes++) {
        if (wakes == MOST_WAKES_IN_A_STEP) {
            wits_run_abandon(&driver->run, "over a million timers fell due in one step");
        }
        driver->now = wake;
        wits_run_settle(&driver->run);
    }
}

static void arm_state(const wits_driver* driver, int state) {
    const wits_chart* chart = driver->run.chart;
    for (int i = chart->states[state].eventless.first; i < chart->states[state].eventless.end; i++) {
        const wits_rule* rule = &chart->rules.items[i];
        if (rule->watch >= 0 && wits_run_is_ready(&driver->run, rule)) {
            *armed_word(&driver->instances->columns, rule->watch, driver->index) |= bit_of(driver->index);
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
        if (run->life == WITS_LIFE_RUNNING) {
            arm_state(driver, state);
        }
        if (wits_is_leaf(chart, state)) {
            int lane = chart->states[state].holds[WITS_LANES].first;
            columns->leaves[wits_column_at(columns, lane, driver->index)] = (uint16_t)state;
        }
        run->active[slot] = WITS_NONE;
    }
    bool has_just_failed = run->life == WITS_LIFE_FAILED && columns->lives[driver->index] != WITS_LIFE_FAILED;
    if (has_just_failed) {
        store_failure(driver);
    }
    columns->lives[driver->index] = (uint8_t)run->life;
    return has_just_failed;
}
