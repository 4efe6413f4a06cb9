// Convex polygons on the ground plane, and the lines that cut them.
#pragma once

#include "geom/lattice.h"

#define WITS_PIECE_CORNERS 32

/// A value that changes evenly over the ground: a height, or the distance from a line.
typedef struct wits_incline {
    double along_x, along_z, at_origin;
} wits_incline;

/// Its corners run anticlockwise from above. It is empty with fewer than three.
typedef struct wits_piece {
    int count;
    wits_offset corners[WITS_PIECE_CORNERS];
} wits_piece;

static inline double wits_incline_at(wits_incline incline, wits_offset spot) {
    return incline.along_x * spot.x + incline.along_z * spot.z + incline.at_origin;
}

static inline wits_incline wits_incline_less(wits_incline a, wits_incline b) {
    return (wits_incline){a.along_x - b.along_x, a.along_z - b.along_z, a.at_origin - b.at_origin};
}

/// The distance from the line where an incline is 0, with the incline's sign. All zero if it is level.
wits_incline wits_incline_to_distance(wits_incline incline);

/// The distance from the line of an edge, which is positive on the inside of its piece.
wits_incline wits_edge_distance(wits_offset from, wits_offset to);

/// Leaves the part where `keep` is 0 or more. That may add one corner, for which there must be room.
void wits_piece_cut(wits_piece* piece, wits_incline keep);

void wits_piece_range(const wits_piece* piece, wits_incline incline, double* least, double* most);
double wits_piece_area(const wits_piece* piece);

/// The length of the diagonal of its box.
double wits_piece_extent(const wits_piece* piece, wits_offset* low, wits_offset* high);

/// The mean of its corners.
wits_offset wits_piece_middle(const wits_piece* piece);
