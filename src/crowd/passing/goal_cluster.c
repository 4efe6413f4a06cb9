// Searches round a cluster of agents for a free place nearer to their shared goal.
#include "crowd/passing/goal_cluster.h"

#define WALKING_COST 0.05f // How much nearer to the target a place must be, for each unit of the walk there.
#define WIDEST_DETOUR 4.0f // Radii farther from the target than the agent stands.
#define BRUSHING 0.8f      // Of the sum of two radii. A leg may pass this near to a body, since contacts separate them.

enum {
    // A flood ends after this many spreads in a row that find no better place.
    SPREADS_FOR_FIRST = 192,
    SPREADS_FOR_BETTER = 48,
    SHORTEST_LEG = 3, // Steps.
};

static bool is_outside_cluster(const wits_flood* flood, wits_vec2 point) {
    return wits_flood_occupant(flood, point, 1) != WITS_OCCUPANT_STAYING;
}

// Returns -1 if none is within `most`.
static int nearest_node(const float* distances, int count, float most) {
    int nearest = 0;
    for (int node = 1; node < count; node++) {
        nearest = distances[node] < distances[nearest] ? node : nearest;
    }
    return distances[nearest] <= most ? nearest : -1;
}

// Spreading from the node nearest the target keeps the flood to the cluster's edge. Returns 0 if no place is better.
static int find_best_node(wits_flood* flood) {
    const wits_crowd_agent* agent = flood->agent;
    wits_vec2 target = agent->target.point;
    float distances[WITS_MOST_FLOOD_NODES] = {wits_distance(agent->at.point, target)};
    float most = distances[0] + WIDEST_DETOUR * agent->radius;
    float least = distances[0] - 2 * agent->radius;
    int best = 0;
    for (int node = 0, spreads = SPREADS_FOR_FIRST; node >= 0 && spreads > 0; spreads--) {
        int added = flood->count;
        wits_flood_spread(flood, node);
        distances[node] = INFINITY;
        for (; added < flood->count; added++) {
            wits_flood_node found = flood->nodes[added];
            distances[added] = wits_distance(found.at.point, target);
            float cost = distances[added] + WALKING_COST * agent->radius * (float)found.depth;
            if (cost < least && wits_mesh_walk(agent->mesh, found.at, target, NULL)) {
                least = cost;
                best = added;
                spreads = SPREADS_FOR_BETTER;
            }
        }
        node = nearest_node(distances, flood->count, most);
    }
    return best;
}

static bool is_in_plain_reach(const wits_flood* flood, wits_vec2 end) {
    const wits_crowd_agent* agent = flood->agent;
    wits_vec2 line = wits_sub(end, agent->at.point);
    int count = 1 + (int)wits_minf(wits_length(line) / agent->radius, WITS_DEEPEST_FLOOD);
    for (int i = 1; i < count; i++) {
        wits_vec2 point = wits_add_scaled(agent->at.point, line, (float)i / (float)count);
        if (wits_flood_occupant(flood, point, BRUSHING) == WITS_OCCUPANT_STAYING) {
            return false;
        }
    }
    return wits_mesh_walk(agent->mesh, agent->at, end, NULL);
}

bool wits_find_way_round(wits_flood_work* effort, const wits_crowd_agent* agent, wits_location* leg_end) {
    wits_flood flood;
    wits_flood_begin(&flood, effort, agent, is_outside_cluster, NULL);
    int node = find_best_node(&flood);
    while (flood.nodes[node].depth > SHORTEST_LEG && !is_in_plain_reach(&flood, flood.nodes[node].at.point)) {
        node = flood.nodes[node].parent;
    }
    *leg_end = flood.nodes[node].at;
    return node > 0;
}
