// The points, boxes and outlines of the Tiled loader. As in Tiled, x runs right and z runs down.
#pragma once

#include "base/memory.h"

typedef struct wits_tiled_point {
    double x, z;
} wits_tiled_point;

typedef struct wits_tiled_box {
    wits_tiled_point low, high;
} wits_tiled_box;

typedef struct wits_tiled_outline {
    WITS_ARRAY(wits_tiled_point) points;
    bool is_open; // A polyline.
} wits_tiled_outline;

/// The initializer of an array of a box's four corners.
#define WITS_TILED_CORNERS(box)                               \
    {                                                         \
        (box).low, {(box).high.x, (box).low.z}, (box).high, { \
            (box).low.x, (box).high.z                         \
        }                                                     \
    }
