// Runs any number of instances of one chart. It needs no world.
//
// Each tick, a game writes inputs, sends events, steps, and then takes the reports and acts on them. Nothing calls back
// into the game. An instance that fails is frozen, with its activities stopped, and the others go on.
//
// The calls that run instances (send, end_activity, step, remove) return WITS_FAILED if one failed in that call, and
// WITS_NO_MEMORY if there was no room for some reports. In both cases all of the work was still done.
#ifndef WITS_INSTANCES_H
#define WITS_INSTANCES_H

#include <wits/chart.h>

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
} wits_report_kind;

/// One thing that happened. What a kind does not mention is -1, or 0 for `token`, or NULL.
typedef struct wits_report {
    wits_instance_id instance;
    wits_report_kind kind;
    int state;
    int subject;
    uint32_t token;
    const double* arguments; ///< As many as wits_chart_length gives for the action.
} wits_report;

typedef struct wits_instances_options {
    size_t size;
    const wits_allocator* allocator;
    wits_workers* workers; ///< Default NULL: the calling thread alone.
    uint64_t seed;         ///< Default 1.
    uint32_t reports;      ///< The kinds to report, each as `1 << kind`. Default all.
} wits_instances_options;

WITS_API void wits_instances_options_fill(wits_instances_options* options, size_t size);
#define wits_instances_options_init(options) \
    wits_instances_options_fill(options, WITS_END_OF(wits_instances_options, reports))

/// The chart must outlive them. `options` may be NULL.
WITS_API wits_instances* wits_instances_create(const wits_chart* chart, const wits_instances_options* options,
                                               wits_error* error);
WITS_API void wits_instances_destroy(wits_instances* instances);

/// Adds an instance, or returns a null id. Its chance depends only on the seed and `stream`, so give each its own. It
/// enters its first states at the next step or event, so its inputs can be written first.
WITS_API wits_instance_id wits_instances_add(wits_instances* instances, uint64_t stream, wits_error* error);

/// Leaves all of its states, which is reported under its old id, and frees its index.
WITS_API wits_status wits_instances_remove(wits_instances* instances, wits_instance_id id, wits_error* error);

/// Writes an input, for the next step or event to act on. Refuses a value that is outside its type or range. `element`
/// is 0 unless the input is an array.
WITS_API wits_status wits_instances_set(wits_instances* instances, wits_instance_id id, int input, int element,
                                        double value, wits_error* error);

/// The column of a float input, to write straight into by each id's index, with no check of its range. NULL for another
/// type. It moves when an instance is added.
WITS_API float* wits_instances_floats(wits_instances* instances, int input, int element);

/// The same for an int or a bool. Anything but 0 is true.
WITS_API int32_t* wits_instances_ints(wits_instances* instances, int input, int element);

/// Runs one instance now: it settles on its inputs, takes the event, and settles again. `value` is the chart's
/// `event_value`. The built-in events `finished` and `failed` end the innermost activity.
WITS_API wits_status wits_instances_send(wits_instances* instances, wits_instance_id id, int event, float value,
                                         wits_error* error);

/// Ends the activity that was started with `token`, with the event `finished` or `failed`. It runs now, as a send does.
/// If the activity has been stopped or ended already, the news is dropped, and that is no error.
WITS_API wits_status wits_instances_end_activity(wits_instances* instances, wits_instance_id id, uint32_t token,
                                                 bool succeeded, wits_error* error);

/// Every instance settles on its inputs. Then `elapsed` passes, which may be 0, and each timer fires at its own time.
WITS_API wits_status wits_instances_step(wits_instances* instances, wits_time elapsed, wits_error* error);

/// Hands over all that has happened since the last take: call by call, and within a step by index. Reports pile up
/// until they are taken. The array lasts until the next take, so it is safe to send, add and remove while reading it.
WITS_API const wits_report* wits_instances_take_reports(wits_instances* instances, int* count);

/// The active leaf, or the first of them if states are parallel. -1 before the first entry, and for a stale id.
WITS_API int wits_instances_state(const wits_instances* instances, wits_instance_id id);

/// Writes up to `capacity` active leaves, in the chart's order, and returns how many there are.
WITS_API int wits_instances_leaves(const wits_instances* instances, wits_instance_id id, int* leaves, int capacity);

/// Whether a state is active, be it a leaf or not.
WITS_API bool wits_instances_is_in(const wits_instances* instances, wits_instance_id id, int state);

/// The token of a state's activity, or 0 if it is not under way.
WITS_API uint32_t wits_instances_token(const wits_instances* instances, wits_instance_id id, int state);

/// The value of an input or var, or 0 if there is none such.
WITS_API double wits_instances_get(const wits_instances* instances, wits_instance_id id, wits_name_kind kind,
                                   int number, int element);

/// WITS_FAILED, with the reason and its place in the chart, if the instance has failed. Otherwise OK, or a stale id.
WITS_API wits_status wits_instances_failure(const wits_instances* instances, wits_instance_id id, wits_error* error);

/// Covers all that is simulated, and is the same on every machine.
WITS_API uint64_t wits_instances_hash(const wits_instances* instances);

#endif
