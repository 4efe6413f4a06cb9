// wits graph: draws a chart.
#include "graph.h"
#include "graphviz.h"
#include "params.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

typedef struct graph_format {
    const char* name;
    const char* ending;
    void (*write)(FILE* out, const wits_chart* chart); // NULL if Graphviz makes it.
} graph_format;

static const graph_format graph_formats[] = {
    {"dot", ".gv", write_chart_dot},
    {"mermaid", ".mmd", write_chart_mermaid},
    {"json", ".json", write_chart_json},
    {"svg", ".svg", NULL},
    {"png", ".png", NULL},
};

// NULL if --format names none.
static const graph_format* find_format(const arguments* given) {
    const char* name = option_text(given, "json") ? "json" : option_text(given, "format");
    const char* path = option_text(given, "output");
    const char* ending = path ? strrchr(path, '.') : NULL;
    for (int i = 0; i < WITS_COUNT_OF(graph_formats); i++) {
        if (name ? strcasecmp(name, graph_formats[i].name) == 0
                 : ending && strcasecmp(ending, graph_formats[i].ending) == 0) {
            return &graph_formats[i];
        }
    }
    return name ? NULL : &graph_formats[0];
}

static exit_status draw_picture(const wits_chart* chart, const char* format, output* out) {
    if (strcmp(format, "png") == 0 && !out->path && isatty(STDOUT_FILENO)) {
        return refuse("a terminal cannot show a PNG; name a file with --output");
    }
    FILE* dot = tmpfile();
    if (!dot) {
        return refuse("cannot write a temporary file: %s", strerror(errno));
    }
    write_chart_dot(dot, chart);
    exit_status status = draw_with_graphviz(dot, format, out);
    fclose(dot);
    return status;
}

static exit_status draw_chart(const arguments* given, const wits_chart* chart) {
    const graph_format* format = find_format(given);
    output out = {option_text(given, "output"), stdout};
    exit_status status = format->write ? open_output(&out) : draw_picture(chart, format->name, &out);
    if (!status && format->write) {
        format->write(out.file, chart);
    }
    return close_output(&out, status);
}

static exit_status run_graph(const arguments* given) {
    return find_format(given)
               ? with_chart(given, draw_chart)
               : refuse("--format takes dot, mermaid, svg, png or json, not '%s'", option_text(given, "format"));
}

const command graph_command = {
    .name = "graph",
    .words = "CHART",
    .summary = "Draw a chart's states and transitions",
    .details = "SVG and PNG need Graphviz's dot.\n\nExample:\n  wits graph content/zombie.yaml --output zombie.svg\n",
    .options =
        (const command_option[]){
            {"format", "FORMAT", "dot, mermaid, svg, png or json (by the ending of --output, or else dot)"},
            {"output", "FILE", "Write to this file in place of the standard output"},
            SET_OPTION,
            SEED_OPTION,
            {"json", NULL, "The same as --format json"},
            {0},
        },
    .run = run_graph,
};
