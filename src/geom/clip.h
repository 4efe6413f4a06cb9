// Polygon clipping (Sutherland and Hodgman 1974).
#pragma once

#include "geom/lattice.h"

/// A corner of a polygon that is being clipped. Its height is interpolated.
typedef struct wits_clip_point {
    wits_offset at;
    double y;
} wits_clip_point;

static inline wits_clip_point wits_clip_point_at(wits_vec3 point) {
    return (wits_clip_point){{point.x, point.z}, point.y};
}

/// The points where dot(point, normal) + y * up >= least.
typedef struct wits_half_space {
    wits_offset normal;
    double up, least;
} wits_half_space;

static inline double wits_half_space_depth(wits_half_space half, wits_clip_point point) {
    return wits_offset_dot(point.at, half.normal) + point.y * half.up - half.least;
}

/// Keeps the part where dot(point, normal) >= least, and returns its number of corners. That is at most 1.5 times
/// `count`, and for a convex polygon `count + 1`, rounding aside. Any beyond `room` are dropped.
int wits_clip(const wits_clip_point* corners, int count, wits_offset normal, double least, wits_clip_point* kept,
              int room);

int wits_clip_to_half_space(const wits_clip_point* corners, int count, wits_half_space keep, wits_clip_point* kept,
                            int room);

/// The same for a polygon without heights. A corner within `tolerance` of the line counts as on it.
int wits_clip_flat(const wits_offset* corners, int count, wits_offset normal, double least, double tolerance,
                   wits_offset* kept, int room);

/// Like wits_clip, for the part on the left of a line.
int wits_clip_to_left(const wits_clip_point* corners, int count, wits_vec2 from, wits_vec2 to, wits_clip_point* kept,
                      int room);

/// Keeps the part in a box, in place. `spare` has as much room as `corners`.
int wits_clip_to_box(wits_clip_point* corners, int count, wits_offset low, wits_offset high, wits_clip_point* spare,
                     int room);

/// The same between two heights.
int wits_clip_to_heights(wits_clip_point* corners, int count, double low, double high, wits_clip_point* spare,
                         int room);
