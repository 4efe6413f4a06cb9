// The fixed-point grid, or lattice, that every vertex lies on, and exact geometric predicates.
//
// A level's lattice step is the smallest power of two for which each lattice point is exactly a float. So a vertex is
// the same point in lattice and in game units, and a polygon that is convex in one is convex in the other.
//
// "Left" and "anticlockwise" mean the direction of turning from x to z. The floor is on the left of every edge.
#pragma once

#include "base/maths.h"
#include "base/memory.h"

/// No coordinate of a level is farther than this many steps from 0.
#define WITS_LATTICE_LIMIT (1 << 23)

typedef struct wits_lattice_point {
    int32_t x, z;
} wits_lattice_point;

/// Both corners are inside.
typedef struct wits_lattice_box {
    wits_lattice_point low, high;
} wits_lattice_box;

typedef struct wits_segment {
    wits_lattice_point from, to;
} wits_segment;

/// The finest step that keeps a coordinate of this size within the limit.
static inline float wits_lattice_step_for(float farthest) {
    float step = 0x1p-45f;
    while (step * WITS_LATTICE_LIMIT < farthest) {
        step *= 2;
    }
    return step;
}

static inline wits_vec2 wits_from_lattice(wits_lattice_point point, float step) {
    return (wits_vec2){(float)point.x * step, (float)point.z * step};
}

/// The nearest lattice point within the limit. `point` may be infinite, but not NaN.
static inline wits_lattice_point wits_to_lattice(wits_vec2 point, float step) {
    double x = wits_clampf(point.x / step, -WITS_LATTICE_LIMIT, WITS_LATTICE_LIMIT);
    double z = wits_clampf(point.z / step, -WITS_LATTICE_LIMIT, WITS_LATTICE_LIMIT);
    // A cast rounds towards 0, which is downwards only for positive numbers.
    return (wits_lattice_point){(int32_t)(x + (WITS_LATTICE_LIMIT + 0.5)) - WITS_LATTICE_LIMIT,
                                (int32_t)(z + (WITS_LATTICE_LIMIT + 0.5)) - WITS_LATTICE_LIMIT};
}

static inline bool wits_lattice_equal(wits_lattice_point a, wits_lattice_point b) {
    return a.x == b.x && a.z == b.z;
}

/// Positive if c is left of the line from a to b, and 0 if it is on it.
static inline int64_t wits_lattice_side(wits_lattice_point a, wits_lattice_point b, wits_lattice_point c) {
    return (int64_t)(b.x - a.x) * (c.z - a.z) - (int64_t)(b.z - a.z) * (c.x - a.x);
}

/// Whether two results of wits_lattice_side are left and right, in either order.
static inline bool wits_are_opposite(int64_t side, int64_t other_side) {
    return (side < 0 && other_side > 0) || (side > 0 && other_side < 0);
}

static inline wits_lattice_box wits_lattice_box_of(wits_lattice_point a, wits_lattice_point b) {
    return (wits_lattice_box){{wits_mini(a.x, b.x), wits_mini(a.z, b.z)}, {wits_maxi(a.x, b.x), wits_maxi(a.z, b.z)}};
}

static inline wits_lattice_box wits_lattice_box_join(wits_lattice_box a, wits_lattice_box b) {
    return (wits_lattice_box){wits_lattice_box_of(a.low, b.low).low, wits_lattice_box_of(a.high, b.high).high};
}

/// What both hold. If that is nothing, its corners are the wrong way round.
static inline wits_lattice_box wits_lattice_box_meet(wits_lattice_box a, wits_lattice_box b) {
    return (wits_lattice_box){wits_lattice_box_of(a.low, b.low).high, wits_lattice_box_of(a.high, b.high).low};
}

static inline wits_lattice_box wits_lattice_box_add(wits_lattice_box box, wits_lattice_point point) {
    return wits_lattice_box_join(box, (wits_lattice_box){point, point});
}

static inline bool wits_lattice_box_holds(wits_lattice_box box, wits_lattice_point point) {
    return point.x >= box.low.x && point.x <= box.high.x && point.z >= box.low.z && point.z <= box.high.z;
}

/// Whether one box lies in another, clear of its sides.
static inline bool wits_lattice_box_is_inside(wits_lattice_box inner, wits_lattice_box outer) {
    return inner.low.x > outer.low.x && inner.high.x < outer.high.x && inner.low.z > outer.low.z &&
           inner.high.z < outer.high.z;
}

static inline wits_lattice_box wits_lattice_box_grow(wits_lattice_box box, int margin) {
    return (wits_lattice_box){{box.low.x - margin, box.low.z - margin}, {box.high.x + margin, box.high.z + margin}};
}

static inline bool wits_lattice_boxes_touch(wits_lattice_box a, wits_lattice_box b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.z <= b.high.z && b.low.z <= a.high.z;
}

/// Holds no point, and leaves a box that it is joined to unchanged.
#define WITS_EMPTY_BOX ((wits_lattice_box){{1 << 29, 1 << 29}, {-(1 << 29), -(1 << 29)}})

/// A vector or a point in doubles, which hold the difference of two floats without rounding.
typedef struct wits_offset {
    double x, z;
} wits_offset;

static inline wits_offset wits_offset_to(wits_vec2 from, wits_vec2 to) {
    return (wits_offset){(double)to.x - (double)from.x, (double)to.z - (double)from.z};
}

/// Use this, and not two casts: GCC 12 at -O2 drops the rounding of a pair of doubles that are then widened again.
static inline wits_vec2 wits_round_point(double x, double z) {
    volatile float rounded_x = (float)x;
    volatile float rounded_z = (float)z;
    return (wits_vec2){rounded_x, rounded_z};
}

/// Positive if b points left of a. Rounding keeps the order of the two products, so the sign is never wrong, and
/// parallel offsets give exactly 0. Between vertices nothing is rounded at all.
static inline double wits_offset_cross(wits_offset a, wits_offset b) {
    return a.x * b.z - a.z * b.x;
}

static inline double wits_offset_dot(wits_offset a, wits_offset b) {
    return a.x * b.x + a.z * b.z;
}

static inline double wits_offset_length(wits_offset offset) {
    return sqrt(wits_offset_dot(offset, offset));
}

static inline double wits_exact_distance(wits_vec2 a, wits_vec2 b) {
    return wits_offset_length(wits_offset_to(a, b));
}

/// Linear interpolation, in doubles.
static inline wits_vec2 wits_point_along(wits_vec2 from, wits_vec2 to, double fraction) {
    wits_offset along = wits_offset_to(from, to);
    return wits_round_point(from.x + along.x * fraction, from.z + along.z * fraction);
}

/// How far along a segment the closest point to `point` is, from 0 to 1.
static inline double wits_nearest_fraction(wits_vec2 from, wits_vec2 to, wits_vec2 point) {
    wits_offset along = wits_offset_to(from, to);
    double fraction = wits_offset_dot(along, wits_offset_to(from, point)) / wits_offset_dot(along, along);
    return fraction > 1 ? 1 : fraction > 0 ? fraction : 0;
}

/// Positive if c is left of the line from a to b, and 0 if it is on it.
static inline double wits_side(wits_vec2 a, wits_vec2 b, wits_vec2 c) {
    return wits_offset_cross(wits_offset_to(a, b), wits_offset_to(a, c));
}

static inline bool wits_same_point(wits_vec2 a, wits_vec2 b) {
    return a.x == b.x && a.z == b.z;
}
