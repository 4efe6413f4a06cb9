// A step: scans the columns for instances that have work, and runs the interpreter on those.
#include "chart/instances/instances.h"

#include "base/error.h"
#include "base/platform/tasks.h"

enum {
    RANGE_WORDS = WITS_STEP_GRAIN / WITS_WORD_BITS
};

// The latest time plus the longest timer still fits in a wits_time.
#define LATEST_TIME ((wits_time)200 * 365 * 24 * 3600 * WITS_SECOND)

typedef struct step_job {
    wits_instances* instances;
    wits_time until;
} step_job;

// Random numbers cannot be drawn here. Asking for one is a fault, which sends the instance to the interpreter.
static wits_fault answer_from_columns(const wits_frame* frame, int function, wits_cell a, wits_cell b,
                                      wits_cell* result) {
    const wits_instances* instances = frame->context;
    (void)b;
    if (function == WITS_FUNCTION_HAS_PASSED || function == WITS_FUNCTION_HAS_NOT_PASSED) {
        int timer = instances->chart->clocks.items[a.i].number;
        bool has_passed =
            instances->columns.deadlines[wits_column_at(&instances->columns, timer, frame->instance)] <= instances->now;
        return wits_give_int(has_passed == (function == WITS_FUNCTION_HAS_PASSED), result);
    }
    if (function == WITS_FUNCTION_IN || function == WITS_FUNCTION_SCRIPT_IN) {
        return wits_give_int(wits_columns_is_in(&instances->columns, instances->chart, frame->instance, a.i), result);
    }
    return function == WITS_FUNCTION_EVENT_VALUE ? wits_give_float(0, result) : WITS_FAULT_UNAVAILABLE;
}

static void find_triggered(wits_instances* instances, int first, int word_count, uint64_t* found) {
    const wits_chart* chart = instances->chart;
    wits_frame frame = wits_columns_frame(&instances->columns, 0);
    frame.program = &chart->program;
    frame.call = answer_from_columns;
    frame.context = instances;
    for (int guard = 0; guard < chart->polled_guards.count; guard++) {
        const uint64_t* poll_masks = wits_poll_mask(&instances->columns, guard, first);
        wits_test_columns(&frame, chart->polled_guards.items[guard].node,
                          (wits_batch){first, word_count, poll_masks, found, found});
    }
}

// The instances of one word whose next deadline is at or before `until`. The word's deadline becomes the earliest of
// the rest, and storing each timed-out instance lowers it again.
static uint64_t find_timed_out(const wits_instances* instances, int word, wits_time until) {
    const wits_columns* columns = &instances->columns;
    if (!columns->next_deadlines || columns->word_deadlines[word] > until) {
        return 0;
    }
    const wits_time* next_deadlines = &columns->next_deadlines[word * WITS_WORD_BITS];
    int count = wits_mini(WITS_WORD_BITS, instances->slots.generations.count - word * WITS_WORD_BITS);
    uint64_t timed_out = 0;
    wits_time earliest = WITS_NEVER;
    for (int bit = 0; bit < count; bit++) {
        wits_time later = next_deadlines[bit] > until ? next_deadlines[bit] : WITS_NEVER;
        timed_out |= (uint64_t)(next_deadlines[bit] <= until) << bit;
        earliest = later < earliest ? later : earliest;
    }
    columns->word_deadlines[word] = earliest;
    return timed_out;
}

// Busy instances are far apart, so each would miss the cache in every column. Prefetching overlaps the misses.
static void prefetch_instance(const wits_instances* instances, int index) {
    WITS_PREFETCH(&instances->slots.generations.items[index]);
    WITS_PREFETCH(&instances->columns.lifecycles[index]);
    WITS_PREFETCH(&instances->columns.leaves[index]);
}

// Lists the instances of a range that have something to do, as offsets from its start.
static int find_busy(wits_instances* instances, wits_range range, wits_time until, uint16_t* busy) {
    uint64_t found[RANGE_WORDS];
    int word_count = wits_range_count(range.end - range.begin, WITS_WORD_BITS);
    for (int i = 0; i < word_count; i++) {
        int word = range.begin / WITS_WORD_BITS + i;
        found[i] = instances->columns.unsettled[word] | find_timed_out(instances, word, until);
    }
    find_triggered(instances, range.begin, word_count, found);

    int count = 0;
    for (int i = 0; i < word_count; i++) {
        for (uint64_t bits = found[i]; bits; bits &= bits - 1) {
            busy[count] = (uint16_t)(i * WITS_WORD_BITS + wits_lowest_bit(bits));
            prefetch_instance(instances, range.begin + busy[count++]);
        }
    }
    return count;
}

static void step_range(void* context, wits_range range) {
    const step_job* job = context;
    wits_instances* instances = job->instances;
    wits_executor* executor = &instances->executors[range.worker];
    wits_range_result* result = &instances->ranges[range.number];
    wits_log* log = wits_log_of_range(instances, range.number);

    uint16_t busy[WITS_STEP_GRAIN];
    int count = find_busy(instances, range, job->until, busy);
    int earlier = log->reports.count;
    result->first_failed = -1;
    for (int i = 0; i < count; i++) {
        wits_executor_load(executor, range.begin + busy[i], log);
        wits_executor_advance(executor, job->until);
        if (wits_executor_store(executor) && result->first_failed < 0) {
            result->first_failed = executor->index;
        }
    }
    // When all are busy, as at the start, the first range tells how long the log will be.
    if (range.number == 0 && count == WITS_STEP_GRAIN && log == &instances->log) {
        int64_t range_count = wits_range_count(instances->slots.generations.count, WITS_STEP_GRAIN);
        (void)WITS_RESERVE(&instances->allocator, log->reports,
                           log->reports.count + (log->reports.count - earlier) * range_count);
    }
}

wits_status wits_instances_step(wits_instances* instances, wits_time elapsed, wits_error* error) {
    if (!instances || elapsed < 0) {
        return wits_fail(error, WITS_INVALID, "a step needs instances, and a time that is not negative");
    }
    if (elapsed > LATEST_TIME - instances->now) {
        return wits_fail(error, WITS_TOO_LARGE, "instances can run for up to 200 years of game time");
    }
    instances->tick++;
    step_job job = {instances, instances->now + elapsed};
    int count = instances->slots.generations.count;
    wits_parallel_for(instances->workers, count, WITS_STEP_GRAIN, step_range, &job);
    instances->now = job.until;
    return wits_instances_merge_ranges(instances, error);
}

wits_status wits_instances_merge_ranges(wits_instances* instances, wits_error* error) {
    int failed = -1;
    int64_t report_count = instances->log.reports.count;
    for (int i = 0; i < wits_range_count(instances->slots.generations.count, WITS_STEP_GRAIN); i++) {
        report_count += instances->ranges[i].log.reports.count;
    }
    (void)WITS_RESERVE(&instances->allocator, instances->log.reports, report_count); // Saves growing it many times.
    for (int i = 0; i < wits_range_count(instances->slots.generations.count, WITS_STEP_GRAIN); i++) {
        wits_log_absorb(&instances->log, &instances->allocator, &instances->ranges[i].log);
        failed = failed < 0 ? instances->ranges[i].first_failed : failed;
    }
    WITS_ASSERT(!wits_instances_validate(instances));
    return wits_instances_outcome(instances, failed, error);
}
