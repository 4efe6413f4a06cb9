// The validation pass finds each kind of damage to a set of instances.
#include "support/chart/charts.h"

#include <wits/save.h>

#include "chart/instances/instances.h"

static const char* const guard_post =
    "inputs: {x: 0.0}\nstates:\n"
    "  on_duty:\n    parallel: true\n    states:\n"
    "      legs: {states: {stand: {transitions: [{after: 5, to: sit}]}, sit: {}, again: {history: shallow}}}\n"
    "      eyes: {states: {scan: {transitions: [{when: x > 1, to: stare}]},\n"
    "                      stare: {transitions: [{when: x < 0, to: scan}]}}}\n"
    "  off_duty: {}\n";

// Sets a field to a wrong value, expects the pass to say so, and puts the value back.
#define EXPECT_FAULT(instances, type, field, value, words)      \
    do {                                                        \
        type right = (field);                                   \
        (field) = (type)(value);                                \
        const char* fault = wits_instances_validate(instances); \
        assert_non_null(fault);                                 \
        assert_non_null(strstr(fault, words));                  \
        (field) = right;                                        \
        assert_null(wits_instances_validate(instances));        \
    } while (0)

static int state_named(const test_instance* self, const char* name) {
    return number_of(self->chart, WITS_STATE, name);
}

TEST(an_illegal_configuration_or_history_is_found) {
    test_instance self = start_instance(guard_post);
    wits_columns* columns = &self.instances->columns;
    uint16_t* eyes = &columns->leaves[wits_column_at(columns, 1, 0)];
    EXPECT_FAULT(self.instances, uint16_t, *eyes, WITS_NO_LEAF, "active together");
    EXPECT_FAULT(self.instances, uint16_t, *eyes, state_named(&self, "sit"), "active together");
    EXPECT_FAULT(self.instances, uint16_t, *eyes, state_named(&self, "eyes"), "active together");
    EXPECT_FAULT(self.instances, uint16_t, *eyes, 999, "active together");
    EXPECT_FAULT(self.instances, uint16_t, columns->leaves[0], state_named(&self, "off_duty"), "active together");
    EXPECT_FAULT(self.instances, uint8_t, columns->lifecycles[0], WITS_LIFECYCLE_NEW, "active together");

    int cell = self.chart->states[state_named(&self, "again")].history_cell;
    EXPECT_FAULT(self.instances, int32_t, columns->cells[wits_column_at(columns, cell, 0)].i,
                 state_named(&self, "scan"), "history");
    release_instance(&self);
}

TEST(a_timer_or_a_guard_that_a_step_would_miss_is_found) {
    test_instance self = start_instance(guard_post);
    wits_columns* columns = &self.instances->columns;
    EXPECT_FAULT(self.instances, wits_time, columns->deadlines[0], WITS_SECOND, "next deadline");
    EXPECT_FAULT(self.instances, wits_time, columns->next_deadlines[0], WITS_NEVER, "next deadline");
    EXPECT_FAULT(self.instances, wits_time, columns->word_deadlines[0], 6 * WITS_SECOND, "word's deadline");
    EXPECT_FAULT(self.instances, uint64_t, *wits_poll_mask(columns, 0, 0), 0, "is not polled");
    EXPECT_FAULT(self.instances, uint64_t, *wits_poll_mask(columns, 1, 0), 1, "no effect");

    wits_instances_add(self.instances, 0, NULL);
    EXPECT_FAULT(self.instances, uint64_t, columns->unsettled[0], 0, "unsettled");
    release_instance(&self);
}

TEST(slots_that_disagree_with_the_columns_are_found) {
    test_instance self = start_instance(guard_post);
    wits_instances_remove(self.instances, wits_instances_add(self.instances, 0, NULL), NULL);
    wits_columns* columns = &self.instances->columns;
    wits_slots* slots = &self.instances->slots;
    EXPECT_FAULT(self.instances, uint8_t, columns->lifecycles[0], WITS_LIFECYCLE_VACANT, "disagrees");
    EXPECT_FAULT(self.instances, uint8_t, columns->lifecycles[1], WITS_LIFECYCLE_RUNNING, "disagrees");
    EXPECT_FAULT(self.instances, uint64_t, columns->unsettled[0], 2, "vacant slot");
    EXPECT_FAULT(self.instances, int, slots->vacant.items[0], 0, "both free and in use");
    EXPECT_FAULT(self.instances, int, slots->live_count, 2, "count of live slots");
    EXPECT_FAULT(self.instances, int, columns->capacity, 0, "room");
    EXPECT_FAULT(self.instances, void*, columns->failures[0], &self, "holds a failure");
    release_instance(&self);
}

TEST(sent_events_that_are_out_of_order_are_found_and_a_save_of_them_is_refused) {
    write_file("a.scxml", "<scxml xmlns='http://www.w3.org/2005/07/scxml'><state id='a'><onentry>"
                          "<send event='ding' delay='1s'/><send event='dong' delay='2s'/></onentry></state></scxml>");
    test_instance self = instance_of(wits_load_chart("a.scxml", NULL, NULL));
    instance_wait(&self, 0);
    wits_sent_event* second = &self.instances->columns.send_queues[0]->events[1];
    EXPECT_FAULT(self.instances, wits_time, second->due, 1, "out of order");

    second->due = 1;
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_instances_save(self.instances, save, NULL), WITS_OK);
    assert_int_not_equal(wits_instances_load(self.instances, wits_buffer_bytes(save), wits_buffer_size(save),
                                             WITS_FIT_EXACT, &self.error),
                         WITS_OK);
    assert_non_null(strstr(self.error.message, "out of order"));
    wits_buffer_destroy(save);
    release_instance(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_illegal_configuration_or_history_is_found),
        cmocka_unit_test(a_timer_or_a_guard_that_a_step_would_miss_is_found),
        cmocka_unit_test(slots_that_disagree_with_the_columns_are_found),
        cmocka_unit_test(sent_events_that_are_out_of_order_are_found_and_a_save_of_them_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
