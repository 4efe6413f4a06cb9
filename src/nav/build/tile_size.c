// Sizes tiles by the work that is in them: boundary edges for a flat level, and triangles for a baked one.
#include "nav/build/tile_size.h"

#include "nav/level/level.h"

#define BOUNDARIES_IN_A_TILE 1000.0
#define WIDEST_TILE_UNITS 128.0 // An empty tile may yet fill up with obstacles.
#define NARROWEST_TILE_STEPS 64.0
#define MOST_FLAT_TILES 65536
#define MOST_BAKED_TILES 32000 // Rounding up to whole rows may double it, and a layer has 16 bits for its tile.

#define TRIANGLES_IN_A_TILE 10000.0
#define TRIANGLES_IN_A_SMALL_LEVEL 16000

// In agents' heights.
#define WIDEST_SMALL_LEVEL 128.0
#define WIDEST_BAKED_TILE 64.0
#define STREAMED_TILE 32.0
#define NARROWEST_BAKED_TILE 6.0

static double longer_side_of(wits_lattice_box box) {
    return wits_maxi(wits_maxi(box.high.x - box.low.x, box.high.z - box.low.z), 1);
}

// The nearest side that leaves no thin last row.
static double even_tile_side(wits_lattice_box box, double side) {
    return ceil(longer_side_of(box) / fmax(round(longer_side_of(box) / fmax(side, 1)), 1));
}

static int limit_tile_side(wits_lattice_box box, double side, int most_tiles) {
    return (int)fmax(fmin(side, longer_side_of(box)),
                     fmax(wits_buckets_side_for(box, most_tiles), NARROWEST_TILE_STEPS));
}

int wits_flat_tile_side(const wits_eroded_outline* eroded) {
    const wits_level* level = eroded->level;
    double width = eroded->box.high.x - eroded->box.low.x;
    double depth = eroded->box.high.z - eroded->box.low.z;
    double side = level->patch_size / level->step;
    if (level->patch_size == WITS_AUTO) {
        side = even_tile_side(eroded->box,
                              fmin(sqrt(width * depth * BOUNDARIES_IN_A_TILE / (eroded->boundaries.count + 1)),
                                   WIDEST_TILE_UNITS * eroded->unit / level->step));
    }
    return limit_tile_side(eroded->box, side, MOST_FLAT_TILES);
}

// How many triangles share a tile with the average triangle. So a town counts, and the empty plain round it does not.
// Below 0 if there is no memory.
static double tile_crowding(const wits_level* level, int side, const wits_vec3* corners, int triangle_count) {
    wits_buckets grid = {0};
    bool has_room = wits_buckets_fill(&grid, &level->allocator, level->box, side, NULL, 0);
    int64_t pairs = 0;
    for (int i = 0; has_room && i < triangle_count; i++) {
        wits_lattice_point square =
            wits_buckets_square(&grid, wits_to_lattice(wits_ground(corners[3 * i]), level->step));
        pairs += 2 * grid.starts.items[wits_buckets_number(&grid, square)]++ + 1;
    }
    wits_buckets_release(&grid, &level->allocator);
    return has_room ? (double)pairs / triangle_count : -1;
}

int wits_baked_tile_side(const wits_level* level, const wits_vec3* corners, int triangle_count) {
    double height = level->geometry.settings.height / level->step;
    wits_lattice_box box = level->box;
    if (level->patch_size != WITS_AUTO || triangle_count == 0) {
        double side = level->patch_size == WITS_AUTO ? STREAMED_TILE * height : level->patch_size / level->step;
        return limit_tile_side(box, side, MOST_BAKED_TILES);
    }
    if (triangle_count <= TRIANGLES_IN_A_SMALL_LEVEL && longer_side_of(box) <= WIDEST_SMALL_LEVEL * height) {
        return limit_tile_side(box, INFINITY, MOST_BAKED_TILES);
    }
    int side = limit_tile_side(box, WIDEST_BAKED_TILE * height, MOST_BAKED_TILES);
    for (int round = 0; round < 2; round++) {
        double crowding = tile_crowding(level, side, corners, triangle_count);
        if (crowding < 0) {
            return 0;
        }
        double wanted = fmax(side * sqrt(fmin(TRIANGLES_IN_A_TILE / crowding, 1)), NARROWEST_BAKED_TILE * height);
        side = limit_tile_side(box, even_tile_side(box, wanted), MOST_BAKED_TILES);
    }
    return side;
}
