// Moves outlines into the floor by a radius.
#pragma once

#include "geom/outlines.h"

/// Appends closed loops, as strokes like `style`, that wind at least once round just the points that are `radius` steps
/// clear of every wall. They may cross themselves and each other. Each depends only on three edges of an outline.
bool wits_erode(const wits_outlines* outlines, int radius, wits_boundary_edge style, const wits_allocator* allocator,
                wits_boundary_edges* boundaries);

/// No stroke lies farther than this from its outline, even once it is snapped.
static inline int wits_erosion_margin(int radius) {
    return radius + radius / 8 + 4;
}
