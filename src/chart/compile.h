// The stages that turn a builder into a chart. Each call that returns a bool is false once `error` has been filled.
#pragma once

#include "base/error.h"
#include "chart/definition.h"
#include "expr/parser.h"

/// Where a state is in the builder.
typedef struct wits_origin {
    int part;
    int first_rule; // The part of its first transition or choice, or -1.
} wits_origin;

typedef struct wits_compiler {
    const wits_chart_builder* builder;
    const wits_chart_options* options;
    const wits_allocator* allocator;
    wits_chart* chart;
    wits_origin* origins; // By state.
    int* next_parts;      // By part: the next child, or the next rule, of the same state. -1 ends them.
    wits_error error;
} wits_compiler;

// The stages, in order.

/// Numbers the states, and finds their kinds and their rules.
bool wits_compile_tree(wits_compiler* compiler);

/// Declares the chart's own names, and then the built-in ones that they do not hide.
bool wits_compile_names(wits_compiler* compiler);

/// Compiles a state's `enter`, `during` and `exit`.
bool wits_compile_statements_of(wits_compiler* compiler, int state);

bool wits_compile_rules_of(wits_compiler* compiler, int state);

/// Shares out slots, lanes, timers and activities.
void wits_compile_layout(wits_chart* chart);

// What they share.

WITS_PRINTF(3, 4) bool wits_refuse(wits_compiler* compiler, wits_source source, const char* format, ...);

/// Passes on whether an allocation succeeded.
static inline bool wits_has_room(wits_compiler* compiler, bool succeeded) {
    if (!succeeded) {
        wits_fail_memory(&compiler->error);
    }
    return succeeded;
}

/// Makes a phrase, or a source, point at the chart's own copy of its text.
bool wits_keep_phrase(wits_compiler* compiler, wits_phrase* phrase);
bool wits_keep_source(wits_compiler* compiler, wits_source* source);

/// Gives a name the next number of its kind. Refuses one that is there already.
bool wits_add_entry(wits_compiler* compiler, wits_name_kind kind, wits_phrase name, wits_entry entry);

/// The number of a name that the chart mentions at `source`, or -1.
int wits_mention(wits_compiler* compiler, wits_name_kind kind, const char* text, size_t length, wits_source source);

/// A phrase with no text gives a formula with no node.
bool wits_compile_formula(wits_compiler* compiler, wits_phrase phrase, wits_type type, const char* what,
                          wits_formula* formula);

/// Compiles each setting of a part's key as a statement.
bool wits_compile_block(wits_compiler* compiler, const wits_described* part, wits_key key, wits_span* block);

/// The arguments of an action that `uses` declares, such as "place, pace".
const char* wits_built_in_arguments(const char* action);

/// Tells a program of the functions that only charts have.
void wits_offer_chart_functions(wits_program* program);

static inline const wits_described* wits_part_of(const wits_compiler* compiler, int state) {
    return &compiler->builder->parts.items[state == WITS_TOP ? 0 : compiler->origins[state].part];
}
