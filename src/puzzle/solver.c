// Creating a solver, and running its stages in turn.
#include "puzzle/solver.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/options.h"

enum {
    DEFAULT_MAX_STATES = 50000000
};

static const wits_solver_options default_solver = {
    .max_states = WITS_AUTO, .max_bytes = (size_t)1 << 31, .wants_hints = true};

void wits_solver_options_fill(wits_solver_options* options, size_t size) {
    wits_options_give(options, size, &default_solver, sizeof default_solver);
}

wits_solver* wits_solver_create(const wits_puzzle* puzzle, const wits_solver_options* options, wits_error* error) {
    wits_solver_options given = default_solver;
    if (wits_options_take(&given, sizeof given, options, "wits_solver_options", error)) {
        return NULL;
    }
    if (!puzzle || (given.max_states < 1 && given.max_states != WITS_AUTO)) {
        wits_fail(error, WITS_INVALID, "a solver needs a puzzle, and a max_states of 1 or more");
        return NULL;
    }
    wits_allocator allocator = wits_allocator_or_default(given.allocator);
    wits_solver* solver = WITS_NEW(&allocator, wits_solver, 1);
    uint64_t* start = WITS_NEW(&allocator, uint64_t, puzzle->words);
    if (!solver || !start) {
        wits_release(&allocator, solver);
        wits_release(&allocator, start);
        wits_fail_memory(error);
        return NULL;
    }
    *solver = (wits_solver){puzzle,
                            .max_states = given.max_states > 0 ? wits_mini(given.max_states, WITS_MAX_SET_STATES)
                                                               : DEFAULT_MAX_STATES,
                            .wants_hints = given.wants_hints,
                            .start = start,
                            .set = wits_state_set_of(puzzle->words),
                            .edges = wits_edges_empty(),
                            .edge_moves = wits_chunk_array_of(sizeof(int)),
                            .wins = wits_chunk_array_of(sizeof(bool)),
                            .first_win = -1,
                            .from_start = wits_distance_search_empty(),
                            .path_counts = wits_chunk_array_of(sizeof(uint64_t)),
                            .reversed = wits_edges_empty(),
                            .to_win = wits_distance_search_empty()};
    wits_budget_init(&solver->budget, &allocator, given.max_bytes);
    wits_state_from_bytes(puzzle, start, given.start ? given.start : puzzle->start);
    return solver;
}

static bool release_scratch(wits_solver* solver, int* work) {
    (void)work;
    const wits_allocator* allocator = &solver->budget.allocator;
    wits_memo_release(&solver->memo);
    wits_release(allocator, solver->live_moves.items);
    wits_release(allocator, solver->successors);
    wits_release(allocator, solver->successor_words);
    solver->live_moves.items = NULL;
    solver->successors = NULL;
    solver->successor_words = NULL;
    wits_distance_search_release(&solver->from_start, allocator);
    wits_chunk_array_release(&solver->path_counts, allocator);
    wits_edges_release(&solver->reversed, allocator);
    wits_chunk_array_release(&solver->to_win.order, allocator);
    return true;
}

static void release_graph(wits_solver* solver) {
    const wits_allocator* allocator = &solver->budget.allocator;
    release_scratch(solver, NULL);
    wits_state_set_release(&solver->set, allocator);
    wits_edges_release(&solver->edges, allocator);
    wits_chunk_array_release(&solver->edge_moves, allocator);
    wits_chunk_array_release(&solver->wins, allocator);
    wits_distance_search_release(&solver->to_win, allocator);
}

void wits_solver_destroy(wits_solver* solver) {
    if (solver) {
        release_graph(solver);
        wits_release(&solver->budget.allocator, solver->layer_ends.items);
        wits_release(&solver->budget.allocator, solver->was_legal);
        wits_release(&solver->budget.allocator, solver->path.items);
        wits_release(&solver->budget.parent, solver->start);
        wits_release(&solver->budget.parent, solver);
    }
}

static bool reverse_edges(wits_solver* solver, int* work) {
    return !solver->wants_hints ||
           wits_edges_reverse(&solver->edges, &solver->reversed, &solver->budget.allocator, &solver->progress, work);
}

static bool find_distances_to_wins(wits_solver* solver, int* work) {
    const wits_allocator* allocator = &solver->budget.allocator;
    wits_distance_search* search = &solver->to_win;
    for (; solver->wants_hints && *work > 0 && search->distances.count < solver->state_count; --*work) {
        if (!wits_distance_search_add_state(search, &solver->reversed, allocator,
                                            wits_is_win(solver, search->distances.count))) {
            return false;
        }
    }
    return wits_distance_search_run(search, &solver->reversed, allocator, work);
}

static void abort_search(wits_solver* solver) {
    if (!solver->failure.status && solver->budget.is_spent) {
        wits_fail(&solver->failure, WITS_TOO_LARGE, "the search needs more than %.6g MiB",
                  (double)solver->budget.limit / (1 << 20));
    } else if (!solver->failure.status) {
        wits_fail_memory(&solver->failure);
    }
    solver->verdict = WITS_VERDICT_UNKNOWN;
    release_graph(solver);
}

wits_verdict wits_solver_run(wits_solver* solver, int work, wits_error* error) {
    static bool (*const stages[])(wits_solver*, int*) = {wits_solver_explore,     wits_solver_find_distances,
                                                         wits_solver_count_paths, wits_solver_trace_path,
                                                         release_scratch,         reverse_edges,
                                                         find_distances_to_wins,  release_scratch};
    if (!solver) {
        wits_fail(error, WITS_INVALID, "there is no solver");
        return WITS_VERDICT_UNKNOWN;
    }
    bool is_endless = work == WITS_ALL_WORK;
    for (; solver->verdict == WITS_VERDICT_SEARCHING && work > 0; work = is_endless ? WITS_ALL_WORK : work) {
        if (!stages[solver->stage](solver, &work)) {
            abort_search(solver);
        } else if (work > 0) {
            solver->progress = 0;
            solver->verdict = ++solver->stage < WITS_COUNT_OF(stages) ? WITS_VERDICT_SEARCHING
                              : solver->first_win < 0                 ? WITS_VERDICT_UNSOLVABLE
                                                                      : WITS_VERDICT_SOLVABLE;
        }
    }
    if (error && solver->verdict == WITS_VERDICT_UNKNOWN) {
        *error = solver->failure;
    }
    return solver->verdict;
}

void wits_solver_cancel(wits_solver* solver) {
    if (solver && solver->verdict == WITS_VERDICT_SEARCHING) {
        wits_fail(&solver->failure, WITS_CANCELLED, "the search was cancelled");
        abort_search(solver);
    }
}
