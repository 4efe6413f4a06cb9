// Vertical rays, and short horizontal ones, against the triangles that a level is baked from. Rays come in bunches, so
// the triangles round a bunch are gathered once.
#pragma once

#include "bake/triangles/source.h"
#include "geom/lattice.h"

/// Release its `near`.
typedef struct wits_source_rays {
    const wits_bake_source* source;
    wits_indexes near;
    int64_t test_count; // Ray-triangle tests so far.
    bool has_failed;    // There was no memory.
} wits_source_rays;

/// The rays that follow are tested against the triangles that touch this box.
void wits_gather_for_rays(wits_source_rays* rays, wits_aabb box);

typedef void wits_ray_hit_fn(void* context, int triangle, double height);

/// The hits come in no order. A ray along an edge hits the triangles on both sides.
void wits_vertical_ray(wits_source_rays* rays, wits_offset at, wits_ray_hit_fn* hit, void* context);

/// Whether a triangle stands between two points at one height, which are close together.
bool wits_is_walled_off(wits_source_rays* rays, wits_offset from, wits_offset to, double height);
