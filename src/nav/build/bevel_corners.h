// Bevels the vertices of a baked surface that have a full turn of floor round them, or more, as where stairs double
// back. A direction from such a tip leads onto two floors, but raycasts, search and the index all assume one. Cutting
// the tip off leaves several corners of less than a turn.
#pragma once

#include "nav/level/surface.h"

/// Cuts at most `depth` from each tip. False if there is no memory.
bool wits_bevel_corners(wits_surface* surface, float depth, const wits_allocator* allocator);
