// A triangle soup, indexed for box queries and ray casts. It never changes once it is built.
#pragma once

#include "geom/bvh.h"

/// Empty when zeroed.
typedef struct wits_soup {
    const wits_vec3* corners; // Three for each triangle. All are finite. Their owner may move them, and then sets this.
    int triangle_count;
    /// For each triangle, the height above which its shell is closed: -INFINITY for a solid, the height of its base for
    /// one that only lacks a bottom, and otherwise INFINITY. A shell is the triangles that are joined by shared edges.
    float* rims;
    wits_bvh bvh;
    wits_aabb bounds;
    uint64_t digest; // The sum of a hash of each triangle. Saves store it.
} wits_soup;

/// The corners are borrowed. False if there is no memory, and the soup must still be released.
bool wits_soup_build(wits_soup* soup, const wits_allocator* allocator, const wits_vec3* corners, int triangle_count);

/// The same for some of the triangles of a larger soup, whose rims are copied.
bool wits_soup_build_part(wits_soup* soup, const wits_allocator* allocator, const wits_vec3* corners, const float* rims,
                          int triangle_count);

uint64_t wits_triangle_hash(const wits_vec3 corners[3]);

void wits_soup_release(wits_soup* soup, const wits_allocator* allocator);

/// The corners of any triangle that a segment meets, from either side, or NULL.
const wits_vec3* wits_soup_find_any(const wits_soup* soup, wits_vec3 from, wits_vec3 to);

typedef struct wits_soup_ray {
    wits_vec3 from, to;
    bool takes_any;           // Any hit will do, and need not be the first.
    const wits_vec3* corners; // Of the triangle that it has hit, or NULL.
    double fraction;          // Of the first hit. It starts as INFINITY.
} wits_soup_ray;

/// Casts at both sides of each triangle. A hit that the ray already has gives way only to a nearer one.
void wits_soup_cast(const wits_soup* soup, wits_soup_ray* ray);

/// The fraction of a segment at which it first meets either side of a triangle, or INFINITY if it is clear.
double wits_soup_raycast(const wits_soup* soup, wits_vec3 from, wits_vec3 to);
