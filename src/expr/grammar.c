// Operators, names and assignments, parsed by precedence climbing.
#include "expr/parser.h"

#include "base/error.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum binding_power {
    BINDS_OR,
    BINDS_AND,
    BINDS_EQUALITY,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_POWER,
    BINDS_SIGN,
} binding_power;

typedef struct infix_operator {
    const char* sign;
    const char* quoted;
    binding_power power;
    wits_op op;
} infix_operator;

static const infix_operator infix_operators[] = {
    {"or", "'or'", BINDS_OR, WITS_OP_OR},
    {"and", "'and'", BINDS_AND, WITS_OP_AND},
    {"<", "'<'", BINDS_COMPARISON, WITS_OP_INT_LESS},
    {"<=", "'<='", BINDS_COMPARISON, WITS_OP_INT_AT_MOST},
    {">", "'>'", BINDS_COMPARISON, WITS_OP_INT_MORE},
    {">=", "'>='", BINDS_COMPARISON, WITS_OP_INT_AT_LEAST},
    {"==", "'=='", BINDS_EQUALITY, WITS_OP_INT_EQUAL},
    {"!=", "'!='", BINDS_EQUALITY, WITS_OP_INT_UNEQUAL},
    {"===", "'==='", BINDS_EQUALITY, WITS_OP_INT_EQUAL},
    {"!==", "'!=='", BINDS_EQUALITY, WITS_OP_INT_UNEQUAL},
    {"+", "'+'", BINDS_SUM, WITS_OP_INT_ADD},
    {"-", "'-'", BINDS_SUM, WITS_OP_INT_SUBTRACT},
    {"*", "'*'", BINDS_PRODUCT, WITS_OP_INT_MULTIPLY},
    {"/", "'/'", BINDS_PRODUCT, WITS_OP_INT_DIVIDE},
    {"%", "'%'", BINDS_PRODUCT, WITS_OP_INT_REMAINDER},
    {"**", "'**'", BINDS_POWER, WITS_OP_INT_POWER},
};

static int parse_binding(wits_parser* parser, binding_power weakest);

// A minus sign is read with its number, because the lowest int has no positive counterpart.
static int parse_number(wits_parser* parser, bool is_negative) {
    wits_token token = wits_parser_take(parser);
    wits_number number = wits_number_read(token.text);
    if (number.is_int ? number.whole > (int64_t)INT32_MAX + is_negative : isinf(number.real)) {
        return wits_parser_fail(parser, "%.*s is too large for %s", token.length, token.text,
                                wits_type_text(number.is_int ? WITS_INT : WITS_FLOAT));
    }
    if (number.is_int) {
        return wits_emit_constant(parser, WITS_INT, (wits_cell){(int32_t)(is_negative ? -number.whole : number.whole)});
    }
    return wits_emit_constant(parser, WITS_FLOAT, (wits_cell){.f = is_negative ? -number.real : number.real});
}

static bool is_bare_function(const wits_function* function) {
    return !function->operand_count && !function->takes_word;
}

static int fail_unknown_name(wits_parser* parser, wits_token name) {
    const wits_program* program = parser->program;
    wits_guess guess = {.wrong = name.text, .length = (size_t)name.length};
    if (parser->snippet.is_script && wits_is_script_word(name)) {
        return wits_parser_fail(parser, "'%.*s' needs a script engine", name.length, name.text);
    }
    if (wits_token_is(name, "yes") || wits_token_is(name, "no") || wits_token_is(name, "on") ||
        wits_token_is(name, "off")) {
        return wits_parser_fail(parser, "write true or false in place of '%.*s'", name.length, name.text);
    }
    for (int i = 0; i < program->symbols.count; i++) {
        const char* visible = wits_symbol_name_in(program, parser->snippet.scope, i);
        if (visible) {
            wits_guess_offer(&guess, visible);
        }
    }
    for (int i = 0; i < program->function_count; i++) {
        if (is_bare_function(&program->functions[i])) {
            wits_guess_offer(&guess, program->functions[i].name);
        }
    }
    wits_guess_offer(&guess, "true");
    wits_guess_offer(&guess, "false");
    return wits_parser_adopt(parser, wits_fail_unknown(parser->error, parser->snippet.source, "name", &guess));
}

static int parse_element(wits_parser* parser, int number) {
    const wits_symbol* symbol = &parser->program->symbols.items[number];
    int index = wits_parse_as(parser, WITS_INT, "an index");
    if (!wits_parser_expect(parser, "]")) {
        return -1;
    }
    const wits_node* fixed = &parser->program->nodes.items[index];
    wits_node node = {
        WITS_OP_ELEMENT, (uint8_t)symbol->type, .reads = symbol->reads, .is_wide = symbol->is_wide, .a = index, .b = -1,
        .c = -1,         .value = {number}};
    if (symbol->reads && fixed->op == WITS_OP_CONSTANT && fixed->value.i >= 0 && fixed->value.i < symbol->length) {
        node.op = WITS_OP_CELL;
        node.a = -1;
        node.value.i = wits_element_cell(symbol, fixed->value.i);
    }
    return wits_emit(parser, node);
}

static int parse_symbol(wits_parser* parser, int number) {
    wits_symbol* symbol = &parser->program->symbols.items[number];
    const char* name = parser->program->names.list.items[number];
    if (!symbol->is_used) {
        symbol->is_used = true;
        symbol->first_use = parser->snippet.source;
    }
    if (wits_parser_accept(parser, "[")) {
        return symbol->length ? parse_element(parser, number) : wits_parser_fail(parser, "'%s' is not an array", name);
    }
    if (symbol->length) {
        return wits_parser_fail(parser, "'%s' is an array, so it needs an index, as in %s[0]", name, name);
    }
    if (!symbol->reads) {
        return wits_emit_constant(parser, symbol->type, parser->program->values.items[symbol->start]);
    }
    return wits_emit(parser,
                     (wits_node){WITS_OP_CELL, (uint8_t)symbol->type, .reads = symbol->reads,
                                 .is_wide = symbol->is_wide, .a = -1, .b = -1, .c = -1, .value = {symbol->cell}});
}

// No wide node is a bool, so a wide bool is compared with 0.
static int parse_variable(wits_parser* parser, int number) {
    int node = parse_symbol(parser, number);
    const wits_symbol* symbol = &parser->program->symbols.items[number];
    if (!symbol->is_wide || symbol->type != WITS_BOOL) {
        return node;
    }
    int zero = wits_emit_number(parser, WITS_INT, 0);
    return wits_emit(parser, (wits_node){WITS_OP_WIDE_UNEQUAL, WITS_BOOL, .a = node, .b = zero, .c = -1});
}

static int find_local(const wits_parser* parser, wits_token name) {
    int local = parser->local_count - 1;
    while (local >= 0 && (parser->locals[local].length != name.length ||
                          memcmp(parser->locals[local].text, name.text, (size_t)name.length) != 0)) {
        local--;
    }
    return local;
}

// YAML's other spellings, which a spreadsheet writes too. They are not keywords, so a declared name shadows them.
static int parse_capital_bool(wits_parser* parser, wits_token name) {
    bool is_true = wits_token_is(name, "True") || wits_token_is(name, "TRUE");
    bool is_false = wits_token_is(name, "False") || wits_token_is(name, "FALSE");
    return (is_true || is_false) && !parser->snippet.is_script
               ? wits_emit_constant(parser, WITS_BOOL, (wits_cell){is_true})
               : fail_unknown_name(parser, name);
}

// A loop's counter shadows a declared name, which shadows a host function.
static int parse_name(wits_parser* parser, wits_token name) {
    const wits_program* program = parser->program;
    int local = find_local(parser, name);
    if (local >= 0) {
        return wits_emit(parser, (wits_node){WITS_OP_LOCAL, WITS_INT, .reads = (uint16_t)(WITS_READS_LOCAL << local),
                                             .a = -1, .b = -1, .c = -1, .value = {local}});
    }
    int symbol = wits_find_symbol(program, parser->snippet.scope, name.text, (size_t)name.length);
    if (symbol >= 0) {
        return parse_variable(parser, symbol);
    }
    for (int i = 0; i < program->function_count; i++) {
        const wits_function* function = &program->functions[i];
        if (is_bare_function(function) && wits_token_is(name, function->name)) {
            return wits_emit(parser, (wits_node){WITS_OP_HOST, (uint8_t)function->type, .reads = function->reads,
                                                 .a = -1, .b = -1, .c = -1, .value = {i}});
        }
    }
    return parse_capital_bool(parser, name);
}

int wits_parse_named(wits_parser* parser, wits_token name) {
    return wits_parser_accept(parser, "(") ? wits_parse_call(parser, name) : parse_name(parser, name);
}

// A word processor turns a minus into these dashes. The lexer reads them as letters, like all non-ASCII text.
static bool is_at_dash(const wits_parser* parser) {
    const char* text = parser->token.text;
    return strncmp(text, "\xE2\x80\x93", 3) == 0 || strncmp(text, "\xE2\x80\x94", 3) == 0 ||
           strncmp(text, "\xE2\x88\x92", 3) == 0;
}

static int parse_operand(wits_parser* parser) {
    int node = -1;
    if (parser->snippet.is_script && wits_parse_script_operand(parser, &node)) {
        return node;
    }
    if (parser->token.kind == WITS_TOKEN_NUMBER) {
        return parse_number(parser, false);
    }
    if (parser->token.kind == WITS_TOKEN_NAME) {
        return wits_parse_named(parser, wits_parser_take(parser));
    }
    if (wits_token_is(parser->token, "true") || wits_token_is(parser->token, "false")) {
        return wits_emit_constant(parser, WITS_BOOL, (wits_cell){wits_token_is(wits_parser_take(parser), "true")});
    }
    if (wits_parser_accept(parser, "(")) {
        int inner = wits_parse_expression(parser);
        return wits_parser_expect(parser, ")") ? inner : -1;
    }
    if (wits_parser_accept(parser, "not")) {
        int operand = wits_emit_as(parser, parse_binding(parser, BINDS_EQUALITY), WITS_BOOL, "'not'");
        return wits_emit(parser, (wits_node){WITS_OP_NOT, WITS_BOOL, .a = operand, .b = -1, .c = -1});
    }
    if (wits_parser_accept(parser, "-")) {
        return parser->token.kind == WITS_TOKEN_NUMBER
                   ? parse_number(parser, true)
                   : wits_emit_unary(parser, WITS_OP_INT_NEGATE, parse_binding(parser, BINDS_SIGN), "'-'");
    }
    if (wits_parser_accept(parser, "+") && parser->token.kind == WITS_TOKEN_NUMBER) {
        return parse_number(parser, false);
    }
    return wits_parser_fail_expected(parser, "a value");
}

// Only in a script does equality bind more weakly than comparison. Elsewhere `a < b == c` is a refused chain.
static binding_power power_of(const wits_parser* parser, const infix_operator* infix) {
    return infix->power == BINDS_EQUALITY && !parser->snippet.is_script ? BINDS_COMPARISON : infix->power;
}

static const infix_operator* accept_infix(wits_parser* parser, binding_power weakest) {
    for (int i = 0; i < WITS_COUNT_OF(infix_operators); i++) {
        if (power_of(parser, &infix_operators[i]) >= weakest && wits_parser_accept(parser, infix_operators[i].sign)) {
            return &infix_operators[i];
        }
    }
    return NULL;
}

// Parses the right operand of an operator that has been consumed.
static int parse_infix(wits_parser* parser, const infix_operator* infix, int left) {
    bool is_strict = infix->power == BINDS_EQUALITY && strlen(infix->sign) > 2;
    if (!parser->snippet.is_script && is_strict) {
        wits_parser_fail(parser, "write '%.2s' in place of %s", infix->sign, infix->quoted);
    } else if (!parser->snippet.is_script && infix->power == BINDS_POWER) {
        wits_parser_fail(parser, "write pow(a, b) in place of a ** b");
    }
    // A power is right-associative.
    int right = parse_binding(parser, power_of(parser, infix) + (infix->power != BINDS_POWER));
    return (is_strict ? wits_emit_strict_equality : wits_emit_binary)(parser, infix->op, left, right, infix->quoted);
}

static void refuse_unsupported_operator(wits_parser* parser) {
    if (parser->snippet.is_script) {
        wits_refuse_script_operator(parser);
    }
}

// An expression whose operators all bind at least as tightly as `weakest`.
static int parse_binding(wits_parser* parser, binding_power weakest) {
    refuse_unsupported_operator(parser);
    if (parser->status || parser->depth >= WITS_MAX_EXPRESSION_DEPTH) {
        return wits_parser_fail(parser, "an expression can be up to %d operations deep", WITS_MAX_EXPRESSION_DEPTH);
    }
    parser->depth++;
    int left = parse_operand(parser);
    refuse_unsupported_operator(parser);
    if (is_at_dash(parser)) {
        wits_parser_fail(parser, "write '-' in place of the dash '%.3s'", parser->token.text);
    }
    binding_power latest = BINDS_SIGN;
    for (const infix_operator* infix = NULL; (infix = accept_infix(parser, weakest));) {
        if (power_of(parser, infix) == latest && (latest == BINDS_COMPARISON || latest == BINDS_EQUALITY)) {
            wits_parser_fail(parser, "comparisons do not chain; write a < b %s b < c",
                             parser->snippet.is_script ? "&&" : "and");
        }
        latest = power_of(parser, infix);
        left = parse_infix(parser, infix, left);
    }
    parser->depth--;
    return left;
}

int wits_parse_unary(wits_parser* parser) {
    return parse_binding(parser, BINDS_SIGN);
}

int wits_parse_expression(wits_parser* parser) {
    int node = parse_binding(parser, BINDS_OR);
    bool is_conditional = !parser->status && parser->snippet.is_script && wits_token_is(parser->token, "?");
    return is_conditional ? wits_parse_conditional(parser, node) : node;
}

int wits_parse_as(wits_parser* parser, wits_type type, const char* what) {
    return wits_emit_as(parser, wits_parse_expression(parser), type, what);
}

int wits_parse_value_for(wits_parser* parser, const wits_symbol* symbol, const char* what) {
    int node = wits_parse_expression(parser);
    if (!wits_check_type(parser, node, symbol->type, what)) {
        return -1;
    }
    return symbol->is_wide ? wits_emit_widened(parser, node) : wits_emit_as(parser, node, symbol->type, what);
}

int wits_parse_assignment(wits_parser* parser, wits_token name) {
    if (find_local(parser, name) >= 0) {
        return wits_parser_fail(parser, "only a var can be assigned to, and '%.*s' is an argument", name.length,
                                name.text);
    }
    int number = wits_find_symbol(parser->program, parser->snippet.scope, name.text, (size_t)name.length);
    if (number < 0) {
        return fail_unknown_name(parser, name);
    }
    const wits_symbol* symbol = &parser->program->symbols.items[number];
    if (!symbol->is_writable) {
        return wits_parser_fail(parser, "only a var can be assigned to, and '%.*s' is %s", name.length, name.text,
                                symbol->reads & WITS_READS_OUTSIDE ? "an input" : "a constant");
    }
    int place = parse_symbol(parser, number);
    int op = -1;
    if (wits_token_is(parser->token, "+=") || wits_token_is(parser->token, "-=")) {
        op = wits_token_is(wits_parser_take(parser), "+=") ? WITS_OP_INT_ADD : WITS_OP_INT_SUBTRACT;
        op += symbol->type == WITS_FLOAT && !symbol->is_wide ? WITS_FLOAT_TWIN : 0;
    } else if (!wits_parser_accept(parser, "=")) {
        return wits_parser_fail_expected(parser, "'=', '+=' or '-='");
    }
    if (op >= 0 && symbol->type == WITS_BOOL) {
        return wits_parser_fail(parser, "'%.*s' is a bool, so it takes only '='", name.length, name.text);
    }
    char what[WITS_MAX_NAME_BYTES + 3];
    snprintf(what, sizeof what, "'%s'", parser->program->names.list.items[number]);
    int value = wits_parse_value_for(parser, symbol, what);
    return wits_emit(
        parser, (wits_node){WITS_OP_STORE, (uint8_t)symbol->type, .a = place, .b = value, .c = op, .value = {number}});
}

bool wits_parser_add_local(wits_parser* parser, wits_token name) {
    if (parser->local_count == WITS_MAX_LOOP_NESTING) {
        wits_parser_fail(parser, "loops can be up to %d deep", WITS_MAX_LOOP_NESTING);
        return false;
    }
    parser->locals[parser->local_count++] = name;
    return true;
}
