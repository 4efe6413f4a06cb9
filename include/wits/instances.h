// Runs any number of instances (running state machines) of one chart. They need no world.
//
// Each tick, a game writes inputs, sends events, steps, and then takes the reports and acts on them. A report is an
// output event, and Wits never calls back into the game. To settle is to run to completion: to take transitions until
// none is enabled. An activity is a latent action, which lasts while its state is active. An instance that fails is
// frozen, with its activities stopped, and the others go on.
//
// The calls that run instances (send, end_activity, force, step, reload, remove) return WITS_FAILED if one failed in
// that call, and WITS_NO_MEMORY if there was no room for some reports. In both cases all of the work was still done.
#ifndef WITS_INSTANCES_H
#define WITS_INSTANCES_H

#include "chart.h"

#define WITS_MAX_INSTANCES (1 << 24)

typedef struct wits_instances wits_instances;

typedef struct wits_instance_id {
    uint32_t index, generation;
} wits_instance_id;

typedef enum wits_report_kind {
    WITS_REPORT_ENTER = 0,     ///< `state` was entered.
    WITS_REPORT_EXIT = 1,      ///< `state` was left.
    WITS_REPORT_CALL = 2,      ///< A statement of `state` called the action `subject`, with `arguments`.
    WITS_REPORT_START = 3,     ///< `state` started the activity `subject`, with `arguments` and a new `token`.
    WITS_REPORT_STOP = 4,      ///< `state` stopped the activity `subject` that had `token`. Each start has one stop.
    WITS_REPORT_FINISHED = 5,  ///< The chart reached `state`, a final state at its top, and stays there.
    WITS_REPORT_FAILED = 6,    ///< wits_instances_failure says why.
    WITS_REPORT_UNHANDLED = 7, ///< No transition took the event `subject`. This is no error.
    /// The rule `subject` of `state` was taken, for `cause`. Its exits and entries follow. If the cause is
    /// WITS_CAUSE_FORCE, there is no rule and `state` is the one that was forced.
    WITS_REPORT_TRANSITION = 8,
    WITS_REPORT_MESSAGE = 9, ///< An SCXML log element of `state` wrote the message `subject`.
    /// It has no instance, and is always reported. The numbers in the reports before it are the old chart's, and in
    /// those after it the new chart's.
    WITS_REPORT_RELOADED = 10,
} wits_report_kind;

/// Sets of kinds, for the option `reports`.
#define WITS_REPORTS_ALL UINT32_MAX
#define WITS_REPORTS_DEFAULT (WITS_REPORTS_ALL & ~(1U << WITS_REPORT_TRANSITION))

/// Why a transition was taken, if it was not for an event.
enum {
    WITS_CAUSE_CONDITION = -2, ///< Its condition came to hold, or it has none.
    WITS_CAUSE_TIMER = -3,     ///< It has an `after`, `held` or `every`.
    WITS_CAUSE_CHOICE = -4,
    WITS_CAUSE_FORCE = -5,
};

/// One thing that happened. A field that the kind does not use is -1, or 0 for `token`, or NULL.
typedef struct wits_report {
    wits_instance_id instance;
    wits_report_kind kind;
    int state;
    int subject;
    uint32_t token;
    int cause;               ///< An event, or a WITS_CAUSE_.
    uint32_t tick;           ///< How many steps had begun.
    wits_time time;          ///< The sum of the steps before, and for a timer its own time within the step.
    const double* arguments; ///< As many as wits_chart_length gives for the action.
} wits_report;

typedef struct wits_instances_options {
    size_t size;
    const wits_allocator* allocator;
    wits_workers* workers; ///< Default NULL: the calling thread alone.
    uint64_t seed;         ///< Default 1.
    uint32_t reports;      ///< The kinds to report, each as `1 << kind`. Default all but transitions.
} wits_instances_options;

WITS_API void wits_instances_options_fill(wits_instances_options* options, size_t size);
#define wits_instances_options_init(options) \
    wits_instances_options_fill(options, WITS_END_OF(wits_instances_options, reports))

/// The chart must outlive them. `options` may be NULL.
WITS_API wits_instances* wits_instances_create(const wits_chart* chart, const wits_instances_options* options,
                                               wits_error* error);
WITS_API void wits_instances_destroy(wits_instances* instances);

WITS_API const wits_chart* wits_instances_chart(const wits_instances* instances);

/// Changes the option `reports`, such as to trace transitions for a while.
WITS_API void wits_instances_set_reports(wits_instances* instances, uint32_t reports);

/// Adds an instance, or returns a null id. Its random numbers depend only on the seed and `stream`, so give each
/// instance its own stream. The instance enters its first states at the next step or event, so its inputs can be
/// written first.
WITS_API wits_instance_id wits_instances_add(wits_instances* instances, uint64_t stream, wits_error* error);

/// Exits all of an instance's states, and frees its index. The exits are reported under the old id.
WITS_API wits_status wits_instances_remove(wits_instances* instances, wits_instance_id id, wits_error* error);

/// Writes an input, a var or a param, for the next step or event to act on. Refuses a value that is outside its type or
/// range. `element` is 0 except for an array.
///
/// A param must be among the chart's `varying_params`. The params and ranges that depend on it are updated. So are the
/// initial values of inputs and vars if the instance has entered nothing yet. Timers that are running keep their times.
WITS_API wits_status wits_instances_set(wits_instances* instances, wits_instance_id id, wits_name_kind kind, int number,
                                        int element, double value, wits_error* error);

/// A float input's array, indexed by each id's index, for direct writes with no range check. NULL for another type. The
/// array moves when an instance is added, and on a reload.
WITS_API float* wits_instances_floats(wits_instances* instances, int input, int element);

/// The same for an int or a bool. Anything but 0 is true.
WITS_API int32_t* wits_instances_ints(wits_instances* instances, int input, int element);

typedef struct wits_reply {
    int state;     ///< As wits_instances_state gives it after the event.
    bool is_taken; ///< A transition took the event, even if it led back to the same state.
} wits_reply;

/// Runs one instance now: it settles on its inputs, takes the event, and settles again. `value` is the chart's
/// `event_value`. The built-in events `finished` and `failed` end the innermost activity. `reply` may be NULL.
WITS_API wits_status wits_instances_send(wits_instances* instances, wits_instance_id id, int event, float value,
                                         wits_reply* reply, wits_error* error);

/// An instance whose event was taken, or whose state changed. States are as wits_instances_state gives them, so `from`
/// is -1 for one that had not been stepped yet.
typedef struct wits_change {
    uint32_t index;
    int16_t from, to;
} wits_change;

/// Sends `events[i]`, unless it is -1, to the instance whose index is i, with the same result as sending them in turn.
/// Vacant indexes are skipped. If any event is wrong, none is sent. `values` may be NULL, for zeros.
///
/// `changes`, which may be NULL, needs room for `count`, and `change_count` gets how many there were. The changes say
/// everything about a flat machine, so for the most speed set the option `reports` to 0.
WITS_API wits_status wits_instances_send_each(wits_instances* instances, const int* events, const float* values,
                                              int count, wits_change* changes, int* change_count, wits_error* error);

/// Moves an instance to a state now, with the exits and entries of a transition, and settles it. A state that is active
/// is left and entered again. An instance that has finished or failed starts again from there.
WITS_API wits_status wits_instances_force(wits_instances* instances, wits_instance_id id, int state, wits_error* error);

/// Steps skip a paused instance, and its timers stop. It still handles the events that are sent to it.
WITS_API wits_status wits_instances_pause(wits_instances* instances, wits_instance_id id, bool is_paused);
WITS_API bool wits_instances_is_paused(const wits_instances* instances, wits_instance_id id);

/// Ends the activity that was started with `token`, with the event `finished` or `failed`. The instance runs now, as
/// for a send. If the activity has already stopped or ended, the call does nothing, and that is no error.
WITS_API wits_status wits_instances_end_activity(wits_instances* instances, wits_instance_id id, uint32_t token,
                                                 bool succeeded, wits_error* error);

/// Every instance settles on its inputs. Then `elapsed` passes, which may be 0, and each timer fires at its own time.
WITS_API wits_status wits_instances_step(wits_instances* instances, wits_time elapsed, wits_error* error);

/// Hot reload: moves every instance to an edited chart. Each keeps its states, values, timers and histories by name,
/// and falls back to the nearest state that still exists. Ids stay valid, but numbers must be looked up again. The old
/// chart is then needed only to read the reports before WITS_REPORT_RELOADED. If there is no memory to begin, nothing
/// changes, and wits_instances_chart still gives the old chart.
WITS_API wits_status wits_instances_reload(wits_instances* instances, const wits_chart* chart, wits_error* error);

/// Returns the reports since the last take, in order of call, and within a step by index. Reports accumulate until they
/// are taken. The array lasts until the next take, so it is safe to send, add and remove while reading it.
WITS_API const wits_report* wits_instances_take_reports(wits_instances* instances, int* count);

/// The active leaf, or the first of them if states are parallel. -1 before the first entry, and for a stale id.
WITS_API int wits_instances_state(const wits_instances* instances, wits_instance_id id);

/// Writes up to `capacity` active leaves, in the chart's order, and returns how many there are.
WITS_API int wits_instances_leaves(const wits_instances* instances, wits_instance_id id, int* leaves, int capacity);

/// Whether a state is active, whether or not it is a leaf.
WITS_API bool wits_instances_is_in(const wits_instances* instances, wits_instance_id id, int state);

/// The token of a state's activity, or 0 if the activity is not running.
WITS_API uint32_t wits_instances_token(const wits_instances* instances, wits_instance_id id, int state);

/// How long until a rule's `after`, `held` and `every` are all due, which may be 0. -1 if the rule's state is not
/// active, or its `held` is not counting.
WITS_API wits_time wits_instances_time_left(const wits_instances* instances, wits_instance_id id, int rule);

typedef enum wits_condition {
    WITS_CONDITION_NONE = 0, ///< The rule has no `when`, or there is no such rule or instance.
    WITS_CONDITION_FALSE = 1,
    WITS_CONDITION_TRUE = 2,
    WITS_CONDITION_OPEN = 3,  ///< It depends on a random number, or on the value of a future event.
    WITS_CONDITION_FAULT = 4, ///< Evaluating it would fail.
} wits_condition;

/// Evaluates a rule's `when` (its guard), whether or not its state is active. The call changes nothing.
WITS_API wits_condition wits_instances_condition(const wits_instances* instances, wits_instance_id id, int rule);

/// The value of an input, var or param, or 0 if it does not exist.
WITS_API double wits_instances_get(const wits_instances* instances, wits_instance_id id, wits_name_kind kind,
                                   int number, int element);

/// WITS_FAILED, with the reason and its source position, if the instance has failed. Otherwise OK, or a stale id.
WITS_API wits_status wits_instances_failure(const wits_instances* instances, wits_instance_id id, wits_error* error);

/// A checksum of all simulated state, which is the same on every machine.
WITS_API uint64_t wits_instances_hash(const wits_instances* instances);

#endif
