// Which links and cheap ground could matter to one path. A search's estimate allows for those alone, so that a road or
// a ladder far away does not weaken it.
#pragma once

#include "nav/mesh.h"

typedef struct wits_shortcuts {
    float saving; // The most that cheap ground can save, against plain ground.
    bool has_links;
} wits_shortcuts;

/// Those that might be on a path that costs less than `cost`, which may be INFINITY.
wits_shortcuts wits_find_shortcuts(const wits_mesh* mesh, wits_vec2 start, wits_vec2 goal, double cost);

/// That of floor in no area. If there is none, the cheapest floor counts as plain.
static inline double wits_plain_unit_cost(const wits_mesh* mesh) {
    return mesh->rules.mask & 1 ? fmax(mesh->rules.costs[0], mesh->min_unit_cost) : mesh->min_unit_cost;
}
