// Static data-flow analysis of a chart's expressions: what each value is used for.
#pragma once

#include "chart/definition.h"

#define WITS_MAX_SAMPLE_CONSTANTS 8

/// What a whole expression is for.
typedef enum wits_role {
    WITS_ROLE_OTHER,
    WITS_ROLE_ARGUMENT, // Of an action, which the chart never sees again.
    WITS_ROLE_WEIGHT,
    WITS_ROLE_AFTER,
} wits_role;

typedef struct wits_use_root {
    int node;
    wits_role role;
    const wits_snippet* snippet;
    bool can_overflow; // It has int arithmetic.
    bool can_fail;     // In any other way.
    bool has_arithmetic;
} wits_use_root;

typedef struct wits_uses {
    WITS_ARRAY(wits_use_root) roots;
    int* parents;        // By node, or -1.
    int* root_of;        // By node.
    bool* is_irrelevant; // By symbol: a var with no range that reaches only actions and other such vars.
    bool has_irrelevant;
    const wits_use_root* growth;                 // An expression in which an irrelevant var could overflow, or NULL.
    double constants[WITS_MAX_SAMPLE_CONSTANTS]; // Some of the chart's constants, as samples worth trying.
    int constant_count;
} wits_uses;

/// False if there is no memory. `uses` must be released either way.
bool wits_uses_find(wits_uses* uses, const wits_chart* chart, const wits_allocator* allocator);
void wits_uses_release(wits_uses* uses, const wits_allocator* allocator);

/// The operand `position`, from 0 to 2, of a node, or -1.
static inline int wits_operand(const wits_node* node, int position) {
    return position == 0 ? node->a : position == 1 ? node->b : node->op == WITS_OP_STORE ? -1 : node->c;
}

/// The int form of a float or wide op, or else the op itself.
static inline int wits_plain_op(int op) {
    bool is_wide_twin = op >= WITS_OP_WIDE_LESS && op <= WITS_OP_WIDE_UNEQUAL;
    return op >= WITS_OP_FLOAT_LESS ? op - WITS_FLOAT_TWIN : is_wide_twin ? op - WITS_WIDE_TWIN : op;
}

static inline bool wits_is_comparison(int op) {
    return wits_plain_op(op) >= WITS_OP_INT_LESS && wits_plain_op(op) <= WITS_OP_INT_UNEQUAL;
}

static inline bool wits_is_draw(const wits_node* node) {
    return node->op == WITS_OP_HOST &&
           (node->value.i == WITS_FUNCTION_RANDOM || node->value.i == WITS_FUNCTION_RANDOM_INT);
}

/// The symbol that a cell is a value of.
int wits_symbol_of_cell(const wits_program* program, int cell);
