// A random flat level that is large enough to have landmarks and several tiles: rooms, doors, pillars and sealed wings.
#pragma once

#include "support/nav/grids.h"

#define TOWN_SIDE 96

/// The same seed gives the same walls. `options` may be NULL.
wits_level* make_town(uint64_t seed, const wits_level_options* options);

/// Anywhere within the town's bounds, and often on a line of its grid.
wits_vec3 place_in_town(wits_random* random);

/// A crate, a wall or a disc, of up to about `size` across.
wits_shape shape_in_town(wits_random* random, float size);
