// wits run, from the outside.
#include "support/support.h"

#include <jansson.h>
#include <stdio.h>

#define COURTYARD "run '" WITS_CONTENT "/courtyard.yaml' "
#define HORDE "run '" WITS_CONTENT "/horde.yaml' "

static json_t* summary_of(const command_result* result) {
    assert_int_equal(result->status, 0);
    json_t* summary = json_loads(result->out, 0, NULL);
    assert_non_null(summary);
    return summary;
}

static json_t* at(json_t* object, const char* key) {
    assert_non_null(json_object_get(object, key));
    return json_object_get(object, key);
}

static void assert_file_has(const char* name, const char* part) {
    char start[512] = "";
    FILE* file = fopen(name, "rb");
    assert_non_null(file);
    assert_int_equal(fread(start, 1, sizeof start - 1, file), sizeof start - 1);
    fclose(file);
    assert_contains(start, part);
}

TEST(the_summary_tells_time_and_entries_by_state) {
    const command_result* result = run_wits(COURTYARD "--seconds 20");
    assert_contains(result->out, "10 agents after 20 s (600 ticks at 30 Hz)");
    assert_contains(result->out, "100.0%      20.0         1       1  alive");
    assert_contains(result->out, "A tick took");
    assert_string_equal(result->err, "");

    json_t* summary = summary_of(run_wits(COURTYARD "--seconds 2.01 --hz 60 --json"));
    assert_int_equal(json_integer_value(at(summary, "ticks")), 121);
    assert_int_equal(json_integer_value(at(at(at(summary, "entries"), "lazy"), "alive")), 4);
    assert_near(json_number_value(at(at(at(summary, "seconds"), "lazy"), "alive")), 4 * 121 / 60.0, 1e-3);
    json_decref(summary);
}

TEST(the_summary_tells_how_each_team_fared) {
    write_file("hit.yaml", "chart: hit\nuses: agent\nstates: {on: {during: attack()}}\n");
    write_file("scene.yaml", "scene: s\nlevel: {rows: ['.........']}\nteams: {a: {hostile: [b]}, b: {}}\n"
                             "kinds: {axe: {team: a, chart: hit.yaml, weapon: {damage: 50}}, log: {team: b}}\n"
                             "agents: [{kind: axe, at: [1.5, 0.5]}, {kind: log, at: [2.5, 0.5]}]\n");
    assert_contains(
        run_wits("run scene.yaml --seconds 5 --json")->out,
        "\"teams\": {\"a\": {\"agents\": 1, \"alive\": 1, \"health\": 100.000, \"hits\": 2, \"damage\": 100.000, "
        "\"kills\": 1}, \"b\": {\"agents\": 1, \"alive\": 0, \"health\": 0.000, \"hits\": 0, ");
    assert_contains(run_wits("run scene.yaml --seconds 5")->out, "1       1     100.0       2     100.0       1  a\n");
}

TEST(names_stay_text_in_the_summary_the_trace_and_the_picture) {
    write_file("odd.yaml", "chart: odd\nstates: {'<b> \"鎖\" \\': {}}\n");
    write_file("scene.yaml", "scene: <i>&\nlevel: {rows: ['...']}\nkinds: {\"a\\\"\\nb\": {chart: odd.yaml}}\n"
                             "agents: [{kind: \"a\\\"\\nb\", at: [1.5, 0.5]}]\n");
    json_t* summary = summary_of(run_wits("run scene.yaml --seconds 1 --hz 1 --json --trace t.jsonl --picture p.svg"));
    assert_int_equal(json_integer_value(at(at(at(summary, "entries"), "a\"\nb"), "<b> \"鎖\" \\")), 1);
    json_t* line = json_load_file("t.jsonl", 0, NULL);
    json_t* wanted =
        json_loads("{\"tick\": 1, \"time\": 1, \"agents\": [{\"id\": 0, \"pos\": [1.5, 0, 0.5], \"move\": "
                   "\"idle\", \"reason\": \"no_goal\", \"facing\": [0, 0, 1], "
                   "\"health\": 100, \"target\": null, \"states\": [\"<b> \\\"鎖\\\" \\\\\"]}], \"transitions\": []}",
                   0, NULL);
    assert_true(json_equal(line, wanted));
    assert_file_has("p.svg", "<svg");
    json_decref(summary);
    json_decref(line);
    json_decref(wanted);
}

TEST(the_horde_is_the_same_on_any_threads_and_runs_on_a_tiny_level) {
    json_t* one = summary_of(run_wits(HORDE "--seconds 1 --json --threads 1"));
    json_t* three = summary_of(run_wits(HORDE "--seconds 1 --json --threads 3 --picture horde.PNG"));
    json_t* other = summary_of(run_wits(HORDE "--seconds 1 --json --seed 2"));
    assert_int_equal(json_integer_value(at(one, "agents")), 10000);
    assert_true(json_equal(one, three));
    assert_false(json_equal(at(one, "hash"), at(other, "hash")));
    assert_file_has("horde.PNG", "\x89PNG");
    json_decref(one);
    json_decref(three);
    json_decref(other);
    assert_int_equal(run_wits(HORDE "--seconds 0.1 --level %s", write_file("tiny.map", "...\n.#.\n"))->status, 0);
}

TEST(the_horde_runs_on_a_real_map) {
    json_t* summary = summary_of(run_wits(HORDE "--seconds 3 --json --level '%s'", data_file("grids/brc202d.map")));
    assert_true(json_integer_value(at(at(at(summary, "entries"), "guard"), "attacking")) > 0);
    json_decref(summary);
}

TEST(a_failed_chart_gives_status_1_after_the_summary) {
    write_file("loop.yaml", "chart: loop\nstates:\n  a: {transitions: [{to: b}]}\n  b: {transitions: [{to: a}]}\n");
    write_file("scene.yaml",
               "scene: s\nlevel: {rows: ['....']}\nkinds: {k: {chart: loop.yaml}}\nagents: [{kind: k, count: 2}]\n");
    const command_result* result = run_wits("run scene.yaml --seconds 1");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "Hash");
    assert_contains(result->err, "error: agent 0 (k): ");
    assert_contains(result->err, "2 agents failed");
}

TEST(bad_usage_and_failed_writes_give_status_2) {
    const char* const cases[][2] = {
        {"--seconds soon", "'soon'"},
        {"--secnods 1", "'--seconds'"},
        {"--threads 0", "from 1"},
        {"--seed -1", "whole number"},
        {"--picture run.jpg", ".png or .svg"},
        {"--level absent.map", "absent.map"},
        {"--set slak=1", "'slack'"},
        {"--trace absent/t.jsonl", "cannot write absent/t.jsonl"},
        {"--trace /dev/full", "No space"},
        {">/dev/full", "No space"},
        {"extra.yaml", "too many"},
        {"--hz", "needs a value"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const command_result* result = run_wits(COURTYARD "%s", cases[i][0]);
        assert_contains(result->err, cases[i][1]);
        assert_int_equal(result->status, 2);
    }
    assert_contains(run_wits("rnu")->err, "'run'");
    assert_contains(run_wits("run --help")->out, "Example");
}

TEST(likely_mistakes_are_warned_of_and_a_trace_has_each_transition) {
    write_file("own.yaml",
               "chart: own\nuses: agent\nevents: [hit]\nstates:\n  a: {transitions: [{after: 0.5, to: b}]}\n  b: {}\n");
    write_file("room.map", "..\n..\n");
    write_file("scene.yaml",
               "scene: s\nlevel: {file: room.map, cell_size: 32}\nkinds: {k: {chart: own.yaml, radius: 8}}\n"
               "agents: [{kind: k, at: [40, 40]}, {kind: k, at: [900, 9]}]\n");
    const command_result* result = run_wits("run scene.yaml --seconds 1 --hz 1 --trace -");
    assert_int_equal(result->status, 0);
    assert_string_equal(
        result->err,
        "own.yaml:3:10: warning: this event hides the 'hit' of 'uses: agent', so the world will not provide it\n"
        "wits: warning: agent 1 (k) has no floor with room for it near [900, 9]\n");
    assert_contains(
        result->out,
        "\"transitions\": [{\"id\": 0, \"time\": 0.5, \"from\": \"a\", \"to\": \"b\", \"rule\": \"after 0.5\", "
        "\"file\": \"own.yaml\", \"line\": 5, \"cause\": \"timer\", \"event\": null}, {\"id\": 1, ");
    assert_int_equal(run_wits("run scene.yaml --trace scene.yaml")->status, 2);
}

TEST(run_and_check_take_a_tiled_level_with_its_solid_layers) {
    write_file("hall.tmx", "<map width='3' height='1' tilewidth='8' tileheight='8'><objectgroup name='none'/>"
                           "<layer name='wall'><data encoding='csv'>0,1,0</data></layer></map>");
    write_file("scene.yaml", "scene: s\nlevel: {rows: ['...']}\nkinds: {k: {}}\n"
                             "agents: [{kind: k, at: [0.5, 0.5], goal: [2.5, 0.5]}]\n");
    assert_int_equal(run_wits("check scene.yaml --level hall.tmx --solid none")->status, 0);
    assert_int_equal(run_wits("check scene.yaml --level hall.tmx --solid wall --solid none")->status, 1);
    assert_contains(run_wits("run scene.yaml --seconds 3 --level hall.tmx --solid wall --trace -")->out, "partial_end");
    assert_contains(run_wits("run scene.yaml --level hall.tmx")->err, "'wall' (tiles)");
    assert_contains(run_wits("run scene.yaml --solid wall")->err, "only for Tiled maps");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_summary_tells_time_and_entries_by_state),
        cmocka_unit_test(the_summary_tells_how_each_team_fared),
        cmocka_unit_test(names_stay_text_in_the_summary_the_trace_and_the_picture),
        cmocka_unit_test(the_horde_is_the_same_on_any_threads_and_runs_on_a_tiny_level),
        cmocka_unit_test(the_horde_runs_on_a_real_map),
        cmocka_unit_test(a_failed_chart_gives_status_1_after_the_summary),
        cmocka_unit_test(bad_usage_and_failed_writes_give_status_2),
        cmocka_unit_test(likely_mistakes_are_warned_of_and_a_trace_has_each_transition),
        cmocka_unit_test(run_and_check_take_a_tiled_level_with_its_solid_layers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
