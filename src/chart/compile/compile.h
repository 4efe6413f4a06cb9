// The stages that turn a builder into a chart. Each call that returns a bool is false once `error` has been filled.
#pragma once

#include "base/error.h"
#include "chart/built_ins.h"
#include "chart/definition.h"
#include "expr/declare.h"
#include "expr/parser.h"

#include <string.h>

/// Where a state is in the builder.
typedef struct wits_origin {
    int part;
    int first_rule; // The part of its first transition or choice, or -1.
} wits_origin;

/// An SCXML send that was given no id.
typedef struct wits_unnamed_send {
    int statement;
    const char* scope;
} wits_unnamed_send;

typedef struct wits_compiler {
    const wits_chart_builder* chart_builder;
    const wits_builder* builder; // Its core.
    const wits_chart_options* options;
    const wits_allocator* allocator;
    wits_chart* chart;
    wits_origin* origins;  // By state.
    int* next_parts;       // By part: the next child, or the next rule, of the same state. -1 ends them.
    int* rows;             // By event: the latest rule that is a row and takes it, plus one.
    WITS_ARRAY(char) text; // Where names and labels are put together.
    WITS_ARRAY(wits_unnamed_send) unnamed_sends;
    const bool* on_demand; // By built-in: whether to declare it, if it is on demand. NULL for none.
    wits_error error;
} wits_compiler;

// The stages, in order.

/// Numbers the states, and finds their kinds and their rules.
bool wits_compile_tree(wits_compiler* compiler);

/// Declares the chart's own names, and then the built-in ones that they do not hide.
bool wits_compile_names(wits_compiler* compiler);

/// Infers the types of an SCXML chart's data from what is assigned to them.
bool wits_infer_script_types(wits_compiler* compiler);

/// Compiles a state's `enter`, `during` and `exit`.
bool wits_compile_statements_of(wits_compiler* compiler, int state);

bool wits_compile_rules_of(wits_compiler* compiler, int state);

/// Finds what a state, or the top, enters by default.
bool wits_compile_initial_of(wits_compiler* compiler, int state);

/// Gives a send with no id the name of its event as one, if a `cancel` has that name.
bool wits_name_sends(wits_compiler* compiler);

/// Assigns slots, regions, timers and cells to the states.
bool wits_compile_layout(wits_compiler* compiler);

/// Makes the next-state table, for events that only lead from one trivial state to another.
bool wits_compile_table(wits_compiler* compiler);

// Helpers that the stages share.

WITS_PRINTF(3, 4) bool wits_refuse(wits_compiler* compiler, wits_source source, const char* format, ...);

/// Passes on whether an allocation succeeded.
static inline bool wits_has_room(wits_compiler* compiler, bool succeeded) {
    if (!succeeded) {
        wits_fail_memory(&compiler->error);
    }
    return succeeded;
}

/// Makes a snippet, or a source, point at the chart's own copy of its text.
bool wits_keep_snippet(wits_compiler* compiler, wits_snippet* snippet);
bool wits_keep_source(wits_compiler* compiler, wits_source* source);

/// Gives a name the next number of its kind. Refuses one that is there already.
bool wits_add_entry(wits_compiler* compiler, wits_name_kind kind, wits_snippet name, wits_entry entry);

/// Adds to the compiler's text, which is emptied by setting its count to 0. A NULL piece adds nothing.
bool wits_append(wits_compiler* compiler, const char* piece);
bool wits_append_word(wits_compiler* compiler, wits_token word);

static inline wits_token wits_word_of(const char* text) {
    return (wits_token){WITS_TOKEN_NAME, text, (int)strlen(text), ""};
}

/// The number of a name that a snippet mentions, or -1.
int wits_mention(wits_compiler* compiler, wits_name_kind kind, wits_token name, wits_snippet snippet);

/// The states that a part's `key` and `also` name, which must be able to be active together.
bool wits_compile_targets(wits_compiler* compiler, const wits_described* part, wits_key key, wits_index_range* targets);

/// A parser for any snippet of a chart's behaviour. End it with wits_end_parsing.
wits_parser wits_begin_parsing(wits_compiler* compiler, wits_snippet snippet);

/// Turns each comparison with since() among the nodes from `first_node` on into a clock.
wits_status wits_end_parsing(wits_compiler* compiler, wits_parser* parser, int first_node);

/// Reads an SCXML statement such as "<raise> hit", after its "<". `open` is the latest clause of an open `if`, or -1.
void wits_parse_element(wits_compiler* compiler, wits_parser* parser, wits_statement* statement, int* open);

/// The number of an event or action that the parser has read, or -1.
int wits_parser_mention(wits_parser* parser, wits_name_kind kind, wits_token name);

/// Compiles a rule's `after`, `held` and `every`, and polls its `when` if need be. The rule is the chart's last.
bool wits_compile_timers(wits_compiler* compiler, const wits_described* part);

/// A snippet with no text gives a formula with no node.
bool wits_compile_formula(wits_compiler* compiler, wits_snippet snippet, wits_type type, const char* what,
                          wits_formula* formula);

/// Compiles each setting of a part's key as a statement.
bool wits_compile_block(wits_compiler* compiler, const wits_described* part, wits_key key, wits_index_range* block);

bool wits_declare_name(wits_compiler* compiler, wits_name_kind kind, wits_declaration declaration, bool is_built_in);

/// What `uses` gives.
bool wits_declare_used(wits_compiler* compiler);
void wits_merge_included_events(wits_compiler* compiler, int first_included);

/// `finished` and `failed`, the built-in names that are on demand, and the done events. They are declared last.
bool wits_declare_chart_events(wits_compiler* compiler);

/// Whether the chart has `uses`, and the table has names that are on demand.
bool wits_may_demand_built_ins(const wits_chart_builder* builder);

/// Tells a program of the functions that only charts have.
void wits_offer_chart_functions(wits_program* program);

static inline const wits_described* wits_part_of(const wits_compiler* compiler, int state) {
    return &compiler->builder->parts.items[state == WITS_TOP ? 0 : compiler->origins[state].part];
}
