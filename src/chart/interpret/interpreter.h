// The interpreter, which alone defines what a chart does: the algorithm of W3C SCXML 1.0, appendix D.
//
// A wits_run works on one instance at a time. Its caller loads the configuration, points the frame at the instance's
// cells, makes a call, and stores the configuration again. Time and random numbers come from hooks, so the same code
// serves a game and the model checker. To settle an instance is to complete a macrostep: to take microsteps until no
// transition is enabled and no event is waiting.
//
// A set of states is an array by slot (see definition.h), with WITS_NONE in the empty slots. So a test for membership
// is one comparison, document order is the array's order, and a state's descendants are a range of the array.
#pragma once

#include "chart/definition.h"
#include "chart/instances/report_log.h"
#include "expr/evaluate.h"

#define WITS_MAX_RAISED 1024     // Events in the internal queue.
#define WITS_MAX_SENT 1024       // Events in the queue of SCXML's <send>.
#define WITS_MAX_MICROSTEPS 2000 // In one macrostep, plus two for each state.
#define WITS_RECENT_RULES 64

typedef enum wits_timer_phase {
    WITS_TIMER_IS_IDLE,
    WITS_TIMER_IS_RUNNING,
    WITS_TIMER_IS_DUE,
} wits_timer_phase;

/// The interpreter's source of timers, sent events and random numbers. `low` never exceeds `high`, and weights are not
/// negative and not all 0.
typedef struct wits_runtime_hooks {
    void (*start_timer)(void* context, const wits_timer* timer, float seconds);
    void (*stop_timer)(void* context, const wits_timer* timer);
    wits_timer_phase (*read_timer)(void* context, const wits_timer* timer);
    wits_status (*send)(void* context, int event, int id, float seconds);
    void (*cancel)(void* context, int id);
    int (*take_due_event)(void* context); // Removes the earliest sent event that is due, or gives -1.
    float (*draw_float)(void* context, float low, float high);
    int32_t (*draw_int)(void* context, int32_t low, int32_t high);
    int (*draw_weighted)(void* context, const float* weights, int count);
    void (*after_microstep)(void* context); // After each microstep of a macrostep's loop. May be NULL.
    bool (*note_transition)(void* context, const wits_report* report); // False keeps it out of the log. May be NULL.
} wits_runtime_hooks;

typedef enum wits_lifecycle {
    WITS_LIFECYCLE_VACANT,
    WITS_LIFECYCLE_NEW, // It has entered no states yet.
    WITS_LIFECYCLE_RUNNING,
    WITS_LIFECYCLE_FINISHED,
    WITS_LIFECYCLE_FAILED,
} wits_lifecycle;

/// An instance has a cell for each activity, which holds the latest token. A new token has both bits set. UNDER_WAY is
/// cleared when the activity ends, and both are cleared when it is stopped.
enum {
    WITS_TOKEN_UNDER_WAY = 1,
    WITS_TOKEN_STARTED = 2,
    WITS_TOKEN_FLAGS = 3,
};

typedef enum wits_failure_kind {
    WITS_FAILS_TO_COMPUTE,
    WITS_FAILS_TO_SETTLE,
    WITS_FAILS_TO_CHOOSE,
} wits_failure_kind;

/// A rule in the set of enabled transitions.
typedef struct wits_selection {
    int rule;
    int domain; // WITS_NONE if it has no target.
} wits_selection;

typedef struct wits_run {
    // Set by the caller, once.
    const wits_chart* chart;
    const wits_allocator* allocator;
    const wits_runtime_hooks* hooks;
    void* context; // Passed to the hooks.

    // Set by the caller, for each call.
    wits_log* log;
    uint32_t reported_kinds;
    uint32_t tick; // These two only stamp the reports.
    wits_time time;

    // The instance.
    wits_instance_id id;
    wits_lifecycle lifecycle;
    int* active;
    wits_frame frame;

    // Why it failed.
    wits_error failure;
    wits_source failed_at; // Points into the chart.
    int failed_in;         // A state, or WITS_NONE.
    wits_failure_kind failure_kind;
    wits_index_range unentered; // The span of states whose entry the failure cut short. Otherwise empty.

    // Scratch.
    float event_value;
    int* entry_path;        // The states that lead to the targets of this microstep. Otherwise empty.
    int* pending_histories; // By the slot of a state about to be entered: the history that picks its descendants.
    int event;              // What the rules were selected for, or -1.
    wits_selection* selected;
    int selected_count;
    float* amounts; // Of the choices of one state.
    int* saved;     // A checkpoint of the configuration, then the tokens. See interpreter.c.
    int raised[WITS_MAX_RAISED];
    unsigned raised_first, raised_end;
    int recent_rules[WITS_RECENT_RULES]; // The latest rules taken, as a ring.
} wits_run;

// Macrosteps: interpreter.c.

/// Allocates the scratch of a zeroed run. False if there is no memory; the run must be released either way.
bool wits_run_init(wits_run* run, const wits_chart* chart, const wits_allocator* allocator);
void wits_run_release(wits_run* run);

/// Enters the initial states if the instance is new, and then runs a macrostep.
void wits_run_settle(wits_run* run);

/// Offers an event to a settled instance, and settles it again. True if a transition took it.
bool wits_run_event(wits_run* run, int event, float value);

/// The same for `finished` or `failed` from a state's activity, which must be under way.
bool wits_run_end_activity(wits_run* run, int state, int event, float value);

/// The state whose activity is under way with this token, or for a token of 0 the innermost one. Or WITS_NONE.
int wits_run_find_activity(const wits_run* run, uint32_t token);

/// Moves to a state as a transition from the nearest active ancestor would, and settles.
void wits_run_force(wits_run* run, int state);

/// Completes a macrostep after states have been entered, and reports any failure, including one during that entry.
void wits_run_macrostep(wits_run* run);

/// Exits every state.
void wits_run_leave(wits_run* run);

/// Fails a settled instance for a reason of the caller's. `timer` is the timer to blame, or NULL.
void wits_run_abandon(wits_run* run, const wits_timer* timer, const char* reason);

// Selecting transitions: select_transitions.c.

/// Fills `selected` for an event, or for -1 with eventless transitions. `activity` is the state whose activity ended,
/// or WITS_NONE.
bool wits_run_select(wits_run* run, int event, int activity);

// Timers: timers.c.

static inline bool wits_run_is_due(const wits_run* run, const wits_timer* timer) {
    return run->hooks->read_timer(run->context, timer) == WITS_TIMER_IS_DUE;
}

/// Whether an active state's rule waits on nothing but its event and its `when`.
static inline bool wits_run_is_ready(const wits_run* run, const wits_rule* rule) {
    for (int i = rule->timers.first; i < rule->timers.end; i++) {
        if (!wits_run_is_due(run, &run->chart->timers.items[i])) {
            return false;
        }
    }
    return rule->skipped_in == WITS_NONE || run->active[wits_slot_of(run->chart, rule->skipped_in)] != rule->skipped_in;
}

/// Evaluates a timer's duration.
float wits_run_evaluate_duration(wits_run* run, const wits_timer* timer);

/// The duration that a `held` or an `every` was given on entry.
static inline float wits_timer_duration(const wits_frame* frame, const wits_timer* timer) {
    float seconds = timer->cell < 0 ? frame->program->nodes.items[timer->time.node].value.f
                                    : wits_frame_cell(frame, timer->cell)->f;
    return seconds > 0 ? seconds : 0;
}

/// Starts a timer on entry to its state. A `held` only gets its duration, and stays idle.
void wits_run_start_timer(wits_run* run, const wits_timer* timer);
void wits_run_start_clocks(wits_run* run, int state);

/// Starts a `held` or an `every` with the duration that it was given on entry.
void wits_run_restart_timer(wits_run* run, const wits_timer* timer);

/// Starts and stops the `held` timers by their guards, or restarts the `every` timers that are due.
void wits_run_update_timers(wits_run* run, wits_timer_kind kind);

// Microsteps: microstep.c. After an instance fails, these still produce a legal configuration, but run no statements.

void wits_run_microstep(wits_run* run);

/// Marks the path from `ancestor` down to a state, for the next entry to follow.
void wits_run_mark_entry(wits_run* run, int state, int ancestor);

void wits_run_enter_within(wits_run* run, int domain);
void wits_run_exit_within(wits_run* run, int domain);

bool wits_run_is_done(const wits_run* run, int number);

// These act on one state, and not on its descendants.
void wits_run_enter(wits_run* run, int number);
void wits_run_exit(wits_run* run, int number);
void wits_run_start_activity(wits_run* run, int state);
void wits_run_stop_activity(wits_run* run, int state);

// Histories and default entry: history.c.

/// Records the histories of the active states within a domain, before any state is exited.
void wits_run_record_histories(wits_run* run, int domain);

/// Marks a state's `initial` for entry, and runs its statements. `holder` is the state, or a history's parent.
void wits_run_mark_default_entry(wits_run* run, int state, int holder);

/// Marks for entry what a state's pending history has recorded.
void wits_run_resolve_history(wits_run* run, int state);

/// Marks for entry what a history has recorded, or else its default, and the path from `ancestor` down to those states.
void wits_run_mark_history_entry(wits_run* run, int history, int ancestor);

/// The domain that a rule with `has_dynamic_domain` has at present.
int wits_run_dynamic_domain(const wits_run* run, const wits_rule* rule);

// Expressions and statements: statements.c. `state` is the state that they belong to.

/// Fails the instance, unless it has failed already. The message quotes `at`, if that has text.
WITS_PRINTF(5, 6)
void wits_run_fail_as(wits_run* run, wits_failure_kind kind, int state, wits_snippet at, const char* format, ...);

#define wits_run_fail(run, ...) wits_run_fail_as(run, WITS_FAILS_TO_COMPUTE, __VA_ARGS__)

/// Fails the instance with the frame's fault.
void wits_run_fail_fault(wits_run* run, int state, wits_snippet at);

void wits_run_block(wits_run* run, int state, wits_index_range block);

/// Reports a call or a start, with its arguments. False if one of them fails.
bool wits_run_call(wits_run* run, int state, const wits_statement* call, wits_report_kind kind, uint32_t token);

void wits_run_raise(wits_run* run, int state, int event, wits_snippet at);

wits_host_fn wits_run_function;

/// Gives 0 if the instance fails, or has failed.
static inline wits_cell wits_run_evaluate(wits_run* run, int state, int node, const wits_snippet* at) {
    if (run->lifecycle == WITS_LIFECYCLE_FAILED) {
        return (wits_cell){0};
    }
    wits_cell value = wits_evaluate(&run->frame, node);
    if (run->frame.fault) {
        wits_run_fail_fault(run, state, *at);
        return (wits_cell){0};
    }
    return value;
}

static inline bool wits_run_reports(const wits_run* run, wits_report_kind kind) {
    return run->reported_kinds >> kind & 1;
}

static inline wits_report wits_run_new_report(const wits_run* run, wits_report_kind kind, int state, int subject,
                                              uint32_t token) {
    return (wits_report){run->id, kind, state, subject, token, -1, run->tick, run->time, NULL};
}

static inline void wits_run_report(wits_run* run, wits_report_kind kind, int state, int subject, uint32_t token) {
    if (wits_run_reports(run, kind)) {
        wits_log_add(run->log, run->allocator, wits_run_new_report(run, kind, state, subject, token));
    }
}

/// Reports a transition, if those are wanted. It is not inline, so that untraced runs carry none of its code.
void wits_run_trace(wits_run* run, int state, int rule, int cause);

static inline wits_cell* wits_token_cell(const wits_chart* chart, const wits_frame* frame, int state) {
    return wits_frame_cell(frame, chart->first_token + chart->states[state].holds[WITS_ACTIVITIES].first);
}
