#include "api.h"

// Count from 0 to 6, in steps of 1 to 3.
static wits_puzzle* make_counting(void) {
    wits_puzzle_builder* builder = wits_puzzle_builder_create("counting", NULL);
    wits_puzzle_builder_at(builder, (wits_source){"counting.c", 1, 1});
    wits_puzzle_add_param(builder, "goal", "10");
    wits_puzzle_add_var(builder, "n", "0", "0", "goal");
    wits_puzzle_say(builder, WITS_PUZZLE_LABEL, "at {n}");
    wits_puzzle_say(builder, WITS_PUZZLE_WIN, "n == goal");
    wits_puzzle_add_move(builder, "add");
    wits_puzzle_add_argument(builder, "k", "1", "3");
    wits_puzzle_say(builder, WITS_PUZZLE_DO, "n += k");
    wits_puzzle_say(builder, WITS_PUZZLE_MOVE_LABEL, "+{k}");
    wits_puzzle_options options;
    wits_puzzle_options_init(&options);
    options.overrides = &(wits_override){.name = "goal", .number = 6};
    options.override_count = 1;
    wits_puzzle* puzzle = wits_puzzle_compile(builder, &options, NULL);
    wits_puzzle_builder_destroy(builder);
    return puzzle;
}

static void play_counting(const wits_puzzle* puzzle) {
    EXPECT_TEXT(wits_puzzle_title(puzzle), "counting");
    EXPECT(wits_puzzle_move_count(puzzle) == 3 && wits_puzzle_var_count(puzzle) == 1);
    int move = wits_puzzle_find_move(puzzle, "add", (int[]){2}, 1, NULL);
    EXPECT_TEXT(wits_puzzle_move_name(puzzle, move), "add");
    EXPECT_TEXT(wits_puzzle_argument_name(puzzle, move, 0), "k");
    EXPECT(wits_puzzle_argument_count(puzzle, move) == 1 && wits_puzzle_argument(puzzle, move, 0) == 2);
    int n = wits_puzzle_find_var(puzzle, "n", NULL);
    EXPECT_TEXT(wits_puzzle_var_name(puzzle, n), "n");
    EXPECT(wits_puzzle_var_type(puzzle, n) == WITS_INT && wits_puzzle_var_length(puzzle, n) == 0);

    unsigned char state[WITS_MAX_PUZZLE_STATE_SIZE];
    char label[16];
    EXPECT(wits_puzzle_state_size(puzzle) > 0);
    wits_puzzle_start(puzzle, state);
    EXPECT(wits_puzzle_judge(puzzle, state, NULL) == WITS_OUTCOME_GOING_ON);
    EXPECT_OK(wits_puzzle_set(puzzle, state, n, 0, 4, NULL));
    EXPECT(wits_puzzle_state_label(puzzle, state, label, sizeof label) == 4 && is_text(label, "at 4"));
    EXPECT(wits_puzzle_move_label(puzzle, state, move, label, sizeof label) == 2 && is_text(label, "+2"));
    EXPECT(wits_puzzle_play(puzzle, state, move, NULL) == WITS_OUTCOME_WON);
    EXPECT(wits_puzzle_get(puzzle, state, n, 0) == 6);
}

static void solve_counting(const wits_puzzle* puzzle) {
    wits_solver_options options;
    wits_solver_options_init(&options);
    options.max_states = 100;
    wits_solver* solver = wits_solver_create(puzzle, &options, NULL);
    EXPECT(wits_solver_run(solver, WITS_ALL_WORK, NULL) == WITS_VERDICT_SOLVABLE);
    EXPECT(wits_solver_state_count(solver) == 7);
    EXPECT(wits_solver_layer_count(solver) == 3 && wits_solver_layer_size(solver, 1) == 3);
    const wits_solution* solution = wits_solver_solution(solver);
    EXPECT(solution->cost == 2 && solution->count == 1 && solution->move_count == 2);

    unsigned char state[WITS_MAX_PUZZLE_STATE_SIZE];
    EXPECT(wits_solver_state(solver, 0, state) && wits_solver_find(solver, state) == 0);
    wits_hint hint;
    EXPECT(wits_solver_hint(solver, state, &hint) == WITS_HINT_MOVE && hint.move == solution->moves[0]);
    wits_solver_edge edges[3];
    EXPECT(wits_solver_edges(solver, 0, edges, 3) == 3 && edges[2].is_best);
    wits_solver_destroy(solver);

    solver = wits_solver_create(puzzle, NULL, NULL);
    wits_solver_cancel(solver);
    wits_error error;
    EXPECT(wits_solver_run(solver, 1, &error) == WITS_VERDICT_UNKNOWN && error.status == WITS_CANCELLED);
    wits_solver_destroy(solver);
}

static bool double_it(void* state, int move, double* cost, void* context) {
    (void)move, (void)context;
    *cost = 2;
    return (*(unsigned char*)state *= 2) != 0;
}

static wits_outcome is_five(const void* state, void* context) {
    (void)context;
    return *(const unsigned char*)state == 5 ? WITS_OUTCOME_WON : WITS_OUTCOME_GOING_ON;
}

static void check_own_rules(void) {
    wits_puzzle_rules rules;
    wits_puzzle_rules_init(&rules);
    rules.state_size = 1;
    rules.start = &(unsigned char){1};
    rules.move_count = 1;
    rules.move = double_it;
    rules.judge = is_five;
    wits_puzzle* puzzle = wits_puzzle_from_rules(&rules, NULL, NULL);
    wits_check* check = wits_check_puzzle(puzzle, NULL, NULL);
    EXPECT(wits_check_count(check) == 1 && wits_check_finding(check, 0)->kind == WITS_FINDING_UNSOLVABLE);
    wits_check_destroy(check);
    wits_puzzle_destroy(puzzle);
}

void use_puzzles(void) {
    wits_puzzle* puzzle = make_counting();
    play_counting(puzzle);
    solve_counting(puzzle);
    wits_puzzle_destroy(puzzle);
    check_own_rules();
}
