// Where stairs turn right back, the floor can go a whole turn round one vertex, or more. A direction from that vertex
// then leads onto two floors, and lines, search and the index all take it to lead onto one. So such a tip is cut off,
// which leaves several corners of less than a turn.
#pragma once

#include "nav/level/surface.h"

/// Cuts at most `depth` from each tip. False if there is no memory.
bool wits_bevel_corners(wits_surface* surface, float depth, const wits_allocator* allocator);
