// Describing a puzzle, and playing it.
#include "support/chart/puzzles.h"

#include "base/core.h"

static wits_outcome cross(const wits_puzzle* puzzle, position* state, int priests, int devils) {
    return wits_puzzle_play(puzzle, state, wits_puzzle_find_move(puzzle, "cross", (int[]){priests, devils}, 2, NULL),
                            NULL);
}

TEST(one_call_tells_illegal_lost_won_and_going_on) {
    wits_puzzle* puzzle = shipped_puzzle("priests_and_devils");
    position state = start_of(puzzle);
    assert_int_equal(cross(puzzle, &state, 0, 0), WITS_OUTCOME_ILLEGAL);
    assert_int_equal(cross(puzzle, &state, 2, 1), WITS_OUTCOME_ILLEGAL);
    assert_string_equal(label_of(puzzle, &state), "3P3DB");
    assert_int_equal(cross(puzzle, &state, 0, 1), WITS_OUTCOME_GOING_ON);
    assert_int_equal(cross(puzzle, &state, 0, 2), WITS_OUTCOME_ILLEGAL); // Only one is there to come back.
    assert_string_equal(label_of(puzzle, &state), "3P2D");

    state = start_of(puzzle);
    assert_int_equal(cross(puzzle, &state, 1, 0), WITS_OUTCOME_LOST);
    assert_int_equal(cross(puzzle, &state, 1, 0), WITS_OUTCOME_ILLEGAL);
    assert_int_equal(wits_puzzle_judge(puzzle, &state, NULL), WITS_OUTCOME_LOST);

    state = start_of(puzzle);
    assert_int_equal(wits_puzzle_set(puzzle, &state, wits_puzzle_find_var(puzzle, "p", NULL), 0, 0, NULL), WITS_OK);
    assert_int_equal(wits_puzzle_set(puzzle, &state, wits_puzzle_find_var(puzzle, "d", NULL), 0, 2, NULL), WITS_OK);
    assert_int_equal(cross(puzzle, &state, 0, 2), WITS_OUTCOME_WON);
    assert_int_equal(cross(puzzle, &state, 0, 1), WITS_OUTCOME_GOING_ON);
    wits_puzzle_destroy(puzzle);
}

TEST(only_the_end_of_a_move_must_be_in_range) {
    wits_puzzle* puzzle =
        make_puzzle("vars: {n: {range: [-2, 2], start: -2}}\nmoves: {hop: {do: [n += 10, n -= 7]}}\nwin: n == 1\n");
    position state = start_of(puzzle);
    assert_int_equal(wits_puzzle_play(puzzle, &state, 0, NULL), WITS_OUTCOME_WON);
    assert_int_equal(wits_puzzle_play(puzzle, &state, 0, NULL), WITS_OUTCOME_ILLEGAL);
    assert_int_equal(wits_puzzle_get(puzzle, &state, 0, 0), 1);
    wits_puzzle_destroy(puzzle);
}

TEST(a_rule_that_fails_gives_its_line_and_changes_nothing) {
    wits_puzzle* puzzle = make_puzzle(
        "vars: {n: {range: [0, 9], start: 1}}\nmoves:\n  fall:\n    do:\n    - n -= 1\n    - n = 4 / n\nwin: n == 4\n");
    position state = start_of(puzzle);
    wits_error error;
    assert_int_equal(wits_puzzle_play(puzzle, &state, 0, &error), WITS_OUTCOME_FAULT);
    assert_int_equal(error.line, 7);
    assert_contains(error.message, "division by zero");
    assert_int_equal(wits_puzzle_get(puzzle, &state, 0, 0), 1);
    assert_int_equal(wits_puzzle_play(puzzle, &state, 1, &error), WITS_OUTCOME_ILLEGAL);
    assert_int_equal(wits_puzzle_play(puzzle, NULL, 0, &error), WITS_OUTCOME_FAULT);
    assert_int_equal(error.status, WITS_INVALID);
    assert_int_equal(wits_puzzle_set(puzzle, &state, 0, 0, 10, NULL), WITS_INVALID);
    wits_puzzle_destroy(puzzle);
}

TEST(labels_give_values_arrays_repeats_and_braces) {
    wits_puzzle* puzzle = make_puzzle(
        "vars: {n: {range: [0, 9], start: 3}, row: {size: 3, range: [0, 5], start: index}, lit: true}\n"
        "label: '{{{n + 1}}} [{row}] {n:é}{lit:!}{not lit:?}'\n"
        "moves: {add: {for: {k: [1, 2]}, label: '{n}+{k}', do: n += k}, rest: {for: {t: [4, 4]}}}\nwin: n == 9\n");
    position state = start_of(puzzle);
    char text[32];
    assert_string_equal(label_of(puzzle, &state), "{4} [0 1 2] ééé!");
    assert_int_equal(wits_puzzle_move_label(puzzle, &state, 1, text, sizeof text), 3);
    assert_string_equal(text, "3+2");
    wits_puzzle_move_label(puzzle, &state, 2, text, sizeof text);
    assert_string_equal(text, "rest(t=4)");
    assert_int_equal(wits_puzzle_state_label(puzzle, &state, text, 4), 19);
    assert_string_equal(text, "{4}");
    wits_puzzle_destroy(puzzle);
}

TEST(a_range_of_arguments_may_use_those_before_it) {
    wits_puzzle* puzzle = make_puzzle(
        "params: {top: 3}\nvars: {done: false}\nmoves: {pair: {for: {a: [0, top], b: [a + 1, top]}}}\nwin: done\n");
    assert_int_equal(wits_puzzle_move_count(puzzle), 6);
    int move = wits_puzzle_find_move(puzzle, "pair", (int[]){1, 3}, 2, NULL);
    assert_string_equal(wits_puzzle_argument_name(puzzle, move, 1), "b");
    assert_int_equal(wits_puzzle_argument(puzzle, move, 1), 3);
    assert_int_equal(wits_puzzle_find_move(puzzle, "pair", (int[]){3, 1}, 2, NULL), -1);
    wits_puzzle_destroy(puzzle);
}

TEST(faults_in_a_file_name_their_line_and_cause) {
    static const struct {
        const char* yaml;
        int line;
        const char* cause;
    } cases[] = {
        {"vars: {n: 0}\nmoves: {a: {do: n += 1}}\nwin: n == 1\n", 2, "range"},
        {"vars: {n: 0.5}\nmoves: {a: {}}\nwin: n > 1\n", 2, "bool"},
        {"vars: {b: false}\nmoves:\n  a: {wen: b}\nwin: b\n", 4, "when"},
        {"vars: {b: false}\nmoves:\n  a: {do: c = true}\nwin: b\n", 4, "'c'"},
        {"vars: {b: false}\nmoves:\n  a: {cost: 0}\nwin: b\n", 4, "cost"},
        {"vars: {b: false}\nmoves:\n  a: {when: 'random(0, 1) < 0.5'}\nwin: b\n", 4, "random"},
        {"vars: {b: false}\nmoves:\n  a: {for: {k: [0, 1]}, do: k = 1}\nwin: b\n", 4, "only a var"},
        {"vars: {b: false}\nmoves:\n  a: {for: {j: [0, 1000], k: [0, 1000]}}\nwin: b\n", 4, "1000000 moves"},
        {"vars: {b: false}\nmoves: {a: {}}\nwin: b\nlabel: 'at {b'\n", 5, "}"},
        {"vars: {b: {size: 2000, start: false}}\nmoves: {a: {}}\nwin: b[0]\n", 2, "1024"},
        {"vars: {b: false}\nmoves: {a: {}}\n", 1, "win"},
    };
    for (int i = 0; i < WITS_COUNT_OF(cases); i++) {
        wits_error error;
        if (try_puzzle(cases[i].yaml, &error)) {
            fail_msg("this was accepted: %s", cases[i].yaml);
        }
        assert_contains(error.message, cases[i].cause);
        assert_string_equal(error.file, "puzzle.yaml");
        assert_int_equal(error.line, cases[i].line);
    }
}

static wits_puzzle* build_counting(const wits_allocator* allocator, const char* goal, wits_error* error) {
    wits_puzzle_builder* builder = wits_puzzle_builder_create("counting", allocator);
    wits_puzzle_add_param(builder, "goal", "10");
    wits_puzzle_add_var(builder, "n", "0", "0", "goal");
    wits_puzzle_add_move(builder, "add");
    wits_puzzle_add_argument(builder, "k", "1", "3");
    wits_puzzle_say(builder, WITS_PUZZLE_DO, "n += k");
    wits_puzzle_say(builder, WITS_PUZZLE_MOVE_LABEL, "+{k}");
    wits_puzzle_say(builder, WITS_PUZZLE_WIN, "n == goal");
    wits_puzzle_options options;
    wits_puzzle_options_init(&options);
    options.allocator = allocator;
    options.overrides = &(wits_override){"goal", .text = goal};
    options.override_count = 1;
    wits_puzzle* puzzle = wits_puzzle_compile(builder, &options, error);
    wits_puzzle_builder_destroy(builder);
    return puzzle;
}

TEST(a_puzzle_is_built_in_code_whichever_allocation_fails) {
    wits_puzzle* puzzle = NULL;
    for (int refused = 1; !puzzle; refused++) {
        counting_allocator counter;
        counting_allocator_init(&counter, refused);
        wits_error error;
        puzzle = build_counting(&counter.allocator, "3", &error);
        if (puzzle) {
            position state = start_of(puzzle);
            assert_true(counter.calls < refused);
            assert_int_equal(wits_puzzle_play(puzzle, &state, 2, NULL), WITS_OUTCOME_WON);
        } else {
            assert_int_equal(error.status, WITS_NO_MEMORY);
        }
        wits_puzzle_destroy(puzzle);
        assert_int_equal(counter.live_bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_call_tells_illegal_lost_won_and_going_on),
        cmocka_unit_test(only_the_end_of_a_move_must_be_in_range),
        cmocka_unit_test(a_rule_that_fails_gives_its_line_and_changes_nothing),
        cmocka_unit_test(labels_give_values_arrays_repeats_and_braces),
        cmocka_unit_test(a_range_of_arguments_may_use_those_before_it),
        cmocka_unit_test(faults_in_a_file_name_their_line_and_cause),
        cmocka_unit_test(a_puzzle_is_built_in_code_whichever_allocation_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
