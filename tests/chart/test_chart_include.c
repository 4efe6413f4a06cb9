// One chart within another, enums, and params that differ between instances.
#include "support/chart/charts.h"

static void write_swing(void) {
    write_file("swing.yaml",
               "chart: swing\nenums: {move: [jab, hook]}\nparams: {windup: 1.0, kind: jab}\n"
               "vars: {count: 0}\ninputs: {near: true}\nevents: [parry]\nactions: {hurt: [kind]}\n"
               "initial: lift\n"
               "states:\n"
               "  over: {final: true}\n"
               "  lift:\n"
               "    enter: [count += 1]\n"
               "    transitions: [{on: done.state.lift, to: over}, {on: parry, when: in(high), to: over}]\n"
               "    states:\n"
               "      high: {transitions: [{after: windup, when: near, do: [hurt(kind)], to: low}]}\n"
               "      low: {final: true}\n");
}

static void expect_fault(const char* yaml, const char* file, int line, const char* words) {
    wits_error error;
    assert_null(try_chart(yaml, &error));
    assert_contains(error.message, words);
    assert_string_equal(error.file, file);
    assert_int_equal(error.line, line);
}

TEST(each_inclusion_has_its_own_states_params_and_vars_and_shares_the_rest) {
    write_swing();
    test_instance self =
        start_instance("params: {windup: 5.0}\nvars: {count: 100}\nevents: [parry]\nstates:\n"
                       "  quick: {include: swing.yaml, transitions: [{on: done.state.quick, to: slow}]}\n"
                       "  slow: {include: swing.yaml, params: {windup: windup - 2, kind: hook}}\n");
    assert_string_equal(instance_states(&self), "quick/high");
    assert_contains(instance_wait(&self, 1), "call hurt(0)");
    assert_string_equal(instance_wait(&self, 2.9), "");
    assert_contains(instance_wait(&self, 0.1), "call hurt(1)");
    assert_string_equal(instance_states(&self), "slow/over");
    assert_true(instance_var(&self, "count") == 100 && instance_var(&self, "quick/count") == 1 &&
                instance_var(&self, "slow/count") == 1);
    for (wits_name_kind kind = WITS_INPUT; kind <= WITS_ENUM; kind++) {
        static const int counts[] = {
            [WITS_INPUT] = 1, [WITS_VAR] = 3, [WITS_PARAM] = 5, [WITS_ACTION] = 1, [WITS_ENUM] = 1};
        assert_int_equal(wits_chart_count(self.chart, kind), counts[kind]);
    }
    release_instance(&self);
}

TEST(inclusions_nest_and_can_be_tables_or_scxml) {
    write_swing();
    write_file("combo.yaml", "chart: combo\nparams: {speed: 1.0}\n"
                             "states: {first: {include: swing.yaml, params: {windup: 1 / speed}}}\n");
    write_file("lid.csv", "from,on,to\nshut,parry,ajar\n");
    write_file("bell.scxml",
               "<scxml><datamodel><data id='n' expr='1'/></datamodel><state id='still'>"
               "<transition event='parry' cond='n === 1' target='rung'/></state><state id='rung'/></scxml>");
    test_instance self = start_instance("states:\n  all:\n    parallel: true\n    states:\n"
                                        "      x: {include: combo.yaml, params: {speed: 4.0}}\n"
                                        "      y: {include: lid.csv}\n      z: {include: bell.scxml}\n");
    assert_true(wits_chart_value(self.chart, WITS_PARAM, number_of(self.chart, WITS_PARAM, "x/first/windup"), 0) ==
                0.25);
    instance_send(&self, "parry");
    assert_string_equal(instance_states(&self), "x/first/over y/ajar z/rung");
    assert_int_equal(wits_chart_find(self.chart, WITS_EVENT, "unheard", NULL), -1);
    release_instance(&self);
}

TEST(an_included_chart_cannot_see_the_private_names_around_it) {
    write_file("nosy.yaml", "chart: nosy\nstates:\n  a: {transitions: [{when: secret > 0, to: a}]}\n");
    expect_fault("vars: {secret: 0}\nstates: {s: {include: nosy.yaml}}\n", "nosy.yaml", 3, "unknown name 'secret'");
    write_file("nosy.yaml", "chart: nosy\nstates:\n  a: {transitions: [{after: 1, to: home}]}\n");
    expect_fault("states: {home: {include: nosy.yaml}}\n", "nosy.yaml", 3, "unknown state 'home/home'");
}

TEST(faults_of_inclusion_name_their_file_and_line) {
    write_swing();
    expect_fault("states:\n  s: {include: absent.yaml}\n", "chart.yaml", 3, "absent.yaml: cannot open");
    expect_fault("states:\n  s: {include: chart.yaml}\n", "chart.yaml", 3, "includes itself");
    expect_fault("states:\n  s: {params: {a: 1}}\n", "chart.yaml", 3, "no 'include'");
    expect_fault("states:\n  s:\n    include: swing.yaml\n    params: {windop: 2}\n", "chart.yaml", 5, "'windup'");
    expect_fault("states:\n  s:\n    include: swing.yaml\n    params: {kind: 0.5}\n", "chart.yaml", 5, "needs an int");
    expect_fault("inputs: {near: 1.0}\nstates: {s: {include: swing.yaml}}\n", "swing.yaml", 5, "chart.yaml:2");
    expect_fault("actions: {hurt: []}\nstates: {s: {include: swing.yaml}}\n", "swing.yaml", 7, "number of arguments");
    expect_fault("enums: {move: [hook, jab]}\nstates: {s: {include: swing.yaml}}\n", "swing.yaml", 2, "other members");
    wits_error error;
    assert_null(try_chart("states: {s: {include: ./chart.yaml}}\n", &error));
    assert_contains(error.message, "includes itself");
}

static wits_chart* compile_varying(const char* yaml, const char* name, wits_error* error) {
    wits_chart_destroy(try_chart(yaml, NULL));
    wits_chart_options options;
    wits_chart_options_init(&options);
    options.varying_params = &name;
    options.varying_count = 1;
    return wits_load_chart("chart.yaml", &options, error);
}

static const char gunner[] =
    "params: {clip: 6, half: clip / 2, share: 60 / clip, fixed: 1}\n"
    "vars: {ammo: {start: clip, range: [0, clip]}}\nevents: [fire, fill]\n"
    "states:\n"
    "  full: {transitions: [{on: fire, do: [ammo -= 1]}, {on: fill, do: [ammo += 1]}, {when: ammo <= half, to: low}]}\n"
    "  low: {}\n";

static wits_status set_clip(test_instance* self, wits_instance_id id, double value) {
    return wits_instances_set(self->instances, id, WITS_PARAM, 0, 0, value, &self->error);
}

TEST(a_param_can_differ_between_instances_with_all_that_is_made_from_it) {
    test_instance self = instance_of(compile_varying(gunner, "clip", NULL));
    wits_instance_id plain = wits_instances_add(self.instances, 1, NULL);
    assert_int_equal(set_clip(&self, self.id, 20), WITS_OK);
    instance_wait(&self, 0);
    assert_true(instance_var(&self, "ammo") == 20 && wits_instances_get(self.instances, plain, WITS_VAR, 0, 0) == 6);
    assert_true(wits_instances_get(self.instances, self.id, WITS_PARAM, 1, 0) == 10);
    instance_send(&self, "fire");
    instance_send(&self, "fill");
    assert_int_equal(self.status, WITS_OK);
    assert_int_equal(wits_instances_send(self.instances, plain, 1, 0, NULL, &self.error), WITS_FAILED);
    assert_contains(self.error.message, "range of 0 to 6");
    instance_log(&self);

    // Once it has started, its vars are its own, and its conditions are tried again.
    assert_int_equal(set_clip(&self, self.id, 40), WITS_OK);
    assert_string_equal(instance_wait(&self, 0), "exit full, enter low");
    assert_true(instance_var(&self, "ammo") == 20);
    release_instance(&self);
}

TEST(a_param_that_cannot_be_set_says_why_and_changes_nothing) {
    test_instance self = instance_of(compile_varying(gunner, "clip", NULL));
    assert_int_equal(set_clip(&self, self.id, 0), WITS_INVALID);
    assert_contains(self.error.message, "'share' cannot be worked out: division by zero");
    assert_true(instance_var(&self, "ammo") == 6 && wits_instances_get(self.instances, self.id, WITS_PARAM, 1, 0) == 3);
    assert_int_equal(set_clip(&self, self.id, 1.5), WITS_INVALID);
    assert_int_equal(wits_instances_set(self.instances, self.id, WITS_PARAM, 3, 0, 2, &self.error), WITS_INVALID);
    assert_contains(self.error.message, "varying_params");
    release_instance(&self);

    wits_error error;
    assert_null(compile_varying(gunner, "clap", &error));
    assert_contains(error.message, "'clip'");
    assert_null(compile_varying("params: {n: 2}\nvars: {a: {size: n, start: 0}}\nstates: {s: {}}\n", "n", &error));
    assert_contains(error.message, "cannot differ between instances");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_inclusion_has_its_own_states_params_and_vars_and_shares_the_rest),
        cmocka_unit_test(inclusions_nest_and_can_be_tables_or_scxml),
        cmocka_unit_test(an_included_chart_cannot_see_the_private_names_around_it),
        cmocka_unit_test(faults_of_inclusion_name_their_file_and_line),
        cmocka_unit_test(a_param_can_differ_between_instances_with_all_that_is_made_from_it),
        cmocka_unit_test(a_param_that_cannot_be_set_says_why_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
