// Activities come in pairs whatever happens, and failures say why.
#include "support/chart/charts.h"

#include <stdio.h>
#include <string.h>

static const char errand[] = "events: [again]\n"
                             "actions: {walk: [], hum: []}\n"
                             "states:\n"
                             "  day:\n"
                             "    transitions: [{on: failed, to: home}]\n"
                             "    states:\n"
                             "      humming:\n"
                             "        during: hum()\n"
                             "        transitions: [{on: [finished, failed], to: quiet}]\n"
                             "        states:\n"
                             "          walking: {during: walk(), transitions: [{on: again, to: walking}]}\n"
                             "      quiet: {}\n"
                             "  home: {}\n";

TEST(news_from_an_activity_whose_state_was_left_changes_nothing) {
    test_instance self = start_instance(errand);
    uint32_t stale = instance_token(&self, "walking");
    assert_string_equal(instance_send(&self, "again"), "stop walk, exit walking, enter walking, start walk");
    uint64_t hash = wits_instances_hash(self.instances);
    assert_string_equal(instance_end(&self, stale, false), "");
    assert_string_equal(instance_end(&self, 0, false), "");
    assert_int_equal(self.status, WITS_OK);
    assert_true(wits_instances_hash(self.instances) == hash);
    release_instance(&self);
}

TEST(news_passes_over_ancestors_with_an_activity_of_their_own) {
    test_instance self = start_instance(errand);
    instance_end(&self, instance_token(&self, "walking"), false);
    assert_string_equal(instance_states(&self), "home");
    release_instance(&self);
}

TEST(an_activity_ends_once_and_is_still_stopped) {
    test_instance self = start_instance(errand);
    uint32_t token = instance_token(&self, "walking");
    assert_string_equal(instance_send(&self, "finished"), "unhandled finished");
    assert_string_equal(instance_end(&self, token, false), "");
    assert_string_equal(instance_send(&self, "finished"),
                        "stop walk, exit walking, stop hum, exit humming, enter quiet");
    release_instance(&self);
}

TEST(a_stop_carries_the_token_of_its_start) {
    test_instance self = start_instance(errand);
    uint32_t before = instance_token(&self, "walking");
    wits_instances_send(self.instances, self.id, number_of(self.chart, WITS_EVENT, "again"), 0, NULL, NULL);
    int count = 0;
    const wits_report* reports = wits_instances_take_reports(self.instances, &count);
    assert_int_equal(count, 4);
    assert_int_equal(reports[0].token, before);
    assert_int_equal(reports[3].token, instance_token(&self, "walking"));
    assert_true(reports[3].token != before && reports[3].token != instance_token(&self, "humming"));
    release_instance(&self);
}

static int occurrences(const char* text, const char* word) {
    int count = 0;
    for (; (text = strstr(text, word)); text++) {
        count++;
    }
    return count;
}

TEST(however_an_attack_is_interrupted_exits_equal_entries) {
    static const char* const interruptions[] = {"stun", "died", "slip", "spin", "finished", "ignored"};
    for (size_t i = 0; i < sizeof interruptions / sizeof *interruptions; i++) {
        test_instance self =
            instance_of(try_chart("uses: agent\n"
                                  "events: [stun, slip, spin, ignored]\n"
                                  "vars: {zero: 0}\n"
                                  "states:\n"
                                  "  alive:\n"
                                  "    transitions: [{on: died, to: dead}, {on: slip, do: [zero = 1 / zero]}]\n"
                                  "    states:\n"
                                  "      striking:\n"
                                  "        during: attack()\n"
                                  "        transitions: [{on: [stun, finished], to: reeling}, {on: spin, to: dizzy}]\n"
                                  "      dizzy: {during: attack(), transitions: [{to: dizzy}]}\n"
                                  "      reeling: {}\n"
                                  "  dead: {final: true}\n",
                                  NULL));
        assert_int_equal(wits_instances_step(self.instances, 0, NULL), WITS_OK);
        wits_instances_send(self.instances, self.id, number_of(self.chart, WITS_EVENT, interruptions[i]), 0, NULL,
                            NULL);
        assert_int_equal(wits_instances_remove(self.instances, self.id, NULL), WITS_OK);
        const char* log = instance_log(&self);
        assert_contains(log, "stop attack");
        assert_int_equal(occurrences(log, "start attack"), occurrences(log, "stop attack"));
        assert_int_equal(occurrences(log, "enter "), occurrences(log, "exit "));
        release_instance(&self);
    }
}

TEST(removal_runs_exit_statements) {
    test_instance self =
        start_instance("actions: {drop: [what]}\nstates: {a: {exit: [drop(2)], states: {b: {exit: [drop(1)]}}}}\n");
    wits_instances_remove(self.instances, self.id, NULL);
    assert_string_equal(instance_log(&self), "exit b, call drop(1), exit a, call drop(2)");
    release_instance(&self);
}

TEST(two_rules_that_always_hold_fail_with_the_cycle_named) {
    test_instance self = start_instance("inputs: {x: 0}\n"
                                        "states:\n"
                                        "  calm: {transitions: [{when: x > 0, to: ping}]}\n"
                                        "  ping: {transitions: [{when: x > 0, to: pong}]}\n"
                                        "  pong: {transitions: [{when: x > 0, to: ping}]}\n");
    assert_true(occurrences(instance_write(&self, "x", 1), "enter") < 40);
    assert_int_equal(self.status, WITS_FAILED);
    assert_contains(self.error.message, "never settles");
    assert_true(strstr(self.error.message, "ping -> pong -> ping") ||
                strstr(self.error.message, "pong -> ping -> pong"));
    assert_null(strstr(self.error.message, "calm"));
    assert_between(self.error.line, 5, 6);
    release_instance(&self);
}

TEST(events_that_raise_each_other_for_ever_fail) {
    static const char* const raisings[] = {"raise tick", "raise tick, raise tick"};
    for (int i = 0; i < 2; i++) {
        char yaml[256];
        snprintf(yaml, sizeof yaml, "events: [tick]\nstates: {a: {transitions: [{on: tick, do: [%s]}]}}\n",
                 raisings[i]);
        test_instance self = start_instance(yaml);
        assert_string_equal(instance_send(&self, "tick"), "failed");
        assert_contains(self.error.message, "never settles");
        release_instance(&self);
    }
}

TEST(a_long_loop_that_ends_is_no_failure) {
    test_instance self =
        start_instance("vars: {n: 0}\nstates: {a: {transitions: [{when: n < 1500, do: [n += 1], to: a}]}}\n");
    assert_int_equal(self.status, WITS_OK);
    assert_near(instance_var(&self, "n"), 1500, 0);
    release_instance(&self);
}

TEST(a_failed_instance_is_frozen_with_its_reason_and_others_go_on) {
    test_instance self = start_instance("events: [fire]\n"
                                        "actions: {aim: []}\n"
                                        "vars: {ammo: {start: 1, range: [0, 6]}}\n"
                                        "states:\n"
                                        "  ready:\n"
                                        "    during: aim()\n"
                                        "    transitions: [{on: fire, do: [ammo -= 1]}, {after: 1, to: rested}]\n"
                                        "  rested: {}\n");
    wits_instance_id other = wits_instances_add(self.instances, 1, NULL);
    instance_send(&self, "fire");
    assert_string_equal(instance_send(&self, "fire"), "stop aim, failed");
    instance_wait(&self, 2);
    assert_int_equal(self.status, WITS_OK);
    assert_string_equal(instance_states(&self), "ready");
    assert_int_equal(wits_instances_state(self.instances, other), number_of(self.chart, WITS_STATE, "rested"));

    wits_error reason;
    assert_int_equal(wits_instances_failure(self.instances, other, &reason), WITS_OK);
    assert_int_equal(wits_instances_failure(self.instances, self.id, &reason), WITS_FAILED);
    assert_string_equal(reason.message,
                        "state 'ready': 'ammo' cannot be -1, which is outside its range of 0 to 6, in 'ammo -= 1'");
    assert_string_equal(reason.file, "chart.yaml");
    assert_int_equal(reason.line, 8);
    release_instance(&self);
}

TEST(a_condition_that_fails_over_columns_fails_its_instance) {
    test_instance self =
        start_instance("inputs: {n: 1}\nstates: {a: {transitions: [{when: 6 / n > 9, to: b}]}, b: {}}\n");
    assert_string_equal(instance_write(&self, "n", 0), "failed");
    assert_contains(self.error.message, "division by zero");
    release_instance(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(news_from_an_activity_whose_state_was_left_changes_nothing),
        cmocka_unit_test(news_passes_over_ancestors_with_an_activity_of_their_own),
        cmocka_unit_test(an_activity_ends_once_and_is_still_stopped),
        cmocka_unit_test(a_stop_carries_the_token_of_its_start),
        cmocka_unit_test(however_an_attack_is_interrupted_exits_equal_entries),
        cmocka_unit_test(removal_runs_exit_statements),
        cmocka_unit_test(two_rules_that_always_hold_fail_with_the_cycle_named),
        cmocka_unit_test(events_that_raise_each_other_for_ever_fail),
        cmocka_unit_test(a_long_loop_that_ends_is_no_failure),
        cmocka_unit_test(a_failed_instance_is_frozen_with_its_reason_and_others_go_on),
        cmocka_unit_test(a_condition_that_fails_over_columns_fails_its_instance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
