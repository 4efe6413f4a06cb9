// Wrong arguments for puzzles, solvers, waves and pools.
#include "support/misuse.h"

static wits_puzzle_builder* describe_counting(void) {
    wits_puzzle_builder* builder = wits_puzzle_builder_create("counting", NULL);
    wits_puzzle_add_var(builder, "n", "0", "0", "6");
    wits_puzzle_say(builder, WITS_PUZZLE_WIN, "n == 6");
    wits_puzzle_add_move(builder, "add");
    wits_puzzle_add_argument(builder, "k", "1", "3");
    wits_puzzle_say(builder, WITS_PUZZLE_DO, "n += k");
    return builder;
}

static wits_puzzle* compile_once(wits_puzzle_builder* builder, const wits_puzzle_options* options, wits_error* error) {
    wits_puzzle* puzzle = wits_puzzle_compile(builder, options, error);
    wits_puzzle_builder_destroy(builder);
    return puzzle;
}

#define assert_spoils_puzzle(call)                               \
    do {                                                         \
        wits_puzzle_builder* builder = describe_counting();      \
        call;                                                    \
        assert_nothing(compile_once(builder, NULL, &complaint)); \
    } while (0)

TEST(puzzle_builders) {
    wits_puzzle_builder_at(NULL, (wits_source){0});
    wits_puzzle_add_param(NULL, "a", "1");
    wits_puzzle_add_var(NULL, "a", "0", "0", "1");
    wits_puzzle_add_move(NULL, "a");
    wits_puzzle_add_argument(NULL, "a", "0", "1");
    wits_puzzle_say(NULL, WITS_PUZZLE_WIN, "true");
    assert_nothing(compile_once(NULL, NULL, &complaint));
    assert_nothing(compile_once(wits_puzzle_builder_create(NULL, NULL), NULL, &complaint));
    assert_spoils_puzzle(wits_puzzle_add_param(builder, NULL, "1"));
    assert_spoils_puzzle(wits_puzzle_add_param(builder, "a", NULL));
    assert_spoils_puzzle(wits_puzzle_add_var(builder, NULL, NULL, NULL, NULL));
    assert_spoils_puzzle(wits_puzzle_add_move(builder, NULL));
    assert_spoils_puzzle(wits_puzzle_add_argument(builder, NULL, NULL, NULL));
    assert_spoils_puzzle(wits_puzzle_add_argument(builder, "j", NULL, NULL));
    EACH_BAD_NUMBER (n) {
        assert_spoils_puzzle(wits_puzzle_say(builder, (wits_puzzle_key)n, "true"));
    }
    assert_nothing(compile_once(describe_counting(), BLANK_OPTIONS, &complaint));
    EACH_OF (int, count, -1, 1) {
        wits_puzzle_options options;
        wits_puzzle_options_init(&options);
        options.override_count = count;
        assert_nothing(compile_once(describe_counting(), &options, &complaint));
        options.overrides = &(wits_override){0};
        assert_nothing(compile_once(describe_counting(), &options, &complaint));
    }
}

static bool move_at_no_cost(void* state, int move, double* cost, void* context) {
    (void)move, (void)context;
    ++*(char*)state;
    *cost = NAN;
    return true;
}

static wits_outcome never_win(const void* state, void* context) {
    (void)state, (void)context;
    return WITS_OUTCOME_GOING_ON;
}

TEST(a_games_own_rules) {
    assert_nothing(wits_puzzle_from_rules(NULL, NULL, &complaint));
    assert_nothing(wits_puzzle_from_rules(BLANK_OPTIONS, NULL, &complaint));
    wits_puzzle_rules rules;
    wits_puzzle_rules_init(&rules);
    assert_nothing(wits_puzzle_from_rules(&rules, NULL, &complaint));
    rules = (wits_puzzle_rules){rules.size, NULL, SIZE_MAX, "", 1, move_at_no_cost, never_win, NULL};
    assert_nothing(wits_puzzle_from_rules(&rules, NULL, &complaint));
    rules.state_size = 1;
    EACH_BAD_NUMBER (n) {
        rules.move_count = n;
        assert_nothing(wits_puzzle_from_rules(&rules, NULL, &complaint));
    }
    rules.move_count = 1;
    wits_puzzle* puzzle = wits_puzzle_from_rules(&rules, NULL, NULL);
    wits_solver* solver = wits_solver_create(puzzle, NULL, NULL);
    assert_int_equal(wits_solver_run(solver, WITS_ALL_WORK, NULL), WITS_VERDICT_UNKNOWN);
    wits_solver_destroy(solver);
    wits_puzzle_destroy(puzzle);
}

static void ask_for_no_move_or_var(const wits_puzzle* puzzle, void* state, int n) {
    char text[8];
    assert_int_equal(wits_puzzle_play(puzzle, state, n, NULL), puzzle ? WITS_OUTCOME_ILLEGAL : WITS_OUTCOME_FAULT);
    assert_nothing(wits_puzzle_move_name(puzzle, n) || wits_puzzle_argument_count(puzzle, n));
    assert_nothing(wits_puzzle_argument_name(puzzle, n, 0) || wits_puzzle_argument_name(puzzle, 0, n));
    assert_nothing(wits_puzzle_argument(puzzle, n, 0) || wits_puzzle_argument(puzzle, 0, n));
    assert_nothing(wits_puzzle_var_name(puzzle, n) || wits_puzzle_var_type(puzzle, n) ||
                   wits_puzzle_var_length(puzzle, n));
    assert_nothing(wits_puzzle_get(puzzle, state, n, 0) || wits_puzzle_get(puzzle, state, 0, n));
    assert_nothing(wits_puzzle_move_label(puzzle, state, n, text, sizeof text));
    assert_refused(WITS_INVALID, wits_puzzle_set(puzzle, state, n, 0, 0, &complaint));
    assert_refused(WITS_INVALID, wits_puzzle_set(puzzle, state, 0, n, 0, &complaint));
    assert_refused(WITS_INVALID, wits_puzzle_set(puzzle, state, 0, 0, n, &complaint));
    assert_minus_one(wits_puzzle_find_move(puzzle, "add", &n, 1, &complaint));
    assert_minus_one(wits_puzzle_find_move(puzzle, "add", (int[]){1}, n, &complaint));
}

TEST(puzzles) {
    wits_puzzle* puzzle = compile_once(describe_counting(), NULL, NULL);
    char state[WITS_MAX_PUZZLE_STATE_SIZE];
    char text[8];
    wits_puzzle_start(puzzle, state);
    wits_puzzle_start(NULL, state);
    wits_puzzle_start(puzzle, NULL);
    ask_for_no_move_or_var(NULL, state, 0);
    EACH_BAD_NUMBER (n) {
        ask_for_no_move_or_var(puzzle, state, n);
    }
    assert_nothing(wits_puzzle_title(NULL) || wits_puzzle_state_size(NULL) || wits_puzzle_move_count(NULL));
    assert_nothing(wits_puzzle_var_count(NULL) || wits_puzzle_get(puzzle, NULL, 0, 0));
    assert_nothing(wits_puzzle_play(puzzle, NULL, 0, &complaint) != WITS_OUTCOME_FAULT);
    assert_nothing(wits_puzzle_judge(puzzle, NULL, &complaint) != WITS_OUTCOME_FAULT);
    assert_nothing(wits_puzzle_judge(NULL, state, &complaint) != WITS_OUTCOME_FAULT);
    assert_minus_one(wits_puzzle_find_move(puzzle, NULL, NULL, 0, &complaint));
    assert_minus_one(wits_puzzle_find_move(puzzle, "add", NULL, 1, &complaint));
    assert_minus_one(wits_puzzle_find_var(puzzle, NULL, &complaint));
    assert_minus_one(wits_puzzle_find_var(NULL, "n", &complaint));
    assert_refused(WITS_INVALID, wits_puzzle_set(puzzle, NULL, 0, 0, 0, &complaint));
    assert_nothing(wits_puzzle_state_label(NULL, state, text, sizeof text));
    assert_nothing(wits_puzzle_state_label(puzzle, NULL, text, sizeof text));
    assert_nothing(wits_puzzle_move_label(puzzle, NULL, 0, text, sizeof text));
    assert_int_equal(wits_puzzle_state_label(puzzle, state, NULL, 100),
                     wits_puzzle_state_label(puzzle, state, text, 8));
    assert_int_equal(wits_puzzle_move_label(puzzle, state, 0, NULL, 100),
                     wits_puzzle_move_label(puzzle, state, 0, text, 8));
    assert_int_equal(wits_puzzle_play(puzzle, state, 0, NULL), WITS_OUTCOME_GOING_ON);
    wits_puzzle_destroy(puzzle);
    wits_puzzle_destroy(NULL);
}

static void ask_for_no_state(const wits_solver* solver, int n) {
    char state[WITS_MAX_PUZZLE_STATE_SIZE];
    wits_solver_edge edge;
    assert_nothing(wits_solver_layer_size(solver, n) || wits_solver_state(solver, n, state));
    assert_minus_one(wits_solver_edges(solver, n, &edge, 1));
    assert_minus_one(wits_solver_find(solver, NULL));
    assert_int_equal(wits_solver_hint(solver, NULL, NULL), WITS_HINT_UNKNOWN);
}

TEST(solvers) {
    wits_puzzle* puzzle = compile_once(describe_counting(), NULL, NULL);
    assert_nothing(wits_solver_create(NULL, NULL, &complaint));
    assert_nothing(wits_solver_create(puzzle, BLANK_OPTIONS, &complaint));
    EACH_OF (int, n, INT_MIN, 0) {
        wits_solver_options options;
        wits_solver_options_init(&options);
        options.max_states = n;
        assert_nothing(wits_solver_create(puzzle, &options, &complaint));
    }
    assert_nothing(wits_solver_run(NULL, 1, &complaint) != WITS_VERDICT_UNKNOWN);
    assert_nothing(wits_solver_state_count(NULL) || wits_solver_layer_count(NULL) || wits_solver_solution(NULL));
    wits_solver_cancel(NULL);
    wits_solver_destroy(NULL);
    ask_for_no_state(NULL, 0);

    wits_solver* solver = wits_solver_create(puzzle, NULL, NULL);
    ask_for_no_state(solver, 0);
    assert_int_equal(wits_solver_run(solver, INT_MIN, NULL), WITS_VERDICT_SEARCHING);
    assert_int_equal(wits_solver_run(solver, WITS_ALL_WORK, NULL), WITS_VERDICT_SOLVABLE);
    EACH_BAD_NUMBER (n) {
        ask_for_no_state(solver, n);
        assert_int_equal(wits_solver_edges(solver, 0, NULL, n), 3);
    }
    assert_nothing(wits_solver_state(solver, 0, NULL));
    char junk[WITS_MAX_PUZZLE_STATE_SIZE];
    memset(junk, 0xFF, sizeof junk);
    assert_minus_one(wits_solver_find(solver, junk));
    wits_solver_destroy(solver);
    wits_puzzle_destroy(puzzle);
}

static wits_waves_builder* describe_rocks(void) {
    wits_waves_builder* builder = wits_waves_builder_create(NULL, NULL);
    wits_waves_set_rounds(builder, "3");
    wits_waves_set_trials(builder, "2", NULL);
    wits_waves_set_weight(builder, "rock", NULL);
    wits_waves_set_value(builder, NULL, "speed", "round", NULL);
    return builder;
}

static wits_waves* compile_waves_once(wits_waves_builder* builder, const wits_waves_options* options,
                                      wits_error* error) {
    wits_waves* waves = wits_waves_compile(builder, options, error);
    wits_waves_builder_destroy(builder);
    return waves;
}

#define assert_spoils_waves(call)                                      \
    do {                                                               \
        wits_waves_builder* builder = describe_rocks();                \
        call;                                                          \
        assert_nothing(compile_waves_once(builder, NULL, &complaint)); \
    } while (0)

TEST(waves_builders) {
    wits_waves_builder_at(NULL, (wits_source){0});
    wits_waves_add_param(NULL, "a", "1");
    wits_waves_set_rounds(NULL, "1");
    wits_waves_add_rule(NULL, "2");
    wits_waves_set_trials(NULL, "1", NULL);
    wits_waves_set_launches(NULL, "1", NULL);
    wits_waves_set_weight(NULL, "a", "1");
    wits_waves_set_value(NULL, NULL, "a", "1", NULL);
    assert_nothing(compile_waves_once(NULL, NULL, &complaint));
    assert_spoils_waves(wits_waves_add_param(builder, NULL, "1"));
    assert_spoils_waves(wits_waves_add_param(builder, "a", NULL));
    assert_spoils_waves(wits_waves_set_rounds(builder, NULL));
    assert_spoils_waves(wits_waves_add_rule(builder, NULL));
    assert_spoils_waves(wits_waves_set_trials(builder, NULL, "2"));
    assert_spoils_waves(wits_waves_set_launches(builder, NULL, "2"));
    assert_spoils_waves(wits_waves_set_weight(builder, NULL, "1"));
    assert_spoils_waves(wits_waves_set_value(builder, NULL, NULL, "1", NULL));
    assert_spoils_waves(wits_waves_set_value(builder, NULL, "a", NULL, NULL));
    assert_nothing(compile_waves_once(describe_rocks(), BLANK_OPTIONS, &complaint));
    EACH_OF (int, count, -1, 1) {
        wits_waves_options options;
        wits_waves_options_init(&options);
        options.override_count = count;
        assert_nothing(compile_waves_once(describe_rocks(), &options, &complaint));
        options.overrides = &(wits_override){0};
        assert_nothing(compile_waves_once(describe_rocks(), &options, &complaint));
    }
}

static void ask_for_no_launch(const wits_waves* waves, int n) {
    assert_minus_one(wits_waves_trial_count(waves, 1, n, &complaint));
    assert_minus_one(wits_waves_launch_count(waves, 1, n, 1, &complaint));
    assert_minus_one(wits_waves_launch_count(waves, 1, 1, n, &complaint));
    assert_minus_one(wits_waves_launch(waves, 1, 1, 1, n, NULL, 0, &complaint));
    assert_nothing(wits_waves_kind_name(waves, n) || wits_waves_value_name(waves, n));
    assert_minus_one(wits_waves_find_kind(waves, NULL, &complaint));
    assert_minus_one(wits_waves_find_value(waves, NULL, &complaint));
}

TEST(waves) {
    wits_waves* waves = compile_waves_once(describe_rocks(), NULL, NULL);
    ask_for_no_launch(NULL, 1);
    ask_for_no_launch(waves, -1);
    ask_for_no_launch(waves, INT_MIN);
    assert_nothing(wits_waves_kind_name(waves, INT_MAX) || wits_waves_value_name(waves, INT_MAX));
    assert_nothing(wits_waves_title(NULL) || wits_waves_round_count(NULL));
    assert_nothing(wits_waves_kind_count(NULL) || wits_waves_value_count(NULL));
    float speed = 0;
    wits_waves_launch(waves, 1, 1, 1, 1, NULL, 5, NULL);
    wits_waves_launch(waves, 1, 1, 1, 1, &speed, INT_MIN, NULL);
    assert_true(speed == 0);
    assert_int_equal(wits_waves_launch(waves, UINT64_MAX, INT_MAX, INT_MAX, INT_MAX, &speed, 1, NULL), 0);
    wits_waves_destroy(waves);
    wits_waves_destroy(NULL);
}

static void use_no_loan(wits_pool* pool, wits_pool_id id) {
    assert_refused(WITS_STALE_ID, wits_pool_release(pool, id, &complaint));
    assert_nothing(wits_pool_get(pool, id));
    assert_minus_one(wits_pool_kind(pool, id));
}

static void use_no_kind(wits_pool* pool, int n) {
    assert_nothing(wits_pool_acquire(pool, n, &complaint).generation);
    assert_nothing(wits_pool_count(pool, n, WITS_POOL_USED) || wits_pool_count(pool, 0, (wits_pool_tally)n));
    assert_nothing(wits_pool_used(pool, n, 0).generation || wits_pool_used(pool, 0, n).generation);
}

TEST(pools) {
    assert_nothing(wits_pool_create(0, NULL, &complaint));
    assert_nothing(wits_pool_create(SIZE_MAX, NULL, &complaint));
    assert_nothing(wits_pool_create(4, BLANK_OPTIONS, &complaint));
    wits_pool* pool = wits_pool_create(4, NULL, NULL);
    wits_pool_id stale = wits_pool_acquire(pool, 0, NULL);
    wits_pool_release(pool, stale, NULL);
    wits_pool_id id = wits_pool_acquire(pool, 0, NULL);
    use_no_loan(NULL, id);
    use_no_kind(NULL, 0);
    EACH_OF (wits_pool_id, none, {0, 0, 0}, stale, {UINT32_MAX, id.tag, id.generation}) {
        use_no_loan(pool, none);
    }
    EACH_BAD_NUMBER (n) {
        use_no_kind(pool, n);
        wits_pool_options options;
        wits_pool_options_init(&options);
        options.kind_count = n;
        assert_nothing(wits_pool_create(4, &options, &complaint));
    }
    assert_int_equal(wits_pool_release(pool, id, NULL), WITS_OK);
    wits_pool_destroy(pool);
    wits_pool_destroy(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(puzzle_builders), cmocka_unit_test(a_games_own_rules), cmocka_unit_test(puzzles),
        cmocka_unit_test(solvers),         cmocka_unit_test(waves_builders),    cmocka_unit_test(waves),
        cmocka_unit_test(pools),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
