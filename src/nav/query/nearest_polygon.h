// Nearest-polygon search. It visits the polygons round a point, in rings of tiles and then rings of their buckets,
// until none can be near enough.
#pragma once

#include "nav/mesh.h"

typedef struct wits_ring_search wits_ring_search;

struct wits_ring_search {
    const wits_mesh* mesh;
    wits_vec2 point;
    int island;   // Only what can be reached from here is visited.
    bool is_base; // Search the base patches, even under overlays, on any island.
    /// It may be given a polygon more than once, and may lower the limit.
    void (*visit)(wits_ring_search* rings, int polygon);
    double limit; // A distance, squared.
    const wits_patch* patch;
};

void wits_visit_rings(wits_ring_search* rings);

/// The same for one tile.
void wits_visit_rings_in(wits_ring_search* rings, int number);
