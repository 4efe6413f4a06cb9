// Closed loops on the lattice, and the boundary edges that meshes are cut along.
//
// Floors that lie above each other are on different layers, each of which is flat when seen from above. A flat level
// has only layer 0.
#pragma once

#include "base/hash.h"
#include "geom/lattice.h"

#define WITS_NO_LAYER (-1)

/// Closed loops, with the floor on their left. Empty when zeroed.
typedef struct wits_outlines {
    WITS_ARRAY(wits_lattice_point) points;
    WITS_ARRAY(int) ends; // For each loop, one past its last point.
} wits_outlines;

static inline void wits_outlines_release(wits_outlines* outlines, const wits_allocator* allocator) {
    wits_release(allocator, outlines->points.items);
    wits_release(allocator, outlines->ends.items);
    *outlines = (wits_outlines){0};
}

/// The edge that starts at a point. `loop` starts as 0, and follows the points as they rise one by one.
static inline wits_segment wits_next_loop_edge(const wits_outlines* outlines, int point, int* loop) {
    *loop += point == outlines->ends.items[*loop];
    int first = *loop > 0 ? outlines->ends.items[*loop - 1] : 0;
    int next = point + 1 < outlines->ends.items[*loop] ? point + 1 : first;
    return (wits_segment){outlines->points.items[point], outlines->points.items[next]};
}

static inline wits_lattice_box wits_outlines_box(const wits_outlines* outlines) {
    wits_lattice_box box = WITS_EMPTY_BOX;
    for (int i = 0; i < outlines->points.count; i++) {
        box = wits_lattice_box_add(box, outlines->points.items[i]);
    }
    return box;
}

static inline uint64_t wits_outlines_hash(const wits_outlines* outlines, uint64_t hash) {
    for (int i = 0; i < outlines->points.count; i++) {
        hash = wits_hash_int(wits_hash_int(hash, outlines->points.items[i].x), outlines->points.items[i].z);
    }
    for (int i = 0; i < outlines->ends.count; i++) {
        hash = wits_hash_int(hash, outlines->ends.items[i]);
    }
    return hash;
}

/// An edge of a closed loop. The winding number of its region is one higher on its left than on its right.
typedef struct wits_boundary_edge {
    wits_segment segment;
    int region;
    int16_t layer;  // WITS_NO_LAYER means every layer.
    int16_t beyond; // WITS_NO_LAYER at a wall. See also bake/baked_tile.h.
} wits_boundary_edge;

typedef WITS_ARRAY(wits_boundary_edge) wits_boundary_edges;

static inline bool wits_boundary_edge_is_on(const wits_boundary_edge* boundary, int layer) {
    return boundary->layer == layer || boundary->layer == WITS_NO_LAYER;
}

static inline uint64_t wits_boundary_edge_hash(const wits_boundary_edge* boundary, uint64_t hash) {
    hash = wits_hash_int(wits_hash_int(hash, boundary->segment.from.x), boundary->segment.from.z);
    hash = wits_hash_int(wits_hash_int(hash, boundary->segment.to.x), boundary->segment.to.z);
    return wits_hash_int(hash, 2 * boundary->layer + (boundary->beyond == WITS_NO_LAYER));
}

static inline wits_lattice_box wits_boundary_edge_box(const wits_boundary_edge* boundary) {
    return wits_lattice_box_of(boundary->segment.from, boundary->segment.to);
}

// Whether a point is left of a line after a symbolic perturbation: a tiny step along x, and a far smaller one along z.
// A `sign` of -1 reverses the steps.
static inline bool wits_is_left_if_nudged(wits_segment line, wits_lattice_point point, int sign) {
    int64_t side = wits_lattice_side(line.from, line.to, point);
    int64_t nudge = line.to.z != line.from.z ? line.from.z - line.to.z : line.to.x - line.from.x;
    return (side ? side : sign * nudge) > 0;
}

/// How much a segment adds to the winding number between the two ends of a line. A point that is on a segment is always
/// perturbed in the same direction, so the sum is the same by any route.
static inline int wits_winding_change(wits_segment segment, wits_segment line) {
    bool ends_left = wits_is_left_if_nudged(segment, line.to, 1);
    if (ends_left == wits_is_left_if_nudged(segment, line.from, 1) ||
        wits_is_left_if_nudged(line, segment.from, -1) == wits_is_left_if_nudged(line, segment.to, -1)) {
        return 0;
    }
    return ends_left ? 1 : -1;
}

/// A line to a point from outside every loop.
static inline wits_segment wits_ray_from_outside(wits_lattice_point point) {
    return (wits_segment){{-32 * WITS_LATTICE_LIMIT, point.z}, point};
}
