// Wrong arguments for a chart's structure, explain.h, load_pack.h and load_queries.h.
#include "support/misuse.h"

#include <wits/load_chart.h>
#include <wits/load_pack.h>
#include <wits/load_queries.h>

static wits_chart* load_switch(void) {
    const char* yaml = "chart: switch\nevents: [press]\nvars: {n: 0}\n"
                       "states: {a: {transitions: [{on: press, when: n < 3, do: [n += 1]}]}}\n";
    return wits_load_chart(write_file("switch.yaml", yaml), NULL, NULL);
}

TEST(the_structure_of_a_chart) {
    wits_chart* chart = load_switch();
    wits_state_info state;
    wits_state_info_init(&state);
    wits_statement_info statement;
    wits_statement_info_init(&statement);
    wits_declaration_info declared;
    wits_declaration_info_init(&declared);
    wits_value_ref value;
    EACH_BAD_NUMBER (n) {
        assert_nothing(wits_chart_state(chart, n, &state) || wits_chart_statement(chart, n, &statement));
        assert_nothing(wits_chart_declaration(chart, WITS_VAR, n, &declared));
        assert_nothing(wits_chart_declaration(chart, (wits_name_kind)n, 0, &declared));
        assert_nothing(wits_chart_member_name(chart, n, 0) || wits_chart_rule_reads(chart, n, &value, 1));
        assert_nothing(wits_chart_rule_takes(chart, n, 0) || wits_chart_rule_takes(chart, 0, n));
        assert_true(wits_state_kind_text((wits_state_kind)n) && wits_cause_text(n) &&
                    wits_entry_kind_text((wits_entry_kind)n));
    }
    assert_nothing(wits_chart_state(NULL, WITS_ROOT_STATE, &state) || wits_chart_statement(NULL, 0, &statement));
    assert_nothing(wits_chart_declaration(NULL, WITS_VAR, 0, &declared) || wits_chart_member_name(NULL, 0, NAN));
    assert_nothing(wits_chart_state(chart, 0, NULL) || wits_chart_state(chart, 0, BLANK_OPTIONS));
    assert_int_equal(wits_chart_rule_reads(chart, 0, NULL, 1), wits_chart_rule_reads(chart, 0, &value, -1));
    wits_buffer* json = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_chart_json(chart, WITS_CHART_FULL, json, NULL), WITS_OK);
    assert_refused(WITS_INVALID, wits_chart_json(NULL, WITS_CHART_FULL, json, &complaint));
    assert_int_equal(wits_buffer_size(json), 0);
    assert_refused(WITS_INVALID, wits_chart_json(chart, (wits_chart_detail)2, json, &complaint));
    assert_refused(WITS_INVALID, wits_chart_json(chart, WITS_CHART_FULL, NULL, &complaint));
    wits_buffer_destroy(json);
    wits_chart_destroy(chart);
}

static void assert_unexplained(wits_instances* instances, wits_instance_id id, wits_buffer* json) {
    wits_instance_info info;
    wits_instance_info_init(&info);
    wits_wait_info wait;
    wits_wait_info_init(&wait);
    assert_nothing(wits_instances_explain(instances, id, &info) ||
                   wits_instances_explain_rule(instances, id, 0, &wait));
    assert_nothing(wits_instances_active_states(instances, id, NULL, 1));
    assert_nothing(wits_instances_waiting_rules(instances, id, NULL, 1));
    assert_nothing(wits_instances_recent_transitions(instances, id, NULL, 1));
    assert_refused(WITS_STALE_ID, wits_instances_keep_transitions(instances, id, 1, &complaint));
    assert_refused(WITS_STALE_ID, wits_instances_json(instances, id, json, &complaint));
}

TEST(instances_and_agents) {
    wits_chart* chart = load_switch();
    wits_instances* instances = wits_instances_create(chart, NULL, NULL);
    wits_instance_id id = wits_instances_add(instances, 0, NULL);
    wits_buffer* json = wits_buffer_create(NULL, NULL);
    assert_unexplained(NULL, id, json);
    assert_unexplained(instances, (wits_instance_id){0}, json);
    assert_unexplained(instances, (wits_instance_id){UINT32_MAX, 1}, json);
    wits_wait_info wait;
    wits_wait_info_init(&wait);
    EACH_BAD_NUMBER (n) {
        assert_refused(WITS_INVALID, wits_instances_keep_transitions(instances, id, n, &complaint));
        assert_nothing(wits_instances_explain_rule(instances, id, n, &wait));
    }
    assert_nothing(wits_instances_explain(instances, id, NULL));
    assert_refused(WITS_INVALID, wits_instances_json(instances, id, NULL, &complaint));
    wits_agent_info body;
    wits_agent_info_init(&body);
    assert_nothing(wits_world_explain(NULL, (wits_agent_id){0, 1}, &body));
    assert_refused(WITS_STALE_ID, wits_world_agent_json(NULL, (wits_agent_id){0, 1}, json, &complaint));
    wits_buffer_destroy(json);
    wits_instances_destroy(instances);
    wits_chart_destroy(chart);
}

TEST(files_packs_and_queries) {
    wits_buffer* bytes = wits_buffer_create(NULL, NULL);
    assert_refused(WITS_INVALID, wits_buffer_assign(NULL, "a", 1, &complaint));
    assert_refused(WITS_INVALID, wits_buffer_assign(bytes, NULL, 1, &complaint));
    assert_refused(WITS_TOO_LARGE, wits_buffer_assign(bytes, "a", SIZE_MAX, &complaint));
    assert_nothing(wits_file_format_of(NULL, NULL) || wits_file_content_of(NULL, NULL) || wits_pack_size(NULL, 0));
    const char* paths[] = {write_file("cell.map", "..\n"), NULL};
    wits_pack_options options;
    wits_pack_options_init(&options);
    options.radius_count = 1;
    assert_refused(WITS_INVALID, wits_pack_files(paths, 1, &options, bytes, &complaint));
    EACH_BAD_FLOAT (radius) {
        options.radii = &radius;
        assert_refused(WITS_INVALID, wits_pack_files(paths, 1, &options, bytes, &complaint));
    }
    assert_refused(WITS_INVALID, wits_pack_files(paths, 2, NULL, bytes, &complaint));
    assert_refused(WITS_INVALID, wits_pack_files(paths, -1, NULL, bytes, &complaint));
    assert_refused(WITS_INVALID, wits_pack_files(paths, 1, NULL, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_pack_files(paths, 1, BLANK_OPTIONS, bytes, &complaint));
    assert_int_equal(wits_pack_files((const char*[]){"absent.yaml"}, 1, NULL, bytes, NULL), WITS_IO);
    assert_nothing(wits_load_path_queries(NULL, NULL, false, NULL, &complaint));
    wits_path_queries_destroy(NULL);
    wits_buffer_destroy(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_structure_of_a_chart),
        cmocka_unit_test(instances_and_agents),
        cmocka_unit_test(files_packs_and_queries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
