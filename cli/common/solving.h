// Solving a puzzle as a command line asks, and writing its states and moves.
#pragma once

#include "common/command.h"

#include <wits/solver.h>

#include <stdio.h>

#define SEARCH_OPTIONS                                                                        \
    {"from", "VAR=VALUE,...", "Start a puzzle with these vars changed, as in p=3,tile[0]=2"}, \
        {"max-states", "N", "Give up past this many states"}, {                               \
        "max-memory", "MIB", "Give up past this much memory"                                  \
    }

/// A state's bytes.
typedef struct puzzle_state {
    unsigned char bytes[WITS_MAX_PUZZLE_STATE_SIZE];
} puzzle_state;

typedef struct solved_puzzle {
    const wits_puzzle* puzzle;
    puzzle_state start;
    wits_solver* solver;
    wits_verdict verdict; ///< Unknown only if a budget ran out.
    wits_error error;
} solved_puzzle;

/// Shows progress on a terminal, and prints any error. `max_states` is the default, or WITS_AUTO for the
/// library's. Release it even on failure.
exit_status solve_as_asked(const arguments* args, const wits_puzzle* puzzle, int max_states, bool wants_hints,
                           solved_puzzle* solved);
void release_solved(solved_puzzle* solved);

/// The label of a move from a state, or with a move of -1 of the state. Free it with g_free.
char* puzzle_label(const wits_puzzle* puzzle, const puzzle_state* state, int move);

/// An object of its vars.
void print_state_json(FILE* out, const wits_puzzle* puzzle, const puzzle_state* state);

/// The keys move, args and label, with no braces.
void print_move_json(FILE* out, const wits_puzzle* puzzle, const puzzle_state* state, int move);

/// Whole numbers in full, and others with the digits of a float.
void print_cost(FILE* out, double cost);
