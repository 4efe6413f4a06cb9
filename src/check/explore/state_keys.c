// Packs and unpacks keys. A key is a row of ints: the lifecycle, a leaf for each region, the cells, a phase for each
// timer, and the sent events. Dead values are zeroed, so that instances that will behave alike share a key.
#include "check/explore/checker.h"

typedef struct key_layout {
    int leaves, cells, phases, sends, size;
} key_layout;

static key_layout layout_of(const wits_chart* chart) {
    key_layout layout = {.leaves = 1};
    layout.cells = layout.leaves + wits_chart_needs(chart, WITS_REGIONS);
    layout.phases = layout.cells + chart->program.starts.count;
    layout.sends = layout.phases + wits_timer_count(chart);
    layout.size = layout.sends + (chart->has_sends ? 2 * WITS_MAX_CHECKED_SENDS : 0);
    return layout;
}

int wits_key_words(const wits_chart* chart) {
    return (layout_of(chart).size + 1) / 2;
}

static int32_t get_int(const uint64_t* key, int place) {
    return (int32_t)(uint32_t)(key[place / 2] >> place % 2 * 32);
}

static void put_int(uint64_t* key, int place, int32_t value) {
    WITS_ASSERT(get_int(key, place) == 0);
    key[place / 2] |= (uint64_t)(uint32_t)value << place % 2 * 32;
}

static bool is_kept(const wits_checker* checker, int symbol) {
    return checker->chart->program.symbols.items[symbol].is_writable &&
           !(checker->ignores_irrelevant && checker->uses.is_irrelevant[symbol]);
}

static void pack_state(const wits_checker* checker, key_layout layout, int number) {
    const wits_chart* chart = checker->chart;
    const wits_state* state = &chart->states[number];
    const wits_cell* cells = checker->run.frame.cells;
    if (wits_is_leaf(chart, number)) {
        put_int(checker->scratch, layout.leaves + state->holds[WITS_REGIONS].first, number + 1);
    }
    if (state->activity >= 0) {
        int cell = chart->first_token + state->holds[WITS_ACTIVITIES].first;
        put_int(checker->scratch, layout.cells + cell, cells[cell].i & WITS_TOKEN_FLAGS);
    }
    for (int i = state->timers.first; i < state->timers.end; i++) {
        const wits_timer* timer = &chart->timers.items[i];
        put_int(checker->scratch, layout.phases + timer->number, (int32_t)checker->timers[timer->number].phase);
        if (timer->cell >= 0) {
            put_int(checker->scratch, layout.cells + timer->cell, cells[timer->cell].i);
        }
    }
}

static void pack_cells(const wits_checker* checker, key_layout layout) {
    const wits_chart* chart = checker->chart;
    const wits_cell* cells = checker->run.frame.cells;
    for (int i = 0; i < chart->program.symbols.count; i++) {
        const wits_symbol* symbol = &chart->program.symbols.items[i];
        for (int cell = symbol->cell; is_kept(checker, i) && cell < symbol->cell + wits_symbol_cells(symbol); cell++) {
            put_int(checker->scratch, layout.cells + cell, cells[cell].i);
        }
    }
    // The cells of histories come last.
    for (int cell = chart->states[0].history_cell; cell < chart->program.starts.count; cell++) {
        put_int(checker->scratch, layout.cells + cell, cells[cell].i);
    }
}

void wits_key_pack(const wits_checker* checker) {
    const wits_chart* chart = checker->chart;
    key_layout layout = layout_of(chart);
    memset(checker->scratch, 0, (size_t)checker->keys.words * sizeof(uint64_t));
    put_int(checker->scratch, 0, (int32_t)checker->run.lifecycle);
    for (int slot = 0; slot < wits_chart_needs(chart, WITS_SLOTS); slot++) {
        if (checker->run.active[slot] != WITS_NONE) {
            pack_state(checker, layout, checker->run.active[slot]);
        }
    }
    pack_cells(checker, layout);
    if (checker->run.lifecycle != WITS_LIFECYCLE_RUNNING) {
        return;
    }
    for (int i = 0; i < chart->clocks.count; i++) {
        put_int(checker->scratch, layout.phases + chart->clocks.items[i].number,
                (int32_t)checker->timers[chart->clocks.items[i].number].phase);
    }
    for (int i = 0; i < checker->send_count; i++) {
        put_int(checker->scratch, layout.sends + 2 * i, checker->timers[wits_timer_count(chart) + i].event + 1);
        put_int(checker->scratch, layout.sends + 2 * i + 1, checker->timers[wits_timer_count(chart) + i].id);
    }
}

static void unpack_cells(wits_checker* checker, key_layout layout, const uint64_t* key) {
    const wits_program* program = &checker->chart->program;
    wits_cell* cells = checker->run.frame.cells;
    for (int cell = 0; cell < program->starts.count; cell++) {
        cells[cell] = key && cell >= checker->chart->first_own_cell ? (wits_cell){get_int(key, layout.cells + cell)}
                                                                    : program->starts.items[cell];
    }
    for (int i = 0; key && i < program->symbols.count; i++) {
        const wits_symbol* symbol = &program->symbols.items[i];
        for (int cell = symbol->cell; is_kept(checker, i) && cell < symbol->cell + wits_symbol_cells(symbol); cell++) {
            cells[cell].i = get_int(key, layout.cells + cell);
        }
    }
}

static void unpack_timers(wits_checker* checker, key_layout layout, const uint64_t* key) {
    const wits_chart* chart = checker->chart;
    int running = 0;
    for (int i = 0; i < wits_timer_count(chart); i++) {
        bool is_clock = i >= wits_chart_needs(chart, WITS_TIMERS);
        wits_timer_phase phase = key        ? (wits_timer_phase)get_int(key, layout.phases + i)
                                 : is_clock ? WITS_TIMER_IS_DUE
                                            : WITS_TIMER_IS_IDLE;
        checker->timers[i] =
            (wits_abstract_timer){phase, .origin.earlier = phase == WITS_TIMER_IS_RUNNING ? ++running : 0};
    }
    checker->send_count = 0;
    for (int place = layout.sends; key && place < layout.size && get_int(key, place); place += 2) {
        checker->timers[wits_timer_count(chart) + checker->send_count++] = (wits_abstract_timer){
            WITS_TIMER_IS_RUNNING, {.earlier = ++running}, get_int(key, place) - 1, get_int(key, place + 1)};
    }
}

void wits_key_unpack(wits_checker* checker, int key) {
    const wits_chart* chart = checker->chart;
    const uint64_t* words = key < 0 ? NULL : wits_state_at(&checker->keys, key);
    key_layout layout = layout_of(chart);
    wits_run* run = &checker->run;
    run->lifecycle = words ? (wits_lifecycle)get_int(words, 0) : WITS_LIFECYCLE_NEW;
    for (int slot = 0; slot < wits_chart_needs(chart, WITS_SLOTS); slot++) {
        run->active[slot] = WITS_NONE;
    }
    for (int place = layout.leaves; words && place < layout.cells; place++) {
        for (int state = get_int(words, place) - 1; state != WITS_TOP; state = chart->states[state].parent) {
            run->active[wits_slot_of(chart, state)] = state;
        }
    }
    unpack_cells(checker, layout, words);
    unpack_timers(checker, layout, words);
}

bool wits_key_has_running(const wits_checker* checker, int key, int timer) {
    key_layout layout = layout_of(checker->chart);
    int sent = timer - wits_timer_count(checker->chart);
    const uint64_t* words = wits_state_at(&checker->keys, key);
    return sent < 0 ? get_int(words, layout.phases + timer) == WITS_TIMER_IS_RUNNING
                    : get_int(words, layout.sends + 2 * sent) != 0;
}

bool wits_key_has_state(const wits_checker* checker, int key, int state) {
    const wits_chart* chart = checker->chart;
    int leaf = get_int(wits_state_at(&checker->keys, key),
                       layout_of(chart).leaves + chart->states[state].holds[WITS_REGIONS].first) -
               1;
    return leaf == state || (leaf >= 0 && wits_is_within(chart, leaf, state));
}
