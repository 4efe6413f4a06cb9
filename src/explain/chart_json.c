// A chart's structure as JSON, written from the public calls alone.
#include "explain/chart_json.h"

#include "base/error.h"

#include <math.h>

void wits_json_names(wits_json* json, const char* key, const wits_chart* chart, wits_name_kind kind,
                     wits_int_list numbers) {
    wits_json_open(json, key, '[');
    for (int i = 0; i < numbers.count; i++) {
        wits_json_text(json, NULL, wits_chart_name(chart, kind, numbers.items[i]));
    }
    wits_json_close(json, ']');
}

void wits_json_source(wits_json* json, wits_source source) {
    wits_json_double(json, "line", source.line);
    wits_json_double(json, "column", source.column);
    wits_json_text(json, "file", source.file);
}

static wits_declaration_info declaration_of(const wits_chart* chart, wits_value_ref name) {
    wits_declaration_info info;
    wits_declaration_info_init(&info);
    wits_chart_declaration(chart, name.kind, name.number, &info);
    return info;
}

static void json_element(wits_json* json, const char* key, const wits_chart* chart, wits_value_ref of, double number) {
    wits_type type = wits_chart_type(chart, of.kind, of.number);
    if (type == WITS_BOOL) {
        wits_json_bool(json, key, number != 0);
    } else if (type == WITS_INT || declaration_of(chart, of).is_double) {
        wits_json_double(json, key, number);
    } else {
        wits_json_float(json, key, (float)number);
    }
}

void wits_json_value(wits_json* json, const char* key, const wits_chart* chart, wits_value_ref value,
                     const wits_instances* instances, wits_instance_id id) {
    int length = wits_chart_length(chart, value.kind, value.number);
    if (length) {
        wits_json_open(json, key, '[');
    }
    for (int i = 0; i == 0 || i < length; i++) {
        json_element(json, length ? NULL : key, chart, value,
                     instances ? wits_instances_get(instances, id, value.kind, value.number, i)
                               : wits_chart_value(chart, value.kind, value.number, i));
    }
    if (length) {
        wits_json_close(json, ']');
    }
}

static void json_statements(wits_json* json, const char* key, const wits_chart* chart, wits_number_range block) {
    wits_statement_info statement;
    wits_statement_info_init(&statement);
    wits_json_open(json, key, '[');
    for (int i = block.first; i < block.end && wits_chart_statement(chart, i, &statement); i++) {
        wits_json_text(json, NULL, statement.text);
    }
    wits_json_close(json, ']');
}

static void json_state(wits_json* json, const wits_chart* chart, int number, wits_chart_detail detail) {
    wits_state_info state;
    wits_state_info_init(&state);
    wits_chart_state(chart, number, &state);
    wits_json_open(json, NULL, '{');
    wits_json_text(json, "name", wits_chart_name(chart, WITS_STATE, number));
    wits_json_text(json, "kind", wits_state_kind_text(state.kind));
    wits_json_text(json, "parent", wits_chart_name(chart, WITS_STATE, state.parent));
    wits_json_names(json, "initial", chart, WITS_STATE, state.initial);
    json_statements(json, "enter", chart, state.enter);
    wits_json_text(json, "during", wits_chart_activity(chart, number));
    json_statements(json, "exit", chart, state.exit);
    if (detail == WITS_CHART_FULL) {
        json_statements(json, "initial_do", chart, state.initial_statements);
        wits_json_source(json, state.source);
    } else {
        wits_json_double(json, "line", state.source.line);
    }
    wits_json_close(json, '}');
}

static void json_rule(wits_json* json, const wits_chart* chart, int number, wits_chart_detail detail) {
    wits_rule_info rule;
    wits_rule_info_init(&rule);
    wits_chart_rule(chart, number, &rule);
    wits_json_open(json, NULL, '{');
    wits_json_text(json, "from", wits_chart_name(chart, WITS_STATE, rule.from));
    wits_json_names(json, "to", chart, WITS_STATE, rule.targets);
    wits_json_names(json, "on", chart, WITS_EVENT, rule.events);
    wits_json_text(json, "when", rule.when);
    wits_json_text(json, "label", rule.label);
    json_statements(json, "do", chart, rule.statements);
    if (detail == WITS_CHART_FULL) {
        wits_json_text(json, "after", rule.after);
        wits_json_text(json, "held", rule.held);
        wits_json_text(json, "every", rule.every);
        wits_json_text(json, "weight", rule.weight);
        wits_json_text(json, "score", rule.score);
        wits_json_double(json, "probability", rule.probability < 0 ? NAN : rule.probability);
        wits_json_source(json, rule.source);
    } else {
        wits_json_double(json, "line", rule.source.line);
    }
    wits_json_close(json, '}');
}

static void json_value_keys(wits_json* json, const wits_chart* chart, wits_value_ref name) {
    static const char* const types[] = {[WITS_BOOL] = "bool", [WITS_INT] = "int", [WITS_FLOAT] = "float"};
    wits_declaration_info info = declaration_of(chart, name);
    wits_json_text(json, "type", types[wits_chart_type(chart, name.kind, name.number)]);
    wits_json_value(json, "value", chart, name, NULL, (wits_instance_id){0});
    wits_json_text(json, "enum", wits_chart_name(chart, WITS_ENUM, info.enumeration));
    if (wits_json_open_if(json, "range", info.has_range)) {
        json_element(json, "low", chart, name, info.low);
        json_element(json, "high", chart, name, info.high);
        wits_json_close(json, '}');
    }
}

static void json_declaration(wits_json* json, const wits_chart* chart, wits_value_ref name) {
    wits_declaration_info info = declaration_of(chart, name);
    wits_json_open(json, NULL, '{');
    wits_json_text(json, "name", wits_chart_name(chart, name.kind, name.number));
    if (name.kind == WITS_INPUT || name.kind == WITS_VAR || name.kind == WITS_PARAM) {
        json_value_keys(json, chart, name);
    } else if (name.kind == WITS_ACTION) {
        wits_json_names(json, "argument_enums", chart, WITS_ENUM, info.argument_enums);
    } else if (name.kind == WITS_ENUM) {
        wits_json_open(json, "members", '[');
        for (int i = 0; i < wits_chart_length(chart, WITS_ENUM, name.number); i++) {
            wits_json_text(json, NULL, wits_chart_member_name(chart, name.number, i));
        }
        wits_json_close(json, ']');
    }
    wits_json_bool(json, "built_in", wits_chart_is_built_in(chart, name.kind, name.number));
    wits_json_source(json, info.source);
    wits_json_close(json, '}');
}

static void json_declarations(wits_json* json, const wits_chart* chart) {
    static const char* const keys[] = {
        [WITS_EVENT] = "events",   [WITS_INPUT] = "inputs", [WITS_VAR] = "vars",  [WITS_PARAM] = "params",
        [WITS_ACTION] = "actions", [WITS_PLACE] = "places", [WITS_ENUM] = "enums"};
    for (wits_name_kind kind = WITS_EVENT; kind <= WITS_ENUM; kind++) {
        wits_json_open(json, keys[kind], '[');
        for (int number = 0; number < wits_chart_count(chart, kind); number++) {
            json_declaration(json, chart, (wits_value_ref){kind, number});
        }
        wits_json_close(json, ']');
    }
}

wits_status wits_chart_json(const wits_chart* chart, wits_chart_detail detail, wits_buffer* buffer, wits_error* error) {
    wits_json json = wits_json_begin(buffer, error);
    wits_state_info root;
    wits_state_info_init(&root);
    if (!wits_chart_state(chart, WITS_ROOT_STATE, &root) || (unsigned)detail > WITS_CHART_FULL) {
        return wits_fail(error, WITS_INVALID, "wits_chart_json needs a chart and a wits_chart_detail");
    }
    wits_json_open(&json, NULL, '{');
    wits_json_text(&json, "chart", wits_chart_title(chart));
    wits_json_names(&json, "initial", chart, WITS_STATE, root.initial);
    wits_json_open(&json, "states", '[');
    for (int state = 0; state < root.end; state++) {
        json_state(&json, chart, state, detail);
    }
    wits_json_close(&json, ']');
    wits_json_open(&json, "transitions", '[');
    for (int rule = 0; rule < wits_chart_rule_count(chart); rule++) {
        json_rule(&json, chart, rule, detail);
    }
    wits_json_close(&json, ']');
    if (detail == WITS_CHART_FULL) {
        json_declarations(&json, chart);
    }
    wits_json_close(&json, '}');
    return wits_json_end(&json);
}
