#include "bake/convex_polygon.h"

#include <math.h>
#include <string.h>

// A corner this near a cut is taken to be on it.
#define ON_THE_CUT 1e-7

wits_incline wits_incline_to_distance(wits_incline incline) {
    double steepness = sqrt(incline.along_x * incline.along_x + incline.along_z * incline.along_z);
    double scale = steepness > 1e-12 ? 1 / steepness : 0;
    return (wits_incline){incline.along_x * scale, incline.along_z * scale, incline.at_origin * scale};
}

wits_incline wits_edge_distance(wits_spot from, wits_spot to) {
    double x = to.z - from.z;
    double z = from.x - to.x;
    return wits_incline_to_distance((wits_incline){x, z, -x * from.x - z * from.z});
}

void wits_piece_cut(wits_piece* piece, wits_incline keep) {
    wits_spot kept[2 * WITS_PIECE_CORNERS];
    int count = 0;
    for (int i = 0; i < piece->count; i++) {
        wits_spot a = piece->corners[i];
        wits_spot b = piece->corners[i + 1 < piece->count ? i + 1 : 0];
        double at_a = wits_incline_at(keep, a);
        double at_b = wits_incline_at(keep, b);
        if (at_a >= -ON_THE_CUT) {
            kept[count++] = a;
        }
        if ((at_a > ON_THE_CUT && at_b < -ON_THE_CUT) || (at_a < -ON_THE_CUT && at_b > ON_THE_CUT)) {
            double share = at_a / (at_a - at_b);
            kept[count++] = (wits_spot){a.x + share * (b.x - a.x), a.z + share * (b.z - a.z)};
        }
    }
    piece->count = count < WITS_PIECE_CORNERS ? count : WITS_PIECE_CORNERS;
    memcpy(piece->corners, kept, (size_t)piece->count * sizeof kept[0]);
}

void wits_piece_range(const wits_piece* piece, wits_incline incline, double* least, double* most) {
    *least = INFINITY;
    *most = -INFINITY;
    for (int i = 0; i < piece->count; i++) {
        double value = wits_incline_at(incline, piece->corners[i]);
        *least = value < *least ? value : *least;
        *most = value > *most ? value : *most;
    }
}

double wits_piece_area(const wits_piece* piece) {
    const wits_spot* c = piece->corners;
    double twice = 0;
    for (int i = 2; i < piece->count; i++) {
        twice += (c[i - 1].z - c[0].z) * (c[i].x - c[0].x) - (c[i - 1].x - c[0].x) * (c[i].z - c[0].z);
    }
    return twice / 2;
}

double wits_piece_extent(const wits_piece* piece, wits_spot* low, wits_spot* high) {
    wits_piece_range(piece, (wits_incline){1, 0, 0}, &low->x, &high->x);
    wits_piece_range(piece, (wits_incline){0, 1, 0}, &low->z, &high->z);
    return hypot(high->x - low->x, high->z - low->z);
}

wits_spot wits_piece_middle(const wits_piece* piece) {
    wits_spot sum = {0, 0};
    for (int i = 0; i < piece->count; i++) {
        sum = (wits_spot){sum.x + piece->corners[i].x, sum.z + piece->corners[i].z};
    }
    return (wits_spot){sum.x / piece->count, sum.z / piece->count};
}
