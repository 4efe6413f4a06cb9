// A level of triangles and an agent, to be baked and judged. The judges use nothing of the baker's.
#pragma once

#include "support/nav/solids.h"

#include "base/random.h"

#include <wits/nav.h>

#include <math.h>

enum {
    MOST_PIECES = 160
};

/// A convex piece of a level. Its corners end where the next piece's begin.
typedef struct level_piece {
    int end;
    bool has_volume, is_closed;
} level_piece;

typedef struct bake_trial {
    solids shape;
    level_piece pieces[MOST_PIECES];
    int piece_count;
    float radius, height, climb, slope, patch_size;
} bake_trial;

/// Storeys, walls, steps, ramps and stairs, of any size, turned by any angle, and often far from the origin.
bake_trial random_trial(wits_random* random);

/// A copy, to be released by itself.
bake_trial trial_without(const bake_trial* trial, int piece);

/// With the default agent and no triangles.
bake_trial usual_trial(void);

/// Makes a piece of the triangles since the last.
void end_piece(bake_trial* trial, bool has_volume, bool is_closed);

/// Turns the triangles from `first` on about the origin, and then moves them.
void place_corners(solids* shape, int first, float angle, wits_vec3 offset);
wits_vec3 placed_point(wits_vec3 point, float angle, wits_vec3 offset);

wits_level* bake_the_trial(const bake_trial* trial);

/// The widest crack that is crossed.
static inline double widest_crack(const bake_trial* trial) {
    return fminf(trial->radius / 4, trial->height / 20);
}

// Geometry for the judges, by brute force.

typedef struct point3 {
    double x, y, z;
} point3;

/// A convex polygon, with room for a triangle that has been cut four times.
typedef struct facet {
    point3 corners[8];
    int count;
} facet;

facet facet_of(const wits_vec3* corners);

/// The part whose coordinate on an axis (0 for x, 1 for y, 2 for z) is between two values.
facet facet_between(const facet* whole, int axis, double low, double high);

void facet_bounds(const facet* shape, point3* low, point3* high);

/// The y of a triangle's unit normal.
double upness_of(const facet* triangle);

/// The height of a triangle at a point's x and z, or NaN if it does not lie over or under that.
double height_on(const facet* triangle, point3 point);

/// Whether a point is deeper than `depth` in a closed piece, or in any piece that has volume.
bool is_in_piece(const bake_trial* trial, point3 point, double depth, bool only_closed);
