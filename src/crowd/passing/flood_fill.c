// The flood fill of the floor near an agent, and its test for bodies in the way.
#include "crowd/passing/flood_fill.h"

#include "crowd/contact/neighbours.h"

#define FLOOD_CELL 0.7f // Radii. A step in any direction leaves its cell.

static int cell_along(const wits_flood* flood, float offset) {
    float cells = offset / (FLOOD_CELL * flood->agent->radius) + 0.5f * (WITS_FLOOD_SIDE + 1);
    return (int)wits_clampf(cells, 0, WITS_FLOOD_SIDE - 1);
}

static void add_node(wits_flood* flood, wits_flood_node node) {
    wits_vec2 offset = wits_sub(node.at.point, flood->agent->at.point);
    int cell = cell_along(flood, offset.z) * WITS_FLOOD_SIDE + cell_along(flood, offset.x);
    uint8_t bit = (uint8_t)(1U << cell % 8);
    if (flood->seen[cell / 8] & bit) {
        return;
    }
    if (node.depth == 0 || !flood->can_stand || flood->can_stand(flood, node.at.point)) {
        WITS_ASSERT(flood->count < WITS_MOST_FLOOD_NODES);
        flood->seen[cell / 8] |= bit;
        flood->nodes[flood->count++] = node;
    }
}

void wits_flood_begin(wits_flood* flood, wits_flood_work* effort, const wits_crowd_agent* agent,
                      wits_flood_test* can_stand, const void* context) {
    *flood = (wits_flood){.effort = effort, .agent = agent, .can_stand = can_stand, .context = context};
    add_node(flood, (wits_flood_node){.at = agent->at});
}

void wits_flood_spread(wits_flood* flood, int node) {
    static const wits_vec2 directions[] = {{1, 0},         {0, 1},          {-1, 0},          {0, -1},
                                           {0.71f, 0.71f}, {-0.71f, 0.71f}, {-0.71f, -0.71f}, {0.71f, -0.71f}};
    const wits_crowd_agent* agent = flood->agent;
    wits_flood_node from = flood->nodes[node];
    if (from.depth == WITS_DEEPEST_FLOOD) {
        return;
    }
    flood->effort->work++;
    for (int i = 0; i < WITS_COUNT_OF(directions) && flood->count < WITS_MOST_FLOOD_NODES; i++) {
        wits_location at = wits_mesh_slide(agent->mesh, from.at, wits_scale(directions[i], agent->radius));
        add_node(flood, (wits_flood_node){at, (int16_t)node, (int16_t)(from.depth + 1)});
    }
}

bool wits_flood_is_taken(const wits_flood* flood, wits_vec2 point) {
    const wits_crowd* crowd = flood->effort->crowd;
    flood->effort->work++;
    for (wits_nearby nearby = wits_bodies_near(crowd, wits_lift(point, flood->agent->height), flood->agent->radius);
         wits_nearby_next(crowd, &nearby);) {
        if (wits_agent_of_body(crowd, nearby.body) != flood->agent) {
            return true;
        }
    }
    return false;
}
