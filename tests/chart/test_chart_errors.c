// A chart that is wrong is refused when it is loaded, with its line and the cause.
#include "support/chart/charts.h"

#include <stdio.h>
#include <string.h>

// `line` counts from the start of `yaml`.
static void expect_refusal(const char* yaml, int line, const char* words) {
    wits_error error = {0};
    wits_chart* chart = try_chart(yaml, &error);
    if (chart || error.line != line + 1 || !strstr(error.message, words) || strcmp(error.file, "chart.yaml") != 0) {
        fail_msg("%s\ngave %s:%d: %s", yaml, error.file, error.line - 1, error.message);
    }
}

static void expect_bad_state(const char* state, const char* words) {
    char yaml[512];
    snprintf(yaml, sizeof yaml, "uses: agent\nvars: {n: 0}\nstates:\n  chase: {}\n  wait: %s\n", state);
    expect_refusal(yaml, 5, words);
}

static void expect_bad_rule(const char* rule, const char* words) {
    char state[256];
    snprintf(state, sizeof state, "{transitions: [%s]}", rule);
    expect_bad_state(state, words);
}

static void expect_bad_top(const char* line, const char* words) {
    char yaml[256];
    snprintf(yaml, sizeof yaml, "states: {a: {}}\n%s\n", line);
    expect_refusal(yaml, 2, words);
}

TEST(a_misspelt_state_fails_at_load_with_its_line) {
    wits_error error;
    assert_null(
        try_chart("states:\n  chase: {}\n  wait:\n    transitions:\n      - after: 1\n        to: chsae\n", &error));
    assert_string_equal(error.message, "unknown state 'chsae'; did you mean 'chase'?");
    assert_int_equal(error.line, 7);
    assert_int_equal(error.column, 13);
}

TEST(other_misspelt_names_offer_the_nearest) {
    expect_bad_rule("{on: dide, to: chase}", "did you mean 'died'");
    expect_bad_rule("{when: helth < 3, to: chase}", "did you mean 'health'");
    expect_bad_rule("{when: in(chace), to: chase}", "did you mean 'chase'");
    expect_bad_rule("{on: hit, do: [raise herd]}", "did you mean 'heard'");
    expect_bad_rule("{on: hit, do: [shuot(1)]}", "did you mean 'shout'");
    expect_bad_rule("{on: hit, too: chase}", "did you mean 'to'");
    expect_bad_top("intial: a", "did you mean 'initial'");
    expect_bad_top("uses: agnet", "'agent'");
}

TEST(transitions_are_checked) {
    expect_bad_rule("{when: health, to: chase}", "'when' needs a bool, not a float");
    expect_bad_rule("{when: health = 0, to: chase}", "write '=='");
    expect_bad_rule("{after: 1 / n, to: chase}", "drops the fraction");
    expect_bad_rule("{after: 1}", "needs 'to'");
    expect_bad_rule("{on: [], to: chase}", "at least one event");
    expect_bad_rule("{when: , to: chase}", "found nothing");
    expect_bad_rule("{on: hit, to: [chase, wait]}", "different regions");
}

TEST(statements_are_checked) {
    expect_bad_state("{enter: [health = 1]}", "'health' is an input");
    expect_bad_state("{enter: [shout()]}", "takes 1 argument, not 0");
    expect_bad_state("{enter: [shout(true)]}", "shout(radius) needs a float");
    expect_bad_state("{enter: [attack]}", "write attack()");
    expect_bad_state("{enter: [raise finished]}", "only an activity");
    expect_bad_state("{enter: [3 + n]}", "expected a statement");
    expect_bad_state("{during: n = 1}", "'during' takes an action");
    expect_bad_state("{enter: [chase(1.0)]}", "belongs in 'during'");
    expect_bad_state("{during: 'go_to(3, 1)'}", "'places'");
}

TEST(states_cannot_contradict_themselves) {
    expect_bad_state("{states: {chase: {}}}", "already a state 'chase'");
    expect_bad_state("{initial: chase, states: {a: {}}}", "not within 'wait'");
    expect_bad_state("{final: true, transitions: [{to: chase}]}", "is final");
    expect_bad_state("{final: yes}", "true or false");
    expect_bad_state("{parallel: true}", "needs 'states'");
    expect_bad_state("{parallel: true, states: {a: {final: true}}}", "region");
    expect_bad_state("{during: attack(), choose: [{to: chase}]}", "left at once");
    expect_bad_state("{choose: []}", "at least one choice");
    expect_bad_state("{choose: [{to: chase}, {to: chase, weight: 1}]}", "unless it is the last");
    expect_bad_state("{choose: [{to: chase, score: 1}, {to: chase, weight: 1}]}", "not both");
    expect_refusal("states: {}\n", 0, "at least one state");
}

TEST(declarations_are_checked) {
    expect_bad_top("vars: {x: {start: 7, range: [0, 6]}}", "outside its range");
    expect_bad_top("vars: {x: {start: 0, range: [0, 1.5]}}", "typed by its start");
    expect_bad_top("vars: {x: {start: 0, range: 3}}", "two values");
    expect_bad_top("vars: {x: {range: [0, 6]}}", "needs a start");
    expect_bad_top("vars: {x: {size: 3, start: [1, 2]}}", "size of 3, but 2 values");
    expect_bad_top("vars: {x: {size: 2000000000, start: 0}}", "1 to 16384");
    expect_bad_top("vars: {x: 0, y: x}", "must be a constant");
    expect_bad_top("vars: {x: 'random(0, 1)'}", "must be a constant");
    expect_bad_top("vars: {walk-speed: 1}", "could not use the name");
    expect_bad_top("params: {x: 1 / 0}", "division by zero");
    expect_bad_top("params: {x: [1, true]}", "needs an int");
    expect_bad_top("events: [a, a]", "declared twice");
    expect_bad_top("actions: {say: line}", "a list");
    expect_bad_top("never: [1 + 1]", "'never' needs a bool");
    expect_refusal("params: {x: 1}\nvars: {x: 1}\nstates: {a: {}}\n", 2, "declared twice");
}

TEST(histories_timers_and_enums_are_checked) {
    expect_bad_state("{history: deep}", "belongs among the 'states'");
    expect_bad_state("{states: {a: {}, h: {history: true}}}", "'shallow' or 'deep'");
    expect_bad_state("{states: {h: {history: deep}}}", "no states to remember");
    expect_bad_state("{states: {a: {}, h: {history: deep, enter: [n = 1]}}}", "never active");
    expect_bad_state("{states: {a: {}, h: {history: deep, initial: chase}}}", "not within 'wait'");
    expect_bad_state("{states: {a: {}, h: {history: deep, initial: h}}}", "a history of the same state");
    expect_bad_state("{states: {a: {}, h: {history: deep, transitions: [{on: hit, to: a}]}}}", "one default");
    expect_bad_state("{allow: [trapp]}", "'trap'");
    expect_bad_state("{during: attack}", "with its brackets");
    expect_bad_rule("{held: 1, to: chase}", "needs a 'when'");
    expect_bad_rule("{on: hit, every: 1}", "only one of them");
    expect_bad_rule("{on: done.state.chase, to: chase}", "is never done");
    expect_bad_rule("{every: 0}", "at least a microsecond");
    expect_bad_rule("{when: since(chase) > n, to: chase}", "since() can only be compared");
    expect_bad_rule("{when: since(chase) + 1 > 2, to: chase}", "since() can only be compared");
    expect_bad_rule("{when: n === 1, to: chase}", "write '=='");
    expect_bad_top("enums: {mood: [calm], sea: [calm]}", "'calm' is declared twice");
    expect_bad_top("enums: {mood: [1]}", "expected a name");
    expect_bad_top("vars: {armed: no}", "write true or false");
}

TEST(a_file_of_another_kind_is_not_taken_for_a_chart) {
    wits_error error;
    assert_null(wits_load_chart(write_file("scene.yaml", "scene: yard\n"), NULL, &error));
    assert_contains(error.message, "this is a scene, not a chart; try it with wits run");
    assert_null(wits_load_chart(write_file("bare.yaml", "states: {a: {}}\n"), NULL, &error));
    assert_contains(error.message, "this is not a chart: it has no line 'chart: NAME'");
    assert_null(wits_load_chart("absent.yaml", NULL, &error));
    assert_int_equal(error.status, WITS_IO);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_misspelt_state_fails_at_load_with_its_line),
        cmocka_unit_test(other_misspelt_names_offer_the_nearest),
        cmocka_unit_test(transitions_are_checked),
        cmocka_unit_test(statements_are_checked),
        cmocka_unit_test(states_cannot_contradict_themselves),
        cmocka_unit_test(declarations_are_checked),
        cmocka_unit_test(histories_timers_and_enums_are_checked),
        cmocka_unit_test(a_file_of_another_kind_is_not_taken_for_a_chart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
