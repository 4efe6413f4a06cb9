// Making, adding and removing instances, and running one of them at once.
#include "chart/instances.h"

#include "base/error.h"
#include "base/options.h"
#include "base/tasks.h"

static const wits_instances_options default_instances = {.seed = 1, .reports = UINT32_MAX};

void wits_instances_options_fill(wits_instances_options* options, size_t size) {
    wits_options_give(options, size, &default_instances, sizeof default_instances);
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
    int driver_count = wits_workers_count(given.workers);
    if (instances) {
        *instances =
            (wits_instances){.chart = chart, .allocator = allocator, .workers = given.workers, .seed = given.seed};
        instances->drivers = WITS_NEW(&allocator, wits_driver, driver_count);
    }
    bool has_room = instances && instances->drivers;
    for (int i = 0; has_room && i < driver_count; i++) {
        instances->driver_count++;
        has_room = wits_driver_init(&instances->drivers[i], instances, given.reports);
    }
    if (!has_room) {
        wits_instances_destroy(instances);
        wits_fail_memory(error);
        return NULL;
    }
    return instances;
}

void wits_instances_destroy(wits_instances* instances) {
    if (!instances) {
        return;
    }
    const wits_allocator* allocator = &instances->allocator;
    for (int i = 0; i < instances->driver_count; i++) {
        wits_run_release(&instances->drivers[i].run);
    }
    for (int i = 0; i < wits_range_count(instances->columns.capacity, WITS_STEP_GRAIN); i++) {
        wits_log_release(&instances->ranges[i].log, allocator);
    }
    for (int i = 0; instances->columns.failures && i < instances->slots.generations.count; i++) {
        wits_release(allocator, instances->columns.failures[i]);
    }
    wits_log_release(&instances->log, allocator);
    wits_log_release(&instances->taken, allocator);
    wits_slots_release(&instances->slots, allocator);
    wits_release(allocator, instances->columns.block);
    wits_release(allocator, instances->ranges);
    wits_release(allocator, instances->drivers);
    wits_release(allocator, instances);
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

static bool make_room(wits_instances* instances, int index) {
    int words = instances->columns.capacity / WITS_WORD_BITS;
    int capacity = (words + words / 2 + 1) * WITS_WORD_BITS;
    return index < instances->columns.capacity ||
           (WITS_RESIZE(&instances->allocator, instances->ranges, wits_range_count(capacity, WITS_STEP_GRAIN)) &&
            wits_columns_grow(&instances->columns, instances->chart, &instances->allocator, capacity));
}

static void fill_new_instance(wits_instances* instances, int index, uint64_t stream) {
    const wits_columns* columns = &instances->columns;
    wits_frame frame = wits_columns_frame(columns, index);
    wits_fill_cells(instances->chart, &frame);
    for (int lane = 0; lane < wits_chart_needs(instances->chart, WITS_LANES); lane++) {
        columns->leaves[wits_column_at(columns, lane, index)] = WITS_NO_LEAF;
    }
    if (columns->randoms) {
        columns->randoms[index] = wits_random_stream(instances->seed, stream);
    }
    if (columns->wakes) {
        columns->wakes[index] = WITS_NEVER;
    }
    columns->lives[index] = WITS_LIFE_NEW;
    columns->unstarted[index / WITS_WORD_BITS] |= (uint64_t)1 << index % WITS_WORD_BITS;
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
    if (!make_room(instances, index) || wits_slots_take(&instances->slots, &instances->allocator) < 0) {
        wits_fail_memory(error);
        return (wits_instance_id){0};
    }
    fill_new_instance(instances, index, stream);
    return (wits_instance_id){(uint32_t)index, instances->slots.generations.items[index]};
}

static wits_run* load_instance(wits_instances* instances, wits_instance_id id) {
    return wits_driver_load(&instances->drivers[0], (int)id.index, &instances->log);
}

static wits_status store_instance(wits_instances* instances, wits_error* error) {
    wits_driver* driver = &instances->drivers[0];
    return wits_instances_outcome(instances, wits_driver_store(driver) ? driver->index : -1, error);
}

wits_status wits_instances_remove(wits_instances* instances, wits_instance_id id, wits_error* error) {
    if (!wits_instances_hold(instances, id)) {
        return wits_fail_stale_instance(error);
    }
    wits_run_leave(load_instance(instances, id));
    wits_status status = store_instance(instances, error);
    if (instances->columns.failures) {
        wits_release(&instances->allocator, instances->columns.failures[id.index]);
        instances->columns.failures[id.index] = NULL;
    }
    instances->columns.lives[id.index] = WITS_LIFE_VACANT;
    wits_slots_vacate(&instances->slots, (int)id.index, &instances->allocator);
    return status;
}

// Inputs may have been written since the instance last settled. Only a watched rule could tell.
static wits_run* load_settled(wits_instances* instances, wits_instance_id id) {
    wits_run* run = load_instance(instances, id);
    if (run->life == WITS_LIFE_NEW || instances->chart->watches.count > 0) {
        wits_run_settle(run);
    }
    return run;
}

wits_status wits_instances_send(wits_instances* instances, wits_instance_id id, int event, float value,
                                wits_error* error) {
    if (!wits_instances_hold(instances, id)) {
        return wits_fail_stale_instance(error);
    }
    const wits_chart* chart = instances->chart;
    if (event < 0 || event >= chart->entries[WITS_EVENT].count) {
        return wits_fail(error, WITS_INVALID, "the chart '%s' has no event number %d", chart->title, event);
    }
    bool is_built_in = chart->entries[WITS_EVENT].items[event].is_built_in;
    bool ends_activity = is_built_in && (event == chart->finished_event || event == chart->failed_event);
    if (!isfinite(value) || (is_built_in && event >= chart->first_done_event)) {
        return wits_fail(error, WITS_INVALID, "the event '%s' %s", wits_chart_name(chart, WITS_EVENT, event),
                         isfinite(value) ? "is the chart's own to raise" : "needs a finite value");
    }
    wits_run* run = load_settled(instances, id);
    int activity = ends_activity ? wits_run_find_activity(run, 0) : WITS_NONE;
    if (!ends_activity) {
        wits_run_event(run, event, value);
    } else if (activity != WITS_NONE) {
        wits_run_end_activity(run, activity, event, value);
    } else {
        wits_run_report(run, WITS_REPORT_UNHANDLED, -1, event, 0);
    }
    return store_instance(instances, error);
}

wits_status wits_instances_end_activity(wits_instances* instances, wits_instance_id id, uint32_t token, bool succeeded,
                                        wits_error* error) {
    if (!wits_instances_hold(instances, id)) {
        return wits_fail_stale_instance(error);
    }
    const wits_chart* chart = instances->chart;
    wits_run* run = load_settled(instances, id);
    int activity = token ? wits_run_find_activity(run, token) : WITS_NONE;
    if (activity != WITS_NONE) {
        wits_run_end_activity(run, activity, succeeded ? chart->finished_event : chart->failed_event, 0);
    }
    return store_instance(instances, error);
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
    wits_log_seal(&instances->taken, instances->chart);
    *count = gathered.reports.count;
    return gathered.reports.items;
}
