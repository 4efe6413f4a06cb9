// Levels of triangles, put together from a few solids.
#pragma once

#include "support/support.h"

#include <wits/bake.h>

/// Empty when zeroed.
typedef struct solids {
    wits_vec3* corners;
    int count;
} solids;

static inline wits_vec3 xyz(float x, float y, float z) {
    return (wits_vec3){x, y, z};
}

void add_triangle(solids* self, wits_vec3 a, wits_vec3 b, wits_vec3 c);
void add_quad(solids* self, wits_vec3 a, wits_vec3 b, wits_vec3 c, wits_vec3 d);

/// A face with no thickness, which rises along x from the height of `low` to that of `high`.
void add_slope(solids* self, wits_vec3 low, wits_vec3 high);
void add_box(solids* self, wits_vec3 low, wits_vec3 high);

/// Boxes that rise along x.
void add_stairs(solids* self, wits_vec3 low, wits_vec3 high, int steps);

/// A ramp between two circles about the origin. It starts along x, and turns towards z.
void add_spiral(solids* self, float inner, float outer, float rise_a_turn, int turns);

/// Floors of 20 by 10 at heights 0 and 3. The upper one covers x from 0 to 10, and a ramp along z = 0 to 3 comes down
/// from it to x = 17.
solids two_storeys(void);

wits_triangles triangles_of(const solids* self);

/// Writes them as an .obj in the test's own folder, and returns its name.
const char* write_solids(const solids* self, const char* name);

void solids_release(solids* self);

/// The highest face that is turned up, at a point's x and z and no higher than it. -INFINITY if there is none.
float face_under(const wits_vec3* corners, int count, wits_vec3 point);
