// The library's getters for a chart's structure, returning their structs by value.
#pragma once

#include <wits/chart.h>

static inline wits_state_info state_info(const wits_chart* chart, int state) {
    wits_state_info info;
    wits_state_info_init(&info);
    wits_chart_state(chart, state, &info);
    return info;
}

static inline wits_rule_info rule_info(const wits_chart* chart, int rule) {
    wits_rule_info info;
    wits_rule_info_init(&info);
    wits_chart_rule(chart, rule, &info);
    return info;
}

static inline wits_declaration_info declaration_info(const wits_chart* chart, wits_name_kind kind, int number) {
    wits_declaration_info info;
    wits_declaration_info_init(&info);
    wits_chart_declaration(chart, kind, number, &info);
    return info;
}

static inline const char* state_name(const wits_chart* chart, int state) {
    return wits_chart_name(chart, WITS_STATE, state);
}
