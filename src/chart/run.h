// The interpreter, which alone defines what a chart does: the algorithm of W3C SCXML 1.0, appendix D.
//
// A run works on one instance at a time. Its driver loads the active states, points the frame at the instance's cells,
// makes a call, and stores the states again. The run has no clock and no chance of its own: it asks its `fate`.
//
// A set of states is an array by slot (see definition.h), with WITS_NONE in the slots that are empty. So a test for
// membership is one comparison, document order is the array's order, and what lies within a state is a span of it.
#pragma once

#include "chart/definition.h"
#include "chart/log.h"
#include "expr/evaluate.h"

#define WITS_MAX_RAISED 1024     // Events that wait at once.
#define WITS_SETTLING_STEPS 2000 // An instance must settle within this many microsteps, and two more for each state.
#define WITS_TRAIL_LENGTH 64

/// Timers and chance. Bounds are in order, and weights are not negative and not all 0.
typedef struct wits_fate {
    void (*start_timer)(void* context, const wits_rule* rule, float seconds);
    bool (*is_due)(void* context, const wits_rule* rule);
    float (*draw_float)(void* context, float low, float high);
    int32_t (*draw_int)(void* context, int32_t low, int32_t high);
    int (*draw_weighted)(void* context, const float* weights, int count);
} wits_fate;

typedef enum wits_life {
    WITS_LIFE_VACANT,
    WITS_LIFE_NEW, // It has entered nothing yet.
    WITS_LIFE_RUNNING,
    WITS_LIFE_FINISHED,
    WITS_LIFE_FAILED,
} wits_life;

/// An instance has a cell for each activity, after its variables. The cell holds the latest token, which has both of
/// these bits set when it is handed out. They are cleared when the activity ends and when it is stopped.
enum {
    WITS_TOKEN_UNDER_WAY = 1,
    WITS_TOKEN_STARTED = 2,
    WITS_TOKEN_FLAGS = 3,
};

typedef struct wits_run {
    // Set by the driver, once.
    const wits_chart* chart;
    const wits_allocator* allocator;
    const wits_fate* fate;
    void* context; // The fate's.
    wits_log* log;
    uint32_t reported_kinds;

    // The instance.
    wits_instance_id id;
    wits_life life;
    int* active;
    wits_frame frame;

    // Why it failed.
    wits_error failure;
    wits_source failed_at; // Points into the chart.

    // Scratch.
    float event_value;
    int* wanted;   // The set of states that the transitions being taken lead through. Otherwise empty.
    int* selected; // The rules being taken.
    int selected_count;
    float* amounts; // Of the choices of one state.
    int* saved;     // Active states, then tokens. See run.c.
    int raised[WITS_MAX_RAISED];
    unsigned raised_first, raised_end;
    int trail[WITS_TRAIL_LENGTH]; // The latest rules taken, as a ring.
} wits_run;

// What a driver calls: run.c.

/// Makes the scratch of a zeroed run. False if there is no memory; it must be released either way.
bool wits_run_init(wits_run* run, const wits_chart* chart, const wits_allocator* allocator);
void wits_run_release(wits_run* run);

/// How many cells an instance needs, and what each holds at first.
int wits_chart_cell_count(const wits_chart* chart);
void wits_fill_cells(const wits_chart* chart, const wits_frame* frame);

/// Enters the first states if the instance is new, then takes transitions until it is stable.
void wits_run_settle(wits_run* run);

/// Offers an event to a settled instance, and settles it again.
void wits_run_event(wits_run* run, int event, float value);

/// The same for `finished` or `failed`, from the activity of a state. It must be under way.
void wits_run_end_activity(wits_run* run, int state, int event, float value);

/// The state whose activity is under way with this token, or for a token of 0 the innermost one. Or WITS_NONE.
int wits_run_find_activity(const wits_run* run, uint32_t token);

/// Leaves every state.
void wits_run_leave(wits_run* run);

/// Fails a settled instance for a reason of the driver's.
void wits_run_abandon(wits_run* run, const char* reason);

// Choosing transitions: run_select.c.

/// Fills `selected` for an event, or with -1 for none. `activity` is the state whose activity ended, or WITS_NONE.
bool wits_run_select(wits_run* run, int event, int activity);

/// Whether an active state's rule waits on nothing but its event and its `when`.
static inline bool wits_run_is_ready(const wits_run* run, const wits_rule* rule) {
    return (rule->timer < 0 || run->fate->is_due(run->context, rule)) &&
           !(rule->is_inward && run->active[wits_slot_of(run->chart, rule->target)] == rule->target);
}

// Taking them: run_move.c. Once the instance has failed, these still leave a whole set of states, but run no code.

void wits_run_microstep(wits_run* run);
void wits_run_enter_within(wits_run* run, int domain);
void wits_run_exit_within(wits_run* run, int domain);
void wits_run_stop_activity(wits_run* run, int state);

// Expressions and statements: run_code.c. `state` is the one they belong to.

/// Fails the instance, unless it has failed already. The message quotes `at`, if that has text.
WITS_PRINTF(4, 5) void wits_run_fail(wits_run* run, int state, wits_phrase at, const char* format, ...);

/// Fails the instance with the frame's fault.
void wits_run_fail_fault(wits_run* run, int state, wits_phrase at);

void wits_run_block(wits_run* run, int state, wits_span block);

/// Reports a call or a start, with its arguments. False if one of them fails.
bool wits_run_call(wits_run* run, int state, const wits_statement* call, wits_report_kind kind, uint32_t token);

void wits_run_raise(wits_run* run, int state, int event, wits_phrase at);

wits_host_fn wits_run_function;

/// 0 if the instance fails, or has failed.
static inline wits_cell wits_run_evaluate(wits_run* run, int state, int node, const wits_phrase* at) {
    if (run->life == WITS_LIFE_FAILED) {
        return (wits_cell){0};
    }
    wits_cell value = wits_evaluate(&run->frame, node);
    if (run->frame.fault) {
        wits_run_fail_fault(run, state, *at);
        return (wits_cell){0};
    }
    return value;
}

static inline void wits_run_report(wits_run* run, wits_report_kind kind, int state, int subject, uint32_t token) {
    if (run->reported_kinds >> kind & 1) {
        wits_log_add(run->log, run->allocator, (wits_report){run->id, kind, state, subject, token, NULL}, NULL, 0);
    }
}

static inline wits_cell* wits_token_cell(const wits_chart* chart, const wits_frame* frame, int state) {
    return wits_frame_cell(frame, chart->program.cell_count + chart->states[state].holds[WITS_ACTIVITIES].first);
}
