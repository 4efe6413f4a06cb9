// Evaluates wide nodes, whose values are doubles. No result is ever infinite or NaN: that is a fault.
#include "expr/evaluate.h"

static double round_half_up(double value) {
    double below = floor(value);
    return value - below >= 0.5 ? below + 1 : below;
}

static wits_fault apply_wide(wits_op op, double a, double b, double* result) {
    if ((op == WITS_OP_INT_DIVIDE || op == WITS_OP_INT_REMAINDER) && b == 0) {
        return WITS_FAULT_ZERO_DIVISOR;
    }
    switch (op) {
    case WITS_OP_WIDEN: *result = wits_widen((float)a); return WITS_FAULT_NONE;
    case WITS_OP_INT_POWER: return wits_wide_power(a, b, result);
    case WITS_OP_SQRT: return a < 0 ? WITS_FAULT_NEGATIVE_ROOT : wits_wide_power(a, 0.5, result);
    case WITS_OP_FLOOR: *result = floor(a); break;
    case WITS_OP_CEIL: *result = ceil(a); break;
    case WITS_OP_ROUND: *result = round_half_up(a); break;
    case WITS_OP_TRUNC: *result = trunc(a); break;
    case WITS_OP_SIGN: *result = (a > 0) - (a < 0); break;
    case WITS_OP_INT_ADD: *result = a + b; break;
    case WITS_OP_INT_SUBTRACT: *result = a - b; break;
    case WITS_OP_INT_MULTIPLY: *result = a * b; break;
    case WITS_OP_INT_DIVIDE: *result = a / b; break;
    case WITS_OP_INT_REMAINDER: *result = fmod(a, b); break;
    case WITS_OP_INT_MIN: *result = a < b ? a : b; break;
    case WITS_OP_INT_MAX: *result = a > b ? a : b; break;
    case WITS_OP_INT_NEGATE: *result = -a; break;
    case WITS_OP_INT_ABS: *result = fabs(a); break;
    default: return WITS_FAULT_UNAVAILABLE;
    }
    return isfinite(*result) ? WITS_FAULT_NONE : WITS_FAULT_NOT_FINITE;
}

static double apply_wide_in_frame(wits_frame* frame, wits_op op, double a, double b) {
    double result = 0;
    wits_note_fault(frame, apply_wide(op, a, b, &result), -1, 0);
    return result;
}

static int find_wide_cell(wits_frame* frame, const wits_node* place) {
    return place->op == WITS_OP_CELL
               ? place->value.i
               : wits_element_cell(&frame->program->symbols.items[place->value.i], wits_find_index(frame, place));
}

static double evaluate_wide_sum(wits_frame* frame, const wits_node* node) {
    int32_t first = wits_evaluate(frame, node->a).i;
    int32_t last = wits_evaluate(frame, node->b).i;
    double sum = 0;
    wits_open_loop(frame);
    for (int64_t counter = first; counter <= last && !frame->fault; counter++) {
        wits_begin_pass(frame, node, (int32_t)counter);
        sum = apply_wide_in_frame(frame, WITS_OP_INT_ADD, sum, wits_evaluate_number(frame, node->c));
    }
    frame->open_loops--;
    return sum;
}

double wits_evaluate_number(wits_frame* frame, int node) {
    const wits_node* self = &frame->program->nodes.items[node];
    if (!self->is_wide) {
        return wits_cell_number(wits_evaluate(frame, node), self->type);
    }
    switch (self->op) {
    case WITS_OP_CONSTANT: return wits_constant_of(frame->program, self);
    case WITS_OP_CELL:
    case WITS_OP_ELEMENT: return wits_read_wide(wits_frame_cell(frame, find_wide_cell(frame, self)), frame->stride);
    case WITS_OP_IF: return wits_evaluate_number(frame, wits_evaluate(frame, self->a).i ? self->b : self->c);
    case WITS_OP_SUM: return evaluate_wide_sum(frame, self);
    default: break;
    }
    double a = wits_evaluate_number(frame, self->a);
    if (self->op == WITS_OP_AND || self->op == WITS_OP_OR) {
        return (a != 0) == (self->op == WITS_OP_AND) ? wits_evaluate_number(frame, self->b) : a;
    }
    return apply_wide_in_frame(frame, self->op, a, self->b < 0 ? 0 : wits_evaluate_number(frame, self->b));
}

static wits_cell narrow_number(wits_frame* frame, double value, wits_type type) {
    wits_cell cell;
    if (!wits_cell_from_number(value, type, &cell)) {
        wits_note_fault(frame, WITS_FAULT_UNFIT, -1, value);
    }
    return cell;
}

wits_cell wits_evaluate_from_wide(wits_frame* frame, const wits_node* node) {
    double a = wits_evaluate_number(frame, node->a);
    if (node->op == WITS_OP_NARROW) {
        return narrow_number(frame, a, node->type);
    }
    double b = wits_evaluate_number(frame, node->b);
    switch (node->op) {
    case WITS_OP_WIDE_LESS: return (wits_cell){a < b};
    case WITS_OP_WIDE_AT_MOST: return (wits_cell){a <= b};
    case WITS_OP_WIDE_MORE: return (wits_cell){a > b};
    case WITS_OP_WIDE_AT_LEAST: return (wits_cell){a >= b};
    case WITS_OP_WIDE_EQUAL: return (wits_cell){a == b};
    default: return (wits_cell){a != b};
    }
}

void wits_store_wide(wits_frame* frame, const wits_node* node) {
    const wits_symbol* symbol = &frame->program->symbols.items[node->value.i];
    wits_cell* place = wits_frame_cell(frame, find_wide_cell(frame, &frame->program->nodes.items[node->a]));
    double value = wits_evaluate_number(frame, node->b);
    if (node->c >= 0) {
        value = apply_wide_in_frame(frame, (wits_op)node->c, wits_read_wide(place, frame->stride), value);
    }
    if (!wits_symbol_admits_number(symbol, wits_frame_range(frame, symbol), value)) {
        wits_note_fault(frame, WITS_FAULT_RANGE, node->value.i, value);
    } else if (!wits_symbol_can_hold(symbol, value)) {
        wits_note_fault(frame, WITS_FAULT_UNFIT, -1, value);
    }
    if (!frame->fault) {
        wits_write_number(symbol, place, frame->stride, value);
    }
}
