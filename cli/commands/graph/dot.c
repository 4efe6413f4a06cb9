// A chart in Graphviz's DOT. A state that holds others is a cluster, with a node inside it for its name and its arrows.
#include "commands/graph/graph.h"

#include <string.h>

#define INK "#26323f"
#define FAINT_INK "#5d6b7a"
#define LINE_END "<br align=\"left\"/>"

// Graphviz expands \N and its like even within an HTML label. That is XML, which is valid UTF-8 with no U+FFFE or
// U+FFFF.
void print_dot_text(FILE* out, const char* any_text, const char* line_end) {
    char* valid = g_utf8_make_valid(any_text, -1);
    for (const char* text = valid; *text; text++) {
        if (strncmp(text, "\xEF\xBF\xBE", 3) == 0 || strncmp(text, "\xEF\xBF\xBF", 3) == 0) {
            fputc(' ', out);
            text += 2;
        } else if (*text == '\n') {
            fputs(line_end, out);
        } else if (strchr("&<>\"", *text)) {
            fputs(*text == '&' ? "&amp;" : *text == '<' ? "&lt;" : *text == '>' ? "&gt;" : "&quot;", out);
        } else if (*text == '\\') {
            fputs("\\\\", out);
        } else {
            fputc((unsigned char)*text < ' ' ? ' ' : *text, out);
        }
    }
    g_free(valid);
}

static void print_dot_label(FILE* out, const char* title, const char* note, const char* lines) {
    fputs("label=<<table border=\"0\" cellspacing=\"0\" cellpadding=\"1\"><tr><td><b>", out);
    print_dot_text(out, title, " ");
    fputs("</b></td></tr>", out);
    if (note) {
        fprintf(out, "<tr><td><font point-size=\"9\" color=\"" FAINT_INK "\">%s</font></td></tr>", note);
    }
    if (lines[0]) {
        fputs("<tr><td align=\"left\"><font point-size=\"10\">", out);
        print_dot_text(out, lines, LINE_END);
        fputs(LINE_END "</font></td></tr>", out);
    }
    fputs("</table>>", out);
}

static void print_dot_node(FILE* out, const wits_chart* chart, int state, int depth) {
    static const char* const looks[] = {
        [WITS_STATE_LEAF] = "fillcolor=\"#ffffff\"",
        [WITS_STATE_COMPOUND] = "fillcolor=\"#cfdff2\", color=\"#cfdff2\"",
        [WITS_STATE_PARALLEL] = "fillcolor=\"#cfe9d9\", color=\"#cfe9d9\"",
        [WITS_STATE_FINAL] = "fillcolor=\"#e6e8eb\", peripheries=2",
        [WITS_STATE_CHOOSE] = "fillcolor=\"#fff1c7\", shape=hexagon, style=filled, margin=0",
        [WITS_STATE_HISTORY] = "fillcolor=\"#eadff5\", shape=ellipse, margin=0",
        [WITS_STATE_DEEP_HISTORY] = "fillcolor=\"#eadff5\", shape=ellipse, margin=0",
    };
    wits_state_kind kind = wits_chart_state_kind(chart, state);
    bool is_plain = kind == WITS_STATE_LEAF || kind == WITS_STATE_COMPOUND || kind == WITS_STATE_FINAL;
    char* lines = describe_state(chart, state);
    fprintf(out, "%*ss%d [", 4 * depth, "", state);
    print_dot_label(out, state_name(chart, state), is_plain ? NULL : wits_state_kind_text(kind), lines);
    fprintf(out, ", %s];\n", looks[kind]);
    g_free(lines);
}

static void print_dot_states(FILE* out, const wits_chart* chart, int parent, int depth) {
    for (int state = parent + 1; state < state_info(chart, parent).end; state = state_info(chart, state).end) {
        if (state_info(chart, state).end == state + 1) {
            print_dot_node(out, chart, state, depth);
            continue;
        }
        bool is_region = wits_chart_state_kind(chart, parent) == WITS_STATE_PARALLEL;
        fprintf(out,
                "%*ssubgraph cluster%d {\n%*slabel=\"\"; style=\"rounded,filled%s\"; color=\"#8fa3ba\"; "
                "fillcolor=\"%s\"; margin=12;\n",
                4 * depth, "", state, 4 * depth + 4, "", is_region ? ",dashed" : "", depth % 2 ? "#f3f7fb" : "#e7eef7");
        print_dot_node(out, chart, state, depth + 1);
        print_dot_states(out, chart, state, depth + 1);
        fprintf(out, "%*s}\n", 4 * depth, "");
    }
}

static void print_dot_defaults(FILE* out, const wits_chart* chart, int state) {
    wits_state_info info = state_info(chart, state);
    for (int i = 0; i < info.initial.count; i++) {
        int target = info.initial.items[i];
        if (state == WITS_ROOT_STATE) {
            fprintf(out, "    start -> s%d [weight=4];\n", target);
        } else {
            fprintf(out, "    s%d -> s%d [style=dotted, arrowhead=open, weight=4];\n", state, target);
        }
    }
    // These invisible edges put the regions under their parent's name.
    for (int child = state + 1; info.kind == WITS_STATE_PARALLEL && child < info.end;
         child = state_info(chart, child).end) {
        fprintf(out, "    s%d -> s%d [style=invis];\n", state, child);
    }
}

// Where arrows run close together, colour shows which label belongs to which.
static void print_dot_rule(FILE* out, const wits_chart* chart, int number) {
    static const char* const inks[] = {"#1f5c99", "#a8451c", "#26734d", "#7a3e9d", "#4d5560"};
    const char* ink = inks[number % COUNT_OF(inks)];
    wits_rule_info rule = rule_info(chart, number);
    char* lines = describe_rule(chart, number);
    for (int i = 0; i < rule.targets.count; i++) {
        fprintf(out, "    s%d -> s%d [color=\"%s\", fontcolor=\"%s\", label=< ", rule.from, rule.targets.items[i], ink,
                ink);
        print_dot_text(out, lines, " " LINE_END " ");
        fputs("   " LINE_END ">];\n", out);
    }
    g_free(lines);
}

void write_chart_dot(FILE* out, const wits_chart* chart) {
    fputs("digraph chart {\n"
          "    graph [newrank=true, fontname=\"Helvetica\", fontsize=16, fontcolor=\"" INK "\", labelloc=t, "
          "nodesep=0.45, ranksep=0.4, pad=0.2];\n"
          "    node [shape=box, style=\"rounded,filled\", fontname=\"Helvetica\", fontsize=12, fontcolor=\"" INK "\", "
          "color=\"" FAINT_INK "\", margin=\"0.14,0.06\"];\n"
          "    edge [fontname=\"Helvetica\", fontsize=10, color=\"" FAINT_INK "\", arrowsize=0.8];\n"
          "    label=<<b>",
          out);
    print_dot_text(out, wits_chart_title(chart), " ");
    fputs("</b>>;\n    start [shape=point, width=0.14, label=\"\", fillcolor=\"" INK "\"];\n", out);
    char* params = describe_params(chart);
    if (params[0]) {
        fputs("    params [", out);
        print_dot_label(out, "params", NULL, params);
        fputs(", shape=note, style=filled, fillcolor=\"#fafaf5\"];\n", out);
    }
    g_free(params);
    print_dot_states(out, chart, WITS_ROOT_STATE, 1);
    for (int state = WITS_ROOT_STATE; state < state_info(chart, WITS_ROOT_STATE).end; state++) {
        print_dot_defaults(out, chart, state);
    }
    for (int rule = 0; rule < wits_chart_rule_count(chart); rule++) {
        print_dot_rule(out, chart, rule);
    }
    fputs("}\n", out);
}
