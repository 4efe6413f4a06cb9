// A plan is a level as agents of one radius find it, before any fixture: the strokes round where their centres can be,
// dealt into square tiles. It never changes, and meshes with different area rules share it.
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
    wits_buckets tiles; // The strokes that touch each.
    uint64_t digest;    // Of the strokes of a baked level.
    int tile_count;
    int layer_count;
    int* windings;        // For each layer and then each tile, at its low corner.
    wits_terrain terrain; // With no layers if the level is flat.

    // Or NULL. Only src/index sets these, so a program with no index does not link it.
    struct wits_index* index;
    bool (*ask_index)(const struct wits_index* index, wits_path_finder* finder);
    void (*destroy_index)(struct wits_index* index, const wits_allocator* allocator);
} wits_eroded_outline;

wits_eroded_outline* wits_eroded_outline_create(const wits_level* level, float radius, wits_error* error);

/// Takes NULL too.
void wits_eroded_outline_destroy(wits_eroded_outline* eroded);

/// Whether a line goes right through one of a layer's own walls.
bool wits_eroded_outline_blocks_line(const wits_eroded_outline* eroded, int layer, wits_vec2 from, wits_vec2 to);
