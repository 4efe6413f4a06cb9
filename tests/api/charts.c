#include "api.h"

static wits_chart_builder* describe_lamp(void) {
    wits_chart_builder* builder = wits_chart_builder_create("lamp", NULL);
    wits_chart_builder_at(builder, (wits_source){"lamp.c", 7, 1});
    wits_chart_declare(builder, WITS_PARAM, "levels", "[1, 2, 3]");
    wits_chart_declare(builder, WITS_INPUT, "light", "0.5");
    wits_chart_declare(builder, WITS_EVENT, "press", NULL);
    wits_chart_declare(builder, WITS_ACTION, "glow", "level");
    wits_chart_add_state(builder, "off", NULL);
    wits_part on = wits_chart_add_state(builder, "on", NULL);
    wits_chart_add_state(builder, "picking", "on");
    wits_chart_add_state(builder, "dim", "on");
    wits_chart_set(builder, on, WITS_KEY_DURING, "glow(levels[0])");
    wits_chart_set(builder, wits_chart_top(builder), WITS_KEY_INITIAL, "off");
    wits_chart_add_transition(builder, "off", "press", "light < 1", "on");
    wits_chart_add_choice(builder, "picking", "1", "dim");
    return builder;
}

static void read_lamp(const wits_chart* chart) {
    EXPECT_TEXT(wits_chart_title(chart), "lamp");
    EXPECT(wits_chart_count(chart, WITS_STATE) == 4);
    int on = wits_chart_find(chart, WITS_STATE, "on", NULL);
    EXPECT_TEXT(wits_chart_name(chart, WITS_STATE, on), "on");
    EXPECT(wits_chart_parent(chart, wits_chart_find(chart, WITS_STATE, "dim", NULL)) == on);
    EXPECT(wits_chart_state_kind(chart, on) == WITS_STATE_COMPOUND);
    EXPECT_TEXT(wits_chart_activity(chart, on), "glow(levels[0])");
    EXPECT(wits_chart_is_built_in(chart, WITS_EVENT, wits_chart_find(chart, WITS_EVENT, "finished", NULL)));

    wits_source where;
    EXPECT(wits_chart_is_used(chart, WITS_INPUT, 0, &where) && where.line == 7);
    EXPECT(wits_chart_type(chart, WITS_INPUT, 0) == WITS_FLOAT);
    EXPECT(wits_chart_length(chart, WITS_PARAM, 0) == 3);
    EXPECT(wits_chart_value(chart, WITS_PARAM, 0, 2) == 6);

    wits_rule_info rule;
    wits_rule_info_init(&rule);
    EXPECT(wits_chart_rule_count(chart) == 2);
    EXPECT(wits_chart_rule(chart, 0, &rule) && rule.from == 0 && rule.to == on && strstr(rule.label, "press"));
}

static void edit_lamp(wits_chart_builder* builder, const wits_chart* before) {
    wits_chart_add_state(builder, NULL, NULL);
    EXPECT(wits_chart_builder_status(builder, NULL) == WITS_INVALID);
    wits_chart_builder_recover(builder);
    EXPECT_OK(wits_chart_builder_status(builder, NULL));

    EXPECT_OK(wits_chart_clear(builder, wits_chart_find_transition(builder, "off", "press", NULL), WITS_KEY_WHEN));
    EXPECT_OK(wits_chart_remove(builder, wits_chart_find_part(builder, WITS_STATE, "picking")));
    wits_chart* chart = wits_chart_compile(builder, NULL, NULL);
    EXPECT(wits_chart_count(chart, WITS_STATE) == 3);
    EXPECT(wits_chart_names_hash(chart) != wits_chart_names_hash(before));
    wits_chart_destroy(chart);
}

static void include_lamp(const wits_chart_builder* lamp) {
    wits_chart_builder* builder = wits_chart_builder_create("room", NULL);
    wits_part state = wits_chart_add_state(builder, "lamp", NULL);
    wits_chart_include(builder, state, lamp);
    wits_chart_pass_param(builder, state, "levels", "[7, 8, 9]");
    wits_chart* chart = wits_chart_compile(builder, NULL, NULL);
    EXPECT(wits_chart_find(chart, WITS_STATE, "lamp/off", NULL) == 1);
    EXPECT(wits_chart_value(chart, WITS_PARAM, wits_chart_find(chart, WITS_PARAM, "lamp/levels", NULL), 0) == 7);
    wits_chart_destroy(chart);
    wits_chart_builder_destroy(builder);
}

void use_charts(void) {
    wits_chart_builder* builder = describe_lamp();
    wits_chart_options options;
    wits_chart_options_init(&options);
    options.overrides = &(wits_override){.name = "levels", .text = "[4, 5, 6]"};
    options.override_count = 1;
    wits_chart* chart = wits_chart_compile(builder, &options, NULL);
    read_lamp(chart);
    edit_lamp(builder, chart);
    include_lamp(builder);
    wits_chart_destroy(chart);
    wits_chart_builder_destroy(builder);
}
