// Getters and setters of instances. None of them runs the interpreter.
#include "chart/instances/instances.h"

#include "base/error.h"

static wits_cell* column_of_symbol(const wits_instances* instances, const wits_symbol* symbol, int element) {
    const wits_columns* columns = &instances->columns;
    return columns->cells ? &columns->cells[wits_column_at(columns, symbol->cell + element, 0)] : NULL;
}

// Recomputes the values that derive from params. A param that the game has set is kept, and so is a written input or
// var whose start value has not changed.
static wits_status derive_again(wits_frame* before, wits_frame* after, bool with_starts, wits_error* error) {
    const wits_program* program = after->program;
    for (int i = 0; i < program->derivations.count; i++) {
        const wits_derivation* derivation = &program->derivations.items[i];
        const wits_symbol* symbol = &program->symbols.items[derivation->symbol];
        if (derivation->is_start
                ? !with_starts
                : symbol->reads == WITS_READS_PARAM && wits_frame_cell(after, wits_was_set_cell(symbol))->i) {
            continue;
        }
        before->locals[0] = after->locals[0] = derivation->index;
        double value = wits_evaluate_number(after, derivation->node);
        if (after->fault || !isfinite(value)) {
            wits_error cause = {.message = "the value is too large for a float"};
            if (after->fault) {
                wits_fail_fault(after, WITS_INVALID, (wits_source){0}, &cause);
            }
            return wits_fail(error, WITS_INVALID, "with that value, '%s' cannot be worked out: %s",
                             program->names.list.items[derivation->symbol], cause.message);
        }
        if (value == wits_evaluate_number(before, derivation->node)) {
            continue;
        }
        if (derivation->is_start) {
            wits_frame_put(after, symbol, derivation->index, value);
        } else {
            wits_cell_from_number(value, symbol->type, wits_frame_cell(after, derivation->cell));
        }
    }
    return WITS_OK;
}

wits_status wits_instances_put_param(wits_instances* instances, int index, const wits_symbol* param, int element,
                                     double value, wits_error* error) {
    const wits_program* program = &instances->chart->program;
    wits_frame before = wits_columns_frame(&instances->columns, index);
    before.program = program;
    // The derived values are tried out on a copy.
    wits_frame after = program->derivations.count
                           ? (wits_frame){.program = program, .cells = instances->spare_cells, .stride = 1}
                           : before;
    int copied = program->derivations.count ? program->starts.count : 0;
    for (int i = 0; i < copied; i++) {
        after.cells[i] = *wits_frame_cell(&before, i);
    }
    wits_frame_put(&after, param, element, value);
    wits_frame_cell(&after, wits_was_set_cell(param))->i = 1;
    wits_status status =
        derive_again(&before, &after, wits_lifecycle_of(&instances->columns, index) == WITS_LIFECYCLE_NEW, error);
    for (int i = 0; !status && i < copied; i++) {
        *wits_frame_cell(&before, i) = after.cells[i];
    }
    return status;
}

static const wits_symbol* find_writable(const wits_chart* chart, wits_name_kind kind, int number, int element,
                                        wits_error* error) {
    const char* name = wits_chart_name(chart, kind, number);
    const wits_symbol* symbol = wits_chart_symbol(chart, kind, number, element);
    if (kind != WITS_INPUT && kind != WITS_VAR && kind != WITS_PARAM) {
        wits_fail(error, WITS_INVALID, "only an input, a var or a param can be set");
    } else if (!name) {
        wits_fail(error, WITS_INVALID, "the chart '%s' has no %s number %d", chart->title, wits_kind_text((int)kind),
                  number);
    } else if (!symbol) {
        wits_fail(error, WITS_INVALID, "the %s '%s' has no element %d", wits_kind_text((int)kind), name, element);
    } else if (!symbol->reads) {
        wits_fail(error, WITS_INVALID,
                  "the param '%s' is the same for all instances; name it in the chart's varying_params", name);
    } else {
        return symbol;
    }
    return NULL;
}

wits_status wits_instances_set(wits_instances* instances, wits_instance_id id, wits_name_kind kind, int number,
                               int element, double value, wits_error* error) {
    if (!wits_instances_hold(instances, id)) {
        return wits_fail_stale_instance(error);
    }
    const wits_chart* chart = instances->chart;
    const wits_symbol* symbol = find_writable(chart, kind, number, element, error);
    if (!symbol) {
        return WITS_INVALID;
    }
    if (!wits_symbol_can_hold(symbol, value)) {
        return wits_fail(error, WITS_INVALID, "'%s' needs %s, not %.10g", wits_chart_name(chart, kind, number),
                         wits_type_text(symbol->type), value);
    }
    wits_frame frame = wits_columns_frame(&instances->columns, (int)id.index);
    wits_limits range = wits_frame_range(&frame, symbol);
    if (!wits_symbol_admits_number(symbol, range, value)) {
        return wits_fail_range(&chart->program, chart->entries[kind].items[number].symbol, range, value, WITS_INVALID,
                               (wits_source){0}, error);
    }
    // A step polls the guards on inputs, so an input needs no dirty bit.
    if (kind != WITS_INPUT) {
        wits_unsettle(&instances->columns, (int)id.index);
    }
    if (kind == WITS_PARAM) {
        return wits_instances_put_param(instances, (int)id.index, symbol, element, value, error);
    }
    wits_frame_put(&frame, symbol, element, value);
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
        return symbol ? wits_chart_value(instances->chart, kind, number, element) : 0;
    }
    wits_frame frame = wits_columns_frame(&instances->columns, (int)id.index);
    return wits_frame_number(&frame, symbol, element);
}

int wits_instances_state(const wits_instances* instances, wits_instance_id id) {
    int leaf = wits_instances_hold(instances, id) ? instances->columns.leaves[id.index] : WITS_NO_LEAF;
    return leaf == WITS_NO_LEAF ? -1 : leaf;
}

int wits_instances_leaves(const wits_instances* instances, wits_instance_id id, int* leaves, int capacity) {
    int regions = wits_instances_hold(instances, id) ? wits_chart_needs(instances->chart, WITS_REGIONS) : 0;
    int count = 0;
    for (int region = 0; region < regions; region++) {
        int leaf = instances->columns.leaves[wits_column_at(&instances->columns, region, (int)id.index)];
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

wits_time wits_instances_time_left(const wits_instances* instances, wits_instance_id id, int rule) {
    const wits_chart* chart = wits_instances_chart(instances);
    if (rule < 0 || rule >= wits_chart_rule_count(chart) ||
        !wits_instances_is_in(instances, id, chart->rules.items[rule].source)) {
        return -1;
    }
    const wits_columns* columns = &instances->columns;
    wits_time now = wits_instances_is_paused(instances, id) ? 0 : instances->now;
    wits_time latest = now;
    for (int i = chart->rules.items[rule].timers.first; i < chart->rules.items[rule].timers.end; i++) {
        wits_time due = columns->deadlines[wits_column_at(columns, chart->timers.items[i].number, (int)id.index)];
        latest = due > latest ? due : latest;
    }
    return latest == WITS_NEVER ? -1 : latest - now;
}

typedef struct guard_probe {
    const wits_instances* instances;
    wits_instance_id id;
    bool is_open;
} guard_probe;

// Like wits_run_function, but it reads the columns and draws no random numbers.
static wits_fault answer_guard_probe(const wits_frame* frame, int function, wits_cell a, wits_cell b,
                                     wits_cell* result) {
    guard_probe* self = frame->context;
    const wits_instances* instances = self->instances;
    (void)b;
    if (function == WITS_FUNCTION_IN || function == WITS_FUNCTION_SCRIPT_IN) {
        return wits_give_int(wits_instances_is_in(instances, self->id, a.i), result);
    }
    if (function == WITS_FUNCTION_HAS_PASSED || function == WITS_FUNCTION_HAS_NOT_PASSED) {
        int timer = instances->chart->clocks.items[a.i].number;
        wits_time due = instances->columns.deadlines[wits_column_at(&instances->columns, timer, frame->instance)];
        bool has_passed = due <= (wits_instances_is_paused(instances, self->id) ? 0 : instances->now);
        return wits_give_int(has_passed == (function == WITS_FUNCTION_HAS_PASSED), result);
    }
    self->is_open = true;
    return WITS_FAULT_BOUNDS;
}

wits_condition wits_instances_condition(const wits_instances* instances, wits_instance_id id, int rule) {
    const wits_chart* chart = wits_instances_hold(instances, id) ? instances->chart : NULL;
    if (!chart || rule < 0 || rule >= chart->rules.count || chart->rules.items[rule].when.node < 0) {
        return WITS_CONDITION_NONE;
    }
    guard_probe self = {instances, id, false};
    wits_frame frame = wits_columns_frame(&instances->columns, (int)id.index);
    frame.program = &chart->program;
    frame.call = answer_guard_probe;
    frame.context = &self;
    bool holds = wits_evaluate(&frame, chart->rules.items[rule].when.node).i != 0;
    return self.is_open  ? WITS_CONDITION_OPEN
           : frame.fault ? WITS_CONDITION_FAULT
           : holds       ? WITS_CONDITION_TRUE
                         : WITS_CONDITION_FALSE;
}

bool wits_instances_is_paused(const wits_instances* instances, wits_instance_id id) {
    return wits_instances_hold(instances, id) && (instances->columns.lifecycles[id.index] & WITS_IS_PAUSED);
}

wits_status wits_instances_failure(const wits_instances* instances, wits_instance_id id, wits_error* error) {
    if (!wits_instances_hold(instances, id)) {
        return wits_fail_stale_instance(error);
    }
    bool has_failed = wits_lifecycle_of(&instances->columns, (int)id.index) == WITS_LIFECYCLE_FAILED;
    return has_failed ? wits_instances_reason(instances, (int)id.index, error) : WITS_OK;
}
