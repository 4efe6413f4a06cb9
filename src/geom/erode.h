// Polygon offsetting: moves outlines into the floor by an agent's radius.
#pragma once

#include "geom/outlines.h"

/// Appends closed loops of edges, which copy their other fields from `style`. The winding number is at least 1 at
/// exactly the points that are `radius` steps clear of every wall. The loops may cross themselves and each other. Each
/// edge depends on only three edges of an outline.
bool wits_erode(const wits_outlines* outlines, int radius, wits_boundary_edge style, const wits_allocator* allocator,
                wits_boundary_edges* boundaries);

/// No eroded edge lies farther than this from its outline, even after snap rounding.
static inline int wits_erosion_margin(int radius) {
    return radius + radius / 8 + 4;
}
