// Running instances at once, between steps: events, the ends of activities, forced states and pauses.
#include "chart/instances/instances.h"

#include "base/error.h"

static wits_run* load_instance(wits_instances* instances, int index) {
    return wits_executor_load(&instances->executors[0], index, &instances->log);
}

static wits_run* load_settled(wits_instances* instances, int index) {
    return wits_executor_load_settled(&instances->executors[0], index, &instances->log);
}

static wits_status store_instance(wits_instances* instances, wits_error* error) {
    wits_executor* executor = &instances->executors[0];
    return wits_instances_outcome(instances, wits_executor_store(executor) ? executor->index : -1, error);
}

// To SCXML, the names of done events and of `finished` are like any other.
int wits_sendable_count(const wits_chart* chart) {
    return chart->any_event < 0 ? chart->first_done_event : chart->entries[WITS_EVENT].count;
}

static bool ends_activity(const wits_chart* chart, int event) {
    return (event == chart->finished_event || event == chart->failed_event) &&
           chart->entries[WITS_EVENT].items[event].is_built_in &&
           (chart->any_event < 0 || wits_chart_needs(chart, WITS_ACTIVITIES) > 0);
}

wits_status wits_check_event(const wits_chart* chart, int event, float value, wits_error* error) {
    const char* name = wits_chart_name(chart, WITS_EVENT, event);
    if (!name) {
        return wits_fail(error, WITS_INVALID, "the chart '%s' has no event number %d", chart->title, event);
    }
    if (!isfinite(value) || event >= wits_sendable_count(chart)) {
        return wits_fail(error, WITS_INVALID, "the event '%s' %s", name,
                         isfinite(value) ? "is the chart's own to raise" : "needs a finite value");
    }
    return WITS_OK;
}

bool wits_interpret_event(wits_instances* instances, int index, int event, float value) {
    wits_run* run = load_settled(instances, index);
    if (!ends_activity(instances->chart, event)) {
        return wits_run_event(run, event, value);
    }
    int activity = wits_run_find_activity(run, 0);
    if (activity == WITS_NONE) {
        wits_run_report(run, WITS_REPORT_UNHANDLED, -1, event, 0);
    }
    return activity != WITS_NONE && wits_run_end_activity(run, activity, event, value);
}

wits_status wits_instances_send(wits_instances* instances, wits_instance_id id, int event, float value,
                                wits_reply* reply, wits_error* error) {
    wits_status status = wits_instances_hold(instances, id) ? wits_check_event(instances->chart, event, value, error)
                                                            : wits_fail_stale_instance(error);
    bool is_taken = !status && wits_interpret_event(instances, (int)id.index, event, value);
    status = status ? status : store_instance(instances, error);
    if (reply) {
        *reply = (wits_reply){wits_instances_state(instances, id), is_taken};
    }
    return status;
}

wits_status wits_instances_end_activity(wits_instances* instances, wits_instance_id id, uint32_t token, bool succeeded,
                                        wits_error* error) {
    if (!wits_instances_hold(instances, id)) {
        return wits_fail_stale_instance(error);
    }
    const wits_chart* chart = instances->chart;
    wits_run* run = load_settled(instances, (int)id.index);
    int activity = token ? wits_run_find_activity(run, token) : WITS_NONE;
    if (activity != WITS_NONE) {
        wits_run_end_activity(run, activity, succeeded ? chart->finished_event : chart->failed_event, 0);
    }
    return store_instance(instances, error);
}

wits_status wits_instances_force(wits_instances* instances, wits_instance_id id, int state, wits_error* error) {
    if (!wits_instances_hold(instances, id)) {
        return wits_fail_stale_instance(error);
    }
    if (!wits_chart_name(instances->chart, WITS_STATE, state)) {
        return wits_fail(error, WITS_INVALID, "the chart '%s' has no state number %d", instances->chart->title, state);
    }
    const wits_columns* columns = &instances->columns;
    wits_run* run = load_instance(instances, (int)id.index);
    if (run->lifecycle == WITS_LIFECYCLE_FAILED) {
        wits_release(&instances->allocator, columns->failures[id.index]);
        columns->failures[id.index] = NULL;
        columns->lifecycles[id.index] = WITS_LIFECYCLE_RUNNING;
    }
    instances->executors[0].is_unsettled = false;
    wits_run_force(run, state);
    return store_instance(instances, error);
}

wits_status wits_instances_pause(wits_instances* instances, wits_instance_id id, bool is_paused) {
    if (!wits_instances_hold(instances, id)) {
        return WITS_STALE_ID;
    }
    load_instance(instances, (int)id.index);
    wits_executor_pause(&instances->executors[0], is_paused);
    wits_executor_store(&instances->executors[0]);
    return WITS_OK;
}
