// What the checker finds in a chart or a scene, and what it proves.
#include "support/chart/charts.h"

#include <wits/check.h>

#include <glob.h>
#include <stdio.h>
#include <string.h>

// The result as "kind state:line steps; ...", and then whether it is proved. It is valid until the next call.
static const char* summary_of(wits_check* check) {
    static char text[4096];
    FILE* out = fmemopen(text, sizeof text, "w");
    for (int i = 0; i < wits_check_count(check); i++) {
        const wits_finding* finding = wits_check_finding(check, i);
        fprintf(out, "%s %s:%d", wits_finding_kind_text(finding->kind), finding->state, finding->source.line);
        for (int step = 0; step < finding->step_count; step++) {
            fprintf(out, " %s", finding->steps[step]);
        }
        fputs("; ", out);
    }
    fputs(wits_check_is_proved(check) ? "proved" : wits_check_ran_out(check) ? "ran out" : "searched", out);
    fclose(out);
    wits_check_destroy(check);
    return text;
}

static const char* check_yaml(const char* yaml) {
    wits_error error;
    wits_chart* chart = try_chart(yaml, &error);
    if (!chart) {
        fail_msg("line %d: %s", error.line, error.message);
    }
    wits_check_options options;
    wits_check_options_init(&options);
    options.max_states = 3000;
    wits_check* check = wits_check_chart(chart, &options, NULL);
    wits_chart_destroy(chart);
    return summary_of(check);
}

TEST(a_shadowed_rule_is_dead_and_its_target_unreachable) {
    assert_string_equal(check_yaml("inputs: {d: 20.0}\nstates:\n  a:\n    transitions:\n    - {when: d < 10, to: b}\n"
                                   "    - {when: d < 5, to: c}\n  b: {final: true}\n  c: {final: true}\n"),
                        "dead_rule a:7; unreachable c:9; proved");
}

TEST(a_livelock_is_found_in_a_narrow_band_of_an_input) {
    assert_string_equal(check_yaml("inputs: {d: 20.0}\nstates:\n  a: {transitions: [{when: d * 2 < 10.1, to: b}]}\n"
                                   "  b: {transitions: [{when: d > 5.02, to: a}]}\n"),
                        "livelock a:4 d=5.04; proved");
}

TEST(a_trap_may_depend_on_a_var_and_may_be_allowed) {
    const char* chart = "events: [go]\nvars: {fuel: {range: [0, 1], start: 1}}\nstates:\n"
                        "  a: {transitions: [{on: go, when: fuel > 0, do: fuel -= 1, to: b}]%s}\n"
                        "  b: {transitions: [{after: 2, to: a}]}\n";
    char yaml[512];
    snprintf(yaml, sizeof yaml, chart, "");
    assert_string_equal(check_yaml(yaml), "trap a:5 go +2; proved");
    snprintf(yaml, sizeof yaml, chart, ", allow: [trap]");
    assert_string_equal(check_yaml(yaml), "proved");
}

TEST(an_activity_that_fails_unheard_is_a_trap) {
    assert_string_equal(check_yaml("actions: {walk: []}\nstates:\n  a: {during: walk(), transitions: [{on: finished, "
                                   "to: b}]}\n  b: {final: true}\n"),
                        "trap a:4 failed; proved");
}

TEST(a_choice_can_be_empty) {
    assert_string_equal(
        check_yaml("events: [go]\ninputs: {ammo: {start: 5, range: [0, 9]}}\nstates:\n"
                   "  a: {transitions: [{on: go, to: pick}]}\n  pick: {choose: [{weight: ammo, to: a}]}\n"),
        "no_choice pick:6 ammo=0 go; proved");
}

TEST(an_events_value_can_break_a_range) {
    assert_contains(check_yaml("events: [hit]\nvars: {n: {range: [0, 1], start: 0}}\nstates:\n"
                               "  a: {allow: [trap], transitions: [{on: hit, when: event_value > 30, do: n += 1}]}\n"),
                    "range a:5 hit:31 hit:31; proved");
}

TEST(constant_timers_fire_in_order_and_random_ones_in_any) {
    const char* chart = "never: [in(b2) and in(a1)]\nallow: [trap]\nstates:\n  both:\n    parallel: true\n    states:\n"
                        "      a: {states: {a1: {transitions: [{after: 2, to: a2}]}, a2: {}}}\n"
                        "      b: {states: {b1: {transitions: [{after: '%s', to: b2}]}, b2: {}}}\n";
    char yaml[512];
    snprintf(yaml, sizeof yaml, chart, "2.01");
    assert_string_equal(check_yaml(yaml), "proved");
    snprintf(yaml, sizeof yaml, chart, "random(2.5, 9)");
    assert_string_equal(check_yaml(yaml), "proved");
    snprintf(yaml, sizeof yaml, chart, "random(1.9, 9)");
    assert_contains(check_yaml(yaml), "never a1:2 +1.9");
}

TEST(a_history_brings_back_what_was_there) {
    assert_string_equal(
        check_yaml(
            "events: [go, nap]\nvars: {slept: false}\nnever: [slept and in(b)]\nstates:\n"
            "  up:\n    transitions: [{on: nap, do: slept = true, to: down}]\n    states:\n"
            "      a: {transitions: [{on: go, when: not slept, to: b}]}\n      b: {}\n      last: {history: shallow}\n"
            "  down: {transitions: [{after: 1, to: last}]}\n"),
        "never b:4 go nap +1; proved");
}

TEST(held_every_and_since_are_timed_exactly) {
    assert_string_equal(
        check_yaml("inputs: {seen: false}\nvars: {n: {range: [0, 2], start: 0}}\nstates:\n  a:\n    transitions:\n"
                   "    - {every: 1, do: n += 1}\n    - {when: seen, held: 3, to: b}\n"
                   "    - {when: since(b) > 1, after: 2.5, to: b}\n  b: {final: true}\n"),
        "dead_rule a:8; proved");
}

TEST(one_threshold_both_ways_is_a_warning) {
    const char* chart = "inputs: {d: 20.0}\nstates:\n  a: {transitions: [{when: d <= 10, to: b}]}\n  b: {transitions: "
                        "[{when: %s, to: a}]}\n";
    char yaml[512];
    snprintf(yaml, sizeof yaml, chart, "10 < d");
    assert_string_equal(check_yaml(yaml), "flicker b:5 d=10 d=11; proved");
    snprintf(yaml, sizeof yaml, chart, "d > 10.5");
    assert_string_equal(check_yaml(yaml), "proved");
    snprintf(yaml, sizeof yaml, chart, "d > 10, held: 1");
    assert_string_equal(check_yaml(yaml), "proved");
}

TEST(what_is_only_searched_is_not_accused) {
    assert_string_equal(check_yaml("events: [go]\nvars: {n: 0}\nstates:\n  a: {transitions: [{on: go, do: n += 1}, "
                                   "{when: n > 100000, to: b}]}\n"
                                   "  b: {final: true}\n  c: {final: true}\n"),
                        "unreachable c:7; ran out");
    assert_string_equal(
        check_yaml(
            "inputs: {x: 0.0}\nstates:\n  a: {transitions: [{when: x * x == 152.5225, to: b}]}\n  b: {final: true}\n"),
        "searched");
}

TEST(a_loop_of_chance_is_a_livelock_only_with_no_way_out) {
    const char* chart =
        "states:\n  a: {choose: [{weight: 1, to: b}, {weight: 1, to: a}]}\n"
        "  b: {choose: [{weight: 1, to: a}, {weight: 1, to: %s}]}\n  c: {final: true, allow: [unreachable]}\n";
    char yaml[512];
    snprintf(yaml, sizeof yaml, chart, "c");
    assert_string_equal(check_yaml(yaml), "proved");
    snprintf(yaml, sizeof yaml, chart, "b");
    assert_contains(check_yaml(yaml), "livelock");
}

TEST(passing_through_another_state_is_no_trap) {
    assert_string_equal(
        check_yaml(
            "states:\n  think: {choose: [{weight: 1, to: roam}]}\n  roam: {transitions: [{after: 1, to: think}]}\n"),
        "proved");
    assert_string_equal(check_yaml("states:\n  roam: {transitions: [{after: 1, to: roam}]}\n"), "trap roam:3; proved");
}

TEST(timers_that_drift_apart_are_proved_or_played) {
    const char* chart =
        "inputs: {seen: false}\nactions: {scan: []}\nstates:\n  fight:\n    transitions: [{after: 600, to: tired}]\n"
        "    states:\n      look: {transitions: [{every: 0.1, do: scan()}, {when: seen, to: swing}]}\n"
        "      swing: {transitions: [{after: 0.7, to: look}%s]}\n  tired: {%s}\n";
    char yaml[512];
    snprintf(yaml, sizeof yaml, chart, "", "final: true");
    assert_string_equal(check_yaml(yaml), "proved");
    snprintf(yaml, sizeof yaml, chart, "", "");
    assert_string_equal(check_yaml(yaml), "trap tired:10 +600; proved");
    // Were times ignored, this rule would seem to be taken.
    snprintf(yaml, sizeof yaml, chart, ", {after: 0.8, to: look}", "");
    assert_string_equal(check_yaml(yaml), "trap tired:10 +600; ran out");
}

TEST(a_fault_that_takes_much_luck_is_still_shown) {
    write_file("lucky.yaml", "chart: lucky\nevents: [go]\nvars: {n: {start: 0, range: [0, 8]}}\nstates:\n  a: "
                             "{transitions: [{on: go, to: roll}]}\n"
                             "  roll: {choose: [{to: a, weight: 9}, {to: b, weight: 1}]}\n  b: {enter: n += 1, "
                             "transitions: [{on: go, to: roll}]}\n");
    char command[4096];
    const char* steps = strstr(run_wits("check lucky.yaml")->out, "step lucky.yaml");
    assert_non_null(steps);
    snprintf(command, sizeof command, "%.*s", (int)strcspn(steps, "\n"), steps);
    assert_contains(run_wits("%s", command)->err, "'n' cannot be 9");
}

TEST(an_agents_distances_are_never_negative) {
    assert_string_equal(
        check_yaml(
            "uses: agent\nnever: [target_distance < 0 or home_distance < 0 or time < 0]\nstates: {a: {final: true}}\n"),
        "proved");
}

TEST(a_fault_that_needs_an_input_from_the_start_says_so) {
    assert_string_equal(
        check_yaml("inputs: {size: {start: 1, range: [0, 3]}}\nvars: {part: {start: 0, range: [0, 6]}}\nstates:\n"
                   "  a: {final: true, enter: part = 6 / size}\n"),
        "range a:5 first:size=0; proved");
    assert_int_equal(run_wits("step chart.yaml first:size=0")->status, 1);
    assert_int_equal(run_wits("step chart.yaml size=0")->status, 0);
}

TEST(sent_events_race_with_the_games) {
    write_file("race.scxml",
               "<scxml xmlns='http://www.w3.org/2005/07/scxml'>\n<state id='a'><onentry><send event='late' delay='2s'/>"
               "<send event='soon' delay='1s'/></onentry>\n<transition event='soon' target='b'/></state>\n"
               "<state id='b'><transition event='late' target='c'/></state>\n<state id='c'/></scxml>\n");
    const command_result* result = run_wits("check race.scxml");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "race.scxml:5:1: trap");
}

TEST(unhandled_events_are_listed_on_request) {
    write_file("door.csv", "state,event,next\nshut,push,open\nopen,pull,shut\n");
    assert_null(strstr(run_wits("check door.csv")->out, "unhandled"));
    const command_result* result = run_wits("check door.csv --unhandled");
    assert_int_equal(result->status, 0);
    assert_contains(result->out, "in 'shut', no transition takes 'pull'");
    assert_contains(result->out, "2 warnings");
    write_file(
        "walk.yaml",
        "chart: walk\nactions: {walk: []}\nstates:\n  a: {during: walk(), transitions: [{on: finished, to: a}]}\n");
    assert_contains(run_wits("check walk.yaml --unhandled")->out, "in 'a', no transition takes 'failed'");
}

TEST(a_scene_has_its_charts_params_and_places_checked) {
    write_file("walker.yaml", "chart: walker\nuses: agent\nparams: {gap: 1.0}\nstates:\n  a: {transitions: [{when: "
                              "target_distance < 5, to: b}]}\n"
                              "  b: {transitions: [{when: target_distance > 5 + gap, to: a}]}\n");
    write_file(
        "yard.yaml",
        "scene: yard\nlevel: {rows: ['....#....', '....#....']}\nkinds:\n  calm: {chart: walker.yaml}\n"
        "  jumpy: {chart: walker.yaml, params: {gap: -1.0}}\nroutes:\n  round:\n  - [1, 1]\n  - [7, 1]\nagents:\n"
        "- {kind: calm, at: [1, 1], route: round}\n- {kind: calm, at: [6, 1], goal: [2, 1]}\n- {kind: jumpy, at: [8, "
        "1], goal: [6, 1]}\n");
    const command_result* result = run_wits("check yard.yaml");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "livelock");
    assert_contains(result->out, "wits step walker.yaml --set gap=-1.0 target_distance=4.");
    assert_contains(result->out, "yard.yaml:9:5: unreachable");
    assert_contains(result->out, "yard.yaml:12:34: unreachable");
    assert_contains(result->out, "3 findings");
}

TEST(a_scene_is_checked_for_every_start_that_a_seed_could_give) {
    write_file("cell.yaml",
               "scene: cell\nlevel: {rows: ['..............#.', '..............#.']}\nkinds: {hero: {}}\nagents:\n"
               "- {kind: hero, count: 1, goal: [3, 1], area: [[0, 0], [16, 2]]}\n"
               "- {kind: hero, count: 1, area: [[9, 2], [0, 0]], goal: [3, 1]}\n"
               "- {kind: hero, at: [14.5, 1]}\n- {kind: hero, at: [14, 1]}\n- {kind: hero, count: 1, goal: [3, 1]}\n");
    const char* out = run_wits("check cell.yaml")->out;
    assert_contains(out, "cell.yaml:5:32: unreachable: an agent of the kind 'hero' that starts at [15.");
    assert_contains(out, "cell.yaml:7:3: unreachable");
    assert_contains(out, "2 findings");
}

TEST(all_that_is_shipped_is_proved_sound) {
    glob_t files;
    assert_int_equal(glob(WITS_CONTENT "/*.yaml", 0, NULL, &files), 0);
    assert_int_equal(glob(WITS_CONTENT "/*.csv", GLOB_APPEND, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const command_result* result = run_wits("check '%s'", files.gl_pathv[i]);
        bool is_waves = strstr(files.gl_pathv[i], "_waves.yaml") != NULL;
        assert_contains(is_waves ? result->err : result->out, is_waves ? "'wits waves'" : "proved sound");
    }
    globfree(&files);
}

TEST(any_allocation_may_fail) {
    wits_chart* chart = try_chart(
        "events: [go]\ninputs: {d: 20.0}\nvars: {n: {range: [0, 1], start: 0}}\nstates:\n"
        "  a: {transitions: [{on: go, when: d < 3, do: n += 1}, {after: 'random(1, 2)', to: b}]}\n  b: {}\n  c: {}\n",
        NULL);
    counting_allocator counter = {.calls = 1};
    for (int refused = 1; refused <= counter.calls + 1; refused++) {
        counting_allocator_init(&counter, refused);
        wits_check_options options;
        wits_check_options_init(&options);
        options.allocator = &counter.allocator;
        wits_error error;
        wits_check* check = wits_check_chart(chart, &options, &error);
        if (check) {
            assert_int_equal(wits_check_count(check), 3);
            assert_true(wits_check_is_proved(check));
        } else {
            assert_int_equal(error.status, WITS_NO_MEMORY);
            assert_true(counter.calls >= refused);
        }
        wits_check_destroy(check);
        assert_int_equal(counter.live_bytes, 0);
    }
    wits_chart_destroy(chart);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shadowed_rule_is_dead_and_its_target_unreachable),
        cmocka_unit_test(a_livelock_is_found_in_a_narrow_band_of_an_input),
        cmocka_unit_test(a_trap_may_depend_on_a_var_and_may_be_allowed),
        cmocka_unit_test(an_activity_that_fails_unheard_is_a_trap),
        cmocka_unit_test(a_choice_can_be_empty),
        cmocka_unit_test(an_events_value_can_break_a_range),
        cmocka_unit_test(constant_timers_fire_in_order_and_random_ones_in_any),
        cmocka_unit_test(a_history_brings_back_what_was_there),
        cmocka_unit_test(held_every_and_since_are_timed_exactly),
        cmocka_unit_test(one_threshold_both_ways_is_a_warning),
        cmocka_unit_test(what_is_only_searched_is_not_accused),
        cmocka_unit_test(a_loop_of_chance_is_a_livelock_only_with_no_way_out),
        cmocka_unit_test(passing_through_another_state_is_no_trap),
        cmocka_unit_test(timers_that_drift_apart_are_proved_or_played),
        cmocka_unit_test(a_fault_that_takes_much_luck_is_still_shown),
        cmocka_unit_test(an_agents_distances_are_never_negative),
        cmocka_unit_test(a_fault_that_needs_an_input_from_the_start_says_so),
        cmocka_unit_test(sent_events_race_with_the_games),
        cmocka_unit_test(unhandled_events_are_listed_on_request),
        cmocka_unit_test(a_scene_has_its_charts_params_and_places_checked),
        cmocka_unit_test(a_scene_is_checked_for_every_start_that_a_seed_could_give),
        cmocka_unit_test(all_that_is_shipped_is_proved_sound),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
