// Declares a program's symbols: constants, constant lists, variables and arrays.
#pragma once

#include "expr/program.h"

/// A snippet with no text was not given.
typedef struct wits_declaration {
    wits_snippet name;
    wits_snippet value; // An expression, or a list of them in square brackets. It gives the type.
    wits_snippet low, high;
    wits_snippet size; // With it, a value that is not a list is an expression over `index`.
    uint16_t reads;    // 0 for a constant, which needs no cells unless its value reads a param that does.
    bool is_writable;
    bool is_shared;
    bool is_wide;                  // Double precision. Only for a variable.
    wits_snippet replacement;      // Replaces the value, but not its type.
    const wits_override* override; // The same, and wins over `replacement`. May be NULL.
} wits_declaration;

/// Adds the program's next symbol. Its snippets may use the constants before it. `error` is not NULL.
wits_status wits_declare(wits_program* program, const wits_declaration* declaration, wits_error* error);

/// Finds the type and the length that a declaration would have, and adds nothing.
wits_status wits_read_shape(wits_program* program, const wits_declaration* declaration, wits_symbol* shape,
                            wits_error* error);

/// Changes the type that a variable took from its start: int to float, or 0 to false. No node may use it yet.
void wits_retype(wits_program* program, int symbol, wits_type type);

/// Compiles and evaluates a constant of a given type. `what` names it in a message.
wits_status wits_read_constant(wits_program* program, wits_snippet snippet, wits_type type, const char* what,
                               wits_cell* value, wits_error* error);

/// The last override for a name, or NULL.
const wits_override* wits_find_override(const wits_override* overrides, int count, const char* name);

/// Fails if an override has no name, or a name that is not among `params`.
wits_status wits_check_overrides(const wits_override* overrides, int count, const wits_names* params,
                                 wits_error* error);
