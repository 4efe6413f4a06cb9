// A baked level's entry holds what its baker gave for some radii, and a baker that only hands those out takes its
// place.
#pragma once

#include "base/serialize/serializer.h"
#include "nav/level/level.h"

/// Bakes again for each radius that the level has a plan for, since a plan does not keep its surface.
void wits_write_packed_baker(wits_serializer* stream, const wits_level* level);

/// NULL after a fault. The level has the serializer's allocator, and does not point into the bytes.
wits_level* wits_read_baked_level(wits_serializer* stream, const wits_level_options* options);
