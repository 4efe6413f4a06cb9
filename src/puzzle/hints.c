// Queries on a solver: counts, the solution, edges and hints.
#include "puzzle/solver.h"

int wits_solver_state_count(const wits_solver* solver) {
    return solver ? solver->state_count : 0;
}

static int layer_end(const wits_solver* solver, int layer) {
    return layer < 0 ? 0 : layer < solver->layer_ends.count ? solver->layer_ends.items[layer] : solver->state_count;
}

// A search that has not finished has begun one more layer than it has closed.
int wits_solver_layer_count(const wits_solver* solver) {
    return solver ? solver->layer_ends.count + (solver->state_count > layer_end(solver, solver->layer_ends.count - 1))
                  : 0;
}

int wits_solver_layer_size(const wits_solver* solver, int layer) {
    return layer >= 0 && layer < wits_solver_layer_count(solver)
               ? layer_end(solver, layer) - layer_end(solver, layer - 1)
               : 0;
}

const wits_solution* wits_solver_solution(const wits_solver* solver) {
    return solver && solver->verdict == WITS_VERDICT_SOLVABLE ? &solver->solution : NULL;
}

static bool has_graph(const wits_solver* solver) {
    return solver && solver->wants_hints &&
           (solver->verdict == WITS_VERDICT_SOLVABLE || solver->verdict == WITS_VERDICT_UNSOLVABLE);
}

static bool has_state(const wits_solver* solver, int number) {
    return has_graph(solver) && number >= 0 && number < solver->state_count;
}

int wits_solver_find(const wits_solver* solver, const void* state) {
    if (!has_graph(solver) || !state) {
        return -1;
    }
    uint64_t words[WITS_MAX_STATE_WORDS];
    int count = solver->set.words;
    wits_state_from_bytes(solver->puzzle, words, state);
    return wits_state_in(&solver->set, wits_state_slot(&solver->set, words, count, wits_state_hash(words, count)));
}

bool wits_solver_state(const wits_solver* solver, int number, void* state) {
    if (!has_state(solver, number) || !state) {
        return false;
    }
    memcpy(state, wits_state_at(&solver->set, number), solver->puzzle->state_size);
    return true;
}

static wits_solver_edge edge_from(const wits_solver* solver, int state, int number) {
    wits_solver_edge edge = {WITS_CHUNK_ARRAY_ITEM(int, solver->edge_moves, number),
                             wits_edge_target(&solver->edges, number), wits_edge_cost(&solver->edges, number), false};
    double here = wits_distance_of(&solver->to_win, state);
    double there = wits_distance_of(&solver->to_win, edge.to);
    edge.is_best = there < here && wits_costs_are_equal(solver, here, there + edge.cost);
    return edge;
}

int wits_solver_edges(const wits_solver* solver, int number, wits_solver_edge* edges, int capacity) {
    if (!has_state(solver, number)) {
        return -1;
    }
    int first = wits_first_edge(&solver->edges, number);
    int count = wits_first_edge(&solver->edges, number + 1) - first;
    for (int i = 0; edges && i < count && i < capacity; i++) {
        edges[i] = edge_from(solver, number, first + i);
    }
    return count;
}

wits_hint_kind wits_solver_hint(const wits_solver* solver, const void* state, wits_hint* hint) {
    wits_hint unwanted;
    hint = hint ? hint : &unwanted;
    int number = wits_solver_find(solver, state);
    *hint = (wits_hint){-1, number < 0 ? INFINITY : wits_distance_of(&solver->to_win, number)};
    if (number < 0) {
        return solver && wits_puzzle_judge(solver->puzzle, state, NULL) == WITS_OUTCOME_LOST ? WITS_HINT_LOST
                                                                                             : WITS_HINT_UNKNOWN;
    }
    for (int i = wits_first_edge(&solver->edges, number);
         hint->move < 0 && i < wits_first_edge(&solver->edges, number + 1); i++) {
        wits_solver_edge edge = edge_from(solver, number, i);
        hint->move = edge.is_best ? edge.move : -1;
    }
    return hint->move >= 0               ? WITS_HINT_MOVE
           : wits_is_win(solver, number) ? WITS_HINT_WON
           : isinf(hint->distance)       ? WITS_HINT_DEAD_END
                                         : WITS_HINT_UNKNOWN;
}
