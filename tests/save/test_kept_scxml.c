// A save and a pack of format 1 with an SCXML chart, which every release must open whole.
#include "support/chart/charts.h"

#include "base/core.h"

#include <wits/pack.h>
#include <wits/save.h>

#define KEPT WITS_FIXTURES "/format_1/scxml/"

static wits_buffer* read_kept(const char* path) {
    wits_buffer* file = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_buffer_read_file(file, path, NULL), WITS_OK);
    return file;
}

static wits_chart* chart_of_pack(void) {
    wits_buffer* file = read_kept(KEPT "shop.pack");
    wits_pack* pack = wits_pack_open(wits_buffer_bytes(file), wits_buffer_size(file), NULL, NULL);
    wits_chart* chart = wits_pack_chart(pack, "shop", NULL, NULL);
    wits_pack_destroy(pack);
    wits_buffer_destroy(file);
    return chart;
}

static test_instance load_kept(wits_chart* chart, wits_fit fit) {
    test_instance self = instance_of(chart);
    wits_buffer* file = read_kept(KEPT "shop.save");
    wits_instances_load(self.instances, wits_buffer_bytes(file), wits_buffer_size(file), fit, &self.error);
    assert_string_equal(self.error.message, "");
    wits_buffer_destroy(file);
    instance_log(&self);
    return self;
}

static void expect_one_sale(const test_instance* self) {
    static const struct {
        const char* name;
        wits_type type;
        int element;
        double value;
    } data[] = {{"sales", WITS_INT, 0, 16777217}, {"price", WITS_FLOAT, 0, 1.75}, {"gold", WITS_FLOAT, 0, 2.5},
                {"is_busy", WITS_BOOL, 0, 1},     {"stock", WITS_INT, 0, 3},      {"stock", WITS_INT, 1, -7},
                {"stock", WITS_INT, 2, 5},        {"area", WITS_INT, 0, 8},       {"decay", WITS_FLOAT, 0, 0.5},
                {"luck", WITS_INT, 0, 8},         {"tip", WITS_FLOAT, 0, 0.5}};
    for (int i = 0; i < WITS_COUNT_OF(data); i++) {
        int var = number_of(self->chart, WITS_VAR, data[i].name);
        assert_int_equal(wits_chart_type(self->chart, WITS_VAR, var), data[i].type);
        assert_near(wits_instances_get(self->instances, self->id, WITS_VAR, var, data[i].element), data[i].value, 0);
    }
}

static void expect_to_go_on(test_instance self) {
    expect_one_sale(&self);
    assert_string_equal(instance_states(&self), "shut");
    instance_send(&self, "hush");
    assert_string_equal(instance_wait(&self, 6.999), "");
    assert_string_equal(instance_wait(&self, 0.001), "exit shut, enter open, enter serving");
    assert_true(instance_var(&self, "sales") == 16777218 && instance_var(&self, "gold") == 1.25);
    self.id.index = 1;
    assert_string_equal(instance_states(&self), "idle");
    assert_true(instance_var(&self, "gold") == 5 && instance_var(&self, "is_busy") == 0);
    release_instance(&self);
}

TEST(a_save_fits_its_unedited_chart_exactly_from_the_file_or_the_pack) {
    expect_to_go_on(load_kept(wits_load_chart(KEPT "shop.scxml", NULL, NULL), WITS_FIT_EXACT));
    expect_to_go_on(load_kept(chart_of_pack(), WITS_FIT_EXACT));
}

TEST(a_save_moves_on_to_an_edited_chart) {
    wits_chart_builder* builder = wits_load_chart_builder(KEPT "shop.scxml", NULL, NULL);
    wits_chart_add_state(builder, "for_sale", NULL);
    expect_to_go_on(load_kept(wits_chart_compile(builder, NULL, NULL), WITS_FIT_EDITED));
    wits_chart_builder_destroy(builder);
}

TEST(the_chart_of_a_pack_gives_the_values_that_were_saved) {
    test_instance self = instance_of(chart_of_pack());
    wits_instances_send(self.instances, self.id, number_of(self.chart, WITS_EVENT, "customer"), 0.5f, NULL, NULL);
    expect_one_sale(&self);
    release_instance(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_fits_its_unedited_chart_exactly_from_the_file_or_the_pack),
        cmocka_unit_test(a_save_moves_on_to_an_edited_chart),
        cmocka_unit_test(the_chart_of_a_pack_gives_the_values_that_were_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
