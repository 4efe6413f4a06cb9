// What a baked level's triangles have over and under a point, and across an upright rectangle.
#pragma once

#include <wits/level.h>

#include "bake/geometry.h"

/// The faces that an upright line meets on each side of a point.
typedef struct wits_column {
    float floor;     // The highest face that is turned up, at or under the point, or -INFINITY.
    float gradient;  // Of that face: its rise for each unit along the ground.
    float underside; // The highest face that is turned down, at or under the point, or -INFINITY.
    float ceiling;   // The lowest face that is turned down, over the point, or INFINITY.
    float cover;     // The lowest face that is turned up, over the point, or INFINITY.
    bool is_in_solid;
} wits_column;

wits_column wits_column_through(const wits_level* level, wits_vec3 point);

/// Whether any triangle cuts the upright rectangle that stands on a line, between two heights.
bool wits_geometry_cuts_rectangle(const wits_geometry* geometry, wits_vec2 from, wits_vec2 to, float low, float high);
