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

/// From any two opposite corners.
static inline wits_tiled_box wits_tiled_box_between(wits_tiled_point a, wits_tiled_point b) {
    return (wits_tiled_box){{a.x < b.x ? a.x : b.x, a.z < b.z ? a.z : b.z},
                            {a.x < b.x ? b.x : a.x, a.z < b.z ? b.z : a.z}};
}

/// The initializer of an array of a box's four corners.
#define WITS_TILED_CORNERS(box)                               \
    {                                                         \
        (box).low, {(box).high.x, (box).low.z}, (box).high, { \
            (box).low.x, (box).high.z                         \
        }                                                     \
    }
