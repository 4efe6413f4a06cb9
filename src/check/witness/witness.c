#include "check/witness/player.h"

enum {
    MOST_SEEDS = 100000,
    MOST_PLAYED = 100000, // Steps, in the search for one seed.
    FAILURE_COST = 100,   // In steps, since a run that never settles takes long to fail.
    MOST_SIMPLIFIED = 48, // Steps of a witness that is worth shortening.
};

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
static void simplify_steps(wits_player* self, wits_steps* steps) {
    wits_step copy[MOST_SIMPLIFIED];
    for (int place = 1; steps->count <= MOST_SIMPLIFIED && place < steps->count; place++) {
        for (step_edit edit = 0; edit < EDIT_COUNT; edit++) {
            wits_steps edited = {memcpy(copy, steps->items, (size_t)steps->count * sizeof *copy), steps->count,
                                 MOST_SIMPLIFIED};
            if (edit_steps(&edited, place, edit) && wits_player_replay(self, &edited)) {
                memcpy(steps->items, copy, (size_t)edited.count * sizeof *copy);
                place = edited.count < steps->count ? 0 : place;
                steps->count = edited.count;
                break;
            }
        }
    }
}

static bool find_seed(wits_player* self, const int* path, const wits_time* waits, int length, wits_steps* steps) {
    // What is only a way to a place is not worth a long search.
    int most_played = self->goal.kind <= WITS_GOAL_TAKE ? MOST_PLAYED / 100 : MOST_PLAYED;
    uint64_t last_seed = self->checker->chart->uses_random ? MOST_SEEDS : 1;
    for (self->seed = 1; self->seed <= last_seed && self->played < most_played && !self->check->lacks_memory;
         self->seed++) {
        for (int i = 0; i < length && (i == 0 || !wits_player_has_failed(self)); i++) {
            wits_player_take(self, steps, i ? wits_result_at(self->checker, path[i - 1])->key : -1, path[i], waits[i]);
        }
        if (!self->check->lacks_memory && wits_player_has_met_goal(self) && wits_player_replay(self, steps)) {
            return true;
        }
        self->played += wits_player_has_failed(self) ? FAILURE_COST : 0;
    }
    return false;
}

// The trail itself is shortest, if some seed will follow it.
static bool find_steps(wits_player* self, wits_check_trail trail, wits_steps* steps) {
    const wits_allocator* allocator = &self->check->allocator;
    int length = 1;
    for (int node = trail.node; node >= 0; node = wits_node_at(self->checker, node)->trail.node) {
        length++;
    }
    int* path = WITS_NEW(allocator, int, length);
    wits_time* waits = WITS_NEW(allocator, wits_time, length);
    wits_check_trail back = trail;
    for (int i = length - 1; path && i >= 0; i--) {
        path[i] = back.result;
        back = i ? wits_node_at(self->checker, back.node)->trail : back;
    }
    bool has_room = path && waits && wits_schedule(self->checker, path, length, waits, allocator);
    bool is_found =
        has_room && (find_seed(self, path, waits, length, steps) || wits_player_home(self, steps, path[0], trail));
    self->check->lacks_memory |= !has_room;
    wits_release(allocator, path);
    wits_release(allocator, waits);
    return is_found;
}

bool wits_find_witness(wits_checker* checker, wits_check* check, wits_check_trail trail, wits_goal goal,
                       wits_finding* finding, wits_error* failure) {
    wits_player self = {checker, check, goal, .failure = failure};
    wits_steps steps = {0};
    bool is_found = find_steps(&self, trail, &steps);
    if (is_found && finding) {
        simplify_steps(&self, &steps);
        wits_player_replay(&self, &steps); // For what it leaves in the steps and in `failure`.
        finding->seed = checker->chart->uses_random ? self.seed : 0;
        wits_write_steps(checker, check, &steps, finding);
    }
    wits_instances_destroy(self.instances);
    wits_release(&check->allocator, steps.items);
    return is_found;
}
