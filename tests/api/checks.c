#include "api.h"

void use_checks(void) {
    wits_chart_builder* builder = wits_chart_builder_create("door", NULL);
    wits_chart_add_rule(builder, "closed", "hand", "open");
    wits_chart_add_rule(builder, "open", "hand", "closed");
    wits_chart_add_rule(builder, "open", "kick", "broken");
    wits_chart* chart = wits_chart_compile(builder, NULL, NULL);
    wits_chart_builder_destroy(builder);

    wits_check_options options;
    wits_check_options_init(&options);
    options.max_states = 1000;
    wits_check* check = wits_check_chart(chart, &options, NULL);
    wits_chart_destroy(chart);
    EXPECT(wits_check_is_proved(check) && !wits_check_ran_out(check) && !wits_check_doubt(check, NULL));
    EXPECT(wits_check_state_count(check) >= 3);
    EXPECT(wits_check_count(check) >= 1 && wits_check_fault_count(check) == 1);

    const wits_finding* trap = wits_check_finding(check, 0);
    EXPECT_TEXT(wits_finding_kind_text(trap->kind), "trap");
    EXPECT_TEXT(trap->state, "broken");
    EXPECT(trap->step_count == 2);
    EXPECT_TEXT(trap->steps[1], "kick");
    wits_check_destroy(check);
}
