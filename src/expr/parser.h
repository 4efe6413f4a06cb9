// The expression parser: text to typed nodes. A host with statements of its own reads them with the same calls.
//
// A parser keeps its first error, and does nothing after it. The calls that make a node then return -1.
#pragma once

#include "base/text/number.h"
#include "expr/program.h"

typedef enum wits_token_kind {
    WITS_TOKEN_END,
    WITS_TOKEN_NUMBER,
    WITS_TOKEN_NAME,
    WITS_TOKEN_PUNCTUATOR, // An operator, a bracket, a keyword, or an unknown character.
} wits_token_kind;

typedef struct wits_token {
    wits_token_kind kind;
    const char* text;
    int length;
    const char* sign; // A punctuator's canonical spelling, such as "and" for &&. Otherwise "".
} wits_token;

/// Turns the word in a call such as `in(word)` into a number, or fills the parser's error and returns -1.
typedef int wits_word_fn(void* context, wits_token word, wits_snippet snippet);

typedef struct wits_parser {
    wits_program* program;
    wits_snippet snippet;
    wits_word_fn* find_word; // Needed if the host has such functions.
    void* context;

    wits_token token; // The next one.
    wits_token locals[WITS_MAX_LOOP_NESTING];
    int local_count;
    int depth;

    wits_status status;
    wits_error* error; // Not NULL.
} wits_parser;

// Reading tokens: tokens.c.

wits_parser wits_parser_begin(wits_program* program, wits_snippet snippet, wits_error* error);

/// A parser for another snippet, with the same program, error and locals.
wits_parser wits_parser_within(const wits_parser* scope, wits_snippet snippet);

/// Fails if text is left over. Returns the parser's status.
wits_status wits_parser_end(wits_parser* parser);

/// Returns the next token, and moves past it.
wits_token wits_parser_take(wits_parser* parser);

/// Takes all the text before `stop` or the end, trimmed, for names that are not identifiers.
wits_token wits_parser_take_word(wits_parser* parser, char stop);

/// Takes the next token if it is this punctuator.
bool wits_parser_accept(wits_parser* parser, const char* sign);

/// The same, but fails if it is not.
bool wits_parser_expect(wits_parser* parser, const char* sign);

/// Fails with "expected WHAT", and what was found instead. Returns -1.
int wits_parser_fail_expected(wits_parser* parser, const char* what);

/// Fails with a message that ends by quoting the snippet. Returns -1.
WITS_PRINTF(2, 3) int wits_parser_fail(wits_parser* parser, const char* format, ...);

/// Marks the parser as failed, after another call has filled its error. Returns -1.
int wits_parser_adopt(wits_parser* parser, wits_status status);

/// Adds " in 'TEXT'" to an error's message, with a long text cut short.
void wits_error_quote(wits_error* error, const char* text);

bool wits_token_is(wits_token token, const char* text);

/// Whether an expression could use this as a name.
bool wits_is_identifier(const char* text);

// The grammar: grammar.c and functions.c.

int wits_parse_expression(wits_parser* parser);

/// An expression of one type, widened if need be. `what` names its place in a message, such as "'when'".
int wits_parse_as(wits_parser* parser, wits_type type, const char* what);

/// A value that a symbol can be given. It is wide only if the symbol is.
int wits_parse_value_for(wits_parser* parser, const wits_symbol* symbol, const char* what);

/// An operand with any prefix operators.
int wits_parse_unary(wits_parser* parser);

/// The rest of a value or a call, after its name.
int wits_parse_named(wits_parser* parser, wits_token name);

/// `x = e`, `x += e` or `x -= e`, after its name has been taken.
int wits_parse_assignment(wits_parser* parser, wits_token name);

/// The rest of a call, after its name and its opening bracket.
int wits_parse_call(wits_parser* parser, wits_token name);

/// Binds a name to the next of a frame's `locals`, until `local_count` is lowered again.
bool wits_parser_add_local(wits_parser* parser, wits_token name);

// ECMAScript syntax: script_syntax.c.

/// False, with nothing taken, if the next operand is spelt as in any other snippet.
bool wits_parse_script_operand(wits_parser* parser, int* node);

/// The rest of `condition ? a : b`, from its '?'.
int wits_parse_conditional(wits_parser* parser, int condition);

/// Fails if the next token opens an operator that only a script engine has.
void wits_refuse_script_operator(wits_parser* parser);

/// Whether only a script engine knows this name.
bool wits_is_script_word(wits_token name);

/// `===` or `!==`.
int wits_emit_strict_equality(wits_parser* parser, wits_op op, int a, int b, const char* what);

/// As `+x`.
int wits_emit_script_number(wits_parser* parser, int node);

// Building nodes, with type checks and constant folding: nodes.c. Each returns -1 if an operand is -1.

/// Adds a node whose op, type, operands and value are filled in, with `reads` saying what it reads by itself.
int wits_emit(wits_parser* parser, wits_node node);

int wits_emit_constant(wits_parser* parser, wits_type type, wits_cell value);

/// Fails unless a node has this type, or is an int where a float is wanted.
bool wits_check_type(wits_parser* parser, int node, wits_type type, const char* what);

/// The result is not wide.
int wits_emit_as(wits_parser* parser, int node, wits_type type, const char* what);

/// `op` is the int version of the operation, and `what` is its spelling.
int wits_emit_unary(wits_parser* parser, wits_op op, int a, const char* what);

/// The same, and also `and` and `or`.
int wits_emit_binary(wits_parser* parser, wits_op op, int a, int b, const char* what);

int wits_emit_if(wits_parser* parser, int condition, int yes, int no);

/// Evaluates a node at compile time, with the cells' initial values and `local` as the outermost local. Fails on a
/// fault, or if the node reads more than that local and the WITS_READS_ flags in `allowed`.
wits_cell wits_constant_value(wits_parser* parser, int node, unsigned allowed, int32_t local);

/// The same for a node that may be wide.
double wits_constant_number(wits_parser* parser, int node, unsigned allowed, int32_t local);

// Building wide (double precision) nodes: wide_nodes.c.

/// Whether an operation on two nodes is wide. False after an error.
bool wits_needs_wide(const wits_parser* parser, int a, int b);

/// A constant that keeps all the digits of a double.
int wits_emit_number(wits_parser* parser, wits_type type, double value);

/// Converts a float node to a double, as wits_widen does. Any other node is returned as it is.
int wits_emit_widened(wits_parser* parser, int node);

int wits_emit_wide_unary(wits_parser* parser, wits_op op, int a);
int wits_emit_wide_binary(wits_parser* parser, wits_op op, int a, int b, const char* what);

/// `if`, or with no condition `and` or `or`, which give one of their operands.
int wits_emit_wide_choice(wits_parser* parser, wits_op op, int condition, int one, int other);

/// A script's value as a condition.
int wits_emit_truth(wits_parser* parser, int node);

static inline wits_type wits_node_type(const wits_parser* parser, int node) {
    return parser->program->nodes.items[node].type;
}
