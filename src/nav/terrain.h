// The height of each sheet, as triangles.
#pragma once

#include "nav/buckets.h"

typedef struct wits_triangle {
    wits_vec3 corners[3]; // Anticlockwise, and with some area on the ground plane.
} wits_triangle;

typedef struct wits_relief {
    WITS_ARRAY(wits_triangle) triangles;
    wits_buckets buckets;
} wits_relief;

/// Empty when zeroed.
typedef struct wits_terrain {
    WITS_ARRAY(wits_relief) sheets;
    float step;     // Of the lattice.
    float headroom; // No floor is nearer than this above another.
} wits_terrain;

/// Leaves out one that has no area. The sheet must be there.
bool wits_terrain_add(wits_terrain* terrain, const wits_allocator* allocator, int sheet, wits_triangle triangle);

/// Call it after the last triangle.
bool wits_terrain_finish(wits_terrain* terrain, const wits_allocator* allocator);

void wits_terrain_release(wits_terrain* terrain, const wits_allocator* allocator);

wits_lattice_box wits_triangle_box(const wits_triangle* triangle, float step);

/// The point is on the sheet, or within rounding of it.
float wits_terrain_height(const wits_terrain* terrain, int sheet, wits_vec2 point);

/// Whether a sheet may be between two heights somewhere in a box.
bool wits_terrain_meets(const wits_terrain* terrain, int sheet, wits_lattice_box box, float low, float high);

/// How far a point is from standing on a floor. Floors are far enough apart that it stands on at most one.
static inline float wits_terrain_gap(const wits_terrain* terrain, float floor, float y) {
    return wits_maxf(wits_maxf(y - floor - 0.7f * terrain->headroom, floor - y - 0.25f * terrain->headroom), 0);
}
