// Events and ends of activities that wait to be run together, on all the workers.
#include "chart/instances/instances.h"

#include "base/platform/tasks.h"

bool wits_instances_post(wits_instances* instances, wits_posting posting) {
    instances->has_postings = true;
    return WITS_PUSH(&instances->allocator, instances->ranges[posting.index / WITS_STEP_GRAIN].postings, posting);
}

static void deliver_range(void* context, wits_range range) {
    wits_instances* instances = context;
    wits_driver* driver = &instances->drivers[range.worker];
    wits_range_result* result = &instances->ranges[range.number];
    const wits_posting* postings = result->postings.items;
    result->first_failed = -1;
    for (int i = 0; i < result->postings.count; i++) {
        wits_run* run = wits_driver_load_settled(driver, postings[i].index, wits_log_of_range(instances, range.number));
        int activity = postings[i].token ? wits_run_find_activity(run, postings[i].token) : WITS_NONE;
        if (activity != WITS_NONE) {
            wits_run_end_activity(run, activity, postings[i].event, 0);
        } else if (!postings[i].token) {
            wits_run_event(run, postings[i].event, postings[i].value);
        }
        if (wits_driver_store(driver) && result->first_failed < 0) {
            result->first_failed = driver->index;
        }
    }
    result->postings.count = 0;
}

wits_status wits_instances_deliver(wits_instances* instances) {
    if (!instances->has_postings) {
        return WITS_OK;
    }
    instances->has_postings = false;
    wits_parallel_for(instances->workers, instances->slots.generations.count, WITS_STEP_GRAIN, deliver_range,
                      instances);
    return wits_instances_merge_ranges(instances, NULL);
}
