// Calls of the language's own functions, and of the host's.
#include "expr/parser.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

typedef struct core_function {
    const char* name;
    const char* usage;
    int (*parse)(wits_parser* parser, const struct core_function* function);
    wits_op op;
    bool is_script; // Only a script can call it.
} core_function;

// Consumes the comma or bracket that must follow an argument.
static bool end_argument(wits_parser* parser, const char* sign, const char* usage) {
    if (!wits_token_is(parser->token, sign) &&
        (wits_token_is(parser->token, ",") || wits_token_is(parser->token, ")"))) {
        wits_parser_fail(parser, "too %s arguments for %s", sign[0] == ',' ? "few" : "many", usage);
    }
    return wits_parser_expect(parser, sign);
}

static int parse_argument(wits_parser* parser, const char* end, const core_function* function) {
    int node = wits_parse_expression(parser);
    return end_argument(parser, end, function->usage) ? node : -1;
}

static int parse_min_max(wits_parser* parser, const core_function* function) {
    int result = wits_parse_expression(parser);
    if (parser->snippet.is_script && wits_parser_accept(parser, ")")) {
        return wits_emit_script_number(parser, result);
    }
    end_argument(parser, ",", function->usage);
    do {
        int next = wits_parse_expression(parser);
        result = wits_emit_binary(parser, function->op, result, next, function->usage);
    } while (wits_parser_accept(parser, ","));
    return wits_parser_expect(parser, ")") ? result : -1;
}

static int parse_hypot(wits_parser* parser, const core_function* function) {
    int sum = wits_emit_number(parser, WITS_INT, 0);
    do {
        int side = wits_parse_expression(parser);
        int square =
            wits_emit_binary(parser, WITS_OP_INT_POWER, side, wits_emit_number(parser, WITS_INT, 2), function->usage);
        sum = wits_emit_binary(parser, WITS_OP_INT_ADD, sum, square, function->usage);
    } while (wits_parser_accept(parser, ","));
    return wits_parser_expect(parser, ")") ? wits_emit_wide_unary(parser, function->op, sum) : -1;
}

static int parse_unary_function(wits_parser* parser, const core_function* function) {
    return wits_emit_unary(parser, function->op, parse_argument(parser, ")", function), function->usage);
}

static int parse_pow(wits_parser* parser, const core_function* function) {
    int base = parse_argument(parser, ",", function);
    int exponent = parse_argument(parser, ")", function);
    return wits_emit_binary(parser, function->op, base, exponent, function->usage);
}

static int parse_clamp(wits_parser* parser, const core_function* function) {
    int value = parse_argument(parser, ",", function);
    int low = parse_argument(parser, ",", function);
    int high = parse_argument(parser, ")", function);
    int raised = wits_emit_binary(parser, WITS_OP_INT_MAX, value, low, function->usage);
    return wits_emit_binary(parser, WITS_OP_INT_MIN, raised, high, function->usage);
}

// int() of an int changes no value, but says that a dropped fraction was meant.
static int parse_conversion(wits_parser* parser, const core_function* function) {
    int value = parse_argument(parser, ")", function);
    if (value < 0) {
        return -1;
    }
    if (wits_needs_wide(parser, value, value)) {
        return function->op == WITS_OP_TO_INT
                   ? wits_emit_wide_unary(parser, WITS_OP_TRUNC, value)
                   : wits_emit_binary(parser, WITS_OP_INT_ADD, value, wits_emit_number(parser, WITS_FLOAT, 0), "");
    }
    wits_type type = wits_node_type(parser, value);
    if (function->op == WITS_OP_TO_INT || type == WITS_BOOL) {
        wits_op op = type == WITS_FLOAT ? WITS_OP_TO_INT : WITS_OP_INT_COPY;
        value = wits_emit(parser, (wits_node){(uint8_t)op, WITS_INT, .a = value, .b = -1, .c = -1});
    }
    return function->op == WITS_OP_TO_FLOAT ? wits_emit_as(parser, value, WITS_FLOAT, function->usage) : value;
}

static int parse_if(wits_parser* parser, const core_function* function) {
    int condition = wits_emit_as(parser, parse_argument(parser, ",", function), WITS_BOOL, "the condition of if()");
    int yes = parse_argument(parser, ",", function);
    int no = parse_argument(parser, ")", function);
    return wits_emit_if(parser, condition, yes, no);
}

static int parse_loop(wits_parser* parser, const core_function* function) {
    if (parser->token.kind != WITS_TOKEN_NAME) {
        return wits_parser_fail(parser, "%s opens with a name for its counter", function->usage);
    }
    wits_token counter = wits_parser_take(parser);
    end_argument(parser, ",", function->usage);
    wits_node loop = {(uint8_t)function->op, WITS_BOOL, .counter = (uint8_t)parser->local_count};
    loop.a = wits_emit_as(parser, parse_argument(parser, ",", function), WITS_INT, "a loop's bound");
    loop.b = wits_emit_as(parser, parse_argument(parser, ",", function), WITS_INT, "a loop's bound");
    int nodes_before = parser->program->nodes.count;
    if (!wits_parser_add_local(parser, counter)) {
        return -1;
    }
    loop.c = parse_argument(parser, ")", function);
    parser->local_count--;
    if (loop.c < 0) {
        return -1;
    }
    const wits_node* body = &parser->program->nodes.items[loop.c];
    if ((function->op == WITS_OP_SUM) == (body->type == WITS_BOOL)) {
        return wits_parser_fail(parser, "%s needs %s as its body, not %s", function->usage,
                                function->op == WITS_OP_SUM ? "a number" : "a bool", wits_type_text(body->type));
    }
    loop.type = body->type;
    loop.is_truncated = body->is_truncated;
    loop.is_wide = function->op == WITS_OP_SUM && wits_needs_wide(parser, loop.c, loop.c);
    loop.c = loop.is_wide ? wits_emit_widened(parser, loop.c) : loop.c;
    loop.value.i = parser->program->nodes.count - nodes_before;
    return wits_emit(parser, loop);
}

static const core_function core_functions[] = {
    {"min", "min(a, b)", parse_min_max, WITS_OP_INT_MIN, false},
    {"max", "max(a, b)", parse_min_max, WITS_OP_INT_MAX, false},
    {"abs", "abs(x)", parse_unary_function, WITS_OP_INT_ABS, false},
    {"clamp", "clamp(x, low, high)", parse_clamp, WITS_OP_INT_MIN, false},
    {"pow", "pow(base, exponent)", parse_pow, WITS_OP_INT_POWER, false},
    {"int", "int(x)", parse_conversion, WITS_OP_TO_INT, false},
    {"float", "float(x)", parse_conversion, WITS_OP_TO_FLOAT, false},
    {"if", "if(condition, a, b)", parse_if, WITS_OP_IF, false},
    {"all", "all(i, low, high, body)", parse_loop, WITS_OP_ALL, false},
    {"any", "any(i, low, high, body)", parse_loop, WITS_OP_ANY, false},
    {"sum", "sum(i, low, high, body)", parse_loop, WITS_OP_SUM, false},
    {"floor", "Math.floor(x)", parse_unary_function, WITS_OP_FLOOR, true},
    {"ceil", "Math.ceil(x)", parse_unary_function, WITS_OP_CEIL, true},
    {"round", "Math.round(x)", parse_unary_function, WITS_OP_ROUND, true},
    {"trunc", "Math.trunc(x)", parse_unary_function, WITS_OP_TRUNC, true},
    {"sign", "Math.sign(x)", parse_unary_function, WITS_OP_SIGN, true},
    {"sqrt", "Math.sqrt(x)", parse_unary_function, WITS_OP_SQRT, true},
    {"hypot", "Math.hypot(a, b)", parse_hypot, WITS_OP_SQRT, true},
};

static int parse_word_argument(wits_parser* parser) {
    wits_token word = wits_parser_take_word(parser, ')');
    if (!wits_parser_expect(parser, ")")) {
        return -1;
    }
    if (!parser->find_word) {
        return wits_parser_fail(parser, "this must be a constant, made of numbers and params");
    }
    if (parser->snippet.is_script && word.length >= 2 && strchr("'\"", word.text[0]) &&
        word.text[word.length - 1] == word.text[0]) {
        word.text++;
        word.length -= 2;
    }
    int number = parser->find_word(parser->context, word, parser->snippet);
    return number < 0 ? wits_parser_adopt(parser, parser->error->status)
                      : wits_emit_constant(parser, WITS_INT, (wits_cell){number});
}

static int parse_host_call(wits_parser* parser, int number) {
    const wits_function* function = &parser->program->functions[number];
    char usage[64];
    snprintf(usage, sizeof usage, "%s()", function->name);
    int operands[2] = {function->takes_word ? parse_word_argument(parser) : -1, -1};
    bool is_unit_draw =
        parser->snippet.is_script && strcmp(function->name, "random") == 0 && wits_parser_accept(parser, ")");
    if (is_unit_draw) {
        // Math.random() never gives 1.
        operands[0] = wits_emit_constant(parser, WITS_FLOAT, (wits_cell){.f = 0});
        operands[1] = wits_emit_constant(parser, WITS_FLOAT, (wits_cell){.f = 1 - 0x1p-24f});
    }
    for (int i = 0; !is_unit_draw && i < function->operand_count && i < WITS_COUNT_OF(operands); i++) {
        operands[i] = wits_parse_as(parser, function->operand_type, usage);
        end_argument(parser, i + 1 < function->operand_count ? "," : ")", usage);
    }
    return wits_emit(parser, (wits_node){WITS_OP_HOST, (uint8_t)function->type, .reads = function->reads,
                                         .a = operands[0], .b = operands[1], .c = -1, .value = {number}});
}

int wits_parse_call(wits_parser* parser, wits_token name) {
    wits_guess guess = {.wrong = name.text, .length = (size_t)name.length};
    for (int i = 0; i < WITS_COUNT_OF(core_functions); i++) {
        if (core_functions[i].is_script && !parser->snippet.is_script) {
            continue;
        }
        if (wits_token_is(name, core_functions[i].name)) {
            return core_functions[i].parse(parser, &core_functions[i]);
        }
        wits_guess_offer(&guess, core_functions[i].name);
    }
    for (int i = 0; i < parser->program->function_count; i++) {
        const wits_function* function = &parser->program->functions[i];
        if ((function->operand_count || function->takes_word) && (parser->snippet.is_script || !function->is_script)) {
            if (wits_token_is(name, function->name)) {
                return parse_host_call(parser, i);
            }
            wits_guess_offer(&guess, function->name);
        }
    }
    return wits_parser_adopt(parser, wits_fail_unknown(parser->error, parser->snippet.source, "function", &guess));
}
