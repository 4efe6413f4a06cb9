// A camera that looks at a point, with y up.
#pragma once

#include "common/pick.h"

typedef struct point {
    float x, y;
} point;

typedef struct camera {
    wits_vec3 eye, target;
    float view;   ///< Radians from top to bottom at 16:9 and wider. A narrower window sees as much from side to side.
    point screen; ///< Its size, in the units of ui.h. The window sets this.
} camera;

/// Projection times view, by columns.
void camera_matrix(const camera* self, float matrix[4][4]);

/// The length at the target that takes one unit of the screen.
float camera_unit_length(const camera* self);

/// Slides it sideways and up, so that its target is seen so far from the middle of the screen.
void camera_shift(camera* self, point shift);

ray camera_ray(const camera* self, point on_screen);
point camera_project(const camera* self, wits_vec3 position);
