// A level's outline, eroded for one agent radius and without fixtures: the boundary edges of where an agent's centre
// can be, binned into square tiles. Meshes with different area rules share it. A baked level's is its terrain, whose
// tiles change with the level's regions.
#pragma once

#include <wits/nav.h>

#include "geom/buckets.h"
#include "nav/terrain.h"

typedef struct wits_numbered_tile {
    int number;
    wits_baked_tile baked;
} wits_numbered_tile;

typedef struct wits_eroded_outline {
    const wits_level* level;
    float radius;
    int radius_steps;
    float unit;  // The size of the level's small features: a grid's cell, or else about an agent's width.
    float slack; // How far from the mesh a goal that is merely too near a wall can be.
    wits_lattice_box box;
    wits_buckets tiles; // For a flat level, it lists the boundary edges that touch each tile.
    int tangled_tile;   // From 1: the first tile that the last bake gave up on, or 0.
    int tile_count;
    int layer_count; // Of the tile that has the most.

    // For a flat level.
    wits_boundary_edges boundaries;
    int* windings; // For each tile, the winding number at its low corner.

    // For a baked level.
    wits_terrain terrain;
    uint64_t digest;                         // A hash of its tiles.
    bool* is_stale;                          // For each tile.
    WITS_ARRAY(wits_numbered_tile) replaced; // By the update that is under way.

    // The path index, or NULL. Only nav/hub_labels sets these, so a program with no index does not link that code.
    struct wits_index* index;
    bool (*ask_index)(const struct wits_index* index, wits_path_finder* finder);
    void (*destroy_index)(struct wits_index* index, const wits_allocator* allocator);
} wits_eroded_outline;

static inline wits_lattice_box wits_tile_box(const wits_eroded_outline* eroded, int tile) {
    return wits_buckets_box(&eroded->tiles,
                            (wits_lattice_point){tile % eroded->tiles.columns, tile / eroded->tiles.columns});
}

static inline int wits_tile_at(const wits_eroded_outline* eroded, wits_lattice_point point) {
    return wits_buckets_number(&eroded->tiles, wits_buckets_square(&eroded->tiles, point));
}

static inline int wits_layer_count_in(const wits_eroded_outline* eroded, int tile) {
    return eroded->terrain.tiles ? eroded->terrain.tiles[tile].heights.roots.count : 1;
}

/// The layer of a tile's own number for it. A flat level has only layer 0.
static inline int wits_layer_of(const wits_eroded_outline* eroded, int tile, int local_layer) {
    return eroded->terrain.tiles ? wits_layer_in(tile, local_layer) : 0;
}

wits_eroded_outline* wits_eroded_outline_create(const wits_level* level, float radius, wits_error* error);

/// Takes NULL too.
void wits_eroded_outline_destroy(wits_eroded_outline* eroded);

/// Drops the path index, if there is one.
void wits_drop_path_index(wits_eroded_outline* eroded);

/// Whether a line crosses the outline of a flat level.
bool wits_eroded_outline_blocks_line(const wits_eroded_outline* eroded, wits_vec2 from, wits_vec2 to);
