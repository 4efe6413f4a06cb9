// Proposes drops and jumps: from points along a tile's wall edges, to the nearest floor that lies out from each.
#pragma once

#include "nav/mesh.h"

/// One direction. Both ends are as near to each other as their floors allow.
typedef struct wits_jump_candidate {
    wits_location ends[2];
    wits_vec3 positions[2];
    wits_link_kind kind; // A drop becomes a jump if it must clear something.
    int cell;            // Of the end that is on the edge.
    bool is_preferred;   // That end is one of a few that are spread evenly along the edge.
} wits_jump_candidate;

typedef WITS_ARRAY(wits_jump_candidate) wits_jump_candidates;

/// Empty when zeroed, and keeps its memory for the next tile.
typedef struct wits_jump_proposals {
    wits_jump_candidates candidates;
    WITS_ARRAY(int) polygons; // That lie out from the present stretch of an edge.
} wits_jump_proposals;

/// The agent's radius, or more for a thin agent: the scale of what is worth telling apart along a ledge.
static inline float wits_jump_unit(const wits_mesh* mesh) {
    return wits_maxf(mesh->radius, mesh->terrain->headroom / 10);
}

/// Whether the mesh's agents can land this much higher than they start, or lower if it is negative.
bool wits_is_rise_allowed(const wits_mesh* mesh, float rise);

/// No candidate's ends are farther apart than this on the ground.
float wits_longest_candidate(const wits_mesh* mesh);

/// Lists the candidates that are within the mesh's limits, from a tile's cells that touch `area`. No triangles are
/// read. False if there is no memory.
bool wits_propose_jumps(wits_jump_proposals* proposals, const wits_mesh* mesh, int tile, wits_lattice_box area);

void wits_jump_proposals_release(wits_jump_proposals* proposals, const wits_allocator* allocator);
