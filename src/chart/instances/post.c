// Queues events and ends of activities, and delivers them together on all the workers.
#include "chart/instances/instances.h"

#include "base/platform/tasks.h"

bool wits_instances_post(wits_instances* instances, wits_queued_event queued) {
    instances->has_queued_events = true;
    return WITS_PUSH(&instances->allocator, instances->ranges[queued.index / WITS_STEP_GRAIN].queued_events, queued);
}

static void deliver_range(void* context, wits_range range) {
    wits_instances* instances = context;
    wits_executor* executor = &instances->executors[range.worker];
    wits_range_result* result = &instances->ranges[range.number];
    const wits_queued_event* queued_events = result->queued_events.items;
    result->first_failed = -1;
    for (int i = 0; i < result->queued_events.count; i++) {
        wits_run* run =
            wits_executor_load_settled(executor, queued_events[i].index, wits_log_of_range(instances, range.number));
        int activity = queued_events[i].token ? wits_run_find_activity(run, queued_events[i].token) : WITS_NONE;
        if (activity != WITS_NONE) {
            wits_run_end_activity(run, activity, queued_events[i].event, 0);
        } else if (!queued_events[i].token) {
            wits_run_event(run, queued_events[i].event, queued_events[i].value);
        }
        if (wits_executor_store(executor) && result->first_failed < 0) {
            result->first_failed = executor->index;
        }
    }
    result->queued_events.count = 0;
}

wits_status wits_instances_deliver(wits_instances* instances) {
    if (!instances->has_queued_events) {
        return WITS_OK;
    }
    instances->has_queued_events = false;
    wits_parallel_for(instances->workers, instances->slots.generations.count, WITS_STEP_GRAIN, deliver_range,
                      instances);
    return wits_instances_merge_ranges(instances, NULL);
}
