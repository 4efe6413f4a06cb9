#include "river/model.h"

#define TIME_FOR_A_CROSSING (10 * WITS_SECOND)
#define LEAST_TIME (60 * WITS_SECOND)

bool river_open(river* self, const char* path, const party* wanted, wits_error* error) {
    *self = (river){0};
    if (!river_rules_open(&self->rules, path, wanted, error)) {
        return false;
    }
    self->traveller_count = self->rules.party.priests + self->rules.party.devils;
    self->time_allowed = MAX(LEAST_TIME, (self->rules.fewest_crossings + 1) * TIME_FOR_A_CROSSING);
    river_restart(self);
    return true;
}

void river_close(river* self) {
    river_rules_close(&self->rules);
    arrfree(self->history);
}

bool river_is_over(const river* self) {
    return self->phase >= RIVER_WON;
}

bool river_boat_is_right(const river* self) {
    return wits_puzzle_get(self->rules.puzzle, &self->now.state, self->rules.boat_var, 0);
}

crew river_crew(const river* self) {
    crew aboard = {0};
    for (int i = 0; i < self->traveller_count; i++) {
        const traveller* one = &self->now.travellers[i];
        aboard.priests += one->seat != ASHORE && !one->is_devil;
        aboard.devils += one->seat != ASHORE && one->is_devil;
    }
    return aboard;
}

static void enter(river* self, river_phase phase, wits_time duration) {
    self->phase = phase;
    self->phase_left = duration;
    self->shows_hint = false;
    self->is_auto = self->is_auto && !river_is_over(self);
}

static void land_everyone(river* self) {
    for (int i = 0; i < self->traveller_count; i++) {
        self->now.travellers[i].seat = ASHORE;
    }
}

static void judge(river* self) {
    wits_outcome outcome = wits_puzzle_judge(self->rules.puzzle, &self->now.state, NULL);
    enter(self,
          outcome == WITS_OUTCOME_WON    ? RIVER_WON
          : outcome == WITS_OUTCOME_LOST ? RIVER_OUTNUMBERED
                                         : RIVER_WAITING,
          0);
    if (river_is_over(self)) {
        land_everyone(self);
    }
}

void river_restart(river* self) {
    wits_puzzle_start(self->rules.puzzle, &self->now.state);
    for (int i = 0; i < self->traveller_count; i++) {
        self->now.travellers[i] = (traveller){i >= self->rules.party.priests, true, ASHORE};
    }
    arrfree(self->history);
    self->time_left = self->time_allowed;
    self->has_begun = self->is_auto = false;
    judge(self);
}

/// The first that is free, or ASHORE.
static int free_seat(const river* self) {
    for (int seat = 0; seat < self->rules.party.seats; seat++) {
        bool is_taken = false;
        for (int i = 0; i < self->traveller_count; i++) {
            is_taken |= self->now.travellers[i].seat == seat;
        }
        if (!is_taken) {
            return seat;
        }
    }
    return ASHORE;
}

river_answer river_move_traveller(river* self, int who) {
    if (self->phase != RIVER_WAITING || who < 0 || who >= self->traveller_count) {
        return RIVER_NOT_NOW;
    }
    traveller* one = &self->now.travellers[who];
    if (one->is_on_right != river_boat_is_right(self)) {
        return RIVER_BOAT_IS_AWAY;
    }
    if (one->seat == ASHORE && free_seat(self) == ASHORE) {
        return RIVER_BOAT_IS_FULL;
    }
    one->seat = one->seat == ASHORE ? free_seat(self) : ASHORE;
    self->has_begun = true;
    return RIVER_DONE;
}

int river_next_ashore(const river* self, bool is_devil) {
    for (int i = 0; i < self->traveller_count; i++) {
        const traveller* one = &self->now.travellers[i];
        if (one->is_devil == is_devil && one->seat == ASHORE && one->is_on_right == river_boat_is_right(self)) {
            return i;
        }
    }
    return -1;
}

river_answer river_land_crew(river* self) {
    if (self->phase != RIVER_WAITING) {
        return RIVER_NOT_NOW;
    }
    land_everyone(self);
    return RIVER_DONE;
}

bool river_is_outnumbered(const river* self, bool on_right) {
    crew there = river_rules_bank(&self->rules, &self->now.state, on_right);
    return there.priests > 0 && there.devils > there.priests;
}

river_answer river_cross(river* self) {
    if (self->phase != RIVER_WAITING) {
        return RIVER_NOT_NOW;
    }
    river_state trial = self->now.state;
    crew aboard = river_crew(self);
    if (!river_rules_play(&self->rules, &trial, aboard)) {
        return aboard.priests + aboard.devils == 0 ? RIVER_BOAT_IS_EMPTY : RIVER_CREW_IS_REFUSED;
    }
    enter(self, RIVER_CROSSING, CROSSING_TIME);
    return RIVER_DONE;
}

static void arrive(river* self) {
    arrput(self->history, self->now);
    river_rules_play(&self->rules, &self->now.state, river_crew(self));
    for (int i = 0; i < self->traveller_count; i++) {
        if (self->now.travellers[i].seat != ASHORE) {
            self->now.travellers[i].is_on_right = river_boat_is_right(self);
        }
    }
    judge(self);
}

static void choose(const river* self, bool is_aboard, crew* lacking, bool is_chosen[MOST_TRAVELLERS]) {
    for (int i = 0; i < self->traveller_count; i++) {
        const traveller* one = &self->now.travellers[i];
        int* places = one->is_devil ? &lacking->devils : &lacking->priests;
        if ((one->seat != ASHORE) == is_aboard) {
            is_chosen[i] = *places > 0 && one->is_on_right == river_boat_is_right(self);
            *places -= is_chosen[i];
        }
    }
}

bool river_best_crew(const river* self, crew* best, bool is_chosen[MOST_TRAVELLERS]) {
    wits_hint hint;
    if (wits_solver_hint(self->rules.solver, &self->now.state, &hint) != WITS_HINT_MOVE) {
        return false;
    }
    *best = river_rules_crew(&self->rules, hint.move);
    crew lacking = *best;
    choose(self, true, &lacking, is_chosen);
    choose(self, false, &lacking, is_chosen);
    return true;
}

static river_answer offer_help(const river* self) {
    if (river_is_over(self)) {
        return RIVER_NOT_NOW;
    }
    return wits_solver_hint(self->rules.solver, &self->now.state, NULL) == WITS_HINT_MOVE ? RIVER_DONE : RIVER_NO_WAY;
}

river_answer river_next(river* self) {
    crew best;
    bool is_chosen[MOST_TRAVELLERS] = {0};
    if (self->phase != RIVER_WAITING) {
        return RIVER_NOT_NOW;
    }
    if (!river_best_crew(self, &best, is_chosen)) {
        return RIVER_NO_WAY;
    }
    for (int i = 0; i < self->traveller_count; i++) {
        if (!is_chosen[i]) {
            self->now.travellers[i].seat = ASHORE;
        }
    }
    for (int i = 0; i < self->traveller_count; i++) {
        if (is_chosen[i] && self->now.travellers[i].seat == ASHORE) {
            river_move_traveller(self, i);
        }
    }
    enter(self, RIVER_BOARDING, BOARDING_TIME);
    return RIVER_DONE;
}

river_answer river_show_hint(river* self) {
    river_answer answer = self->phase == RIVER_WAITING ? offer_help(self) : RIVER_NOT_NOW;
    self->shows_hint = answer == RIVER_DONE;
    return answer;
}

river_answer river_toggle_auto(river* self) {
    river_answer answer = offer_help(self);
    self->is_auto = answer == RIVER_DONE && !self->is_auto;
    if (self->is_auto) {
        river_next(self);
    }
    return answer;
}

bool river_can_undo(const river* self) {
    return LENGTH_OF(self->history) > 0 &&
           (self->phase == RIVER_WAITING || self->phase == RIVER_WON || self->phase == RIVER_OUTNUMBERED);
}

river_answer river_undo(river* self) {
    if (!river_can_undo(self)) {
        return RIVER_NOT_NOW;
    }
    self->now = arrpop(self->history);
    enter(self, RIVER_WAITING, 0);
    return RIVER_DONE;
}

static void end_phase(river* self) {
    if (self->phase == RIVER_BOARDING) {
        enter(self, RIVER_CROSSING, CROSSING_TIME);
        return;
    }
    arrive(self);
    self->is_auto = self->is_auto && river_next(self) == RIVER_DONE;
}

void river_advance(river* self, wits_time time) {
    while (time > 0 && self->has_begun && !river_is_over(self)) {
        bool is_timed = self->phase != RIVER_WAITING;
        wits_time step = MIN(time, self->time_left);
        if (is_timed) {
            step = MIN(step, self->phase_left);
            self->phase_left -= step;
        }
        time -= step;
        self->time_left -= step;
        if (is_timed && self->phase_left == 0) {
            end_phase(self);
        }
        if (self->time_left == 0 && !river_is_over(self)) {
            enter(self, RIVER_OUT_OF_TIME, 0);
        }
    }
}
