// The invariants of a set of instances, checked from the columns alone and without changing them.
#include "chart/instances/instances.h"

// Counts the active leaves within an active state. The result is negative if a compound state has no active child, or a
// parallel state has an inactive one.
static int count_leaves_within(const wits_instances* instances, int index, int state) {
    const wits_chart* chart = instances->chart;
    if (state != WITS_TOP && wits_is_leaf(chart, state)) {
        return 1;
    }
    int count = 0;
    bool is_parallel = state != WITS_TOP && chart->states[state].kind == WITS_STATE_PARALLEL;
    WITS_EACH_CHILD(child, chart, state) {
        bool is_in = wits_columns_is_in(&instances->columns, chart, index, child);
        int within = is_in ? count_leaves_within(instances, index, child) : is_parallel ? -1 : 0;
        if (within < 0) {
            return -1;
        }
        count += within;
    }
    return count > 0 ? count : -1;
}

// As SCXML defines it (section 3.11). A new instance has no active states, and a failed one may have none.
static bool has_legal_configuration(const wits_instances* instances, int index) {
    const wits_chart* chart = instances->chart;
    int count = 0;
    for (int region = 0; region < wits_chart_needs(chart, WITS_REGIONS); region++) {
        int leaf = instances->columns.leaves[wits_column_at(&instances->columns, region, index)];
        if (leaf != WITS_NO_LEAF &&
            (leaf >= chart->states[WITS_TOP].end || !wits_is_leaf(chart, leaf) || wits_is_history(chart, leaf) ||
             chart->states[leaf].holds[WITS_REGIONS].first != region)) {
            return false;
        }
        count += leaf != WITS_NO_LEAF;
    }
    wits_lifecycle lifecycle = wits_lifecycle_of(&instances->columns, index);
    return count == 0 ? lifecycle == WITS_LIFECYCLE_NEW || lifecycle == WITS_LIFECYCLE_FAILED
                      : lifecycle != WITS_LIFECYCLE_NEW && count_leaves_within(instances, index, WITS_TOP) == count;
}

// The states that a history has recorded lie within its parent, and can be active together.
static bool is_history_legal(const wits_chart* chart, const wits_frame* frame, int history) {
    int first = chart->states[history].history_cell;
    for (int i = 0; i < wits_history_size(chart, history) && wits_frame_cell(frame, first + i)->i != WITS_NONE; i++) {
        int state = wits_frame_cell(frame, first + i)->i;
        if (!wits_is_within(chart, state, chart->states[history].parent) || wits_is_history(chart, state)) {
            return false;
        }
        for (int k = 0; k < i; k++) {
            if (!wits_are_in_different_regions(chart, state, wits_frame_cell(frame, first + k)->i)) {
                return false;
            }
        }
    }
    return true;
}

static const wits_send_queue* send_queue_at(const wits_columns* columns, int index) {
    return columns->send_queues ? columns->send_queues[index] : NULL;
}

const char* wits_instance_validate_state(const wits_instances* instances, int index) {
    const wits_chart* chart = instances->chart;
    if (!has_legal_configuration(instances, index)) {
        return "an instance's states cannot be active together";
    }
    wits_frame frame = wits_columns_frame(&instances->columns, index);
    for (int state = 0; chart->has_history && state < chart->states[WITS_TOP].end; state++) {
        if (wits_is_history(chart, state) && !is_history_legal(chart, &frame, state)) {
            return "a history holds states that it cannot have recorded";
        }
    }
    const wits_send_queue* queue = send_queue_at(&instances->columns, index);
    for (int i = 1; queue && i < queue->count; i++) {
        if (queue->events[i].due < queue->events[i - 1].due) {
            return "an instance's sent events are out of order";
        }
    }
    return NULL;
}

// A step can move only an instance that is running and not paused.
static bool is_steppable(const wits_columns* columns, int index) {
    return columns->lifecycles[index] == WITS_LIFECYCLE_RUNNING;
}

static wits_time deadline_at(const wits_columns* columns, const wits_timer* timer, int index) {
    return columns->deadlines[wits_column_at(columns, timer->number, index)];
}

static wits_time expected_next_deadline(const wits_instances* instances, int index) {
    const wits_chart* chart = instances->chart;
    const wits_columns* columns = &instances->columns;
    if (!is_steppable(columns, index)) {
        return WITS_NEVER;
    }
    const wits_send_queue* queue = send_queue_at(columns, index);
    wits_time next = queue && queue->count ? queue->events[0].due : WITS_NEVER;
    for (int i = 0; i < chart->timers.count + chart->clocks.count; i++) {
        bool is_clock = i >= chart->timers.count;
        const wits_timer* timer = is_clock ? &chart->clocks.items[i - chart->timers.count] : &chart->timers.items[i];
        wits_time due = deadline_at(columns, timer, index);
        if (timer->can_trigger && due > instances->now && due < next &&
            (is_clock || wits_columns_is_in(columns, chart, index, timer->state))) {
            next = due;
        }
    }
    return next;
}

static bool is_poll_expected(const wits_instances* instances, const wits_polled_guard* guard, int index) {
    const wits_chart* chart = instances->chart;
    const wits_columns* columns = &instances->columns;
    const wits_rule* rule = &chart->rules.items[guard->rule];
    if (!is_steppable(columns, index) || !wits_columns_is_in(columns, chart, index, rule->source)) {
        return false;
    }
    if (guard->timer >= 0) {
        return (deadline_at(columns, &chart->timers.items[guard->timer], index) != WITS_NEVER) == guard->is_break;
    }
    for (int i = rule->timers.first; i < rule->timers.end; i++) {
        if (deadline_at(columns, &chart->timers.items[i], index) > instances->now) {
            return false;
        }
    }
    return rule->skipped_in == WITS_NONE || !wits_columns_is_in(columns, chart, index, rule->skipped_in);
}

// A step trusts these columns to show which instances have work, so a wrong value would be a missed transition.
static const char* validate_schedule(const wits_instances* instances, int index) {
    const wits_columns* columns = &instances->columns;
    if (columns->next_deadlines && columns->next_deadlines[index] != expected_next_deadline(instances, index)) {
        return "an instance's next deadline is not the earliest of its timers";
    }
    if (columns->next_deadlines && columns->word_deadlines[index / WITS_WORD_BITS] > columns->next_deadlines[index]) {
        return "a word's deadline is later than that of one of its instances";
    }
    for (int guard = 0; guard < instances->chart->polled_guards.count; guard++) {
        bool is_polled = *wits_poll_mask(columns, guard, index) & wits_bit_of(index);
        if (is_polled != is_poll_expected(instances, &instances->chart->polled_guards.items[guard], index)) {
            return is_polled ? "a guard is polled that can have no effect" : "a guard that can fire is not polled";
        }
    }
    if (wits_lifecycle_of(columns, index) == WITS_LIFECYCLE_NEW && !wits_is_unsettled(columns, index)) {
        return "a new instance is not marked as unsettled";
    }
    return NULL;
}

// The leaves and cells of a vacant index mean nothing.
static const char* validate_index(const wits_instances* instances, int index) {
    const wits_columns* columns = &instances->columns;
    wits_lifecycle lifecycle = wits_lifecycle_of(columns, index);
    bool is_live = wits_slots_is_live(&instances->slots, index);
    if (lifecycle > WITS_LIFECYCLE_FAILED || is_live != (lifecycle != WITS_LIFECYCLE_VACANT)) {
        return "an instance's lifecycle disagrees with its slot";
    }
    if (!is_live && (wits_is_unsettled(columns, index) || send_queue_at(columns, index))) {
        return "a vacant slot has work waiting";
    }
    if (lifecycle != WITS_LIFECYCLE_FAILED && columns->failures && columns->failures[index]) {
        return "an instance that has not failed holds a failure";
    }
    const char* fault = is_live ? wits_instance_validate_state(instances, index) : NULL;
    return fault ? fault : validate_schedule(instances, index);
}

const char* wits_instances_validate(const wits_instances* instances) {
    const wits_slots* slots = &instances->slots;
    if (slots->generations.count > instances->columns.capacity) {
        return "there are more slots than the columns have room for";
    }
    for (int i = 0; i < slots->vacant.count; i++) {
        if (wits_slots_is_live(slots, slots->vacant.items[i])) {
            return "a slot is both free and in use";
        }
    }
    int live_count = 0;
    for (int index = 0; index < slots->generations.count; index++) {
        const char* fault = validate_index(instances, index);
        if (fault) {
            return fault;
        }
        live_count += wits_slots_is_live(slots, index);
    }
    return live_count == slots->live_count ? NULL : "the count of live slots is wrong";
}
