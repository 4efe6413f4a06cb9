// Convex polygons on the ground plane, and the lines that clip them.
#pragma once

#include "geom/lattice.h"

#define WITS_CONVEX_CORNERS 32

/// A linear function of x and z: a height, or the signed distance from a line.
typedef struct wits_plane {
    double along_x, along_z, at_origin;
} wits_plane;

/// Its corners run anticlockwise from above. It is empty with fewer than three.
typedef struct wits_convex_polygon {
    int count;
    wits_offset corners[WITS_CONVEX_CORNERS];
} wits_convex_polygon;

static inline double wits_plane_at(wits_plane plane, wits_offset point) {
    return plane.along_x * point.x + plane.along_z * point.z + plane.at_origin;
}

static inline wits_plane wits_plane_minus(wits_plane a, wits_plane b) {
    return (wits_plane){a.along_x - b.along_x, a.along_z - b.along_z, a.at_origin - b.at_origin};
}

/// The signed distance from the line where a plane is 0, with the plane's sign. All zero if the plane is horizontal.
wits_plane wits_plane_to_distance(wits_plane plane);

/// The signed distance from an edge's line, which is positive inside the edge's polygon.
wits_plane wits_edge_distance(wits_offset from, wits_offset to);

/// Fills `kept` with the part where `keep` is 0 or more. That may add one corner, for which there must be room.
void wits_convex_clip(const wits_convex_polygon* piece, wits_plane keep, wits_convex_polygon* kept);

void wits_convex_range(const wits_convex_polygon* piece, wits_plane plane, double* least, double* most);
double wits_convex_area(const wits_convex_polygon* piece);

/// Finds the bounding box, and returns the length of its diagonal.
double wits_convex_extent(const wits_convex_polygon* piece, wits_offset* low, wits_offset* high);

/// The mean of its corners.
wits_offset wits_convex_middle(const wits_convex_polygon* piece);
