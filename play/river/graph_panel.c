#include "river/graph_panel.h"

#define MOST_EDGES ((MOST_SEATS + 1) * (MOST_SEATS + 1))
#define NODE_WIDTH 50.0f
#define NODE_HEIGHT 20.0f
#define SLATE 0x46536fffU

typedef struct node {
    point at;
    bool is_on_way;
    int next; ///< On that way, or -1.
} node;

/// Returns whether there is room for every label.
static bool lay_out(const wits_solver* solver, rect area, node* nodes) {
    int layers = wits_solver_layer_count(solver);
    float across = area.width / (float)layers;
    bool has_room = across >= NODE_WIDTH + 4;
    for (int layer = 0; layer < layers; layer++) {
        int size = wits_solver_layer_size(solver, layer);
        float down = MIN(36, area.height / (float)size);
        has_room &= down >= NODE_HEIGHT;
        for (int i = 0; i < size; i++) {
            float y = area.y + area.height / 2 + down * ((float)i - (float)(size - 1) / 2);
            *nodes++ = (node){{area.x + across * ((float)layer + 0.5f), y}, .next = -1};
        }
    }
    return has_room;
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

static void draw_heading(const river* model, ui* over, rect area) {
    point left = {area.x + 16, area.y + 19};
    left.x += 12 + ui_text(over, left, (type){15, CREAM, .is_bold = true}, "State graph");
    ui_text(over, left, (type){14, .colour = MIST}, "%d safe states, by who is on the right bank (B is the boat)",
            wits_solver_state_count(model->rules.solver));
    wits_hint hint;
    if (wits_solver_hint(model->rules.solver, &model->now.state, &hint) == WITS_HINT_MOVE) {
        ui_text(over, (point){area.x + area.width - 16, left.y}, (type){14, GOLD, .align = ALIGN_RIGHT},
                "Shortest way: %.0f more", hint.distance);
    }
}

void river_graph_draw(const river* model, ui* over, rect area) {
    ui_panel(over, area);
    draw_heading(model, over, area);
    int count = wits_solver_state_count(model->rules.solver);
    if (count == 0) {
        return;
    }
    node* nodes = NEW(node, count);
    bool has_room =
        lay_out(model->rules.solver, (rect){area.x + 12, area.y + 32, area.width - 24, area.height - 38}, nodes);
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
