// `held`, `every`, since(), and pauses.
#include "support/chart/charts.h"

#include <stdio.h>

TEST(held_starts_again_after_any_break_and_no_earlier_than_the_entry) {
    test_instance self =
        start_instance("inputs: {calm: true}\nvars: {wait: 2.0}\nevents: [poke]\n"
                       "states:\n"
                       "  early: {transitions: [{after: 5, to: tense}]}\n"
                       "  tense: {transitions: [{when: calm, held: wait, to: easy}, {on: poke, do: [wait = 99]}]}\n"
                       "  easy: {}\n");
    instance_wait(&self, 6.5);
    assert_string_equal(instance_states(&self), "tense");
    instance_send(&self, "poke"); // The time was taken on entry.
    instance_write(&self, "calm", 0);
    assert_int_equal(wits_instances_time_left(self.instances, self.id, 1), -1);
    instance_wait(&self, 10);
    instance_write(&self, "calm", 1);
    assert_string_equal(instance_wait(&self, 1.999), "");
    assert_int_equal(wits_instances_time_left(self.instances, self.id, 1), WITS_SECOND / 1000);
    assert_string_equal(instance_wait(&self, 0.001), "exit tense, enter easy");
    release_instance(&self);
}

TEST(held_can_guard_an_event) {
    test_instance self =
        start_instance("inputs: {aiming: false}\nevents: [fire]\n"
                       "states: {a: {transitions: [{on: fire, when: aiming, held: 1, to: b}]}, b: {}}\n");
    instance_write(&self, "aiming", 1);
    instance_wait(&self, 5);
    instance_write(&self, "aiming", 0);
    instance_write(&self, "aiming", 1);
    assert_string_equal(instance_send(&self, "fire"), "unhandled fire");
    assert_string_equal(instance_wait(&self, 1), "");
    assert_string_equal(instance_send(&self, "fire"), "exit a, enter b");
    release_instance(&self);
}

static const char pulses[] = "inputs: {open: true}\nvars: {halves: 0, wholes: 0, outer: 0}\n"
                             "states:\n"
                             "  p:\n"
                             "    transitions: [{every: 1.0 / 3, do: [outer += 1]}]\n"
                             "    states:\n"
                             "      a:\n"
                             "        transitions:\n"
                             "          - {every: 0.5, when: open, do: [halves += 1]}\n"
                             "          - {every: 1, after: 3, do: [wholes += 1]}\n";

TEST(every_rule_that_is_due_fires_whatever_the_size_of_the_steps) {
    for (int steps = 1; steps <= 1000; steps *= 10) {
        test_instance self = start_instance(pulses);
        for (int i = 0; i < steps; i++) {
            instance_wait(&self, 100.0 / steps);
        }
        assert_true(instance_var(&self, "halves") == 200 && instance_var(&self, "wholes") == 98 &&
                    instance_var(&self, "outer") == 300);
        release_instance(&self);
    }
}

TEST(a_moment_of_every_that_is_missed_is_lost) {
    test_instance self = start_instance(pulses);
    instance_write(&self, "open", 0);
    instance_wait(&self, 1);
    instance_write(&self, "open", 1);
    instance_wait(&self, 0.49);
    assert_true(instance_var(&self, "halves") == 0);
    instance_wait(&self, 0.01);
    assert_true(instance_var(&self, "halves") == 1);
    release_instance(&self);
}

TEST(a_period_that_comes_to_nothing_fails_the_instance) {
    test_instance self = start_instance("vars: {n: 0.0}\nstates: {a: {transitions: [{every: n, do: [n += 1]}]}}\n");
    assert_int_equal(self.status, WITS_FAILED);
    assert_contains(self.error.message, "'every' needs at least");
    release_instance(&self);
}

static const char* after_the_shot(const char* condition, double seconds) {
    char yaml[256];
    snprintf(yaml, sizeof yaml,
             "params: {wait: 2.0}\nstates:\n  shot: {transitions: [{after: 1, to: empty}]}\n"
             "  empty: {transitions: [{when: %s, to: ready}]}\n  ready: {}\n  unseen: {}\n",
             condition);
    test_instance self = start_instance(yaml);
    instance_wait(&self, seconds);
    const char* states = instance_states(&self);
    release_instance(&self);
    return states;
}

TEST(since_crosses_its_bound_as_a_timer_does) {
    assert_string_equal(after_the_shot("since(shot) >= wait", 1.999), "empty");
    assert_string_equal(after_the_shot("since(shot) >= wait", 2), "ready");
    assert_string_equal(after_the_shot("since(shot) > wait", 2), "empty");
    assert_string_equal(after_the_shot("2 * wait < since(shot)", 4.000001), "ready");
    assert_string_equal(after_the_shot("not since(shot) < 2", 2), "ready");
    assert_string_equal(after_the_shot("not (2 >= since(shot))", 2), "empty");
    assert_string_equal(after_the_shot("since(unseen) > 1e9", 1), "ready");
    assert_string_equal(after_the_shot("since(unseen) <= 1e9", 9), "empty");
}

TEST(leaving_a_state_cancels_its_timers_and_a_pause_freezes_one_instance_alone) {
    test_instance self = start_instance("events: [leave]\nstates:\n"
                                        "  waiting: {transitions: [{after: 5, to: rung}, {on: leave, to: away}]}\n"
                                        "  away: {}\n  rung: {}\n");
    wits_instance_id paused = wits_instances_add(self.instances, 1, NULL);
    wits_instance_id other = wits_instances_add(self.instances, 2, NULL);
    int rung = number_of(self.chart, WITS_STATE, "rung");
    instance_wait(&self, 2);
    instance_send(&self, "leave");
    assert_int_equal(wits_instances_pause(self.instances, paused, true), WITS_OK);
    instance_wait(&self, 60);
    assert_string_equal(instance_states(&self), "away");
    assert_int_equal(wits_instances_state(self.instances, other), rung);
    assert_true(wits_instances_is_paused(self.instances, paused) && !wits_instances_is_paused(self.instances, other));
    assert_int_equal(wits_instances_time_left(self.instances, paused, 0), 3 * WITS_SECOND);
    wits_instances_pause(self.instances, paused, false);
    assert_string_equal(instance_wait(&self, 2.999), "");
    assert_string_equal(instance_wait(&self, 0.001), "exit waiting, enter rung");
    release_instance(&self);
}

TEST(a_paused_instance_takes_events_but_neither_time_nor_inputs) {
    test_instance self = start_instance("events: [go]\ninputs: {near: false}\nstates:\n"
                                        "  a: {transitions: [{on: go, to: b}]}\n"
                                        "  b: {transitions: [{after: 1, to: c}]}\n"
                                        "  c: {transitions: [{when: near, to: d}]}\n  d: {}\n");
    instance_wait(&self, 7);
    wits_instances_pause(self.instances, self.id, true);
    assert_string_equal(instance_send(&self, "go"), "exit a, enter b");
    assert_string_equal(instance_wait(&self, 9), "");
    wits_instances_pause(self.instances, self.id, false);
    assert_string_equal(instance_wait(&self, 0.9), "");
    assert_string_equal(instance_wait(&self, 0.1), "exit b, enter c");
    wits_instances_pause(self.instances, self.id, true);
    assert_string_equal(instance_write(&self, "near", 1), "");
    wits_instances_pause(self.instances, self.id, false);
    assert_string_equal(instance_wait(&self, 0), "exit c, enter d");
    release_instance(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(held_starts_again_after_any_break_and_no_earlier_than_the_entry),
        cmocka_unit_test(held_can_guard_an_event),
        cmocka_unit_test(every_rule_that_is_due_fires_whatever_the_size_of_the_steps),
        cmocka_unit_test(a_moment_of_every_that_is_missed_is_lost),
        cmocka_unit_test(a_period_that_comes_to_nothing_fails_the_instance),
        cmocka_unit_test(since_crosses_its_bound_as_a_timer_does),
        cmocka_unit_test(leaving_a_state_cancels_its_timers_and_a_pause_freezes_one_instance_alone),
        cmocka_unit_test(a_paused_instance_takes_events_but_neither_time_nor_inputs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
