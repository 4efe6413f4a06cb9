// The shortest paths from the start to a win: their cost, their number, and one of them.
//
// An edge is tight if it lies on a shortest path to its target. Paths are counted backwards from the nearest wins: a
// state's count is the sum of the counts of its tight edges' targets.
#include "puzzle/solver.h"

#include "base/error.h"

static bool has_costs(const wits_solver* solver) {
    return solver->edges.costs.count > 0;
}

bool wits_solver_find_distances(wits_solver* solver, int* work) {
    const wits_allocator* allocator = &solver->budget.allocator;
    wits_distance_search* search = &solver->from_start;
    if (solver->first_win < 0) {
        return true;
    }
    for (; *work > 0 && solver->path_counts.count < solver->state_count; --*work) {
        if ((has_costs(solver) &&
             !wits_distance_search_add_state(search, &solver->edges, allocator, solver->path_counts.count == 0)) ||
            !wits_chunk_array_add(&solver->path_counts, allocator)) {
            return false;
        }
    }
    if (!has_costs(solver)) {
        while (solver->layer_ends.items[solver->layer] <= solver->first_win) {
            solver->layer++;
        }
        solver->solution.cost = solver->layer;
        return true;
    }
    if (!wits_distance_search_run(search, &solver->edges, allocator, work)) {
        return false;
    }
    while (*work > 0 && !wits_is_win(solver, WITS_CHUNK_ARRAY_ITEM(int, search->order, (int)solver->progress))) {
        solver->progress++;
        --*work;
    }
    if (*work > 0) {
        solver->solution.cost =
            wits_distance_of(search, WITS_CHUNK_ARRAY_ITEM(int, search->order, (int)solver->progress));
    }
    return true;
}

static uint64_t path_count_from(const wits_solver* solver, int state) {
    return WITS_CHUNK_ARRAY_ITEM(uint64_t, solver->path_counts, state);
}

// When all edges cost 1, `solver->layer` must be the state's layer.
static bool is_tight(const wits_solver* solver, int state, int edge) {
    int target = wits_edge_target(&solver->edges, edge);
    if (!has_costs(solver)) {
        return target >= solver->layer_ends.items[solver->layer];
    }
    double here = wits_distance_of(&solver->from_start, state);
    double there = wits_distance_of(&solver->from_start, target);
    return there > here && wits_costs_are_equal(solver, there, here + wits_edge_cost(&solver->edges, edge));
}

static uint64_t count_paths_from(const wits_solver* solver, int state, double distance) {
    if (wits_is_win(solver, state)) {
        return wits_costs_are_equal(solver, solver->solution.cost, distance);
    }
    uint64_t paths = 0;
    for (int edge = wits_first_edge(&solver->edges, state), end = wits_first_edge(&solver->edges, state + 1);
         edge < end; edge++) {
        uint64_t more = path_count_from(solver, wits_edge_target(&solver->edges, edge));
        if (more && is_tight(solver, state, edge)) {
            paths = more > UINT64_MAX - paths ? UINT64_MAX : paths + more;
        }
    }
    return paths;
}

bool wits_solver_count_paths(wits_solver* solver, int* work) {
    int count = solver->first_win < 0 ? 0
                : has_costs(solver)   ? solver->state_count
                                      : solver->layer_ends.items[(int)solver->solution.cost];
    for (; *work > 0 && solver->progress < count; --*work, solver->progress++) {
        int place = count - 1 - (int)solver->progress;
        int state = has_costs(solver) ? WITS_CHUNK_ARRAY_ITEM(int, solver->from_start.order, place) : place;
        if (solver->layer > 0 && state < solver->layer_ends.items[solver->layer - 1]) {
            solver->layer--;
        }
        double distance = has_costs(solver) ? wits_distance_of(&solver->from_start, state) : solver->layer;
        WITS_CHUNK_ARRAY_ITEM(uint64_t, solver->path_counts, state) = count_paths_from(solver, state, distance);
    }
    return true;
}

// Edges store their moves only for hints, so this runs the rules again. -1 if the rules give a different result.
static int move_of_edge(wits_solver* solver, int state, int edge) {
    uint64_t next[WITS_MAX_STATE_WORDS];
    const uint64_t* target = wits_state_at(&solver->set, wits_edge_target(&solver->edges, edge));
    solver->memo.has_board = false;
    for (int i = 0; i < solver->live_moves.count; i++) {
        double cost = 0;
        int move = solver->live_moves.items[i];
        if (wits_memo_move(&solver->memo, wits_state_at(&solver->set, state), solver->set.words, move, next, &cost,
                           NULL) == WITS_OUTCOME_GOING_ON &&
            cost == wits_edge_cost(&solver->edges, edge) && memcmp(next, target, solver->puzzle->state_size) == 0) {
            return move;
        }
    }
    return -1;
}

// `progress` is the state that the path has come to.
bool wits_solver_trace_path(wits_solver* solver, int* work) {
    for (; solver->first_win >= 0 && *work > 0 && !wits_is_win(solver, (int)solver->progress); --*work) {
        int state = (int)solver->progress;
        int edge = wits_first_edge(&solver->edges, state);
        int end = wits_first_edge(&solver->edges, state + 1);
        solver->layer = solver->path.count;
        while (edge < end &&
               (!path_count_from(solver, wits_edge_target(&solver->edges, edge)) || !is_tight(solver, state, edge))) {
            edge++;
        }
        int move = edge < end ? move_of_edge(solver, state, edge) : -1;
        if (move < 0) {
            return !wits_fail(&solver->failure, WITS_FAILED, "%s",
                              edge < end ? "the rules gave two answers for one move from one state"
                                         : "the costs differ too widely to be added up");
        }
        if (!WITS_PUSH(&solver->budget.allocator, solver->path, move)) {
            return false;
        }
        solver->progress = wits_edge_target(&solver->edges, edge);
    }
    solver->solution.count = solver->first_win < 0 ? 0 : path_count_from(solver, 0);
    solver->solution.move_count = solver->path.count;
    solver->solution.moves = solver->path.items;
    return true;
}
