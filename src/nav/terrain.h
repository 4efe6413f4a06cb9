// The detail mesh of a baked level: the height of each layer, as triangles.
#pragma once

#include "geom/buckets.h"
#include "geom/clip.h"
#include "nav/build/range_alloc.h"

typedef struct wits_triangle {
    wits_vec3 corners[3]; // Anticlockwise, and with some area on the ground plane.
    int poly;             // The baked polygon that it belongs to.
} wits_triangle;

/// An edge that leads from one baked polygon to another.
typedef struct wits_shared_edge {
    wits_segment edge;
    int beyond;
} wits_shared_edge;

typedef struct wits_height_mesh {
    WITS_ARRAY(wits_triangle) triangles;
    wits_buckets buckets;
} wits_height_mesh;

/// Empty when zeroed.
typedef struct wits_terrain {
    WITS_ARRAY(wits_height_mesh) layers;
    WITS_ARRAY(wits_span) polys; // For each baked polygon, its span of `shared_edges`.
    WITS_ARRAY(wits_shared_edge) shared_edges;
    float step;     // Of the lattice.
    float headroom; // No floor is nearer than this above another.
} wits_terrain;

/// Skips a triangle that has no area. The layer must exist.
bool wits_terrain_add(wits_terrain* terrain, const wits_allocator* allocator, int layer, wits_triangle triangle);

/// Call it after the last triangle.
bool wits_terrain_finish(wits_terrain* terrain, const wits_allocator* allocator);

void wits_terrain_release(wits_terrain* terrain, const wits_allocator* allocator);

wits_lattice_box wits_triangle_box(const wits_triangle* triangle, float step);

/// The point is on the layer, or within rounding of it.
float wits_terrain_height(const wits_terrain* terrain, int layer, wits_vec2 point);

/// The baked polygon at such a point, or -1 if none is near.
int wits_terrain_poly(const wits_terrain* terrain, int layer, wits_vec2 point);

/// The triangle of a layer that holds a point, and the height there; or NULL.
const wits_triangle* wits_terrain_triangle(const wits_terrain* terrain, int layer, wits_vec2 point, float* height);

/// Calls `visit` once for each triangle of a layer whose box touches `box`.
void wits_terrain_visit(const wits_terrain* terrain, int layer, wits_lattice_box box,
                        void (*visit)(void* context, const wits_triangle* triangle), void* context);

/// Room for a triangle that has been clipped by two heights, a box and another triangle.
#define WITS_CUT_TRIANGLE_CORNERS 16

/// Fills `part` with the corners of what lies between two heights, and returns their number.
int wits_triangle_between(const wits_triangle* triangle, float low, float high,
                          wits_clip_point part[WITS_CUT_TRIANGLE_CORNERS]);

/// How far a point is from standing on a floor. Floors are far enough apart that it stands on at most one.
static inline float wits_terrain_gap(const wits_terrain* terrain, float floor, float y) {
    return wits_maxf(wits_maxf(y - floor - 0.7f * terrain->headroom, floor - y - 0.25f * terrain->headroom), 0);
}
