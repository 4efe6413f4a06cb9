// Clearing and marking a coarse map.
#include "spatial/coarse_map.h"

bool wits_coarse_map_reset(wits_coarse_map* map, const wits_allocator* allocator, float block_size, int count) {
    int side = 16;
    while (side * side < count) {
        side *= 2;
    }
    if (!WITS_RESERVE(allocator, map->blocks, side * side)) {
        return false;
    }
    map->density = 1 / block_size;
    map->side = (unsigned)side;
    memset(map->blocks.items, 0, (size_t)map->side * map->side);
    return true;
}

void wits_coarse_map_mark(wits_coarse_map* map, wits_vec2 centre, float reach, uint8_t value) {
    unsigned mask = map->side - 1;
    int column = wits_coarse_map_block(map, centre.x - reach);
    int row = wits_coarse_map_block(map, centre.z - reach);
    int last_column = wits_mini(wits_coarse_map_block(map, centre.x + reach), column + (int)mask);
    int last_row = wits_mini(wits_coarse_map_block(map, centre.z + reach), row + (int)mask);
    for (; row <= last_row; row++) {
        uint8_t* blocks = map->blocks.items + ((unsigned)row & mask) * map->side;
        for (int i = column; i <= last_column; i++) {
            blocks[(unsigned)i & mask] = blocks[(unsigned)i & mask] > value ? blocks[(unsigned)i & mask] : value;
        }
    }
}
