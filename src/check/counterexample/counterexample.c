// Finds a seed with which a real instance follows a trace, and then shrinks the counterexample.
#include "check/counterexample/replayer.h"

enum {
    MAX_SEEDS = 100000,
    MAX_REPLAYED = 100000, // Steps, in the search for one seed.
    FAILURE_COST = 100,    // In steps, since a run that never settles takes long to fail.
    MAX_SHRUNK_STEPS = 48, // Steps. A longer counterexample is not shrunk.
};

typedef enum step_edit {
    DROP_STEP,
    JOIN_WITH_EARLIER, // Of the same kind: two writes become one, or two waits.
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

// The search chose each move without knowing what later moves would write, and random draws make its times untidy.
static void shrink_steps(wits_replayer* self, wits_steps* steps) {
    wits_step copy[MAX_SHRUNK_STEPS];
    for (int place = 1; steps->count <= MAX_SHRUNK_STEPS && place < steps->count; place++) {
        for (step_edit edit = 0; edit < EDIT_COUNT; edit++) {
            wits_steps edited = {memcpy(copy, steps->items, (size_t)steps->count * sizeof *copy), steps->count,
                                 MAX_SHRUNK_STEPS};
            if (edit_steps(&edited, place, edit) && wits_replayer_replay(self, &edited)) {
                memcpy(steps->items, copy, (size_t)edited.count * sizeof *copy);
                place = edited.count < steps->count ? 0 : place;
                steps->count = edited.count;
                break;
            }
        }
    }
}

static bool find_seed(wits_replayer* self, const int* path, const wits_time* waits, int length, wits_steps* steps) {
    // Steps that only reach a state or a rule are not worth a long search.
    int max_replayed = self->goal.kind <= WITS_GOAL_TAKE ? MAX_REPLAYED / 100 : MAX_REPLAYED;
    uint64_t last_seed = self->checker->chart->uses_random ? MAX_SEEDS : 1;
    for (self->seed = 1; self->seed <= last_seed && self->played < max_replayed && !self->check->lacks_memory;
         self->seed++) {
        for (int i = 0; i < length && (i == 0 || !wits_replayer_has_failed(self)); i++) {
            wits_replayer_take(self, steps, i ? wits_check_edge_at(self->checker, path[i - 1])->key : -1, path[i],
                               waits[i]);
        }
        if (!self->check->lacks_memory && wits_replayer_has_met_goal(self) && wits_replayer_replay(self, steps)) {
            return true;
        }
        self->played += wits_replayer_has_failed(self) ? FAILURE_COST : 0;
    }
    return false;
}

// The trace itself is the shortest counterexample, if some seed follows it.
static bool find_steps(wits_replayer* self, wits_check_trace trace, wits_steps* steps) {
    const wits_allocator* allocator = &self->check->allocator;
    int length = 1;
    for (int node = trace.node; node >= 0; node = wits_node_at(self->checker, node)->trace.node) {
        length++;
    }
    int* path = WITS_NEW(allocator, int, length);
    wits_time* waits = WITS_NEW(allocator, wits_time, length);
    wits_check_trace back = trace;
    for (int i = length - 1; path && i >= 0; i--) {
        path[i] = back.edge;
        back = i ? wits_node_at(self->checker, back.node)->trace : back;
    }
    bool has_room = path && waits && wits_schedule(self->checker, path, length, waits, allocator);
    bool is_found =
        has_room && (find_seed(self, path, waits, length, steps) || wits_replayer_steer(self, steps, path[0], trace));
    self->check->lacks_memory |= !has_room;
    wits_release(allocator, path);
    wits_release(allocator, waits);
    return is_found;
}

bool wits_find_counterexample(wits_checker* checker, wits_check* check, wits_check_trace trace, wits_goal goal,
                              wits_finding* finding, wits_error* failure) {
    wits_replayer self = {checker, check, goal, .failure = failure};
    wits_steps steps = {0};
    bool is_found = find_steps(&self, trace, &steps);
    if (is_found && finding) {
        shrink_steps(&self, &steps);
        wits_replayer_replay(&self, &steps); // This fills in the steps' `is_innermost`, and `failure`.
        finding->seed = checker->chart->uses_random ? self.seed : 0;
        wits_write_steps(checker, check, &steps, finding);
    }
    wits_instances_destroy(self.instances);
    wits_release(&check->allocator, steps.items);
    return is_found;
}
