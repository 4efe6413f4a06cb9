// A compiled statechart (hierarchical state machine): read-only, and shared by all of its instances.
//
// chart_builder.h makes one in code, load_chart.h from a file, and instances.h runs it.
//
// Every name in a chart has a kind and a number from 0. Look the numbers up once, and use them from then on.
#ifndef WITS_CHART_H
#define WITS_CHART_H

#include "files.h"
#include "values.h"

#define WITS_MAX_STATES 30000
#define WITS_MAX_STATE_DEPTH 64
#define WITS_MAX_ARGUMENTS 16 ///< Of one action.

/// The `target_distance` of an agent that has no target.
#define WITS_FAR 1e9f

typedef struct wits_chart wits_chart;

typedef enum wits_name_kind {
    WITS_STATE = 0,   ///< Numbered in the order of a file: each state, then its descendants.
    WITS_EVENT = 1,   ///< Sent by the game, or raised by the chart.
    WITS_INPUT = 2,   ///< A value that the game writes.
    WITS_VAR = 3,     ///< A value that the chart writes.
    WITS_PARAM = 4,   ///< A constant, which may be overridden for the whole chart or for each instance.
    WITS_ACTION = 5,  ///< A command to the game: called once, or run as an activity (a latent action).
    WITS_PLACE = 6,   ///< A named location that a scene gives. In an expression, its number as an int.
    WITS_ENUM = 7,    ///< A named list of members.
    WITS_MEMBER = 8,  ///< An int constant: its position in its enum. Numbered enum by enum.
    WITS_MESSAGE = 9, ///< The text of an SCXML log element.
} wits_name_kind;

typedef enum wits_state_kind {
    WITS_STATE_LEAF = 0,
    WITS_STATE_COMPOUND = 1,     ///< One of its children is active.
    WITS_STATE_PARALLEL = 2,     ///< All of its children are active.
    WITS_STATE_FINAL = 3,        ///< A leaf that completes its parent, or the chart.
    WITS_STATE_CHOOSE = 4,       ///< A choice pseudostate: a leaf that is left at once.
    WITS_STATE_HISTORY = 5,      ///< Never active: it leads to its parent's last active child.
    WITS_STATE_DEEP_HISTORY = 6, ///< The same, down to the leaves.
} wits_state_kind;

typedef struct wits_chart_options {
    size_t size;
    const wits_allocator* allocator;
    const wits_override* overrides; ///< If two name the same param, the later wins.
    int override_count;
    /// The params that may differ between instances, through wits_instances_set. The other params are folded into the
    /// chart as constants, and cost no memory and no time.
    const char* const* varying_params;
    int varying_count;
    const wits_files* files; ///< For wits_load_chart. Default NULL: the disk.
} wits_chart_options;

WITS_API void wits_chart_options_fill(wits_chart_options* options, size_t size);
#define wits_chart_options_init(options) wits_chart_options_fill(options, WITS_END_OF(wits_chart_options, files))

/// Destroy its instances first.
WITS_API void wits_chart_destroy(wits_chart* chart);

/// The chart's own name.
WITS_API const char* wits_chart_title(const wits_chart* chart);

/// The chart's source files, included ones too, from 0. NULL past the last. Watch them for hot reloading.
WITS_API const char* wits_chart_file(const wits_chart* chart, int number);

/// Warnings about the chart's files, such as a state in a table that looks misspelt. They count from 0, and this gives
/// NULL past the last. Show them to the designer: each has a position and a message, and no status.
WITS_API const wits_error* wits_chart_warning(const wits_chart* chart, int number);

WITS_API int wits_chart_count(const wits_chart* chart, wits_name_kind kind);

/// The number of a name, or -1 with an error that suggests a similar name or lists the valid ones. An SCXML chart
/// accepts any event name, and gives its longest event that is a prefix of that name, or else "*".
WITS_API int wits_chart_find(const wits_chart* chart, wits_name_kind kind, const char* name, wits_error* error);

/// NULL if there is no such number. The calls below give 0, false or -1 for such a number.
WITS_API const char* wits_chart_name(const wits_chart* chart, wits_name_kind kind, int number);

/// Whether a name is built in: declared by `uses`, or present in every chart. A name that the chart declares hides the
/// built-in one.
WITS_API bool wits_chart_is_built_in(const wits_chart* chart, wits_name_kind kind, int number);

/// Whether an expression, statement or transition uses a name. `where`, which may be NULL, gets the first use.
WITS_API bool wits_chart_is_used(const wits_chart* chart, wits_name_kind kind, int number, wits_source* where);

/// The type of an input, var, param or member. SCXML's ints and floats have the range and precision of a double.
WITS_API wits_type wits_chart_type(const wits_chart* chart, wits_name_kind kind, int number);

/// How many elements an input, var or param has, or 0 if it is not an array. For an action, how many arguments. For an
/// enum, how many members.
WITS_API int wits_chart_length(const wits_chart* chart, wits_name_kind kind, int number);

/// The value of a param or member, or the initial value of an input or var. `element` is 0 except for an array.
WITS_API double wits_chart_value(const wits_chart* chart, wits_name_kind kind, int number, int element);

/// -1 for a state at the top.
WITS_API int wits_chart_parent(const wits_chart* chart, int state);

WITS_API wits_state_kind wits_chart_state_kind(const wits_chart* chart, int state);

/// A state's `during` as it was written, such as "chase(1.0)", or NULL if it has none.
WITS_API const char* wits_chart_activity(const wits_chart* chart, int state);

// The chart's structure. Each call fills a struct that has been through its _init, or is false if there is no such
// part. Texts are as the author wrote them, and they and the lists last as long as the chart.

/// Numbers of states, events or enums.
typedef struct wits_int_list {
    const int* items;
    int count;
} wits_int_list;

/// Rules or statements, whose numbers run from `first` up to, but not including, `end`.
typedef struct wits_number_range {
    int first, end;
} wits_number_range;

/// A name's declaration, beyond its type, length and value.
typedef struct wits_declaration_info {
    size_t size;
    wits_source source;
    int enumeration; ///< The enum of a member, or of a value that starts as a member. Otherwise -1.
    bool has_range;
    double low, high;             ///< The range, with the chart's own params.
    bool is_double;               ///< It is SCXML's data, which has the digits of a double.
    bool hides_built_in;          ///< It has the name of something that `uses` would have declared.
    bool is_done_event;           ///< It is a built-in done.state.NAME, which the chart raises itself.
    wits_int_list argument_enums; ///< For each argument of an action, the enum that it is named after, or -1.
} wits_declaration_info;

WITS_API void wits_declaration_info_fill(wits_declaration_info* info, size_t size);
#define wits_declaration_info_init(info) \
    wits_declaration_info_fill(info, WITS_END_OF(wits_declaration_info, argument_enums))

WITS_API bool wits_chart_declaration(const wits_chart* chart, wits_name_kind kind, int number,
                                     wits_declaration_info* info);

/// The name of the member of an enum that has this value, or NULL.
WITS_API const char* wits_chart_member_name(const wits_chart* chart, int enumeration, double value);

/// The root of the state tree, which has no name and is the parent of the states at the top.
#define WITS_ROOT_STATE (-1)

typedef struct wits_state_info {
    size_t size;
    wits_state_kind kind;
    int parent;
    /// Its descendants are the states after it, up to but not including this one. So its first child is the next state,
    /// and each child's `end` is the next child.
    int end;
    /// The descendants that it enters by default. For a history, its default. Empty for a parallel state.
    wits_int_list initial;
    wits_number_range initial_statements; ///< Those of an SCXML initial transition, or of a history's default.
    wits_number_range enter, exit;        ///< Statements.
    int activity;                         ///< The statement of its `during`, or -1.
    wits_number_range rules;              ///< Those with no event come first. For a `choose` state, its choices.
    wits_source source;
} wits_state_info;

WITS_API void wits_state_info_fill(wits_state_info* info, size_t size);
#define wits_state_info_init(info) wits_state_info_fill(info, WITS_END_OF(wits_state_info, source))

/// `state` may be WITS_ROOT_STATE.
WITS_API bool wits_chart_state(const wits_chart* chart, int state, wits_state_info* info);

/// "leaf", "compound", "parallel", "final", "choose", "history" or "deep history".
WITS_API const char* wits_state_kind_text(wits_state_kind kind);

typedef struct wits_statement_info {
    size_t size;
    const char* text; ///< Such as "alarms += 1".
    int action;       ///< The action that it calls or starts, or -1.
    int event;        ///< The event that it raises or sends, or -1.
    wits_source source;
} wits_statement_info;

WITS_API void wits_statement_info_fill(wits_statement_info* info, size_t size);
#define wits_statement_info_init(info) wits_statement_info_fill(info, WITS_END_OF(wits_statement_info, source))

WITS_API bool wits_chart_statement(const wits_chart* chart, int statement, wits_statement_info* info);

/// A rule: a transition, or a choice of a `choose` state.
typedef struct wits_rule_info {
    size_t size;
    int from;          ///< Its source state.
    int to;            ///< Its first target, or -1.
    const char* label; ///< Its trigger and guard, such as "on hit when health < 30" or "weight 15". It may be "".
    wits_source source;
    wits_int_list targets;
    wits_int_list events;
    const char* when;                 ///< Its condition. Each of these expressions is NULL if the rule has none.
    const char *after, *held, *every; ///< Its timers, in seconds.
    const char *weight, *score;       ///< Of a choice.
    double probability;               ///< Of a choice whose state's weights never change, from 0 to 1. Otherwise -1.
    wits_number_range statements;     ///< Its `do`.
} wits_rule_info;

WITS_API void wits_rule_info_fill(wits_rule_info* info, size_t size);
#define wits_rule_info_init(info) wits_rule_info_fill(info, WITS_END_OF(wits_rule_info, statements))

/// Rules are numbered from 0, state by state.
WITS_API int wits_chart_rule_count(const wits_chart* chart);

WITS_API bool wits_chart_rule(const wits_chart* chart, int rule, wits_rule_info* info);

/// Whether an event triggers a rule: it is one of the rule's own or, in SCXML, starts with one.
WITS_API bool wits_chart_rule_takes(const wits_chart* chart, int rule, int event);

/// An input, a var or a param.
typedef struct wits_value_ref {
    wits_name_kind kind;
    int number;
} wits_value_ref;

/// Writes up to `capacity` of the values that a rule's condition, timers and weight or score read, each once, in the
/// order of its label. Returns how many there are, which may be more. `values` may be NULL.
WITS_API int wits_chart_rule_reads(const wits_chart* chart, int rule, wits_value_ref* values, int capacity);

/// A hash of every name and its number. `wits header` writes it too, so that a game can tell if its header is stale.
WITS_API uint64_t wits_chart_names_hash(const wits_chart* chart);

#endif
