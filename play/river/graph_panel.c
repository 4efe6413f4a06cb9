#include "river/graph_panel.h"

#include <math.h>

#define MOST_EDGES ((MOST_SEATS + 1) * (MOST_SEATS + 1))
#define NODE_WIDTH 50.0f
#define NODE_HEIGHT 20.0f
#define SLATE 0x46536fffU

typedef struct node {
    point at;
    bool is_on_way;
    int next; ///< On that way, or -1.
} node;

static int widest_layer(const wits_solver* solver) {
    int widest = 0;
    for (int layer = 0; layer < wits_solver_layer_count(solver); layer++) {
        widest = MAX(widest, wits_solver_layer_size(solver, layer));
    }
    return widest;
}

/// Layers follow each other along the area's longer side. Returns whether there is room for every label.
static bool lay_out(const wits_solver* solver, rect area, node* nodes) {
    bool runs_down = area.height > area.width;
    // In these, x is along the layers' order and y is within a layer.
    point room = runs_down ? (point){area.height, area.width} : (point){area.width, area.height};
    point need = runs_down ? (point){NODE_HEIGHT + 4, NODE_WIDTH + 4} : (point){NODE_WIDTH + 4, NODE_HEIGHT};
    int layers = wits_solver_layer_count(solver);
    float widest = (float)widest_layer(solver);
    float pitch = fminf(room.x / (float)layers, (room.x - need.x) / (float)MAX(layers - 1, 1));
    // Layers that are too close for their labels may still fit between each other's.
    bool interleaves = pitch < need.x && 2 * pitch >= need.x && room.y >= (need.y + 2) * 2 * (widest + 0.5f);
    for (int layer = 0; layer < layers; layer++) {
        int size = wits_solver_layer_size(solver, layer);
        float along = room.x / 2 + pitch * ((float)layer - (float)(layers - 1) / 2);
        float gap = interleaves ? 2 * (need.y + 2) : fminf(1.8f * need.y, room.y / (float)size);
        float middle = interleaves
                           ? floorf((float)size / 2 - 0.25f * (float)(1 - layer % 2)) - 0.5f * (float)(layer % 2)
                           : (float)(size - 1) / 2;
        for (int i = 0; i < size; i++) {
            float within = room.y / 2 + gap * ((float)i - middle);
            *nodes++ =
                (node){{area.x + (runs_down ? within : along), area.y + (runs_down ? along : within)}, .next = -1};
        }
    }
    return interleaves || (pitch >= need.x && room.y >= need.y * widest);
}

static void mark_way(const river* model, node* nodes) {
    const wits_solver* solver = model->rules.solver;
    river_state state = model->now.state;
    int at = wits_solver_find(solver, &state);
    wits_hint hint;
    while (wits_solver_hint(solver, &state, &hint) == WITS_HINT_MOVE) {
        wits_puzzle_play(model->rules.puzzle, &state, hint.move, NULL);
        at = nodes[at].next = wits_solver_find(solver, &state);
        nodes[at].is_on_way = true;
    }
}

static void draw_edges(const river* model, ui* over, const node* nodes, int count) {
    for (int i = 0; i < count; i++) {
        wits_solver_edge edges[MOST_EDGES];
        int found = wits_solver_edges(model->rules.solver, i, edges, MOST_EDGES);
        for (int k = 0; k < MIN(found, MOST_EDGES); k++) {
            ui_line(over, nodes[i].at, nodes[edges[k].to].at, 1.5f, SLATE);
        }
    }
    for (int i = 0; i < count; i++) {
        if (nodes[i].next >= 0) {
            ui_line(over, nodes[i].at, nodes[nodes[i].next].at, 3, GOLD);
        }
    }
}

static void draw_node(const river* model, ui* over, int number, node one, bool is_current, bool has_label) {
    river_state state;
    wits_solver_state(model->rules.solver, number, &state);
    bool wins = wits_puzzle_judge(model->rules.puzzle, &state, NULL) == WITS_OUTCOME_WON;
    colour paint = is_current ? TEAL : wins ? LIME : one.is_on_way ? GOLD : SLATE;
    point half = has_label ? (point){NODE_WIDTH / 2, NODE_HEIGHT / 2} : (point){5, 5};
    rect box = {one.at.x - half.x, one.at.y - half.y, 2 * half.x, 2 * half.y};
    if (is_current) {
        ui_box(over, (rect){box.x - 3, box.y - 3, box.width + 6, box.height + 6}, half.y + 3, WHITE);
    }
    ui_box(over, box, half.y, paint);
    if (has_label) {
        char label[32];
        wits_puzzle_state_label(model->rules.puzzle, &state, label, sizeof label);
        ui_text(over, one.at, (type){12, paint == SLATE ? CREAM : INK, ALIGN_CENTRE, .is_bold = true}, "%s", label);
    }
}

static void draw_distance(const river* model, ui* over, point at, type style) {
    wits_hint hint;
    if (wits_solver_hint(model->rules.solver, &model->now.state, &hint) == WITS_HINT_MOVE) {
        ui_text(over, at, style, "Shortest way: %.0f more", hint.distance);
    }
}

static char* legend_of(const river* model) {
    return text_of("%d safe states, by who is on the right bank (B is the boat)",
                   wits_solver_state_count(model->rules.solver));
}

static void draw_graph(const river* model, ui* over, rect area) {
    int count = wits_solver_state_count(model->rules.solver);
    if (count == 0) {
        return;
    }
    node* nodes = NEW(node, count);
    bool has_room = lay_out(model->rules.solver, area, nodes);
    mark_way(model, nodes);
    draw_edges(model, over, nodes, count);
    int current = wits_solver_find(model->rules.solver, &model->now.state);
    for (int i = 0; i < count; i++) {
        if (i != current) {
            draw_node(model, over, i, nodes[i], false, has_room);
        }
    }
    if (current >= 0) {
        draw_node(model, over, current, nodes[current], true, true);
    }
    free(nodes);
}

void river_graph_draw(const river* model, ui* over, rect area) {
    bool is_small = ui_is_small(over);
    point left = {area.x + (is_small ? 10.0f : 16.0f), area.y + (is_small ? 12.0f : 19.0f)};
    ui_panel(over, area);
    draw_distance(model, over, (point){2 * area.x + area.width - left.x, left.y},
                  (type){is_small ? 12 : 14, GOLD, .align = ALIGN_RIGHT});
    left.x += 12 + ui_text(over, left, (type){is_small ? 12 : 15, CREAM, .is_bold = true},
                           is_small ? "Graph ▸" : "State graph");
    if (!is_small) {
        SCOPED char* legend = legend_of(model);
        ui_text(over, left, (type){14, .colour = MIST}, "%s", legend);
    }
    float head = is_small ? 22 : 32;
    draw_graph(model, over, (rect){area.x + 12, area.y + head, area.width - 24, area.height - head - 6});
}

void river_graph_draw_whole(const river* model, ui* over, rect area) {
    SCOPED char* legend = legend_of(model);
    point left = {area.x + 12, area.y + 18};
    ui_solid_panel(over, area);
    ui_text(over, left, (type){16, CREAM, .is_bold = true}, "State graph");
    draw_distance(model, over, (point){left.x, left.y + 20}, (type){13, .colour = GOLD});
    float head =
        52 + ui_paragraph(over, (point){left.x, left.y + 42}, area.width - 24, (type){13, .colour = MIST}, legend);
    draw_graph(model, over, (rect){area.x + 6, area.y + head, area.width - 12, area.height - head - 6});
}
