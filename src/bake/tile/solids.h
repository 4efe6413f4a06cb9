// Finds whether a place is inside a solid.
#pragma once

#include "bake/tile/tile_baker.h"

/// The floor is at `height`, and has headroom. False if there is no memory.
bool wits_test_inside_solid(wits_tile_baker* baker, wits_offset point, double height, bool* is_inside);
