// What a level is baked from: its triangles, as one soup for each region, and its settings.
#pragma once

#include "bake/baked_tile.h"

/// Zeroed for a flat level.
typedef struct wits_geometry {
    WITS_ARRAY(wits_soup) soups;   // By rising number. There may be none, and none is empty.
    WITS_ARRAY(int) numbers;       // For each soup, the game's number for its region.
    WITS_ARRAY(wits_vec3) corners; // Of all the soups, in their order.
    wits_bake_settings settings;   // With a radius of 0.
    wits_aabb given_bounds;        // Seen from above, they hold every triangle.
    wits_aabb bounds;              // The same, but as tall as the triangles need.
} wits_geometry;

/// A region that is on its way into or out of a geometry. With no triangles, it stands for there being none.
typedef struct wits_loose_region {
    int number;
    wits_soup soup;
} wits_loose_region;

static inline bool wits_is_baked(const wits_geometry* geometry) {
    return geometry->settings.height > 0;
}

/// The region of a number, whose soup is still the geometry's.
wits_loose_region wits_geometry_region(const wits_geometry* geometry, int number);

/// Makes room to put a region in. It may move the corners. False if there is no memory.
bool wits_geometry_reserve(wits_geometry* geometry, const wits_allocator* allocator, const wits_loose_region* region);

/// Copies a region's corners and takes its soup. The soup that it replaces is left to the caller.
void wits_geometry_put(wits_geometry* geometry, const wits_loose_region* region);

/// The fraction of a segment at which it first meets either side of a triangle, or INFINITY if it is clear.
double wits_geometry_raycast(const wits_geometry* geometry, wits_vec3 from, wits_vec3 to);

void wits_geometry_release(wits_geometry* geometry, const wits_allocator* allocator);
