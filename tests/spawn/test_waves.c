// Waves from files and from code, and the command `wits waves`.
#include "support/support.h"

#include <wits/load_waves.h>

#include "base/core.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

static wits_waves* try_waves(const char* yaml, wits_error* error) {
    char text[2048];
    snprintf(text, sizeof text, "waves: test\n%s", yaml);
    return wits_load_waves(write_file("waves.yaml", text), NULL, error);
}

static wits_waves* make_waves(const char* rules) {
    char text[1024];
    snprintf(text, sizeof text, "rounds: 9\nrules:\n%s", rules);
    wits_error error;
    wits_waves* waves = try_waves(text, &error);
    if (!waves) {
        fail_msg("line %d: %s", error.line, error.message);
    }
    return waves;
}

static float value_of(const wits_waves* waves, const char* name, int round, int trial) {
    float values[WITS_MAX_WAVE_VALUES];
    assert_in_range(wits_waves_launch(waves, 1, round, trial, 1, values, WITS_MAX_WAVE_VALUES, NULL), 0,
                    WITS_MAX_WAVE_KINDS);
    return values[wits_waves_find_value(waves, name, NULL)];
}

TEST(a_later_rule_changes_only_what_it_says_and_goes_on_for_ever) {
    wits_waves* waves = make_waves("- {trials: 2 * round, kinds: {rock: {size: 7}}, values: {speed: 10 * round + "
                                   "trial, size: 1, mass: size * speed}}\n"
                                   "- {from: 3, launches: trial, values: {speed: -1, size: 2}}\n- {from: 5, kinds: "
                                   "{rock: {weight: 0}, dust: }}\n");
    assert_int_equal(wits_waves_round_count(waves), 9);
    assert_int_equal(wits_waves_trial_count(waves, 1, 1000, NULL), 2000);
    assert_int_equal(wits_waves_launch_count(waves, 1, 2, 4, NULL), 1);
    assert_int_equal(wits_waves_launch_count(waves, 1, 3, 4, NULL), 4);
    assert_near(value_of(waves, "mass", 2, 3), 7 * 23, 0);
    assert_near(value_of(waves, "mass", 4, 3), -7, 0);
    assert_near(value_of(waves, "mass", 1000, 3), -2, 0);
    assert_string_equal(wits_waves_kind_name(waves, wits_waves_launch(waves, 1, 5, 1, 1, NULL, 0, NULL)), "dust");
    wits_error error;
    assert_int_equal(wits_waves_trial_count(waves, 1, 0, &error), -1);
    assert_int_equal(error.status, WITS_INVALID);
    assert_int_equal(wits_waves_find_kind(waves, "rok", &error), -1);
    assert_contains(error.message, "'rock'");
    wits_waves_destroy(waves);
}

TEST(weights_and_ranges_are_drawn_evenly) {
    enum {
        TRIALS = 20000
    };
    wits_waves* waves = make_waves("- trials: 1\n  launches: [0, 3]\n  kinds: {a: {weight: 10}, b: {weight: 0}, c: "
                                   "{weight: 75}, d: {weight: 15}}\n"
                                   "  values: {x: [2, 4], y: [2, 4]}\n");
    double kinds[4] = {0};
    double counts[4] = {0};
    double quarters[4] = {0};
    for (int trial = 1; trial <= TRIALS; trial++) {
        float values[2];
        kinds[wits_waves_launch(waves, 7, 1, trial, 1, values, 2, NULL)] += 1.0 / TRIALS;
        counts[wits_waves_launch_count(waves, 7, 1, trial, NULL)] += 1.0 / TRIALS;
        assert_between(values[0], 2, 4);
        quarters[(values[0] > 3) + 2 * (values[1] > 3)] += 1.0 / TRIALS;
    }
    for (int i = 0; i < 4; i++) {
        assert_near(kinds[i], ((double[]){0.1, 0, 0.75, 0.15})[i], i == 1 ? 0 : 0.015);
        assert_near(counts[i], 0.25, 0.015);
        assert_near(quarters[i], 0.25, 0.015);
    }
    wits_waves_destroy(waves);
}

TEST(a_draw_depends_on_its_seed_and_place_and_on_no_other_rule) {
    wits_waves* plain = make_waves("- {trials: 1, kinds: {a: }, values: {x: [0, 1]}}\n");
    wits_waves* edited =
        make_waves("- {trials: 1, launches: [1, 9], kinds: {b: , a: }, values: {w: 'random(0, 1)', x: [0, 1]}}\n");
    float other_seed = 0;
    wits_waves_launch(plain, 2, 3, 4, 1, &other_seed, 1, NULL);
    assert_true(value_of(plain, "x", 3, 4) == value_of(edited, "x", 3, 4));
    assert_true(value_of(plain, "x", 3, 4) != value_of(plain, "x", 4, 3));
    assert_true(value_of(plain, "x", 3, 4) != other_seed);
    wits_waves_destroy(edited);
    wits_waves_destroy(plain);
}

TEST(a_files_own_name_hides_a_built_in_one) {
    wits_waves* waves = make_waves("- {trials: 1, kinds: {a: }, values: {launch: 20 + round, x: launch + trial}}\n");
    assert_near(value_of(waves, "x", 2, 3), 25, 0);
    wits_waves_destroy(waves);
}

TEST(faults_in_a_file_name_their_line_and_cause) {
    static const struct {
        const char* yaml;
        int line;
        const char* cause;
    } cases[] = {
        {"rules:\n- {trials: 1, kinds: {a: }}\n", 1, "'rounds'"},
        {"rounds: 0\n", 2, "from 1"},
        {"rounds: 1\nrules:\n- {kinds: {a: }}\n", 1, "'trials'"},
        {"rounds: 1\nrules:\n- {trials: 1}\n- {from: 2, kinds: {a: }}\n", 1, "'kinds'"},
        {"rounds: 1\nrules:\n- {trails: 1}\n", 4, "'trials'"},
        {"rounds: 1\nrules:\n- {trials: 1, kinds: {a: }}\n- {trials: 2}\n", 5, "'from'"},
        {"rounds: 1\nrules:\n- {trials: 1, kinds: {a: }}\n- {from: 3}\n- {from: 3}\n", 6, "from 4"},
        {"rounds: 1\nrules:\n- {trials: trial, kinds: {a: }}\n", 4, "'trial'"},
        {"rounds: 1\nrules:\n- {trials: 1.5, kinds: {a: }}\n", 4, "an int"},
        {"rounds: 1\nrules:\n- {trials: 1, kinds: {a: {x: 1}}}\n- from: 2\n  kinds: {b: }\n", 4,
         "'b' has none in round 2"},
        {"rounds: 1\nrules:\n- trials: 1\n  kinds:\n    a:\n    b: {wieght: 2}\n", 7, "did you mean 'weight'?"},
        {"rounds: 1\nrules:\n- trials: 1\n  kinds: {a: }\n  values:\n    x: y\n    y: 1\n", 7, "'y' is not known yet"},
        {"rounds: 1\nrules:\n- trials: 1\n  kinds: {a: }\n  values: {x: [1, 2, 3]}\n", 6, "two values"},
        {"rounds: 1\nrules:\n- trials: 1\n  kinds: {a: }\n  values: {weight: 2}\n", 6, "share"},
        {"rounds: 1\nrules:\n- trials: 1\n  kinds: {a: }\n  values: {top speed: 2}\n", 6, "top speed"},
    };
    for (int i = 0; i < WITS_COUNT_OF(cases); i++) {
        wits_error error;
        assert_null(try_waves(cases[i].yaml, &error));
        assert_contains(error.message, cases[i].cause);
        assert_int_equal(error.line, cases[i].line);
    }
}

TEST(a_rule_that_fails_in_a_late_round_says_where_and_when) {
    static const struct {
        const char* rule;
        const char* cause;
    } cases[] = {
        {"values: {x: [round, 4]}", "round 5, trial 1: the range goes down, from 5 to 4"},
        {"values: {x: 1.0 / (5 - round)}", "round 5, trial 1: division by zero"},
        {"values: {x: 'pow(1e8, round)'}", "round 5, trial 1: "},
        {"kinds: {a: {weight: 4.5 - round}}", "round 5, trial 1: a weight cannot be negative"},
        {"kinds: {a: {weight: 5 - round}}", "round 5, trial 1: every kind has a weight of zero"},
        {"trials: 4 - round", "round 5: a count must be from 0"},
    };
    for (int i = 0; i < WITS_COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "waves: late\nrounds: 4\nrules:\n- {trials: 1, kinds: {a: }, values: {x: 0}}\n- {from: 2, %s}\n",
                 cases[i].rule);
        assert_int_equal(run_wits("waves %s", write_file("late.yaml", text))->status, 0);
        const command_result* result = run_wits("waves late.yaml --rounds 5");
        assert_int_equal(result->status, 1);
        assert_contains(result->err, "late.yaml:5:");
        assert_contains(result->err, cases[i].cause);
    }
}

TEST(waves_are_built_in_code_whichever_allocation_fails) {
    wits_waves* waves = NULL;
    for (int refused = 1; !waves; refused++) {
        counting_allocator counter;
        counting_allocator_init(&counter, refused);
        wits_waves_builder* builder = wits_waves_builder_create("rocks", &counter.allocator);
        wits_waves_add_param(builder, "pace", "1.0");
        wits_waves_set_rounds(builder, "10");
        wits_waves_set_trials(builder, "5", "6");
        wits_waves_set_value(builder, "rock", "speed", "pace * round", NULL);
        wits_waves_add_rule(builder, "4");
        wits_waves_set_launches(builder, "2", "2");
        wits_waves_options options;
        wits_waves_options_init(&options);
        options.allocator = &counter.allocator;
        options.overrides = &(wits_override){"pace", .number = 3};
        options.override_count = 1;
        wits_error error;
        waves = wits_waves_compile(builder, &options, &error);
        wits_waves_builder_destroy(builder);
        if (waves) {
            assert_near(value_of(waves, "speed", 4, 1), 12, 0);
            assert_int_equal(wits_waves_launch_count(waves, 1, 4, 1, NULL), 2);
            assert_true(counter.calls < refused);
        } else {
            assert_int_equal(error.status, WITS_NO_MEMORY);
        }
        wits_waves_destroy(waves);
        assert_int_equal(counter.live_bytes, 0);
    }
}

TEST(the_command_lists_launches_and_sums_them_up) {
    write_file("two.yaml", "waves: two\nparams: {hard: 1.5}\nrounds: 1\nrules:\n- {trials: 1, launches: 2, kinds: "
                           "{'隕\"石': }, values: {difficulty: hard * launch}}\n");
    assert_string_equal(
        run_wits("waves two.yaml")->out,
        "Round 1\n  trial  kind   difficulty\n      1  隕\"石        1.50\n         隕\"石        3.00\n\n"
        "round  trials  launches  at once  difficulty     隕\"石\n    1       1         2        2         4.5         "
        "2\n");
    json_t* round = json_loads(run_wits("waves two.yaml --json --set hard=2")->out, 0, NULL);
    const char* kind = NULL;
    double difficulty = 0;
    double mean = 0;
    assert_int_equal(json_unpack(round, "{sF s{sF} s[{ss}]}", "difficulty", &difficulty, "means", "difficulty", &mean,
                                 "launches", "kind", &kind),
                     0);
    assert_near(difficulty, 6, 0);
    assert_near(mean, 3, 0);
    assert_string_equal(kind, "隕\"石");
    json_decref(round);
}

TEST(the_shipped_rounds_get_steadily_harder) {
    wits_waves* waves = wits_load_waves(WITS_CONTENT "/ufo_waves.yaml", NULL, NULL);
    int difficulty = wits_waves_find_value(waves, "difficulty", NULL);
    double before = 0;
    for (int round = 1; round <= 200; round += round < 12 ? 1 : 20) {
        double sum = 0;
        for (int trial = 1; trial <= 2000; trial++) {
            for (int launch = wits_waves_launch_count(waves, 1, round, trial, NULL); launch > 0; launch--) {
                float values[WITS_MAX_WAVE_VALUES];
                assert_in_range(wits_waves_launch(waves, 1, round, trial, launch, values, WITS_MAX_WAVE_VALUES, NULL),
                                0, 2);
                sum += values[difficulty];
            }
        }
        assert_true(sum > before);
        before = sum;
    }
    wits_waves_destroy(waves);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_later_rule_changes_only_what_it_says_and_goes_on_for_ever),
        cmocka_unit_test(weights_and_ranges_are_drawn_evenly),
        cmocka_unit_test(a_draw_depends_on_its_seed_and_place_and_on_no_other_rule),
        cmocka_unit_test(a_files_own_name_hides_a_built_in_one),
        cmocka_unit_test(faults_in_a_file_name_their_line_and_cause),
        cmocka_unit_test(a_rule_that_fails_in_a_late_round_says_where_and_when),
        cmocka_unit_test(waves_are_built_in_code_whichever_allocation_fails),
        cmocka_unit_test(the_command_lists_launches_and_sums_them_up),
        cmocka_unit_test(the_shipped_rounds_get_steadily_harder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
