// Instances in columns, and the driver that runs the interpreter on one of them.
//
// Between calls every instance is settled, so it stays as it is until an event comes, a timer falls due, or a watched
// condition turns true. A step finds the last two kinds from the columns, and runs only those.
#pragma once

#include "base/random.h"
#include "base/slots.h"
#include "chart/interpret/interpreter.h"

#define WITS_WORD_BITS 64
#define WITS_NO_LEAF UINT16_MAX
#define WITS_NEVER INT64_MAX    // When a timer that is idle falls due.
#define WITS_LONG_AGO INT64_MIN // When a clock fell due whose state has never been entered.

/// Set beside an instance's wits_lifecycle. Its own time then stands at 0, and its timers are kept relative to that.
#define WITS_IS_PAUSED 0x80

/// An event that an SCXML chart has sent to itself.
typedef struct wits_sent_event {
    wits_time due;
    int event, id;
} wits_sent_event;

typedef struct wits_send_queue {
    int count, capacity;
    wits_sent_event events[]; // By when they are due, and then in the order that they were sent.
} wits_send_queue;

typedef struct wits_failure {
    wits_source source;
    wits_index_range unentered;
    char message[];
} wits_failure;

/// One block holds them all. A column that the chart has no use for takes no room. Where there are several columns of a
/// kind, they follow each other, so an item is at `[number * capacity + index]`.
typedef struct wits_columns {
    int capacity; // A multiple of WITS_WORD_BITS.
    char* block;

    // One item an instance.
    wits_time* deadlines;      // For each timer.
    wits_time* next_deadlines; // The next time that a timer could move it.
    wits_random* randoms;
    wits_failure** failures;       // NULL for a failed instance only if there was no memory.
    wits_send_queue** send_queues; // NULL until its first send.
    wits_cell* cells;
    uint16_t* leaves;    // For each lane.
    uint8_t* lifecycles; // A wits_lifecycle, and WITS_IS_PAUSED.

    // One item for each WITS_WORD_BITS instances.
    uint64_t* unsettled;       // The new ones, and those whose vars or params the game has written.
    uint64_t* poll_masks;      // For each watch: the instances that have something to do if it holds.
    wits_time* word_deadlines; // No later than the wake of any of them.
} wits_columns;

/// One thread's interpreter, and what its fate needs.
typedef struct wits_executor {
    wits_run run;
    wits_instances* instances;
    int index;
    wits_time now;
    bool is_paused, is_unsettled;
} wits_executor;

/// An event for an instance, or with a token the event that ends that activity.
typedef struct wits_queued_event {
    int index;
    int event;
    float value;
    uint32_t token;
} wits_queued_event;

/// What one range of a step leaves to be merged, and what waits for it.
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
    int32_t last_token; // The highest from before a reload to a chart that counts none.
    uint32_t reported_kinds;
    bool has_queued_events;
    bool is_owned;           // By a world, which alone may load and destroy them.
    wits_chart* saved_chart; // From the last save that was loaded, if that had another.

    wits_slots slots;
    wits_columns columns;
    wits_executor* executors; // For each worker.
    int executor_count;
    wits_cell* spare_cells;    // One instance's, in which to try out a param.
    wits_range_result* ranges; // For each WITS_STEP_GRAIN of the capacity.
    wits_log log;              // Since the last take.
    wits_log taken;            // What the game may be reading.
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

/// The next step or event will settle the instance first.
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

/// Makes an index hold an instance that has entered nothing, with no stream of its own yet.
void wits_columns_reset(const wits_columns* columns, const wits_chart* chart, int index);

/// Releases the failure and the outbox of an index.
void wits_columns_vacate(const wits_columns* columns, const wits_allocator* allocator, int index);

static inline wits_frame wits_columns_frame(const wits_columns* columns, int index) {
    return (wits_frame){.cells = columns->cells, .stride = (size_t)columns->capacity, .instance = index};
}

static inline bool wits_columns_is_in(const wits_columns* columns, const wits_chart* chart, int index, int state) {
    int leaf = columns->leaves[wits_column_at(columns, chart->states[state].holds[WITS_REGIONS].first, index)];
    return leaf >= state && leaf < chart->states[state].end;
}

// Running one instance: driver.c.

/// False if there is no memory. Its run must be released either way.
bool wits_executor_init(wits_executor* executor, wits_instances* instances);

/// Takes an instance out of the columns, for the interpreter. It reports to `log`.
wits_run* wits_executor_load(wits_executor* executor, int index, wits_log* log);

/// The same, and settles it on any inputs that have been written since it last settled.
wits_run* wits_executor_load_settled(wits_executor* executor, int index, wits_log* log);

void wits_executor_settle(wits_executor* executor);
void wits_executor_pause(wits_executor* executor, bool is_paused);

/// Unless it is paused, settles the instance and then fires its timers up to and including `until`.
void wits_executor_advance(wits_executor* executor, wits_time until);

/// Puts it back. True if it has failed since it was loaded.
bool wits_executor_store(wits_executor* executor);

static inline wits_time* wits_executor_due(const wits_executor* executor, const wits_timer* timer) {
    const wits_columns* columns = &executor->instances->columns;
    return &columns->deadlines[wits_column_at(columns, timer->number, executor->index)];
}

// Its context is a driver: game_fate.c.
extern const wits_runtime_hooks wits_game_hooks;

/// How long a timer of so many seconds runs.
wits_time wits_time_meant_by(float seconds);

// Events from the game: instances_send.c.

/// The events that a game may send come first.
int wits_sendable_count(const wits_chart* chart);

wits_status wits_check_event(const wits_chart* chart, int event, float value, wits_error* error);

/// Loads an instance into the first driver, and runs it on an event. True if that was taken. It must then be stored.
bool wits_interpret_event(wits_instances* instances, int index, int event, float value);

// Many events at once: instances_post.c.

/// Each instance gets its own in the order posted. Nothing else may be done to them until they are delivered. False if
/// there is no memory.
bool wits_instances_post(wits_instances* instances, wits_queued_event queued);
wits_status wits_instances_deliver(wits_instances* instances);

// instances_step.c

/// One thread runs the ranges in order, so it has nothing to merge.
static inline wits_log* wits_log_of_range(wits_instances* instances, int number) {
    return instances->executor_count > 1 ? &instances->ranges[number].log : &instances->log;
}

/// Returns what the call that ran them does.
wits_status wits_instances_merge_ranges(wits_instances* instances, wits_error* error);

// Params of one instance: instances_access.c.

/// Writes a param's cell, and all that follows from it. If that fails, nothing is changed.
wits_status wits_instances_put_param(wits_instances* instances, int index, const wits_symbol* param, int element,
                                     double value, wits_error* error);

// Invariants: validate.c. Each function returns what is wrong, or NULL if nothing is.

/// Checks all that holds between calls. Debug builds assert it after steps, reloads and loads.
const char* wits_instances_validate(const wits_instances* instances);

/// Checks what a save holds of one live instance, without the columns that are derived from that.
const char* wits_instance_validate_state(const wits_instances* instances, int index);

// instances.c

/// Makes what depends on the chart, but for the columns. False if there is no memory; release it either way.
bool wits_instances_init_executors(wits_instances* instances);

/// For the instances up to an index. False if there is no memory.
bool wits_instances_make_room(wits_instances* instances, int index);

/// Gives back the memory of their reports, all of which have been taken and read.
void wits_instances_release_logs(wits_instances* instances);

/// Releases that, and the columns.
void wits_instances_release_chart_data(wits_instances* instances);

/// What a call that ran instances returns. `failed` is the index of an instance that failed in the call, or -1.
wits_status wits_instances_outcome(wits_instances* instances, int failed, wits_error* error);

static inline bool wits_instances_hold(const wits_instances* instances, wits_instance_id id) {
    return instances && wits_slots_holds(&instances->slots, id.index, id.generation);
}

wits_status wits_fail_stale_instance(wits_error* error);

/// Fails with the reason that an instance failed.
wits_status wits_instances_reason(const wits_instances* instances, int index, wits_error* error);
