// A compiled statechart. The terms are those of W3C SCXML, with these beside them:
// - leaf: an atomic state.
// - rule: a transition, or one choice of a `choose` state.
// - activity: the latent action that a state's `during` runs, known by a token.
// - cell: one 32-bit value of an instance.
// - clock: the timer behind a comparison with since().
//
// States are numbered in document order, so a state's descendants are the numbers that follow it, up to its `end`.
// State -1 is the top (the root), which contains them all and is never entered or exited.
#pragma once

#include "base/invariant.h"
#include "base/serialize/buffer.h"
#include "chart/builder.h"

#define WITS_TOP (-1)
#define WITS_NONE (-2)             // No state. For anything else, none is -1.
#define WITS_FIRST_STEP "first:"   // Opens a step that writes inputs before the first states are entered.
#define WITS_SHORTEST_PERIOD 1e-6f // Of `every`, in seconds.

/// Storage that a state needs while it is active. States that are never active together share the same numbers: the
/// children of a compound state all start from one number, and the children of a parallel state lie side by side.
typedef enum wits_resource {
    WITS_SLOTS,   // A position in a configuration. The slots of active states are in document order.
    WITS_REGIONS, // Each holds one active leaf. A chart with no parallel state has one region.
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
    WITS_FUNCTION_SINCE, // Never run: the compiler turns each comparison with it into one of the next two.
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
    int number;       // Its index among an instance's timers.
    int cell;         // Holds its duration from entry on, or -1 if none is needed.
    bool can_trigger; // False for a rule with an event, which a timer alone cannot trigger.
    bool is_strict;   // It falls due just after its time, as for `since(s) > 5`.
    wits_formula time;
} wits_timer;

/// A guard that reads an input or a random number. It can turn true with no event, so every step tests it.
typedef struct wits_polled_guard {
    int rule;
    int node;
    int timer;     // In `timers`: the `held` that it starts or stops. If -1, the guard triggers the rule.
    bool is_break; // The guard is the negation of the rule's `when`, and stops the timer.
} wits_polled_guard;

/// A transition, or a choice of a `choose` state.
typedef struct wits_rule {
    int source;
    int target;        // The first of its targets, or WITS_NONE.
    int domain;        // Taking the rule exits every active descendant of this state.
    int skipped_in;    // The descendant that an eventless rule targets, or WITS_NONE. It waits while that is active.
    bool is_by_prefix; // As in SCXML, it matches any event that starts with one of its names.
    bool is_internal;  // It does not exit its source if its targets are descendants.
    bool has_dynamic_domain;     // As in SCXML, its domain depends on what its target, a history, has recorded.
    wits_index_range timers;     // All must be due. An `every` comes last.
    wits_index_range targets;    // In `numbers`.
    wits_index_range events;     // In `numbers`.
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
    int history;      // Its first history child; for a history, the next one. Or WITS_NONE.
    int history_cell; // Of a history: the first of the cells that list its recorded states.
    uint8_t allowed;  // A bit for each of wits_finding_names.
    bool has_clocks;
    bool is_by_score;         // Its choices have scores, not weights.
    wits_index_range initial; // In `numbers`: the default targets. A history's lie within its parent.
    wits_index_range initial_statements;
    wits_index_range timers, polled_guards;
    wits_index_range eventless; // In `rules`. For a `choose` state, its choices.
    wits_index_range eventful;  // In `rules`, straight after those.
    wits_index_range enter, exit;
    wits_index_range holds[WITS_RESOURCES]; // The state's own first, then its descendants'.
} wits_state;

/// An entry of the next-state table says what an event does in one state: the next state, and these flags.
enum {
    WITS_NEXT_STATE_MASK = 0x3FFF,
    WITS_NEXT_STATE_INTERPRET = 0x4000, // The interpreter must run.
    WITS_NEXT_STATE_TAKEN = 0x8000,
};

/// A symbol table entry, for a name of any kind.
typedef struct wits_entry {
    bool is_built_in;
    bool is_used; // For a name with a symbol, see the symbol's flag.
    int symbol;
    int argument_count; // Of an action; for an enum, its count of members.
    int prefix_event;   // Of an event: the longest other event that is a prefix of it, else "*", else -1.
    int enumeration;    // Of a member, or of a value that starts as one: its enum. Otherwise -1.
    int first_argument; // Of an action, in `numbers`: for each argument, the enum that it is named after, or -1.
    bool is_hiding;     // It shadows a name that `uses` would have declared.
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
    int first_done_event; // The done events come last.
    int any_event;        // "*", which stands for every name that an SCXML chart does not mention. Or -1.
    wits_names send_ids;

    wits_state* states; // From WITS_TOP.
    WITS_ARRAY(wits_rule) rules;
    WITS_ARRAY(wits_statement) statements;
    WITS_ARRAY(int) numbers;
    WITS_ARRAY(wits_formula) nevers;
    WITS_ARRAY(wits_timer) timers, clocks;
    WITS_ARRAY(wits_polled_guard) polled_guards;

    // The runtime's cells follow those of the variables: timer durations, the token counter, a token for each activity,
    // and the states that histories have recorded.
    int first_own_cell, token_counter, first_token;
    int max_choices; // Of any one state.
    bool uses_random, has_history, has_held, has_every, has_sends;
    bool can_fail;

    uint16_t* table; // Next states, by state and then by event from -1. NULL if it would not help.

    wits_buffer encoded_source; // See source_codec.h.
    uint64_t fingerprint;       // A hash of the encoded source, less its file names and positions.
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

/// Whether `state` is a proper descendant of `ancestor`.
static inline bool wits_is_within(const wits_chart* chart, int state, int ancestor) {
    return state > ancestor && state < chart->states[ancestor].end;
}

static inline bool wits_is_leaf(const wits_chart* chart, int state) {
    return chart->states[state].end == state + 1;
}

static inline bool wits_is_history(const wits_chart* chart, int state) {
    return chart->states[state].kind >= WITS_STATE_HISTORY;
}

/// How many cells a history has. Unused cells hold WITS_NONE.
static inline int wits_history_size(const wits_chart* chart, int history) {
    wits_index_range regions = chart->states[chart->states[history].parent].holds[WITS_REGIONS];
    return chart->states[history].kind == WITS_STATE_DEEP_HISTORY ? regions.end - regions.first : 1;
}

/// The child after `child`, or the first child if `child` is the parent itself. It skips histories, and gives the
/// parent's `end` after the last child.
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

/// SCXML's getTransitionDomain, for targets from `first` to `last` in document order. It is the source if the rule is
/// internal and the targets are its descendants, and otherwise the least common compound ancestor.
int wits_find_domain(const wits_chart* chart, const wits_rule* rule, int first, int last);

/// Whether a rule's events match this event.
bool wits_rule_takes(const wits_chart* chart, const wits_rule* rule, int event);

/// The longest event whose name is a prefix of the first `length` characters of `name`, in whole words between dots.
/// Otherwise "*".
int wits_find_by_prefix(const wits_chart* chart, const char* name, size_t length);

/// The symbol of an input, var or param that has this element, or NULL.
const wits_symbol* wits_chart_symbol(const wits_chart* chart, wits_name_kind kind, int number, int element);

/// The number of a name, or -1 with an error that offers the nearest one.
int wits_chart_look_up(const wits_chart* chart, wits_name_kind kind, const char* text, size_t length,
                       wits_source source, wits_error* error);
