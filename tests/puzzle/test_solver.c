// Solutions, hints and budgets.
#include "support/chart/puzzles.h"

#include "base/core.h"
#include "base/random.h"

#include <math.h>
#include <string.h>

TEST(the_shipped_puzzles_have_their_known_answers) {
    static const struct {
        const char* name;
        int states, cost, count;
    } cases[] = {{"priests_and_devils", 16, 11, 4},
                 {"bridge_and_torch", 30, 17, 2},
                 {"water_jugs", 16, 7, 1},
                 {"peg_triangle", 3016, 13, 29760}};
    for (int i = 0; i < WITS_COUNT_OF(cases); i++) {
        wits_puzzle* puzzle = shipped_puzzle(cases[i].name);
        wits_solver* solver = solve_as(puzzle, WITS_VERDICT_SOLVABLE);
        const wits_solution* solution = wits_solver_solution(solver);
        assert_int_equal(wits_solver_state_count(solver), cases[i].states);
        assert_near(solution->cost, cases[i].cost, 0);
        assert_int_equal(solution->count, cases[i].count);
        position state = start_of(puzzle);
        for (int move = 0; move < solution->move_count; move++) {
            assert_int_equal(wits_puzzle_play(puzzle, &state, solution->moves[move], NULL),
                             move + 1 < solution->move_count ? WITS_OUTCOME_GOING_ON : WITS_OUTCOME_WON);
        }
        wits_solver_destroy(solver);
        wits_puzzle_destroy(puzzle);
    }
}

// Checks a state's edges by playing every move, and its distance against its successors'. True for a dead end.
static bool assert_state_agrees(const wits_puzzle* puzzle, const wits_solver* solver, int number) {
    position state = {{0}};
    assert_true(wits_solver_state(solver, number, &state));
    wits_solver_edge edges[128];
    int count = wits_solver_edges(solver, number, edges, WITS_COUNT_OF(edges));
    wits_hint hint;
    wits_hint_kind kind = wits_solver_hint(solver, &state, &hint);
    double least = wits_puzzle_judge(puzzle, &state, NULL) == WITS_OUTCOME_WON ? 0 : INFINITY;
    int edge = 0;
    for (int move = 0; move < wits_puzzle_move_count(puzzle); move++) {
        position next = state;
        wits_hint onward;
        if (wits_puzzle_play(puzzle, &next, move, NULL) <= WITS_OUTCOME_WON) {
            assert_in_range(edge, 0, count - 1);
            assert_int_equal(edges[edge].move, move);
            assert_int_equal(edges[edge].to, wits_solver_find(solver, &next));
            wits_solver_hint(solver, &next, &onward);
            double through = onward.distance + edges[edge++].cost;
            least = fmin(least, through);
            assert_true(move != hint.move || (onward.distance < hint.distance && through == hint.distance));
        }
    }
    assert_int_equal(edge, count);
    assert_true(hint.distance == least);
    assert_int_equal(kind, least == 0 ? WITS_HINT_WON : isinf(least) ? WITS_HINT_DEAD_END : WITS_HINT_MOVE);
    assert_int_equal(hint.move >= 0, kind == WITS_HINT_MOVE);
    return kind == WITS_HINT_DEAD_END;
}

static int count_dead_ends(wits_puzzle* puzzle) {
    wits_solver* solver = solve_as(puzzle, WITS_VERDICT_SOLVABLE);
    int count = 0;
    for (int number = 0; number < wits_solver_state_count(solver); number++) {
        count += assert_state_agrees(puzzle, solver, number);
    }
    wits_solver_destroy(solver);
    wits_puzzle_destroy(puzzle);
    return count;
}

TEST(every_hint_lowers_the_distance_and_a_dead_end_is_called_one) {
    assert_int_equal(count_dead_ends(shipped_puzzle("priests_and_devils")), 0);
    assert_int_equal(count_dead_ends(shipped_puzzle("bridge_and_torch")), 0);
    assert_int_equal(count_dead_ends(shipped_puzzle("water_jugs")), 0);
    assert_in_range(count_dead_ends(shipped_puzzle("peg_triangle")), 2000, 3015);
}

TEST(states_of_several_words_and_wide_values_agree_with_playing) {
    assert_int_not_equal(count_dead_ends(make_puzzle(
                             "vars:\n  wide: {size: 5, range: [-1000000000, 1000000000], start: index * 1000}\n"
                             "  at: {range: [0, 4], start: 0}\n  turns: {range: [0, 6], start: 0}\n"
                             "moves:\n  swap:\n    for: {k: [0, 4]}\n    when: k != at\n    cost: 0.5 + abs(k - at)\n"
                             "    do: ['wide[k] += wide[at]', 'wide[at] = -wide[at]', at = k, turns += 1]\n"
                             "lose: wide[2] < -4000\nwin: wide[0] == 3000\n")),
                         0);
}

TEST(a_hint_knows_lost_and_foreign_states) {
    wits_puzzle* puzzle =
        make_puzzle("vars: {n: {range: [0, 9], start: 0}}\nmoves: {add: {do: n += 2}}\nwin: n == 4\nlose: n == 7\n");
    wits_solver* solver = solve_as(puzzle, WITS_VERDICT_SOLVABLE);
    static const wits_hint_kind kinds[] = {WITS_HINT_MOVE, WITS_HINT_UNKNOWN, WITS_HINT_MOVE,     WITS_HINT_UNKNOWN,
                                           WITS_HINT_WON,  WITS_HINT_UNKNOWN, WITS_HINT_DEAD_END, WITS_HINT_LOST};
    for (int n = 0; n < WITS_COUNT_OF(kinds); n++) {
        position state = start_of(puzzle);
        wits_puzzle_set(puzzle, &state, 0, 0, n, NULL);
        assert_int_equal(wits_solver_hint(solver, &state, NULL), kinds[n]);
    }
    wits_solver_destroy(solver);
    wits_puzzle_destroy(puzzle);
}

TEST(asking_for_a_hint_changes_nothing) {
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    wits_solver_options options;
    wits_solver_options_init(&options);
    options.allocator = &counter.allocator;
    wits_puzzle* puzzle = shipped_puzzle("priests_and_devils");
    wits_solver* solver = wits_solver_create(puzzle, &options, NULL);
    assert_int_equal(wits_solver_run(solver, WITS_ALL_WORK, NULL), WITS_VERDICT_SOLVABLE);
    int calls = counter.calls;
    position state = start_of(puzzle);
    wits_hint first;
    wits_hint second;
    assert_int_equal(wits_solver_hint(solver, &state, &first), WITS_HINT_MOVE);
    assert_int_equal(wits_solver_hint(solver, &state, &second), WITS_HINT_MOVE);
    assert_int_equal(first.move, second.move);
    assert_near(second.distance, 11, 0);
    assert_string_equal(label_of(puzzle, &state), "3P3DB");
    assert_int_equal(counter.calls, calls);
    wits_solver_destroy(solver);
    wits_puzzle_destroy(puzzle);
}

static wits_status status_within(const wits_puzzle* puzzle, int max_states, size_t max_bytes, wits_verdict verdict) {
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    wits_solver_options options;
    wits_solver_options_init(&options);
    options.allocator = &counter.allocator;
    options.max_states = max_states;
    options.max_bytes = max_bytes;
    wits_solver* solver = wits_solver_create(puzzle, &options, NULL);
    size_t own_bytes = counter.live_bytes;
    wits_error error = {0};
    while (wits_solver_run(solver, 100, &error) == WITS_VERDICT_SEARCHING) {
        assert_in_range(counter.live_bytes, 0, own_bytes + max_bytes);
    }
    position state = start_of(puzzle);
    assert_int_equal(wits_solver_run(solver, 1, NULL), verdict);
    assert_int_equal(wits_solver_hint(solver, &state, NULL),
                     verdict == WITS_VERDICT_UNKNOWN ? WITS_HINT_UNKNOWN : WITS_HINT_DEAD_END);
    assert_null(wits_solver_solution(solver));
    wits_solver_destroy(solver);
    return error.status;
}

TEST(out_of_budget_is_unknown_and_never_unsolvable) {
    wits_puzzle* puzzle =
        make_puzzle("vars: {n: {range: [1, 50000], start: 1}}\nmoves: {add: {do: n += 1}}\nwin: n == 0\n");
    assert_int_equal(status_within(puzzle, 50000, 1 << 26, WITS_VERDICT_UNSOLVABLE), WITS_OK);
    assert_int_equal(status_within(puzzle, 49999, 1 << 26, WITS_VERDICT_UNKNOWN), WITS_TOO_LARGE);
    assert_int_equal(status_within(puzzle, 50000, 1 << 20, WITS_VERDICT_UNKNOWN), WITS_TOO_LARGE);
    wits_puzzle_destroy(puzzle);
}

TEST(a_search_can_be_cancelled) {
    wits_puzzle* puzzle = shipped_puzzle("sliding_tiles");
    wits_solver* solver = wits_solver_create(puzzle, NULL, NULL);
    assert_int_equal(wits_solver_run(solver, 500, NULL), WITS_VERDICT_SEARCHING);
    assert_in_range(wits_solver_state_count(solver), 100, 2000);
    wits_solver_cancel(solver);
    wits_error error;
    assert_int_equal(wits_solver_run(solver, WITS_ALL_WORK, &error), WITS_VERDICT_UNKNOWN);
    assert_int_equal(error.status, WITS_CANCELLED);
    wits_solver_destroy(solver);
    wits_puzzle_destroy(puzzle);
}

enum {
    PLACES = 40,
    EXITS = 3,
};

// A game's own rules: a random one-way graph, whose state is one byte.
typedef struct maze {
    int to[PLACES][EXITS]; // Or -1.
    double costs[PLACES][EXITS];
    wits_outcome outcomes[PLACES];
} maze;

static bool move_in_maze(void* state, int move, double* cost, void* context) {
    const maze* self = context;
    uint8_t* place = state;
    int to = self->to[*place][move];
    *cost = self->costs[*place][move];
    *place = (uint8_t)to;
    return to >= 0;
}

static wits_outcome judge_in_maze(const void* state, void* context) {
    return ((const maze*)context)->outcomes[*(const uint8_t*)state];
}

static wits_puzzle* random_maze(maze* self, uint64_t seed) {
    wits_random random = wits_random_stream(seed, 0);
    for (int place = 0; place < PLACES; place++) {
        uint32_t roll = place ? wits_random_below(&random, 16) : 15;
        self->outcomes[place] = roll == 0 ? WITS_OUTCOME_WON : roll < 3 ? WITS_OUTCOME_LOST : WITS_OUTCOME_GOING_ON;
        for (int move = 0; move < EXITS; move++) {
            self->to[place][move] = wits_random_below(&random, 4) ? (int)wits_random_below(&random, PLACES) : -1;
            self->costs[place][move] = seed % 2 ? 1 : 0.5 * (1 + wits_random_below(&random, 3));
        }
    }
    wits_puzzle_rules rules;
    wits_puzzle_rules_init(&rules);
    rules.state_size = 1;
    rules.start = &(uint8_t){0};
    rules.move_count = EXITS;
    rules.move = move_in_maze;
    rules.judge = judge_in_maze;
    rules.context = self;
    return wits_puzzle_from_rules(&rules, NULL, NULL);
}

// The start's distance to a win and its number of shortest paths, by Bellman-Ford.
static double relax_maze(const maze* self, uint64_t* count) {
    double distances[PLACES];
    uint64_t ways[PLACES] = {0};
    for (int pass = 0; pass <= 2 * PLACES; pass++) {
        for (int place = 0; place < PLACES; place++) {
            double best = self->outcomes[place] == WITS_OUTCOME_WON ? 0 : INFINITY;
            uint64_t best_ways = best == 0;
            for (int move = 0; pass > 0 && self->outcomes[place] == WITS_OUTCOME_GOING_ON && move < EXITS; move++) {
                int to = self->to[place][move];
                double through = to < 0 ? INFINITY : distances[to] + self->costs[place][move];
                best_ways = (through < best ? 0 : best_ways) + (to >= 0 && through <= best ? ways[to] : 0);
                best = fmin(best, through);
            }
            distances[place] = best;
            ways[place] = best_ways;
        }
    }
    *count = ways[0];
    return distances[0];
}

TEST(a_games_own_rules_are_solved_alike_in_slices_of_any_size) {
    int solvable = 0;
    for (uint64_t seed = 1; seed <= 300; seed++) {
        maze self;
        wits_puzzle* puzzle = random_maze(&self, seed);
        uint64_t count = 0;
        double distance = relax_maze(&self, &count);
        wits_solver* whole = solve_as(puzzle, isinf(distance) ? WITS_VERDICT_UNSOLVABLE : WITS_VERDICT_SOLVABLE);
        wits_solver* sliced = wits_solver_create(puzzle, NULL, NULL);
        while (wits_solver_run(sliced, 1 + (int)(seed % 5), NULL) == WITS_VERDICT_SEARCHING) {
        }
        for (int number = 0; number < wits_solver_state_count(whole); number++) {
            assert_state_agrees(puzzle, sliced, number);
        }
        const wits_solution* solution = wits_solver_solution(sliced);
        if (!isinf(distance)) {
            solvable++;
            assert_near(solution->cost, distance, 0);
            assert_int_equal(solution->count, count);
            assert_memory_equal(solution->moves, wits_solver_solution(whole)->moves,
                                (size_t)solution->move_count * sizeof(int));
        }
        wits_solver_destroy(sliced);
        wits_solver_destroy(whole);
        wits_puzzle_destroy(puzzle);
    }
    assert_in_range(solvable, 100, 290);
}

TEST(costs_that_differ_only_by_rounding_are_equal) {
    wits_puzzle* puzzle = make_puzzle("vars: {n: {range: [0, 3], start: 0}}\nmoves: {add: {for: {k: [1, 3]}, cost: 0.1 "
                                      "* k, do: n += k}}\nwin: n == 3\n");
    wits_solver* solver = solve_as(puzzle, WITS_VERDICT_SOLVABLE);
    assert_int_equal(wits_solver_solution(solver)->count, 4);
    wits_solver_destroy(solver);
    wits_puzzle_destroy(puzzle);
}

TEST(a_small_cost_counts_beside_a_large_one) {
    wits_puzzle* puzzle =
        make_puzzle("vars: {n: {range: [0, 2], start: 0}}\nmoves:\n  far: {when: n == 0, do: n = 1, cost: 100000.5}\n"
                    "  near: {for: {k: [1, 2]}, when: n == 1, do: n = 2, cost: 0.002 / k}\nwin: n == 2\n");
    wits_solver* solver = solve_as(puzzle, WITS_VERDICT_SOLVABLE);
    assert_int_equal(wits_solver_solution(solver)->count, 1);
    assert_int_equal(wits_solver_solution(solver)->moves[1], 2);
    assert_near(wits_solver_solution(solver)->cost, 100000.501, 1e-9);
    wits_solver_destroy(solver);
    wits_puzzle_destroy(puzzle);
}

TEST(the_count_of_solutions_does_not_wrap) {
    wits_puzzle* puzzle = make_puzzle(
        "vars: {n: {range: [0, 70], start: 0}}\nmoves: {add: {for: {hand: [0, 1]}, do: n += 1}}\nwin: n == 70\n");
    wits_solver* solver = solve_as(puzzle, WITS_VERDICT_SOLVABLE);
    assert_true(wits_solver_solution(solver)->count == UINT64_MAX);
    wits_solver_destroy(solver);
    wits_puzzle_destroy(puzzle);
}

TEST(any_allocation_may_fail) {
    wits_puzzle* puzzle = shipped_puzzle("bridge_and_torch");
    counting_allocator counter = {.calls = 1};
    for (int refused = 1; refused <= counter.calls + 1; refused++) {
        counting_allocator_init(&counter, refused);
        wits_solver_options options;
        wits_solver_options_init(&options);
        options.allocator = &counter.allocator;
        wits_error error;
        wits_solver* solver = wits_solver_create(puzzle, &options, &error);
        wits_verdict verdict = solver ? wits_solver_run(solver, WITS_ALL_WORK, &error) : WITS_VERDICT_UNKNOWN;
        if (verdict == WITS_VERDICT_SOLVABLE) {
            assert_near(wits_solver_solution(solver)->cost, 17, 0);
        } else {
            assert_int_equal(verdict, WITS_VERDICT_UNKNOWN);
            assert_int_equal(error.status, WITS_NO_MEMORY);
            assert_true(counter.calls >= refused);
        }
        wits_solver_destroy(solver);
        assert_int_equal(counter.live_bytes, 0);
    }
    wits_puzzle_destroy(puzzle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shipped_puzzles_have_their_known_answers),
        cmocka_unit_test(every_hint_lowers_the_distance_and_a_dead_end_is_called_one),
        cmocka_unit_test(states_of_several_words_and_wide_values_agree_with_playing),
        cmocka_unit_test(a_hint_knows_lost_and_foreign_states),
        cmocka_unit_test(asking_for_a_hint_changes_nothing),
        cmocka_unit_test(out_of_budget_is_unknown_and_never_unsolvable),
        cmocka_unit_test(a_search_can_be_cancelled),
        cmocka_unit_test(a_games_own_rules_are_solved_alike_in_slices_of_any_size),
        cmocka_unit_test(costs_that_differ_only_by_rounding_are_equal),
        cmocka_unit_test(a_small_cost_counts_beside_a_large_one),
        cmocka_unit_test(the_count_of_solutions_does_not_wrap),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
