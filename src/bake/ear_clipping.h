// Cuts a face into triangles by clipping its ears.
#pragma once

#include "base/core.h"

/// Writes the indexes of `count - 2` triangles that are wound as the face is. The face may be concave, and may reach
/// a hole along a doubled edge. `corners` is used up.
void wits_clip_ears(const wits_vec3* vertices, uint32_t* corners, int count, uint32_t* triangles);
