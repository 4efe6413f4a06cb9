// Creates and destroys a set of instances, adds and removes instances, and hands over their reports.
#include "chart/instances/instances.h"

#include "base/error.h"
#include "base/options.h"
#include "base/platform/tasks.h"
#include "chart/instances/recent_transitions.h"

static const wits_instances_options default_instances = {.seed = 1, .reports = WITS_REPORTS_DEFAULT};

void wits_instances_options_fill(wits_instances_options* options, size_t size) {
    wits_options_give(options, size, &default_instances, sizeof default_instances);
}

bool wits_instances_init_executors(wits_instances* instances) {
    const wits_program* program = &instances->chart->program;
    int executor_count = wits_workers_count(instances->workers);
    instances->executors = WITS_NEW(&instances->allocator, wits_executor, executor_count);
    instances->spare_cells =
        WITS_NEW(&instances->allocator, wits_cell, program->derivations.count ? program->starts.count : 0);
    bool has_room = instances->executors && instances->spare_cells;
    for (instances->executor_count = 0; has_room && instances->executor_count < executor_count;) {
        has_room = wits_executor_init(&instances->executors[instances->executor_count++], instances);
    }
    return has_room;
}

void wits_instances_release_logs(wits_instances* instances) {
    for (int i = 0; i < wits_range_count(instances->columns.capacity, WITS_STEP_GRAIN); i++) {
        wits_log_release(&instances->ranges[i].log, &instances->allocator);
    }
    wits_log_release(&instances->log, &instances->allocator);
    wits_log_release(&instances->taken, &instances->allocator);
}

void wits_instances_release_chart_data(wits_instances* instances) {
    for (int i = 0; i < instances->executor_count; i++) {
        wits_run_release(&instances->executors[i].run);
    }
    for (int i = 0; instances->columns.block && i < instances->slots.generations.count; i++) {
        wits_columns_vacate(&instances->columns, &instances->allocator, i);
    }
    wits_release(&instances->allocator, instances->columns.block);
    wits_release(&instances->allocator, instances->spare_cells);
    wits_release(&instances->allocator, instances->executors);
}

wits_instances* wits_instances_create(const wits_chart* chart, const wits_instances_options* options,
                                      wits_error* error) {
    wits_instances_options given = default_instances;
    if (wits_options_take(&given, sizeof given, options, "wits_instances_options", error)) {
        return NULL;
    }
    if (!chart) {
        wits_fail(error, WITS_INVALID, "instances need a chart");
        return NULL;
    }
    wits_allocator allocator = wits_allocator_or_default(given.allocator);
    wits_instances* instances = WITS_NEW(&allocator, wits_instances, 1);
    if (instances) {
        *instances = (wits_instances){chart, allocator, given.workers, given.seed, .reported_kinds = given.reports};
    }
    if (!instances || !wits_instances_init_executors(instances)) {
        wits_instances_destroy(instances);
        wits_fail_memory(error);
        return NULL;
    }
    return instances;
}

void wits_instances_destroy(wits_instances* instances) {
    if (!instances || instances->is_owned) {
        return;
    }
    const wits_allocator* allocator = &instances->allocator;
    wits_instances_release_chart_data(instances);
    wits_instances_release_logs(instances);
    for (int i = 0; i < wits_range_count(instances->columns.capacity, WITS_STEP_GRAIN); i++) {
        wits_release(allocator, instances->ranges[i].queued_events.items);
    }
    wits_slots_release(&instances->slots, allocator);
    wits_recent_release(instances);
    wits_chart_destroy(instances->saved_chart);
    wits_release(allocator, instances->ranges);
    wits_release(allocator, instances);
}

const wits_chart* wits_instances_chart(const wits_instances* instances) {
    return instances ? instances->chart : NULL;
}

void wits_instances_set_reports(wits_instances* instances, uint32_t reports) {
    if (instances) {
        wits_recent_set_reports(instances, reports);
    }
}

wits_status wits_fail_stale_instance(wits_error* error) {
    return wits_fail(error, WITS_STALE_ID, "the instance's id is null, or it was removed");
}

wits_status wits_instances_reason(const wits_instances* instances, int index, wits_error* error) {
    const wits_failure* failure = instances->columns.failures[index];
    return failure ? wits_fail_at(error, WITS_FAILED, failure->source, "%s", failure->message)
                   : wits_fail(error, WITS_FAILED, "the instance failed, and there was no memory to keep the reason");
}

wits_status wits_instances_outcome(wits_instances* instances, int failed, wits_error* error) {
    if (instances->log.has_gaps) {
        instances->log.has_gaps = false;
        return wits_fail(error, WITS_NO_MEMORY, "out of memory, so some reports were lost");
    }
    return failed < 0 ? WITS_OK : wits_instances_reason(instances, failed, error);
}

// Growing by a tenth keeps an instance of a flat machine, which needs 7.125 bytes, within 8.
bool wits_instances_make_room(wits_instances* instances, int index) {
    int words = wits_maxi(instances->columns.capacity, index) / WITS_WORD_BITS;
    int capacity = (words + words / 10 + 1) * WITS_WORD_BITS;
    return index < instances->columns.capacity ||
           (WITS_RESIZE(&instances->allocator, instances->ranges, wits_range_count(capacity, WITS_STEP_GRAIN)) &&
            wits_slots_make_room(&instances->slots, &instances->allocator, capacity) &&
            wits_columns_grow(&instances->columns, instances->chart, &instances->allocator, capacity));
}

wits_instance_id wits_instances_add(wits_instances* instances, uint64_t stream, wits_error* error) {
    if (!instances) {
        wits_fail(error, WITS_INVALID, "there are no instances to add to");
        return (wits_instance_id){0};
    }
    int index = wits_slots_next(&instances->slots);
    if (index >= WITS_MAX_INSTANCES) {
        wits_fail(error, WITS_TOO_LARGE, "there can be up to %d instances in one set", WITS_MAX_INSTANCES);
        return (wits_instance_id){0};
    }
    if (!wits_instances_make_room(instances, index) || wits_slots_take(&instances->slots, &instances->allocator) < 0) {
        wits_fail_memory(error);
        return (wits_instance_id){0};
    }
    wits_columns_reset(&instances->columns, instances->chart, index);
    if (instances->columns.randoms) {
        instances->columns.randoms[index] = wits_random_stream(instances->seed, stream);
    }
    return (wits_instance_id){(uint32_t)index, instances->slots.generations.items[index]};
}

wits_status wits_instances_remove(wits_instances* instances, wits_instance_id id, wits_error* error) {
    if (!wits_instances_hold(instances, id)) {
        return wits_fail_stale_instance(error);
    }
    int index = (int)id.index;
    if (instances->recent) {
        wits_instances_keep_transitions(instances, id, 0, NULL);
    }
    wits_run_leave(wits_executor_load(&instances->executors[0], index, &instances->log));
    wits_status status =
        wits_instances_outcome(instances, wits_executor_store(&instances->executors[0]) ? index : -1, error);
    wits_columns_vacate(&instances->columns, &instances->allocator, index);
    wits_slots_vacate(&instances->slots, index, &instances->allocator);
    return status;
}

const wits_report* wits_instances_take_reports(wits_instances* instances, int* count) {
    if (!instances || !count) {
        if (count) {
            *count = 0;
        }
        return NULL;
    }
    wits_log gathered = instances->log;
    instances->log = instances->taken;
    instances->taken = gathered;
    wits_log_clear(&instances->log);
    wits_log_seal(&instances->taken);
    *count = gathered.reports.count;
    return gathered.reports.items;
}
