// Whether a point is inside a solid, by the winding number of a ray that goes straight up from it. Bakes and queries
// share this, so that they agree on where there is floor.
#pragma once

#include "geom/lattice.h"

/// A point on an edge is on the same side of it for both triangles that share the edge.
static inline int wits_side_of_shared_edge(wits_offset from, wits_offset to) {
    double side = wits_offset_cross(from, to);
    side = side != 0 ? side : from.z != to.z ? from.z - to.z : to.x - from.x;
    return (side > 0) - (side < 0);
}

/// 1 if an upright line meets a triangle that is turned up, -1 if one that is turned down, and 0 if it misses. `a`, `b`
/// and `c` run from the line to the corners.
static inline int wits_cross_vertically(wits_offset a, wits_offset b, wits_offset c, const wits_vec3 corners[3],
                                        double* height) {
    int side = wits_side_of_shared_edge(a, b);
    if (side == 0 || side != wits_side_of_shared_edge(b, c) || side != wits_side_of_shared_edge(c, a)) {
        return 0;
    }
    double u = wits_offset_cross(b, c);
    double v = wits_offset_cross(c, a);
    double w = wits_offset_cross(a, b);
    *height = (u * corners[0].y + v * corners[1].y + w * corners[2].y) / (u + v + w);
    return -side;
}

typedef struct wits_winding {
    int closed;     // Of the shells that are closed.
    int bottomless; // Of those that have no hole over the ray's start.
} wits_winding;

/// Counts a crossing over `start`. `rim` is the triangle's, as in wits_soup.
static inline void wits_winding_add(wits_winding* winding, int crossing, float rim, double start) {
    winding->closed += rim == -INFINITY ? crossing : 0;
    winding->bottomless += rim <= start ? crossing : 0;
}

/// Terrain with a level border is a bottomless shell too, but a room under its hills has a ceiling.
static inline bool wits_winding_is_inside(wits_winding winding, double lowest_top, double lowest_ceiling) {
    return winding.closed > 0 || (winding.bottomless > 0 && lowest_top < lowest_ceiling);
}
