// Which part of a streamed level a point is in, and whether that part is loaded.
#pragma once

#include "nav/level/level.h"

/// The tile of a baked level that holds a point, or the nearest. It is the same for every radius.
static inline int wits_level_tile_at(const wits_level* level, wits_vec2 point) {
    wits_buckets grid = wits_buckets_grid(level->box, level->tile_side);
    return wits_buckets_number(&grid, wits_buckets_square(&grid, wits_to_lattice(point, level->step)));
}

static inline bool wits_is_tile_loaded(const wits_level* level, int tile) {
    return wits_geometry_region(&level->geometry, wits_region_of_tile(tile)).soup.triangle_count > 0;
}

/// Floor that is missing at such a point has not gone, so whatever stood on it waits where it is.
static inline bool wits_is_unloaded_at(const wits_level* level, wits_vec2 point) {
    return level->streaming.is_on && !wits_is_tile_loaded(level, wits_level_tile_at(level, point));
}
