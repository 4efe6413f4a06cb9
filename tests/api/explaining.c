#include "api.h"

#include <wits/load_chart.h>

static const char lamp_yaml[] = "chart: lamp\nenums: {mood: [calm, cross]}\nparams: {dusk: 0.25}\n"
                                "inputs: {light: 1.0}\nvars: {temper: calm}\nevents: [press]\nstates:\n"
                                "  dark: {transitions: [{on: press, when: light > dusk, to: lit}]}\n"
                                "  lit: {enter: [temper = cross], transitions: [{after: 2, to: dark}]}\n";

static void read_structure(const wits_chart* chart, wits_buffer* json) {
    wits_state_info state;
    wits_state_info_init(&state);
    EXPECT(wits_chart_state(chart, 1, &state) && state.rules.first == 1 && state.source.line == 9);
    EXPECT_TEXT(wits_state_kind_text(state.kind), "leaf");
    wits_statement_info statement;
    wits_statement_info_init(&statement);
    EXPECT(wits_chart_statement(chart, state.enter.first, &statement));
    EXPECT_TEXT(statement.text, "temper = cross");
    wits_declaration_info temper;
    wits_declaration_info_init(&temper);
    EXPECT(wits_chart_declaration(chart, WITS_VAR, 0, &temper));
    EXPECT_TEXT(wits_chart_member_name(chart, temper.enumeration, 1), "cross");
    wits_value_ref values[4];
    EXPECT(wits_chart_rule_takes(chart, 0, 0) && wits_chart_rule_reads(chart, 0, values, 4) == 2);
    EXPECT(wits_chart_rule_reads(chart, 0, values, 1) == 2 && wits_chart_rule_reads(chart, 0, NULL, 0) == 2);
    EXPECT_OK(wits_chart_json(chart, WITS_CHART_FULL, json, NULL));
    EXPECT(strstr(wits_buffer_bytes(json), "\"members\": [\"calm\", \"cross\"]") != NULL);
}

static void explain_instance(wits_instances* instances, wits_instance_id id, wits_buffer* json) {
    EXPECT_OK(wits_instances_keep_transitions(instances, id, 8, NULL));
    EXPECT_OK(wits_instances_send(instances, id, 0, 0, NULL, NULL));
    wits_instance_info info;
    wits_instance_info_init(&info);
    EXPECT(wits_instances_explain(instances, id, &info) && info.status == WITS_INSTANCE_RUNNING);
    int number = -1;
    EXPECT(wits_instances_active_states(instances, id, &number, 1) == 1 && number == 1);
    EXPECT(wits_instances_waiting_rules(instances, id, &number, 1) == 1 && number == 1);
    wits_wait_info wait;
    wits_wait_info_init(&wait);
    EXPECT(wits_instances_explain_rule(instances, id, number, &wait) && wait.time_left == 2 * WITS_SECOND);
    wits_report latest;
    EXPECT(wits_instances_recent_transitions(instances, id, &latest, 1) == 1);
    EXPECT_TEXT(wits_cause_text(latest.cause), "event");
    EXPECT_OK(wits_instances_json(instances, id, json, NULL));
    EXPECT(strstr(wits_buffer_bytes(json), "\"states\": [\"lit\"]") != NULL);
}

void use_explaining(void) {
    wits_chart* chart = wits_load_chart(write_text("explained.yaml", lamp_yaml), NULL, NULL);
    wits_buffer* json = wits_buffer_create(NULL, NULL);
    read_structure(chart, json);

    wits_level* level = make_hall();
    wits_world* world = wits_world_create(level, NULL, NULL);
    wits_kind_options kind;
    wits_kind_options_init(&kind);
    kind.chart = chart;
    wits_agent_id agent =
        wits_world_spawn(world, wits_world_add_kind(world, "lamp", &kind, NULL), at(5, 5), NULL, NULL);
    EXPECT_OK(wits_world_step(world, TICK, NULL));
    wits_instance_id id;
    wits_instances* instances = wits_world_instance(world, agent, &id);
    explain_instance(instances, id, json);

    wits_agent_info body;
    wits_agent_info_init(&body);
    EXPECT(wits_world_explain(world, agent, &body) && body.reason == WITS_REASON_NO_GOAL);
    EXPECT_OK(wits_world_agent_json(world, agent, json, NULL));
    EXPECT(strstr(wits_buffer_bytes(json), "\"reason\": \"no_goal\"") != NULL);
    wits_world_destroy(world);
    wits_level_destroy(level);
    wits_buffer_destroy(json);
    wits_chart_destroy(chart);
}
