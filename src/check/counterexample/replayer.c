// Replays steps on a real instance, and compares the instance with the checker's keys and zones.
#include "check/counterexample/replayer.h"

#include "chart/instances/instances.h"

bool wits_replayer_has_failed(const wits_replayer* self) {
    return self->check->lacks_memory || !self->id.generation || wits_instances_failure(self->instances, self->id, NULL);
}

static void note_status(wits_replayer* self, wits_status status) {
    self->check->lacks_memory |= status == WITS_NO_MEMORY;
    int count = 0;
    const wits_report* reports = wits_instances_take_reports(self->instances, &count);
    for (int i = 0; i < count; i++) {
        bool is_entry = reports[i].kind == WITS_REPORT_ENTER;
        self->has_seen_goal |= self->goal.kind == (is_entry ? WITS_GOAL_ENTER : WITS_GOAL_TAKE) &&
                               self->goal.subject == (is_entry ? reports[i].state : reports[i].subject);
    }
}

static void begin_playing(wits_replayer* self) {
    wits_instances_options options;
    wits_instances_options_init(&options);
    options.allocator = &self->check->allocator;
    options.seed = self->seed;
    options.reports = 1U << WITS_REPORT_ENTER | 1U << WITS_REPORT_TRANSITION;
    wits_instances_destroy(self->instances);
    self->instances = wits_instances_create(self->checker->chart, &options, NULL);
    self->id = wits_instances_add(self->instances, 0, NULL);
    self->check->lacks_memory |= !self->id.generation;
    self->has_seen_goal = false;
}

static wits_status write_inputs(const wits_replayer* self, int inputs) {
    const wits_checker* checker = self->checker;
    wits_frame frame = wits_columns_frame(&self->instances->columns, 0);
    for (int cell = 0; cell < checker->chart->program.starts.count; cell++) {
        if (checker->domains[cell].low < checker->domains[cell].high) {
            *wits_frame_cell(&frame, cell) = wits_input_at(checker, inputs, cell);
        }
    }
    return wits_instances_step(self->instances, 0, NULL);
}

// The end of an activity is replayed as its text would be: as a plain event if that reaches the right activity, and
// otherwise by naming the state.
static wits_status play_end_of_activity(const wits_replayer* self, wits_step* step) {
    wits_executor* executor = &self->instances->executors[0];
    step->is_innermost =
        wits_run_find_activity(wits_executor_load(executor, 0, &self->instances->log), 0) == step->state &&
        wits_chart_is_built_in(self->checker->chart, WITS_EVENT, step->event);
    wits_executor_store(executor);
    uint32_t token = wits_instances_token(self->instances, self->id, step->state);
    return step->is_innermost ? wits_instances_send(self->instances, self->id, step->event, step->value, NULL, NULL)
                              : wits_instances_end_activity(self->instances, self->id, token,
                                                            step->event == self->checker->chart->finished_event, NULL);
}

static void play_step(wits_replayer* self, wits_step* step) {
    self->played++;
    if (step->kind == WITS_STEP_START) {
        begin_playing(self);
    }
    if (!wits_replayer_has_failed(self)) {
        note_status(self, step->kind <= WITS_STEP_WRITE  ? write_inputs(self, step->inputs)
                          : step->kind == WITS_STEP_WAIT ? wits_instances_step(self->instances, step->time, NULL)
                          : step->kind == WITS_STEP_ENDING
                              ? play_end_of_activity(self, step)
                              : wits_instances_send(self->instances, self->id, step->event, step->value, NULL, NULL));
    }
}

static bool shows_violation(const wits_replayer* self, wits_run* run, const wits_violation* violation) {
    if (violation->never < 0) {
        *self->failure = run->failure;
        return run->lifecycle == WITS_LIFECYCLE_FAILED &&
               wits_finding_of_failure(run->failure_kind) == violation->kind &&
               run->failed_at.file == violation->source.file && run->failed_at.line == violation->source.line &&
               run->failed_at.column == violation->source.column;
    }
    wits_frame frame = run->frame;
    bool holds = run->lifecycle != WITS_LIFECYCLE_FAILED &&
                 wits_evaluate(&frame, run->chart->nevers.items[violation->never].node).i;
    if (frame.fault) {
        wits_fail_fault(&frame, WITS_FAILED, violation->source, self->failure);
    }
    return violation->kind == WITS_FINDING_RANGE ? frame.fault != WITS_FAULT_NONE : holds && !frame.fault;
}

// The deadline of a timer. Sent events are numbered on from the timers.
static wits_time due_of(const wits_replayer* self, int timer) {
    const wits_columns* columns = &self->instances->columns;
    const wits_send_queue* queue = columns->send_queues ? columns->send_queues[0] : NULL;
    int sent = timer - wits_timer_count(self->checker->chart);
    return sent < 0                       ? columns->deadlines[wits_column_at(columns, timer, 0)]
           : queue && sent < queue->count ? queue->events[sent].due
                                          : WITS_NEVER;
}

// Puts the real instance into the checker's run, and its key into `scratch`.
static void pack_instance(const wits_replayer* self) {
    wits_checker* checker = self->checker;
    const wits_chart* chart = checker->chart;
    const wits_columns* columns = &self->instances->columns;
    const wits_send_queue* queue = columns->send_queues ? columns->send_queues[0] : NULL;
    wits_executor* executor = &self->instances->executors[0];
    const wits_run* run = wits_executor_load(executor, 0, &self->instances->log);
    checker->run.lifecycle = run->lifecycle;
    memcpy(checker->run.active, run->active, (size_t)wits_chart_needs(chart, WITS_SLOTS) * sizeof(int));
    for (int cell = 0; cell < chart->program.starts.count; cell++) {
        checker->run.frame.cells[cell] = *wits_frame_cell(&run->frame, cell);
    }
    wits_executor_store(executor);
    for (int i = 0; i < wits_timer_count(chart); i++) {
        wits_time due = due_of(self, i);
        checker->timers[i].phase = due <= self->instances->now ? WITS_TIMER_IS_DUE
                                   : due == WITS_NEVER         ? WITS_TIMER_IS_IDLE
                                                               : WITS_TIMER_IS_RUNNING;
    }
    checker->send_count = queue ? wits_mini(queue->count, WITS_MAX_CHECKED_SENDS) : 0;
    for (int i = 0; queue && i < checker->send_count; i++) {
        checker->timers[wits_timer_count(chart) + i] =
            (wits_abstract_timer){WITS_TIMER_IS_RUNNING, .event = queue->events[i].event, queue->events[i].id};
    }
    wits_key_pack(checker);
}

int wits_replayer_key(const wits_replayer* self) {
    wits_checker* checker = self->checker;
    if (wits_replayer_has_failed(self)) {
        return -1;
    }
    pack_instance(self);
    int key = wits_state_set_keep(&checker->keys, checker->allocator, checker->scratch);
    self->check->lacks_memory |= key < 0;
    return key < checker->key_facts.count ? key : -1;
}

static bool is_within_node(const wits_replayer* self, int number) {
    wits_checker* checker = self->checker;
    const wits_check_node* node = wits_node_at(checker, number);
    if (wits_replayer_key(self) != node->key) {
        return false;
    }
    wits_zone point = {.size = 1};
    wits_timer_origin origins[WITS_MAX_ZONE_TIMERS];
    int count = 0;
    for (int i = 0; i < wits_timer_count(checker->chart) + checker->send_count; i++) {
        if (wits_key_has_running(checker, node->key, i)) {
            wits_time left = due_of(self, i) - self->instances->now;
            origins[count++] = (wits_timer_origin){0, left, left};
        }
    }
    wits_zone_follow(&point, origins, count, &point);
    return checker->is_untimed || wits_zone_is_within(&point, &checker->zones.items[node->zone]);
}

bool wits_replayer_has_met_goal(wits_replayer* self) {
    if (self->goal.kind <= WITS_GOAL_TAKE || !self->id.generation) {
        return self->has_seen_goal;
    }
    if (self->goal.kind == WITS_GOAL_NODE) {
        return is_within_node(self, self->goal.subject);
    }
    wits_executor* executor = &self->instances->executors[0];
    bool has_met = shows_violation(self, wits_executor_load(executor, 0, &self->instances->log),
                                   &self->checker->violations.items[self->goal.subject]);
    wits_executor_store(executor);
    return has_met;
}

bool wits_replayer_replay(wits_replayer* self, wits_steps* steps) {
    for (int i = 0; i < steps->count; i++) {
        play_step(self, &steps->items[i]);
    }
    return wits_replayer_has_met_goal(self);
}

// Consecutive waits become one step.
static void play_one_step(wits_replayer* self, wits_steps* steps, wits_step step) {
    if (self->check->lacks_memory || (step.kind == WITS_STEP_WAIT && step.time <= 0)) {
        return;
    }
    play_step(self, &step);
    if (step.kind == WITS_STEP_WAIT && steps->items[steps->count - 1].kind == WITS_STEP_WAIT) {
        steps->items[steps->count - 1].time += step.time;
    } else {
        self->check->lacks_memory |= !WITS_PUSH(&self->check->allocator, *steps, step);
    }
}

// The time until the first timer that a move fires, by the durations that the real instance has drawn.
static wits_time time_until_firing(const wits_replayer* self, int key, uint32_t fired) {
    int timer = 0;
    for (; !wits_key_has_running(self->checker, key, timer) || !(fired & 1); timer++) {
        fired >>= wits_key_has_running(self->checker, key, timer);
    }
    wits_time due = due_of(self, timer);
    return due == WITS_NEVER || due == WITS_LONG_AGO ? 0 : due - self->instances->now;
}

static float event_value_for(const wits_checker* checker, const wits_check_edge* edge) {
    const wits_bound* last =
        edge->bounds.end > edge->bounds.first ? &checker->bounds.items[edge->bounds.end - 1] : NULL;
    return last && last->cell == checker->chart->program.starts.count
               ? wits_round_value(last->interval, WITS_FLOAT, (wits_cell){0}).f
               : 0;
}

void wits_replayer_take(wits_replayer* self, wits_steps* steps, int key, int number, wits_time wait) {
    const wits_check_edge* edge = wits_check_edge_at(self->checker, number);
    wits_chart_move move = edge->move;
    int before = move.kind == WITS_MOVE_START ? 0 : self->inputs;
    steps->count = move.kind == WITS_MOVE_START ? 0 : steps->count;
    self->inputs = wits_inputs_after(self->checker, before, edge);
    self->check->lacks_memory |= self->inputs < 0;
    play_one_step(self, steps, (wits_step){WITS_STEP_WAIT, .time = move.kind == WITS_MOVE_TIME ? 0 : wait});
    if (move.kind <= WITS_MOVE_WRITE || self->inputs != before) {
        play_one_step(
            self, steps,
            (wits_step){move.kind == WITS_MOVE_START ? WITS_STEP_START : WITS_STEP_WRITE, .inputs = self->inputs});
    }
    if (move.kind == WITS_MOVE_TIME) {
        play_one_step(self, steps, (wits_step){WITS_STEP_WAIT, .time = time_until_firing(self, key, move.fired)});
    } else if (move.kind > WITS_MOVE_WRITE) {
        play_one_step(self, steps,
                      (wits_step){move.kind == WITS_MOVE_EVENT ? WITS_STEP_EVENT : WITS_STEP_ENDING,
                                  .event = move.event, move.state, event_value_for(self->checker, edge)});
    }
}
