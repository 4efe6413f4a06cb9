// What an instance is doing and waiting for, as public data.
#include "chart/instances/instances.h"
#include "chart/instances/recent_transitions.h"
#include "explain/info.h"

void wits_instance_info_fill(wits_instance_info* info, size_t size) {
    wits_options_give(info, size, &(wits_instance_info){0}, sizeof *info);
}

bool wits_instances_explain(const wits_instances* instances, wits_instance_id id, wits_instance_info* info) {
    static const wits_instance_status statuses[] = {[WITS_LIFECYCLE_NEW] = WITS_INSTANCE_NEW,
                                                    [WITS_LIFECYCLE_RUNNING] = WITS_INSTANCE_RUNNING,
                                                    [WITS_LIFECYCLE_FINISHED] = WITS_INSTANCE_FINISHED,
                                                    [WITS_LIFECYCLE_FAILED] = WITS_INSTANCE_FAILED};
    if (!wits_instances_hold(instances, id)) {
        return false;
    }
    wits_instance_info answer = {.status = statuses[wits_lifecycle_of(&instances->columns, (int)id.index)],
                                 .is_paused = wits_instances_is_paused(instances, id),
                                 .time = instances->now,
                                 .kept_transitions = wits_recent_capacity(instances, id)};
    return wits_give_info(info, &answer, sizeof answer);
}

static int append_if_room(int* items, int capacity, int count, int item) {
    if (items && count < capacity) {
        items[count] = item;
    }
    return count + 1;
}

int wits_instances_active_states(const wits_instances* instances, wits_instance_id id, int* states, int capacity) {
    int count = 0;
    for (int state = 0; state < wits_chart_count(wits_instances_chart(instances), WITS_STATE); state++) {
        count = wits_instances_is_in(instances, id, state) ? append_if_room(states, capacity, count, state) : count;
    }
    return count;
}

int wits_instances_waiting_rules(const wits_instances* instances, wits_instance_id id, int* rules, int capacity) {
    int count = 0;
    for (int state = wits_chart_count(wits_instances_chart(instances), WITS_STATE) - 1; state >= 0; state--) {
        const wits_state* owner = &instances->chart->states[state];
        int end = wits_instances_is_in(instances, id, state) ? owner->eventful.end : 0;
        for (int rule = owner->eventless.first; rule < end; rule++) {
            count = append_if_room(rules, capacity, count, rule);
        }
    }
    return count;
}

void wits_wait_info_fill(wits_wait_info* info, size_t size) {
    wits_options_give(info, size, &(wits_wait_info){.time_left = -1}, sizeof *info);
}

bool wits_instances_explain_rule(const wits_instances* instances, wits_instance_id id, int rule, wits_wait_info* info) {
    if (!wits_instances_hold(instances, id) || rule < 0 || rule >= wits_chart_rule_count(instances->chart)) {
        return false;
    }
    const wits_rule* found = &instances->chart->rules.items[rule];
    wits_wait_info answer = {.is_active = wits_instances_is_in(instances, id, found->source),
                             .condition = wits_instances_condition(instances, id, rule),
                             .time_left = wits_instances_time_left(instances, id, rule),
                             .is_at_target = wits_instances_is_in(instances, id, found->skipped_in)};
    return wits_give_info(info, &answer, sizeof answer);
}

const char* wits_cause_text(int cause) {
    switch (cause) {
    case WITS_CAUSE_CONDITION: return "condition";
    case WITS_CAUSE_TIMER: return "timer";
    case WITS_CAUSE_CHOICE: return "choice";
    case WITS_CAUSE_FORCE: return "force";
    default: return cause >= 0 ? "event" : "unknown";
    }
}
