// Convex polygons on the ground plane, in doubles, with their corners anticlockwise. Two corners make a segment.
#pragma once

#include "geom/clip.h"

typedef struct wits_convex {
    const wits_offset* corners;
    int count;
} wits_convex;

typedef struct wits_rect {
    wits_offset low, high;
} wits_rect;

/// Holds no point, and leaves a rectangle that it is joined to unchanged.
#define WITS_EMPTY_RECT ((wits_rect){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

/// The points where dot(point, normal) >= least. The normal has length 1.
typedef struct wits_half_plane {
    wits_offset normal;
    double least;
} wits_half_plane;

/// A closed range of numbers, which is empty if `low` is above `high`.
typedef struct wits_interval {
    double low, high;
} wits_interval;

#define WITS_EMPTY_INTERVAL ((wits_interval){INFINITY, -INFINITY})

static inline double wits_mind(double a, double b) {
    return a < b ? a : b;
}

static inline double wits_maxd(double a, double b) {
    return a > b ? a : b;
}

static inline wits_interval wits_interval_add(wits_interval range, double value) {
    return (wits_interval){wits_mind(range.low, value), wits_maxd(range.high, value)};
}

/// In order of their starts. They may overlap.
typedef WITS_ARRAY(wits_interval) wits_intervals;

/// False if there is no memory.
bool wits_insert_interval(wits_intervals* intervals, const wits_allocator* allocator, wits_interval range);

/// Narrows a range of t to where `start + t * rate` is at least 0.
static inline wits_interval wits_interval_where(wits_interval range, double start, double rate) {
    if (rate == 0) {
        return start >= 0 ? range : WITS_EMPTY_INTERVAL;
    }
    double root = -start / rate;
    return rate > 0 ? (wits_interval){wits_maxd(range.low, root), range.high}
                    : (wits_interval){range.low, wits_mind(range.high, root)};
}

static inline wits_offset wits_offset_sub(wits_offset a, wits_offset b) {
    return (wits_offset){a.x - b.x, a.z - b.z};
}

static inline wits_offset wits_offset_along(wits_offset from, wits_offset direction, double distance) {
    return (wits_offset){from.x + direction.x * distance, from.z + direction.z * distance};
}

static inline double wits_offset_gap_squared(wits_offset a, wits_offset b) {
    return wits_offset_dot(wits_offset_sub(a, b), wits_offset_sub(a, b));
}

static inline wits_rect wits_rect_join(wits_rect a, wits_rect b) {
    return (wits_rect){{wits_mind(a.low.x, b.low.x), wits_mind(a.low.z, b.low.z)},
                       {wits_maxd(a.high.x, b.high.x), wits_maxd(a.high.z, b.high.z)}};
}

/// The intersection, whose `low` is past its `high` if there is none.
static inline wits_rect wits_rect_meet(wits_rect a, wits_rect b) {
    return (wits_rect){{wits_maxd(a.low.x, b.low.x), wits_maxd(a.low.z, b.low.z)},
                       {wits_mind(a.high.x, b.high.x), wits_mind(a.high.z, b.high.z)}};
}

static inline wits_rect wits_rect_grow(wits_rect rect, double margin) {
    return (wits_rect){{rect.low.x - margin, rect.low.z - margin}, {rect.high.x + margin, rect.high.z + margin}};
}

static inline bool wits_rects_touch(wits_rect a, wits_rect b) {
    return (a.low.x <= b.high.x) & (b.low.x <= a.high.x) & (a.low.z <= b.high.z) & (b.low.z <= a.high.z);
}

static inline bool wits_rect_holds(wits_rect outer, wits_rect inner) {
    return inner.low.x >= outer.low.x && inner.low.z >= outer.low.z && inner.high.x <= outer.high.x &&
           inner.high.z <= outer.high.z;
}

static inline double wits_rect_longer_side(wits_rect rect) {
    return wits_maxd(rect.high.x - rect.low.x, rect.high.z - rect.low.z);
}

static inline double wits_rect_shorter_side(wits_rect rect) {
    return wits_mind(rect.high.x - rect.low.x, rect.high.z - rect.low.z);
}

static inline wits_rect wits_convex_rect(wits_convex polygon) {
    wits_rect rect = WITS_EMPTY_RECT;
    for (int i = 0; i < polygon.count; i++) {
        rect = wits_rect_join(rect, (wits_rect){polygon.corners[i], polygon.corners[i]});
    }
    return rect;
}

static inline wits_half_plane wits_left_of(wits_offset from, wits_offset to) {
    wits_offset along = wits_offset_sub(to, from);
    double scale = 1 / wits_offset_length(along);
    wits_offset normal = {-along.z * scale, along.x * scale};
    return (wits_half_plane){normal, wits_offset_dot(normal, from)};
}

static inline wits_half_plane wits_other_half(wits_half_plane half) {
    return (wits_half_plane){{-half.normal.x, -half.normal.z}, -half.least};
}

/// How far into a half plane a polygon's corners are.
static inline wits_interval wits_convex_depths(wits_convex polygon, wits_half_plane half) {
    wits_interval depths = WITS_EMPTY_INTERVAL;
    for (int i = 0; i < polygon.count; i++) {
        depths = wits_interval_add(depths, wits_offset_dot(polygon.corners[i], half.normal) - half.least);
    }
    return depths;
}

/// Keeps the part in a half plane. `kept` has room for two more corners than the polygon has.
static inline int wits_convex_clip(wits_convex polygon, wits_half_plane half, double tolerance, wits_offset* kept) {
    return wits_clip_flat(polygon.corners, polygon.count, half.normal, half.least, tolerance, kept, polygon.count + 2);
}

/// Negative if the corners run clockwise.
static inline double wits_convex_area(wits_convex polygon) {
    double twice = 0;
    for (int i = 2; i < polygon.count; i++) {
        twice += wits_offset_cross(wits_offset_sub(polygon.corners[i - 1], polygon.corners[0]),
                                   wits_offset_sub(polygon.corners[i], polygon.corners[0]));
    }
    return twice / 2;
}

/// At least half of the polygon's true width, and at most one and a half times it.
double wits_convex_width(wits_convex polygon);

/// A point inside, which avoids the diagonals and middles that other edges tend to run through.
wits_offset wits_convex_inner_point(wits_convex polygon);

/// Whether `other` is outside one of a polygon's edges, or at most `depth` inside it. A negative depth asks for a gap.
static inline bool wits_convex_excludes(wits_convex polygon, wits_convex other, double depth) {
    for (int from = polygon.count - 1, to = 0; to < polygon.count; from = to++) {
        wits_offset along = wits_offset_sub(polygon.corners[to], polygon.corners[from]);
        // The Manhattan length saves a square root, and only makes the depth up to 1.42 times as large.
        double most = wits_offset_cross(along, polygon.corners[from]) + depth * (fabs(along.x) + fabs(along.z));
        bool is_outside = true;
        for (int i = 0; i < other.count; i++) {
            is_outside &= wits_offset_cross(along, other.corners[i]) <= most;
        }
        if (is_outside) {
            return true;
        }
    }
    return false;
}

/// By the separating axis theorem. They must overlap by more than `depth`.
static inline bool wits_convexes_overlap(wits_convex a, wits_convex b, double depth) {
    return !wits_convex_excludes(a, b, depth) && !wits_convex_excludes(b, a, depth);
}

/// The most corners of a polygon that wits_convex_clip_to_rect takes, and of what it gives.
#define WITS_CONVEX_CORNERS 12
#define WITS_CLIPPED_CORNERS (WITS_CONVEX_CORNERS + 10)

int wits_convex_clip_to_rect(wits_convex polygon, wits_rect rect, double tolerance,
                             wits_offset kept[WITS_CLIPPED_CORNERS]);

/// The fractions of a segment between which it is in a rectangle.
wits_interval wits_segment_in_rect(wits_offset from, wits_offset to, wits_rect rect);

double wits_segment_gap_squared(wits_offset from, wits_offset to, wits_offset point);
