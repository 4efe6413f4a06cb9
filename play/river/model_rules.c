#include "river/model_rules.h"

#include <wits/load_puzzle.h>

#include "common/basics.h"
#include "common/vector.h"

#include <stdio.h>

static bool refuse(const char* path, const char* reason, wits_error* error) {
    if (error) {
        *error = (wits_error){.status = WITS_INVALID};
        snprintf(error->file, sizeof error->file, "%s", path);
        snprintf(error->message, sizeof error->message, "%s", reason);
    }
    return false;
}

static wits_puzzle* load(const char* path, const party* wanted, wits_error* error) {
    if (!wanted) {
        return wits_load_puzzle(path, NULL, error);
    }
    wits_override overrides[] = {
        {"priests", .number = wanted->priests},
        {"devils", .number = wanted->devils},
        {"seats", .number = wanted->seats},
    };
    wits_puzzle_options options;
    wits_puzzle_options_init(&options);
    options.overrides = overrides;
    options.override_count = COUNT_OF(overrides);
    return wits_load_puzzle(path, &options, error);
}

static bool read_party(river_rules* self, const char* path, wits_error* error) {
    self->priests_var = wits_puzzle_find_var(self->puzzle, "p", NULL);
    self->devils_var = wits_puzzle_find_var(self->puzzle, "d", NULL);
    self->boat_var = wits_puzzle_find_var(self->puzzle, "boat_right", NULL);
    if (self->priests_var < 0 || self->devils_var < 0 || self->boat_var < 0 ||
        river_rules_move(self, (crew){1, 0}) < 0) {
        return refuse(path, "the game needs the vars p, d and boat_right, and the move cross(np, nd)", error);
    }
    if (wits_puzzle_state_size(self->puzzle) > sizeof(river_state)) {
        return refuse(path, "the puzzle has too many vars for the game", error);
    }
    river_state start;
    wits_puzzle_start(self->puzzle, &start);
    crew everyone = river_rules_bank(self, &start, true);
    self->party = (party){everyone.priests, everyone.devils, 0};
    for (int move = 0; move < wits_puzzle_move_count(self->puzzle); move++) {
        self->party.seats = MAX(self->party.seats, river_rules_crew(self, move).priests);
    }
    return river_party_fits(self->party) ||
           refuse(path, "the game has room for 1 to 6 priests, 1 to 6 devils and 1 to 4 seats", error);
}

static bool solve(river_rules* self, wits_error* error) {
    self->solver = wits_solver_create(self->puzzle, NULL, error);
    if (!self->solver || wits_solver_run(self->solver, WITS_ALL_WORK, error) == WITS_VERDICT_UNKNOWN) {
        return false;
    }
    const wits_solution* solution = wits_solver_solution(self->solver);
    self->fewest_crossings = solution ? solution->move_count : -1;
    return true;
}

bool river_rules_open(river_rules* self, const char* path, const party* wanted, wits_error* error) {
    *self = (river_rules){.puzzle = load(path, wanted, error)};
    if (self->puzzle && read_party(self, path, error) && solve(self, error)) {
        return true;
    }
    river_rules_close(self);
    return false;
}

void river_rules_close(river_rules* self) {
    wits_solver_destroy(self->solver);
    wits_puzzle_destroy(self->puzzle);
    *self = (river_rules){0};
}

bool river_party_fits(party wanted) {
    return wanted.priests >= 1 && wanted.priests <= MOST_OF_A_KIND && wanted.devils >= 1 &&
           wanted.devils <= MOST_OF_A_KIND && wanted.seats >= 1 && wanted.seats <= MOST_SEATS;
}

int river_rules_move(const river_rules* self, crew aboard) {
    return wits_puzzle_find_move(self->puzzle, "cross", (int[]){aboard.priests, aboard.devils}, 2, NULL);
}

crew river_rules_crew(const river_rules* self, int move) {
    return (crew){wits_puzzle_argument(self->puzzle, move, 0), wits_puzzle_argument(self->puzzle, move, 1)};
}

bool river_rules_play(const river_rules* self, river_state* state, crew aboard) {
    wits_outcome outcome = wits_puzzle_play(self->puzzle, state, river_rules_move(self, aboard), NULL);
    return outcome != WITS_OUTCOME_ILLEGAL && outcome != WITS_OUTCOME_FAULT;
}

crew river_rules_bank(const river_rules* self, const river_state* state, bool is_right) {
    crew right = {wits_puzzle_get(self->puzzle, state, self->priests_var, 0),
                  wits_puzzle_get(self->puzzle, state, self->devils_var, 0)};
    return is_right ? right : (crew){self->party.priests - right.priests, self->party.devils - right.devils};
}
