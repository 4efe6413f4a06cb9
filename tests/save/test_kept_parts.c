// Format-1 saves of a crowd, senses and chart instances with no world, which every release must open whole.
#include "support/support.h"

#include <wits/load_chart.h>
#include <wits/wits.h>

#define PARTS WITS_FIXTURES "/format_1/parts/"

static const wits_time tick = WITS_SECOND / 30;

static wits_buffer* read_kept(const char* path) {
    wits_buffer* file = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_buffer_read_file(file, path, NULL), WITS_OK);
    return file;
}

static wits_level* make_two_rooms(void) {
    static const char* const rows[] = {"........#...........", "........#...........", "....................",
                                       "....................", "........#...........", "........#...........",
                                       "........#...........", "........#..........."};
    return wits_level_from_rows(rows, 8, NULL, NULL);
}

static void assert_at(wits_vec3 point, float x, float z, double tolerance) {
    assert_near(point.x, x, tolerance);
    assert_near(point.z, z, tolerance);
}

// The first two slots were used before, so their ids are of a later generation.
static const wits_agent_id leader = {1, 3}, follower = {0, 3}, sleeper = {2, 1};

TEST(a_crowd_keeps_its_agents_orders_and_fixtures) {
    wits_level* level = make_two_rooms();
    wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
    wits_buffer* file = read_kept(PARTS "crowd.save");
    assert_int_equal(wits_crowd_load(crowd, wits_buffer_bytes(file), wits_buffer_size(file), NULL), WITS_OK);
    assert_at(wits_crowd_position(crowd, leader), 5.689078f, 4.665007f, 1e-5);
    assert_at(wits_crowd_position(crowd, follower), 3.791343f, 5.608645f, 1e-5);
    assert_near(wits_crowd_radius(crowd, follower), 0.3, 1e-6);
    assert_true(wits_crowd_is_paused(crowd, sleeper));
    assert_true(wits_level_is_on(level, (wits_fixture_id){0, 1}));

    for (int i = 0; i < 600; i++) {
        assert_int_equal(wits_crowd_step(crowd, tick, NULL), WITS_OK);
    }
    assert_at(wits_crowd_position(crowd, leader), 18, 7, 0.3);
    assert_at(wits_crowd_position(crowd, follower), 18, 7, 1.5);
    assert_at(wits_crowd_position(crowd, sleeper), 6, 6, 0);
    wits_buffer_destroy(file);
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
}

static const wits_agent_id guard = {0, 1}, listener = {1, 1}, thief = {5, 9};

TEST(senses_keep_what_is_seen_remembered_and_still_to_be_heard) {
    wits_level* level = make_two_rooms();
    wits_senses* senses = wits_senses_create(level, NULL, NULL);
    wits_senses_add_kind(senses, NULL, NULL);
    wits_senses_add_kind(senses, NULL, NULL);
    wits_buffer* file = read_kept(PARTS "senses.save");
    assert_int_equal(wits_senses_load(senses, wits_buffer_bytes(file), wits_buffer_size(file), NULL), WITS_OK);
    assert_int_equal(wits_senses_seen(senses, guard).generation, thief.generation);
    assert_int_equal(wits_senses_seen(senses, listener).generation, 0);
    wits_memory memory;
    assert_true(wits_senses_recall(senses, listener, &memory));
    assert_int_equal(memory.source, WITS_SENSE_CALLED);
    assert_at(memory.position, 2, 5, 0);
    assert_near(memory.age, 0.5, 0.04);

    assert_int_equal(wits_senses_step(senses, tick, NULL), WITS_OK);
    assert_true(wits_senses_recall(senses, listener, &memory));
    assert_int_equal(memory.source, WITS_SENSE_HEARD);
    assert_at(memory.position, 17, 1, 0);
    wits_buffer_destroy(file);
    wits_senses_destroy(senses);
    wits_level_destroy(level);
}

static const char* state_name(const wits_instances* lamps, wits_instance_id id) {
    return wits_chart_name(wits_instances_chart(lamps), WITS_STATE, wits_instances_state(lamps, id));
}

static double value_of(const wits_instances* lamps, wits_instance_id id, wits_name_kind kind, const char* name,
                       int element) {
    return wits_instances_get(lamps, id, kind, wits_chart_find(wits_instances_chart(lamps), kind, name, NULL), element);
}

TEST(instances_keep_their_states_values_timers_histories_and_reports) {
    wits_chart* chart = wits_load_chart(PARTS "lamp.yaml", NULL, NULL);
    wits_instances* lamps = wits_instances_create(chart, NULL, NULL);
    wits_buffer* file = read_kept(PARTS "instances.save");
    assert_int_equal(wits_instances_load(lamps, wits_buffer_bytes(file), wits_buffer_size(file), WITS_FIT_EXACT, NULL),
                     WITS_OK);
    const wits_instance_id lit = {0, 1}, covered = {1, 1};
    assert_string_equal(state_name(lamps, lit), "lit");
    assert_string_equal(state_name(lamps, covered), "covered");
    assert_near(value_of(lamps, lit, WITS_INPUT, "fuel", 0), 0.25, 0);
    assert_near(value_of(lamps, lit, WITS_VAR, "flicker", 0), 1.7386401, 1e-6);
    assert_near(value_of(lamps, lit, WITS_VAR, "levels", 1), 7, 0);
    int count = 0;
    const wits_report* reports = wits_instances_take_reports(lamps, &count);
    assert_int_equal(count, 4);
    assert_int_equal(reports[0].kind, WITS_REPORT_STOP);

    wits_instances_send(lamps, covered, wits_chart_find(chart, WITS_EVENT, "uncover", NULL), 0, NULL, NULL);
    assert_near(value_of(lamps, covered, WITS_VAR, "lightings", 0), 2, 0);
    wits_instances_step(lamps, 3 * WITS_SECOND - 1, NULL);
    assert_string_equal(state_name(lamps, lit), "lit");
    wits_instances_step(lamps, 1, NULL);
    assert_string_equal(state_name(lamps, lit), "dark");
    wits_buffer_destroy(file);
    wits_instances_destroy(lamps);
    wits_chart_destroy(chart);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_keeps_its_agents_orders_and_fixtures),
        cmocka_unit_test(senses_keep_what_is_seen_remembered_and_still_to_be_heard),
        cmocka_unit_test(instances_keep_their_states_values_timers_histories_and_reports),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
