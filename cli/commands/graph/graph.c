// wits graph: draws a chart, or a puzzle's states.
#include "commands/graph/graph.h"
#include "commands/graph/graphviz.h"
#include "common/params.h"

#include <wits/explain.h>
#include <wits/load_pack.h>

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

typedef struct graph_format {
    const char* name;
    const char* ending;
    bool needs_graphviz; // If so, the two functions write the DOT that Graphviz lays out.
    void (*write_chart)(FILE* out, const wits_chart* chart); // NULL for JSON, which the library writes.
    void (*write_puzzle)(FILE* out, const solved_puzzle* solved);
} graph_format;

static const graph_format graph_formats[] = {
    {"dot", ".gv", false, write_chart_dot, write_puzzle_dot},
    {"mermaid", ".mmd", false, write_chart_mermaid, write_puzzle_mermaid},
    {"json", ".json", false, NULL, write_puzzle_json},
    {"svg", ".svg", true, write_chart_dot, write_puzzle_dot},
    {"png", ".png", true, write_chart_dot, write_puzzle_dot},
};

// NULL if --format names none.
static const graph_format* find_format(const arguments* args) {
    const char* name = option_text(args, "json") ? "json" : option_text(args, "format");
    const char* path = option_text(args, "output");
    const char* ending = path ? strrchr(path, '.') : NULL;
    for (int i = 0; i < COUNT_OF(graph_formats); i++) {
        if (name ? strcasecmp(name, graph_formats[i].name) == 0
                 : ending && strcasecmp(ending, graph_formats[i].ending) == 0) {
            return &graph_formats[i];
        }
    }
    return name ? NULL : &graph_formats[0];
}

static exit_status write_chart_json(FILE* out, const wits_chart* chart) {
    wits_error error;
    wits_buffer* json = wits_buffer_create(NULL, &error);
    exit_status status = !json || wits_chart_json(chart, WITS_CHART_OUTLINE, json, &error) ? report(&error) : EXIT_DONE;
    if (!status) {
        fprintf(out, "%s\n", (const char*)wits_buffer_bytes(json));
    }
    wits_buffer_destroy(json);
    return status;
}

// One of `chart` and `solved` is NULL.
static exit_status draw(const arguments* args, const wits_chart* chart, const solved_puzzle* solved) {
    const graph_format* format = find_format(args);
    output out = {option_text(args, "output"), stdout};
    if (strcmp(format->name, "png") == 0 && !out.path && isatty(STDOUT_FILENO)) {
        return refuse("a terminal cannot show a PNG; name a file with --output");
    }
    FILE* dot = format->needs_graphviz ? tmpfile() : NULL;
    exit_status status = !format->needs_graphviz ? open_output(&out)
                         : dot                   ? EXIT_DONE
                                                 : refuse("cannot write a temporary file: %s", strerror(errno));
    if (!status && chart && !format->write_chart) {
        status = write_chart_json(out.file, chart);
    } else if (!status && chart) {
        format->write_chart(dot ? dot : out.file, chart);
    } else if (!status) {
        format->write_puzzle(dot ? dot : out.file, solved);
    }
    if (dot) {
        status = draw_with_graphviz(dot, format->name, &out);
        fclose(dot);
    }
    return close_output(&out, status);
}

static exit_status draw_chart(const arguments* args, const wits_chart* chart) {
    return draw(args, chart, NULL);
}

// Graphviz takes minutes over a few thousand states, and nobody could read the result.
static exit_status draw_puzzle(const arguments* args, const wits_puzzle* puzzle) {
    solved_puzzle solved;
    exit_status status = solve_as_asked(args, puzzle, find_format(args)->needs_graphviz ? 500 : 200000, true, &solved);
    if (!status && solved.verdict == WITS_VERDICT_UNKNOWN) {
        fprintf(stderr, "wits: not drawn, since %s; --max-states and --max-memory set the limits\n",
                solved.error.message);
        status = EXIT_UNKNOWN;
    }
    status = status ? status : draw(args, NULL, &solved);
    release_solved(&solved);
    return status;
}

static exit_status run_graph(const arguments* args) {
    if (!find_format(args)) {
        return refuse("--format takes dot, mermaid, svg, png or json, not '%s'", option_text(args, "format"));
    }
    return wits_file_content_of(NULL, args->words[0]) == WITS_ENTRY_PUZZLE ? with_puzzle(args, draw_puzzle)
                                                                           : with_chart(args, draw_chart);
}

const command graph_command = {
    .name = "graph",
    .words = "FILE",
    .summary = "Draw a chart, or the graph of a puzzle's states",
    .details = "SVG and PNG need Graphviz's dot. A puzzle is drawn with up to 500 states in those, and 200,000 in the "
               "others.\n\nExample:\n  wits graph content/zombie.yaml --output zombie.svg\n",
    .options =
        (const command_option[]){
            {"format", "FORMAT", "dot, mermaid, svg, png or json (by the ending of --output, or else dot)"},
            {"output", "FILE", "Write to this file in place of the standard output"},
            SEARCH_OPTIONS,
            SET_OPTION,
            SEED_OPTION,
            {"json", NULL, "The same as --format json"},
            {0},
        },
    .run = run_graph,
};
