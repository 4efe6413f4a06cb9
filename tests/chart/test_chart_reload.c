// Moving instances to an edited chart.
#include "support/chart/charts.h"

#include <stdio.h>

static const char* reload_with(test_instance* self, wits_chart* edited) {
    assert_non_null(edited);
    self->status = wits_instances_reload(self->instances, edited, &self->error);
    wits_chart* old = self->chart;
    const char* log = instance_log(self);
    self->chart = edited;
    wits_chart_destroy(old);
    return log;
}

static const char* reload(test_instance* self, const char* yaml) {
    return reload_with(self, try_chart(yaml, NULL));
}

TEST(states_vars_timers_and_activities_are_kept_by_name_under_new_numbers) {
    test_instance self = start_instance(
        "vars: {a: 1, b: 2}\ninputs: {x: 0.0}\nactions: {walk: [pace]}\nstates:\n"
        "  s: {enter: [b = 7], during: walk(1), transitions: [{after: 5, to: t}, {on: finished, to: t}]}\n  t: {}\n");
    instance_write(&self, "x", 4.5);
    instance_wait(&self, 2);
    uint32_t token = instance_token(&self, "s");
    assert_string_equal(
        reload(&self,
               "vars: {c: 3, b: 0.0}\ninputs: {y: 0, x: 0.0}\nactions: {hum: [], walk: [pace]}\n"
               "states:\n  t: {}\n  new: {during: hum()}\n"
               "  s: {enter: [b = 9], during: walk(1), transitions: [{after: 9, to: new}, {after: 5, to: t}]}\n"),
        "reloaded");
    assert_true(instance_var(&self, "b") == 7 && instance_var(&self, "c") == 3);
    assert_true(wits_instances_get(self.instances, self.id, WITS_INPUT, 1, 0) == 4.5);
    assert_int_equal(instance_token(&self, "s"), token);
    assert_string_equal(instance_wait(&self, 2.999), "");
    assert_string_equal(instance_wait(&self, 0.001), "stop walk, exit s, enter t");
    release_instance(&self);
}

TEST(a_state_that_has_gone_is_left_by_its_old_code_for_the_nearest_parent) {
    test_instance self = start_instance(
        "vars: {live: false}\nactions: {guard: [], swing: [], rest: []}\nstates:\n  idle: {}\n"
        "  armed:\n    during: guard()\n"
        "    states: {x: {states: {strike: {enter: [live = true], exit: [live = false], during: swing()}}}}\n"
        "initial: armed\n");
    assert_string_equal(reload(&self, "vars: {live: true}\nactions: {rest: [], guard: []}\nstates:\n  idle: {}\n"
                                      "  armed: {during: guard(), states: {calm: {during: rest()}}}\n"),
                        "stop swing, exit strike, exit x, reloaded, enter calm, start rest");
    assert_true(instance_var(&self, "live") == 0);
    assert_string_equal(reload(&self, "states: {other: {}}\n"),
                        "stop rest, exit calm, stop guard, exit armed, reloaded, enter other");
    release_instance(&self);
}

TEST(a_state_stays_active_when_its_parents_change_around_it) {
    test_instance self = start_instance("states: {old: {states: {a: {}}}}\n");
    assert_string_equal(
        reload(&self, "states: {z: {}, new: {parallel: true, states: {l: {states: {b: {}, a: {}}}, r: {}}}}\n"),
        "exit old, reloaded, enter new, enter l, enter r");
    assert_string_equal(instance_states(&self), "a r");
    assert_string_equal(reload(&self, "states: {r: {}, a: {states: {inner: {}}}}\n"),
                        "exit r, exit l, exit new, reloaded, enter inner");
    release_instance(&self);
}

TEST(an_activity_whose_arguments_changed_starts_again_and_old_news_is_dropped) {
    test_instance self =
        start_instance("params: {pace: 1.0}\nactions: {walk: [pace]}\nstates: {a: {during: walk(pace)}}\n");
    uint32_t token = instance_token(&self, "a");
    assert_string_equal(reload(&self,
                               "params: {pace: 2.0}\nactions: {walk: [pace]}\n"
                               "states: {a: {during: walk(pace), transitions: [{on: finished, to: b}]}, b: {}}\n"),
                        "stop walk, reloaded, start walk(2)");
    assert_string_equal(instance_end(&self, token, true), "");
    assert_string_equal(instance_end(&self, instance_token(&self, "a"), true), "stop walk, exit a, enter b");
    release_instance(&self);
}

TEST(the_time_waited_counts_towards_an_edited_time) {
    test_instance self = start_instance(
        "states: {a: {transitions: [{after: 60, to: b}]}, b: {transitions: [{when: since(a) >= 60, to: c}]}, c: {}}\n");
    instance_wait(&self, 3);
    reload(
        &self,
        "states: {a: {transitions: [{after: 4, to: b}]}, b: {transitions: [{when: since(a) >= 60, to: c}]}, c: {}}\n");
    assert_string_equal(instance_wait(&self, 0.9), "");
    assert_string_equal(instance_wait(&self, 0.1), "exit a, enter b");
    assert_string_equal(reload(&self, "states: {a: {}, b: {transitions: [{when: since(a) >= 5, to: c}]}, c: {}}\n"),
                        "reloaded");
    assert_string_equal(reload(&self, "states: {a: {}, b: {transitions: [{when: since(a) >= 4, to: c}]}, c: {}}\n"),
                        "reloaded, exit b, enter c");
    release_instance(&self);
}

TEST(a_pause_a_history_and_a_narrowed_var_come_through) {
    test_instance self = start_instance(
        "events: [e]\nvars: {n: 9}\nstates:\n"
        "  p: {transitions: [{on: e, to: out}], initial: b, states: {a: {}, b: {}, h: {history: deep}}}\n"
        "  out: {transitions: [{after: 2, to: h}]}\n");
    instance_send(&self, "e");
    instance_wait(&self, 1);
    wits_instances_pause(self.instances, self.id, true);
    reload(&self, "vars: {n: {start: 0, range: [0, 5]}}\nstates:\n  out: {transitions: [{after: 2, to: h}]}\n"
                  "  p: {states: {h: {history: deep}, c: {}, a: {}, b: {}}}\n");
    assert_true(instance_var(&self, "n") == 5);
    assert_string_equal(instance_wait(&self, 9), "");
    wits_instances_pause(self.instances, self.id, false);
    assert_string_equal(instance_wait(&self, 1), "exit out, enter p, enter b");
    release_instance(&self);
}

TEST(a_fix_revives_an_instance_that_failed_and_one_that_finished_stays_so) {
    test_instance self = start_instance(
        "vars: {n: 0}\nactions: {walk: []}\n"
        "states: {a: {during: walk(), transitions: [{after: 1, do: [n = 1 / n], when: 1 / n > 0, to: b}]}, b: {}}\n");
    assert_string_equal(instance_wait(&self, 1), "stop walk, failed");
    const char* fixed =
        "actions: {walk: []}\nstates: {a: {during: walk(), transitions: [{after: 1, to: b}]}, b: {final: true}}\n";
    assert_string_equal(reload(&self, fixed), "reloaded, start walk");
    assert_int_equal(wits_instances_failure(self.instances, self.id, NULL), WITS_OK);
    assert_contains(instance_wait(&self, 1), "finished b");
    assert_string_equal(reload(&self, fixed), "reloaded");
    assert_string_equal(instance_send(&self, "finished"), "unhandled finished");
    release_instance(&self);
}

static wits_chart* load_with_varying(const char* yaml) {
    wits_chart_destroy(try_chart(yaml, NULL));
    wits_chart_options options;
    wits_chart_options_init(&options);
    options.varying_params = (const char*[]){"reach"};
    options.varying_count = 1;
    return wits_load_chart("chart.yaml", &options, NULL);
}

TEST(a_param_follows_the_edit_unless_the_game_had_set_it) {
    test_instance self = instance_of(load_with_varying("params: {reach: 1, twice: 2 * reach}\nstates: {a: {}}\n"));
    wits_instance_id own = wits_instances_add(self.instances, 1, NULL);
    wits_instances_set(self.instances, own, WITS_PARAM, 0, 0, 7, NULL);
    assert_string_equal(
        reload_with(&self, load_with_varying("params: {reach: 3, twice: 10 * reach}\nstates: {b: {}}\n")), "reloaded");
    assert_true(wits_instances_get(self.instances, self.id, WITS_PARAM, 1, 0) == 30);
    assert_true(wits_instances_get(self.instances, own, WITS_PARAM, 1, 0) == 70);
    assert_string_equal(instance_wait(&self, 0), "enter b, enter b");
    release_instance(&self);
}

TEST(a_param_that_was_set_to_the_default_stays_and_an_activity_follows_one_that_was_not) {
    const char* before = "params: {reach: 1}\nactions: {walk: [far]}\nstates: {a: {during: walk(reach)}}\n";
    test_instance self = instance_of(load_with_varying(before));
    wits_instance_id own = wits_instances_add(self.instances, 1, NULL);
    wits_instances_set(self.instances, own, WITS_PARAM, 0, 0, 1, NULL);
    instance_wait(&self, 0);
    assert_string_equal(
        reload_with(&self, load_with_varying(
                               "params: {reach: 9}\nactions: {walk: [far]}\nstates: {a: {during: walk(reach)}}\n")),
        "stop walk, reloaded, start walk(9)");
    assert_true(wits_instances_get(self.instances, own, WITS_PARAM, 0, 0) == 1);
    release_instance(&self);
}

TEST(a_member_of_an_enum_and_a_remembered_state_are_kept_by_name) {
    test_instance self =
        start_instance("enums: {mood: [calm, mad]}\nvars: {m: calm}\nevents: [e]\nstates:\n"
                       "  p: {transitions: [{on: e, do: [m = mad], to: out}], initial: b, states: {a: {}, b: {}, "
                       "h: {history: shallow}}}\n"
                       "  out: {}\n");
    instance_send(&self, "e");
    reload(&self, "enums: {mood: [calm, wary, mad]}\nvars: {m: calm}\nevents: [e]\nstates:\n"
                  "  p: {states: {a: {}, wrap: {states: {c: {}, b: {}}}, h: {history: deep}}}\n  out: {transitions: "
                  "[{on: e, to: h}]}\n");
    assert_true(instance_var(&self, "m") == 2);
    assert_string_equal(instance_send(&self, "e"), "exit out, enter p, enter wrap, enter b");
    release_instance(&self);
}

TEST(a_state_that_an_edit_makes_done_says_so_once) {
    const char* head =
        "vars: {n: 0}\nstates:\n  p:\n    parallel: true\n    transitions: [{on: done.state.p, do: [n += 1]}]\n";
    char yaml[512];
    snprintf(yaml, sizeof yaml, "%s    states: {l: {states: {f: {final: true}}}, r: {}}\n", head);
    test_instance self = start_instance(yaml);
    snprintf(yaml, sizeof yaml, "%s    states: {l: {states: {f: {final: true}}}}\n", head);
    reload(&self, yaml);
    reload(&self, yaml);
    assert_true(instance_var(&self, "n") == 1);
    release_instance(&self);
}

TEST(an_entry_that_failed_is_made_again_and_no_token_comes_twice) {
    test_instance self = start_instance(
        "vars: {n: 0}\nactions: {go: []}\nstates: {p: {during: go(), states: {a: {enter: [n = 1 / n]}}}}\n");
    assert_string_equal(
        reload(&self, "vars: {n: 0}\nactions: {go: []}\nstates: {p: {during: go(), states: {a: {enter: [n = 5]}}}}\n"),
        "exit a, reloaded, start go, enter a");
    assert_true(instance_var(&self, "n") == 5);
    uint32_t token = instance_token(&self, "p");
    reload(&self, "states: {p: {}}\n");
    reload(&self, "actions: {go: []}\nstates: {p: {during: go()}}\n");
    assert_true(instance_token(&self, "p") > token);
    release_instance(&self);
}

TEST(events_that_scxml_has_sent_still_arrive) {
    const char* path = write_file(
        "c.scxml", "<scxml><state id='a'><onentry><send event='ring' delay='2s'/></onentry></state></scxml>");
    test_instance self = instance_of(wits_load_chart(path, NULL, NULL));
    instance_wait(&self, 1);
    write_file("c.scxml", "<scxml><state id='b'><onentry><send event='x' delay='1s'/></onentry></state>"
                          "<state id='a'><transition event='ring' target='b'/></state></scxml>");
    reload_with(&self, wits_load_chart(path, NULL, NULL));
    assert_string_equal(instance_wait(&self, 1), "exit a, enter b");
    release_instance(&self);
}

TEST(with_no_memory_a_reload_is_done_whole_or_not_at_all) {
    wits_chart* before = try_chart("states: {a: {transitions: [{after: 2, to: b}]}, b: {}}\n", NULL);
    wits_chart* after = try_chart("states: {b: {}, p: {states: {a: {transitions: [{after: 2, to: b}]}}}}\n", NULL);
    wits_status status = WITS_NO_MEMORY;
    for (int refused = 1; status; refused++) {
        counting_allocator counter;
        counting_allocator_init(&counter, 0);
        wits_instances_options options;
        wits_instances_options_init(&options);
        options.allocator = &counter.allocator;
        wits_instances* instances = wits_instances_create(before, &options, NULL);
        wits_instance_id id = wits_instances_add(instances, 0, NULL);
        wits_instances_step(instances, WITS_SECOND, NULL);
        counter.refuse_call = counter.calls + refused;
        status = wits_instances_reload(instances, after, NULL);
        assert_int_equal(status, counter.calls >= counter.refuse_call ? WITS_NO_MEMORY : WITS_OK);
        counter.refuse_call = 0;
        wits_instances_step(instances, WITS_SECOND, NULL);
        assert_string_equal(
            wits_chart_name(wits_instances_chart(instances), WITS_STATE, wits_instances_state(instances, id)), "b");
        wits_instances_destroy(instances);
        assert_int_equal(counter.live_bytes, 0);
    }
    wits_chart_destroy(before);
    wits_chart_destroy(after);
}

TEST(an_unchanged_chart_keeps_sent_events_and_gives_a_failed_instance_another_try) {
    write_file("a.scxml",
               "<scxml xmlns='http://www.w3.org/2005/07/scxml'><state id='a'><onentry><send event='ring' delay='5s'/>"
               "</onentry><transition event='ring' target='b'/></state><state id='b'/></scxml>");
    test_instance bell = instance_of(wits_load_chart("a.scxml", NULL, NULL));
    instance_wait(&bell, 2);
    uint64_t hash = wits_instances_hash(bell.instances);
    assert_string_equal(reload_with(&bell, wits_load_chart("a.scxml", NULL, NULL)), "reloaded");
    assert_true(wits_instances_hash(bell.instances) == hash);
    assert_string_equal(instance_wait(&bell, 3), "exit a, enter b");
    release_instance(&bell);

    const char* text = "vars: {n: 0}\nevents: [go]\nstates: {a: {transitions: [{on: go, do: [n = 1 / n]}]}}\n";
    test_instance faulty = start_instance(text);
    instance_send(&faulty, "go");
    assert_int_equal(faulty.status, WITS_FAILED);
    reload(&faulty, text);
    assert_int_equal(wits_instances_failure(faulty.instances, faulty.id, NULL), WITS_OK);
    release_instance(&faulty);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unchanged_chart_keeps_sent_events_and_gives_a_failed_instance_another_try),
        cmocka_unit_test(states_vars_timers_and_activities_are_kept_by_name_under_new_numbers),
        cmocka_unit_test(a_state_that_has_gone_is_left_by_its_old_code_for_the_nearest_parent),
        cmocka_unit_test(a_state_stays_active_when_its_parents_change_around_it),
        cmocka_unit_test(an_activity_whose_arguments_changed_starts_again_and_old_news_is_dropped),
        cmocka_unit_test(the_time_waited_counts_towards_an_edited_time),
        cmocka_unit_test(a_pause_a_history_and_a_narrowed_var_come_through),
        cmocka_unit_test(a_fix_revives_an_instance_that_failed_and_one_that_finished_stays_so),
        cmocka_unit_test(a_param_follows_the_edit_unless_the_game_had_set_it),
        cmocka_unit_test(a_param_that_was_set_to_the_default_stays_and_an_activity_follows_one_that_was_not),
        cmocka_unit_test(a_member_of_an_enum_and_a_remembered_state_are_kept_by_name),
        cmocka_unit_test(a_state_that_an_edit_makes_done_says_so_once),
        cmocka_unit_test(an_entry_that_failed_is_made_again_and_no_token_comes_twice),
        cmocka_unit_test(events_that_scxml_has_sent_still_arrive),
        cmocka_unit_test(with_no_memory_a_reload_is_done_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
