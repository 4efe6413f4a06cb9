// A puzzle: a start, moves, and what wins and loses. It is read-only, and any number of threads may play it.
//
// It comes from a file (load_puzzle.h), from expressions (puzzle_builder.h), or from the game's own functions. A game
// plays it through wits_puzzle_play, and so never repeats the rules. solver.h gives hints.
//
// A state is wits_puzzle_state_size bytes that the game keeps, copies and compares as it likes. A move is a number from
// 0, and stands for a named move together with one value for each of its arguments.
#ifndef WITS_PUZZLE_H
#define WITS_PUZZLE_H

#include "values.h"

#define WITS_MAX_PUZZLE_STATE_SIZE 4096 ///< Bytes of a puzzle's state.
#define WITS_MAX_PUZZLE_MOVES 1000000   ///< With each choice of arguments counted.

typedef struct wits_puzzle wits_puzzle;

typedef enum wits_outcome {
    WITS_OUTCOME_GOING_ON = 0,
    WITS_OUTCOME_WON = 1,     ///< Moves can still be made.
    WITS_OUTCOME_LOST = 2,    ///< No move can be made. A state that both wins and loses is lost.
    WITS_OUTCOME_ILLEGAL = 3, ///< The move cannot be made now, or does not exist.
    WITS_OUTCOME_FAULT = 4,   ///< An expression failed, or an argument was wrong. The error says which.
} wits_outcome;

/// Rules over the game's own bytes. Two states are the same if all their bytes are, padding included. The functions are
/// called on whichever threads play or solve the puzzle, and `context` must outlive the puzzle.
typedef struct wits_puzzle_rules {
    size_t size;
    const char* title; ///< Default "puzzle".
    size_t state_size;
    const void* start; ///< It is copied.
    int move_count;
    /// Makes a move in `state`, or returns false if it is not legal. `cost` starts at 1 and may be set above 0.
    bool (*move)(void* state, int move, double* cost, void* context);
    /// Going on, won or lost.
    wits_outcome (*judge)(const void* state, void* context);
    void* context;
} wits_puzzle_rules;

WITS_API void wits_puzzle_rules_fill(wits_puzzle_rules* rules, size_t size);
#define wits_puzzle_rules_init(rules) wits_puzzle_rules_fill(rules, WITS_END_OF(wits_puzzle_rules, context))

WITS_API wits_puzzle* wits_puzzle_from_rules(const wits_puzzle_rules* rules, const wits_allocator* allocator,
                                             wits_error* error);

/// Destroy its solvers first.
WITS_API void wits_puzzle_destroy(wits_puzzle* puzzle);

WITS_API const char* wits_puzzle_title(const wits_puzzle* puzzle);
WITS_API size_t wits_puzzle_state_size(const wits_puzzle* puzzle);
WITS_API void wits_puzzle_start(const wits_puzzle* puzzle, void* state);

/// Makes a move, and returns the outcome. After an illegal move or a fault, `state` is as it was.
WITS_API wits_outcome wits_puzzle_play(const wits_puzzle* puzzle, void* state, int move, wits_error* error);

/// Whether a state is going on, won or lost.
WITS_API wits_outcome wits_puzzle_judge(const wits_puzzle* puzzle, const void* state, wits_error* error);

WITS_API int wits_puzzle_move_count(const wits_puzzle* puzzle);

// The rest is for puzzles that are written as expressions. For others, there are no names, arguments or vars. For a
// number that is out of bounds, these give NULL or 0.

/// The move of this name with these `count` arguments, or -1.
WITS_API int wits_puzzle_find_move(const wits_puzzle* puzzle, const char* name, const int* arguments, int count,
                                   wits_error* error);
WITS_API const char* wits_puzzle_move_name(const wits_puzzle* puzzle, int move);
WITS_API int wits_puzzle_argument_count(const wits_puzzle* puzzle, int move);
WITS_API const char* wits_puzzle_argument_name(const wits_puzzle* puzzle, int move, int position);
WITS_API int wits_puzzle_argument(const wits_puzzle* puzzle, int move, int position);

/// Vars are numbered from 0, and are bools or ints.
WITS_API int wits_puzzle_var_count(const wits_puzzle* puzzle);
WITS_API int wits_puzzle_find_var(const wits_puzzle* puzzle, const char* name, wits_error* error); ///< Or -1.
WITS_API const char* wits_puzzle_var_name(const wits_puzzle* puzzle, int var);
WITS_API wits_type wits_puzzle_var_type(const wits_puzzle* puzzle, int var);
WITS_API int wits_puzzle_var_length(const wits_puzzle* puzzle, int var); ///< 0 unless it is an array.

/// `element` is 0 unless the var is an array. Setting refuses a value that is outside its range.
WITS_API int wits_puzzle_get(const wits_puzzle* puzzle, const void* state, int var, int element);
WITS_API wits_status wits_puzzle_set(const wits_puzzle* puzzle, void* state, int var, int element, int value,
                                     wits_error* error);

/// These write a label as snprintf does, and return the length of all of it. A move's label takes the state before the
/// move. If the puzzle has no `label`, they list the vars or the arguments. With the game's own rules, they give the
/// state's bytes or the move's number.
WITS_API size_t wits_puzzle_state_label(const wits_puzzle* puzzle, const void* state, char* text, size_t size);
WITS_API size_t wits_puzzle_move_label(const wits_puzzle* puzzle, const void* state, int move, char* text, size_t size);

#endif
