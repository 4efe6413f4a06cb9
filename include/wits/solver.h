// Builds the graph of a puzzle's states from its rules. After that, a hint for any state is a look-up.
//
//     wits_solver* solver = wits_solver_create(puzzle, NULL, &error);
//     while (wits_solver_run(solver, 10000, &error) == WITS_VERDICT_SEARCHING) { /* draw a frame */ }
//     wits_hint hint;
//     if (wits_solver_hint(solver, state, &hint) == WITS_HINT_MOVE) wits_puzzle_play(puzzle, state, hint.move, NULL);
//
// The graph has every state that can be reached from the start without losing. The search continues past winning
// states.
#ifndef WITS_SOLVER_H
#define WITS_SOLVER_H

#include "puzzle.h"

typedef struct wits_solver wits_solver;

typedef struct wits_solver_options {
    size_t size;
    const wits_allocator* allocator;
    const void* start; ///< A state, which is copied. Default NULL: the puzzle's start.
    int max_states;    ///< Default WITS_AUTO: 50 million. At most 2^30.
    size_t max_bytes;  ///< The search's peak memory. Default 2 GiB.
    bool wants_hints;  ///< Default true. Without them, a search takes about half the time and memory.
} wits_solver_options;

WITS_API void wits_solver_options_fill(wits_solver_options* options, size_t size);
#define wits_solver_options_init(options) \
    wits_solver_options_fill(options, WITS_END_OF(wits_solver_options, wants_hints))

/// Searches nothing yet. The puzzle must outlive the solver. `options` may be NULL.
WITS_API wits_solver* wits_solver_create(const wits_puzzle* puzzle, const wits_solver_options* options,
                                         wits_error* error);
WITS_API void wits_solver_destroy(wits_solver* solver);

typedef enum wits_verdict {
    WITS_VERDICT_SEARCHING = 0,
    WITS_VERDICT_SOLVABLE = 1,
    WITS_VERDICT_UNSOLVABLE = 2,
    /// The search stopped early. The error's status is WITS_TOO_LARGE for a budget, WITS_CANCELLED, WITS_NO_MEMORY, or
    /// WITS_FAILED if a rule failed.
    WITS_VERDICT_UNKNOWN = 3,
} wits_verdict;

#define WITS_ALL_WORK INT32_MAX

/// Searches about `work` more states, or to the end. The result does not depend on how the work is sliced. Once the
/// search has ended, further calls give the same verdict and error.
WITS_API wits_verdict wits_solver_run(wits_solver* solver, int work, wits_error* error);

/// Ends a running search with WITS_VERDICT_UNKNOWN, and frees its graph.
WITS_API void wits_solver_cancel(wits_solver* solver);

/// How many states have been found so far, in all and by breadth-first layer (their fewest moves from the start).
WITS_API int wits_solver_state_count(const wits_solver* solver);
WITS_API int wits_solver_layer_count(const wits_solver* solver);
WITS_API int wits_solver_layer_size(const wits_solver* solver, int layer);

/// Only Wits makes these, so later versions may add fields.
typedef struct wits_solution {
    double cost;
    uint64_t count; ///< How many solutions have this cost. It saturates at UINT64_MAX.
    int move_count;
    const int* moves;
} wits_solution;

/// A cheapest path from the start to a win, or NULL unless the verdict is WITS_VERDICT_SOLVABLE.
WITS_API const wits_solution* wits_solver_solution(const wits_solver* solver);

// The calls below need `wants_hints`, and a verdict of solvable or unsolvable. They only read, so are thread-safe.

typedef enum wits_hint_kind {
    WITS_HINT_MOVE = 0,
    WITS_HINT_WON = 1,
    WITS_HINT_DEAD_END = 2, ///< It is not lost yet, but no moves win.
    WITS_HINT_LOST = 3,
    WITS_HINT_UNKNOWN = 4, ///< The state cannot be reached from the start, or there is no graph.
} wits_hint_kind;

typedef struct wits_hint {
    int move;        ///< The first move of a cheapest path to a win, or -1.
    double distance; ///< The cost of that path: 0 for a won state, and otherwise INFINITY if there is no move.
} wits_hint;

/// `hint` may be NULL.
WITS_API wits_hint_kind wits_solver_hint(const wits_solver* solver, const void* state, wits_hint* hint);

/// States are numbered from 0, the start, layer by layer. This gives -1 for one that is not in the graph.
WITS_API int wits_solver_find(const wits_solver* solver, const void* state);

/// Writes the state that has a number. False if there is no such state.
WITS_API bool wits_solver_state(const wits_solver* solver, int number, void* state);

typedef struct wits_solver_edge {
    int move;
    int to;
    double cost;
    bool is_best; ///< It begins a cheapest path to a win.
} wits_solver_edge;

/// Writes up to `capacity` of a state's legal moves that do not lose, and returns how many there are, or -1
/// if there is no such state or no graph.
WITS_API int wits_solver_edges(const wits_solver* solver, int number, wits_solver_edge* edges, int capacity);

#endif
