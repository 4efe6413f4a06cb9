// The ECMAScript syntax of SCXML's expressions, and errors that name the unsupported parts of ECMAScript.
#include "expr/parser.h"

#include "base/maths.h"

#include <string.h>

// Returns how many digits it has read.
static int read_digits_in_base(const char* text, int base, double* value) {
    static const char digits[] = "0123456789abcdef0123456789ABCDEF";
    int count = 0;
    for (const char* at = NULL; text[count] && (at = strchr(digits, text[count])) && (at - digits) % 16 < base;) {
        *value = *value * base + (double)((at - digits) % 16);
        count++;
    }
    return count;
}

// 0x1F, 0o17, 0b11, and 017, which is octal too. Returns its length, or 0 if the token is decimal.
static int read_prefixed_number(wits_token token, double* value) {
    if (token.text[0] != '0' || !token.text[1]) {
        return 0;
    }
    char prefix = token.text[1];
    int base = strchr("xX", prefix) ? 16 : strchr("oO", prefix) ? 8 : strchr("bB", prefix) ? 2 : 0;
    if (!base) {
        return read_digits_in_base(token.text, 8, value) == token.length ? token.length : 0;
    }
    int count = read_digits_in_base(token.text + 2, base, value);
    return count ? 2 + count : 0;
}

static int parse_script_number(wits_parser* parser) {
    double value = 0;
    int length = read_prefixed_number(parser->token, &value);
    parser->token.length = length ? length : parser->token.length;
    wits_token token = wits_parser_take(parser);
    value = length ? value : wits_number_read_double(token.text);
    if (length ? value >= 0x1p53 : isinf(value)) {
        return wits_parser_fail(parser, "%.*s is too large for a number", token.length, token.text);
    }
    return wits_emit_number(parser, length || wits_number_read(token.text).is_int ? WITS_INT : WITS_FLOAT, value);
}

int wits_emit_script_number(wits_parser* parser, int node) {
    return wits_emit_binary(parser, WITS_OP_INT_ADD, node, wits_emit_number(parser, WITS_INT, 0), "'+'");
}

static int parse_script_prefix(wits_parser* parser) {
    char sign = wits_parser_take(parser).text[0];
    int operand = wits_parse_unary(parser);
    if (wits_token_is(parser->token, "**")) {
        return wits_parser_fail(parser, "write (%ca) ** b or %c(a ** b), as ECMAScript demands", sign, sign);
    }
    if (sign == '!') {
        operand = wits_emit_truth(parser, operand);
        return wits_emit(parser, (wits_node){WITS_OP_NOT, WITS_BOOL, .a = operand, .b = -1, .c = -1});
    }
    return sign == '-' ? wits_emit_wide_unary(parser, WITS_OP_INT_NEGATE, operand)
                       : wits_emit_script_number(parser, operand);
}

static bool is_word_in(wits_token token, const char* const* words) {
    while (*words && !wits_token_is(token, *words)) {
        words++;
    }
    return *words != NULL;
}

// After "Math.".
static int parse_math_member(wits_parser* parser) {
    static const struct {
        const char* name;
        double value;
    } constants[] = {{"PI", 3.141592653589793},     {"E", 2.718281828459045},       {"LN2", 0.6931471805599453},
                     {"LN10", 2.302585092994046},   {"LOG2E", 1.4426950408889634},  {"LOG10E", 0.4342944819032518},
                     {"SQRT2", 1.4142135623730951}, {"SQRT1_2", 0.7071067811865476}};
    static const char* const refused[] = {"sin",   "cos",   "tan",   "asin",  "acos",  "atan",   "atan2", "sinh",
                                          "cosh",  "tanh",  "asinh", "acosh", "atanh", "exp",    "expm1", "log",
                                          "log1p", "log10", "log2",  "cbrt",  "clz32", "fround", "imul",  NULL};
    for (int i = 0; i < WITS_COUNT_OF(constants); i++) {
        if (wits_token_is(parser->token, constants[i].name)) {
            wits_parser_take(parser);
            return wits_emit_number(parser, WITS_FLOAT, constants[i].value);
        }
    }
    if (is_word_in(parser->token, refused)) {
        return wits_parser_fail(parser,
                                "Wits has no Math.%.*s; it has floor, ceil, round, trunc, sign, abs, min, max, sqrt, "
                                "pow, hypot and random",
                                parser->token.length, parser->token.text);
    }
    return parser->token.kind == WITS_TOKEN_NAME ? wits_parse_named(parser, wits_parser_take(parser))
                                                 : wits_parser_fail_expected(parser, "a name after 'Math.'");
}

static int parse_script_name(wits_parser* parser) {
    const wits_program* program = parser->program;
    wits_token name = wits_parser_take(parser);
    if (!wits_token_is(parser->token, ".")) {
        return wits_parse_named(parser, name);
    }
    int symbol = wits_find_symbol(program, parser->snippet.scope, name.text, (size_t)name.length);
    if (symbol < 0 && !wits_token_is(name, "Math")) {
        return wits_parser_fail(parser, "'%.*s' needs a script engine", name.length, name.text);
    }
    wits_parser_take(parser);
    if (wits_token_is(name, "Math")) {
        return parse_math_member(parser);
    }
    int length = program->symbols.items[symbol].length;
    wits_token member = wits_parser_take(parser);
    return length && wits_token_is(member, "length")
               ? wits_emit_number(parser, WITS_INT, length)
               : wits_parser_fail(parser, "'%.*s.%.*s' needs a script engine", name.length, name.text, member.length,
                                  member.text);
}

// A time can only be compared, so a '!' before it is the `not` of that comparison.
static bool is_tight_not(wits_parser parser) {
    return wits_token_is(wits_parser_take(&parser), "!") &&
           !(wits_token_is(wits_parser_take(&parser), "since") && wits_token_is(parser.token, "("));
}

bool wits_parse_script_operand(wits_parser* parser, int* node) {
    wits_token token = parser->token;
    if (token.kind == WITS_TOKEN_NUMBER) {
        *node = parse_script_number(parser);
    } else if (token.kind == WITS_TOKEN_NAME) {
        *node = parse_script_name(parser);
    } else if (is_tight_not(*parser) || wits_token_is(token, "-") || wits_token_is(token, "+")) {
        *node = parse_script_prefix(parser);
    } else {
        return false;
    }
    return true;
}

int wits_parse_conditional(wits_parser* parser, int condition) {
    condition = wits_emit_truth(parser, condition);
    wits_parser_take(parser);
    parser->depth++;
    int yes = wits_parse_expression(parser);
    if (!wits_token_is(wits_parser_take(parser), ":")) {
        wits_parser_fail(parser, "'?' needs its ':'");
    }
    int no = wits_parse_expression(parser);
    parser->depth--;
    return wits_emit_if(parser, condition, yes, no);
}

void wits_refuse_script_operator(wits_parser* parser) {
    // A longer one comes before any that it starts with.
    static const char* const refused[] = {"++", "--", ">>>", ">>", "<<", "??", "&", "|", "^", "~"};
    bool is_logic = wits_token_is(parser->token, "&&") || wits_token_is(parser->token, "||");
    for (int i = 0; !is_logic && i < WITS_COUNT_OF(refused); i++) {
        if (strncmp(parser->token.text, refused[i], strlen(refused[i])) == 0) {
            wits_parser_fail(parser, "'%s' needs a script engine%s", refused[i], i < 2 ? "; use <assign>" : "");
        }
    }
}

bool wits_is_script_word(wits_token name) {
    static const char* const words[] = {"null", "undefined", "NaN", "Infinity", "typeof", "new", "this", "void", NULL};
    return name.text[0] == '_' || is_word_in(name, words);
}

static bool is_variable_and_bool(const wits_node* variable, const wits_node* other) {
    return variable->op == WITS_OP_CELL && other->op == WITS_OP_CONSTANT && other->type == WITS_BOOL;
}

int wits_emit_strict_equality(wits_parser* parser, wits_op op, int a, int b, const char* what) {
    if (parser->status) {
        return -1;
    }
    const wits_node* left = &parser->program->nodes.items[a];
    const wits_node* right = &parser->program->nodes.items[b];
    bool is_known = !left->is_mixed && !right->is_mixed;
    if (is_known && (left->type == WITS_BOOL) == (right->type == WITS_BOOL)) {
        return wits_emit_binary(parser, op, a, b, what);
    }
    // The author of `flag === true` assumes a bool, but data is a number unless something in the chart makes it a bool.
    if (!is_known || is_variable_and_bool(left, right) || is_variable_and_bool(right, left)) {
        return wits_parser_fail(parser, "%s never takes a bool for a number; write '%.2s', or make both sides one type",
                                what, what + 1);
    }
    return wits_emit_constant(parser, WITS_BOOL, (wits_cell){op == WITS_OP_INT_UNEQUAL});
}
