// Saves of chart instances, a crowd and senses with no world.
#include "support/chart/charts.h"
#include "support/chart/random_chart.h"
#include "support/crowd/one_agent.h"
#include "support/nav/grids.h"

#include <wits/save.h>

static wits_status load_instance(test_instance* self, const wits_buffer* save, wits_fit fit) {
    return wits_instances_load(self->instances, wits_buffer_bytes(save), wits_buffer_size(save), fit, &self->error);
}

#define DOOR                                                                                                     \
    "events: [push]\nactions: {creak: [pitch]}\nstates:\n  shut: {transitions: [{on: push, do: [creak(2)], to: " \
    "ajar}]}\n"

TEST(reports_that_were_not_taken_come_back_and_an_edit_is_reported_as_a_reload) {
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    test_instance door = start_instance(DOOR "  ajar: {exit: [creak(1)]}\n");
    wits_instances_send(door.instances, door.id, number_of(door.chart, WITS_EVENT, "push"), 0, NULL, NULL);
    assert_int_equal(wits_instances_save(door.instances, save, NULL), WITS_OK);
    assert_string_equal(instance_log(&door), "exit shut, call creak(2), enter ajar");
    assert_int_equal(load_instance(&door, save, WITS_FIT_EXACT), WITS_OK);
    assert_null(wits_instances_saved_chart(door.instances));
    assert_string_equal(instance_log(&door), "exit shut, call creak(2), enter ajar");
    wits_instances_save(door.instances, save, NULL);
    release_instance(&door);

    door = start_instance("states: {shut: {}}\n");
    assert_int_equal(load_instance(&door, save, WITS_FIT_EXACT), WITS_INVALID);
    assert_contains(door.error.message, "has been edited");
    assert_int_equal(load_instance(&door, save, WITS_FIT_EDITED), WITS_OK);
    int count = 0;
    const wits_report* reports = wits_instances_take_reports(door.instances, &count);
    assert_int_equal(count, 4);
    assert_int_equal(reports[2].kind, WITS_REPORT_RELOADED);
    const wits_report* left = reports[0].kind == WITS_REPORT_EXIT ? &reports[0] : &reports[1];
    assert_string_equal(wits_chart_name(wits_instances_saved_chart(door.instances), WITS_STATE, left->state), "ajar");
    assert_string_equal(instance_states(&door), "shut");
    release_instance(&door);
    wits_buffer_destroy(save);
}

TEST(an_event_that_a_chart_has_sent_itself_and_a_failure_are_saved) {
    write_file("a.scxml",
               "<scxml xmlns='http://www.w3.org/2005/07/scxml'><state id='a'><onentry><send event='ring' delay='5s'/>"
               "</onentry><transition event='ring' target='b'/></state><state id='b'/></scxml>");
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    test_instance bell = instance_of(wits_load_chart("a.scxml", NULL, NULL));
    instance_wait(&bell, 2);
    wits_instances_save(bell.instances, save, NULL);
    instance_wait(&bell, 9);
    assert_int_equal(load_instance(&bell, save, WITS_FIT_EXACT), WITS_OK);
    assert_string_equal(instance_wait(&bell, 2.9), "");
    assert_string_equal(instance_wait(&bell, 0.1), "exit a, enter b");
    release_instance(&bell);

    const char* text = "vars: {n: 0}\nevents: [go]\nstates: {a: {transitions: [{on: go, do: [n = 1 / n]}]}}\n";
    test_instance faulty = start_instance(text);
    instance_send(&faulty, "go");
    wits_instances_save(faulty.instances, save, NULL);
    test_instance fresh = start_instance(text);
    assert_int_equal(load_instance(&fresh, save, WITS_FIT_EXACT), WITS_OK);
    assert_int_equal(wits_instances_failure(fresh.instances, fresh.id, &fresh.error), WITS_FAILED);
    assert_string_equal(fresh.error.message, faulty.error.message);
    assert_int_equal(fresh.error.line, faulty.error.line);
    release_instance(&faulty);
    release_instance(&fresh);
    wits_buffer_destroy(save);
}

static void prod(const wits_chart* chart, wits_instances* instances, wits_instance_id id, wits_random random) {
    int input = random_int(&random, 0, wits_chart_count(chart, WITS_INPUT));
    wits_instances_set(instances, id, WITS_INPUT, input, 0, random_int(&random, 0, 3), NULL);
    wits_instances_send(instances, id, random_int(&random, 0, wits_chart_count(chart, WITS_EVENT)), 1, NULL, NULL);
    wits_instances_pause(instances, id, random_int(&random, 0, 9) == 0);
    wits_instances_step(instances, random_int(&random, 0, 8) * WITS_SECOND / 4, NULL);
}

TEST(random_charts_go_on_from_a_save_as_they_would_have) {
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    int tried = 0;
    for (int seed = 0; seed < case_count(300); seed++) {
        wits_random random = wits_random_stream(9, (uint64_t)seed);
        wits_chart* chart = random_chart(&random, seed % 4 == 0);
        wits_instances* unbroken = chart ? wits_instances_create(chart, NULL, NULL) : NULL;
        wits_instances* broken = chart ? wits_instances_create(chart, NULL, NULL) : NULL;
        wits_instance_id id = wits_instances_add(unbroken, 1, NULL);
        wits_instances_add(broken, 1, NULL);
        for (int step = 0; chart && step < 30; step++, tried++) {
            wits_error error = {0};
            wits_instances_save(broken, save, NULL);
            wits_instances_load(broken, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EXACT, &error);
            assert_string_equal(error.message, "");
            prod(chart, unbroken, id, wits_random_stream((uint64_t)seed, (uint64_t)step));
            prod(chart, broken, id, wits_random_stream((uint64_t)seed, (uint64_t)step));
            assert_true(wits_instances_hash(broken) == wits_instances_hash(unbroken));
        }
        wits_instances_destroy(unbroken);
        wits_instances_destroy(broken);
        wits_chart_destroy(chart);
    }
    assert_true(tried > case_count(300) * 15);
    wits_buffer_destroy(save);
}

static wits_level* two_rooms(void) {
    return LEVEL_OF(".....#.....", "...........", ".....#.....", "...........");
}

TEST(a_crowd_is_saved_with_its_waiting_requests_and_its_levels_doors) {
    walk self = start_walk(two_rooms(), 1, 0.5f, NULL);
    wits_fixture_id door = wits_level_add_obstacle(self.level, wits_box_shape(at(5.5f, 1.5f), 0.4f, 1), NULL);
    send_to(&self, 10, 0.5f);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_crowd_save(self.crowd, save, NULL), WITS_OK);
    run_ticks(&self, 60);
    walk fresh = start_walk(two_rooms(), 8, 3, NULL);
    assert_int_equal(wits_crowd_load(fresh.crowd, wits_buffer_bytes(save), wits_buffer_size(save), NULL), WITS_OK);
    assert_true(wits_level_is_on(fresh.level, door));
    run_ticks(&fresh, 60);
    assert_true(wits_crowd_hash(fresh.crowd) == wits_crowd_hash(self.crowd));

    wits_error error;
    wits_senses* senses = wits_senses_create(NULL, NULL, NULL);
    assert_int_equal(wits_senses_load(senses, wits_buffer_bytes(save), wits_buffer_size(save), &error), WITS_INVALID);
    assert_string_equal(error.message, "this is a save of a crowd, and not of senses");
    wits_senses_destroy(senses);
    end_walk(&fresh);
    end_walk(&self);
    wits_buffer_destroy(save);
}

TEST(senses_are_saved_with_their_memories_and_the_sounds_to_come) {
    wits_agent_id guard = {3, 1};
    wits_perception keen;
    wits_perception_init(&keen);
    keen.hearing = 9;
    wits_senses* senses = wits_senses_create(NULL, NULL, NULL);
    wits_senses_add(senses, guard, wits_senses_add_kind(senses, &keen, NULL), at(0, 0), NULL);
    wits_senses_make_noise(senses, at(4, 0), 1, (wits_agent_id){0});
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_senses_save(senses, save, NULL), WITS_OK);
    wits_senses* fresh = wits_senses_create(NULL, NULL, NULL);
    assert_int_equal(wits_senses_load(fresh, wits_buffer_bytes(save), wits_buffer_size(save), NULL), WITS_INVALID);
    wits_senses_add_kind(fresh, NULL, NULL);
    assert_int_equal(wits_senses_load(fresh, wits_buffer_bytes(save), wits_buffer_size(save), NULL), WITS_OK);
    wits_senses_step(senses, WITS_SECOND, NULL);
    wits_senses_step(fresh, WITS_SECOND, NULL);
    assert_true(wits_senses_recall(fresh, guard, NULL) && wits_senses_hash(fresh) == wits_senses_hash(senses));
    wits_senses_destroy(senses);
    wits_senses_destroy(fresh);
    wits_buffer_destroy(save);
}

TEST(a_game_may_load_while_it_reads_reports) {
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    test_instance door = start_instance(DOOR "  ajar:\n");
    wits_instances_save(door.instances, save, NULL);
    wits_instances_send(door.instances, door.id, number_of(door.chart, WITS_EVENT, "push"), 0, NULL, NULL);
    int count = 0;
    const wits_report* reports = wits_instances_take_reports(door.instances, &count);
    assert_int_equal(load_instance(&door, save, WITS_FIT_EXACT), WITS_OK);
    assert_true(count == 3 && reports[0].kind == WITS_REPORT_EXIT && reports[1].arguments[0] == 2);
    release_instance(&door);
    wits_buffer_destroy(save);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reports_that_were_not_taken_come_back_and_an_edit_is_reported_as_a_reload),
        cmocka_unit_test(an_event_that_a_chart_has_sent_itself_and_a_failure_are_saved),
        cmocka_unit_test(random_charts_go_on_from_a_save_as_they_would_have),
        cmocka_unit_test(a_crowd_is_saved_with_its_waiting_requests_and_its_levels_doors),
        cmocka_unit_test(senses_are_saved_with_their_memories_and_the_sounds_to_come),
        cmocka_unit_test(a_game_may_load_while_it_reads_reports),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
