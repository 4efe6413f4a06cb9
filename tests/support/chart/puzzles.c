#include "support/chart/puzzles.h"

#include <stdio.h>

wits_puzzle* try_puzzle(const char* yaml, wits_error* error) {
    char text[4096];
    assert_in_range(snprintf(text, sizeof text, "puzzle: test\n%s", yaml), 0, sizeof text - 1);
    return wits_load_puzzle(write_file("puzzle.yaml", text), NULL, error);
}

static wits_puzzle* require(wits_puzzle* puzzle, const wits_error* error) {
    if (!puzzle) {
        fail_msg("line %d: %s", error->line, error->message);
    }
    assert_in_range(wits_puzzle_state_size(puzzle), 1, sizeof(position));
    return puzzle;
}

wits_puzzle* make_puzzle(const char* yaml) {
    wits_error error;
    return require(try_puzzle(yaml, &error), &error);
}

wits_puzzle* shipped_puzzle(const char* name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.yaml", WITS_CONTENT, name);
    wits_error error;
    return require(wits_load_puzzle(path, NULL, &error), &error);
}

position start_of(const wits_puzzle* puzzle) {
    position state = {{0}};
    wits_puzzle_start(puzzle, &state);
    return state;
}

wits_solver* solve_as(const wits_puzzle* puzzle, wits_verdict verdict) {
    wits_solver* solver = wits_solver_create(puzzle, NULL, NULL);
    assert_int_equal(wits_solver_run(solver, WITS_ALL_WORK, NULL), verdict);
    return solver;
}

const char* label_of(const wits_puzzle* puzzle, const position* state) {
    static char text[256];
    wits_puzzle_state_label(puzzle, state, text, sizeof text);
    return text;
}
