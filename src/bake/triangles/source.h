// What a level is baked from: checked settings, and a copy of its triangles.
#pragma once

#include <wits/bake.h>

#include "base/warnings.h"

typedef struct wits_bake_source {
    wits_allocator allocator;
    wits_bake_options options;
    wits_vec3* corners; // Three for each triangle. All are finite, and every triangle has an area.
    int triangle_count;
    wits_vec3 low, high;
    int height_layers; // The options' height, rounded up to whole cell heights.
    int climb_layers;  // The options' climb, rounded down.
    wits_warnings warnings;
} wits_bake_source;

/// Refuses whatever would leave no floor at any radius. `options` and `allocator` may be NULL.
wits_bake_source* wits_bake_source_create(const wits_triangles* triangles, const wits_bake_options* options,
                                          const wits_allocator* allocator, wits_error* error);
void wits_bake_source_destroy(wits_bake_source* source);

/// Its length is twice the face's area.
typedef struct wits_face_normal {
    double x, y, z;
    double length;
} wits_face_normal;

wits_face_normal wits_normal_of_face(const wits_vec3* c);

/// Whether the triangle with these three corners faces up, and is no steeper than the options allow.
bool wits_bake_source_is_floor(const wits_bake_source* source, const wits_vec3* corners);

/// A quotient of two floats that is this near a whole number is taken as that number: 0.6f / 0.2f is a little over 3.
#define WITS_BAKE_ROUNDING 1e-4
