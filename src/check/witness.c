#include "check/witness.h"

#include "chart/instances.h"

enum {
    MOST_SEEDS = 100000,
    MOST_PLAYED = 300000, // Steps, in the search for one seed.
    MOST_SIMPLIFIED = 48, // Steps of a witness that is worth shortening.
};

// A real instance, taking steps as `wits step` would.
typedef struct player {
    wits_checker* checker;
    wits_check* check;
    wits_goal goal;
    uint64_t seed;
    wits_error* failure;
    wits_instances* instances;
    wits_instance_id id;
    bool has_seen_goal;
    int played;
} player;

static bool has_failed(const player* self) {
    return !self->id.generation || wits_instances_failure(self->instances, self->id, NULL);
}

static void note_status(player* self, wits_status status) {
    self->check->lacks_memory |= status == WITS_NO_MEMORY;
    int count = 0;
    const wits_report* reports = wits_instances_take_reports(self->instances, &count);
    for (int i = 0; i < count; i++) {
        bool is_entry = reports[i].kind == WITS_REPORT_ENTER;
        self->has_seen_goal |= self->goal.kind == (is_entry ? WITS_GOAL_ENTER : WITS_GOAL_TAKE) &&
                               self->goal.subject == (is_entry ? reports[i].state : reports[i].subject);
    }
}

static void begin_playing(player* self) {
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

static wits_status write_inputs(const player* self, int inputs) {
    const wits_checker* checker = self->checker;
    wits_frame frame = wits_columns_frame(&self->instances->columns, 0);
    for (int cell = 0; cell < checker->chart->program.starts.count; cell++) {
        if (checker->domains[cell].low < checker->domains[cell].high) {
            *wits_frame_cell(&frame, cell) = wits_input_at(checker, inputs, cell);
        }
    }
    return wits_instances_step(self->instances, 0, NULL);
}

// An ending is played as its text would be: plainly if that reaches the right activity, and otherwise by its state.
static wits_status end_activity(const player* self, wits_step* step) {
    wits_driver* driver = &self->instances->drivers[0];
    step->is_innermost = wits_run_find_activity(wits_driver_load(driver, 0, &self->instances->log), 0) == step->state &&
                         wits_chart_is_built_in(self->checker->chart, WITS_EVENT, step->event);
    wits_driver_store(driver);
    uint32_t token = wits_instances_token(self->instances, self->id, step->state);
    return step->is_innermost ? wits_instances_send(self->instances, self->id, step->event, step->value, NULL, NULL)
                              : wits_instances_end_activity(self->instances, self->id, token,
                                                            step->event == self->checker->chart->finished_event, NULL);
}

static void play_step(player* self, wits_step* step) {
    self->played++;
    if (step->kind == WITS_STEP_START) {
        begin_playing(self);
    }
    if (!has_failed(self)) {
        note_status(self, step->kind <= WITS_STEP_WRITE  ? write_inputs(self, step->inputs)
                          : step->kind == WITS_STEP_WAIT ? wits_instances_step(self->instances, step->time, NULL)
                          : step->kind == WITS_STEP_ENDING
                              ? end_activity(self, step)
                              : wits_instances_send(self->instances, self->id, step->event, step->value, NULL, NULL));
    }
}

static bool shows_sighting(const player* self, wits_run* run, const wits_sighting* sighting) {
    if (sighting->never < 0) {
        *self->failure = run->failure;
        return run->life == WITS_LIFE_FAILED && wits_finding_of_failure(run->failure_kind) == sighting->kind &&
               run->failed_at.file == sighting->source.file && run->failed_at.line == sighting->source.line &&
               run->failed_at.column == sighting->source.column;
    }
    wits_frame frame = run->frame;
    bool holds =
        run->life != WITS_LIFE_FAILED && wits_evaluate(&frame, run->chart->nevers.items[sighting->never].node).i;
    if (frame.fault) {
        wits_fail_fault(&frame, WITS_FAILED, sighting->source, self->failure);
    }
    return sighting->kind == WITS_FINDING_RANGE ? frame.fault != WITS_FAULT_NONE : holds && !frame.fault;
}

// Puts the real instance into the checker's run, and lists the times left on its timers by their place there.
static void copy_instance(const player* self, const wits_run* run, wits_time* left) {
    wits_checker* checker = self->checker;
    const wits_chart* chart = checker->chart;
    const wits_columns* columns = &self->instances->columns;
    const wits_outbox* outbox = columns->outboxes ? columns->outboxes[0] : NULL;
    checker->run.life = run->life;
    memcpy(checker->run.active, run->active, (size_t)wits_chart_needs(chart, WITS_SLOTS) * sizeof(int));
    for (int cell = 0; cell < chart->program.starts.count; cell++) {
        checker->run.frame.cells[cell] = *wits_frame_cell(&run->frame, cell);
    }
    for (int i = 0; i < wits_timer_count(chart); i++) {
        wits_time due = columns->dues[wits_column_at(columns, i, 0)];
        checker->timers[i].phase = due <= self->instances->now ? WITS_TIMER_IS_DUE
                                   : due == WITS_NEVER         ? WITS_TIMER_IS_IDLE
                                                               : WITS_TIMER_IS_RUNNING;
        left[i] = checker->timers[i].phase == WITS_TIMER_IS_RUNNING ? due - self->instances->now : 0;
    }
    checker->letter_count = outbox ? wits_mini(outbox->count, WITS_MOST_LETTERS) : 0;
    for (int i = 0; outbox && i < checker->letter_count; i++) {
        checker->timers[wits_timer_count(chart) + i] =
            (wits_ticking){WITS_TIMER_IS_RUNNING, .event = outbox->letters[i].event, outbox->letters[i].id};
        left[wits_timer_count(chart) + i] = outbox->letters[i].due - self->instances->now;
    }
}

static bool is_within_node(const player* self, const wits_run* run, int node) {
    wits_checker* checker = self->checker;
    int key = wits_node_at(checker, node)->key;
    wits_time* left =
        WITS_NEW(&self->check->allocator, wits_time, wits_timer_count(checker->chart) + WITS_MOST_LETTERS);
    if (!left) {
        self->check->lacks_memory = true;
        return false;
    }
    copy_instance(self, run, left);
    wits_key_pack(checker);
    wits_zone point = {.size = 1};
    wits_timer_origin origins[WITS_MOST_RUNNING];
    bool is_within = memcmp(checker->scratch, wits_state_at(&checker->keys, key),
                            (size_t)checker->keys.words * sizeof(uint64_t)) == 0;
    int count = 0;
    for (int i = 0; is_within && i < wits_timer_count(checker->chart) + checker->letter_count; i++) {
        if (wits_key_has_running(checker, key, i)) {
            origins[count++] = (wits_timer_origin){0, left[i], left[i]};
        }
    }
    wits_release(&self->check->allocator, left);
    wits_zone_follow(&point, origins, count, &point);
    return is_within && wits_zone_is_within(&point, &checker->zones.items[wits_node_at(checker, node)->zone]);
}

static bool has_met_goal(player* self) {
    if (self->goal.kind <= WITS_GOAL_TAKE || !self->id.generation) {
        return self->has_seen_goal;
    }
    wits_driver* driver = &self->instances->drivers[0];
    wits_run* run = wits_driver_load(driver, 0, &self->instances->log);
    bool has_met = self->goal.kind == WITS_GOAL_NODE
                       ? is_within_node(self, run, self->goal.subject)
                       : shows_sighting(self, run, &self->checker->sightings.items[self->goal.subject]);
    wits_driver_store(driver);
    return has_met;
}

static bool steps_meet_goal(player* self, wits_steps* steps) {
    for (int i = 0; i < steps->count; i++) {
        play_step(self, &steps->items[i]);
    }
    return has_met_goal(self);
}

// Waits that follow each other become one. There is room for the step.
static void take_step(player* self, wits_steps* steps, wits_step step) {
    if (step.kind == WITS_STEP_WAIT && step.time <= 0) {
        return;
    }
    play_step(self, &step);
    if (step.kind == WITS_STEP_WAIT && steps->items[steps->count - 1].kind == WITS_STEP_WAIT) {
        steps->items[steps->count - 1].time += step.time;
    } else {
        steps->items[steps->count++] = step;
    }
}

// How long until the first of the timers that a move fires, as chance has really set it.
static wits_time time_until_firing(const player* self, int key, uint32_t fired) {
    const wits_chart* chart = self->checker->chart;
    const wits_columns* columns = &self->instances->columns;
    for (int i = 0; i < wits_timer_count(chart); i++) {
        bool is_running = wits_key_has_running(self->checker, key, i);
        wits_time due = columns->dues[wits_column_at(columns, i, 0)];
        if (is_running && (fired & 1)) {
            return due == WITS_NEVER || due == WITS_LONG_AGO ? 0 : due - self->instances->now;
        }
        fired >>= is_running;
    }
    const wits_outbox* outbox = columns->outboxes ? columns->outboxes[0] : NULL;
    return outbox && outbox->count ? outbox->letters[0].due - self->instances->now : 0;
}

static float event_value_for(const wits_checker* checker, const wits_result* result) {
    const wits_bound* last =
        result->bounds.end > result->bounds.first ? &checker->bounds.items[result->bounds.end - 1] : NULL;
    return last && last->cell == checker->chart->program.starts.count
               ? wits_round_value(last->interval, WITS_FLOAT, (wits_cell){0}).f
               : 0;
}

// Follows a path with the player's seed, and writes down the steps that this comes to.
static void follow_path(player* self, const int* path, const wits_time* waits, int length, wits_steps* steps) {
    wits_checker* checker = self->checker;
    steps->count = 0;
    for (int i = 0, inputs = 0; i < length && (i == 0 || !has_failed(self)); i++) {
        const wits_result* result = wits_result_at(checker, path[i]);
        wits_chart_move move = result->move;
        int before = inputs;
        inputs = wits_inputs_after(checker, inputs, result);
        if (inputs < 0) {
            self->check->lacks_memory = true;
            return;
        }
        take_step(self, steps, (wits_step){WITS_STEP_WAIT, .time = move.kind == WITS_MOVE_TIME ? 0 : waits[i]});
        if (move.kind <= WITS_MOVE_WRITE || inputs != before) {
            take_step(self, steps, (wits_step){i == 0 ? WITS_STEP_START : WITS_STEP_WRITE, .inputs = inputs});
        }
        if (move.kind == WITS_MOVE_TIME) {
            take_step(self, steps,
                      (wits_step){WITS_STEP_WAIT, .time = time_until_firing(
                                                      self, wits_result_at(checker, path[i - 1])->key, move.fired)});
        } else if (move.kind > WITS_MOVE_WRITE) {
            take_step(self, steps,
                      (wits_step){move.kind == WITS_MOVE_EVENT ? WITS_STEP_EVENT : WITS_STEP_ENDING,
                                  .event = move.event, move.state, event_value_for(checker, result)});
        }
    }
}

typedef enum step_edit {
    DROP_STEP,
    JOIN_WITH_EARLIER, // Of the same kind: one write does for both, or one wait.
    ROUND_TO_SECOND,
    ROUND_TO_TENTH,
    ROUND_TO_MILLISECOND,
    EDIT_COUNT,
} step_edit;

// False if the edit does not apply.
static bool edit_steps(wits_steps* steps, int place, step_edit edit) {
    static const wits_time units[] = {WITS_SECOND, WITS_SECOND / 10, WITS_SECOND / 1000};
    wits_step* step = &steps->items[place];
    if (edit >= ROUND_TO_SECOND) {
        wits_time unit = units[edit - ROUND_TO_SECOND];
        bool is_ragged = step->kind == WITS_STEP_WAIT && step->time % units[2] != 0;
        step->time += is_ragged ? unit - step->time % unit : 0;
        return is_ragged;
    }
    wits_step* earlier = step - 1;
    while (earlier > steps->items && earlier->kind != step->kind) {
        earlier--;
    }
    if (edit == JOIN_WITH_EARLIER) {
        if (earlier->kind != step->kind || (step->kind != WITS_STEP_WRITE && step->kind != WITS_STEP_WAIT)) {
            return false;
        }
        earlier->inputs = step->inputs;
        earlier->time += step->time;
    }
    memmove(step, step + 1, (size_t)(--steps->count - place) * sizeof *step);
    return true;
}

// The search counted moves without knowing what later ones would want written, and its times are as ragged as chance.
static void simplify_steps(player* self, wits_steps* steps) {
    wits_step copy[MOST_SIMPLIFIED];
    for (int place = 1; steps->count <= MOST_SIMPLIFIED && place < steps->count; place++) {
        for (step_edit edit = 0; edit < EDIT_COUNT; edit++) {
            wits_steps edited = {memcpy(copy, steps->items, (size_t)steps->count * sizeof *copy), steps->count,
                                 MOST_SIMPLIFIED};
            if (edit_steps(&edited, place, edit) && steps_meet_goal(self, &edited)) {
                memcpy(steps->items, copy, (size_t)edited.count * sizeof *copy);
                place = edited.count < steps->count ? 0 : place;
                steps->count = edited.count;
                break;
            }
        }
    }
}

static bool find_seed(player* self, const int* path, const wits_time* waits, int length, wits_steps* steps) {
    // What is only a way to a place is not worth a long search.
    int most_played = self->goal.kind <= WITS_GOAL_TAKE ? MOST_PLAYED / 30 : MOST_PLAYED;
    uint64_t last_seed = self->checker->chart->has_chance ? MOST_SEEDS : 1;
    for (self->seed = 1; self->seed <= last_seed && self->played < most_played && !self->check->lacks_memory;
         self->seed++) {
        follow_path(self, path, waits, length, steps);
        if (!self->check->lacks_memory && has_met_goal(self) && steps_meet_goal(self, steps)) {
            simplify_steps(self, steps);
            return steps_meet_goal(self, steps);
        }
    }
    return false;
}

bool wits_find_witness(wits_checker* checker, wits_check* check, wits_trail trail, wits_goal goal,
                       wits_finding* finding, wits_error* failure) {
    int length = 1;
    for (int node = trail.node; node >= 0; node = wits_node_at(checker, node)->trail.node) {
        length++;
    }
    int* path = WITS_NEW(&check->allocator, int, length);
    wits_time* waits = WITS_NEW(&check->allocator, wits_time, length);
    wits_steps steps = {WITS_NEW(&check->allocator, wits_step, 3 * length), 0, 3 * length};
    for (int i = length - 1; path && i >= 0; i--) {
        path[i] = trail.result;
        trail = i ? wits_node_at(checker, trail.node)->trail : trail;
    }
    bool has_room = path && waits && steps.items && wits_schedule(checker, path, length, waits, &check->allocator);
    player self = {checker, check, goal, .failure = failure};
    bool is_found = has_room && find_seed(&self, path, waits, length, &steps);
    if (is_found) {
        finding->seed = checker->chart->has_chance ? self.seed : 0;
        wits_write_steps(checker, check, &steps, finding);
    }
    check->lacks_memory |= !has_room;
    wits_instances_destroy(self.instances);
    wits_release(&check->allocator, path);
    wits_release(&check->allocator, waits);
    wits_release(&check->allocator, steps.items);
    return is_found;
}
