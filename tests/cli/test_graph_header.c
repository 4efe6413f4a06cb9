// The commands `wits graph` and `wits header`.
#include "support/support.h"

#include <wits/load_chart.h>

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char* write_odd_names(void) {
    return write_file("odd.yaml", "chart: 9 */ lives\nevents: ['a-b', a_b]\nenums: {mood: [calm, 怒]}\nstates:\n"
                                  "  '<b>&\"\\N': {transitions: [{on: a-b, when: 1 < 2, to: \"x\\n}; #y\\\\\"}]}\n"
                                  "  \"x\\n}; #y\\\\\": {states: {鎖: {}}}\n");
}

TEST(a_drawing_shows_nesting_conditions_and_weights) {
    const command_result* result = run_wits("graph '" WITS_CONTENT "/zombie.yaml' --set run_weight=25");
    assert_contains(result->out, "subgraph cluster0 {");
    assert_contains(result->out, "50%: weight run_weight");
    assert_contains(result->out, "when target_distance &lt;= reach");
    assert_contains(result->out, "during: attack()");
    result = run_wits("graph '" WITS_CONTENT "/boss.yaml' --format mermaid");
    assert_contains(result->out, "state \"last_phase (history)\" as s");
    assert_contains(result->out, "            --\n");
    assert_contains(result->out, " : when health #60; angry_below<br>do roar(2)\n");
}

TEST(names_stay_text_in_every_format) {
    const command_result* result = run_wits("graph %s --format svg", write_odd_names());
    assert_string_equal(result->err, "");
    assert_contains(result->out, ">&lt;b&gt;&amp;&quot;\\N</text>");
    assert_contains(result->out, ">x }; #y\\</text>");
    assert_contains(result->out, ">鎖</text>");
    assert_contains(run_wits("graph odd.yaml --format mermaid")->out, "state \"#60;b#62;#38;#34;#92;N\" as s0\n");
    json_t* whole = json_loads(run_wits("graph odd.yaml --json")->out, 0, NULL);
    const char* parent = NULL;
    const char* label = NULL;
    assert_int_equal(
        json_unpack(whole, "{s[{}{}{ss}] s[{ss}]}", "states", "parent", &parent, "transitions", "label", &label), 0);
    assert_string_equal(parent, "x\n}; #y\\");
    assert_string_equal(label, "on a-b when 1 < 2");
    json_decref(whole);
}

TEST(a_picture_says_what_is_missing_and_spares_the_old_file) {
    const char* given = getenv("PATH");
    char* path = strdup(given ? given : "");
    write_file("old.svg", "kept");
    setenv("PATH", "/absent", 1);
    const command_result* result = run_wits("graph %s --output old.svg", write_odd_names());
    setenv("PATH", path, 1);
    free(path);
    assert_int_equal(result->status, 2);
    assert_contains(result->err, "install the package graphviz");
    FILE* old = fopen("old.svg", "rb");
    assert_int_equal(fgetc(old), 'k');
    fclose(old);
    assert_contains(run_wits("graph odd.yaml --format gif")->err, "not 'gif'");
    assert_contains(run_wits("graph odd.yaml --output odd.yaml")->err, "a file that wits reads");
}

static bool compiles(const char* header, const char* condition) {
    char text[512];
    snprintf(text, sizeof text, "#include \"%s\"\n#include \"%s\"\n_Static_assert(%s, \"\");\n", header, header,
             condition);
    write_file("user.c", text);
    return system("'" WITS_COMPILER "' -std=c11 -Wall -Werror -fsyntax-only user.c 2>errors.txt") == 0;
}

TEST(a_header_has_the_charts_numbers_and_a_typo_fails_to_compile) {
    assert_int_equal(run_wits("header '" WITS_CONTENT "/boss.yaml' --output boss.h")->status, 0);
    wits_chart* chart = wits_load_chart(WITS_CONTENT "/boss.yaml", NULL, NULL);
    char condition[400];
    snprintf(condition, sizeof condition,
             "BOSS_STATE_SLAM_WARNING == %d && BOSS_EVENT_HIT == %d && BOSS_INPUT_HEALTH == %d && "
             "BOSS_ACTION_TELEGRAPH == %d && BOSS_MOVE_CHARGE == 2 && BOSS_NAMES_HASH == %" PRIu64 "U",
             wits_chart_find(chart, WITS_STATE, "slam/warning", NULL), wits_chart_find(chart, WITS_EVENT, "hit", NULL),
             wits_chart_find(chart, WITS_INPUT, "health", NULL), wits_chart_find(chart, WITS_ACTION, "telegraph", NULL),
             wits_chart_names_hash(chart));
    assert_true(compiles("boss.h", condition));
    assert_false(compiles("boss.h", "BOSS_STATE_SLAM_WARNIGN >= 0"));
    wits_chart_destroy(chart);
}

TEST(any_names_give_a_header_that_compiles) {
    assert_int_equal(run_wits("header %s --output odd.h", write_odd_names())->status, 0);
    assert_true(compiles("odd.h", "CHART_9_LIVES_EVENT_A_B == 0 && CHART_9_LIVES_EVENT_A_B_2 == 1 && "
                                  "CHART_9_LIVES_STATE_鎖 == 2 && CHART_9_LIVES_MOOD_怒 == 1"));
    assert_contains(run_wits("header odd.yaml --prefix Cat")->out, "typedef enum cat_state {");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drawing_shows_nesting_conditions_and_weights),
        cmocka_unit_test(names_stay_text_in_every_format),
        cmocka_unit_test(a_picture_says_what_is_missing_and_spares_the_old_file),
        cmocka_unit_test(a_header_has_the_charts_numbers_and_a_typo_fails_to_compile),
        cmocka_unit_test(any_names_give_a_header_that_compiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
