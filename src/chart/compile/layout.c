// Storage layout: the slots, regions and timers of each state, and the cells that an instance needs beyond its
// variables.
#include "chart/compile/compile.h"

#include "base/maths.h"

enum {
    MAX_INSTANCE_CELLS = 1 << 20
};

static bool needs_duration_cell(const wits_chart* chart, const wits_timer* timer) {
    return timer->kind != WITS_TIMER_AFTER && chart->program.nodes.items[timer->time.node].op != WITS_OP_CONSTANT;
}

// Assigns a state its own resources, starting at `first`, and returns the next free number.
static int assign_own_resources(wits_chart* chart, int number, wits_resource resource, int first) {
    const wits_state* state = &chart->states[number];
    switch (resource) {
    case WITS_SLOTS: return first + (number != WITS_TOP);
    case WITS_REGIONS: return first + wits_is_leaf(chart, number);
    case WITS_ACTIVITIES: return first + (state->activity >= 0);
    default: break;
    }
    for (int i = state->timers.first; i < state->timers.end; i++) {
        wits_timer* timer = &chart->timers.items[i];
        if (resource == WITS_TIMERS) {
            timer->number = first++;
        } else if (needs_duration_cell(chart, timer)) {
            timer->cell = chart->program.starts.count + first++;
        }
    }
    return first;
}

static int assign_resources(wits_chart* chart, int number, wits_resource resource, int first) {
    wits_state* state = &chart->states[number];
    int own_end = assign_own_resources(chart, number, resource, first);
    int end = own_end;
    WITS_EACH_CHILD(child, chart, number) {
        end = wits_maxi(end,
                        assign_resources(chart, child, resource, state->kind == WITS_STATE_PARALLEL ? end : own_end));
    }
    // A history needs no resources. It gets its parent's numbers, so testing whether it is active needs no special
    // case.
    for (int history = state->history; history != WITS_NONE; history = chart->states[history].history) {
        chart->states[history].holds[resource] = (wits_index_range){first, first};
    }
    state->holds[resource] = (wits_index_range){first, end};
    return end;
}

static bool add_own_cells(wits_compiler* compiler, int count, int32_t start) {
    wits_program* program = &compiler->chart->program;
    if (count > MAX_INSTANCE_CELLS - program->starts.count) {
        wits_fail_at(&compiler->error, WITS_TOO_LARGE, wits_part_of(compiler, WITS_TOP)->name.source,
                     "an instance can hold up to %d values, with its times and histories", MAX_INSTANCE_CELLS);
        return false;
    }
    bool has_room = WITS_RESERVE(compiler->allocator, program->starts, program->starts.count + count);
    for (int i = 0; has_room && i < count; i++) {
        program->starts.items[program->starts.count++].i = start;
    }
    return wits_has_room(compiler, has_room);
}

bool wits_compile_layout(wits_compiler* compiler) {
    wits_chart* chart = compiler->chart;
    for (int resource = 0; resource < WITS_RESOURCES; resource++) {
        assign_resources(chart, WITS_TOP, (wits_resource)resource, 0);
    }
    // The top has no slot. Numbering it just before its children lets code treat it as any other state.
    chart->states[WITS_TOP].holds[WITS_SLOTS].first = -1;
    for (int i = 0; i < chart->clocks.count; i++) {
        chart->clocks.items[i].number = wits_chart_needs(chart, WITS_TIMERS) + i;
    }

    int activities = wits_chart_needs(chart, WITS_ACTIVITIES);
    chart->first_own_cell = chart->program.starts.count;
    bool is_sound = add_own_cells(compiler, wits_chart_needs(chart, WITS_DURATIONS), 0);
    chart->token_counter = activities ? chart->program.starts.count : -1;
    chart->first_token = chart->program.starts.count + 1;
    is_sound = is_sound && add_own_cells(compiler, activities ? activities + 1 : 0, 0);
    for (int state = 0; is_sound && state < chart->states[WITS_TOP].end; state++) {
        chart->states[state].history_cell = chart->program.starts.count;
        is_sound =
            !wits_is_history(chart, state) || add_own_cells(compiler, wits_history_size(chart, state), WITS_NONE);
    }
    return is_sound;
}
