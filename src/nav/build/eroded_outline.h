// A level's outline, eroded for one agent radius and without fixtures: the boundary edges of where an agent's centre
// can be, binned into square tiles. It never changes, and meshes with different area rules share it.
#pragma once

#include <wits/nav.h>

#include "geom/outlines.h"
#include "nav/terrain.h"

typedef struct wits_eroded_outline {
    const wits_level* level;
    float radius;
    int radius_steps;
    float unit;  // The size of the level's small features: a grid's cell, or else about an agent's width.
    float slack; // How far from the mesh a goal that is merely too near a wall can be.
    wits_lattice_box box;
    wits_boundary_edges boundaries;
    wits_buckets tiles; // The boundary edges that touch each tile.
    uint64_t digest;    // A hash of a baked level's boundary edges.
    int tile_count;
    int layer_count;
    int* windings;        // Winding numbers: for each layer and then each tile, at the tile's low corner.
    wits_terrain terrain; // With no layers if the level is flat.

    // The path index, or NULL. Only nav/hub_labels sets these, so a program with no index does not link that code.
    struct wits_index* index;
    bool (*ask_index)(const struct wits_index* index, wits_path_finder* finder);
    void (*destroy_index)(struct wits_index* index, const wits_allocator* allocator);
} wits_eroded_outline;

wits_eroded_outline* wits_eroded_outline_create(const wits_level* level, float radius, wits_error* error);

/// Takes NULL too.
void wits_eroded_outline_destroy(wits_eroded_outline* eroded);

/// Whether a line crosses one of a layer's own walls.
bool wits_eroded_outline_blocks_line(const wits_eroded_outline* eroded, int layer, wits_vec2 from, wits_vec2 to);
