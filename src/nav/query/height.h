// Makes a straight line follow the height of a floor that slopes.
#pragma once

#include "nav/mesh.h"

typedef void wits_height_point_fn(void* context, wits_vec3 point);

/// Emits, in order, the points between the two ends that keep an unobstructed line within a fortieth of the headroom of
/// the floor. Returns the location at the line's end. On a flat level it emits none, and does not find the polygon.
wits_location wits_follow_heights(const wits_mesh* mesh, wits_location from, wits_vec2 to, wits_height_point_fn* give,
                                  void* context);
