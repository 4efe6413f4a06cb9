// A baked level in a pack. The entry holds a baked surface for each radius, and the loaded level has a baker that only
// looks those up.
#pragma once

#include "base/serialize/serializer.h"
#include "nav/level/level.h"

/// Bakes again for each radius that the level has a plan for, since a plan does not keep its surface.
void wits_write_packed_baker(wits_serializer* stream, const wits_level* level);

/// NULL after an error. The level has the serializer's allocator, and does not point into the bytes.
wits_level* wits_read_baked_level(wits_serializer* stream, const wits_level_options* options);
