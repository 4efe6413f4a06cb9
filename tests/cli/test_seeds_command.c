// wits run --seeds and --csv, from the outside. tests/sweep reads the CSV's text back.
#include "support/support.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define LAIR "run '" WITS_CONTENT "/lair.yaml' --seconds 20 "

// Free it with g_strfreev.
static char** lines_of(const command_result* result, int status, int count) {
    assert_int_equal(result->status, status);
    char** lines = g_strsplit(result->out, "\n", -1);
    assert_int_equal(g_strv_length(lines), count + 1);
    return lines;
}

// `states` may use the var `n` and the param `wait`.
static void write_scene(const char* states) {
    g_autofree char* chart = g_strconcat("chart: c\nparams: {wait: 1}\nvars: {n: 0}\nstates: ", states, NULL);
    write_file("c.yaml", chart);
    write_file("s.yaml", "scene: s\nlevel: {rows: ['.....']}\nkinds: {k: {chart: c.yaml, health: 7}, none: {}}\n"
                         "agents: [{kind: k, at: [0.5, 0.5]}, {kind: k, at: [3.5, 0.5], params: {wait: 9}}]\n");
}

TEST(a_line_is_what_that_seed_alone_gives) {
    g_auto(GStrv) lines = lines_of(run_wits(LAIR "--seeds 4..6 --set slam_cooldown=2 --json"), 0, 3);
    for (int i = 0; i < 3; i++) {
        g_auto(GStrv) alone = lines_of(run_wits(LAIR "--seed %d --set slam_cooldown=2 --json", 4 + i), 0, 1);
        assert_string_equal(lines[i], alone[0]);
    }
    assert_contains(lines[0], "{\"seed\": 4, \"set\": {\"slam_cooldown\": \"2\"}, \"ticks\": 600,");
    assert_string_not_equal(strstr(lines[0], "hash"), strstr(lines[1], "hash"));
}

TEST(only_the_living_are_counted) {
    write_scene("{a: {transitions: [{after: wait, to: b}]}, b: {final: true}}");
    assert_contains(run_wits("run s.yaml --seconds 0 --json")->out, "\"health\": {\"k\": 14.000,");
    assert_contains(run_wits("run s.yaml --seconds 2 --json")->out,
                    "\"alive\": {\"k\": 1, \"none\": 0}, \"health\": {\"k\": 7.000, \"none\": 0.000}");
    assert_contains(run_wits("run s.yaml --seconds 2 --seeds 1..2")->out, "  mean   1.00      7.0   0.00      0.0\n");
}

TEST(the_parts_of_a_csv_join_into_the_whole) {
    g_autofree char* whole =
        g_strdup(run_wits(LAIR "--csv --set slam_cooldown=9 --set slam_cooldown=2 --seeds 1..3")->out);
    static const char* const parts[] = {"--header-only --seeds 1..9", "--no-header --seeds 1..2",
                                        "--no-header --seed 3"};
    const char* rest = whole;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        const char* part = run_wits(LAIR "--csv --set slam_cooldown=2 %s", parts[i])->out;
        assert_true(g_str_has_prefix(rest, part));
        rest += strlen(part);
    }
    assert_string_equal(rest, "");
    assert_contains(whole, "\n\"lair\",3,2,600,");
}

TEST(a_failed_chart_is_in_its_row_and_the_others_go_on) {
    write_scene("{a: {enter: 'n = 1 / random_int(0, 3)'}}");
    const command_result* result = run_wits("run s.yaml --seconds 1 --seeds 1..20 --json");
    g_auto(GStrv) lines = lines_of(result, 1, 20);
    int sound_after_failure = 0;
    for (int i = 0, failures = 0; i < 20; i++) {
        bool is_sound = strstr(lines[i], "\"failed\": 0, \"error\": null") != NULL;
        g_autofree char* note = g_strdup_printf("with --seed %d\n", i + 1);
        assert_int_equal(strstr(result->err, note) == NULL, is_sound);
        assert_int_equal(strstr(lines[i], "\"error\": \"c.yaml:4:") == NULL, is_sound);
        failures += !is_sound;
        sound_after_failure += is_sound && failures;
    }
    assert_true(sound_after_failure > 0);
    assert_contains(run_wits("run s.yaml --seconds 1 --seeds 1..20 --csv")->out, ",1,\"c.yaml:4:");
    assert_contains(run_wits("run s.yaml --seconds 1 --seeds 1..20")->out, "a chart failed\n");
}

TEST(the_last_seed_ends_a_series) {
    write_scene("{a: {}}");
    g_auto(GStrv) lines =
        lines_of(run_wits("run s.yaml --json --seeds 18446744073709551614..18446744073709551615"), 0, 2);
    assert_contains(lines[1], "\"seed\": 18446744073709551615,");
}

// Rows that waited in a buffer would arrive as a full one, of 4,096 bytes.
TEST(rows_come_out_as_their_runs_end) {
    write_scene("{a: {}}");
    const char* line = "timeout 60 '" WITS_COMMAND "' run s.yaml --seconds 300 --threads 1 --seeds 1..999999";
    FILE* pipe = popen(line, "r");
    assert_non_null(pipe);
    char text[BUFSIZ];
    ssize_t size = read(fileno(pipe), text, sizeof text);
    assert_between((double)size, 1, 4000);
    pclose(pipe);
}

TEST(a_failed_write_stops_the_series) {
    write_scene("{a: {}}");
    const command_result* result = run_wits("run s.yaml --seeds 1..999999999 --csv >/dev/full");
    assert_int_equal(result->status, 2);
    assert_string_equal(result->err, "wits: error: cannot write the output: No space left on device\n");
}

TEST(what_makes_no_sense_is_refused) {
    static const char* const cases[][2] = {
        {"--seeds 5", "such as 1..20"},
        {"--seeds 5..1", "such as 1..20"},
        {"--seeds 1..", "such as 1..20"},
        {"--seeds -1..2", "such as 1..20"},
        {"--seeds 1..2x", "such as 1..20"},
        {"--seeds 1..18446744073709551616", "such as 1..20"},
        {"--seeds 1..2 --seed 1", "cannot go with --seed"},
        {"--seeds 1..2 --trace t.jsonl", "cannot go with --trace"},
        {"--seeds 1..2 --picture p.png", "cannot go with --picture"},
        {"--seeds 1..2 --save a.save", "cannot go with --save"},
        {"--seeds 1..2 --record a.rec", "cannot go with --record"},
        {"--seeds 1..2 --load a.save", "cannot go with --load"},
        {"--seeds 1..2 --replay a.rec", "cannot go with --replay"},
        {"--seeds 1..2 --set nothing=1", "unknown param"},
        {"--seeds 1..2 --set boss.speed=1", "'speed' is a kind's setting"},
        {"--csv --trace -", "--csv cannot go with --trace"},
        {"--csv --json", "cannot go with --json"},
        {"--no-header", "is for --csv"},
        {"--json --header-only", "is for --csv"},
        {"--csv --no-header --header-only", "cannot go with --header-only"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const command_result* result = run_wits(LAIR "%s", cases[i][0]);
        assert_int_equal(result->status, 2);
        assert_contains(result->err, cases[i][1]);
        assert_string_equal(result->out, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_what_that_seed_alone_gives),
        cmocka_unit_test(only_the_living_are_counted),
        cmocka_unit_test(the_parts_of_a_csv_join_into_the_whole),
        cmocka_unit_test(a_failed_chart_is_in_its_row_and_the_others_go_on),
        cmocka_unit_test(the_last_seed_ends_a_series),
        cmocka_unit_test(rows_come_out_as_their_runs_end),
        cmocka_unit_test(a_failed_write_stops_the_series),
        cmocka_unit_test(what_makes_no_sense_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
