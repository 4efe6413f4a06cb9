// Histories, transitions with several targets, and done events.
#include "support/chart/charts.h"

static const char worker[] = "events: [next, stun, shallow, deep]\n"
                             "states:\n"
                             "  busy:\n"
                             "    transitions: [{on: stun, to: stunned}]\n"
                             "    states:\n"
                             "      last: {history: shallow}\n"
                             "      rest: {transitions: [{on: next, to: work}]}\n"
                             "      work: {states: {dig: {transitions: [{on: next, to: carry}]}, carry: {}}}\n"
                             "      exact: {history: deep}\n"
                             "  stunned: {transitions: [{on: shallow, to: last}, {on: deep, to: exact}]}\n";

TEST(history_resumes_the_earlier_child_and_deep_history_the_earlier_leaf) {
    test_instance self = start_instance(worker);
    assert_string_equal(instance_states(&self), "rest");
    instance_send(&self, "next");
    instance_send(&self, "next");
    instance_send(&self, "stun");
    assert_string_equal(instance_send(&self, "deep"), "exit stunned, enter busy, enter work, enter carry");
    instance_send(&self, "stun");
    assert_string_equal(instance_send(&self, "shallow"), "exit stunned, enter busy, enter work, enter dig");
    assert_false(wits_instances_is_in(self.instances, self.id, number_of(self.chart, WITS_STATE, "last")));
    release_instance(&self);
}

TEST(a_history_with_nothing_to_recall_takes_its_default_or_else_its_parents) {
    test_instance self =
        start_instance("events: [own, plain, back]\nactions: {first_time: []}\n"
                       "states:\n"
                       "  out: {transitions: [{on: own, to: h}, {on: plain, to: g}]}\n"
                       "  p:\n"
                       "    transitions: [{on: back, to: out}]\n"
                       "    states: {a: {}, b: {}, h: {history: deep, transitions: [{to: b, do: [first_time()]}]}}\n"
                       "  q: {initial: d, states: {c: {}, d: {}, g: {history: shallow}}}\n");
    assert_string_equal(instance_send(&self, "own"), "exit out, enter p, call first_time, enter b");
    instance_send(&self, "back");
    assert_string_equal(instance_send(&self, "own"), "exit out, enter p, enter b");
    instance_send(&self, "back");
    assert_string_equal(instance_send(&self, "plain"), "exit out, enter q, enter d");
    release_instance(&self);
}

TEST(a_state_that_starts_from_its_history_always_resumes) {
    test_instance self =
        start_instance("events: [next, again]\n"
                       "states:\n"
                       "  p:\n"
                       "    initial: h\n"
                       "    transitions: [{on: again, to: p}]\n"
                       "    states: {h: {history: shallow}, a: {transitions: [{on: next, to: b}]}, b: {}}\n");
    assert_string_equal(instance_send(&self, "again"), "exit a, exit p, enter p, enter a");
    instance_send(&self, "next");
    assert_string_equal(instance_send(&self, "again"), "exit b, exit p, enter p, enter b");
    release_instance(&self);
}

TEST(a_transition_can_name_a_state_in_each_region) {
    test_instance self =
        start_instance("events: [go, stop, back]\n"
                       "states:\n"
                       "  out: {transitions: [{on: go, to: [d, b]}, {on: back, to: h}]}\n"
                       "  both:\n"
                       "    parallel: true\n"
                       "    transitions: [{on: stop, to: out}]\n"
                       "    states: {l: {states: {a: {}, b: {}}}, r: {states: {c: {}, d: {}}}, h: {history: deep}}\n");
    assert_string_equal(instance_send(&self, "go"), "exit out, enter both, enter l, enter b, enter r, enter d");
    instance_send(&self, "stop");
    instance_send(&self, "back");
    assert_string_equal(instance_states(&self), "b d");
    release_instance(&self);
}

TEST(a_parallel_state_is_done_when_the_one_within_it_finishes_last) {
    test_instance self =
        start_instance("events: [go]\n"
                       "states:\n"
                       "  outer:\n"
                       "    parallel: true\n"
                       "    transitions: [{on: done.state.outer, to: over}]\n"
                       "    states:\n"
                       "      early: {states: {e: {final: true}}}\n"
                       "      inner:\n"
                       "        parallel: true\n"
                       "        states: {late: {states: {w: {transitions: [{on: go, to: f}]}, f: {final: true}}}}\n"
                       "  over: {}\n");
    instance_send(&self, "go");
    assert_string_equal(instance_states(&self), "over");
    release_instance(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(history_resumes_the_earlier_child_and_deep_history_the_earlier_leaf),
        cmocka_unit_test(a_history_with_nothing_to_recall_takes_its_default_or_else_its_parents),
        cmocka_unit_test(a_state_that_starts_from_its_history_always_resumes),
        cmocka_unit_test(a_transition_can_name_a_state_in_each_region),
        cmocka_unit_test(a_parallel_state_is_done_when_the_one_within_it_finishes_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
