// The text of the labels in a chart's drawing.
#include "commands/graph/graph.h"

#include <string.h>

enum {
    LINE_WIDTH = 36, // In characters. Longer lines are broken at a space.
    MAX_ELEMENTS = 12,
};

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

static void add_statements(GString* lines, const wits_chart* chart, const char* head, wits_number_range block) {
    wits_statement_info statement;
    wits_statement_info_init(&statement);
    for (int i = block.first; i < block.end && wits_chart_statement(chart, i, &statement); i++) {
        add_line(lines, head, statement.text);
    }
}

char* describe_state(const wits_chart* chart, int state) {
    wits_state_info info = state_info(chart, state);
    GString* lines = g_string_new("");
    add_statements(lines, chart, "enter: ", info.enter);
    add_statements(lines, chart, "during: ", (wits_number_range){info.activity, info.activity + 1});
    add_statements(lines, chart, "exit: ", info.exit);
    // A transition with no target has no arrow.
    for (int i = info.rules.first; i < info.rules.end; i++) {
        if (rule_info(chart, i).to < 0) {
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

char* describe_rule(const wits_chart* chart, int rule) {
    wits_rule_info info = rule_info(chart, rule);
    GString* lines = g_string_new("");
    char share[32] = "";
    if (info.probability >= 0) {
        snprintf(share, sizeof share, "%.3g%%: ", 100 * info.probability);
    }
    add_line(lines, share, info.label);
    add_statements(lines, chart, "do ", info.statements);
    return g_string_free(lines, FALSE);
}

char* describe_params(const wits_chart* chart) {
    GString* lines = g_string_new("");
    for (int param = 0; param < wits_chart_count(chart, WITS_PARAM); param++) {
        int length = wits_chart_length(chart, WITS_PARAM, param);
        wits_type type = wits_chart_type(chart, WITS_PARAM, param);
        g_string_append_printf(lines, "%s%s = %s", param ? "\n" : "", wits_chart_name(chart, WITS_PARAM, param),
                               length ? "[" : "");
        for (int i = 0; i == 0 || (i < length && i < MAX_ELEMENTS); i++) {
            double value = wits_chart_value(chart, WITS_PARAM, param, i);
            g_string_append(lines, i ? ", " : "");
            const char* member =
                wits_chart_member_name(chart, declaration_info(chart, WITS_PARAM, param).enumeration, value);
            if (member) {
                g_string_append(lines, member);
            } else if (type == WITS_BOOL) {
                g_string_append(lines, value != 0 ? "true" : "false");
            } else {
                g_string_append_printf(lines, "%.*g", type == WITS_INT ? 10 : 7, value);
            }
        }
        g_string_append(lines, length > MAX_ELEMENTS ? ", ...]" : length ? "]" : "");
    }
    return g_string_free(lines, FALSE);
}
