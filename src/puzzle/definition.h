// A compiled puzzle, and the interpreter of its rules.
//
// A state is whole 64-bit words. Each value of a var takes the fewest bits that hold its range, within one word.
#pragma once

#include <wits/puzzle.h>

#include "expr/evaluate.h"
#include "expr/parser.h"

#define WITS_MAX_PUZZLE_VALUES 1024
#define WITS_MAX_STATE_WORDS (WITS_MAX_PUZZLE_STATE_SIZE / 8)

/// The bit field that holds one value of a var, as an offset from `low`.
typedef struct wits_field {
    int32_t low, high;
    uint16_t word;
    uint8_t shift, bits;
} wits_field;

/// One piece of a label: text, an expression's value, text repeated by an expression's value, or a whole array.
typedef struct wits_label_piece {
    const char* text; // Or NULL.
    int node;         // Or -1.
    int array;        // A symbol, or -1.
} wits_label_piece;

/// A move as it is written. It expands to consecutive moves, one for each combination of its arguments.
typedef struct wits_move_rule {
    const char* argument_names[WITS_MAX_LOOP_NESTING];
    int argument_count;
    wits_formula when, cost;
    wits_index_range statements, label;
    wits_index_range moves;
    int first_argument; // Where its moves' values start in `arguments`, move by move.
    wits_source written_at;
} wits_move_rule;

struct wits_puzzle {
    wits_program program; // Its allocator is the puzzle's.
    wits_names texts;
    const char* title;
    wits_source written_at;
    wits_puzzle_rules callbacks; // The game's rules, if `move` is set. Then only the next four fields are used.
    size_t state_size;
    int words;
    int move_count;
    uint64_t* start;

    int first_var;      // Among the symbols, where the params come first.
    wits_field* fields; // By cell.
    wits_names move_names;
    WITS_ARRAY(wits_move_rule) rules; // Numbered as their names are.
    WITS_ARRAY(int) rule_numbers;     // By move.
    WITS_ARRAY(int32_t) arguments;
    WITS_ARRAY(wits_formula) statements;
    WITS_ARRAY(wits_label_piece) pieces;
    wits_formula win, lose;
    wits_index_range label;
};

static inline uint64_t wits_field_mask(wits_field field) {
    return (((uint64_t)1 << field.bits) - 1) << field.shift;
}

static inline int32_t wits_field_read(wits_field field, const uint64_t* state) {
    return (int32_t)(field.low + (int64_t)((state[field.word] & wits_field_mask(field)) >> field.shift));
}

static inline void wits_field_write(wits_field field, uint64_t* state, int32_t value) {
    state[field.word] = (state[field.word] & ~wits_field_mask(field)) | (uint64_t)((int64_t)value - field.low)
                                                                            << field.shift;
}

static inline const wits_move_rule* wits_rule_of_move(const wits_puzzle* puzzle, int move) {
    return &puzzle->rules.items[puzzle->rule_numbers.items[move]];
}

/// Copies a state into whole words from the game's bytes, which may have any alignment.
void wits_state_from_bytes(const wits_puzzle* puzzle, uint64_t* state, const void* bytes);

// The interpreter: rules.c.

/// The read set of a rule, in order of first access, and its write set. Both are lists of cells.
typedef struct wits_access_set {
    uint16_t reads[WITS_MAX_PUZZLE_VALUES];
    uint16_t writes[WITS_MAX_PUZZLE_VALUES];
    int read_count, write_count;
    uint8_t marks[WITS_MAX_PUZZLE_VALUES];
} wits_access_set;

/// One state, unpacked for the interpreter.
typedef struct wits_board {
    const wits_puzzle* puzzle;
    const uint64_t* state;
    wits_frame frame;
    wits_cell cells[WITS_MAX_PUZZLE_VALUES];
    wits_access_set accesses; // Of the latest call.
} wits_board;

/// `state` must last while the board is used.
void wits_board_set(wits_board* board, const wits_puzzle* puzzle, const uint64_t* state);

/// Gives the frame a move's arguments, or none for a move of -1.
void wits_board_take_arguments(wits_board* board, int move);

/// Writes the state after a move to `next`. Returns going on, illegal or a fault, and leaves the board as it was.
wits_outcome wits_board_move(wits_board* board, int move, uint64_t* next, double* cost, wits_error* error);

/// Tests for a win or a loss. Returns going on, won, lost or a fault.
wits_outcome wits_board_judge(wits_board* board, wits_error* error);

// Labels: labels.c.

/// Compiles a label. The locals of `scope` are the move's arguments. False after filling the parser's error.
bool wits_compile_label(wits_puzzle* puzzle, const wits_parser* scope, wits_snippet text, wits_index_range* label);

/// The default labels, for a puzzle that gives none. They write as snprintf does.
size_t wits_list_state(const wits_puzzle* puzzle, const uint64_t* state, char* text, size_t size);
size_t wits_list_move(const wits_puzzle* puzzle, int move, char* text, size_t size);
