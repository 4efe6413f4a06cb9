// The tree-walking evaluator for one instance, and the messages for its faults.
#include "expr/evaluate.h"

#include "base/error.h"

WITS_INLINE wits_cell apply_in_frame(wits_frame* frame, wits_op op, wits_cell a, wits_cell b) {
    wits_cell result = {0};
    wits_fault fault = wits_apply(op, a, b, &result);
    if (fault) {
        wits_note_fault(frame, fault, -1, 0);
    }
    return result;
}

// A game may write any int to a bool's cell.
WITS_INLINE wits_cell as_typed(wits_cell cell, const wits_node* node) {
    return node->type == WITS_BOOL ? (wits_cell){cell.i != 0} : cell;
}

WITS_INLINE wits_cell* touch_cell(const wits_frame* frame, const wits_node* node, int cell, bool is_write) {
    if (frame->touch) {
        frame->touch(frame, (int)(node - frame->program->nodes.items), cell, is_write);
    }
    return wits_frame_cell(frame, cell);
}

// Most operands are constants or cells, which are not worth a call.
WITS_INLINE wits_cell evaluate_operand(wits_frame* frame, int number) {
    if (number < 0) {
        return (wits_cell){0};
    }
    const wits_node* node = &frame->program->nodes.items[number];
    if (node->op == WITS_OP_CONSTANT) {
        return node->value;
    }
    return node->op == WITS_OP_CELL ? as_typed(*touch_cell(frame, node, node->value.i, false), node)
                                    : wits_evaluate(frame, number);
}

WITS_INLINE int find_index(wits_frame* frame, const wits_node* node) {
    const wits_symbol* symbol = &frame->program->symbols.items[node->value.i];
    int32_t index = evaluate_operand(frame, node->a).i;
    if (index < 0 || index >= symbol->length) {
        wits_note_fault(frame, WITS_FAULT_INDEX, node->value.i, index);
        index = 0;
    }
    return index;
}

int wits_find_index(wits_frame* frame, const wits_node* node) {
    return find_index(frame, node);
}

static wits_cell read_element(wits_frame* frame, const wits_node* node) {
    const wits_symbol* symbol = &frame->program->symbols.items[node->value.i];
    int index = find_index(frame, node);
    return symbol->reads ? *touch_cell(frame, node, symbol->cell + index, false)
                         : frame->program->values.items[symbol->start + index];
}

static wits_cell evaluate_store(wits_frame* frame, const wits_node* node) {
    const wits_symbol* symbol = &frame->program->symbols.items[node->value.i];
    if (symbol->is_wide) {
        wits_store_wide(frame, node);
        return (wits_cell){0};
    }
    const wits_node* place = &frame->program->nodes.items[node->a];
    int cell = place->op == WITS_OP_CELL ? place->value.i : symbol->cell + find_index(frame, place);
    wits_cell value = evaluate_operand(frame, node->b);
    if (node->c >= 0) {
        value = apply_in_frame(frame, (wits_op)node->c, *touch_cell(frame, place, cell, false), value);
    }
    if (!wits_symbol_admits(symbol, wits_frame_range(frame, symbol), value)) {
        wits_note_fault(frame, WITS_FAULT_RANGE, node->value.i, wits_cell_number(value, symbol->type));
    }
    if (!frame->fault) {
        *touch_cell(frame, place, cell, true) = value;
    }
    return value;
}

static wits_cell evaluate_host_call(wits_frame* frame, const wits_node* node) {
    wits_cell a = evaluate_operand(frame, node->a);
    wits_cell b = evaluate_operand(frame, node->b);
    wits_cell result = {0};
    if (!frame->fault) {
        frame->calling_node = (int)(node - frame->program->nodes.items);
        wits_note_fault(frame, frame->call(frame, node->value.i, a, b, &result), -1, 0);
    }
    return result;
}

static wits_cell evaluate_loop(wits_frame* frame, const wits_node* node) {
    int32_t first = evaluate_operand(frame, node->a).i;
    int32_t last = evaluate_operand(frame, node->b).i;
    wits_open_loop(frame);
    wits_cell result = {node->op == WITS_OP_ALL};
    for (int64_t counter = first; counter <= last && !frame->fault; counter++) {
        wits_begin_pass(frame, node, (int32_t)counter);
        wits_cell term = evaluate_operand(frame, node->c);
        if (node->op == WITS_OP_SUM) {
            result =
                apply_in_frame(frame, node->type == WITS_FLOAT ? WITS_OP_FLOAT_ADD : WITS_OP_INT_ADD, result, term);
        } else if (term.i != result.i) {
            result = term;
            break;
        }
    }
    frame->open_loops--;
    return result;
}

wits_cell wits_evaluate(wits_frame* frame, int node) {
    const wits_node* self = &frame->program->nodes.items[node];
    if (self->op >= WITS_OP_NOT) {
        wits_cell a = evaluate_operand(frame, self->a);
        wits_cell b = evaluate_operand(frame, self->b);
        return apply_in_frame(frame, self->op, a, b);
    }
    switch (self->op) {
    case WITS_OP_CONSTANT: return self->value;
    case WITS_OP_LOCAL: return (wits_cell){frame->locals[self->value.i]};
    case WITS_OP_CELL: return as_typed(*touch_cell(frame, self, self->value.i, false), self);
    case WITS_OP_ELEMENT: return as_typed(read_element(frame, self), self);
    case WITS_OP_STORE: return evaluate_store(frame, self);
    case WITS_OP_HOST: return evaluate_host_call(frame, self);
    case WITS_OP_AND: return (wits_cell){evaluate_operand(frame, self->a).i && evaluate_operand(frame, self->b).i};
    case WITS_OP_OR: return (wits_cell){evaluate_operand(frame, self->a).i || evaluate_operand(frame, self->b).i};
    case WITS_OP_IF: return evaluate_operand(frame, evaluate_operand(frame, self->a).i ? self->b : self->c);
    default: return self->op <= WITS_OP_SUM ? evaluate_loop(frame, self) : wits_evaluate_from_wide(frame, self);
    }
}

static const char* fault_text(wits_fault fault) {
    switch (fault) {
    case WITS_FAULT_ZERO_DIVISOR: return "division by zero";
    case WITS_FAULT_OVERFLOW: return "overflow: the result does not fit in an int";
    case WITS_FAULT_NEGATIVE_EXPONENT: return "an int has no negative power; make the base a float";
    case WITS_FAULT_NEGATIVE_BASE: return "a negative number has no fractional power";
    case WITS_FAULT_NEGATIVE_ROOT: return "a negative number has no square root";
    case WITS_FAULT_NOT_FINITE: return "overflow: the result is not a finite number";
    case WITS_FAULT_LONG_LOOP: return "a loop ran past the limit of 4 million operations";
    case WITS_FAULT_BOUNDS: return "the bounds must be finite, with the lower one first";
    default: return "a function has no value here";
    }
}

wits_status wits_fail_fault(const wits_frame* frame, wits_status status, wits_source source, wits_error* error) {
    const wits_program* program = frame->program;
    if (frame->fault == WITS_FAULT_RANGE) {
        wits_limits range = wits_frame_range(frame, &program->symbols.items[frame->fault_symbol]);
        return wits_fail_range(program, frame->fault_symbol, range, frame->fault_value, status, source, error);
    }
    if (frame->fault == WITS_FAULT_INDEX) {
        return wits_fail_at(error, status, source, "index %.0f is out of bounds: '%s' goes from 0 to %d",
                            frame->fault_value, program->names.list.items[frame->fault_symbol],
                            program->symbols.items[frame->fault_symbol].length - 1);
    }
    if (frame->fault == WITS_FAULT_UNFIT) {
        return wits_fail_at(error, status, source, "%.15g %s", frame->fault_value,
                            frame->fault_value == floor(frame->fault_value) ? "does not fit in 32 bits"
                                                                            : "is used where a whole number is needed");
    }
    return wits_fail_at(error, status, source, "%s", fault_text(frame->fault));
}
