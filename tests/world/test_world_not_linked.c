// `uses: agent` gets its names from the world's table, yet a program that uses only charts links no world.
#include "support/support.h"

#include <wits/wits.h>

// A weak reference stays NULL unless something else makes the linker take the function's file.
#pragma weak wits_world_step
#pragma weak wits_crowd_create
#pragma weak wits_level_destroy
#pragma weak wits_senses_create

TEST(a_chart_for_agents_links_no_world_and_no_navigation) {
    wits_chart_builder* builder = wits_chart_builder_create("guard", NULL);
    wits_chart_set(builder, wits_chart_top(builder), WITS_KEY_USES, "agent");
    wits_chart_set(builder, wits_chart_add_state(builder, "rounds", NULL), WITS_KEY_DURING, "patrol(1.0)");
    wits_chart* chart = wits_chart_compile(builder, NULL, NULL);
    assert_true(wits_chart_is_built_in(chart, WITS_ACTION, wits_chart_find(chart, WITS_ACTION, "patrol", NULL)));
    wits_instances* instances = wits_instances_create(chart, NULL, NULL);
    assert_int_equal(wits_instances_step(instances, WITS_SECOND, NULL), WITS_OK);

    assert_null(wits_world_step);
    assert_null(wits_crowd_create);
    assert_null(wits_level_destroy);
    assert_null(wits_senses_create);
    wits_instances_destroy(instances);
    wits_chart_destroy(chart);
    wits_chart_builder_destroy(builder);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_chart_for_agents_links_no_world_and_no_navigation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
