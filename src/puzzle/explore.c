// Finds every state and edge, breadth first.
//
// The successors of several states are generated before any is looked up, so that their cache misses overlap.
#include "puzzle/solver.h"

#include "base/error.h"
#include "base/maths.h"

enum {
    BATCH = 64 // States, and about as many successors.
};

// Returns the state's number, -1 if it is a losing state, or -2 if the search must stop.
WITS_INLINE int find_or_add(wits_solver* solver, const uint64_t* state, int words, uint64_t hash) {
    const wits_allocator* allocator = &solver->budget.allocator;
    uint32_t* slot = wits_state_slot(&solver->set, state, words, hash);
    if (*slot) {
        return wits_state_in(&solver->set, slot);
    }
    wits_outcome outcome = wits_memo_judge(&solver->memo, state, words, &solver->failure);
    if (outcome >= WITS_OUTCOME_LOST) {
        return outcome == WITS_OUTCOME_LOST ? -1 : -2;
    }
    if (solver->state_count == solver->max_states) {
        wits_fail(&solver->failure, WITS_TOO_LARGE, "there are more than %d states", solver->max_states);
        return -2;
    }
    bool* is_win = wits_chunk_array_add(&solver->wins, allocator);
    if (!is_win || wits_state_put(&solver->set, allocator, slot, state, words, hash) < 0) {
        return -2;
    }
    if (outcome == WITS_OUTCOME_WON) {
        *is_win = true;
        solver->first_win = solver->first_win < 0 ? solver->state_count : solver->first_win;
    }
    return solver->state_count++;
}

static bool set_edge_cost(wits_solver* solver, double cost) {
    // Sums of fractions round differently in different orders.
    solver->tolerance = cost == floor(cost) ? solver->tolerance : 1e-12;
    return wits_edges_set_cost(&solver->edges, &solver->budget.allocator, cost);
}

WITS_INLINE bool add_edge(wits_solver* solver, const wits_successor* successor, const uint64_t* state, int words) {
    const wits_allocator* allocator = &solver->budget.allocator;
    int target = find_or_add(solver, state, words, successor->hash);
    if (target < 0) {
        return target == -1;
    }
    return wits_chunk_array_add_int(&solver->edges.targets, allocator, target) &&
           (!solver->wants_hints || wits_chunk_array_add_int(&solver->edge_moves, allocator, successor->move)) &&
           ((successor->cost == 1 && !solver->edges.costs.count) || set_edge_cost(solver, successor->cost));
}

// Appends to the `count` successors that are listed. Returns the new count, or -1 if a rule fails.
WITS_INLINE int list_successors(wits_solver* solver, const uint64_t* state, int words, int count) {
    solver->memo.has_board = false;
    for (int i = 0; i < solver->live_moves.count; i++) {
        wits_successor* successor = &solver->successors[count];
        uint64_t* next = &solver->successor_words[(ptrdiff_t)count * words];
        int move = solver->live_moves.items[i];
        wits_outcome outcome =
            wits_memo_move(&solver->memo, state, words, move, next, &successor->cost, &solver->failure);
        if (outcome == WITS_OUTCOME_GOING_ON) {
            successor->move = move;
            successor->hash = wits_state_hash(next, words);
            WITS_PREFETCH(&solver->set.slots[successor->hash & solver->set.mask]);
            solver->was_legal[move] = true;
            count++;
        } else if (outcome == WITS_OUTCOME_FAULT) {
            return -1;
        }
    }
    return count;
}

// Expands the next states, up to `most`. Returns how many, or -1 if the search must stop.
WITS_INLINE int expand_batch(wits_solver* solver, int most, int words) {
    int ends[BATCH];
    int states = 0;
    for (int count = 0; states < most && count < BATCH; states++) {
        count = ends[states] =
            list_successors(solver, wits_state_at(&solver->set, solver->edges.ends.count + states), words, count);
        if (count < 0) {
            return -1;
        }
    }
    for (int state = 0, i = 0; state < states; state++) {
        for (; i < ends[state]; i++) {
            if (!add_edge(solver, &solver->successors[i], &solver->successor_words[(ptrdiff_t)i * words], words)) {
                return -1;
            }
        }
        if (!wits_chunk_array_add_int(&solver->edges.ends, &solver->budget.allocator, solver->edges.targets.count)) {
            return -1;
        }
    }
    return states;
}

static int expand_small_states(wits_solver* solver, int most) {
    return expand_batch(solver, most, 1);
}

static int expand_any_states(wits_solver* solver, int most) {
    return expand_batch(solver, most, solver->set.words);
}

// Trying each move on the start state finds the moves that their arguments alone make illegal.
static bool list_live_moves(wits_solver* solver) {
    uint64_t next[WITS_MAX_STATE_WORDS];
    double cost = 0;
    for (int move = 0; move < solver->puzzle->move_count; move++) {
        if (wits_memo_learn_move(&solver->memo, solver->start, move, next, &cost, &solver->failure) ==
                WITS_OUTCOME_FAULT ||
            (!wits_memo_rules_out(&solver->memo, move) &&
             !WITS_PUSH(&solver->budget.allocator, solver->live_moves, move))) {
            return false;
        }
    }
    return true;
}

static bool begin_exploring(wits_solver* solver) {
    const wits_allocator* allocator = &solver->budget.allocator;
    int words = solver->set.words;
    solver->was_legal = WITS_NEW(allocator, bool, solver->puzzle->move_count);
    if (!solver->was_legal || !wits_memo_init(&solver->memo, solver->puzzle, allocator) ||
        !wits_state_set_reserve(&solver->set, allocator, 1)) {
        return false;
    }
    int start = find_or_add(solver, solver->start, words, wits_state_hash(solver->start, words));
    if (start < 0 || !list_live_moves(solver)) {
        return start == -1;
    }
    solver->successors = WITS_NEW(allocator, wits_successor, BATCH + solver->live_moves.count);
    solver->successor_words =
        wits_allocate(allocator, (size_t)BATCH + (size_t)solver->live_moves.count, (size_t)words * sizeof(uint64_t));
    return solver->successors && solver->successor_words && WITS_PUSH(allocator, solver->layer_ends, 1);
}

bool wits_solver_explore(wits_solver* solver, int* work) {
    const wits_allocator* allocator = &solver->budget.allocator;
    if (solver->progress++ == 0 && !begin_exploring(solver)) {
        return false;
    }
    while (*work > 0 && solver->edges.ends.count < solver->state_count) {
        int left_in_layer = solver->layer_ends.items[solver->layer_ends.count - 1] - solver->edges.ends.count;
        if (left_in_layer == 0 ? !WITS_PUSH(allocator, solver->layer_ends, solver->state_count)
                               : !wits_state_set_reserve(&solver->set, allocator, BATCH + solver->live_moves.count)) {
            return false;
        }
        int most = wits_mini(wits_mini(*work, BATCH), left_in_layer);
        int done = solver->set.indexed < solver->state_count ? wits_state_set_reindex(&solver->set, *work)
                   : solver->set.words == 1                  ? expand_small_states(solver, most)
                                                             : expand_any_states(solver, most);
        if (done < 0) {
            return false;
        }
        *work -= done;
    }
    return true;
}
