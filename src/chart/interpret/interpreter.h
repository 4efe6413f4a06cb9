// The interpreter, which alone defines what a chart does: the algorithm of W3C SCXML 1.0, appendix D.
//
// A run works on one instance at a time. Its driver loads the active states, points the frame at the instance's cells,
// makes a call, and stores the states again. The run has no clock and no chance of its own: it asks its `hooks`.
//
// A set of states is an array by slot (see definition.h), with WITS_NONE in the slots that are empty. So a test for
// membership is one comparison, document order is the array's order, and what lies within a state is a span of it.
#pragma once

#include "chart/definition.h"
#include "chart/instances/report_log.h"
#include "expr/evaluate.h"

#define WITS_MAX_RAISED 1024     // Events that wait at once.
#define WITS_MAX_SENT 1024       // The same, of those that SCXML sends.
#define WITS_SETTLING_STEPS 2000 // An instance must settle within this many microsteps, and two more for each state.
#define WITS_RECENT_RULES 64

typedef enum wits_timer_phase {
    WITS_TIMER_IS_IDLE,
    WITS_TIMER_IS_RUNNING,
    WITS_TIMER_IS_DUE,
} wits_timer_phase;

/// Timers, sent events and chance. Bounds are in order, and weights are not negative and not all 0.
typedef struct wits_runtime_hooks {
    void (*start_timer)(void* context, const wits_timer* timer, float seconds);
    void (*stop_timer)(void* context, const wits_timer* timer);
    wits_timer_phase (*read_timer)(void* context, const wits_timer* timer);
    wits_status (*post)(void* context, int event, int id, float seconds);
    void (*cancel)(void* context, int id);
    int (*collect)(void* context); // Takes the earliest event that was posted and is due, or gives -1.
    float (*draw_float)(void* context, float low, float high);
    int32_t (*draw_int)(void* context, int32_t low, int32_t high);
    int (*draw_weighted)(void* context, const float* weights, int count);
    void (*between_steps)(void* context); // After each microstep of settling. May be NULL.
} wits_runtime_hooks;

typedef enum wits_lifecycle {
    WITS_LIFECYCLE_VACANT,
    WITS_LIFECYCLE_NEW, // It has entered nothing yet.
    WITS_LIFECYCLE_RUNNING,
    WITS_LIFECYCLE_FINISHED,
    WITS_LIFECYCLE_FAILED,
} wits_lifecycle;

/// An instance has a cell for each activity. The cell holds the latest token, which has both of
/// these bits set when it is handed out. They are cleared when the activity ends and when it is stopped.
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

/// A rule that is being taken.
typedef struct wits_selection {
    int rule;
    int domain; // WITS_NONE if it has no target.
} wits_selection;

typedef struct wits_run {
    // Set by the driver, once.
    const wits_chart* chart;
    const wits_allocator* allocator;
    const wits_runtime_hooks* hooks;
    void* context; // The fate's.

    // Set by the driver, for each call.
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
    wits_index_range unentered; // The first to the last of the states whose entry it cut short. Otherwise empty.

    // Scratch.
    float event_value;
    int* wanted;   // The set of states that the transitions being taken lead through. Otherwise empty.
    int* recalled; // By the slot of a state that is about to be entered, the history that it is to ask.
    int event;     // What the rules were selected for, or -1.
    wits_selection* selected;
    int selected_count;
    float* amounts; // Of the choices of one state.
    int* saved;     // Active states, then tokens. See run.c.
    int raised[WITS_MAX_RAISED];
    unsigned raised_first, raised_end;
    int trail[WITS_RECENT_RULES]; // The latest rules taken, as a ring.
} wits_run;

// What a driver calls: run.c.

/// Makes the scratch of a zeroed run. False if there is no memory; it must be released either way.
bool wits_run_init(wits_run* run, const wits_chart* chart, const wits_allocator* allocator);
void wits_run_release(wits_run* run);

/// Enters the first states if the instance is new, then takes transitions until it is stable.
void wits_run_settle(wits_run* run);

/// Offers an event to a settled instance, and settles it again. True if a transition took it.
bool wits_run_event(wits_run* run, int event, float value);

/// The same for `finished` or `failed`, from the activity of a state. It must be under way.
bool wits_run_end_activity(wits_run* run, int state, int event, float value);

/// The state whose activity is under way with this token, or for a token of 0 the innermost one. Or WITS_NONE.
int wits_run_find_activity(const wits_run* run, uint32_t token);

/// Moves to a state as a transition from the nearest active ancestor would, and settles.
void wits_run_force(wits_run* run, int state);

/// Settles after the driver has entered states itself, and reports a failure among them.
void wits_run_finish(wits_run* run);

/// Leaves every state.
void wits_run_leave(wits_run* run);

/// Fails a settled instance for a reason of the driver's. `timer`, which is to blame, may be NULL.
void wits_run_abandon(wits_run* run, const wits_timer* timer, const char* reason);

// Choosing transitions: run_select.c.

/// Fills `selected` for an event, or with -1 for none. `activity` is the state whose activity ended, or WITS_NONE.
bool wits_run_select(wits_run* run, int event, int activity);

// Timers: run_timers.c.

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

/// Evaluates a timer's time.
float wits_run_time_of(wits_run* run, const wits_timer* timer);

/// The time that a `held` or an `every` was given on entry.
static inline float wits_timer_duration(const wits_frame* frame, const wits_timer* timer) {
    float seconds = timer->cell < 0 ? frame->program->nodes.items[timer->time.node].value.f
                                    : wits_frame_cell(frame, timer->cell)->f;
    return seconds > 0 ? seconds : 0;
}

/// Does what entering its state does to a timer.
void wits_run_start_timer(wits_run* run, const wits_timer* timer);
void wits_run_start_clocks(wits_run* run, int state);

/// Starts a `held` or an `every` with its kept time.
void wits_run_restart_timer(wits_run* run, const wits_timer* timer);

/// For WITS_TIMER_HELD, starts and stops them by their conditions. For WITS_TIMER_EVERY, restarts those that are due.
void wits_run_tend_timers(wits_run* run, wits_timer_kind kind);

// Taking transitions: run_move.c. Once the instance has failed, these still leave a whole set of states, but run no
// code.

void wits_run_microstep(wits_run* run);

/// Marks the way down from `ancestor` to a state, for the next entry to follow.
void wits_run_want(wits_run* run, int state, int ancestor);

void wits_run_enter_within(wits_run* run, int domain);
void wits_run_exit_within(wits_run* run, int domain);

bool wits_run_is_done(const wits_run* run, int number);

// These take one state, and not those within it.
void wits_run_enter(wits_run* run, int number);
void wits_run_exit(wits_run* run, int number);
void wits_run_start_activity(wits_run* run, int state);
void wits_run_stop_activity(wits_run* run, int state);

// Histories and defaults: run_history.c.

/// Fills the histories of the active states within a domain, before any is left.
void wits_run_remember_within(wits_run* run, int domain);

/// Wants the `initial` of a state, and runs its statements. `holder` is that state, or the parent of a history.
void wits_run_want_default(wits_run* run, int state, int holder);

/// Wants what the history that was asked for a state remembers.
void wits_run_recall(wits_run* run, int state);

/// Wants what a history recalls, or else its default, and the states between those and `ancestor`.
void wits_run_want_recalled(wits_run* run, int history, int ancestor);

/// The domain that a rule with `has_dynamic_domain` has at present.
int wits_run_dynamic_domain(const wits_run* run, const wits_rule* rule);

// Expressions and statements: run_code.c. `state` is the one they belong to.

/// Fails the instance, unless it has failed already. The message quotes `at`, if that has text.
WITS_PRINTF(5, 6)
void wits_run_give_up(wits_run* run, wits_failure_kind kind, int state, wits_snippet at, const char* format, ...);

#define wits_run_fail(run, ...) wits_run_give_up(run, WITS_FAILS_TO_COMPUTE, __VA_ARGS__)

/// Fails the instance with the frame's fault.
void wits_run_fail_fault(wits_run* run, int state, wits_snippet at);

void wits_run_block(wits_run* run, int state, wits_index_range block);

/// Reports a call or a start, with its arguments. False if one of them fails.
bool wits_run_call(wits_run* run, int state, const wits_statement* call, wits_report_kind kind, uint32_t token);

void wits_run_raise(wits_run* run, int state, int event, wits_snippet at);

wits_host_fn wits_run_function;

/// 0 if the instance fails, or has failed.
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

static inline void wits_run_trace(wits_run* run, int state, int rule, int cause) {
    if (wits_run_reports(run, WITS_REPORT_TRANSITION)) {
        wits_report report = wits_run_new_report(run, WITS_REPORT_TRANSITION, state, rule, 0);
        report.cause = cause;
        wits_log_add(run->log, run->allocator, report);
    }
}

static inline wits_cell* wits_token_cell(const wits_chart* chart, const wits_frame* frame, int state) {
    return wits_frame_cell(frame, chart->first_token + chart->states[state].holds[WITS_ACTIVITIES].first);
}
