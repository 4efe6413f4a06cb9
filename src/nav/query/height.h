// Lays a straight line on a floor that slopes.
#pragma once

#include "nav/mesh.h"

typedef void wits_height_point_fn(void* context, wits_vec3 point);

/// Gives the points between the two ends that keep a clear line within a fortieth of the headroom of the floor, in
/// order, and returns the location at its end. On a flat level there are none, and the polygon is not found.
wits_location wits_follow_heights(const wits_mesh* mesh, wits_location from, wits_vec2 to, wits_height_point_fn* give,
                                  void* context);
