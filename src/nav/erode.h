// Moves outlines into the floor by a radius.
#pragma once

#include "nav/level.h"

/// Appends closed loops, as segments, that wind at least once round just the points that are `radius` steps clear of
/// every wall. They may cross themselves and each other. Each segment depends only on three edges of an outline.
bool wits_erode(const wits_outlines* outlines, int radius, const wits_allocator* allocator, wits_segments* segments);
