// Builds expression nodes, with type checks, promotion of ints to floats, and constant folding.
#include "expr/parser.h"

#include "base/error.h"
#include "expr/evaluate.h"

static wits_node* node_at(const wits_parser* parser, int node) {
    return &parser->program->nodes.items[node];
}

static wits_fault refuse_host_call(const wits_frame* frame, int function, wits_cell a, wits_cell b, wits_cell* result) {
    (void)frame, (void)function, (void)a, (void)b, (void)result;
    return WITS_FAULT_UNAVAILABLE;
}

static wits_frame compiling_frame(const wits_program* program) {
    return (wits_frame){program, program->starts.items, .stride = 1, .call = refuse_host_call};
}

static bool has_work_left(wits_parser* parser, const wits_frame* spent) {
    parser->program->constant_work += spent->work;
    if (parser->program->constant_work > WITS_MAX_CONSTANT_WORK) {
        parser->status = wits_fail_at(parser->error, WITS_TOO_LARGE, parser->snippet.source,
                                      "constant loops can take up to %d operations in all", WITS_MAX_CONSTANT_WORK);
    }
    return !parser->status;
}

// A constant with a fault, such as 1 / 0, is not folded. It fails at run time, if it is ever evaluated.
static int fold_node(wits_parser* parser, int number) {
    wits_frame frame = compiling_frame(parser->program);
    wits_node node = *node_at(parser, number);
    wits_cell value = wits_evaluate(&frame, number);
    if (!frame.fault) {
        *node_at(parser, number) =
            (wits_node){WITS_OP_CONSTANT, node.type, 1, node.is_truncated, .a = -1, .b = -1, .c = -1, .value = value};
    }
    return has_work_left(parser, &frame) ? number : -1;
}

static int fold_wide_node(wits_parser* parser, int number) {
    wits_frame frame = compiling_frame(parser->program);
    wits_node node = *node_at(parser, number);
    double value = wits_evaluate_number(&frame, number);
    if (has_work_left(parser, &frame) && !frame.fault) {
        parser->program->nodes.count--;
        number = wits_emit_number(parser, node.type, value);
    }
    if (parser->status) {
        return -1;
    }
    node_at(parser, number)->is_mixed = node.is_mixed;
    return number;
}

static void inherit_from_operands(const wits_parser* parser, wits_node* node) {
    const int operands[] = {node->a, node->b, node->op == WITS_OP_STORE ? -1 : node->c};
    bool is_loop = node->op == WITS_OP_ALL || node->op == WITS_OP_ANY || node->op == WITS_OP_SUM;
    node->depth = 1;
    for (int i = 0; i < WITS_COUNT_OF(operands); i++) {
        if (operands[i] >= 0) {
            node->depth = (uint8_t)wits_maxi(node->depth, node_at(parser, operands[i])->depth + 1);
            node->reads |= node_at(parser, operands[i])->reads;
        }
    }
    if (is_loop) {
        node->reads &= (uint16_t) ~(WITS_READS_LOCAL << node->counter);
    }
}

int wits_emit(wits_parser* parser, wits_node node) {
    wits_program* program = parser->program;
    if (parser->status) {
        return -1;
    }
    inherit_from_operands(parser, &node);
    if (node.depth > WITS_MAX_EXPRESSION_DEPTH) {
        return wits_parser_fail(parser, "an expression can be up to %d operations deep", WITS_MAX_EXPRESSION_DEPTH);
    }
    if (program->nodes.count == WITS_MAX_NODES) {
        return wits_parser_adopt(parser, wits_fail_at(parser->error, WITS_TOO_LARGE, parser->snippet.source,
                                                      "expressions can have up to %d terms in all", WITS_MAX_NODES));
    }
    if (!WITS_PUSH(&program->allocator, program->nodes, node)) {
        return wits_parser_adopt(parser, wits_fail_memory(parser->error));
    }
    int number = program->nodes.count - 1;
    if (node.reads || node.op == WITS_OP_CONSTANT) {
        return number;
    }
    return node.is_wide ? fold_wide_node(parser, number) : fold_node(parser, number);
}

int wits_emit_constant(wits_parser* parser, wits_type type, wits_cell value) {
    return wits_emit(parser, (wits_node){WITS_OP_CONSTANT, (uint8_t)type, .a = -1, .b = -1, .c = -1, .value = value});
}

bool wits_check_type(wits_parser* parser, int node, wits_type type, const char* what) {
    wits_type actual = parser->status ? type : wits_node_type(parser, node);
    if (!parser->status && node_at(parser, node)->is_mixed) {
        wits_parser_fail(parser,
                         "%s cannot take what is a bool at some times and a number at others; write !!(...) for a "
                         "bool, or +(...) for a number",
                         what);
    } else if (actual != type && (actual != WITS_INT || type != WITS_FLOAT)) {
        wits_parser_fail(parser, "%s needs %s, not %s", what, wits_type_text(type), wits_type_text(actual));
    }
    return !parser->status;
}

int wits_emit_as(wits_parser* parser, int node, wits_type type, const char* what) {
    if (parser->status) {
        return -1;
    }
    wits_type actual = wits_node_type(parser, node);
    if (parser->snippet.is_script && type == WITS_BOOL) {
        return wits_emit_truth(parser, node);
    }
    // Whether a script's number is an integer is checked at run time.
    bool is_checked_later = parser->snippet.is_script && actual == WITS_FLOAT;
    if (!wits_check_type(parser, node, is_checked_later ? WITS_FLOAT : type, what)) {
        return -1;
    }
    if (node_at(parser, node)->is_wide || actual > type) {
        return wits_emit(parser, (wits_node){WITS_OP_NARROW, (uint8_t)type, .a = node, .b = -1, .c = -1});
    }
    if (actual == type) {
        return node;
    }
    if (node_at(parser, node)->is_truncated) {
        return wits_parser_fail(parser, "'/' on two ints drops the fraction, but its result is used as a float; write "
                                        "1.0 / 2 or float(a) / b to keep the fraction, or int(a / b) to drop it");
    }
    return wits_emit(parser, (wits_node){WITS_OP_TO_FLOAT, WITS_FLOAT, .a = node, .b = -1, .c = -1});
}

int wits_emit_unary(wits_parser* parser, wits_op op, int a, const char* what) {
    if (parser->status) {
        return -1;
    }
    if (wits_needs_wide(parser, a, a)) {
        return wits_emit_wide_unary(parser, op, a);
    }
    wits_type type = wits_node_type(parser, a);
    if (type == WITS_BOOL) {
        return wits_parser_fail(parser, "%s needs a number, not a bool", what);
    }
    return wits_emit(parser, (wits_node){(uint8_t)(op + (type == WITS_FLOAT ? WITS_FLOAT_TWIN : 0)), (uint8_t)type,
                                         .is_truncated = node_at(parser, a)->is_truncated, .a = a, .b = -1, .c = -1});
}

static bool are_bools(const wits_parser* parser, int a, int b) {
    return wits_node_type(parser, a) == WITS_BOOL && wits_node_type(parser, b) == WITS_BOOL;
}

static int emit_logic(wits_parser* parser, wits_op op, int a, int b, const char* what) {
    if (!parser->status && parser->snippet.is_script && !are_bools(parser, a, b)) {
        return wits_emit_wide_choice(parser, op, -1, a, b);
    }
    if (!wits_check_type(parser, a, WITS_BOOL, what) || !wits_check_type(parser, b, WITS_BOOL, what)) {
        return -1;
    }
    if (node_at(parser, a)->op == WITS_OP_CONSTANT) {
        return node_at(parser, a)->value.i == (op == WITS_OP_AND) ? b : a;
    }
    return wits_emit(parser, (wits_node){(uint8_t)op, WITS_BOOL, .a = a, .b = b, .c = -1});
}

// Brings two nodes to one type.
static bool unify_types(wits_parser* parser, int* a, int* b, const char* what) {
    wits_type left = wits_node_type(parser, *a);
    wits_type right = wits_node_type(parser, *b);
    if (left != right && (left == WITS_BOOL || right == WITS_BOOL)) {
        wits_parser_fail(parser, "%s cannot mix %s with %s", what, wits_type_text(left), wits_type_text(right));
    } else if (left != right) {
        *a = wits_emit_as(parser, *a, WITS_FLOAT, what);
        *b = wits_emit_as(parser, *b, WITS_FLOAT, what);
    }
    return !parser->status;
}

static bool either_is_truncated(const wits_parser* parser, int a, int b) {
    return node_at(parser, a)->is_truncated || node_at(parser, b)->is_truncated;
}

int wits_emit_binary(wits_parser* parser, wits_op op, int a, int b, const char* what) {
    if (op == WITS_OP_AND || op == WITS_OP_OR) {
        return emit_logic(parser, op, a, b, what);
    }
    if (wits_needs_wide(parser, a, b)) {
        return wits_emit_wide_binary(parser, op, a, b, what);
    }
    if (parser->status || !unify_types(parser, &a, &b, what)) {
        return -1;
    }
    wits_type type = wits_node_type(parser, a);
    if (type == WITS_BOOL && op != WITS_OP_INT_EQUAL && op != WITS_OP_INT_UNEQUAL) {
        return wits_parser_fail(parser, "%s needs numbers, not bools", what);
    }
    wits_node node = {(uint8_t)(op + (type == WITS_FLOAT ? WITS_FLOAT_TWIN : 0)), .a = a, .b = b, .c = -1};
    node.type = (uint8_t)(op <= WITS_OP_INT_UNEQUAL ? WITS_BOOL : type);
    node.is_truncated = node.type == WITS_INT && (op == WITS_OP_INT_DIVIDE || either_is_truncated(parser, a, b));
    return wits_emit(parser, node);
}

int wits_emit_if(wits_parser* parser, int condition, int yes, int no) {
    if (wits_needs_wide(parser, yes, no) && !are_bools(parser, yes, no)) {
        return wits_emit_wide_choice(parser, WITS_OP_IF, condition, yes, no);
    }
    if (parser->status || !unify_types(parser, &yes, &no, "if()")) {
        return -1;
    }
    // Whether it is an error to widen the result must not depend on the value of a param.
    bool is_truncated = either_is_truncated(parser, yes, no);
    if (node_at(parser, condition)->op == WITS_OP_CONSTANT) {
        int taken = node_at(parser, condition)->value.i ? yes : no;
        node_at(parser, taken)->is_truncated = is_truncated;
        return taken;
    }
    return wits_emit(parser, (wits_node){WITS_OP_IF, node_at(parser, yes)->type, .is_truncated = is_truncated,
                                         .a = condition, .b = yes, .c = no});
}

double wits_constant_number(wits_parser* parser, int node, unsigned allowed, int32_t local) {
    unsigned forbidden = parser->status ? 0 : node_at(parser, node)->reads & ~(WITS_READS_LOCAL | allowed);
    if (forbidden == WITS_READS_PARAM) {
        wits_parser_fail(parser, "this is fixed for the whole chart, so its params cannot differ between instances");
    } else if (forbidden && parser->snippet.is_script) {
        wits_parser_fail(parser, "data can start only from numbers and earlier data; <assign> this in an <onentry>");
    } else if (forbidden) {
        wits_parser_fail(parser, "this must be a constant, made of numbers and params");
    }
    if (parser->status) {
        return 0;
    }
    wits_frame frame = compiling_frame(parser->program);
    frame.locals[0] = local;
    double value = wits_evaluate_number(&frame, node);
    if (frame.fault) {
        parser->status = wits_fail_fault(&frame, WITS_INVALID, parser->snippet.source, parser->error);
        wits_error_quote(parser->error, parser->snippet.text);
    } else if (has_work_left(parser, &frame) && !isfinite(value)) {
        wits_parser_fail(parser, "the value is too large for a float");
    }
    return value;
}

wits_cell wits_constant_value(wits_parser* parser, int node, unsigned allowed, int32_t local) {
    double number = wits_constant_number(parser, node, allowed, local);
    wits_cell value = {0};
    if (!parser->status) {
        wits_cell_from_number(number, wits_node_type(parser, node), &value);
    }
    return value;
}
