// An upright cylinder that moves in a straight line, and the triangles that it touches.
#pragma once

#include "geom/bvh.h"

/// The axis of an upright cylinder.
typedef struct wits_upright {
    wits_vec2 ground;
    float low, high;
} wits_upright;

/// The cylinder's bottom and top each move linearly. The radius may be 0.
typedef struct wits_cylinder_sweep {
    wits_upright ends[2];
    float radius;
} wits_cylinder_sweep;

bool wits_sweep_touches(const wits_cylinder_sweep* sweep, const wits_vec3 triangle[3]);

/// The corners of some triangle that the sweep touches, or NULL. `bvh` has a box for each three of `corners`.
const wits_vec3* wits_sweep_find_triangle(const wits_cylinder_sweep* sweep, const wits_bvh* bvh,
                                          const wits_vec3* corners);

wits_aabb wits_aabb_of_sweep(const wits_cylinder_sweep* sweep);
