// Compiled expressions, and the names that they use.
//
// A program belongs to a host, such as a chart. The host declares names (declare.h), offers functions of its own, and
// compiles text into nodes (parser.h). It then evaluates them (evaluate.h) over cells that it owns.
//
// A cell is a 32-bit slot for a value. A script is an expression in SCXML's ECMAScript dialect. Its variables and
// arithmetic are wide (double precision), whatever their type. The type then says only whether a value can have a
// fraction.
#pragma once

#include <wits/values.h>

#include "base/text/names.h"

#include <string.h>

#define WITS_MAX_NAME_BYTES 200
#define WITS_MAX_EXPRESSION_BYTES 65536
#define WITS_MAX_EXPRESSION_DEPTH 128
#define WITS_MAX_LOOP_NESTING 8
#define WITS_MAX_LOOP_WORK 4000000       // Of one loop nest: iterations times the nodes of the body.
#define WITS_MAX_CONSTANT_WORK 100000000 // The same, of all loops that are run while compiling.
#define WITS_MAX_CELLS 16384             // Of all variables together.
#define WITS_MAX_NODES 4000000

/// One value. A bool is an int.
typedef union wits_cell {
    int32_t i;
    float f;
} wits_cell;

/// A piece of text, and where it was written.
typedef struct wits_snippet {
    const char* text;
    wits_source source;
    const char* scope; // What the private names of its file start with, such as "melee/". NULL if they have no prefix.
    bool is_script;    // It has ECMAScript's syntax and semantics.
} wits_snippet;

/// Items `first` up to, but not including, `end` of some array.
typedef struct wits_index_range {
    int first, end;
} wits_index_range;

/// An expression, with its text for messages. Its node is -1 if it was not given.
typedef struct wits_formula {
    int node;
    wits_snippet snippet;
} wits_formula;

/// The operands of a node are the nodes a, b and c.
typedef enum wits_op {
    WITS_OP_CONSTANT,
    WITS_OP_LOCAL,   // The loop counter `value`.
    WITS_OP_CELL,    // The cell `value`.
    WITS_OP_ELEMENT, // Element a of the symbol `value`.
    WITS_OP_STORE,   // Writes b to a, a cell or an element of the symbol `value`. First applies the op c, unless -1.
    WITS_OP_HOST,    // The host's function `value`, of a and b.

    // These short-circuit.
    WITS_OP_AND,
    WITS_OP_OR,
    WITS_OP_IF,
    WITS_OP_ALL, // The loops run c with a counter from a to b.
    WITS_OP_ANY,
    WITS_OP_SUM,

    // These give a cell from numbers that may be wide. See wide.c.
    WITS_OP_WIDE_LESS,
    WITS_OP_WIDE_AT_MOST,
    WITS_OP_WIDE_MORE,
    WITS_OP_WIDE_AT_LEAST,
    WITS_OP_WIDE_EQUAL,
    WITS_OP_WIDE_UNEQUAL,
    WITS_OP_NARROW,

    // Only wide nodes have these. For other arithmetic they have the int ops.
    WITS_OP_WIDEN,
    WITS_OP_SQRT,
    WITS_OP_FLOOR,
    WITS_OP_CEIL,
    WITS_OP_ROUND,
    WITS_OP_TRUNC,
    WITS_OP_SIGN,

    // The rest depend only on the values of a, and of b if they have it. See operations.h.
    WITS_OP_NOT,
    WITS_OP_TO_FLOAT,
    WITS_OP_TO_INT,
    WITS_OP_INT_COPY,

    // Adding WITS_FLOAT_TWIN to each of these gives its float version.
    WITS_OP_INT_LESS,
    WITS_OP_INT_AT_MOST,
    WITS_OP_INT_MORE,
    WITS_OP_INT_AT_LEAST,
    WITS_OP_INT_EQUAL,
    WITS_OP_INT_UNEQUAL,
    WITS_OP_INT_ADD,
    WITS_OP_INT_SUBTRACT,
    WITS_OP_INT_MULTIPLY,
    WITS_OP_INT_DIVIDE,
    WITS_OP_INT_REMAINDER,
    WITS_OP_INT_POWER,
    WITS_OP_INT_MIN,
    WITS_OP_INT_MAX,
    WITS_OP_INT_NEGATE,
    WITS_OP_INT_ABS,

    WITS_OP_FLOAT_LESS,
    WITS_OP_FLOAT_AT_MOST,
    WITS_OP_FLOAT_MORE,
    WITS_OP_FLOAT_AT_LEAST,
    WITS_OP_FLOAT_EQUAL,
    WITS_OP_FLOAT_UNEQUAL,
    WITS_OP_FLOAT_ADD,
    WITS_OP_FLOAT_SUBTRACT,
    WITS_OP_FLOAT_MULTIPLY,
    WITS_OP_FLOAT_DIVIDE,
    WITS_OP_FLOAT_REMAINDER,
    WITS_OP_FLOAT_POWER,
    WITS_OP_FLOAT_MIN,
    WITS_OP_FLOAT_MAX,
    WITS_OP_FLOAT_NEGATE,
    WITS_OP_FLOAT_ABS,
} wits_op;

#define WITS_FLOAT_TWIN (WITS_OP_FLOAT_LESS - WITS_OP_INT_LESS)
#define WITS_WIDE_TWIN (WITS_OP_WIDE_LESS - WITS_OP_INT_LESS) // From an int comparison to its wide version.

static inline bool wits_is_rounding(wits_op op) {
    return op >= WITS_OP_FLOOR && op <= WITS_OP_SIGN;
}

/// Flags for what a value depends on. A node that depends on nothing is folded into a constant.
enum {
    WITS_READS_STATE = 1 << 0,   // What only the host's own statements and steps change.
    WITS_READS_OUTSIDE = 1 << 1, // What may differ each time: an input, or a random number.
    WITS_READS_PARAM = 1 << 2,   // A param that differs between instances.
    WITS_READS_LOCAL = 1 << 3,   // The outermost loop counter. The higher bits are the inner loops' counters.
};

typedef struct wits_node {
    uint8_t op;        // A wits_op.
    uint8_t type;      // A wits_type.
    uint8_t depth;     // The height of its subtree.
    bool is_truncated; // It results from an int division, so it must not be widened to a float.
    uint16_t reads;
    uint8_t counter;   // Which counter a loop has. Its `value` is the work of one pass.
    bool is_wide : 1;  // Only wits_evaluate_number can give its value.
    bool is_mixed : 1; // It is a bool at some times and a number at others, as `ready && 3` is.
    int a, b, c;       // -1 where it has none.
    wits_cell value;
} wits_node;

typedef struct wits_limits {
    wits_cell low, high;
} wits_limits;

typedef struct wits_symbol {
    wits_type type;
    uint16_t reads; // 0 for a constant.
    bool is_writable;
    bool has_range;
    bool is_used;
    bool is_shared; // Every scope sees it.
    bool is_wide;   // Each of its values takes two cells.
    int length;     // 0 unless it is an array.
    int cell;       // Its first cell, unless it is a constant.
    int start;      // Where its value, or its value at the start, is among the program's `values`.
    wits_limits range;
    int range_cell; // If the range differs between instances, the first of two cells that hold it. Otherwise -1.
    wits_source first_use;
} wits_symbol;

/// How to compute a cell from params that differ between instances.
typedef struct wits_derivation {
    int symbol, cell, node;
    int32_t index; // The element.
    bool is_start; // It gives only the value that an input or var starts with.
} wits_derivation;

/// A function of the host's. It is called as `name(a, b)` with up to two numbers, as `name(word)`, or as a bare `name`.
typedef struct wits_function {
    const char* name;
    int operand_count;
    wits_type operand_type;
    wits_type type;
    bool takes_word; // The host turns the word into an int when it is compiled.
    bool is_script;  // Only a script can call it.
    bool is_time;    // A script compares it as a float, and not as a double.
    uint16_t reads;  // WITS_READS_ flags. Not 0.
} wits_function;

typedef struct wits_program {
    wits_allocator allocator;
    const wits_function* functions;
    int function_count;

    wits_names names; // Numbered as `symbols` is.
    WITS_ARRAY(wits_symbol) symbols;
    WITS_ARRAY(wits_cell) values;
    WITS_ARRAY(wits_node) nodes;
    WITS_ARRAY(wits_cell) starts;            // By cell: its initial value.
    WITS_ARRAY(wits_derivation) derivations; // Each reads only cells before its own.
    WITS_ARRAY(double) doubles;              // The wide constants, each numbered by its node's `value`.
    int wide_value_count;
    int64_t constant_work;
} wits_program;

void wits_program_release(wits_program* program);

/// "a bool", "an int" or "a float".
const char* wits_type_text(wits_type type);

static inline int wits_symbol_values(const wits_symbol* symbol) {
    return symbol->length ? symbol->length : 1;
}

static inline int wits_symbol_cells(const wits_symbol* symbol) {
    return wits_symbol_values(symbol) << symbol->is_wide;
}

/// The first cell of an element, or of a symbol's only value.
static inline int wits_element_cell(const wits_symbol* symbol, int element) {
    return symbol->cell + (element << symbol->is_wide);
}

/// A param that varies has one more cell after its values, which is 1 once the game has set it.
static inline int wits_was_set_cell(const wits_symbol* symbol) {
    return symbol->cell + wits_symbol_cells(symbol);
}

static inline double wits_cell_number(wits_cell cell, wits_type type) {
    return type == WITS_FLOAT ? (double)cell.f : type == WITS_INT ? (double)cell.i : (double)(cell.i != 0);
}

/// False if the type has no such value. A float takes the nearest one.
bool wits_cell_from_number(double number, wits_type type, wits_cell* cell);

/// The shortest decimal that rounds to a float, so that the 0.7f of a game equals the 0.7 of a script.
double wits_widen(float value);

static inline double wits_constant_of(const wits_program* program, const wits_node* node) {
    return node->is_wide ? program->doubles.items[node->value.i] : wits_cell_number(node->value, node->type);
}

/// Reads a double: the low half of its bits from the first cell, and the high half from `stride` further on.
static inline double wits_read_wide(const wits_cell* first, size_t stride) {
    uint64_t bits = (uint64_t)(uint32_t)first[stride].i << 32 | (uint32_t)first[0].i;
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double wits_read_number(const wits_symbol* symbol, const wits_cell* first, size_t stride) {
    return symbol->is_wide ? wits_read_wide(first, stride) : wits_cell_number(*first, symbol->type);
}

/// The symbol must be able to hold the number.
void wits_write_number(const wits_symbol* symbol, wits_cell* first, size_t stride, double number);

/// Whether the symbol's type can represent the number. A float may round it.
bool wits_symbol_can_hold(const wits_symbol* symbol, double number);

/// The value of a constant, or that of a variable at the start.
static inline double wits_start_of(const wits_program* program, const wits_symbol* symbol, int element) {
    return wits_read_number(symbol, &program->values.items[symbol->start + (element << symbol->is_wide)], 1);
}

/// The symbol that a name resolves to within a scope, which may be NULL. -1 if there is none.
int wits_find_symbol(const wits_program* program, const char* scope, const char* name, size_t length);

/// A symbol's name within a scope, or NULL if it is not visible there.
const char* wits_symbol_name_in(const wits_program* program, const char* scope, int symbol);

/// Whether a value is finite, and within `range` if the symbol has one.
bool wits_symbol_admits(const wits_symbol* symbol, wits_limits range, wits_cell value);

/// The same for a number that the symbol can hold. It may be wide.
bool wits_symbol_admits_number(const wits_symbol* symbol, wits_limits range, double number);

/// Fails with the reason that a value is outside a symbol's range.
wits_status wits_fail_range(const wits_program* program, int symbol, wits_limits range, double value,
                            wits_status status, wits_source source, wits_error* error);
