// Prices the walk along a border and in at the critical angle, where that stays in the label's corridor.
#include "nav/weighted/border_walk.h"

#include "nav/weighted/labels.h"

void wits_find_border_walk(const wits_corridor_search* search, int label, int apex, wits_border_walk* walk) {
    const wits_mesh* mesh = search->mesh;
    const wits_turn* turns = search->turns.items;
    const wits_corridor_label* at = &search->labels.items[label];
    walk->depth_cost = 0;
    if (at->border < 0 || turns[apex].before != apex) {
        return;
    }
    const wits_edge* edge = &mesh->edges.items[at->border];
    float outside = walk->outside_cost = mesh->polygons.items[edge->neighbour].unit_cost;
    float inside = walk->inside_cost = mesh->polygons.items[at->polygon].unit_cost;
    if (outside > inside) {
        return;
    }
    for (walk->gate_count = 0; at->entry != WITS_ANCHORED; at = &search->labels.items[at->parent]) {
        if (walk->gate_count == WITS_MOST_BORDER_GATES) {
            return;
        }
        walk->gates[walk->gate_count++] = (wits_gate){{turns[at->right].point, turns[at->left].point}};
    }
    wits_vec2 along = wits_sub(mesh->edges.items[edge->twin].start, edge->start);
    float length = wits_length(along);
    walk->anchor = turns[apex].point;
    walk->direction = wits_scale(along, 1 / length);
    float before = wits_distance(edge->start, walk->anchor);
    float farthest = 0.5f * length / (float)wits_corridor_stretches(search, length);
    walk->least = -wits_minf(before, farthest);
    walk->most = wits_minf(length - before, farthest);
    walk->depth_cost = sqrtf((inside - outside) * (inside + outside));
}

static bool passes_border_gates(const wits_border_walk* walk, wits_vec2 inward, wits_vec2 point) {
    bool passes = true;
    for (int i = 0; passes && i < walk->gate_count; i++) {
        passes = wits_cross(inward, wits_sub(walk->gates[i].ends[0], point)) <= 0 &&
                 wits_cross(inward, wits_sub(walk->gates[i].ends[1], point)) >= 0;
    }
    return passes;
}

float wits_border_walk_cost(const wits_border_walk* walk, wits_vec2 point) {
    wits_vec2 leg = wits_sub(point, walk->anchor);
    float along = wits_dot(leg, walk->direction);
    float slant = fabsf(wits_cross(leg, walk->direction)) * walk->outside_cost / walk->depth_cost;
    float walked = wits_clampf(along - wits_clampf(along, -slant, slant), walk->least, walk->most);
    wits_vec2 inward = wits_add_scaled(leg, walk->direction, -walked);
    return walked != 0 && passes_border_gates(walk, inward, point)
               ? walk->outside_cost * fabsf(walked) + walk->inside_cost * wits_length(inward)
               : walk->inside_cost * wits_length(leg);
}
