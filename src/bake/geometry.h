// What a level is baked from: its triangles, as one soup for each region, and its settings.
#pragma once

#include "bake/baked_tile.h"
#include "geom/box_trie.h"

/// A tile that a pack holds already baked.
typedef struct wits_ready_tile {
    int tile;
    float radius;
    bool is_taken;
    wits_baked_tile baked;
} wits_ready_tile;

/// By rising tile.
typedef WITS_ARRAY(wits_ready_tile) wits_ready_tiles;

typedef struct wits_region_tag {
    int64_t number;         // The game's, or from wits_region_of_tile.
    wits_ready_tiles ready; // What it bakes to, where no other region is near.
} wits_region_tag;

/// Zeroed for a flat level.
typedef struct wits_geometry {
    WITS_ARRAY(wits_soup) soups;      // By rising number. There may be none, and none is empty.
    WITS_ARRAY(wits_region_tag) tags; // For each soup.
    WITS_ARRAY(wits_vec3) corners;    // Of all the soups, in their order.
    wits_box_trie boxes;              // Of the soups.
    wits_bake_settings settings;      // With a radius of 0.
    wits_aabb given_bounds;           // Seen from above, they hold every triangle.
    wits_aabb bounds;                 // The same, but as tall as the triangles need.
} wits_geometry;

/// A region that is on its way into or out of a geometry. With no triangles, it stands for there being none.
typedef struct wits_loose_region {
    wits_region_tag tag;
    wits_soup soup;
} wits_loose_region;

/// A streamed level has a region for each loaded tile, with the triangles near it. It counts for no other tile.
static inline int64_t wits_region_of_tile(int tile) {
    return INT64_MIN + tile;
}

static inline bool wits_is_region_of_one_tile(int64_t number) {
    return number < INT32_MIN;
}

static inline int wits_tile_of_region(int64_t number) {
    return (int)(number - INT64_MIN);
}

static inline bool wits_is_baked(const wits_geometry* geometry) {
    return geometry->settings.height > 0;
}

/// The region of a number, whose memory is still the geometry's.
wits_loose_region wits_geometry_region(const wits_geometry* geometry, int64_t number);

/// Makes room to put a region in. It may move the corners. False if there is no memory.
bool wits_geometry_reserve(wits_geometry* geometry, const wits_allocator* allocator, const wits_loose_region* region);

/// Copies a region's corners and takes the rest. The region that it replaces is left to the caller.
void wits_geometry_put(wits_geometry* geometry, const wits_loose_region* region);

void wits_loose_region_release(wits_loose_region* region, const wits_allocator* allocator);

/// The box in which triangles affect a tile, at any height.
wits_aabb wits_box_round_tile(const wits_bake_settings* settings, wits_lattice_box box);

/// Fills an empty tile with one that is ready, or else bakes it. Threads may do this at once for different tiles. False
/// if there is no memory, and the tile must still be released.
bool wits_geometry_bake_tile(const wits_geometry* geometry, wits_tile_baker* baker, const wits_bake_settings* settings,
                             int number, wits_lattice_box box, const wits_allocator* allocator, wits_baked_tile* tile);

/// Steps through the soups whose bounds touch a box. NULL comes before the first, and after the last.
const wits_soup* wits_next_soup_in(const wits_geometry* geometry, wits_aabb box, const wits_soup* after);

/// As wits_soup_cast, for every region.
void wits_geometry_cast(const wits_geometry* geometry, wits_soup_ray* ray);

void wits_geometry_release(wits_geometry* geometry, const wits_allocator* allocator);
