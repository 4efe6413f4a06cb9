// A compiled chart.
//
// States are numbered in document order, so a state's descendants are the numbers that follow it, up to its `end`.
// State -1 is the top, which holds them all and is never entered or left.
#pragma once

#include "base/invariant.h"
#include "base/serialize/buffer.h"
#include "chart/builder.h"

#define WITS_TOP (-1)
#define WITS_NONE (-2)             // No state. For anything else, none is -1.
#define WITS_FIRST_STEP "first:"   // Opens a step that writes inputs before the first states are entered.
#define WITS_SHORTEST_PERIOD 1e-6f // Of `every`, in seconds.

/// What a state needs while it is active. States that are never active together share them: the children of a compound
/// state all start from the same number, and those of a parallel state lie side by side.
typedef enum wits_resource {
    WITS_SLOTS,   // Its place in a set of states. Among states that are active together, these are in document order.
    WITS_REGIONS, // Where an instance keeps a leaf. A chart with no parallel state has one.
    WITS_TIMERS,
    WITS_DURATIONS, // A cell for each `held` or `every` whose time is not a constant.
    WITS_ACTIVITIES,
    WITS_RESOURCES,
} wits_resource;

/// The host functions of a chart's expressions.
typedef enum wits_chart_function {
    WITS_FUNCTION_IN,
    WITS_FUNCTION_RANDOM,
    WITS_FUNCTION_RANDOM_INT,
    WITS_FUNCTION_EVENT_VALUE,
    WITS_FUNCTION_SINCE, // Never run: each comparison with it becomes one of the next two, of a clock's number.
    WITS_FUNCTION_SCRIPT_IN,
    WITS_FUNCTION_HAS_PASSED,
    WITS_FUNCTION_HAS_NOT_PASSED,
} wits_chart_function;

typedef enum wits_statement_kind {
    WITS_STATEMENT_ASSIGN,
    WITS_STATEMENT_RAISE,
    WITS_STATEMENT_CALL,

    // Only SCXML has these.
    WITS_STATEMENT_LOG,
    WITS_STATEMENT_SEND,
    WITS_STATEMENT_CANCEL,
    WITS_STATEMENT_IF,
    WITS_STATEMENT_ELSE, // With a condition, it is an `elseif`.
    WITS_STATEMENT_END_IF,
} wits_statement_kind;

typedef struct wits_statement {
    wits_statement_kind kind;
    int subject;                // The event, action or message, or the node of an assignment or a condition.
    wits_index_range arguments; // In `numbers`: their nodes.
    int next_clause;            // Of an `if` or an `else`.
    int send_id;                // Among `send_ids`, or -1.
    float delay;                // Of a send, in seconds.
    wits_snippet snippet;
} wits_statement;

typedef enum wits_timer_kind {
    WITS_TIMER_AFTER, // Starts on entry.
    WITS_TIMER_HELD,  // Starts when its rule's `when` turns true, and stops when that turns false.
    WITS_TIMER_EVERY, // Starts on entry, and again each time that it falls due.
    WITS_TIMER_SINCE, // A clock: it starts on entry, and goes on after its state is left. At first it is long past.
} wits_timer_kind;

typedef struct wits_timer {
    wits_timer_kind kind;
    int state;
    int rule;         // -1 for a clock.
    int number;       // Which of an instance's timers it uses.
    int cell;         // Where its time is kept from the entry on, or -1 if there is no need.
    bool can_trigger; // False for a rule with an event, which moves nothing by itself.
    bool is_strict;   // It falls due just after its time, as for `since(s) > 5`.
    wits_formula time;
} wits_timer;

/// A condition that can come to hold though the instance has done nothing, since it reads an input or chance.
typedef struct wits_polled_guard {
    int rule;
    int node;
    int timer;     // Among `timers`: the `held` that it starts or stops. Otherwise -1, and it takes the rule.
    bool is_break; // It is the opposite of the rule's `when`, and stops that timer.
} wits_polled_guard;

/// A transition, or a choice of a `choose` state.
typedef struct wits_rule {
    int source;
    int target;               // The first of its targets, or WITS_NONE.
    int domain;               // Taking the rule leaves all that is active within this state, but not the state itself.
    int skipped_in;           // An eventless rule that leads to a descendant waits while that is active. Or WITS_NONE.
    bool is_by_prefix;        // As in SCXML, it takes an event that starts with one of its own.
    bool is_internal;         // It stays in its source if its targets are within that.
    bool has_dynamic_domain;  // As in SCXML, its domain depends on what its target, a history, recalls.
    wits_index_range timers;  // All must be due. An `every` comes last.
    wits_index_range targets; // In `numbers`.
    wits_index_range events;  // In `numbers`.
    wits_index_range statements; // `do`.
    wits_formula when;
    wits_formula amount; // A choice's weight or score.
    const char* label;
    wits_source written_at;
} wits_rule;

typedef struct wits_state {
    wits_state_kind kind;
    int parent;
    int end;
    int done_event;   // done.state.NAME
    int activity;     // The statement of `during`.
    int history;      // Its first child that is a history, and for a history the next. Or WITS_NONE.
    int history_cell; // Of a history: the first of the cells that list the states it recalls.
    uint8_t allowed;  // A bit for each of wits_finding_names.
    bool has_clocks;
    bool is_by_score;         // Its choices have scores, not weights.
    wits_index_range initial; // In `numbers`: the descendants to enter by default. For a history, those of its parent.
    wits_index_range initial_statements;
    wits_index_range timers, polled_guards;
    wits_index_range eventless; // In `rules`. For a `choose` state, its choices.
    wits_index_range eventful;  // In `rules`, straight after those.
    wits_index_range enter, exit;
    wits_index_range holds[WITS_RESOURCES]; // Its own first, then those of its descendants.
} wits_state;

/// An entry of a chart's table, which says what an event does in one state: the next state, and these flags.
enum {
    WITS_NEXT_STATE_MASK = 0x3FFF,
    WITS_NEXT_STATE_INTERPRET = 0x4000, // The interpreter must run.
    WITS_NEXT_STATE_TAKEN = 0x8000,
};

/// What is known of any name.
typedef struct wits_entry {
    bool is_built_in;
    bool is_used; // Unless it has a symbol, which knows.
    int symbol;
    int argument_count; // Or an enum's members.
    int prefix_event;   // Of an event: the longest other that it starts with, or else "*". -1 if there is none.
    int enumeration;    // Of a member, or of a value that starts as one: its enum. Otherwise -1.
    int first_argument; // Of an action, in `numbers`: for each argument, the enum that it is named after, or -1.
    bool is_hiding;     // It has the name of something that `uses` would have declared.
    wits_source written_at, first_use;
} wits_entry;

struct wits_chart {
    wits_program program; // Its allocator is the chart's.
    wits_names texts;     // Owns the text of snippets and sources.
    wits_names files;
    wits_warnings warnings;
    const char* title;

    wits_names names[WITS_NAME_KINDS];
    WITS_ARRAY(wits_entry) entries[WITS_NAME_KINDS];
    int finished_event, failed_event;
    int first_done_event; // Those that are built in come last.
    int any_event;        // "*", which an SCXML chart gives to every name that it has no other event for. Or -1.
    wits_names send_ids;

    wits_state* states; // From WITS_TOP.
    WITS_ARRAY(wits_rule) rules;
    WITS_ARRAY(wits_statement) statements;
    WITS_ARRAY(int) numbers;
    WITS_ARRAY(wits_formula) nevers;
    WITS_ARRAY(wits_timer) timers, clocks;
    WITS_ARRAY(wits_polled_guard) polled_guards;

    // Cells of the chart's own follow those of its variables: kept times, the latest token, a token for each activity,
    // and the memories of histories.
    int first_own_cell, token_counter, first_token;
    int max_choices; // Of any one state.
    bool uses_random, has_history, has_held, has_every, has_sends;
    bool can_fail;

    uint16_t* table; // By state, and then by event from -1. NULL if it would not help.

    wits_buffer encoded_source; // See recipe.h.
    uint64_t fingerprint;       // Of all in that but where things were written.
};

/// What `allow` takes. It ends with NULL.
extern const char* const wits_finding_names[];

static inline int wits_chart_needs(const wits_chart* chart, wits_resource resource) {
    return chart->states[WITS_TOP].holds[resource].end;
}

static inline int wits_timer_count(const wits_chart* chart) {
    return wits_chart_needs(chart, WITS_TIMERS) + chart->clocks.count;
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

static inline bool wits_is_history(const wits_chart* chart, int state) {
    return chart->states[state].kind >= WITS_STATE_HISTORY;
}

/// How many cells a history has. Those that it does not need hold WITS_NONE.
static inline int wits_history_size(const wits_chart* chart, int history) {
    wits_index_range regions = chart->states[chart->states[history].parent].holds[WITS_REGIONS];
    return chart->states[history].kind == WITS_STATE_DEEP_HISTORY ? regions.end - regions.first : 1;
}

/// The child after `child`, or the first if `child` is the parent itself. Histories are passed over. After the last
/// comes the parent's `end`.
static inline int wits_next_child(const wits_chart* chart, int parent, int child) {
    child = child == parent ? parent + 1 : chart->states[child].end;
    while (child < chart->states[parent].end && wits_is_history(chart, child)) {
        child++;
    }
    return child;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `child` is a declarator
#define WITS_EACH_CHILD(child, chart, parent)                                                       \
    for (int child = wits_next_child(chart, parent, parent); (child) < (chart)->states[parent].end; \
         (child) = wits_next_child(chart, parent, child))
// NOLINTEND(bugprone-macro-parentheses)

static inline const char* wits_state_name(const wits_chart* chart, int state) {
    return chart->names[WITS_STATE].list.items[state];
}

/// Whether two states can be active together, with neither within the other.
bool wits_are_in_different_regions(const wits_chart* chart, int a, int b);

/// The name of the member of an enum that has a value, or NULL. `enumeration` may be -1.
const char* wits_member_name(const wits_chart* chart, int enumeration, double value);

/// The domain of a rule whose targets lie from `first` to `last` in document order: its source, if it is internal and
/// they are within that, and otherwise the innermost compound state with the source and the targets within it.
int wits_find_domain(const wits_chart* chart, const wits_rule* rule, int first, int last);

/// Whether a rule waits for this event.
bool wits_rule_takes(const wits_chart* chart, const wits_rule* rule, int event);

/// The longest event whose name is these first words of `name`, or fewer of them. Words end at dots. Otherwise "*".
int wits_find_by_prefix(const wits_chart* chart, const char* name, size_t length);

/// The symbol of an input, var or param that has this element, or NULL.
const wits_symbol* wits_chart_symbol(const wits_chart* chart, wits_name_kind kind, int number, int element);

/// The number of a name, or -1 with an error that offers the nearest one.
int wits_chart_look_up(const wits_chart* chart, wits_name_kind kind, const char* text, size_t length,
                       wits_source source, wits_error* error);
