// The builder, the compiled chart and its instances, as a game in C meets them.
#include "support/chart/charts.h"

#include <math.h>
#include <stdio.h>

static wits_chart_builder* describe_guard(void) {
    wits_chart_builder* builder = wits_chart_builder_create("guard", NULL);
    wits_chart_declare(builder, WITS_PARAM, "reach", "10.0");
    wits_chart_declare(builder, WITS_PARAM, "lives", "3");
    wits_chart_declare(builder, WITS_PARAM, "waits", "[1, 2.5]");
    wits_chart_declare(builder, WITS_PARAM, "leash", "reach + 2");
    wits_chart_declare(builder, WITS_INPUT, "distance", "100.0");
    wits_chart_set(builder, wits_chart_declare(builder, WITS_INPUT, "seen", "false"), WITS_KEY_SIZE, "lives");
    wits_chart_declare(builder, WITS_ACTION, "run", "pace, lives");
    wits_chart_add_transition(builder, "patrolling", NULL, "distance <= reach or seen[1]", "chasing");
    wits_chart_add_state(builder, "patrolling", NULL);
    wits_chart_set(builder, wits_chart_add_state(builder, "chasing", NULL), WITS_KEY_DURING, "run(1.5, lives)");
    wits_chart_add_transition(builder, "chasing", NULL, "distance > leash and not seen[1]", "patrolling");
    return builder;
}

static wits_chart* compile_guard(const wits_override* overrides, int count, wits_error* error) {
    wits_chart_options options;
    wits_chart_options_init(&options);
    options.overrides = overrides;
    options.override_count = count;
    wits_chart_builder* builder = describe_guard();
    wits_chart* chart = wits_chart_compile(builder, &options, error);
    wits_chart_builder_destroy(builder);
    return chart;
}

TEST(a_chart_built_in_code_outlives_its_builder) {
    test_instance self = instance_of(compile_guard(NULL, 0, NULL));
    assert_int_equal(wits_instances_state(self.instances, self.id), -1);
    assert_string_equal(instance_write(&self, "distance", 9),
                        "enter patrolling, exit patrolling, enter chasing, start run(1.5 3)");
    assert_string_equal(instance_write(&self, "distance", 12), "");
    assert_string_equal(instance_write(&self, "distance", 12.5), "stop run, exit chasing, enter patrolling");
    wits_instances_ints(self.instances, number_of(self.chart, WITS_INPUT, "seen"), 1)[self.id.index] = -1;
    assert_contains(instance_wait(&self, 0), "enter chasing");
    assert_string_equal(wits_chart_title(self.chart), "guard");
    release_instance(&self);
}

TEST(overrides_take_their_params_type_and_reach_what_depends_on_it) {
    const wits_override overrides[] = {
        {"reach", .text = "1"}, {"reach", .text = "4"}, {"lives", .number = 5}, {"waits", .text = "[7, 8, 9]"}};
    wits_chart* chart = compile_guard(overrides, 4, NULL);
    assert_int_equal(wits_chart_type(chart, WITS_PARAM, 0), WITS_FLOAT);
    assert_near(wits_chart_value(chart, WITS_PARAM, number_of(chart, WITS_PARAM, "leash"), 0), 6, 0);
    assert_near(wits_chart_value(chart, WITS_PARAM, number_of(chart, WITS_PARAM, "waits"), 2), 9, 0);
    assert_int_equal(wits_chart_length(chart, WITS_INPUT, number_of(chart, WITS_INPUT, "seen")), 5);
    wits_chart_destroy(chart);
}

static void expect_bad_override(wits_override override, const char* words) {
    wits_error error;
    override.source = (wits_source){"scene.yaml", 4, 2};
    assert_null(compile_guard(&override, 1, &error));
    assert_contains(error.message, words);
    assert_string_equal(error.file, "scene.yaml");
    assert_int_equal(error.line, 4);
}

TEST(a_wrong_override_is_refused_where_it_was_written) {
    expect_bad_override((wits_override){"raech", .number = 1}, "did you mean 'reach'");
    expect_bad_override((wits_override){"lives", .text = "2.5"}, "'lives' needs an int");
    expect_bad_override((wits_override){"lives", .number = 2.5}, "'lives' needs an int");
    expect_bad_override((wits_override){"reach", .number = NAN}, "'reach' needs a float");
    expect_bad_override((wits_override){"reach", .text = "true"}, "'reach' needs a float");
    expect_bad_override((wits_override){"reach", .text = "[1, 2]"}, "not a list");
    expect_bad_override((wits_override){"waits", .number = 1}, "a list");
}

TEST(a_builder_keeps_its_first_fault_for_the_compile) {
    wits_chart_builder* builder = describe_guard();
    wits_chart_builder_at(builder, (wits_source){"game.c", 12, 1});
    wits_chart_set(builder, wits_chart_add_state(builder, "resting", NULL), WITS_KEY_WEIGHT, "1");
    wits_chart_add_state(builder, NULL, NULL);
    wits_error error;
    assert_null(wits_chart_compile(builder, NULL, &error));
    assert_string_equal(error.message, "no state has the key 'weight'");
    assert_int_equal(error.line, 12);
    wits_chart_builder_destroy(builder);

    wits_chart_set(NULL, wits_chart_add_state(NULL, "a", NULL), WITS_KEY_FINAL, "true");
    assert_null(wits_chart_compile(NULL, NULL, NULL));
}

TEST(a_loaded_builder_can_be_changed) {
    wits_chart_builder* builder = wits_load_chart_builder(WITS_CONTENT "/guard.yaml", NULL, NULL);
    wits_chart_add_state(builder, "asleep", "alive");
    wits_chart_set(builder, wits_chart_top(builder), WITS_KEY_INITIAL, "dead");
    wits_chart_set(builder, wits_chart_top(builder), WITS_KEY_INITIAL, "asleep");
    test_instance self = instance_of(wits_chart_compile(builder, NULL, NULL));
    wits_chart_builder_destroy(builder);
    assert_string_equal(instance_wait(&self, 0), "enter alive, enter asleep");
    assert_int_equal(number_of(self.chart, WITS_STATE, "asleep") + 1, number_of(self.chart, WITS_STATE, "dead"));
    release_instance(&self);
}

TEST(own_names_hide_built_in_ones_and_uses_are_known) {
    wits_chart* chart = try_chart("uses: agent\n"
                                  "params: {health: 3}\n"
                                  "actions: {chase: []}\n"
                                  "places: [gate, well]\n"
                                  "states:\n"
                                  "  a: {enter: [chase()], transitions: [{when: home_distance > health, to: b}]}\n"
                                  "  b: {during: 'go_to(well, 1)'}\n",
                                  NULL);
    wits_source where;
    assert_int_equal(wits_chart_find(chart, WITS_INPUT, "health", NULL), -1);
    assert_false(wits_chart_is_built_in(chart, WITS_ACTION, number_of(chart, WITS_ACTION, "chase")));
    assert_true(wits_chart_is_built_in(chart, WITS_ACTION, number_of(chart, WITS_ACTION, "go_to")));
    assert_true(wits_chart_is_used(chart, WITS_ACTION, number_of(chart, WITS_ACTION, "go_to"), &where));
    assert_int_equal(where.line, 8);
    assert_true(wits_chart_is_used(chart, WITS_INPUT, number_of(chart, WITS_INPUT, "home_distance"), &where));
    assert_string_equal(where.file, "chart.yaml");
    int target_distance = number_of(chart, WITS_INPUT, "target_distance");
    assert_false(wits_chart_is_used(chart, WITS_INPUT, target_distance, NULL));
    assert_near(wits_chart_value(chart, WITS_INPUT, target_distance, 0), WITS_FAR, 0);

    test_instance self = instance_of(chart);
    assert_contains(instance_write(&self, "home_distance", 4), "start go_to(1 1)");
    release_instance(&self);
}

TEST(a_removed_id_is_refused_and_its_index_starts_afresh) {
    test_instance self =
        start_instance("vars: {n: 0}\nstates: {a: {transitions: [{after: 2, do: [n += 1], to: a}]}}\n");
    instance_wait(&self, 3);
    wits_instance_id old = self.id;
    wits_instances_remove(self.instances, old, NULL);
    self.id = wits_instances_add(self.instances, 0, NULL);
    assert_int_equal(self.id.index, old.index);
    assert_string_equal(instance_wait(&self, 1.5), "exit a, enter a");
    assert_near(instance_var(&self, "n"), 0, 0);

    const wits_instance_id strangers[] = {old, {0, 0}, {77, 1}};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(wits_instances_remove(self.instances, strangers[i], NULL), WITS_STALE_ID);
        assert_int_equal(wits_instances_send(self.instances, strangers[i], 0, 0, NULL, NULL), WITS_STALE_ID);
        assert_int_equal(wits_instances_end_activity(self.instances, strangers[i], 3, true, NULL), WITS_STALE_ID);
        assert_int_equal(wits_instances_set(self.instances, strangers[i], WITS_INPUT, 0, 0, 0, NULL), WITS_STALE_ID);
        assert_int_equal(wits_instances_failure(self.instances, strangers[i], NULL), WITS_STALE_ID);
        assert_int_equal(wits_instances_state(self.instances, strangers[i]), -1);
    }
    release_instance(&self);
}

TEST(bad_arguments_are_refused_and_change_nothing) {
    test_instance self =
        start_instance("events: [e]\ninputs: {roll: {start: 0, range: [0, 9]}, x: 0.0}\nstates: {a: {}}\n");
    uint64_t hash = wits_instances_hash(self.instances);
    assert_int_equal(wits_instances_set(self.instances, self.id, WITS_INPUT, 0, 0, 10, NULL), WITS_INVALID);
    assert_int_equal(wits_instances_set(self.instances, self.id, WITS_INPUT, 0, 0, 0.5, NULL), WITS_INVALID);
    assert_int_equal(wits_instances_set(self.instances, self.id, WITS_INPUT, 0, 1, 1, NULL), WITS_INVALID);
    assert_int_equal(wits_instances_set(self.instances, self.id, WITS_INPUT, 1, 0, NAN, NULL), WITS_INVALID);
    assert_int_equal(wits_instances_set(self.instances, self.id, WITS_INPUT, 2, 0, 1, NULL), WITS_INVALID);
    assert_int_equal(wits_instances_send(self.instances, self.id, 99, 0, NULL, NULL), WITS_INVALID);
    assert_int_equal(wits_instances_send(self.instances, self.id, 0, NAN, NULL, NULL), WITS_INVALID);
    assert_int_equal(wits_instances_step(self.instances, -1, NULL), WITS_INVALID);
    assert_int_equal(wits_instances_step(self.instances, INT64_MAX, NULL), WITS_TOO_LARGE);
    assert_null(wits_instances_floats(self.instances, 0, 0));
    assert_true(wits_instances_hash(self.instances) == hash);
    instance_write(&self, "roll", 9);
    assert_true(wits_instances_hash(self.instances) != hash);
    release_instance(&self);
}

static wits_instances* create_counted(const wits_chart* chart, counting_allocator* counter) {
    wits_instances_options options;
    wits_instances_options_init(&options);
    options.allocator = &counter->allocator;
    return wits_instances_create(chart, &options, NULL);
}

TEST(steady_steps_allocate_nothing) {
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    wits_chart* chart = wits_load_chart(WITS_CONTENT "/guard.yaml", NULL, NULL);
    wits_instances* instances = create_counted(chart, &counter);
    for (uint64_t i = 0; i < 500; i++) {
        wits_instances_add(instances, i, NULL);
    }
    float* distances = wits_instances_floats(instances, number_of(chart, WITS_INPUT, "target_distance"), 0);
    for (int tick = 0, count = 0; tick < 60; tick++) {
        counter.calls = tick == 20 ? 0 : counter.calls;
        for (int i = 0; i < 500; i++) {
            distances[i] = (float)((i + tick) % 20);
        }
        wits_instances_step(instances, WITS_SECOND / 30, NULL);
        wits_instances_take_reports(instances, &count);
        assert_true(count > 0);
    }
    assert_int_equal(counter.calls, 0);
    wits_instances_destroy(instances);
    wits_chart_destroy(chart);
}

TEST(a_flat_machine_keeps_no_column_that_it_does_not_use) {
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    wits_chart* chart = try_chart("events: [e]\nstates: {a: {transitions: [{on: e, to: b}]}, b: {}}\n", NULL);
    wits_instances* instances = create_counted(chart, &counter);
    for (uint64_t i = 0; i < 100000; i++) {
        wits_instances_add(instances, i, NULL);
    }
    assert_true(counter.live_bytes <= 100000 * 8);
    wits_instances_destroy(instances);
    wits_chart_destroy(chart);
}

// Returns how many calls said that memory ran out.
static int run_short_of_memory(const wits_chart* chart, counting_allocator* counter) {
    wits_instances* instances = create_counted(chart, counter);
    if (!instances) {
        return 1;
    }
    int refusals = 0;
    wits_instance_id id = {0};
    for (uint64_t i = 0; i < 70; i++) {
        for (id = wits_instances_add(instances, i, NULL); !id.generation; refusals++) {
            id = wits_instances_add(instances, i, NULL);
        }
    }
    refusals += wits_instances_step(instances, 3 * WITS_SECOND / 2, NULL) == WITS_NO_MEMORY;
    assert_int_equal(wits_instances_state(instances, id), 2);
    refusals += wits_instances_send(instances, id, 0, 0, NULL, NULL) == WITS_NO_MEMORY;
    assert_int_equal(wits_instances_failure(instances, id, NULL), WITS_FAILED);
    refusals += wits_instances_remove(instances, id, NULL) == WITS_NO_MEMORY;
    wits_instances_destroy(instances);
    return refusals;
}

TEST(each_allocation_can_fail_and_nothing_leaks) {
    write_file("all.yaml", "chart: all\nuses: agent\nparams: &p {waits: [1, 2]}\nvars: {n: {start: 0, range: [0, 0]}}\n"
                           "events: [slip]\nplaces: [gate]\nnever: [in(b) and n > 0]\n"
                           "states:\n"
                           "  pick: {choose: [{to: a, weight: 1}]}\n"
                           "  a: {during: patrol(1), transitions: [{after: 'waits[n]', when: health > 0, to: b}]}\n"
                           "  b: {enter: [shout(3)], transitions: [{on: slip, do: [n += 1]}]}\n"
                           "  c: {states: {d: {final: true}}}\n");
    counting_allocator counter;
    int refusals = 0;
    int call = 0;
    do {
        counting_allocator_init(&counter, ++call);
        wits_chart_options options;
        wits_chart_options_init(&options);
        options.allocator = &counter.allocator;
        wits_error error;
        wits_chart* chart = wits_load_chart("all.yaml", &options, &error);
        assert_true(chart ? counter.calls < call : error.status == WITS_NO_MEMORY);
        refusals += chart ? run_short_of_memory(chart, &counter) : 1;
        wits_chart_destroy(chart);
        assert_int_equal(counter.live_bytes, 0);
    } while (counter.calls >= call);
    // Only two may go unsaid: the text of the failure, and the note that the removed index is free.
    assert_int_equal(refusals, call - 3);
}

TEST(states_are_limited_in_number_and_depth) {
    for (int is_deep = 0; is_deep < 2; is_deep++) {
        wits_chart_builder* builder = wits_chart_builder_create("large", NULL);
        int limit = is_deep ? WITS_MAX_STATE_DEPTH : WITS_MAX_STATES;
        for (int i = 1; i <= limit; i++) {
            char name[16];
            char previous[16];
            snprintf(name, sizeof name, "s%d", i);
            snprintf(previous, sizeof previous, "s%d", i - 1);
            wits_chart_add_state(builder, name, is_deep && i > 1 ? previous : NULL);
            if (i > 1) {
                wits_chart_add_transition(builder, previous, NULL, NULL, name);
            }
        }
        test_instance self = instance_of(wits_chart_compile(builder, NULL, NULL));
        assert_int_equal(wits_instances_step(self.instances, 0, NULL), WITS_OK);
        assert_int_equal(wits_instances_state(self.instances, self.id), limit - 1);

        wits_error error;
        wits_chart_add_state(builder, "one_more", instance_states(&self));
        assert_null(wits_chart_compile(builder, NULL, &error));
        assert_int_equal(error.status, WITS_TOO_LARGE);
        wits_chart_builder_destroy(builder);
        release_instance(&self);
    }
}

TEST(the_hash_is_the_same_for_any_nan_and_any_true) {
    test_instance self = start_instance("inputs: {x: 0.0, seen: false}\nstates: {a: {}}\n");
    uint64_t at_start = wits_instances_hash(self.instances);
    *wits_instances_floats(self.instances, 0, 0) = NAN;
    uint64_t with_nan = wits_instances_hash(self.instances);
    *wits_instances_ints(self.instances, 1, 0) = 1;
    uint64_t with_both = wits_instances_hash(self.instances);
    assert_true(at_start != with_nan && with_nan != with_both);
    *wits_instances_floats(self.instances, 0, 0) = -NAN;
    *wits_instances_ints(self.instances, 1, 0) = 7;
    assert_true(wits_instances_hash(self.instances) == with_both);
    release_instance(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_is_the_same_for_any_nan_and_any_true),
        cmocka_unit_test(a_chart_built_in_code_outlives_its_builder),
        cmocka_unit_test(overrides_take_their_params_type_and_reach_what_depends_on_it),
        cmocka_unit_test(a_wrong_override_is_refused_where_it_was_written),
        cmocka_unit_test(a_builder_keeps_its_first_fault_for_the_compile),
        cmocka_unit_test(a_loaded_builder_can_be_changed),
        cmocka_unit_test(own_names_hide_built_in_ones_and_uses_are_known),
        cmocka_unit_test(a_removed_id_is_refused_and_its_index_starts_afresh),
        cmocka_unit_test(bad_arguments_are_refused_and_change_nothing),
        cmocka_unit_test(steady_steps_allocate_nothing),
        cmocka_unit_test(a_flat_machine_keeps_no_column_that_it_does_not_use),
        cmocka_unit_test(each_allocation_can_fail_and_nothing_leaks),
        cmocka_unit_test(states_are_limited_in_number_and_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
