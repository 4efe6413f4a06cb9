#include "commands/graph/graph.h"

#include <string.h>

enum {
    LINE_WIDTH = 36, // In characters. Longer lines are broken at a space.
    MOST_ELEMENTS = 12,
};

const char* state_kind_text(wits_state_kind kind) {
    static const char* const texts[] = {"leaf", "compound", "parallel", "final", "choose", "history", "deep history"};
    return texts[kind];
}

static void add_line(GString* lines, const char* head, const char* text) {
    g_string_append_printf(lines, "%s%s", lines->len && (head[0] || text[0]) ? "\n" : "", head);
    char** words = g_strsplit_set(text, " \t\r\n", -1);
    glong width = (glong)strlen(head);
    const char* gap = "";
    for (char** word = words; *word; word++) {
        glong length = g_utf8_strlen(*word, -1);
        bool breaks = gap[0] && width + length >= LINE_WIDTH;
        if (length > 0) {
            g_string_append_printf(lines, "%s%s", breaks ? "\n  " : gap, *word);
            width = (breaks ? 2 : width + 1) + length;
            gap = " ";
        }
    }
    g_strfreev(words);
}

static void add_statements(GString* lines, const wits_chart* chart, const char* head, wits_index_range block) {
    for (int i = block.first; i < block.end; i++) {
        add_line(lines, head, chart->statements.items[i].snippet.text);
    }
}

char* describe_state(const wits_chart* chart, int state) {
    const wits_state* compiled = &chart->states[state];
    GString* lines = g_string_new("");
    add_statements(lines, chart, "enter: ", compiled->enter);
    add_statements(lines, chart, "during: ",
                   (wits_index_range){compiled->activity, compiled->activity < 0 ? -1 : compiled->activity + 1});
    add_statements(lines, chart, "exit: ", compiled->exit);
    // A transition with no target has no arrow.
    for (int i = compiled->eventless.first; i < compiled->eventful.end; i++) {
        if (chart->rules.items[i].target == WITS_NONE) {
            char* rule = describe_rule(chart, i);
            char** parts = g_strsplit(rule, "\n", -1);
            for (char** part = parts; *part; part++) {
                g_string_append_printf(lines, "%s%s%s", lines->len ? "\n" : "", part == parts ? "" : "  ", *part);
            }
            g_strfreev(parts);
            g_free(rule);
        }
    }
    return g_string_free(lines, FALSE);
}

// Or -1.
static double fixed_weight(const wits_chart* chart, const wits_rule* choice) {
    if (choice->amount.node < 0) {
        return 0;
    }
    const wits_node* node = &chart->program.nodes.items[choice->amount.node];
    return choice->when.node < 0 && node->op == WITS_OP_CONSTANT ? node->value.f : -1;
}

// From 0 to 1, or -1 if the rule is no choice by chance, or its share can change.
static double fixed_share(const wits_chart* chart, const wits_rule* rule) {
    const wits_state* state = &chart->states[rule->source];
    double total = state->kind == WITS_STATE_CHOOSE && !state->is_by_score ? 0 : -1;
    for (int i = state->eventless.first; i < state->eventless.end && total >= 0; i++) {
        double weight = fixed_weight(chart, &chart->rules.items[i]);
        total = weight < 0 ? -1 : total + weight;
    }
    return total > 0 ? fixed_weight(chart, rule) / total : -1;
}

char* describe_rule(const wits_chart* chart, int rule) {
    const wits_rule* compiled = &chart->rules.items[rule];
    GString* lines = g_string_new("");
    char share[32] = "";
    if (fixed_share(chart, compiled) >= 0) {
        snprintf(share, sizeof share, "%.3g%%: ", 100 * fixed_share(chart, compiled));
    }
    add_line(lines, share, compiled->label);
    add_statements(lines, chart, "do ", compiled->statements);
    return g_string_free(lines, FALSE);
}

char* describe_params(const wits_chart* chart) {
    GString* lines = g_string_new("");
    for (int param = 0; param < wits_chart_count(chart, WITS_PARAM); param++) {
        int length = wits_chart_length(chart, WITS_PARAM, param);
        wits_type type = wits_chart_type(chart, WITS_PARAM, param);
        g_string_append_printf(lines, "%s%s = %s", param ? "\n" : "", wits_chart_name(chart, WITS_PARAM, param),
                               length ? "[" : "");
        for (int i = 0; i == 0 || (i < length && i < MOST_ELEMENTS); i++) {
            double value = wits_chart_value(chart, WITS_PARAM, param, i);
            g_string_append(lines, i ? ", " : "");
            const char* member = wits_member_name(chart, chart->entries[WITS_PARAM].items[param].enumeration, value);
            if (member) {
                g_string_append(lines, member);
            } else if (type == WITS_BOOL) {
                g_string_append(lines, value != 0 ? "true" : "false");
            } else {
                g_string_append_printf(lines, "%.*g", type == WITS_INT ? 10 : 7, value);
            }
        }
        g_string_append(lines, length > MOST_ELEMENTS ? ", ...]" : length ? "]" : "");
    }
    return g_string_free(lines, FALSE);
}
