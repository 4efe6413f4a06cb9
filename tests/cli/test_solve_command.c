// The commands `wits solve`, and `wits graph` and `wits check` on a puzzle.
#include "support/support.h"

#include <jansson.h>
#include <string.h>

#define PRIESTS "'" WITS_CONTENT "/priests_and_devils.yaml'"

static int count_of(const char* text, const char* part) {
    int count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

TEST(the_moves_are_printed_for_a_person) {
    const command_result* result = run_wits("solve " PRIESTS);
    assert_int_equal(result->status, 0);
    assert_contains(result->out, "won in 11 moves");
    assert_contains(result->out, "   2. D      3P2DB\n");
    assert_contains(result->out, "4 cheapest ways");
}

TEST(from_gives_the_hint_for_a_position) {
    json_t* whole = json_loads(run_wits("solve " PRIESTS " --json --from p=0,d=3")->out, 0, NULL);
    const char* label = NULL;
    int cost = 0;
    int devils = 0;
    assert_int_equal(
        json_unpack(whole, "{si s[{ss s{si}}]}", "cost", &cost, "path", "label", &label, "state", "d", &devils), 0);
    assert_int_equal(cost, 3);
    assert_string_equal(label, "DD");
    assert_int_equal(devils, 1);
    json_decref(whole);
    assert_int_equal(run_wits("solve " PRIESTS " --from p=4")->status, 2);
    assert_contains(run_wits("solve " PRIESTS " --from boat_rihgt=true")->err, "boat_right");
}

TEST(the_status_tells_unsolvable_from_unknown) {
    const command_result* result = run_wits("solve " PRIESTS " --json --set priests=4 --set devils=4");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "\"solvable\": false");
    result = run_wits("solve " PRIESTS " --json --set priests=4 --set devils=4 --max-states 5");
    assert_int_equal(result->status, 3);
    assert_contains(result->out, "\"solvable\": null");
}

TEST(the_graph_has_each_state_and_each_two_way_edge_once) {
    const char* dot = run_wits("graph " PRIESTS)->out;
    assert_int_equal(count_of(dot, "fillcolor="), 16);
    assert_int_equal(count_of(dot, " -> s"), 17);
    assert_int_equal(count_of(dot, "dir=both"), 17);
    assert_int_equal(count_of(run_wits("graph " PRIESTS " --format mermaid")->out, " <"), 17);
    assert_contains(run_wits("graph " PRIESTS " --format svg")->out, ">3P2DB</text>");
    json_t* whole = json_loads(run_wits("graph " PRIESTS " --json")->out, 0, NULL);
    assert_int_equal(json_array_size(json_object_get(whole, "edges")), 34);
    json_decref(whole);
}

TEST(labels_stay_text_in_a_drawing) {
    write_file("odd.yaml", "puzzle: '<i>'\nvars: {b: false}\nlabel: '<b>&\"\\N {b}'\nmoves: {go: {label: '|鎖\"', do: "
                           "b = true}}\nwin: b\n");
    const command_result* result = run_wits("graph odd.yaml --format svg");
    assert_string_equal(result->err, "");
    assert_contains(result->out, ">&lt;b&gt;&amp;&quot;\\N false</text>");
    assert_contains(result->out, "|鎖&quot;");
    assert_null(strstr(run_wits("graph odd.yaml --format mermaid")->out, "<b>"));
}

TEST(a_check_finds_moves_never_legal_and_no_win) {
    write_file("stuck.yaml", "puzzle: stuck\nvars: {n: {range: [0, 4], start: 0}}\nmoves:\n  two: {do: n += 2}\n  "
                             "back: {when: n == 3, do: n = 0}\nwin: n == 1\n");
    const command_result* result = run_wits("check stuck.yaml");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "stuck.yaml:5:3: dead_rule: the move 'back' is never legal");
    assert_contains(result->out, "stuck.yaml:6:6: unsolvable");
    result = run_wits("check stuck.yaml --max-states 2 --json");
    assert_int_equal(result->status, 3);
    assert_contains(result->out, "\"findings\": []");
    assert_int_equal(run_wits("check " PRIESTS)->status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_moves_are_printed_for_a_person),
        cmocka_unit_test(from_gives_the_hint_for_a_position),
        cmocka_unit_test(the_status_tells_unsolvable_from_unknown),
        cmocka_unit_test(the_graph_has_each_state_and_each_two_way_edge_once),
        cmocka_unit_test(labels_stay_text_in_a_drawing),
        cmocka_unit_test(a_check_finds_moves_never_legal_and_no_win),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
