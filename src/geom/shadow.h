// The shadow volume of a convex face: all that it hides from an eye.
#pragma once

#include "base/maths.h"

/// The normal has any length.
typedef struct wits_bounding_plane {
    double x, y, z, offset;
} wits_bounding_plane;

static inline double wits_side_of_plane(wits_bounding_plane plane, wits_vec3 point) {
    return plane.x * point.x + plane.y * point.y + plane.z * point.z - plane.offset;
}

static inline wits_bounding_plane wits_plane_of_points(wits_vec3 a, wits_vec3 b, wits_vec3 c) {
    double u[] = {(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z};
    double v[] = {(double)c.x - a.x, (double)c.y - a.y, (double)c.z - a.z};
    wits_bounding_plane plane = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0], 0};
    plane.offset = wits_side_of_plane(plane, a);
    return plane;
}

/// Its planes face inwards.
typedef struct wits_shadow {
    wits_bounding_plane planes[5];
    int count;
} wits_shadow;

/// The face has 3 or 4 corners, in order.
static inline wits_shadow wits_shadow_of(const wits_vec3* face, int corner_count, wits_vec3 eye) {
    wits_shadow shadow = {{wits_plane_of_points(face[0], face[1], face[2])}, corner_count + 1};
    bool is_reversed = wits_side_of_plane(shadow.planes[0], eye) > 0;
    if (is_reversed) {
        shadow.planes[0] = wits_plane_of_points(face[0], face[2], face[1]);
    }
    for (int i = 0; i < corner_count; i++) {
        wits_vec3 next = face[i + 1 < corner_count ? i + 1 : 0];
        shadow.planes[i + 1] =
            is_reversed ? wits_plane_of_points(eye, next, face[i]) : wits_plane_of_points(eye, face[i], next);
    }
    return shadow;
}

/// Whether all of a box is strictly inside.
static inline bool wits_shadow_holds(const wits_shadow* shadow, wits_vec3 low, wits_vec3 high) {
    for (const wits_bounding_plane* plane = shadow->planes; plane < shadow->planes + shadow->count; plane++) {
        wits_vec3 nearest = {plane->x > 0 ? low.x : high.x, plane->y > 0 ? low.y : high.y,
                             plane->z > 0 ? low.z : high.z};
        if (!(wits_side_of_plane(*plane, nearest) > 0)) {
            return false;
        }
    }
    return true;
}
