// Timers and random numbers.
#include "support/chart/charts.h"

#include "chart/interpret/interpreter.h"

#include <stdio.h>

static const char laps[] = "vars: {laps: 0}\n"
                           "states:\n"
                           "  a: {transitions: [{after: 0.25, to: b}]}\n"
                           "  b:\n"
                           "    transitions:\n"
                           "      - {after: 'random(0.1, 0.9)', do: [laps += 1], to: a}\n";

TEST(the_size_of_steps_does_not_change_the_result) {
    test_instance once = start_instance(laps);
    test_instance often = start_instance(laps);
    instance_wait(&once, 100);
    for (int i = 0; i < 100 * 144; i++) {
        wits_instances_step(often.instances, WITS_SECOND / 144, NULL);
    }
    assert_between(instance_var(&once, "laps"), 120, 147);
    assert_true(wits_instances_hash(once.instances) == wits_instances_hash(often.instances));
    release_instance(&once);
    release_instance(&often);
}

TEST(timers_fire_in_time_order_within_one_step) {
    test_instance self = start_instance("states:\n"
                                        "  outer:\n"
                                        "    transitions: [{after: 2.5, to: over}]\n"
                                        "    states:\n"
                                        "      a: {transitions: [{after: 2, to: c}, {after: 1, to: b}]}\n"
                                        "      b: {transitions: [{after: 1, to: c}]}\n"
                                        "      c: {transitions: [{after: 1, to: a}]}\n"
                                        "  over: {}\n");
    assert_string_equal(instance_wait(&self, 60), "exit a, enter b, exit b, enter c, exit c, exit outer, enter over");
    release_instance(&self);
}

TEST(a_time_that_floats_cannot_hold_still_falls_on_its_tick) {
    static const struct {
        const char* seconds;
        int rate, ticks;
    } waits[] = {{"0.1", 30, 3}, {"0.3", 60, 18}, {"1.0 / 3", 144, 48}, {"0.007", 1000, 7}, {"600.2", 10, 6002}};
    for (int i = 0; i < WITS_COUNT_OF(waits); i++) {
        char yaml[128];
        snprintf(yaml, sizeof yaml, "states: {a: {transitions: [{after: %s, to: b}]}, b: {}}\n", waits[i].seconds);
        test_instance self = start_instance(yaml);
        wits_instances_step(self.instances, WITS_SECOND / waits[i].rate * waits[i].ticks - 1, NULL);
        assert_string_equal(instance_states(&self), "a");
        wits_instances_step(self.instances, 1, NULL);
        assert_string_equal(instance_states(&self), "b");
        release_instance(&self);
    }
}

static const char stun[] = "events: [hit, poke, rise]\n"
                           "inputs: {safe: true}\n"
                           "states:\n"
                           "  down:\n"
                           "    transitions:\n"
                           "      - {on: hit, to: down}\n"
                           "      - {on: poke}\n"
                           "      - {on: rise, after: 1, to: up}\n"
                           "      - {after: 3, when: safe, to: up}\n"
                           "  up: {}\n";

TEST(entering_again_restarts_timers_and_a_rule_with_no_target_does_not) {
    test_instance self = start_instance(stun);
    instance_wait(&self, 2);
    instance_send(&self, "hit");
    assert_string_equal(instance_wait(&self, 2), "");
    assert_string_equal(instance_send(&self, "poke"), "");
    assert_string_equal(instance_wait(&self, 1), "exit down, enter up");
    release_instance(&self);
}

TEST(a_timer_is_one_condition_among_the_others) {
    test_instance self = start_instance(stun);
    instance_write(&self, "safe", 0);
    assert_string_equal(instance_wait(&self, 9), "");
    assert_string_equal(instance_write(&self, "safe", 1), "exit down, enter up");
    release_instance(&self);

    self = start_instance(stun);
    assert_string_equal(instance_send(&self, "rise"), "unhandled rise");
    instance_wait(&self, 1);
    assert_string_equal(instance_send(&self, "rise"), "exit down, enter up");
    release_instance(&self);
}

TEST(a_step_with_endless_timers_fails_instead_of_hanging) {
    wits_instances_options options;
    wits_instances_options_init(&options);
    options.reports = 1U << WITS_REPORT_FAILED;
    test_instance self = {.chart = try_chart("states: {a: {transitions: [{after: 1e-8, to: a}]}}\n", NULL)};
    self.instances = wits_instances_create(self.chart, &options, NULL);
    self.id = wits_instances_add(self.instances, 0, NULL);
    assert_string_equal(instance_wait(&self, 1e6), "failed");
    assert_contains(self.error.message, "million timers");
    release_instance(&self);
}

static test_instance start_dice(const int* weights) {
    char yaml[512];
    snprintf(yaml, sizeof yaml,
             "states:\n"
             "  roll:\n"
             "    choose: [{to: a, weight: %d}, {to: b, weight: %d}, {to: c, weight: %d}, {to: d, weight: %d}]\n"
             "  a: {}\n  b: {}\n  c: {}\n  d: {}\n",
             weights[0], weights[1], weights[2], weights[3]);
    return start_instance(yaml);
}

TEST(weights_give_their_shares_in_any_order_and_zero_is_never_picked) {
    enum {
        ROLLS = 40000
    };
    static const int orders[][4] = {{0, 10, 15, 75}, {75, 15, 10, 0}, {15, 0, 75, 10}};
    for (int order = 0; order < WITS_COUNT_OF(orders); order++) {
        test_instance self = start_dice(orders[order]);
        for (uint64_t i = 1; i < ROLLS; i++) {
            wits_instances_add(self.instances, i, NULL);
        }
        wits_instances_step(self.instances, 0, NULL);
        int picks[5] = {0};
        for (uint32_t i = 0; i < ROLLS; i++) {
            picks[wits_instances_state(self.instances, (wits_instance_id){i, self.id.generation})]++;
        }
        for (int i = 0; i < 4; i++) {
            assert_near(100.0 * picks[i + 1] / ROLLS, orders[order][i], orders[order][i] ? 0.8 : 0);
        }
        release_instance(&self);
    }
}

TEST(negative_or_all_zero_weights_are_an_error) {
    test_instance self = start_dice((const int[]){5, -1, 5, 5});
    assert_int_equal(self.status, WITS_FAILED);
    assert_contains(self.error.message, "negative");
    release_instance(&self);

    self = start_dice((const int[]){0, 0, 0, 0});
    assert_int_equal(self.status, WITS_FAILED);
    assert_contains(self.error.message, "state 'roll': 'choose' has nothing to pick");
    release_instance(&self);
}

TEST(the_highest_score_wins_and_the_first_on_a_tie) {
    test_instance self = start_instance("events: [think]\n"
                                        "inputs: {fear: -1.0}\n"
                                        "states:\n"
                                        "  mind:\n"
                                        "    transitions: [{on: think, to: pick}]\n"
                                        "    states:\n"
                                        "      pick: {choose: [{to: eat, score: -1}, {to: hide, score: fear}]}\n"
                                        "      eat: {}\n"
                                        "      hide: {}\n");
    assert_string_equal(instance_states(&self), "eat");
    instance_write(&self, "fear", -0.5);
    assert_string_equal(instance_send(&self, "think"), "exit eat, enter pick, exit pick, enter hide");
    release_instance(&self);
}

TEST(random_int_includes_both_ends_and_refuses_crossed_ones) {
    test_instance self = start_instance(
        "inputs: {high: 1}\n"
        "vars: {seen: {size: 3, start: 0}}\n"
        "states: {a: {transitions: [{after: 1, do: ['seen[random_int(-1, high) + 1] += 1'], to: a}]}}\n");
    wits_instances_step(self.instances, 3000 * WITS_SECOND, NULL);
    for (int i = 0; i < 3; i++) {
        assert_near(wits_instances_get(self.instances, self.id, WITS_VAR, 0, i), 1000, 100);
    }
    instance_write(&self, "high", -2);
    instance_wait(&self, 1);
    assert_contains(self.error.message, "bounds");
    release_instance(&self);
}

typedef struct script {
    float started;
    bool is_due;
} script;

static void start_scripted(void* context, const wits_timer* timer, float seconds) {
    (void)timer;
    *(script*)context = (script){seconds, false};
}

static wits_timer_phase read_scripted(void* context, const wits_timer* timer) {
    (void)timer;
    return ((script*)context)->is_due ? WITS_TIMER_IS_DUE : WITS_TIMER_IS_RUNNING;
}

static float draw_highest(void* context, float low, float high) {
    (void)context, (void)low;
    return high;
}

TEST(the_interpreter_takes_time_and_random_numbers_from_its_hooks_alone) {
    static const wits_runtime_hooks hooks = {
        .start_timer = start_scripted, .read_timer = read_scripted, .draw_float = draw_highest};
    wits_chart* chart = try_chart(laps, NULL);
    wits_allocator allocator = wits_allocator_or_default(NULL);
    script told = {0};
    wits_cell cells[1] = {chart->program.starts.items[0]};
    wits_run run = {
        .hooks = &hooks, .context = &told, .log = &(wits_log){.has_gaps = false}, .lifecycle = WITS_LIFECYCLE_NEW};
    assert_true(wits_run_init(&run, chart, &allocator));
    run.frame.cells = cells;
    run.frame.stride = 1;

    wits_run_settle(&run);
    assert_true(told.started == 0.25f);
    told.is_due = true;
    wits_run_settle(&run);
    assert_true(told.started == 0.9f && run.active[0] == number_of(chart, WITS_STATE, "b"));
    wits_run_release(&run);
    wits_chart_destroy(chart);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_size_of_steps_does_not_change_the_result),
        cmocka_unit_test(timers_fire_in_time_order_within_one_step),
        cmocka_unit_test(a_time_that_floats_cannot_hold_still_falls_on_its_tick),
        cmocka_unit_test(entering_again_restarts_timers_and_a_rule_with_no_target_does_not),
        cmocka_unit_test(a_timer_is_one_condition_among_the_others),
        cmocka_unit_test(a_step_with_endless_timers_fails_instead_of_hanging),
        cmocka_unit_test(weights_give_their_shares_in_any_order_and_zero_is_never_picked),
        cmocka_unit_test(negative_or_all_zero_weights_are_an_error),
        cmocka_unit_test(the_highest_score_wins_and_the_first_on_a_tie),
        cmocka_unit_test(random_int_includes_both_ends_and_refuses_crossed_ones),
        cmocka_unit_test(the_interpreter_takes_time_and_random_numbers_from_its_hooks_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
