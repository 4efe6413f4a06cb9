// A solver's graph, and the stages that fill it.
//
// Each stage processes about `work` states and subtracts them from `work`. It is finished when it returns with work
// left. It returns false if the search must stop, and has then filled `failure` unless memory ran out.
#pragma once

#include <wits/solver.h>

#include "puzzle/memo.h"
#include "statespace/budget.h"
#include "statespace/edges.h"
#include "statespace/state_set.h"

/// A generated successor that has not been looked up in the graph yet.
typedef struct wits_successor {
    uint64_t hash;
    double cost;
    int move;
} wits_successor;

struct wits_solver {
    const wits_puzzle* puzzle;
    wits_budget budget; // Its allocator serves everything except the solver itself and its start.
    int max_states;
    bool wants_hints;
    uint64_t* start;

    int stage;
    int64_t progress; // Within the stage.
    wits_verdict verdict;
    wits_error failure;

    // The graph. States are numbered breadth first.
    wits_state_set set;
    int state_count;
    WITS_ARRAY(int) layer_ends;
    wits_edges edges;
    wits_chunk_array edge_moves; // int, by edge. Only for hints.
    wits_chunk_array wins;       // bool, by state.
    int first_win;               // Or -1.
    double tolerance;            // The relative error within which two sums of costs are equal.
    bool* was_legal;             // By move.

    // Scratch memory for exploring.
    wits_memo memo;
    WITS_ARRAY(int) live_moves; // The moves that may be legal in some state.
    wits_successor* successors;
    uint64_t* successor_words;

    // The shortest paths from the start.
    wits_distance_search from_start; // Empty if all moves cost 1, since a state's layer is then its distance.
    wits_chunk_array path_counts;    // uint64_t, by state: how many shortest paths go on from it to a win.
    int layer;                       // Of the state that is being counted.
    WITS_ARRAY(int) path;
    wits_solution solution;

    wits_edges reversed;
    wits_distance_search to_win;
};

static inline bool wits_is_win(const wits_solver* solver, int state) {
    return WITS_CHUNK_ARRAY_ITEM(bool, solver->wins, state);
}

static inline bool wits_costs_are_equal(const wits_solver* solver, double a, double b) {
    return fabs(a - b) <= solver->tolerance * a;
}

// explore.c
bool wits_solver_explore(wits_solver* solver, int* work);

// solution.c
bool wits_solver_find_distances(wits_solver* solver, int* work);
bool wits_solver_count_paths(wits_solver* solver, int* work);
bool wits_solver_trace_path(wits_solver* solver, int* work);
