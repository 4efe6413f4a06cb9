// Makes a straight line follow the height of a floor that slopes.
#pragma once

#include "nav/mesh.h"

typedef void wits_height_point_fn(void* context, wits_vec3 point);

/// Emits, in order, the points between the two ends that keep an unobstructed line within a fortieth of the headroom of
/// the floor. `at` and its `height` move to the line's end, where its polygon may be unknown. The mesh has a terrain.
void wits_follow_heights(const wits_mesh* mesh, wits_location* at, float* height, wits_vec2 to,
                         wits_height_point_fn* give, void* context);
