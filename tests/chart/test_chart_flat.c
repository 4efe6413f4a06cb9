// Flat machines from C: building and editing them, replies, forced states, batches and traces.
#include "support/chart/charts.h"

#include "base/random.h"

#include <stdio.h>

static wits_chart_builder* build_door(void) {
    wits_chart_builder* builder = wits_chart_builder_create("door", NULL);
    wits_chart_add_rule(builder, "locked", "key", "closed");
    wits_chart_add_rule(builder, "locked", "hand", "locked");
    wits_chart_add_rule(builder, "closed", "key", "locked");
    wits_chart_add_rule(builder, "closed", "hand", "open");
    wits_chart_add_rule(builder, "open", "hand", "closed");
    return builder;
}

static test_instance start_built(const wits_chart_builder* builder) {
    wits_error error;
    wits_chart* chart = wits_chart_compile(builder, NULL, &error);
    if (!chart) {
        fail_msg("%s", error.message);
    }
    test_instance self = instance_of(chart);
    instance_wait(&self, 0);
    return self;
}

static void expect_reply(test_instance* self, const char* event, const char* state, bool is_taken) {
    wits_reply reply;
    int number = number_of(self->chart, WITS_EVENT, event);
    assert_int_equal(wits_instances_send(self->instances, self->id, number, 0, &reply, NULL), WITS_OK);
    assert_string_equal(wits_chart_name(self->chart, WITS_STATE, reply.state), state);
    assert_int_equal(reply.is_taken, is_taken);
}

TEST(a_reply_tells_a_self_transition_from_no_rule) {
    wits_chart_builder* builder = build_door();
    test_instance self = start_built(builder);
    expect_reply(&self, "hand", "locked", true);
    expect_reply(&self, "key", "closed", true);
    expect_reply(&self, "hand", "open", true);
    expect_reply(&self, "key", "open", false);
    release_instance(&self);
    wits_chart_builder_destroy(builder);
}

TEST(deleting_one_rule_leaves_the_others_working) {
    wits_chart_builder* builder = build_door();
    wits_part relock = wits_chart_find_transition(builder, "closed", "key", NULL);
    wits_part opening = wits_chart_find_transition(builder, NULL, NULL, "open");
    assert_int_equal(wits_chart_remove(builder, relock), WITS_OK);
    assert_int_equal(wits_chart_remove(builder, relock), WITS_STALE_ID);
    assert_int_equal(wits_chart_remove(builder, wits_chart_top(builder)), WITS_INVALID);
    assert_int_equal(wits_chart_find_transition(builder, "closed", "key", NULL).generation, 0);
    wits_chart_set(builder, opening, WITS_KEY_WHEN, "false");
    assert_int_equal(wits_chart_clear(builder, opening, WITS_KEY_WHEN), WITS_OK);
    test_instance self = start_built(builder);
    expect_reply(&self, "key", "closed", true);
    expect_reply(&self, "key", "closed", false);
    expect_reply(&self, "hand", "open", true);
    release_instance(&self);
    wits_chart_builder_destroy(builder);
}

TEST(deleting_a_state_takes_what_it_holds_and_what_leads_to_it) {
    wits_chart_builder* builder = build_door();
    wits_chart_add_state(builder, "creaking", "open");
    wits_chart_add_rule(builder, "locked", "kick", "creaking");
    wits_chart_set(builder, wits_chart_top(builder), WITS_KEY_INITIAL, "open");
    assert_int_equal(wits_chart_remove(builder, wits_chart_find_part(builder, WITS_STATE, "open")), WITS_OK);
    assert_int_equal(wits_chart_find_part(builder, WITS_STATE, "creaking").generation, 0);
    wits_chart_add_rule(builder, "closed", "kick", "open");
    test_instance self = start_built(builder);
    assert_int_equal(wits_chart_count(self.chart, WITS_STATE), 3);
    expect_reply(&self, "kick", "locked", false);
    expect_reply(&self, "key", "closed", true);
    expect_reply(&self, "hand", "closed", false);
    expect_reply(&self, "kick", "open", true);
    expect_reply(&self, "hand", "open", false);
    release_instance(&self);
    wits_chart_builder_destroy(builder);
}

TEST(two_rules_that_disagree_are_refused_until_one_is_deleted) {
    wits_chart_builder* builder = build_door();
    wits_chart_add_rule(builder, "open", "hand", "closed");
    wits_part wrong = wits_chart_add_rule(builder, "open", "hand", "locked");
    wits_error error;
    assert_null(wits_chart_compile(builder, NULL, &error));
    assert_string_equal(error.message, "two rules for 'open' on 'hand': it goes to 'closed', but to 'locked'");
    wits_chart_remove(builder, wrong);
    test_instance self = start_built(builder);
    assert_int_equal(wits_chart_rule_count(self.chart), 5);
    release_instance(&self);
    wits_chart_builder_destroy(builder);
}

TEST(a_builder_that_is_kept_for_editing_outlasts_mistakes_and_inclusions) {
    wits_chart_builder* builder = build_door();
    wits_chart_builder* inner = build_door();
    wits_chart_declare(inner, WITS_PARAM, "n", "1");
    wits_chart_set(inner, wits_chart_top(inner), WITS_KEY_NEVER, "in(open) and n > 1");
    for (int i = 0; i < 2; i++) {
        wits_part room = wits_chart_add_state(builder, "room", NULL);
        wits_chart_include(builder, room, inner);
        wits_chart_remove(builder, room);
    }
    wits_chart_set(builder, wits_chart_find_transition(builder, "open", "key", NULL), WITS_KEY_TO, "locked");
    assert_int_equal(wits_chart_builder_status(builder, NULL), WITS_STALE_ID);
    wits_chart_builder_recover(builder);
    wits_chart_remove(builder, wits_chart_add_rule(builder, "locked", "hand", "locked"));
    test_instance self = start_built(builder);
    expect_reply(&self, "hand", "locked", false);
    release_instance(&self);
    wits_chart_builder_destroy(builder);
    wits_chart_builder_destroy(inner);
}

static wits_chart_builder* build_ring(int states) {
    wits_chart_builder* builder = wits_chart_builder_create("ring", NULL);
    for (int i = 0; i < states; i++) {
        char from[16];
        char to[16];
        snprintf(from, sizeof from, "s%d", i);
        snprintf(to, sizeof to, "s%d", (i + 1) % states);
        wits_chart_add_rule(builder, from, "on", to);
    }
    return builder;
}

TEST(the_largest_machine_works_in_a_batch_and_a_larger_one_is_refused) {
    wits_chart_builder* builder = build_ring(WITS_MAX_STATES);
    test_instance self = start_built(builder);
    wits_change change;
    wits_instances_force(self.instances, self.id, WITS_MAX_STATES - 2, NULL);
    wits_instances_send_each(self.instances, (const int[]){0}, NULL, 1, &change, NULL, NULL);
    assert_true(change.from == WITS_MAX_STATES - 2 && change.to == WITS_MAX_STATES - 1);
    release_instance(&self);
    wits_chart_add_rule(builder, "s0", "off", "extra");
    assert_null(wits_chart_compile(builder, NULL, &self.error));
    assert_int_equal(self.error.status, WITS_TOO_LARGE);
    wits_chart_builder_destroy(builder);
}

TEST(forcing_a_state_pairs_its_exits_and_revives_what_had_ended) {
    test_instance self =
        start_instance("vars: {n: 0}\nactions: {walk: []}\nstates:\n"
                       "  p: {states: {a: {during: walk()}, b: {transitions: [{after: 1, to: end}]}}}\n"
                       "  bad: {enter: [n = 1 / n]}\n  end: {final: true}\n");
    static const char* const moves[][2] = {{"a", "stop walk, exit a, enter a, start walk"},
                                           {"end", "stop walk, exit a, exit p, enter end, finished end"},
                                           {"bad", "exit end, enter bad, failed"},
                                           {"bad", "exit bad, enter bad, failed"},
                                           {"b", "exit bad, enter p, enter b"}};
    for (int i = 0; i < WITS_COUNT_OF(moves); i++) {
        wits_status status =
            wits_instances_force(self.instances, self.id, number_of(self.chart, WITS_STATE, moves[i][0]), NULL);
        assert_int_equal(status, i == 2 || i == 3 ? WITS_FAILED : WITS_OK);
        assert_string_equal(instance_log(&self), moves[i][1]);
    }
    assert_contains(instance_wait(&self, 1), "finished end");
    assert_int_equal(wits_instances_force(self.instances, self.id, 99, NULL), WITS_INVALID);
    self.id = wits_instances_add(self.instances, 0, NULL);
    wits_instances_force(self.instances, self.id, number_of(self.chart, WITS_STATE, "b"), NULL);
    assert_string_equal(instance_wait(&self, 0), "enter p, enter b");
    release_instance(&self);
}

TEST(a_batch_with_a_wrong_event_sends_none) {
    wits_chart_builder* builder = build_door();
    test_instance self = start_built(builder);
    wits_instances_add(self.instances, 1, NULL);
    int count = -1;
    assert_int_equal(wits_instances_send_each(self.instances, (const int[]){0, 9}, NULL, 2, NULL, &count, &self.error),
                     WITS_INVALID);
    assert_contains(self.error.message, "no event number 9");
    assert_int_equal(wits_instances_send_each(self.instances, (const int[]){0, -2}, NULL, 2, NULL, &count, NULL),
                     WITS_INVALID);
    assert_int_equal(count, 0);
    assert_string_equal(instance_log(&self), "");
    assert_int_equal(wits_instances_send_each(self.instances, (const int[]){0, -1, 0}, NULL, 3, NULL, &count, NULL),
                     WITS_OK);
    assert_int_equal(count, 1);
    assert_string_equal(instance_log(&self), "exit locked, enter closed");
    release_instance(&self);
    wits_chart_builder_destroy(builder);
}

static void expect_traced(const test_instance* self, const wits_report* report, const char* label, int line, int cause,
                          double seconds) {
    wits_rule_info rule;
    wits_rule_info_init(&rule);
    assert_true(wits_chart_rule(self->chart, report->subject, &rule));
    assert_string_equal(rule.label, label);
    assert_int_equal(rule.from, report->state);
    assert_int_equal(rule.source.line, line);
    assert_int_equal(report->cause, cause);
    assert_int_equal(report->time, wits_time_from_seconds(seconds));
}

TEST(each_transition_can_be_traced_with_its_tick_rule_and_cause) {
    test_instance self = start_instance("events: [go, run]\ninputs: {x: 1}\nstates:\n"
                                        "  a: {transitions: [{on: [go, run], when: x > 0, to: b}]}\n"
                                        "  b: {transitions: [{after: 1.5, to: c}]}\n"
                                        "  c: {choose: [{to: d, weight: 2}]}\n"
                                        "  d: {transitions: [{when: x > 0, to: e}]}\n  e: {}\n");
    wits_instances_set_reports(self.instances, 1U << WITS_REPORT_TRANSITION);
    wits_instances_send(self.instances, self.id, 1, 0, NULL, NULL);
    wits_instances_step(self.instances, WITS_SECOND, NULL);
    wits_instances_step(self.instances, WITS_SECOND, NULL);
    wits_instances_force(self.instances, self.id, 0, NULL);
    int count = 0;
    const wits_report* reports = wits_instances_take_reports(self.instances, &count);
    assert_int_equal(count, 5);
    expect_traced(&self, &reports[0], "on go, run when x > 0", 5, 1, 0);
    expect_traced(&self, &reports[1], "after 1.5", 6, WITS_CAUSE_TIMER, 1.5);
    expect_traced(&self, &reports[2], "weight 2", 7, WITS_CAUSE_CHOICE, 1.5);
    expect_traced(&self, &reports[3], "when x > 0", 8, WITS_CAUSE_CONDITION, 1.5);
    assert_true(reports[0].tick == 1 && reports[1].tick == 3 && reports[4].cause == WITS_CAUSE_FORCE);
    release_instance(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reply_tells_a_self_transition_from_no_rule),
        cmocka_unit_test(deleting_one_rule_leaves_the_others_working),
        cmocka_unit_test(deleting_a_state_takes_what_it_holds_and_what_leads_to_it),
        cmocka_unit_test(two_rules_that_disagree_are_refused_until_one_is_deleted),
        cmocka_unit_test(a_builder_that_is_kept_for_editing_outlasts_mistakes_and_inclusions),
        cmocka_unit_test(the_largest_machine_works_in_a_batch_and_a_larger_one_is_refused),
        cmocka_unit_test(forcing_a_state_pairs_its_exits_and_revives_what_had_ended),
        cmocka_unit_test(a_batch_with_a_wrong_event_sends_none),
        cmocka_unit_test(each_transition_can_be_traced_with_its_tick_rule_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
