// Builds wide (double precision) nodes, for a script and for any other operation on a wide value.
//
// As in ECMAScript, a script's bool counts as 0 or 1 where a number is needed.
#include "expr/parser.h"

#include "base/error.h"

#include <math.h>

static wits_node copy_of_node(const wits_parser* parser, int node) {
    return parser->program->nodes.items[node];
}

bool wits_needs_wide(const wits_parser* parser, int a, int b) {
    return !parser->status &&
           (parser->snippet.is_script || copy_of_node(parser, a).is_wide || copy_of_node(parser, b).is_wide);
}

int wits_emit_number(wits_parser* parser, wits_type type, double value) {
    wits_program* program = parser->program;
    wits_cell cell;
    if (type == WITS_INT && wits_cell_from_number(value, type, &cell)) {
        return wits_emit_constant(parser, type, cell);
    }
    if (!parser->status && !WITS_PUSH(&program->allocator, program->doubles, value)) {
        return wits_parser_adopt(parser, wits_fail_memory(parser->error));
    }
    return wits_emit(parser, (wits_node){WITS_OP_CONSTANT, (uint8_t)type, .is_wide = true, .a = -1, .b = -1, .c = -1,
                                         .value = {program->doubles.count - 1}});
}

static bool is_narrow_float(wits_node node) {
    return node.type == WITS_FLOAT && !node.is_wide;
}

int wits_emit_widened(wits_parser* parser, int node) {
    return node >= 0 && is_narrow_float(copy_of_node(parser, node))
               ? wits_emit(parser, (wits_node){WITS_OP_WIDEN, WITS_FLOAT, .is_wide = true, .a = node, .b = -1, .c = -1})
               : node;
}

// `b` may be -1.
static int emit_wide(wits_parser* parser, wits_op op, wits_type type, int a, int b) {
    a = wits_emit_widened(parser, a);
    b = wits_emit_widened(parser, b);
    return wits_emit(parser, (wits_node){(uint8_t)op, (uint8_t)type, .is_wide = true, .a = a, .b = b, .c = -1});
}

static wits_type number_type_of(const wits_parser* parser, int a, int b) {
    return wits_node_type(parser, a) == WITS_FLOAT || wits_node_type(parser, b) == WITS_FLOAT ? WITS_FLOAT : WITS_INT;
}

static bool may_be_bool(const wits_parser* parser, int node) {
    return wits_node_type(parser, node) == WITS_BOOL || copy_of_node(parser, node).is_mixed;
}

static bool refuses_bools(wits_parser* parser, int a, int b, const char* what) {
    if (!parser->snippet.is_script && (may_be_bool(parser, a) || may_be_bool(parser, b))) {
        wits_parser_fail(parser, "%s cannot mix a bool with a number", what);
    }
    return parser->status;
}

int wits_emit_wide_unary(wits_parser* parser, wits_op op, int a) {
    if (parser->status) {
        return -1;
    }
    wits_type type = op == WITS_OP_SQRT ? WITS_FLOAT : wits_is_rounding(op) ? WITS_INT : number_type_of(parser, a, a);
    return emit_wide(parser, op, type, a, -1);
}

// Whether comparing them as floats, which columns do fast, gives the same answer. A time is always compared so.
static bool compares_as_float(const wits_program* program, wits_node value, wits_node bound) {
    if (value.op == WITS_OP_HOST && program->functions[value.value.i].is_time) {
        return true;
    }
    wits_cell nearest;
    return is_narrow_float(value) && bound.op == WITS_OP_CONSTANT && bound.type != WITS_BOOL && !bound.is_mixed &&
           wits_cell_from_number(wits_constant_of(program, &bound), WITS_FLOAT, &nearest) &&
           wits_widen(nearest.f) == wits_constant_of(program, &bound);
}

static int emit_comparison(wits_parser* parser, wits_op op, int a, int b, const char* what) {
    wits_node left = copy_of_node(parser, a);
    wits_node right = copy_of_node(parser, b);
    if ((is_narrow_float(left) && is_narrow_float(right)) || compares_as_float(parser->program, left, right) ||
        compares_as_float(parser->program, right, left)) {
        op += WITS_FLOAT_TWIN;
        a = wits_emit_as(parser, a, WITS_FLOAT, what);
        b = wits_emit_as(parser, b, WITS_FLOAT, what);
    } else if (left.is_wide || right.is_wide || number_type_of(parser, a, b) == WITS_FLOAT) {
        op = (wits_op)((int)op + WITS_WIDE_TWIN);
        a = wits_emit_widened(parser, a);
        b = wits_emit_widened(parser, b);
    }
    return wits_emit(parser, (wits_node){(uint8_t)op, WITS_BOOL, .a = a, .b = b, .c = -1});
}

static bool is_known_not_negative(const wits_parser* parser, int node) {
    wits_node known = copy_of_node(parser, node);
    return known.op == WITS_OP_CONSTANT && wits_constant_of(parser->program, &known) >= 0;
}

int wits_emit_wide_binary(wits_parser* parser, wits_op op, int a, int b, const char* what) {
    if (refuses_bools(parser, a, b, what)) {
        return -1;
    }
    if (op <= WITS_OP_INT_UNEQUAL) {
        return emit_comparison(parser, op, a, b, what);
    }
    bool may_be_fraction = op == WITS_OP_INT_DIVIDE || (op == WITS_OP_INT_POWER && !is_known_not_negative(parser, b));
    wits_type type = may_be_fraction && parser->snippet.is_script ? WITS_FLOAT : number_type_of(parser, a, b);
    int result = emit_wide(parser, op, type, a, b);
    return op == WITS_OP_INT_DIVIDE && type == WITS_INT ? wits_emit_wide_unary(parser, WITS_OP_TRUNC, result) : result;
}

int wits_emit_wide_choice(wits_parser* parser, wits_op op, int condition, int one, int other) {
    if (refuses_bools(parser, one, other, "if()")) {
        return -1;
    }
    wits_node node = {(uint8_t)op, (uint8_t)number_type_of(parser, one, other), .is_wide = true,
                      .is_mixed = may_be_bool(parser, one) || may_be_bool(parser, other)};
    if (op == WITS_OP_IF && copy_of_node(parser, condition).op == WITS_OP_CONSTANT && !node.is_mixed) {
        int taken = copy_of_node(parser, condition).value.i ? one : other;
        if (wits_node_type(parser, taken) == node.type) {
            return taken;
        }
    }
    one = wits_emit_widened(parser, one);
    other = wits_emit_widened(parser, other);
    node.a = op == WITS_OP_IF ? condition : one;
    node.b = op == WITS_OP_IF ? one : other;
    node.c = op == WITS_OP_IF ? other : -1;
    return wits_emit(parser, node);
}

int wits_emit_truth(wits_parser* parser, int node) {
    if (parser->status || wits_node_type(parser, node) == WITS_BOOL) {
        return node;
    }
    wits_node value = copy_of_node(parser, node);
    if (value.op == WITS_OP_AND || value.op == WITS_OP_OR) {
        int a = wits_emit_truth(parser, value.a);
        return wits_emit_binary(parser, value.op, a, wits_emit_truth(parser, value.b), "");
    }
    return wits_emit_binary(parser, WITS_OP_INT_UNEQUAL, node, wits_emit_number(parser, WITS_INT, 0), "");
}
