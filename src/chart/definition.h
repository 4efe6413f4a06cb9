// A compiled chart.
//
// States are numbered in document order, so a state's descendants are the numbers that follow it, up to its `end`.
// State -1 is the top, which holds them all and is never entered or left.
#pragma once

#include "chart/builder.h"

#define WITS_TOP (-1)
#define WITS_NONE (-2) // No state. For anything else, none is -1.

/// What a state needs while it is active. States that are never active together share them: the children of a compound
/// state all start from the same number, and those of a parallel state lie side by side.
typedef enum wits_resource {
    WITS_SLOTS, // Its place in a set of states. Among states that are active together, these are in document order.
    WITS_LANES, // Where an instance keeps a leaf. A chart with no parallel state has one.
    WITS_TIMERS,
    WITS_ACTIVITIES,
    WITS_RESOURCES,
} wits_resource;

/// Items `first` up to, but not including, `end` of one of the chart's arrays.
typedef struct wits_span {
    int first, end;
} wits_span;

/// The host functions of a chart's expressions.
typedef enum wits_chart_function {
    WITS_FUNCTION_IN,
    WITS_FUNCTION_RANDOM,
    WITS_FUNCTION_RANDOM_INT,
    WITS_FUNCTION_EVENT_VALUE,
} wits_chart_function;

/// An expression, with its text for messages. Its node is -1 if it was not given.
typedef struct wits_formula {
    int node;
    wits_phrase phrase;
} wits_formula;

typedef enum wits_statement_kind {
    WITS_STATEMENT_ASSIGN,
    WITS_STATEMENT_RAISE,
    WITS_STATEMENT_CALL,
} wits_statement_kind;

typedef struct wits_statement {
    wits_statement_kind kind;
    int subject;         // The node of the assignment, the event, or the action.
    wits_span arguments; // In `numbers`: their nodes.
    wits_phrase phrase;
} wits_statement;

/// A transition, or a choice of a `choose` state.
typedef struct wits_rule {
    int source;
    int target;           // Or WITS_NONE.
    int domain;           // Taking the rule leaves all that is active within this state, but not the state itself.
    int timer;            // For `after`.
    int watch;            // Its number among `watches`.
    bool is_inward;       // It is eventless and leads to a descendant, so it is skipped while that is active.
    wits_span events;     // In `numbers`.
    wits_span statements; // `do`.
    wits_formula when;
    wits_formula amount; // A transition's `after`, or a choice's weight or score.
    wits_source written_at;
} wits_rule;

typedef struct wits_state {
    wits_state_kind kind;
    int parent;
    int end;
    int initial;    // Of a compound state: a descendant.
    int done_event; // done.state.NAME
    int activity;   // The statement of `during`.
    bool has_timers;
    bool is_by_score;    // Its choices have scores, not weights.
    wits_span eventless; // In `rules`. For a `choose` state, its choices.
    wits_span eventful;  // In `rules`, straight after those.
    wits_span enter, exit;
    wits_span holds[WITS_RESOURCES]; // Its own first, then those of its descendants.
} wits_state;

/// What is known of any name.
typedef struct wits_entry {
    bool is_built_in;
    bool is_used; // Unless it has a symbol, which knows.
    int symbol;
    int argument_count;
    wits_source written_at, first_use;
} wits_entry;

struct wits_chart {
    wits_program program; // Its allocator is the chart's.
    wits_names texts;     // Owns the text of phrases and sources.
    const char* title;

    wits_names names[WITS_NAME_KINDS];
    WITS_ARRAY(wits_entry) entries[WITS_NAME_KINDS];
    int finished_event, failed_event;
    int first_done_event; // Those that are built in come last.

    wits_state* states; // From WITS_TOP.
    WITS_ARRAY(wits_rule) rules;
    WITS_ARRAY(wits_statement) statements;
    WITS_ARRAY(int) numbers;
    WITS_ARRAY(wits_formula) nevers;

    // The rules that can come to hold though the instance has done nothing: eventless ones that read an input or
    // chance.
    WITS_ARRAY(int) watches;
    int most_choices; // Of any one state.
    bool has_chance;
    bool can_fail;
};

static inline int wits_chart_needs(const wits_chart* chart, wits_resource resource) {
    return chart->states[WITS_TOP].holds[resource].end;
}

static inline int wits_slot_of(const wits_chart* chart, int state) {
    return chart->states[state].holds[WITS_SLOTS].first;
}

/// Whether `state` lies within `ancestor`, and is not `ancestor` itself.
static inline bool wits_is_within(const wits_chart* chart, int state, int ancestor) {
    return state > ancestor && state < chart->states[ancestor].end;
}

static inline bool wits_is_leaf(const wits_chart* chart, int state) {
    return chart->states[state].end == state + 1;
}

static inline const char* wits_state_name(const wits_chart* chart, int state) {
    return chart->names[WITS_STATE].list.items[state];
}

/// The symbol of an input, var or param that has this element, or NULL.
const wits_symbol* wits_chart_symbol(const wits_chart* chart, wits_name_kind kind, int number, int element);

/// The number of a name, or -1 with an error that offers the nearest one.
int wits_chart_look_up(const wits_chart* chart, wits_name_kind kind, const char* text, size_t length,
                       wits_source source, wits_error* error);
