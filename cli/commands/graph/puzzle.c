// A puzzle's states and moves, with its start, wins, dead ends and optimal paths marked.
#include "commands/graph/graph.h"
#include "common/json.h"

#include <math.h>
#include <string.h>

#define BEST_INK "#d1601a"

typedef struct drawn_state {
    char* label;
    wits_hint_kind outlook;
    double distance;
    bool is_on_best_way;
    int first_edge;
} drawn_state;

typedef struct drawn_edge {
    int from;
    wits_solver_edge edge;
    char* label;
    bool is_best; // It is on an optimal path from the start.
    int opposite; // The reverse edge, which shares its arrow, or -1.
} drawn_edge;

typedef struct drawing {
    int state_count, edge_count;
    drawn_state* states; // With a sentinel, which marks the end of the edges.
    drawn_edge* edges;
} drawing;

static void list_edges(drawing* self, const solved_puzzle* solved, int number) {
    puzzle_state state;
    wits_hint hint;
    wits_solver_state(solved->solver, number, &state);
    wits_hint_kind outlook = wits_solver_hint(solved->solver, &state, &hint);
    self->states[number] =
        (drawn_state){puzzle_label(solved->puzzle, &state, -1), outlook, hint.distance, false, self->edge_count};
    int count = wits_solver_edges(solved->solver, number, NULL, 0);
    wits_solver_edge* edges = g_new(wits_solver_edge, (gsize)count);
    wits_solver_edges(solved->solver, number, edges, count);
    for (int i = 0; i < count; i++) {
        self->edges[self->edge_count++] =
            (drawn_edge){number, edges[i], puzzle_label(solved->puzzle, &state, edges[i].move), false, -1};
    }
    g_free(edges);
}

static void mark_optimal_paths(drawing* self) {
    GQueue waiting = G_QUEUE_INIT;
    if (self->state_count > 0 && isfinite(self->states[0].distance)) {
        self->states[0].is_on_best_way = true;
        g_queue_push_tail(&waiting, self->states);
    }
    for (const drawn_state* state = NULL; (state = g_queue_pop_head(&waiting));) {
        for (drawn_edge* edge = &self->edges[state->first_edge]; edge < &self->edges[state[1].first_edge]; edge++) {
            edge->is_best = edge->edge.is_best;
            if (edge->is_best && !self->states[edge->edge.to].is_on_best_way) {
                self->states[edge->edge.to].is_on_best_way = true;
                g_queue_push_tail(&waiting, &self->states[edge->edge.to]);
            }
        }
    }
}

static void pair_opposites(drawing* self) {
    for (int i = 0; i < self->edge_count; i++) {
        drawn_edge* edge = &self->edges[i];
        const drawn_state* target = &self->states[edge->edge.to];
        for (int k = MAX(target->first_edge, i + 1);
             edge->opposite < 0 && edge->from != edge->edge.to && k < target[1].first_edge; k++) {
            drawn_edge* back = &self->edges[k];
            if (back->opposite < 0 && back->edge.to == edge->from && back->edge.cost == edge->edge.cost) {
                edge->opposite = k;
                back->opposite = i;
            }
        }
    }
}

static drawing draw_states(const solved_puzzle* solved) {
    drawing self = {.state_count = wits_solver_state_count(solved->solver)};
    gsize edge_count = 0;
    for (int number = 0; number < self.state_count; number++) {
        edge_count += (gsize)wits_solver_edges(solved->solver, number, NULL, 0);
    }
    self.states = g_new0(drawn_state, (gsize)self.state_count + 1);
    self.edges = g_new0(drawn_edge, edge_count + 1);
    for (int number = 0; number < self.state_count; number++) {
        list_edges(&self, solved, number);
    }
    self.states[self.state_count].first_edge = self.edge_count;
    mark_optimal_paths(&self);
    pair_opposites(&self);
    return self;
}

static void release_drawing(drawing* self) {
    for (int i = 0; i < self->state_count; i++) {
        g_free(self->states[i].label);
    }
    for (int i = 0; i < self->edge_count; i++) {
        g_free(self->edges[i].label);
    }
    g_free(self->states);
    g_free(self->edges);
}

// NULL for the second of a pair. Free it.
static char* caption_of(const drawing* self, int number) {
    const drawn_edge* edge = &self->edges[number];
    const drawn_edge* back = edge->opposite < 0 ? edge : &self->edges[edge->opposite];
    if (back < edge) {
        return NULL;
    }
    GString* text = g_string_new(edge->label);
    if (strcmp(back->label, edge->label) != 0) {
        g_string_append_printf(text, "\nback: %s", back->label);
    }
    if (edge->edge.cost != 1) {
        g_string_append_printf(text, "\ncost %g", edge->edge.cost);
    }
    return g_string_free(text, FALSE);
}

static bool is_drawn_as_best(const drawing* self, const drawn_edge* edge) {
    return edge->is_best || (edge->opposite >= 0 && self->edges[edge->opposite].is_best);
}

static const char* note_of(const drawing* self, int number) {
    wits_hint_kind outlook = self->states[number].outlook;
    return number == 0                     ? (outlook == WITS_HINT_WON ? "start, win" : "start")
           : outlook == WITS_HINT_WON      ? "win"
           : outlook == WITS_HINT_DEAD_END ? "dead end"
                                           : NULL;
}

static const char* fill_of(const drawing* self, int number) {
    const drawn_state* state = &self->states[number];
    return state->outlook == WITS_HINT_WON        ? "#bfe6c8"
           : number == 0                          ? "#c9def7"
           : state->outlook == WITS_HINT_DEAD_END ? "#e3e3e3"
           : state->is_on_best_way                ? "#fff1de"
                                                  : "#ffffff";
}

static void print_dot_state(FILE* out, const drawing* self, int number) {
    fprintf(out, "    s%d [label=<<b>", number);
    print_dot_text(out, self->states[number].label[0] ? self->states[number].label : " ", "<br/>");
    fputs("</b>", out);
    if (note_of(self, number)) {
        fprintf(out, "<br/><font point-size=\"9\">%s</font>", note_of(self, number));
    }
    fprintf(out, ">, fillcolor=\"%s\"%s%s];\n", fill_of(self, number),
            self->states[number].is_on_best_way ? ", color=\"" BEST_INK "\"" : "",
            self->states[number].outlook == WITS_HINT_WON ? ", peripheries=2" : "");
}

void write_puzzle_dot(FILE* out, const solved_puzzle* solved) {
    drawing self = draw_states(solved);
    fputs("digraph puzzle {\n    graph [fontname=\"Helvetica\", fontsize=16, labelloc=t, nodesep=0.5, ranksep=0.22, "
          "pad=0.25];\n"
          "    node [shape=box, style=\"rounded,filled\", fontname=\"Helvetica\", fontsize=12, color=\"#7c8896\", "
          "height=0.35];\n"
          "    edge [fontname=\"Helvetica\", fontsize=11, color=\"#7c8896\", fontcolor=\"#4d5560\", arrowsize=0.6];\n  "
          "  label=<<b>",
          out);
    print_dot_text(out, wits_puzzle_title(solved->puzzle), " ");
    fprintf(out, "</b><br/><font point-size=\"11\">%d state%s; %s</font>>;\n", self.state_count,
            self.state_count == 1 ? "" : "s",
            solved->verdict == WITS_VERDICT_SOLVABLE ? "the cheapest ways to win are <font color=\"" BEST_INK
                                                       "\">orange</font>"
                                                     : "there is no way to win");
    for (int number = 0; number < self.state_count; number++) {
        print_dot_state(out, &self, number);
    }
    for (int i = 0; i < self.edge_count; i++) {
        const drawn_edge* edge = &self.edges[i];
        char* caption = caption_of(&self, i);
        if (caption) {
            fprintf(out, "    s%d -> s%d [label=<  ", edge->from, edge->edge.to);
            print_dot_text(out, caption, "<br/>  ");
            fprintf(out, " >%s%s];\n", edge->opposite >= 0 ? ", dir=both" : "",
                    is_drawn_as_best(&self, edge) ? ", color=\"" BEST_INK "\", fontcolor=\"#a8450c\", penwidth=2" : "");
        }
        g_free(caption);
    }
    fputs("}\n", out);
    release_drawing(&self);
}

void write_puzzle_mermaid(FILE* out, const solved_puzzle* solved) {
    drawing self = draw_states(solved);
    fputs("flowchart TD\n", out);
    for (int number = 0; number < self.state_count; number++) {
        fprintf(out, "    s%d(\" ", number);
        print_mermaid_text(out, self.states[number].label);
        fprintf(out, "%s%s\")\n    style s%d fill:%s\n", note_of(&self, number) ? "<br>" : "",
                note_of(&self, number) ? note_of(&self, number) : "", number, fill_of(&self, number));
    }
    for (int i = 0; i < self.edge_count; i++) {
        const drawn_edge* edge = &self.edges[i];
        char* caption = caption_of(&self, i);
        if (caption) {
            fprintf(out, "    s%d %s%s|\" ", edge->from, edge->opposite >= 0 ? "<" : "",
                    is_drawn_as_best(&self, edge) ? "==>" : "-->");
            print_mermaid_text(out, caption);
            fprintf(out, "\"| s%d\n", edge->edge.to);
        }
        g_free(caption);
    }
    release_drawing(&self);
}

static void print_state_entry(FILE* out, const solved_puzzle* solved, const drawn_state* drawn, int number) {
    puzzle_state state;
    wits_solver_state(solved->solver, number, &state);
    fprintf(out, "%s{\"id\": %d, \"label\": ", number ? ", " : "", number);
    print_json_text(out, drawn->label);
    fputs(", \"vars\": ", out);
    print_state_json(out, solved->puzzle, &state);
    fprintf(out, ", \"win\": %s, \"shortest\": %s, \"distance\": %s",
            drawn->outlook == WITS_HINT_WON ? "true" : "false", drawn->is_on_best_way ? "true" : "false",
            isfinite(drawn->distance) ? "" : "null");
    if (isfinite(drawn->distance)) {
        print_cost(out, drawn->distance);
    }
    fputc('}', out);
}

void write_puzzle_json(FILE* out, const solved_puzzle* solved) {
    drawing self = draw_states(solved);
    fputs("{\"puzzle\": ", out);
    print_json_text(out, wits_puzzle_title(solved->puzzle));
    fputs(", \"states\": [", out);
    for (int number = 0; number < self.state_count; number++) {
        print_state_entry(out, solved, &self.states[number], number);
    }
    fputs("], \"edges\": [", out);
    for (int i = 0; i < self.edge_count; i++) {
        const drawn_edge* edge = &self.edges[i];
        puzzle_state state;
        wits_solver_state(solved->solver, edge->from, &state);
        fprintf(out, "%s{\"from\": %d, \"to\": %d, ", i ? ", " : "", edge->from, edge->edge.to);
        print_move_json(out, solved->puzzle, &state, edge->edge.move);
        fputs(", \"cost\": ", out);
        print_cost(out, edge->edge.cost);
        fprintf(out, ", \"shortest\": %s}", edge->is_best ? "true" : "false");
    }
    fputs("]}\n", out);
    release_drawing(&self);
}
