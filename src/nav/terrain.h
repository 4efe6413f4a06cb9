// The floors of a baked level, for one radius: a baked tile for each tile of the mesh.
//
// Each tile numbers its own layers from 0. Everywhere else a layer names its tile too, so a point on a tile's border
// never reads the heights of the tile beside it.
#pragma once

#include "bake/baked_tile.h"

enum {
    WITS_LOCAL_LAYER_BITS = 15
};

/// Empty when zeroed.
typedef struct wits_terrain {
    wits_baked_tile* tiles;
    float headroom; // No floor is nearer than this above another.
    float climb;
} wits_terrain;

static inline int wits_layer_in(int tile, int local_layer) {
    return tile << WITS_LOCAL_LAYER_BITS | local_layer;
}

static inline int wits_tile_of_layer(int layer) {
    return layer >> WITS_LOCAL_LAYER_BITS;
}

static inline int wits_local_layer(int layer) {
    return layer & ((1 << WITS_LOCAL_LAYER_BITS) - 1);
}

static inline const wits_height_tree* wits_terrain_heights(const wits_terrain* terrain, int layer) {
    return &terrain->tiles[wits_tile_of_layer(layer)].heights;
}

/// The point is on the layer, or near it. A layer that is from a save, or from before its tile was baked again, may not
/// exist, and its height is then 0.
static inline float wits_terrain_height(const wits_terrain* terrain, int layer, wits_vec2 point) {
    const wits_height_tree* tree = wits_terrain_heights(terrain, layer);
    return wits_local_layer(layer) < tree->roots.count ? wits_height_tree_at(tree, wits_local_layer(layer), point) : 0;
}

/// How far a point is from standing on a floor. Floors are far enough apart that it stands on at most one.
static inline float wits_terrain_gap(const wits_terrain* terrain, float floor, float y) {
    return wits_maxf(wits_maxf(y - floor - 0.7f * terrain->headroom, floor - y - 0.25f * terrain->headroom), 0);
}

/// Two floors at one point meet if their heights differ by less than this: by a step, and not by a storey.
static inline float wits_meeting_distance(const wits_terrain* terrain) {
    return (terrain->climb + terrain->headroom) / 2;
}
