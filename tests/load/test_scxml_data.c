// SCXML's data are doubles, wherever they go.
#include "support/chart/charts.h"

#include <wits/check.h>
#include <wits/save.h>

#include <math.h>
#include <stdio.h>

static const char purse[] =
    "<scxml><datamodel><data id='gold' expr='20000000'/><data id='score' expr='2147483647'/>"
    "<data id='shares'>[0.1, 0.2]</data><data id='is_rich'/></datamodel><state id='s'>"
    "<transition event='coin'><assign location='gold' expr='gold + 1'/><assign location='score' expr='score + 1'/>"
    "<assign location='shares[gold % 2]' expr='shares[0] + shares[1]'/>"
    "<assign location='is_rich' expr='is_rich || gold > 20000000'/></transition>"
    "<transition event='robbed'><assign location='gold' expr='gold / 2'/></transition></state></scxml>";

static test_instance start_purse(void) {
    test_instance self = instance_of(wits_load_chart(write_file("purse.scxml", purse), NULL, NULL));
    instance_wait(&self, 0);
    return self;
}

static void expect_one_coin(const test_instance* self) {
    assert_true(instance_var(self, "gold") == 20000001 && instance_var(self, "score") == 2147483648.0);
    assert_true(wits_instances_get(self->instances, self->id, WITS_VAR, 2, 1) == 0.1 + 0.2);
    assert_true(instance_var(self, "shares") == 0.1 && instance_var(self, "is_rich") == 1);
}

static wits_status set_var(test_instance* self, const char* name, double value) {
    int var = number_of(self->chart, WITS_VAR, name);
    return wits_instances_set(self->instances, self->id, WITS_VAR, var, 0, value, &self->error);
}

TEST(a_counter_that_is_also_divided_goes_on_counting) {
    test_instance self = start_purse();
    instance_send(&self, "coin");
    expect_one_coin(&self);
    instance_send(&self, "coin");
    assert_true(instance_var(&self, "gold") == 20000002);
    assert_int_equal(set_var(&self, "gold", 5), WITS_OK);
    instance_send(&self, "robbed");
    assert_true(instance_var(&self, "gold") == 2.5);
    release_instance(&self);
}

TEST(the_game_writes_all_the_digits_of_a_double_and_the_hash_has_them) {
    test_instance self = start_purse();
    uint64_t before = wits_instances_hash(self.instances);
    assert_int_equal(set_var(&self, "gold", nextafter(20000000, 0)), WITS_OK);
    assert_true(instance_var(&self, "gold") == nextafter(20000000, 0) && wits_instances_hash(self.instances) != before);
    assert_int_equal(set_var(&self, "score", 1e15 + 1), WITS_OK);
    assert_true(instance_var(&self, "score") == 1e15 + 1);
    assert_int_equal(set_var(&self, "score", 0.5), WITS_INVALID);
    assert_int_equal(set_var(&self, "gold", INFINITY), WITS_INVALID);
    assert_int_equal(set_var(&self, "is_rich", 2), WITS_INVALID);
    assert_true(wits_chart_value(self.chart, WITS_VAR, 2, 1) == 0.2);
    release_instance(&self);
}

TEST(a_save_and_a_reload_keep_them) {
    test_instance self = start_purse();
    instance_send(&self, "coin");
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_instances_save(self.instances, save, NULL), WITS_OK);
    instance_send(&self, "robbed");
    assert_int_equal(
        wits_instances_load(self.instances, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EXACT, NULL),
        WITS_OK);
    expect_one_coin(&self);

    wits_chart_builder* builder = wits_load_chart_builder("purse.scxml", NULL, NULL);
    wits_chart_declare(builder, WITS_INPUT, "moves_every_cell", "0");
    wits_chart* edited = wits_chart_compile(builder, NULL, NULL);
    assert_int_equal(wits_instances_reload(self.instances, edited, NULL), WITS_OK);
    expect_one_coin(&self);
    release_instance(&self);
    wits_chart_destroy(edited);
    wits_chart_builder_destroy(builder);
    wits_buffer_destroy(save);
}

TEST(what_a_builder_adds_reads_and_bounds_them_exactly) {
    wits_chart_builder* builder = wits_load_chart_builder(write_file("purse.scxml", purse), NULL, NULL);
    wits_part gold = wits_chart_find_part(builder, WITS_VAR, "gold");
    wits_chart_set(builder, gold, WITS_KEY_LOW, "0");
    wits_chart_set(builder, gold, WITS_KEY_HIGH, "20000002");
    wits_chart_declare(builder, WITS_ACTION, "show", "gold, half");
    wits_part tip = wits_chart_add_transition(builder, "s", NULL, "gold < 20000003", NULL);
    wits_chart_declare(builder, WITS_EVENT, "tip", NULL);
    wits_chart_set(builder, tip, WITS_KEY_ON, "tip");
    wits_chart_set(builder, tip, WITS_KEY_DO, "gold += 1");
    wits_chart_set(builder, tip, WITS_KEY_DO, "show(gold - 20000000, (score - 2147483640) / 2)");
    test_instance self = instance_of(wits_chart_compile(builder, NULL, NULL));
    instance_wait(&self, 0);
    assert_string_equal(instance_send(&self, "tip"), "call show(1 3)");
    assert_string_equal(instance_send(&self, "tip"), "call show(2 3)");
    instance_send(&self, "tip");
    assert_contains(self.error.message, "'gold' cannot be 20000003");
    release_instance(&self);
    wits_chart_builder_destroy(builder);
}

TEST(the_checker_tells_each_count_from_the_next) {
    const char* text = "<scxml><datamodel><data id='n' expr='20000000.5'/></datamodel><state id='s'>"
                       "<transition event='e' target='s'><assign location='n' expr='n + 1'/></transition>"
                       "<transition cond='n == 20000003.5' target='end'/></state><final id='end'/></scxml>";
    wits_chart* chart = wits_load_chart(write_file("c.scxml", text), NULL, NULL);
    wits_check* check = wits_check_chart(chart, NULL, NULL);
    assert_true(wits_check_is_proved(check));
    assert_int_equal(wits_check_count(check), 0);
    assert_int_equal(wits_check_state_count(check), 4);
    wits_check_destroy(check);
    wits_chart_destroy(chart);
}

TEST(the_command_prints_every_digit) {
    write_file("purse.scxml", purse);
    assert_contains(run_wits("step purse.scxml coin --json")->out,
                    "\"gold\": 20000001, \"score\": 2147483648, \"shares\": [0.1, 0.30000000000000004]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_counter_that_is_also_divided_goes_on_counting),
        cmocka_unit_test(the_game_writes_all_the_digits_of_a_double_and_the_hash_has_them),
        cmocka_unit_test(a_save_and_a_reload_keep_them),
        cmocka_unit_test(what_a_builder_adds_reads_and_bounds_them_exactly),
        cmocka_unit_test(the_checker_tells_each_count_from_the_next),
        cmocka_unit_test(the_command_prints_every_digit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
