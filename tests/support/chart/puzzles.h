// Puzzles from text and from `content`, and their solvers.
#pragma once

#include "support/support.h"

#include <wits/load_puzzle.h>
#include <wits/solver.h>

/// Room for any state that a test uses.
typedef struct position {
    uint64_t words[8];
} position;

/// Compiles a puzzle from its YAML, less the line that names it. NULL if it is refused.
wits_puzzle* try_puzzle(const char* yaml, wits_error* error);

/// These fail the test if it is refused.
wits_puzzle* make_puzzle(const char* yaml);
wits_puzzle* shipped_puzzle(const char* name);

position start_of(const wits_puzzle* puzzle);

/// Runs a solver to its end, which must be this verdict.
wits_solver* solve_as(const wits_puzzle* puzzle, wits_verdict verdict);

/// The text is valid until the next call.
const char* label_of(const wits_puzzle* puzzle, const position* state);
