// Finds a path that keeps out of some discs, which are not in the mesh. It is short, but not the very shortest.
#pragma once

#include "nav/path/find_path.h"

enum {
    WITS_MOST_KEEP_OUTS = 192
};

typedef struct wits_keep_out {
    wits_vec3 centre;
    float radius;
} wits_keep_out;

/// Zero it, and then set the first three.
typedef struct wits_roadmap {
    wits_keep_out discs[WITS_MOST_KEEP_OUTS];
    int disc_count;
    float floor_separation; // A disc this far above or below a line does not block it.

    WITS_ARRAY(struct wits_roadmap_node) nodes;
    WITS_ARRAY(int) table; // From a node's key to its number plus one.
    WITS_ARRAY(uint64_t) heap;
    WITS_ARRAY(wits_corner) corners;
} wits_roadmap;

/// Whether a line passes through a disc. A line may start or end in one, at its nearest to the centre.
bool wits_keep_out_blocks(wits_keep_out disc, wits_vec3 from, wits_vec3 to, float floor_separation);

/// The path has no corners if none was found, and no length or cost. False if there is no memory.
bool wits_roadmap_search(wits_roadmap* roadmap, const wits_allocator* allocator, const wits_mesh* mesh,
                         wits_location start, wits_location goal, wits_mesh_path* path);

void wits_roadmap_release(wits_roadmap* roadmap, const wits_allocator* allocator);
