// A flood fill of the floor near an agent. Unlike a path search, it treats other agents as obstacles.
//
// Each step is one radius long and slides along walls as an agent does, so the flood gets into any gap that an agent
// can, however narrow the mesh is there.
#pragma once

#include "crowd/step/bodies.h"

enum {
    WITS_MOST_FLOOD_NODES = 512,
    WITS_DEEPEST_FLOOD = 63, // Steps.
    WITS_FLOOD_SIDE = 192,   // Cells across. The deepest flood stays within them.
};

typedef struct wits_flood_node {
    wits_location at;
    int16_t parent;
    int16_t depth;
} wits_flood_node;

/// The crowd that floods explore, and the work that they have done.
typedef struct wits_flood_work {
    const wits_crowd* crowd;
    int work;
} wits_flood_work;

typedef struct wits_flood wits_flood;

typedef bool wits_flood_test(const wits_flood* flood, wits_vec2 point);

struct wits_flood {
    wits_flood_work* effort;
    const wits_crowd_agent* agent;
    wits_flood_test* can_stand; // Or NULL, for anywhere.
    const void* context;
    int count;
    wits_flood_node nodes[WITS_MOST_FLOOD_NODES];
    uint8_t seen[WITS_FLOOD_SIDE * WITS_FLOOD_SIDE / 8];
};

/// Makes node 0, where the agent stands.
void wits_flood_begin(wits_flood* flood, wits_flood_work* effort, const wits_crowd_agent* agent,
                      wits_flood_test* can_stand, const void* context);

/// Adds the unvisited places that are one step from a node, while there is room for them.
void wits_flood_spread(wits_flood* flood, int node);

/// Whether the agent would touch another at a point.
bool wits_flood_is_taken(const wits_flood* flood, wits_vec2 point);
