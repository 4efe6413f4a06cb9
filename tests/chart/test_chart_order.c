// Which transitions are taken, and the order of what they do.
#include "support/chart/charts.h"

TEST(exits_come_before_the_transition_and_entries_after) {
    test_instance self = start_instance(
        "events: [go]\n"
        "actions: {note: [n], work: []}\n"
        "states:\n"
        "  outer:\n"
        "    exit: [note(2)]\n"
        "    states:\n"
        "      inner: {during: work(), exit: [note(1)], transitions: [{on: go, do: [note(3)], to: far}]}\n"
        "  other:\n"
        "    enter: [note(4)]\n"
        "    states: {near: {}, far: {enter: [note(5)], during: work()}}\n");
    assert_string_equal(instance_send(&self, "go"),
                        "stop work, exit inner, call note(1), exit outer, call note(2), call note(3), "
                        "enter other, call note(4), enter far, call note(5), start work");
    release_instance(&self);
}

TEST(an_event_sent_during_an_entry_is_handled_after_it) {
    test_instance self = start_instance("events: [go, back]\n"
                                        "actions: {ring: []}\n"
                                        "states:\n"
                                        "  a: {transitions: [{on: go, to: b}]}\n"
                                        "  b: {enter: [raise back, ring()], transitions: [{on: back, to: a}]}\n");
    assert_string_equal(instance_send(&self, "go"), "exit a, enter b, call ring, exit b, enter a");
    release_instance(&self);
}

TEST(a_game_may_send_events_while_it_reads_an_entry) {
    test_instance self = start_instance("events: [go]\n"
                                        "states:\n"
                                        "  a: {transitions: [{on: go, to: b}]}\n"
                                        "  b: {transitions: [{on: go, to: a}]}\n");
    int go = number_of(self.chart, WITS_EVENT, "go");
    int count = 0;
    wits_instances_send(self.instances, self.id, go, 0, NULL, NULL);
    const wits_report* reports = wits_instances_take_reports(self.instances, &count);
    wits_instances_send(self.instances, self.id, go, 0, NULL, NULL);
    assert_int_equal(count, 2);
    assert_true(reports[1].kind == WITS_REPORT_ENTER && reports[1].state == number_of(self.chart, WITS_STATE, "b"));
    assert_string_equal(instance_log(&self), "exit b, enter a");
    release_instance(&self);
}

TEST(the_innermost_state_goes_first_and_then_the_order_of_the_file) {
    test_instance self =
        start_instance("events: [go]\n"
                       "inputs: {keen: false}\n"
                       "states:\n"
                       "  outer:\n"
                       "    transitions: [{on: go, to: outer}]\n"
                       "    states:\n"
                       "      a: {transitions: [{on: go, when: keen, to: b}, {on: go, when: keen, to: c}]}\n"
                       "      b: {}\n"
                       "      c: {}\n");
    assert_string_equal(instance_send(&self, "go"), "exit a, exit outer, enter outer, enter a");
    instance_write(&self, "keen", 1);
    assert_string_equal(instance_send(&self, "go"), "exit a, enter b");
    release_instance(&self);
}

TEST(eventless_transitions_come_before_raised_events) {
    test_instance self =
        start_instance("events: [one, two]\n"
                       "states:\n"
                       "  a: {enter: [raise one, raise two], transitions: [{on: one, to: wrong}, {to: b}]}\n"
                       "  b: {transitions: [{on: two, to: wrong}, {on: one, to: c}]}\n"
                       "  c: {transitions: [{on: two, to: right}]}\n"
                       "  right: {}\n"
                       "  wrong: {}\n");
    assert_string_equal(instance_states(&self), "right");
    release_instance(&self);
}

TEST(a_transition_to_a_descendant_keeps_its_source_and_does_not_repeat) {
    test_instance self =
        start_instance("inputs: {health: 100.0}\n"
                       "events: [rally]\n"
                       "states:\n"
                       "  alive:\n"
                       "    transitions: [{when: health < 30, to: fleeing}, {on: rally, to: fighting}]\n"
                       "    states: {fighting: {}, fleeing: {}}\n");
    assert_string_equal(instance_write(&self, "health", 20), "exit fighting, enter fleeing");
    assert_string_equal(instance_write(&self, "health", 10), "");
    assert_string_equal(instance_send(&self, "rally"), "exit fleeing, enter fighting, exit fighting, enter fleeing");
    release_instance(&self);
}

TEST(initial_may_name_any_descendant) {
    test_instance self = start_instance("initial: d\n"
                                        "states:\n"
                                        "  a: {}\n"
                                        "  b: {states: {c: {}, d: {initial: f, states: {e: {}, f: {}}}}}\n");
    assert_string_equal(instance_states(&self), "f");
    assert_true(wits_instances_is_in(self.instances, self.id, number_of(self.chart, WITS_STATE, "b")));
    assert_false(wits_instances_is_in(self.instances, self.id, number_of(self.chart, WITS_STATE, "c")));
    release_instance(&self);
}

TEST(an_event_with_no_rule_is_reported_as_unhandled_and_is_no_error) {
    test_instance self = instance_of(try_chart("events: [knock]\nstates: {shut: {}}\n", NULL));
    assert_string_equal(instance_send(&self, "knock"), "enter shut, unhandled knock");
    assert_int_equal(self.status, WITS_OK);
    release_instance(&self);
}

TEST(a_finished_chart_keeps_its_final_state) {
    test_instance self = start_instance("events: [go]\n"
                                        "states:\n"
                                        "  job:\n"
                                        "    transitions: [{on: done.state.job, to: over}]\n"
                                        "    states: {busy: {transitions: [{on: go, to: idle}]}, idle: {final: true}}\n"
                                        "  over: {final: true}\n");
    assert_string_equal(instance_send(&self, "done.state.job"), "");
    assert_int_equal(self.status, WITS_INVALID);
    assert_string_equal(instance_send(&self, "go"),
                        "exit busy, enter idle, exit idle, exit job, enter over, finished over");
    assert_string_equal(instance_send(&self, "go"), "unhandled go");
    assert_string_equal(instance_states(&self), "over");
    release_instance(&self);
}

static const char rifle[] = "events: [both, aim, load, drop]\n"
                            "states:\n"
                            "  busy:\n"
                            "    parallel: true\n"
                            "    transitions: [{on: done.state.busy, to: fired}, {on: [load, drop], to: fired}]\n"
                            "    states:\n"
                            "      arms:\n"
                            "        states:\n"
                            "          low: {transitions: [{on: [aim, both], to: high}, {on: drop, to: dropped}]}\n"
                            "          high: {final: true}\n"
                            "      gun:\n"
                            "        states:\n"
                            "          empty: {transitions: [{on: [load, both, drop], to: full}]}\n"
                            "          full: {final: true}\n"
                            "  fired: {}\n"
                            "  dropped: {}\n";

TEST(parallel_regions_move_together_and_are_done_together) {
    test_instance self = start_instance(rifle);
    assert_string_equal(instance_states(&self), "low empty");
    assert_string_equal(instance_send(&self, "both"),
                        "exit empty, exit low, enter high, enter full, "
                        "exit full, exit gun, exit high, exit arms, exit busy, enter fired");
    release_instance(&self);
}

TEST(of_conflicting_transitions_the_inner_wins_and_else_the_earlier) {
    test_instance self = start_instance(rifle);
    assert_string_equal(instance_send(&self, "load"), "exit empty, enter full");
    release_instance(&self);
    self = start_instance(rifle);
    assert_string_equal(instance_send(&self, "drop"),
                        "exit empty, exit gun, exit low, exit arms, exit busy, enter dropped");
    release_instance(&self);
}

TEST(an_event_value_lasts_until_the_chart_has_settled) {
    test_instance self =
        start_instance("events: [noise]\n"
                       "vars: {heard: 0.0}\n"
                       "states:\n"
                       "  calm: {transitions: [{on: noise, do: [heard += event_value], to: judge}]}\n"
                       "  judge: {choose: [{to: alarmed, when: event_value > 3, score: 1}, {to: calm}]}\n"
                       "  alarmed: {transitions: [{when: event_value == 0 and in(alarmed), to: awake}]}\n"
                       "  awake: {}\n");
    int noise = number_of(self.chart, WITS_EVENT, "noise");
    wits_instances_send(self.instances, self.id, noise, 1.5f, NULL, NULL);
    assert_string_equal(instance_states(&self), "calm");
    wits_instances_send(self.instances, self.id, noise, 4, NULL, NULL);
    assert_string_equal(instance_states(&self), "awake");
    assert_near(instance_var(&self, "heard"), 5.5, 0);
    release_instance(&self);
}

TEST(an_event_finds_the_chart_settled_on_its_inputs) {
    test_instance self = instance_of(wits_load_chart(WITS_CONTENT "/guard.yaml", NULL, NULL));
    assert_string_equal(instance_wait(&self, 0), "enter alive, enter patrolling, start patrol(0.5)");
    wits_instances_floats(self.instances, number_of(self.chart, WITS_INPUT, "target_distance"), 0)[self.id.index] = 8;
    assert_string_equal(instance_send(&self, "died"),
                        "stop patrol, exit patrolling, enter chasing, start chase(1), "
                        "stop chase, exit chasing, exit alive, enter dead, finished dead");
    release_instance(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exits_come_before_the_transition_and_entries_after),
        cmocka_unit_test(an_event_sent_during_an_entry_is_handled_after_it),
        cmocka_unit_test(a_game_may_send_events_while_it_reads_an_entry),
        cmocka_unit_test(the_innermost_state_goes_first_and_then_the_order_of_the_file),
        cmocka_unit_test(eventless_transitions_come_before_raised_events),
        cmocka_unit_test(a_transition_to_a_descendant_keeps_its_source_and_does_not_repeat),
        cmocka_unit_test(initial_may_name_any_descendant),
        cmocka_unit_test(an_event_with_no_rule_is_reported_as_unhandled_and_is_no_error),
        cmocka_unit_test(a_finished_chart_keeps_its_final_state),
        cmocka_unit_test(parallel_regions_move_together_and_are_done_together),
        cmocka_unit_test(of_conflicting_transitions_the_inner_wins_and_else_the_earlier),
        cmocka_unit_test(an_event_value_lasts_until_the_chart_has_settled),
        cmocka_unit_test(an_event_finds_the_chart_settled_on_its_inputs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
