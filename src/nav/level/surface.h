// Levels with slopes and stacked floors. A baker, which libwits knows only by its callbacks, finds the walkable surface
// for each radius that a mesh is asked for.
#pragma once

#include <wits/level.h>

#include "base/memory.h"

/// A baked polygon, as the number of items that it has in two of the surface's lists.
typedef struct wits_surface_poly {
    int corner_count;   // In `corners`.
    int triangle_count; // In `detail`, where each has three points.
} wits_surface_poly;

/// Where the centre of an agent can be: it is not eroded any further. Empty when zeroed.
typedef struct wits_surface {
    WITS_ARRAY(wits_vec3) vertices;
    WITS_ARRAY(wits_surface_poly)
    polys;                        // Convex, in either winding. Two are joined if they share an edge's two vertices.
    WITS_ARRAY(int) corners;      // Indexes of vertices, polygon after polygon.
    WITS_ARRAY(wits_vec3) detail; // The detail mesh: triangles that give the heights, polygon after polygon.
    float error;                  // How much farther than the radius its edge may be from a wall.
} wits_surface;

static inline void wits_surface_release(wits_surface* surface, const wits_allocator* allocator) {
    wits_release(allocator, surface->vertices.items);
    wits_release(allocator, surface->polys.items);
    wits_release(allocator, surface->corners.items);
    wits_release(allocator, surface->detail.items);
}

typedef struct wits_baker {
    void* context;
    /// Fills an empty surface from the allocator. The level releases it, after a failure too.
    wits_status (*bake)(void* context, float radius, const wits_allocator* allocator, wits_surface* surface,
                        wits_error* error);
    void (*destroy)(void* context);
    wits_vec3 low, high; // A box that holds every surface.
    float headroom;      // No floor is nearer than this above another.
    float climb;
    const wits_vec3* corners; // Of the triangles that it bakes, three each.
    int corner_count;
} wits_baker;

/// The level takes ownership of the baker, which is destroyed at once if this fails. Of `options`, which may be NULL,
/// only the allocator and `patch_size` are used.
wits_level* wits_level_from_baker(const wits_baker* baker, const wits_level_options* options, wits_error* error);

/// The baker that a level was made from, or NULL.
const wits_baker* wits_level_baker(const wits_level* level);
