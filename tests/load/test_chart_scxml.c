// Charts from SCXML.
#include "support/chart/charts.h"

#include "base/core.h"

#include <glob.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>

static wits_chart* try_scxml(const char* body, wits_error* error) {
    static char text[4096];
    snprintf(text, sizeof text, "<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0'>\n%s</scxml>\n", body);
    return wits_load_chart(write_file("c.scxml", text), NULL, error);
}

static test_instance start_scxml(const char* body) {
    wits_error error;
    wits_chart* chart = try_scxml(body, &error);
    if (!chart) {
        fail_msg("line %d: %s", error.line, error.message);
    }
    test_instance self = instance_of(chart);
    wits_instances_step(self.instances, 0, NULL);
    return self;
}

TEST(an_event_is_matched_by_its_first_words_and_any_name_is_known) {
    test_instance self = start_scxml("<state id='s'><transition event='hit.head heal.*'><log expr='1'/></transition>"
                                     "<transition event='hit.'><log expr='2'/></transition>"
                                     "<transition event='*'><log label='other'/></transition></state>");
    instance_log(&self);
    static const char* const takers[][2] = {{"hit.head.left", "log 1"}, {"heal", "log 1"},
                                            {"hit.headless", "log 2"},  {"hit", "log 2"},
                                            {"hitch", "log other"},     {"finished", "log other"}};
    for (int i = 0; i < WITS_COUNT_OF(takers); i++) {
        assert_string_equal(instance_send(&self, takers[i][0]), takers[i][1]);
    }
    release_instance(&self);
}

TEST(a_transition_leaves_its_source_unless_it_is_internal) {
    test_instance self =
        start_scxml("<state id='p'><transition event='e' target='a'/><transition event='i' type='internal' target='a'/>"
                    "<initial><transition target='a'><log expr=\"'default'\"/></transition></initial>"
                    "<state id='a'/></state>");
    assert_string_equal(instance_log(&self), "enter p, log 'default', enter a");
    assert_string_equal(instance_send(&self, "e"), "exit a, exit p, enter p, enter a");
    assert_string_equal(instance_send(&self, "i"), "exit a, enter a");
    release_instance(&self);
}

TEST(sent_events_wait_behind_raised_ones_outlive_their_state_and_can_be_cancelled) {
    test_instance self = start_scxml(
        "<state id='p'><transition event='sent'><log expr='sent'/></transition>"
        "<transition event='raised'><log expr='raised'/></transition>"
        "<transition event='late'><log expr='late'/></transition>"
        "<transition event='stop'><cancel sendid='x'/></transition>"
        "<transition event='go'><send event='late' delayexpr=\"'1.5s'\"/><send event='late' id='x' delay='100ms'/>"
        "<send event='sent'/><send event='raised' target='#_internal'/></transition></state>");
    instance_log(&self);
    assert_string_equal(instance_send(&self, "go"), "log raised, log sent");
    assert_string_equal(instance_wait(&self, 0.1), "log late");
    instance_send(&self, "go");
    instance_send(&self, "stop");
    assert_string_equal(instance_wait(&self, 1.399), "");
    wits_instances_pause(self.instances, self.id, true);
    assert_string_equal(instance_wait(&self, 9), "");
    wits_instances_pause(self.instances, self.id, false);
    assert_string_equal(instance_wait(&self, 0.101), "log late, log late");
    for (int i = 0; i < 600 && !self.status; i++) {
        instance_send(&self, "go");
    }
    assert_contains(self.error.message, "over 1024 sent events");
    release_instance(&self);
}

TEST(a_send_with_no_id_is_cancelled_by_the_name_of_its_event) {
    test_instance self = start_scxml("<state id='p'><transition event='late'><log expr='late'/></transition>"
                                     "<transition event='stop'><cancel sendid='late'/></transition>"
                                     "<transition event='go'><send event='late' delay='1s'/>"
                                     "<send event='late' id='own' delay='2s'/></transition></state>");
    instance_send(&self, "go");
    instance_send(&self, "stop");
    assert_string_equal(instance_wait(&self, 1.5), "");
    assert_string_equal(instance_wait(&self, 0.5), "log late");
    release_instance(&self);
}

TEST(a_cancel_leaves_the_sends_of_another_included_chart) {
    wits_chart_destroy(try_scxml("<state id='s'><onentry><send event='late' delay='1s'/></onentry>"
                                 "<onexit><cancel sendid='late'/></onexit></state>",
                                 NULL));
    test_instance self =
        start_instance("events: [go]\nstates:\n  both:\n    parallel: true\n    states:\n"
                       "      a: {states: {x: {include: c.scxml, transitions: [{on: go, to: y}]}, y: {}}}\n"
                       "      b: {include: c.scxml}\n"
                       "      c: {states: {none: {transitions: [{on: late, to: one}]},\n"
                       "                   one: {transitions: [{on: late, to: two}]}, two: {}}}\n");
    instance_send(&self, "go");
    assert_string_equal(instance_wait(&self, 2), "exit none, enter one");
    release_instance(&self);
}

TEST(a_list_may_have_commas) {
    test_instance self =
        start_scxml("<state id='top' initial='a2, b2'><transition event='hit, shot,burnt;cut|bit' "
                    "target='a1,b2'/><transition event='odd' target='x,y'/><parallel id='p'>"
                    "<state id='a'><state id='a1'/><state id='a2'/></state>"
                    "<state id='b'><state id='b1'/><state id='b2'/></state></parallel><state id='x,y'/></state>");
    assert_string_equal(instance_states(&self), "a2 b2");
    static const char* const events[] = {"hit", "shot", "burnt", "cut", "bit"};
    for (int i = 0; i < WITS_COUNT_OF(events); i++) {
        instance_send(&self, "odd");
        assert_string_equal(instance_states(&self), "x,y");
        instance_send(&self, events[i]);
        assert_string_equal(instance_states(&self), "a1 b2");
    }
    release_instance(&self);
}

static wits_chart* try_document(const char* attributes, const char* content, wits_error* error) {
    char text[512];
    snprintf(text, sizeof text, "<scxml %s><state id='s'>\n%s</state></scxml>", attributes, content);
    return wits_load_chart(write_file("c.scxml", text), NULL, error);
}

TEST(a_data_model_or_a_binding_is_refused_only_where_it_is_used) {
    static const char* const cases[][3] = {
        {"datamodel='jexl'", "<onentry><log expr='a.b()'/></onentry>", NULL},
        {"datamodel='xpath'", "<datamodel><data id='x' expr='1 div 2'/></datamodel>", NULL},
        {"datamodel='cplusplus:M:m.h'", "<transition cond='1 / 2 > 0'/>", "datamodel=\"cplusplus:M:m.h\""},
        {"binding='late'", "<transition event='e' cond='true'/>", NULL},
        {"binding='late'", "<datamodel><data id='x'/></datamodel><transition cond='x'/>", "binding=\"late\""},
    };
    for (int i = 0; i < WITS_COUNT_OF(cases); i++) {
        wits_error error = {0};
        wits_chart* chart = try_document(cases[i][0], cases[i][1], &error);
        assert_int_equal(error.line, cases[i][2] ? 2 : 0);
        assert_contains(error.message, cases[i][2] ? cases[i][2] : "");
        wits_chart_destroy(chart);
    }
}

TEST(text_and_objects_that_nothing_uses_are_left_out) {
    test_instance self = start_scxml("<datamodel><data id='title' expr=\"'orc'\"/><data id='bag'>{\"a\": 1}</data>"
                                     "<data id='foe' expr='null'/><data id='hp' expr='3'/></datamodel>"
                                     "<state id='s'><onentry><log expr='title'/></onentry></state>");
    assert_int_equal(wits_chart_count(self.chart, WITS_VAR), 1);
    assert_true(instance_var(&self, "hp") == 3);
    release_instance(&self);
}

// The W3C's getTransitionDomain goes by the states that a history stands for, and not by where the history is.
TEST(a_transition_to_a_history_from_inside_leaves_only_what_it_must) {
    test_instance self = start_scxml(
        "<state id='p'><history id='deep' type='deep'><transition target='a2'/></history>"
        "<history id='shallow'><transition target='inner'/></history><transition event='out' target='away'/>"
        "<state id='a'><history id='inner'><transition target='a2'/></history>"
        "<transition event='stay' type='internal' target='deep'/><transition event='to_b' target='b'/>"
        "<state id='a1'><transition event='deep' target='deep'/><transition event='shallow' target='shallow'/></state>"
        "<state id='a2'><transition event='next' target='a1'/></state></state>"
        "<state id='b'><transition event='next' target='a1'/></state></state>"
        "<state id='away'><transition event='next' target='a1'/></state>");
    static const char* const steps[][2] = {
        {"deep", "exit a1, enter a2"},
        {"stay", "exit a2, enter a2"},
        {"next", "exit a2, enter a1"},
        {"shallow", "exit a1, enter a2"},
        {"next", "exit a2, enter a1"},
        {"out", "exit a1, exit a, exit p, enter away"},
        {"next", "exit away, enter p, enter a, enter a1"},
        {"deep", "exit a1, enter a1"},
        {"shallow", "exit a1, exit a, enter a, enter a1"},
        {"to_b", "exit a1, exit a, enter b"},
        {"out", "exit b, exit p, enter away"},
        {"next", "exit away, enter p, enter a, enter a1"},
        {"deep", "exit a1, exit a, enter b"},
    };
    instance_log(&self);
    for (int i = 0; i < WITS_COUNT_OF(steps); i++) {
        assert_string_equal(instance_send(&self, steps[i][0]), steps[i][1]);
    }
    release_instance(&self);
}

TEST(a_transition_to_a_history_conflicts_only_with_what_it_leaves) {
    test_instance self =
        start_scxml("<state id='top'><history id='h' type='deep'><transition target='a2'/></history>"
                    "<parallel id='p'><state id='a'><state id='a1'><transition event='e' target='h'/></state>"
                    "<state id='a2'/></state><state id='b'><state id='b1'><transition event='e' target='b2'/>"
                    "</state><state id='b2'/></state></parallel></state>");
    instance_log(&self);
    assert_string_equal(instance_send(&self, "e"), "exit b1, exit a1, enter a2, enter b2");
    release_instance(&self);
}

TEST(sending_without_end_names_the_cycle) {
    test_instance self = start_scxml(
        "<state id='echo'><onentry><send event='e'/></onentry><transition event='e' target='echo'/></state>");
    assert_int_equal(wits_instances_failure(self.instances, self.id, &self.error), WITS_FAILED);
    assert_contains(self.error.message, "echo -> echo");
    release_instance(&self);
}

TEST(data_behaves_as_in_ecmascript) {
    test_instance self =
        start_scxml("<datamodel><data id='x' expr='7'/><data id='y' expr='x + 1'/><data id='flag'/><data id='z'/>"
                    "<data id='list'>[1, 2]</data></datamodel>"
                    "<state id='s'><onentry><assign location='z' expr='x'/><assign location='x' expr='x / 2'/>"
                    "<assign location='flag' expr='x !== 3 &amp;&amp; In(\"s\")'/>"
                    "<if cond='!flag'><assign location='y' expr='0'/><elseif cond='z === 7'/>"
                    "<if cond='false'><else/><assign location='y' expr='Math.pow(y, list[1])'/></if>"
                    "<elseif cond='true'/><assign location='y' expr='1'/><else/><assign location='y' expr='2'/></if>"
                    "<assign location='y' expr='y + 1'/></onentry></state>");
    assert_true(instance_var(&self, "x") == 3.5 && instance_var(&self, "flag") == 1 && instance_var(&self, "y") == 65);
    release_instance(&self);
}

TEST(what_editors_add_is_passed_over) {
    const char* text =
        "\xEF\xBB\xBF<?xml version='1.0' encoding='ISO-8859-1'?>\r\n<!-- drawn -->\r\n"
        "<s:scxml xmlns:s='http://www.w3.org/2005/07/scxml' xmlns:qt='urn:qt' qt:zoom='2' name='lamp'>"
        "<qt:info><s:script/></qt:info><s:state qt:x='1' id='关'><?layout?>"
        "<s:transition event='e' cond='' target=' on '/></s:state><s:parallel id='on'/><s:final/></s:scxml>";
    test_instance self = instance_of(wits_load_chart(write_file("c.XML", text), NULL, NULL));
    assert_string_equal(wits_chart_title(self.chart), "lamp");
    assert_string_equal(instance_send(&self, "e"), "enter 关, exit 关, enter on");
    release_instance(&self);
}

TEST(what_is_outside_the_subset_is_refused_by_name_and_line) {
    static const char* const faults[][2] = {
        {"<invoke src='x'/>", "<invoke> needs other sessions"},
        {"<onentry><script>go()</script></onentry>", "<script> needs a script engine"},
        {"<onentry><foreach/></onentry>", "<foreach> needs a script engine"},
        {"<onentry><send eventexpr='x'/></onentry>", "'eventexpr' of <send> needs a script engine"},
        {"<onentry><send event='e' target='#_parent'/></onentry>", "target=\"#_parent\""},
        {"<onentry><send event='e' delayexpr='x'/></onentry>", "'delayexpr'"},
        {"<onentry><send event='e' delay='soon'/></onentry>", "not 'soon'"},
        {"<onentry><raise event='a b'/></onentry>", "one word"},
        {"<onentry><assign location='&lt;else>' expr='1'/></onentry>", "'location'"},
        {"<onentry><if cond='true'><else/><else/></if></onentry>", "cannot follow <else>"},
        {"<onentry><else/></onentry>", "<else> cannot stand in <onentry>"},
        {"<transition cond='_event.data > 1'/>", "'_event' needs a script engine"},
        {"<datamodel><data id='t' expr=\"'text'\"/></datamodel><transition cond='t'/>", "need a script engine"},
        {"<onentry><raise event='a,b'/></onentry>", "takes one event"},
        {"<onentry>x = 1</onentry>", "holds text"},
        {"<transition event=','/>", "names no event"},
        {"<transition event='hit*'/>", "takes '*' alone"},
        {"<transition event='hit [hp > 0]'/>", "goes in 'cond'"},
        {"<transition evnt='e'/>", "no attribute 'evnt'"},
        {"<transition event='e' target='t'/>", "unknown state 't'"},
        {"<transition cond='1 < 2'/>", "&lt;"},
        {"<transition cond='--n == 4'/>", "'--' needs a script engine"},
        {"<include xmlns='http://www.w3.org/2001/XInclude'/>", "XInclude"},
        {"<initial/>", "holds one <transition>"},
    };
    for (int i = 0; i < WITS_COUNT_OF(faults); i++) {
        char body[256];
        snprintf(body, sizeof body, "<state id='s'>\n%s\n</state>", faults[i][0]);
        wits_error error;
        assert_null(try_scxml(body, &error));
        assert_contains(error.message, faults[i][1]);
        assert_int_equal(error.line, 3);
    }
}

static void expect_configuration(const test_instance* self, const json_t* names, const char* path) {
    bool is_same = wits_instances_leaves(self->instances, self->id, NULL, 0) == (int)json_array_size(names);
    for (size_t i = 0; i < json_array_size(names); i++) {
        int state = number_of(self->chart, WITS_STATE, json_string_value(json_array_get(names, i)));
        is_same &= wits_instances_is_in(self->instances, self->id, state);
    }
    if (!is_same) {
        fail_msg("%s is in %s", path, instance_states(self));
    }
}

static void follow_script(const char* path) {
    char script_path[1024];
    snprintf(script_path, sizeof script_path, "%.*sjson", (int)(strlen(path) - strlen("scxml")), path);
    json_t* script = json_load_file(script_path, 0, NULL);
    test_instance self = instance_of(wits_load_chart(path, NULL, NULL));
    instance_wait(&self, 0);
    expect_configuration(&self, json_object_get(script, "initialConfiguration"), path);
    const json_t* entries = json_object_get(script, "events");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t* entry = json_array_get(entries, i);
        instance_wait(&self, json_number_value(json_object_get(entry, "after")) / 1000);
        instance_send(&self, json_string_value(json_object_get(json_object_get(entry, "event"), "name")));
        expect_configuration(&self, json_object_get(entry, "nextConfiguration"), path);
    }
    release_instance(&self);
    json_decref(script);
}

TEST(the_public_suite_gives_its_expected_states) {
    char pattern[1024];
    snprintf(pattern, sizeof pattern, "%s/*.scxml", data_file("scxml"));
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        follow_script(found.gl_pathv[i]);
    }
    globfree(&found);
}

TEST(each_allocation_of_a_load_with_includes_can_fail_and_nothing_leaks) {
    wits_chart_destroy(try_scxml("<datamodel><data id='x'/></datamodel><state id='s'><history id='h'/><state id='t'/>"
                                 "<onentry><send event='e.f' id='i' delayexpr=\"'1s'\"/><assign location='x' "
                                 "expr='0.5'/><log expr='x'/></onentry>"
                                 "<transition event='e.*' target='h'/></state>",
                                 NULL));
    write_file("t.csv", "from;on;to\na;e;b\n");
    write_file("p.yaml", "chart: p\nenums: {k: [u]}\nparams: {n: 1}\ninputs: {i: 0}\n"
                         "states: {a: {transitions: [{when: since(a) > n and i > 0, held: 1, to: a}]}}\n");
    write_file("all.yaml",
               "chart: all\nparams: {m: 1}\ninputs: {i: 1}\n"
               "states: {x: {include: c.scxml}, y: {include: t.csv}, z: {include: p.yaml, params: {n: m}}, w: {}}\n");
    counting_allocator counter;
    int call = 0;
    do {
        counting_allocator_init(&counter, ++call);
        wits_chart_options options;
        wits_chart_options_init(&options);
        options.allocator = &counter.allocator;
        options.varying_params = (const char*[]){"m"};
        options.varying_count = 1;
        wits_error error;
        wits_chart* chart = wits_load_chart("all.yaml", &options, &error);
        if (chart ? wits_chart_type(chart, WITS_VAR, 0) != WITS_FLOAT : error.status != WITS_NO_MEMORY) {
            fail_msg("with call %d refused: %s", call, chart ? "it was misread" : error.message);
        }
        wits_chart_destroy(chart);
        assert_int_equal(counter.live_bytes, 0);
    } while (counter.calls >= call);
}

TEST(a_cancel_that_matches_no_send_is_warned_of) {
    const char* text = "<scxml><state id='a'><onentry><send event='timeout' delay='1s'/>\n"
                       "<cancel sendid='timeot'/></onentry></state></scxml>";
    wits_chart* chart = wits_load_chart(write_file("slip.scxml", text), NULL, NULL);
    assert_contains(wits_chart_warning(chart, 0)->message, "unknown sendid 'timeot'; did you mean 'timeout'?");
    assert_int_equal(wits_chart_warning(chart, 0)->line, 2);
    wits_chart_destroy(chart);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_event_is_matched_by_its_first_words_and_any_name_is_known),
        cmocka_unit_test(a_transition_leaves_its_source_unless_it_is_internal),
        cmocka_unit_test(sent_events_wait_behind_raised_ones_outlive_their_state_and_can_be_cancelled),
        cmocka_unit_test(a_send_with_no_id_is_cancelled_by_the_name_of_its_event),
        cmocka_unit_test(a_cancel_leaves_the_sends_of_another_included_chart),
        cmocka_unit_test(a_list_may_have_commas),
        cmocka_unit_test(a_data_model_or_a_binding_is_refused_only_where_it_is_used),
        cmocka_unit_test(text_and_objects_that_nothing_uses_are_left_out),
        cmocka_unit_test(a_transition_to_a_history_from_inside_leaves_only_what_it_must),
        cmocka_unit_test(a_transition_to_a_history_conflicts_only_with_what_it_leaves),
        cmocka_unit_test(sending_without_end_names_the_cycle),
        cmocka_unit_test(data_behaves_as_in_ecmascript),
        cmocka_unit_test(what_editors_add_is_passed_over),
        cmocka_unit_test(what_is_outside_the_subset_is_refused_by_name_and_line),
        cmocka_unit_test(the_public_suite_gives_its_expected_states),
        cmocka_unit_test(each_allocation_of_a_load_with_includes_can_fail_and_nothing_leaks),
        cmocka_unit_test(a_cancel_that_matches_no_send_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
