// Chart instances, stored as columns (a struct of arrays), and the executor that runs the interpreter on one of them.
//
// Between calls every instance is settled: its last macrostep is complete. It stays as it is until an event comes, a
// timer reaches its deadline, or a polled guard turns true. A step finds the last two cases by scanning the columns,
// and runs the interpreter only on those instances.
#pragma once

#include "base/random.h"
#include "base/slots.h"
#include "chart/interpret/interpreter.h"

#define WITS_WORD_BITS 64
#define WITS_NO_LEAF UINT16_MAX
#define WITS_NEVER INT64_MAX    // The deadline of an idle timer.
#define WITS_LONG_AGO INT64_MIN // The deadline of a clock whose state has never been entered.

/// A flag beside an instance's wits_lifecycle. A paused instance's time stands at 0, and its deadlines are relative to
/// that.
#define WITS_IS_PAUSED 0x80

/// A pending <send>: an event that an SCXML chart has sent to itself.
typedef struct wits_sent_event {
    wits_time due;
    int event, id;
} wits_sent_event;

typedef struct wits_send_queue {
    int count, capacity;
    wits_sent_event events[]; // By due time, and then in the order sent.
} wits_send_queue;

typedef struct wits_failure {
    wits_source source;
    wits_index_range unentered;
    char message[];
} wits_failure;

/// All columns share one block, and a column that the chart does not need takes no room. Columns of one kind follow
/// each other, so an item is at `[number * capacity + index]`.
typedef struct wits_columns {
    int capacity; // A multiple of WITS_WORD_BITS.
    char* block;

    // One item for each instance.
    wits_time* deadlines;      // For each timer.
    wits_time* next_deadlines; // The earliest time at which a timer could trigger a transition.
    wits_random* randoms;
    wits_failure** failures;       // NULL for a failed instance only if there was no memory.
    wits_send_queue** send_queues; // NULL until the instance's first send.
    wits_cell* cells;
    uint16_t* leaves;    // The configuration: an active leaf, or WITS_NO_LEAF, for each region.
    uint8_t* lifecycles; // A wits_lifecycle, and WITS_IS_PAUSED.

    // One item for each word of WITS_WORD_BITS instances.
    uint64_t* unsettled;       // Dirty bits: new instances, and those whose vars or params the game has written.
    uint64_t* poll_masks;      // For each polled guard: the instances that must run if it holds.
    wits_time* word_deadlines; // A lower bound on the word's `next_deadlines`.
} wits_columns;

/// One thread's interpreter, and the context of its runtime hooks.
typedef struct wits_executor {
    wits_run run;
    wits_instances* instances;
    int index;
    wits_time now;
    bool is_paused, is_unsettled;
} wits_executor;

/// An event that waits for an instance. With a token, it is the event that ends that activity.
typedef struct wits_queued_event {
    int index;
    int event;
    float value;
    uint32_t token;
} wits_queued_event;

/// The input and output of one range of instances, which one worker runs.
typedef struct wits_range_result {
    WITS_ARRAY(wits_queued_event) queued_events;
    wits_log log;
    int first_failed; // Or -1.
} wits_range_result;

struct wits_instances {
    const wits_chart* chart;
    wits_allocator allocator;
    wits_workers* workers;
    uint64_t seed;
    wits_time now;
    uint32_t tick;
    int32_t last_token; // The highest token issued before a reload to a chart with no activities.
    uint32_t reported_kinds;
    struct wits_recent* recent; // NULL unless the game keeps some instance's recent transitions.
    bool has_queued_events;
    bool is_owned;           // Owned by a world, which alone may load and destroy the set.
    wits_chart* saved_chart; // The chart of the last save loaded, if it differed from `chart`.

    wits_slots slots;
    wits_columns columns;
    wits_executor* executors; // For each worker.
    int executor_count;
    wits_cell* spare_cells;    // Scratch cells of one instance, for trying out a param.
    wits_range_result* ranges; // For each WITS_STEP_GRAIN of the capacity.
    wits_log log;              // Reports since the last take.
    wits_log taken;            // Reports that the game may be reading.
};

#define WITS_STEP_GRAIN 2048

// The columns: columns.c.

/// Moves the columns to a block with room for `capacity` instances. False if there is no memory.
bool wits_columns_grow(wits_columns* columns, const wits_chart* chart, const wits_allocator* allocator, int capacity);

/// Copies columns to a block of their own. Failures and send queues are shared, not copied. False if there is no
/// memory.
bool wits_columns_copy(wits_columns* copy, const wits_columns* columns, const wits_chart* chart,
                       const wits_allocator* allocator);

/// Columns of one kind, which follow each other in the block.
typedef struct wits_column_group {
    void* items;        // NULL if there are no columns of this kind.
    int count;          // Of columns.
    size_t item_size;   // In bytes.
    int items_per_word; // For WITS_WORD_BITS instances: that many, or 1.
    bool owns_memory;   // Its items are pointers, so a copy of their bytes is no copy of the values.
} wits_column_group;

/// Returns the group's address from then on.
typedef void* wits_column_visitor(void* context, wits_column_group group);

/// The one list of the columns, for laying them out and for snapshots.
void wits_columns_visit(wits_columns* columns, const wits_chart* chart, wits_column_visitor* visit, void* context);

static inline size_t wits_column_at(const wits_columns* columns, int number, int index) {
    return (size_t)number * (size_t)columns->capacity + (size_t)index;
}

static inline uint64_t wits_bit_of(int index) {
    return (uint64_t)1 << ((unsigned)index % WITS_WORD_BITS);
}

/// Marks an instance dirty, so that the next step or event settles it first.
static inline void wits_unsettle(const wits_columns* columns, int index) {
    columns->unsettled[index / WITS_WORD_BITS] |= wits_bit_of(index);
}

static inline bool wits_is_unsettled(const wits_columns* columns, int index) {
    return columns->unsettled[index / WITS_WORD_BITS] & wits_bit_of(index);
}

/// The word that holds an instance's bit for one polled guard.
static inline uint64_t* wits_poll_mask(const wits_columns* columns, int guard, int index) {
    return &columns->poll_masks[wits_column_at(columns, guard, index) / WITS_WORD_BITS];
}

static inline wits_lifecycle wits_lifecycle_of(const wits_columns* columns, int index) {
    return columns->lifecycles[index] & ~WITS_IS_PAUSED;
}

/// Puts a new instance at an index. It has entered no states, and has no random stream yet.
void wits_columns_reset(const wits_columns* columns, const wits_chart* chart, int index);

/// Marks an index vacant, and releases its failure and its send queue.
void wits_columns_vacate(const wits_columns* columns, const wits_allocator* allocator, int index);

static inline wits_frame wits_columns_frame(const wits_columns* columns, int index) {
    return (wits_frame){.cells = columns->cells, .stride = (size_t)columns->capacity, .instance = index};
}

static inline bool wits_columns_is_in(const wits_columns* columns, const wits_chart* chart, int index, int state) {
    int leaf = columns->leaves[wits_column_at(columns, chart->states[state].holds[WITS_REGIONS].first, index)];
    return leaf >= state && leaf < chart->states[state].end;
}

// Running one instance: executor.c.

/// False if there is no memory. The executor's run must be released either way.
bool wits_executor_init(wits_executor* executor, wits_instances* instances);

/// Unpacks an instance from the columns for the interpreter, which will report to `log`.
wits_run* wits_executor_load(wits_executor* executor, int index, wits_log* log);

/// The same, and then settles the instance on any inputs written since its last macrostep.
wits_run* wits_executor_load_settled(wits_executor* executor, int index, wits_log* log);

void wits_executor_settle(wits_executor* executor);
void wits_executor_pause(wits_executor* executor, bool is_paused);

/// Settles the instance, and then fires its timers up to and including `until`. It skips a paused instance.
void wits_executor_advance(wits_executor* executor, wits_time until);

/// Packs the instance back into the columns. True if it has failed since it was loaded.
bool wits_executor_store(wits_executor* executor);

static inline wits_time* wits_executor_due(const wits_executor* executor, const wits_timer* timer) {
    const wits_columns* columns = &executor->instances->columns;
    return &columns->deadlines[wits_column_at(columns, timer->number, executor->index)];
}

// The hooks of an instance in a game, whose context is an executor: runtime_hooks.c.
extern const wits_runtime_hooks wits_game_hooks;

/// Converts a timer's duration to a time, undoing the rounding of the float.
wits_time wits_time_meant_by(float seconds);

// Events from the game: send.c.

/// How many events a game may send. Those events have the lowest numbers.
int wits_sendable_count(const wits_chart* chart);

wits_status wits_check_event(const wits_chart* chart, int event, float value, wits_error* error);

/// Loads an instance into the first executor, and offers it an event. True if a transition took the event. The caller
/// must then store the instance.
bool wits_interpret_event(wits_instances* instances, int index, int event, float value);

// Queued events, delivered in parallel: post.c.

/// Queues an event. Each instance gets its events in order, and nothing else may touch the instances until delivery.
/// False if there is no memory.
bool wits_instances_post(wits_instances* instances, wits_queued_event queued);
wits_status wits_instances_deliver(wits_instances* instances);

// Steps: step.c.

/// A single thread runs the ranges in order, so it writes straight to the main log.
static inline wits_log* wits_log_of_range(wits_instances* instances, int number) {
    return instances->executor_count > 1 ? &instances->ranges[number].log : &instances->log;
}

/// Appends the ranges' reports to the main log, and returns the status of the step or delivery.
wits_status wits_instances_merge_ranges(wits_instances* instances, wits_error* error);

// Params of one instance: access.c.

/// Writes a param, and recomputes the values derived from it. If that fails, nothing changes.
wits_status wits_instances_put_param(wits_instances* instances, int index, const wits_symbol* param, int element,
                                     double value, wits_error* error);

// Invariants: validate.c. Each function returns what is wrong, or NULL if nothing is.

/// Checks all that holds between calls. Debug builds assert it after steps, reloads and loads.
const char* wits_instances_validate(const wits_instances* instances);

/// Checks what a save holds of one live instance, without the columns that are derived from that.
const char* wits_instance_validate_state(const wits_instances* instances, int index);

// Lifetime and status: instances.c.

/// Makes the executors and scratch cells for the chart. False if there is no memory; release them either way.
bool wits_instances_init_executors(wits_instances* instances);

/// Grows the storage to include an index. False if there is no memory.
bool wits_instances_make_room(wits_instances* instances, int index);

/// Frees the report logs. All reports must have been taken and read.
void wits_instances_release_logs(wits_instances* instances);

/// Releases all that depends on the chart: the executors, the scratch cells and the columns.
void wits_instances_release_chart_data(wits_instances* instances);

/// The status of a call that ran instances. `failed` is the index of an instance that failed in the call, or -1.
wits_status wits_instances_outcome(wits_instances* instances, int failed, wits_error* error);

static inline bool wits_instances_hold(const wits_instances* instances, wits_instance_id id) {
    return instances && wits_slots_holds(&instances->slots, id.index, id.generation);
}

wits_status wits_fail_stale_instance(wits_error* error);

/// Fails with the reason that an instance failed.
wits_status wits_instances_reason(const wits_instances* instances, int index, wits_error* error);
