// What a level is baked from: its triangles, as one soup for each region, and its settings.
#pragma once

#include "bake/baked_tile.h"

/// Zeroed for a flat level.
typedef struct wits_geometry {
    WITS_ARRAY(wits_soup) soups; // There may be none.
    wits_bake_settings settings; // With a radius of 0.
    wits_aabb bounds;
} wits_geometry;

static inline bool wits_is_baked(const wits_geometry* geometry) {
    return geometry->settings.height > 0;
}

/// The fraction of a segment at which it first meets either side of a triangle, or INFINITY if it is clear.
double wits_geometry_raycast(const wits_geometry* geometry, wits_vec3 from, wits_vec3 to);

void wits_geometry_release(wits_geometry* geometry, const wits_allocator* allocator);
