// The interpreter, which alone defines what a puzzle's moves do.
#include "puzzle/definition.h"

#include "base/error.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

enum {
    WAS_READ = 1,
    WAS_WRITTEN = 2,
};

// A read of a cell that the rule has already written is left out, since it tells nothing about the state.
static void record_access(const wits_frame* frame, int node, int cell, bool is_write) {
    (void)node;
    wits_access_set* accesses = frame->context;
    if (is_write && !(accesses->marks[cell] & WAS_WRITTEN)) {
        accesses->writes[accesses->write_count++] = (uint16_t)cell;
        accesses->marks[cell] |= WAS_WRITTEN;
    } else if (!is_write && !accesses->marks[cell]) {
        accesses->reads[accesses->read_count++] = (uint16_t)cell;
        accesses->marks[cell] = WAS_READ;
    }
}

static void clear_accesses(wits_board* board) {
    board->accesses.read_count = board->accesses.write_count = 0;
    memset(board->accesses.marks, 0, (size_t)board->puzzle->program.starts.count);
    board->frame.fault = WITS_FAULT_NONE;
}

void wits_state_from_bytes(const wits_puzzle* puzzle, uint64_t* state, const void* bytes) {
    state[puzzle->words - 1] = 0;
    memcpy(state, bytes, puzzle->state_size);
}

void wits_board_set(wits_board* board, const wits_puzzle* puzzle, const uint64_t* state) {
    board->puzzle = puzzle;
    board->state = state;
    board->frame = (wits_frame){&puzzle->program, board->cells, 1, .context = &board->accesses, .touch = record_access};
    for (int cell = 0; cell < puzzle->program.starts.count; cell++) {
        board->cells[cell].i = wits_field_read(puzzle->fields[cell], state);
    }
    clear_accesses(board);
}

void wits_board_take_arguments(wits_board* board, int move) {
    for (int i = 0; i < wits_puzzle_argument_count(board->puzzle, move); i++) {
        board->frame.locals[i] = wits_puzzle_argument(board->puzzle, move, i);
    }
}

// `move` is -1 for a fault in `win` or `lose`.
static wits_outcome fail_rule(const wits_board* board, int move, wits_snippet at, const char* cause,
                              wits_error* error) {
    wits_error fault;
    if (!cause) {
        wits_fail_fault(&board->frame, WITS_FAILED, at.source, &fault);
    }
    char state[200];
    char call[200] = "";
    wits_list_state(board->puzzle, board->state, state, sizeof state);
    if (move >= 0) {
        wits_list_move(board->puzzle, move, call, sizeof call);
    }
    wits_fail_at(error, WITS_FAILED, at.source, "%s%s %s: %s", call, move >= 0 ? " from" : "at", state,
                 cause ? cause : fault.message);
    if (error && at.text) {
        wits_error_quote(error, at.text);
    }
    return WITS_OUTCOME_FAULT;
}

static wits_outcome check_cost(const wits_board* board, int move, wits_snippet at, double cost, wits_error* error) {
    if (cost > 0 && isfinite(cost)) {
        return WITS_OUTCOME_GOING_ON;
    }
    char cause[64];
    snprintf(cause, sizeof cause, "a cost must be above 0, not %g", cost);
    return fail_rule(board, move, at, cause, error);
}

// Packs the written cells into `next`, and restores the board. False if a value is outside its range.
static bool take_writes(wits_board* board, uint64_t* next) {
    bool is_in_range = true;
    for (int i = 0; i < board->accesses.write_count; i++) {
        int cell = board->accesses.writes[i];
        wits_field field = board->puzzle->fields[cell];
        is_in_range &= board->cells[cell].i >= field.low && board->cells[cell].i <= field.high;
        if (is_in_range) {
            wits_field_write(field, next, board->cells[cell].i);
        }
        board->cells[cell].i = wits_field_read(field, board->state);
        board->accesses.marks[cell] &= WAS_READ;
    }
    return is_in_range;
}

// The fraction that a float stands for, so that costs of 0.1 and 0.2 make 0.3 and three of 1.0 / 3 make 1.
static double nearest_simple_fraction(double cost) {
    for (int64_t parts = 1; parts <= 1000000000; parts = parts < 100 ? parts + 1 : parts * 10) {
        double fraction = floor(cost * (double)parts + 0.5) / (double)parts;
        if (fabs(fraction - cost) <= FLT_EPSILON * cost) {
            return fraction;
        }
    }
    return cost;
}

static wits_outcome run_move(wits_board* board, int move, uint64_t* next, double* cost, wits_error* error) {
    const wits_puzzle* puzzle = board->puzzle;
    const wits_move_rule* rule = wits_rule_of_move(puzzle, move);
    const wits_formula* latest = &rule->when;
    wits_board_take_arguments(board, move);
    bool is_legal = rule->when.node < 0 || wits_evaluate(&board->frame, rule->when.node).i;
    for (int i = rule->statements.first; is_legal && !board->frame.fault && i < rule->statements.end; i++) {
        latest = &puzzle->statements.items[i];
        wits_evaluate(&board->frame, latest->node);
    }
    is_legal = take_writes(board, next) && is_legal;
    // The cost is evaluated in the state before the move, and only for a legal move.
    if (is_legal && !board->frame.fault && rule->cost.node >= 0) {
        latest = &rule->cost;
        *cost = nearest_simple_fraction(wits_cell_number(wits_evaluate(&board->frame, latest->node),
                                                         puzzle->program.nodes.items[latest->node].type));
    }
    return board->frame.fault ? fail_rule(board, move, latest->snippet, NULL, error)
           : is_legal         ? check_cost(board, move, latest->snippet, *cost, error)
                              : WITS_OUTCOME_ILLEGAL;
}

wits_outcome wits_board_move(wits_board* board, int move, uint64_t* next, double* cost, wits_error* error) {
    const wits_puzzle* puzzle = board->puzzle;
    *cost = 1;
    memcpy(next, board->state, (size_t)puzzle->words * sizeof *next);
    clear_accesses(board);
    if (!puzzle->callbacks.move) {
        return run_move(board, move, next, cost, error);
    }
    return puzzle->callbacks.move(next, move, cost, puzzle->callbacks.context)
               ? check_cost(board, move, (wits_snippet){0}, *cost, error)
               : WITS_OUTCOME_ILLEGAL;
}

wits_outcome wits_board_judge(wits_board* board, wits_error* error) {
    const wits_puzzle* puzzle = board->puzzle;
    clear_accesses(board);
    if (puzzle->callbacks.move) {
        wits_outcome outcome = puzzle->callbacks.judge(board->state, puzzle->callbacks.context);
        return (unsigned)outcome <= WITS_OUTCOME_LOST
                   ? outcome
                   : fail_rule(board, -1, (wits_snippet){0}, "a state is going on, won or lost", error);
    }
    bool is_lost = puzzle->lose.node >= 0 && wits_evaluate(&board->frame, puzzle->lose.node).i;
    if (board->frame.fault || is_lost) {
        return board->frame.fault ? fail_rule(board, -1, puzzle->lose.snippet, NULL, error) : WITS_OUTCOME_LOST;
    }
    bool is_won = wits_evaluate(&board->frame, puzzle->win.node).i;
    return board->frame.fault ? fail_rule(board, -1, puzzle->win.snippet, NULL, error)
           : is_won           ? WITS_OUTCOME_WON
                              : WITS_OUTCOME_GOING_ON;
}
