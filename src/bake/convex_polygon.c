// Clipping and measuring convex polygons.
#include "bake/convex_polygon.h"

#include "geom/clip.h"

#include <math.h>

// A corner this near a cut is taken to be on it.
#define ON_THE_CUT 1e-7

wits_plane wits_plane_to_distance(wits_plane plane) {
    double steepness = sqrt(plane.along_x * plane.along_x + plane.along_z * plane.along_z);
    double scale = steepness > 1e-12 ? 1 / steepness : 0;
    return (wits_plane){plane.along_x * scale, plane.along_z * scale, plane.at_origin * scale};
}

wits_plane wits_edge_distance(wits_offset from, wits_offset to) {
    double x = to.z - from.z;
    double z = from.x - to.x;
    return wits_plane_to_distance((wits_plane){x, z, -x * from.x - z * from.z});
}

void wits_convex_clip(const wits_convex_polygon* piece, wits_plane keep, wits_convex_polygon* kept) {
    kept->count = wits_clip_flat(piece->corners, piece->count, (wits_offset){keep.along_x, keep.along_z},
                                 -keep.at_origin, ON_THE_CUT, kept->corners, WITS_COUNT_OF(kept->corners));
}

void wits_convex_range(const wits_convex_polygon* piece, wits_plane plane, double* least, double* most) {
    *least = INFINITY;
    *most = -INFINITY;
    for (int i = 0; i < piece->count; i++) {
        double value = wits_plane_at(plane, piece->corners[i]);
        *least = value < *least ? value : *least;
        *most = value > *most ? value : *most;
    }
}

double wits_convex_area(const wits_convex_polygon* piece) {
    const wits_offset* c = piece->corners;
    double twice = 0;
    for (int i = 2; i < piece->count; i++) {
        twice += (c[i - 1].z - c[0].z) * (c[i].x - c[0].x) - (c[i - 1].x - c[0].x) * (c[i].z - c[0].z);
    }
    return twice / 2;
}

double wits_convex_extent(const wits_convex_polygon* piece, wits_offset* low, wits_offset* high) {
    wits_convex_range(piece, (wits_plane){1, 0, 0}, &low->x, &high->x);
    wits_convex_range(piece, (wits_plane){0, 1, 0}, &low->z, &high->z);
    return hypot(high->x - low->x, high->z - low->z);
}

wits_offset wits_convex_middle(const wits_convex_polygon* piece) {
    wits_offset sum = {0, 0};
    for (int i = 0; i < piece->count; i++) {
        sum = (wits_offset){sum.x + piece->corners[i].x, sum.z + piece->corners[i].z};
    }
    return (wits_offset){sum.x / piece->count, sum.z / piece->count};
}
