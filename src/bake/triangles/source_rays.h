// Vertical rays, and short horizontal ones, against the triangles that a level is baked from.
#pragma once

#include "bake/triangles/source.h"
#include "geom/buckets.h"

typedef struct wits_source_rays {
    const wits_bake_source* source;
    double scale; // From the level's unit to that of the buckets.
    wits_buckets buckets;
    int64_t test_count; // Ray-triangle tests so far.
} wits_source_rays;

/// Release its buckets, after a failure too. False if there is no memory.
bool wits_source_rays_prepare(wits_source_rays* rays, const wits_bake_source* source);

typedef void wits_ray_hit_fn(void* context, int triangle, double height);

/// The hits come in no order. A ray along an edge hits the triangles on both sides.
void wits_vertical_ray(wits_source_rays* rays, wits_offset at, wits_ray_hit_fn* hit, void* context);

/// Whether a triangle stands between two points at one height, which are close together.
bool wits_is_walled_off(wits_source_rays* rays, wits_offset from, wits_offset to, double height);
