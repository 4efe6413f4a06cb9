// A chart's states and transitions as JSON.
#include "commands/graph/graph.h"

#include <jansson.h>

static json_t* statements_json(const wits_chart* chart, wits_index_range block) {
    json_t* list = json_array();
    for (int i = block.first; i < block.end; i++) {
        json_array_append_new(list, json_string(chart->statements.items[i].snippet.text));
    }
    return list;
}

static json_t* names_json(const wits_chart* chart, wits_name_kind kind, wits_index_range numbers) {
    json_t* list = json_array();
    for (int i = numbers.first; i < numbers.end; i++) {
        json_array_append_new(list, json_string(wits_chart_name(chart, kind, chart->numbers.items[i])));
    }
    return list;
}

static json_t* state_json(const wits_chart* chart, int number) {
    const wits_state* state = &chart->states[number];
    wits_index_range initial = state->kind == WITS_STATE_PARALLEL ? (wits_index_range){0} : state->initial;
    return json_pack("{ss ss ss? so so ss? so si}", "name", wits_state_name(chart, number), "kind",
                     state_kind_text(state->kind), "parent", wits_chart_name(chart, WITS_STATE, state->parent),
                     "initial", names_json(chart, WITS_STATE, initial), "enter", statements_json(chart, state->enter),
                     "during", state->activity < 0 ? NULL : chart->statements.items[state->activity].snippet.text,
                     "exit", statements_json(chart, state->exit), "line",
                     chart->entries[WITS_STATE].items[number].written_at.line);
}

static json_t* rule_json(const wits_chart* chart, const wits_rule* rule) {
    return json_pack("{ss so so ss? ss so si}", "from", wits_state_name(chart, rule->source), "to",
                     names_json(chart, WITS_STATE, rule->targets), "on", names_json(chart, WITS_EVENT, rule->events),
                     "when", rule->when.snippet.text, "label", rule->label, "do",
                     statements_json(chart, rule->statements), "line", rule->written_at.line);
}

void write_chart_json(FILE* out, const wits_chart* chart) {
    json_t* states = json_array();
    json_t* rules = json_array();
    for (int state = 0; state < chart->states[WITS_TOP].end; state++) {
        json_array_append_new(states, state_json(chart, state));
    }
    for (int rule = 0; rule < chart->rules.count; rule++) {
        json_array_append_new(rules, rule_json(chart, &chart->rules.items[rule]));
    }
    // A table is named after its file, and a file's name may be any bytes.
    char* title = g_utf8_make_valid(chart->title, -1);
    json_t* whole = json_pack("{ss so so so}", "chart", title, "initial",
                              names_json(chart, WITS_STATE, chart->states[WITS_TOP].initial), "states", states,
                              "transitions", rules);
    json_dumpf(whole, out, 0);
    fputc('\n', out);
    json_decref(whole);
    g_free(title);
}
