// The model checker for charts: a search of the zone graph, as for timed automata.
//
// - A key is an instance's packed discrete state: all that it has between steps, except its inputs and the time left on
// its timers. Inputs are left out because the game may write any of them at any moment.
// - A move is one thing that can happen next: a write, an event, the end of an activity, or some timers falling due.
// - A run is one execution of the interpreter on a move. A move has a run for every way that inputs and random numbers
// can make it go, and each run gives an edge.
// - A node is a symbolic state: a key with a zone of times. The search is over nodes.
#pragma once

#include "base/random.h"
#include "chart/interpret/interpreter.h"
#include "check/explore/timer_zones.h"
#include "check/findings.h"
#include "check/value_uses.h"
#include "statespace/budget.h"
#include "statespace/frontier.h"
#include "statespace/state_set.h"

#define WITS_MAX_CHECKED_SENDS 8 // Pending events of SCXML's <send>.

/// A range of values of a bool, an int or a float, given as ranks: ints that sort as the values do.
typedef struct wits_input_interval {
    int32_t low, high;
} wits_input_interval;

/// One term of a run's path condition: the values of an input for which the run goes the same way. The cell after the
/// last stands for the event's value.
typedef struct wits_bound {
    int cell;
    wits_input_interval interval;
} wits_bound;

typedef enum wits_move_kind {
    WITS_MOVE_START,
    WITS_MOVE_WRITE,
    WITS_MOVE_EVENT,
    WITS_MOVE_ENDING, // Of the activity of `state`.
    WITS_MOVE_TIME,
} wits_move_kind;

/// Any move may come after a write of inputs that triggers nothing by itself.
typedef struct wits_chart_move {
    wits_move_kind kind;
    int event, state;
    uint32_t fired; // Bit i is running timer i + 1.
} wits_chart_move;

typedef struct wits_check_edge {
    wits_chart_move move;
    int key; // The successor, or -1 if the instance fails or the run was pruned.
    wits_index_range bounds, origins;
    bool changes; // The run fails, or enters a state that was not active, if only in passing.
} wits_check_edge;

/// The edges for one set of timers that fall due together.
typedef struct wits_firing {
    uint32_t fired;
    wits_index_range edges;
    int next; // Of the same key, or -1.
} wits_firing;

typedef struct wits_key_facts {
    bool has_edges;     // Its moves other than the passing of time have been run.
    bool is_sampled;    // Some of its runs used only sample values.
    bool has_sure_exit; // Its configuration can change, whatever the time left on its timers.
    wits_index_range edges;
    int first_firing, first_node; // Or -1.
} wits_key_facts;

/// The last step of a trace: an edge from a node, or from before the start. The node's own trace gives the rest.
typedef struct wits_check_trace {
    int node, edge; // Each -1 where there is none.
    double cost;
} wits_check_trace;

typedef struct wits_check_node {
    wits_check_trace trace;
    int key;
    int inputs;            // In `valuations`: the inputs at the end of the trace.
    int zone;              // Where its bounds start.
    int next_of_key;       // Or -1.
    int first_predecessor; // In `predecessors`, or -1.
    bool is_expanded;
    bool can_change; // Some path from it changes the configuration, or might.
} wits_check_node;

/// A reverse edge, from a node to a predecessor with the same configuration.
typedef struct wits_predecessor {
    int from, next;
} wits_predecessor;

/// A violated property: a run that failed, or a `never` that held or could not be evaluated.
typedef struct wits_violation {
    wits_finding_kind kind;
    int state;
    int never; // Or -1.
    wits_source source;
    wits_check_trace trace;
} wits_violation;

typedef struct wits_choice {
    int chosen;
    int count; // 0 for a decision.
} wits_choice;

/// A timer or a sent event as the checker models it during a run.
typedef struct wits_abstract_timer {
    wits_timer_phase phase;
    wits_timer_origin origin;
    int event, id; // Of a sent event.
} wits_abstract_timer;

typedef struct wits_checker {
    const wits_chart* chart;
    wits_budget budget;
    const wits_allocator* allocator; // The budget's.
    wits_uses uses;
    bool ignores_irrelevant; // Irrelevant vars are left out of keys.
    bool is_untimed;         // Zones are left out of nodes, which over-approximates what can happen.
    int max_nodes;
    int64_t work_left;
    bool has_stopped; // For lack of memory or of budget.
    wits_error doubt; // The first reason that some behaviour was not covered.

    // One run.
    wits_run run;
    wits_log log;
    wits_abstract_timer* timers; // By number, and then the sent events in the order sent.
    int send_count;
    bool has_moved; // A transition was taken, or a timer started or stopped.
    bool is_sampled, is_discarded;
    wits_input_interval *domains, *intervals; // By cell, and then for the event's value.
    WITS_ARRAY(wits_choice) choices;          // The branches that set this run apart from the move's others.
    int choices_made;
    bool is_nested;      // An operand is being evaluated only to narrow another.
    bool has_time_range; // The duration being evaluated can be anything within `time_range`.
    float time_range[2];
    bool has_drawn, uses_real_draws, is_pruned; // See moves.c.
    bool must_stay; // The move has not been made yet, so a run that takes a transition is pruned.
    wits_random random;
    wits_state_set visited; // Hashes of the states that this move's runs have passed through.

    // The graph.
    wits_state_set keys, valuations;
    uint64_t* scratch; // Room for a key, which is no smaller than a valuation.
    wits_chunk_array key_facts, nodes, edges, firings, predecessors;
    WITS_ARRAY(wits_bound) bounds;
    WITS_ARRAY(wits_timer_origin) origins;
    WITS_ARRAY(wits_time) zones;
    wits_frontier frontier;
    int expanding; // A node, or -1.

    wits_check_trace *to_states, *to_rules; // The cheapest trace that enters or takes each, or an edge of -1.
    WITS_ARRAY(wits_violation) violations;
} wits_checker;

static inline wits_check_node* wits_node_at(const wits_checker* checker, int node) {
    return wits_chunk_array_at(&checker->nodes, node);
}

static inline const wits_check_edge* wits_check_edge_at(const wits_checker* checker, int edge) {
    return wits_chunk_array_at(&checker->edges, edge);
}

static inline wits_key_facts* wits_facts_of(const wits_checker* checker, int key) {
    return wits_chunk_array_at(&checker->key_facts, key);
}

/// Iterates over all the known edges of a key.
typedef struct wits_edge_iterator {
    int edge, end;
    int next_firing;
} wits_edge_iterator;

static inline wits_edge_iterator wits_edges_of_key(const wits_checker* checker, int key) {
    const wits_key_facts* facts = wits_facts_of(checker, key);
    return (wits_edge_iterator){facts->edges.first - 1, facts->edges.end, facts->first_firing};
}

static inline bool wits_next_check_edge(const wits_checker* checker, wits_edge_iterator* each) {
    for (each->edge++; each->edge >= each->end && each->next_firing >= 0;) {
        const wits_firing* firing = wits_chunk_array_at(&checker->firings, each->next_firing);
        *each = (wits_edge_iterator){firing->edges.first, firing->edges.end, firing->next};
    }
    return each->edge < each->end;
}

static inline wits_cell wits_input_at(const wits_checker* checker, int inputs, int cell) {
    wits_cell value;
    memcpy(&value, (const char*)wits_state_at(&checker->valuations, inputs) + (size_t)cell * sizeof value,
           sizeof value);
    return value;
}

static inline wits_finding_kind wits_finding_of_failure(wits_failure_kind kind) {
    return kind == WITS_FAILS_TO_SETTLE   ? WITS_FINDING_LIVELOCK
           : kind == WITS_FAILS_TO_CHOOSE ? WITS_FINDING_NO_CHOICE
                                          : WITS_FINDING_RANGE;
}

/// Whether a game may send the event at will. That excludes the ends of activities, and done events.
static inline bool wits_is_game_event(const wits_chart* chart, int event) {
    bool is_ending = (event == chart->finished_event || event == chart->failed_event) &&
                     wits_chart_is_built_in(chart, WITS_EVENT, event);
    return !is_ending && strncmp(wits_chart_name(chart, WITS_EVENT, event), "done.state", strlen("done.state")) != 0;
}

/// Passes on whether an allocation succeeded, and stops the search if it did not.
static inline bool wits_checker_had_room(wits_checker* checker, bool has_room) {
    checker->has_stopped |= !has_room;
    return has_room;
}

// Packing discrete states: state_keys.c.

int wits_key_words(const wits_chart* chart);

/// Writes the key of the checker's run into `scratch`.
void wits_key_pack(const wits_checker* checker);

/// Sets up the run from a key, or from before the start for -1. Running timers get their numbers as their origins.
void wits_key_unpack(wits_checker* checker, int key);

/// Whether this timer is running in a key. Sent events are numbered on from the timers.
bool wits_key_has_running(const wits_checker* checker, int key, int timer);

bool wits_key_has_state(const wits_checker* checker, int key, int state);

// Symbolic values: input_intervals.c. Inputs, the event's value and random numbers are narrowed only when a run depends
// on them.

int32_t wits_rank_of(wits_cell value, wits_type type);
wits_cell wits_value_of_rank(int32_t rank, wits_type type);

/// The type of a cell that can have a bound.
wits_type wits_bound_type(const wits_chart* chart, int cell);

void wits_find_domains(wits_checker* checker);

/// A branch point: which of `count` ways this run goes.
int wits_checker_choose(wits_checker* checker, int count);

/// Records a decision on the first run to get here. Later runs that share the same branches get the same decision back.
int wits_checker_decide(wits_checker* checker, int decision);

/// Backtracks to the choices of the next run. False after the last run.
bool wits_checker_next_run(wits_checker* checker);

/// Notes that this run is only a sample, so the search proves nothing, for the reason given.
WITS_PRINTF(3, 4) void wits_checker_doubt(wits_checker* checker, wits_source source, const char* format, ...);

wits_touch_fn wits_checker_touch;
wits_host_fn wits_checker_call;

// Successors: moves.c.

extern const wits_runtime_hooks wits_checker_hooks;

/// Adds the edges of a move from a key, and records the states, rules and violations that they reach.
void wits_run_move(wits_checker* checker, int key, wits_chart_move move);

/// The same for every move except the passing of time.
void wits_run_plain_moves(wits_checker* checker, int key);

/// Whether a transition of the run's active states waits for an event.
bool wits_is_awaited(const wits_run* run, int event);

// The search: explore.c.

/// False if there is no memory. The checker must be released either way, and must not move.
bool wits_checker_init(wits_checker* checker, const wits_chart* chart, const wits_check* check);
void wits_checker_release(wits_checker* checker);

/// Finds every node, cheapest first, and marks those from which the configuration can still change.
void wits_checker_explore(wits_checker* checker);

/// The trace that takes an edge from the node being expanded.
wits_check_trace wits_trace_through(const wits_checker* checker, int edge);

/// The inputs after an edge, changed as little as possible from those before. -1 if there is no memory.
int wits_inputs_after(wits_checker* checker, int inputs, const wits_check_edge* edge);

/// A round value within an interval, near to `wanted`.
wits_cell wits_round_value(wits_input_interval interval, wits_type type, wits_cell wanted);

// Traps: traps.c.

/// Propagates `can_change` backwards, to every node that leads to a node that has it.
void wits_propagate_can_change(wits_checker* checker);

/// Sets `has_sure_exit` on the keys where that is certain. It is for an untimed search that has finished.
void wits_find_sure_exits(const wits_checker* checker);

// Findings: chart_findings.c.

/// Adds the findings of a search. False if some trace could not be replayed on a real instance.
bool wits_add_chart_findings(wits_checker* checker, wits_check* check);
