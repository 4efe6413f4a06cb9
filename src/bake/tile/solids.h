// Finds whether a place is inside a solid.
#pragma once

#include "bake/tile/tile_baker.h"

/// A piece is wholly inside or outside, so one `point` of it is tested. False if there is no memory.
bool wits_test_inside_solid(wits_tile_baker* baker, const wits_piece* piece, wits_offset point, bool* is_inside);
