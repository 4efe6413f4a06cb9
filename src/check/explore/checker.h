// The exploration of a chart, and what its files do for each other.
//
// A key is all that an instance has between steps, but for its inputs and the times on its timers. Inputs are left out
// because the game may write any at any moment. A move is one thing that can happen next: a write, an event, the end of
// an activity, or some timers falling due. The interpreter is run on each, once for every way that inputs and chance
// can make it go, and each run gives a result. A node is a key with a zone of times, and the search is over nodes.
#pragma once

#include "base/random.h"
#include "chart/interpret/interpreter.h"
#include "check/explore/timer_zones.h"
#include "check/findings.h"
#include "check/value_uses.h"
#include "statespace/budget.h"
#include "statespace/frontier.h"
#include "statespace/state_set.h"

#define WITS_MAX_CHECKED_SENDS 8 // Events that SCXML has sent and that are waiting.

/// Values of a bool, an int or a float, as ranks: ints that are in the order of the values.
typedef struct wits_interval {
    int32_t low, high;
} wits_interval;

/// The values of an input for which a run goes as it did. The cell after the last stands for the event's value.
typedef struct wits_bound {
    int cell;
    wits_interval interval;
} wits_bound;

typedef enum wits_move_kind {
    WITS_MOVE_START,
    WITS_MOVE_WRITE,
    WITS_MOVE_EVENT,
    WITS_MOVE_ENDING, // Of the activity of `state`.
    WITS_MOVE_TIME,
} wits_move_kind;

/// Any of them may come after a write that moves nothing by itself.
typedef struct wits_chart_move {
    wits_move_kind kind;
    int event, state;
    uint32_t fired; // Bit i is running timer i + 1.
} wits_chart_move;

typedef struct wits_result {
    wits_chart_move move;
    int key; // Or -1 if the instance fails, or the run was cut short.
    wits_index_range bounds, origins;
    bool changes; // It fails, or enters a state that was not active, if only on its way.
} wits_result;

/// The results of one choice of timers that fall due.
typedef struct wits_firing {
    uint32_t fired;
    wits_index_range results;
    int next; // Of the same key, or -1.
} wits_firing;

typedef struct wits_key_facts {
    bool is_listed;  // Its moves other than time have been run.
    bool is_rough;   // Some of its runs were only samples.
    bool has_escape; // Its active states can be changed, whatever the times on its timers.
    wits_index_range results;
    int first_firing, first_node; // Or -1.
} wits_key_facts;

/// A way to somewhere: a result, from a node or else from before the start.
typedef struct wits_check_trail {
    int node, result; // Each -1 where there is none.
    double cost;
} wits_check_trail;

typedef struct wits_check_node {
    wits_check_trail trail;
    int key;
    int inputs;      // Among `valuations`: as the trail leaves them.
    int zone;        // Where its bounds start.
    int next_of_key; // Or -1.
    int first_comer; // In `comers`, or -1.
    bool is_expanded;
    bool can_change; // Some steps from it change the active states, or may.
} wits_check_node;

/// An edge into a node from one with the same active states.
typedef struct wits_comer {
    int from, next;
} wits_comer;

/// A run that failed, or a `never` that held or could not be evaluated.
typedef struct wits_sighting {
    wits_finding_kind kind;
    int state;
    int never; // Or -1.
    wits_source source;
    wits_check_trail trail;
} wits_sighting;

typedef struct wits_choice {
    int chosen;
    int count; // 0 for a decision.
} wits_choice;

/// A timer or a sent event, during a run.
typedef struct wits_ticking {
    wits_timer_phase phase;
    wits_timer_origin origin;
    int event, id; // Of a sent event.
} wits_ticking;

typedef struct wits_checker {
    const wits_chart* chart;
    wits_budget budget;
    const wits_allocator* allocator; // The budget's.
    wits_uses uses;
    bool ignores_idle; // Idle vars are left out of keys.
    bool is_loose;     // Times are left out of nodes, so they hold all that can happen, and perhaps more.
    int max_nodes;
    int64_t work_left;
    bool has_stopped; // For lack of memory or of budget.
    wits_error doubt; // The first reason that some behaviour was not covered.

    // One run.
    wits_run run;
    wits_log log;
    wits_ticking* timers; // By number, and then the letters in the order that they were sent.
    int send_count;
    bool has_moved; // A transition was taken, or a timer started or stopped.
    bool is_rough, is_void;
    wits_interval *domains, *intervals; // By cell, and then for the event's value.
    WITS_ARRAY(wits_choice) choices;    // That pick out this run from the others of its move.
    int choices_made;
    bool is_nested;      // A value is being found only to learn about another.
    bool has_time_range; // The time that is being evaluated can be anything within `time_range`.
    float time_range[2];
    bool has_had_chance, is_wild, is_cut; // See moves.c.
    bool must_stay;                       // The move has not come yet, so a run that takes a transition is of no use.
    wits_random random;
    wits_state_set midway; // Digests of where the runs of this move have been.

    // The graph.
    wits_state_set keys, valuations;
    uint64_t* scratch; // Room for a key, which is no smaller than a valuation.
    wits_chunk_array key_facts, nodes, results, firings, comers;
    WITS_ARRAY(wits_bound) bounds;
    WITS_ARRAY(wits_timer_origin) origins;
    WITS_ARRAY(wits_time) zones;
    wits_frontier frontier;
    int expanding; // A node, or -1.

    wits_check_trail *to_states, *to_rules; // The cheapest that enters or takes each. Its result is -1 if none does.
    WITS_ARRAY(wits_sighting) sightings;
} wits_checker;

static inline wits_check_node* wits_node_at(const wits_checker* checker, int node) {
    return wits_chunk_array_at(&checker->nodes, node);
}

static inline const wits_result* wits_result_at(const wits_checker* checker, int result) {
    return wits_chunk_array_at(&checker->results, result);
}

static inline wits_key_facts* wits_facts_of(const wits_checker* checker, int key) {
    return wits_chunk_array_at(&checker->key_facts, key);
}

/// Goes through all the results that a key is known to have.
typedef struct wits_each_result {
    int result, end;
    int next_firing;
} wits_each_result;

static inline wits_each_result wits_results_of(const wits_checker* checker, int key) {
    const wits_key_facts* facts = wits_facts_of(checker, key);
    return (wits_each_result){facts->results.first - 1, facts->results.end, facts->first_firing};
}

static inline bool wits_next_result(const wits_checker* checker, wits_each_result* each) {
    for (each->result++; each->result >= each->end && each->next_firing >= 0;) {
        const wits_firing* firing = wits_chunk_array_at(&checker->firings, each->next_firing);
        *each = (wits_each_result){firing->results.first, firing->results.end, firing->next};
    }
    return each->result < each->end;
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

/// Whether a game sends it as it likes, which leaves out the endings of activities and done events.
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

// keys.c

int wits_key_words(const wits_chart* chart);

/// Writes the key of the checker's run into `scratch`.
void wits_key_pack(const wits_checker* checker);

/// Sets up the run from a key, or from before the start for -1. Running timers get their numbers as their origins.
void wits_key_unpack(wits_checker* checker, int key);

/// Whether a key has this timer running, or this letter, counting on from the timers.
bool wits_key_has_running(const wits_checker* checker, int key, int timer);

bool wits_key_has_state(const wits_checker* checker, int key, int state);

// unknowns.c: inputs, the event's value and chance, which are narrowed only as a run comes to depend on them.

int32_t wits_rank_of(wits_cell value, wits_type type);
wits_cell wits_value_of_rank(int32_t rank, wits_type type);

/// The type of a cell that can have a bound.
wits_type wits_bound_type(const wits_chart* chart, int cell);

void wits_find_domains(wits_checker* checker);

/// Which of `count` ways this run goes.
int wits_checker_choose(wits_checker* checker, int count);

/// Something that this run decides the first time, and that each later run which has gone the same way must repeat.
int wits_checker_decide(wits_checker* checker, int decision);

/// Moves on to the choices of the next run. False after the last.
bool wits_checker_next_run(wits_checker* checker);

/// This run is only a sample, for the reason given.
WITS_PRINTF(3, 4) void wits_checker_doubt(wits_checker* checker, wits_source source, const char* format, ...);

wits_touch_fn wits_checker_touch;
wits_host_fn wits_checker_call;

// moves.c

extern const wits_runtime_hooks wits_checker_hooks;

/// Adds the results of a move from a key, and notes what they show.
void wits_run_move(wits_checker* checker, int key, wits_chart_move move);

/// The same for every move but time.
void wits_run_plain_moves(wits_checker* checker, int key);

/// Whether a transition of the run's active states waits for an event.
bool wits_is_awaited(const wits_run* run, int event);

// explore.c

/// False if there is no memory. It must be released either way, and must not move.
bool wits_checker_init(wits_checker* checker, const wits_chart* chart, const wits_check* check);
void wits_checker_release(wits_checker* checker);

/// Finds every node, cheapest first, and which of them can still change.
void wits_checker_explore(wits_checker* checker);

/// The way that takes a result from the node that is being expanded.
wits_check_trail wits_trail_through(const wits_checker* checker, int result);

/// The inputs after a result, given those before, which they stay as near to as they can. -1 if there is no memory.
int wits_inputs_after(wits_checker* checker, int inputs, const wits_result* result);

/// A round value within an interval, near to `wanted`.
wits_cell wits_round_value(wits_interval interval, wits_type type, wits_cell wanted);

// escapes.c

/// Passes `can_change` back to every node that leads to one that has it.
void wits_spread_change(wits_checker* checker);

/// Sets `has_escape` where it is sure. For a loose search that has finished.
void wits_find_escapes(const wits_checker* checker);

// review.c

/// Adds the findings of a search. False if something that it saw could not be played on a real instance.
bool wits_review_chart(wits_checker* checker, wits_check* check);
