// Reading instances and writing their inputs, which runs nothing.
#include "chart/instances.h"

#include "base/error.h"

static wits_cell* column_of_symbol(const wits_instances* instances, const wits_symbol* symbol, int element) {
    const wits_columns* columns = &instances->columns;
    return columns->cells ? &columns->cells[wits_column_at(columns, symbol->cell + element, 0)] : NULL;
}

wits_status wits_instances_set(wits_instances* instances, wits_instance_id id, int input, int element, double value,
                               wits_error* error) {
    if (!wits_instances_hold(instances, id)) {
        return wits_fail_stale_instance(error);
    }
    const wits_chart* chart = instances->chart;
    const char* name = wits_chart_name(chart, WITS_INPUT, input);
    const wits_symbol* symbol = wits_chart_symbol(chart, WITS_INPUT, input, element);
    if (!symbol) {
        return name ? wits_fail(error, WITS_INVALID, "the input '%s' has no element %d", name, element)
                    : wits_fail(error, WITS_INVALID, "the chart '%s' has no input number %d", chart->title, input);
    }
    wits_cell cell;
    if (!wits_cell_from_number(value, symbol->type, &cell)) {
        return wits_fail(error, WITS_INVALID, "'%s' needs %s, not %.10g", name, wits_type_text(symbol->type), value);
    }
    if (!wits_symbol_admits(symbol, cell)) {
        return wits_fail_range(&chart->program, chart->entries[WITS_INPUT].items[input].symbol, value, WITS_INVALID,
                               (wits_source){0}, error);
    }
    column_of_symbol(instances, symbol, element)[id.index] = cell;
    return WITS_OK;
}

static void* input_column(const wits_instances* instances, int input, int element, bool is_float) {
    const wits_symbol* symbol = instances ? wits_chart_symbol(instances->chart, WITS_INPUT, input, element) : NULL;
    return symbol && (symbol->type == WITS_FLOAT) == is_float ? column_of_symbol(instances, symbol, element) : NULL;
}

float* wits_instances_floats(wits_instances* instances, int input, int element) {
    return input_column(instances, input, element, true);
}

int32_t* wits_instances_ints(wits_instances* instances, int input, int element) {
    return input_column(instances, input, element, false);
}

double wits_instances_get(const wits_instances* instances, wits_instance_id id, wits_name_kind kind, int number,
                          int element) {
    bool is_held = wits_instances_hold(instances, id);
    const wits_symbol* symbol = is_held ? wits_chart_symbol(instances->chart, kind, number, element) : NULL;
    if (!symbol || !symbol->reads) {
        return 0;
    }
    return wits_cell_number(column_of_symbol(instances, symbol, element)[id.index], symbol->type);
}

int wits_instances_state(const wits_instances* instances, wits_instance_id id) {
    int leaf = wits_instances_hold(instances, id) ? instances->columns.leaves[id.index] : WITS_NO_LEAF;
    return leaf == WITS_NO_LEAF ? -1 : leaf;
}

int wits_instances_leaves(const wits_instances* instances, wits_instance_id id, int* leaves, int capacity) {
    int lanes = wits_instances_hold(instances, id) ? wits_chart_needs(instances->chart, WITS_LANES) : 0;
    int count = 0;
    for (int lane = 0; lane < lanes; lane++) {
        int leaf = instances->columns.leaves[wits_column_at(&instances->columns, lane, (int)id.index)];
        if (leaf != WITS_NO_LEAF && leaves && count < capacity) {
            leaves[count] = leaf;
        }
        count += leaf != WITS_NO_LEAF;
    }
    return count;
}

bool wits_instances_is_in(const wits_instances* instances, wits_instance_id id, int state) {
    return wits_instances_hold(instances, id) && state >= 0 && state < instances->chart->states[WITS_TOP].end &&
           wits_columns_is_in(&instances->columns, instances->chart, (int)id.index, state);
}

uint32_t wits_instances_token(const wits_instances* instances, wits_instance_id id, int state) {
    if (!wits_instances_is_in(instances, id, state) || instances->chart->states[state].activity < 0) {
        return 0;
    }
    wits_frame frame = wits_columns_frame(&instances->columns, (int)id.index);
    uint32_t token = (uint32_t)wits_token_cell(instances->chart, &frame, state)->i;
    return token & WITS_TOKEN_UNDER_WAY ? token : 0;
}

wits_status wits_instances_failure(const wits_instances* instances, wits_instance_id id, wits_error* error) {
    if (!wits_instances_hold(instances, id)) {
        return wits_fail_stale_instance(error);
    }
    bool has_failed = instances->columns.lives[id.index] == WITS_LIFE_FAILED;
    return has_failed ? wits_instances_reason(instances, (int)id.index, error) : WITS_OK;
}

// Values are hashed by what they mean, since a game may write any NaN, and any int for true.
static uint64_t hash_cells(uint64_t hash, const wits_instances* instances, int index) {
    const wits_program* program = &instances->chart->program;
    wits_frame frame = wits_columns_frame(&instances->columns, index);
    for (int i = 0; i < program->symbols.count; i++) {
        const wits_symbol* symbol = &program->symbols.items[i];
        for (int element = 0; symbol->reads && element < wits_symbol_cells(symbol); element++) {
            wits_cell cell = *wits_frame_cell(&frame, symbol->cell + element);
            bool is_nan = symbol->type == WITS_FLOAT && isnan(cell.f);
            hash = wits_hash_int(hash, is_nan ? -1 : symbol->type == WITS_BOOL ? cell.i != 0 : cell.i);
        }
    }
    for (int cell = program->cell_count; cell < wits_chart_cell_count(instances->chart); cell++) {
        hash = wits_hash_int(hash, wits_frame_cell(&frame, cell)->i);
    }
    return hash;
}

// The timers of states that have been left mean nothing, so they are not hashed.
static uint64_t hash_lane(uint64_t hash, const wits_instances* instances, int lane, int index) {
    const wits_chart* chart = instances->chart;
    const wits_columns* columns = &instances->columns;
    int leaf = columns->leaves[wits_column_at(columns, lane, index)];
    hash = wits_hash_int(hash, leaf);
    bool is_timed = leaf != WITS_NO_LEAF && columns->lives[index] == WITS_LIFE_RUNNING;
    for (int state = is_timed ? leaf : WITS_TOP; state != WITS_TOP; state = chart->states[state].parent) {
        for (int i = chart->states[state].eventless.first; i < chart->states[state].eventful.end; i++) {
            int timer = chart->rules.items[i].timer;
            hash = timer < 0 ? hash : wits_hash_int(hash, columns->dues[wits_column_at(columns, timer, index)]);
        }
    }
    return hash;
}

uint64_t wits_instances_hash(const wits_instances* instances) {
    if (!instances) {
        return 0;
    }
    const wits_columns* columns = &instances->columns;
    uint64_t hash = wits_hash_int(0, instances->now);
    for (int index = 0; index < instances->slots.generations.count; index++) {
        hash = wits_hash_int(hash, instances->slots.generations.items[index]);
        if (!wits_slots_is_live(&instances->slots, index)) {
            continue;
        }
        hash = hash_cells(wits_hash_int(hash, columns->lives[index]), instances, index);
        hash = columns->randoms ? wits_hash_int(hash, (int64_t)columns->randoms[index].state) : hash;
        for (int lane = 0; lane < wits_chart_needs(instances->chart, WITS_LANES); lane++) {
            hash = hash_lane(hash, instances, lane, index);
        }
    }
    return hash;
}
