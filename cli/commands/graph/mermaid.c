// A chart as a Mermaid state diagram.
#include "commands/graph/graph.h"

#include <string.h>

// Mermaid has no quoting that holds everywhere, but it reads #NUMBER; as that character.
void print_mermaid_text(FILE* out, const char* text) {
    for (const char* at = text; *at; at++) {
        bool is_word = g_ascii_isalnum(*at) || (unsigned char)*at >= 0x80;
        bool is_within_name = *at == '_' && at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        // Anywhere on a line, it takes "direction LR" and its like for a setting.
        bool follows_direction = at - text >= 9 && g_ascii_strncasecmp(at - 9, "direction", 9) == 0;
        if (*at == '\n') {
            fputs("<br>", out);
        } else if (is_word || is_within_name || (strchr(" (),./=?'", *at) && !follows_direction)) {
            fputc(*at, out);
        } else {
            fprintf(out, "#%d;", (unsigned char)*at < ' ' ? ' ' : *at);
        }
    }
}

static void print_mermaid_heading(FILE* out, const wits_chart* chart, int state, int depth) {
    wits_state_kind kind = wits_chart_state_kind(chart, state);
    char* lines = describe_state(chart, state);
    fprintf(out, "%*sstate \"", 4 * depth, "");
    print_mermaid_text(out, state_name(chart, state));
    if (kind != WITS_STATE_LEAF && kind != WITS_STATE_COMPOUND) {
        fprintf(out, " (%s)", wits_state_kind_text(kind));
    }
    fputs(lines[0] ? "<br>" : "", out);
    print_mermaid_text(out, lines);
    fprintf(out, "\" as s%d\n", state);
    g_free(lines);
}

// Naming a state within a block moves it there, so a default that lies deeper is shown by the child that holds it.
static void print_mermaid_states(FILE* out, const wits_chart* chart, int parent, int depth) {
    wits_state_info info = state_info(chart, parent);
    bool is_parallel = info.kind == WITS_STATE_PARALLEL;
    int initial = info.initial.count ? info.initial.items[0] : -1;
    for (int state = parent + 1, end = 0; state < info.end; state = end) {
        end = state_info(chart, state).end;
        if (is_parallel && state > parent + 1) {
            fprintf(out, "%*s--\n", 4 * depth, "");
        }
        print_mermaid_heading(out, chart, state, depth);
        if (initial >= state && initial < end) {
            fprintf(out, "%*s[*] --> s%d\n", 4 * depth, "", state);
        }
        if (end > state + 1) {
            fprintf(out, "%*sstate s%d {\n", 4 * depth, "", state);
            print_mermaid_states(out, chart, state, depth + 1);
            fprintf(out, "%*s}\n", 4 * depth, "");
        }
    }
}

void write_chart_mermaid(FILE* out, const wits_chart* chart) {
    fputs("stateDiagram-v2\n", out);
    print_mermaid_states(out, chart, WITS_ROOT_STATE, 1);
    for (int number = 0; number < wits_chart_rule_count(chart); number++) {
        wits_rule_info rule = rule_info(chart, number);
        char* lines = describe_rule(chart, number);
        for (int i = 0; i < rule.targets.count; i++) {
            fprintf(out, "    s%d --> s%d%s", rule.from, rule.targets.items[i], lines[0] ? " : " : "");
            print_mermaid_text(out, lines);
            fputc('\n', out);
        }
        g_free(lines);
    }
}
