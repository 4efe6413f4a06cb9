// A coarse map of bytes over the ground, for marking where something may be near.
//
// It wraps around, so it needs no bounds, and a mark may show at places far from where it was made.
#pragma once

#include "base/maths.h"
#include "base/memory.h"

/// Empty when zeroed. Release its `blocks.items`.
typedef struct wits_coarse_map {
    float density; // Blocks to the unit.
    unsigned side; // In blocks, and a power of two.
    WITS_ARRAY(uint8_t) blocks;
} wits_coarse_map;

/// Zeroes the map, with blocks of a size, and enough of them for `count` things. False if there is no memory.
bool wits_coarse_map_reset(wits_coarse_map* map, const wits_allocator* allocator, float block_size, int count);

/// Raises each block that a square touches to at least `value`.
void wits_coarse_map_mark(wits_coarse_map* map, wits_vec2 centre, float reach, uint8_t value);

/// The two blocks beside zero count as one. NaN has a block too.
static inline int wits_coarse_map_block(const wits_coarse_map* map, float coordinate) {
    return (int)wits_clampf(coordinate * map->density, -1e9f, 1e9f);
}

static inline uint8_t wits_coarse_map_at(const wits_coarse_map* map, wits_vec2 point) {
    unsigned row = (unsigned)wits_coarse_map_block(map, point.z) & (map->side - 1);
    return map->blocks.items[row * map->side + ((unsigned)wits_coarse_map_block(map, point.x) & (map->side - 1))];
}
