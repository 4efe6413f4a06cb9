// A game's shapes, checked and turned into outlines that never cross.
#pragma once

#include <wits/level.h>

#include "geom/classify_faces.h"

/// `what` names it in the message, as in "an obstacle".
wits_status wits_check_shape(const wits_shape* shape, const char* what, wits_error* error);

/// Each is named by `what` and its number, as in "wall 3".
wits_status wits_check_shapes(const wits_shape* shapes, int count, const char* what, wits_error* error);

/// Widens a box on the ground to hold a shape.
void wits_shape_bounds(const wits_shape* shape, wits_vec2* low, wits_vec2* high);

/// Appends the outlines of the union of some shapes: as floor, or as a wall with the floor outside it. Whatever lies
/// far beyond any level on this lattice is clipped off.
bool wits_outline_shapes(wits_face_classifier* classifier, const wits_shape* shapes, int count, float step,
                         bool is_floor, wits_outlines* outlines);
