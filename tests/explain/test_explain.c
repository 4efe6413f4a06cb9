// A chart's structure, and the explanations of instances and agents, as data and as JSON.
#include "support/chart/charts.h"

#include <wits/load_scene.h>
#include <wits/wits.h>

#include <jansson.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

static const char sentry_yaml[] = "enums: {mood: [calm, cross]}\n"
                                  "params: {reach: 2.5, patience: 3}\n"
                                  "inputs: {distance: 10.0, alert: false}\n"
                                  "vars: {temper: calm, alarms: {start: 0, range: [0, 9]}}\n"
                                  "events: [poke]\n"
                                  "actions: {show: [mood]}\n"
                                  "states:\n"
                                  "  awake:\n"
                                  "    transitions: [{on: poke, to: pick, do: [alarms += 1]}]\n"
                                  "    states:\n"
                                  "      idle:\n"
                                  "        transitions:\n"
                                  "          - {after: patience, when: distance < reach and distance > 0, to: alert}\n"
                                  "      alert:\n"
                                  "        enter: [show(cross)]\n"
                                  "        transitions: [{when: in(alert) and alarms > 5, to: idle}]\n"
                                  "  pick:\n"
                                  "    choose: [{weight: 3, to: idle}, {weight: 1, to: alert}]\n";

static const char toggle_yaml[] = "events: [go]\nstates: {a: {transitions: [{on: go, to: b}]}, "
                                  "b: {transitions: [{on: go, to: a}]}}\n";

static wits_rule_info rule_of(const wits_chart* chart, int number) {
    wits_rule_info rule;
    wits_rule_info_init(&rule);
    assert_true(wits_chart_rule(chart, number, &rule));
    return rule;
}

// Checks that it is JSON. The text is valid until the buffer is next written.
static const char* parsed(const wits_buffer* buffer) {
    json_t* whole = json_loadb(wits_buffer_bytes(buffer), wits_buffer_size(buffer), JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(whole);
    json_decref(whole);
    assert_int_equal(strlen(wits_buffer_bytes(buffer)), wits_buffer_size(buffer));
    return wits_buffer_bytes(buffer);
}

TEST(states_rules_and_declarations_are_data) {
    wits_chart* chart = try_chart(sentry_yaml, NULL);
    wits_state_info state;
    wits_state_info_init(&state);
    assert_true(wits_chart_state(chart, WITS_ROOT_STATE, &state) && state.end == 4 && state.initial.items[0] == 0);
    assert_true(state.rules.first == state.rules.end && state.activity == -1);
    assert_true(wits_chart_state(chart, 0, &state) && state.end == 3 && state.initial.items[0] == 1);
    assert_true(wits_chart_state(chart, 2, &state) && state.parent == 0 && state.source.line == 15);
    wits_statement_info statement;
    wits_statement_info_init(&statement);
    assert_true(wits_chart_statement(chart, state.enter.first, &statement) && statement.action == 0);

    assert_true(rule_of(chart, 0).events.count == 1 && !rule_of(chart, 0).when && rule_of(chart, 0).probability < 0);
    assert_string_equal(rule_of(chart, 1).after, "patience");
    assert_string_equal(rule_of(chart, 3).weight, "3");
    assert_near(rule_of(chart, 3).probability, 0.75, 0);

    wits_declaration_info declared;
    wits_declaration_info_init(&declared);
    assert_true(wits_chart_declaration(chart, WITS_VAR, 1, &declared) && declared.has_range && declared.high == 9);
    assert_true(wits_chart_declaration(chart, WITS_ACTION, 0, &declared) && declared.argument_enums.items[0] == 0);
    assert_int_equal(declared.enumeration, -1);
    wits_chart_destroy(chart);
}

TEST(a_struct_from_an_earlier_header_is_filled_only_to_its_size) {
    wits_chart* chart = try_chart(sentry_yaml, NULL);
    wits_rule_info rule = {.probability = 7};
    wits_rule_info_fill(&rule, WITS_END_OF(wits_rule_info, source));
    assert_true(wits_chart_rule(chart, 3, &rule) && rule.to == 1 && rule.probability == 7);
    wits_chart_destroy(chart);
}

TEST(a_waiting_rule_has_its_values_and_its_time_left) {
    test_instance self = start_instance(sentry_yaml);
    instance_wait(&self, 0.5);
    wits_buffer* json = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_instances_json(self.instances, self.id, json, NULL), WITS_OK);
    assert_contains(parsed(json), "\"states\": [\"awake\", \"idle\"]");
    assert_contains(parsed(json), "\"waiting\": [{\"rule\": 1, \"from\": \"idle\", \"to\": [\"alert\"]");
    assert_contains(parsed(json), "\"condition\": \"false\", \"reads\": {\"patience\": 3, \"distance\": 10, \"reach\": "
                                  "2.5}, \"time_left\": 2.5, \"at_target\": false}, {\"rule\": 0");
    wits_value_ref values[4]; // The `alert` of in(alert) is the state, and not the input.
    assert_int_equal(wits_chart_rule_reads(self.chart, 2, values, 4), 1);
    assert_true(values[0].kind == WITS_VAR && values[0].number == 1);
    wits_buffer_destroy(json);
    release_instance(&self);
}

static int recent_count(const test_instance* self) {
    return wits_instances_recent_transitions(self->instances, self->id, NULL, 0);
}

TEST(only_the_last_transitions_are_kept_and_only_when_asked) {
    test_instance self = start_instance(toggle_yaml);
    instance_send(&self, "go");
    assert_int_equal(recent_count(&self), 0);
    assert_int_equal(wits_instances_keep_transitions(self.instances, self.id, 3, NULL), WITS_OK);
    wits_instances_set_reports(self.instances, 0);
    for (int i = 0; i < 4; i++) {
        wits_instances_send_each(self.instances, (int[]){0}, NULL, 1, NULL, NULL, NULL);
    }
    wits_instances_force(self.instances, self.id, 0, NULL);
    wits_report latest[4];
    assert_int_equal(wits_instances_recent_transitions(self.instances, self.id, latest, 4), 3);
    assert_true(latest[0].cause == WITS_CAUSE_FORCE && latest[1].subject == 0 && latest[2].subject == 1);
    int count = -1;
    wits_instances_take_reports(self.instances, &count);
    assert_int_equal(count, 0);

    wits_instances_set_reports(self.instances, 1U << WITS_REPORT_TRANSITION);
    assert_int_equal(wits_instances_keep_transitions(self.instances, self.id, 0, NULL), WITS_OK);
    wits_instances_send(self.instances, self.id, 0, 0, NULL, NULL);
    wits_instances_take_reports(self.instances, &count);
    assert_true(count == 1 && recent_count(&self) == 0);
    release_instance(&self);
}

TEST(a_load_and_a_reload_start_the_transitions_afresh) {
    test_instance self = start_instance(toggle_yaml);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    wits_instances_keep_transitions(self.instances, self.id, 8, NULL);
    wits_instances_save(self.instances, save, NULL);
    instance_send(&self, "go");
    assert_int_equal(
        wits_instances_load(self.instances, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EXACT, NULL),
        WITS_OK);
    assert_int_equal(recent_count(&self), 0);
    instance_send(&self, "go");
    assert_int_equal(recent_count(&self), 1);
    wits_chart* edited = try_chart("events: [go]\nstates: {b: {transitions: [{on: go, to: b}]}}\n", NULL);
    assert_int_equal(wits_instances_reload(self.instances, edited, NULL), WITS_OK);
    assert_int_equal(recent_count(&self), 0);
    wits_instances_send(self.instances, self.id, 0, 0, NULL, NULL);
    assert_int_equal(recent_count(&self), 1);
    release_instance(&self);
    wits_chart_destroy(edited);
    wits_buffer_destroy(save);
}

// Returns how many transitions were kept. The hurt at the end leaves reports untaken, which a save holds.
static int play_courtyard(bool is_watched, wits_buffer* save, uint64_t* hash) {
    wits_scene* scene = wits_load_scene(WITS_CONTENT "/courtyard.yaml", NULL, NULL);
    wits_world* world = wits_scene_world(scene);
    int kept = 0;
    for (int tick = 0; tick <= 120; tick++) {
        wits_world_step(world, WITS_SECOND / 10, NULL);
        for (int i = 0; i < wits_world_index_count(world); i++) {
            wits_agent_id agent = wits_world_agent_at(world, i);
            wits_instance_id id = {0};
            wits_instances* instances = wits_world_instance(world, agent, &id);
            if (is_watched && tick == 0) {
                wits_instances_keep_transitions(instances, id, 16, NULL);
            } else if (tick == 120) {
                wits_world_hurt(world, agent, 1e6f, (wits_agent_id){0});
                kept += wits_instances_recent_transitions(instances, id, NULL, 0);
            }
            if (is_watched && wits_world_agent_json(world, agent, save, NULL) == WITS_OK) {
                assert_contains(parsed(save), "\"instance\": ");
            }
        }
    }
    assert_int_equal(wits_world_save(world, save, NULL), WITS_OK);
    *hash = wits_world_hash(world);
    wits_scene_destroy(scene);
    return kept;
}

TEST(explaining_changes_neither_the_hash_nor_a_save) {
    wits_buffer* saves[] = {wits_buffer_create(NULL, NULL), wits_buffer_create(NULL, NULL)};
    uint64_t hashes[2];
    assert_int_equal(play_courtyard(false, saves[0], &hashes[0]), 0);
    assert_int_not_equal(play_courtyard(true, saves[1], &hashes[1]), 0);
    assert_true(hashes[0] == hashes[1]);
    assert_int_equal(wits_buffer_size(saves[0]), wits_buffer_size(saves[1]));
    assert_memory_equal(wits_buffer_bytes(saves[0]), wits_buffer_bytes(saves[1]), wits_buffer_size(saves[0]));
    wits_buffer_destroy(saves[0]);
    wits_buffer_destroy(saves[1]);
}

#define REPLACED "\xEF\xBF\xBD"

TEST(an_agent_tells_its_team_its_target_and_what_it_remembers) {
    wits_scene* scene = wits_load_scene(
        write_file("duel.yaml",
                   "scene: duel\nlevel: {outlines: [[[0, 0], [20, 0], [20, 4], [0, 4]]]}\n"
                   "teams: {army: {hostile: [wild]}, wild: {}}\n"
                   "kinds: {scout: {team: army, height: 2, sight: {range: 8}, weapons: {bow: {magazine: 3}}}, wolf: "
                   "{team: wild}}\n"
                   "agents: [{kind: scout, at: [1, 1]}, {kind: wolf, at: [5, 1]}, {kind: wolf, at: [19, 1]}]\n"),
        NULL, NULL);
    wits_world* world = wits_scene_world(scene);
    wits_agent_id scout = wits_world_agent_at(world, 0);
    wits_agent_id far_wolf = wits_world_agent_at(world, 2);
    wits_buffer* json = wits_buffer_create(NULL, NULL);
    wits_world_step(world, WITS_SECOND, NULL);
    wits_senses_crouch(wits_world_senses(world), scout, 0.5f);
    wits_world_step(world, WITS_SECOND, NULL);
    wits_senses_plant_memory(wits_world_senses(world), scout, &(wits_memory){WITS_SENSE_HURT, far_wolf, .age = 2});
    wits_world_agent_json(world, scout, json, NULL);
    assert_contains(parsed(json), "\"team\": \"army\", \"target\": {\"index\": 1, ");
    assert_contains(parsed(json), "\"target_reason\": \"seen\"");
    assert_contains(parsed(json), "\"awareness\": 1, \"height\": 1, \"crouch\": 0.5");
    assert_contains(parsed(json), "\"memories\": [{\"source\": \"seen\", \"about\": {\"index\": 1, ");
    assert_contains(parsed(json), "{\"source\": \"hurt\", \"about\": {\"index\": 2, ");
    assert_contains(parsed(json),
                    "\"weapon\": {\"number\": 0, \"name\": \"bow\", \"rounds\": 3, \"reloading\": false}");
    wits_world_hurt(world, far_wolf, 1000, scout);
    wits_world_agent_json(world, far_wolf, json, NULL);
    assert_contains(parsed(json), "\"team\": \"wild\", \"target\": null, \"target_reason\": null");
    wits_buffer_destroy(json);
    wits_scene_destroy(scene);
}

TEST(any_text_gives_valid_json) {
    // A surrogate, an overlong form, a stray byte and a character cut short.
    wits_chart_builder* builder = wits_chart_builder_create("\"\\\n\x01é😀|\xED\xA0\x80|\xC0\xAF|\xFF|\xE2\x82", NULL);
    wits_chart_add_rule(builder, "a", "go", "b");
    wits_chart* chart = wits_chart_compile(builder, NULL, NULL);
    wits_buffer* json = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_chart_json(chart, WITS_CHART_FULL, json, NULL), WITS_OK);
    assert_contains(parsed(json), "\"\\\"\\\\\\n\\u0001é😀|" REPLACED REPLACED REPLACED "|" REPLACED REPLACED
                                  "|" REPLACED "|" REPLACED REPLACED "\"");
    wits_buffer_destroy(json);
    wits_chart_destroy(chart);
    wits_chart_builder_destroy(builder);
}

TEST(numbers_have_a_point_in_a_locale_with_a_comma) {
    setenv("LOCPATH", ".", 1);
    // NOLINTNEXTLINE(cert-env33-c): few machines have such a locale installed, so the test builds one
    if (system("localedef -i de_DE -f ISO-8859-1 ./comma") != 0 || !setlocale(LC_NUMERIC, "comma")) {
        print_message("Skipped, since localedef cannot build de_DE here.\n");
        skip();
    }
    wits_chart* chart = try_chart("params: {a: 0.1, b: -1.5e-20, c: 1.0e20}\nstates: {s: {}}\n", NULL);
    wits_buffer* json = wits_buffer_create(NULL, NULL);
    wits_status status = wits_chart_json(chart, WITS_CHART_FULL, json, NULL);
    setlocale(LC_NUMERIC, "C");
    assert_int_equal(status, WITS_OK);
    assert_contains(parsed(json), "\"value\": 0.1,");
    assert_contains(parsed(json), "\"value\": -1.5e-20,");
    assert_contains(parsed(json), "\"value\": 1e+20,");
    wits_buffer_destroy(json);
    wits_chart_destroy(chart);
}

static uint64_t explain_with(counting_allocator* counter) {
    wits_chart* chart = try_chart(sentry_yaml, NULL);
    wits_instances_options options;
    wits_instances_options_init(&options);
    options.allocator = &counter->allocator;
    options.reports = 0;
    wits_instances* instances = NULL;
    wits_instance_id id = {0};
    wits_buffer* json = NULL;
    PERSIST((instances = wits_instances_create(chart, &options, &starved)) != NULL);
    PERSIST((id = wits_instances_add(instances, 0, &starved)).generation);
    PERSIST((json = wits_buffer_create(&counter->allocator, &starved)) != NULL);
    PERSIST(!wits_instances_keep_transitions(instances, id, 4, &starved));
    assert_int_equal(wits_instances_send(instances, id, 0, 0, NULL, NULL), WITS_OK);
    PERSIST(!wits_instances_json(instances, id, json, &starved));
    assert_contains(parsed(json), "\"cause\": \"choice\"");
    uint64_t size = wits_buffer_size(json);
    PERSIST(!wits_chart_json(chart, WITS_CHART_FULL, json, &starved));
    size += strlen(parsed(json));
    wits_buffer_destroy(json);
    wits_instances_destroy(instances);
    wits_chart_destroy(chart);
    return size;
}

TEST(any_allocation_may_fail) {
    refuse_each_allocation(explain_with);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(states_rules_and_declarations_are_data),
        cmocka_unit_test(a_struct_from_an_earlier_header_is_filled_only_to_its_size),
        cmocka_unit_test(a_waiting_rule_has_its_values_and_its_time_left),
        cmocka_unit_test(only_the_last_transitions_are_kept_and_only_when_asked),
        cmocka_unit_test(a_load_and_a_reload_start_the_transitions_afresh),
        cmocka_unit_test(explaining_changes_neither_the_hash_nor_a_save),
        cmocka_unit_test(an_agent_tells_its_team_its_target_and_what_it_remembers),
        cmocka_unit_test(any_text_gives_valid_json),
        cmocka_unit_test(numbers_have_a_point_in_a_locale_with_a_comma),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
