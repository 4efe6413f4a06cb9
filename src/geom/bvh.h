// A bounding volume hierarchy: finds the boxes that touch a box, or that a segment passes through.
#pragma once

#include "base/maths.h"
#include "base/sort.h"

/// Axis-aligned, with both corners inside.
typedef struct wits_aabb {
    wits_vec3 low, high;
} wits_aabb;

/// Holds no point, and leaves a box that it is joined to unchanged.
#define WITS_EMPTY_AABB ((wits_aabb){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline wits_aabb wits_aabb_join(wits_aabb a, wits_aabb b) {
    return (wits_aabb){{wits_minf(a.low.x, b.low.x), wits_minf(a.low.y, b.low.y), wits_minf(a.low.z, b.low.z)},
                       {wits_maxf(a.high.x, b.high.x), wits_maxf(a.high.y, b.high.y), wits_maxf(a.high.z, b.high.z)}};
}

static inline wits_aabb wits_aabb_add(wits_aabb box, wits_vec3 point) {
    return wits_aabb_join(box, (wits_aabb){point, point});
}

static inline wits_aabb wits_aabb_of_segment(wits_vec3 from, wits_vec3 to) {
    return wits_aabb_add((wits_aabb){from, from}, to);
}

static inline wits_aabb wits_aabb_of_triangle(const wits_vec3 corners[3]) {
    return wits_aabb_add(wits_aabb_of_segment(corners[0], corners[1]), corners[2]);
}

static inline bool wits_aabbs_touch(const wits_aabb* a, const wits_aabb* b) {
    return (a->low.x <= b->high.x) & (b->low.x <= a->high.x) & (a->low.z <= b->high.z) & (b->low.z <= a->high.z) &
           (a->low.y <= b->high.y) & (b->low.y <= a->high.y);
}

enum {
    WITS_BVH_WIDTH = 8,
    // A tree has at most 62 levels, at each of which a traversal stacks the siblings.
    WITS_BVH_STACK_SIZE = (WITS_BVH_WIDTH - 1) * 62 + 1,
};

/// Covers the three roundings of the fraction at which a ray meets a box (Ize 2013, "Robust BVH ray traversal").
#define WITS_BVH_ROUNDING 1.000001f

/// Up to eight children, whose boxes are stored by axis so that they are tested together.
typedef struct wits_bvh_node {
    float low[3][WITS_BVH_WIDTH], high[3][WITS_BVH_WIDTH];
    int children[WITS_BVH_WIDTH];
    uint8_t branches, leaves; // A bit for each child that is a node, and for each that is the index of a box.
} wits_bvh_node;

/// Empty when zeroed. It may be built again, and then reuses its memory.
typedef struct wits_bvh {
    WITS_ARRAY(wits_bvh_node) nodes; // The root is the first.
} wits_bvh;

typedef WITS_ARRAY(int) wits_indexes;

/// The boxes are finite, and are not kept. False if there is no memory.
bool wits_bvh_build(wits_bvh* bvh, const wits_allocator* allocator, const wits_aabb* boxes, int count);

void wits_bvh_release(wits_bvh* bvh, const wits_allocator* allocator);

/// Appends the index of each box that touches `box`. False if there is no memory.
bool wits_bvh_query(const wits_bvh* bvh, wits_aabb box, const wits_allocator* allocator, wits_indexes* found);

/// The same with no memory. It visits the boxes until `visit` returns false.
void wits_bvh_visit(const wits_bvh* bvh, wits_aabb box, bool (*visit)(void* context, int index), void* context);

/// Returns the fraction of the segment beyond which no more boxes are wanted. Below 0 ends the cast.
typedef double wits_bvh_cast_fn(void* context, int index);

/// Visits each box that comes within `margin` of a segment along each axis, and perhaps a few that rounding lets in.
void wits_bvh_cast(const wits_bvh* bvh, wits_vec3 from, wits_vec3 to, float margin, wits_bvh_cast_fn* visit,
                   void* context);
