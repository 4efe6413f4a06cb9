// A solver's graph, and the stages that fill it.
//
// Each stage does about `work` states' worth and takes that from it, and is finished when it returns with work left. It
// returns false if the search must stop, and has then filled `failure` unless it was for lack of memory.
#pragma once

#include <wits/solver.h>

#include "puzzle/memo.h"
#include "statespace/budget.h"
#include "statespace/edges.h"
#include "statespace/state_set.h"

/// A state that a move leads to, on its way into the graph.
typedef struct wits_successor {
    uint64_t hash;
    double cost;
    int move;
} wits_successor;

struct wits_solver {
    const wits_puzzle* puzzle;
    wits_budget budget; // Its allocator is for all but the solver itself and its start.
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
    double tolerance;            // Sums of costs that differ by no more than this share are equal.
    bool* was_legal;             // By move.

    // While it is being explored.
    wits_memo memo;
    WITS_ARRAY(int) live_moves; // Those that are not ruled out.
    wits_successor* successors;
    uint64_t* successor_words;

    // The cheapest ways from the start.
    wits_distance_search from_start; // Empty if all moves cost 1, since the layers then say the same.
    wits_chunk_array path_counts;    // uint64_t, by state: how many lead on from it.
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
