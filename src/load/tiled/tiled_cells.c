// Places the tiles of a layer. Boxes that lie on the grid fill its cells, and all other shapes become walls.
#include "load/tiled/tiled_map.h"

#include <math.h>

// Positions are in tiles from the region's corner, which is added last so that neighbours' edges round alike.
typedef struct tile_placer {
    wits_tiled_map* map;
    const wits_tiled_region* region;
    wits_tiled_point cell;
    wits_tiled_box run; // Boxes side by side, which will be one wall.
    bool has_run;
} tile_placer;

// From a sprite's frame, which stands on the bottom left corner of its cell.
static wits_tiled_point in_region(const tile_placer* self, const wits_tiled_sprite* sprite, wits_tiled_point point) {
    wits_tiled_point tile_size = self->map->tile_size;
    return (wits_tiled_point){self->cell.x + point.x / tile_size.x,
                              self->cell.z + 1 + (point.z - sprite->size.z) / tile_size.z};
}

static wits_tiled_point in_map(const tile_placer* self, wits_tiled_point point) {
    return (wits_tiled_point){self->region->low.x + point.x, self->region->low.z + point.z};
}

static bool is_on_grid(wits_tiled_point point) {
    return point.x == floor(point.x) && point.z == floor(point.z);
}

static int clamp_to_grid(double cells, int side) {
    return cells < 0 ? 0 : cells > side ? side : (int)cells;
}

static void fill_cells(tile_placer* self, wits_tiled_box box) {
    wits_tiled_map* map = self->map;
    int first = clamp_to_grid(box.low.x - map->bounds.low.x, map->width);
    int count = clamp_to_grid(box.high.x - map->bounds.low.x, map->width) - first;
    int top = clamp_to_grid(box.low.z - map->bounds.low.z, map->depth);
    int end = count > 0 ? clamp_to_grid(box.high.z - map->bounds.low.z, map->depth) : top;
    for (int row = top; row < end; row++) {
        // A plain wall stands over a pit or water, whichever layer comes first.
        for (uint8_t *cell = map->cells + row * map->width + first, *last = cell + count; cell < last; cell++) {
            *cell = *cell == 1 ? 1 : (uint8_t)(map->entry + 1);
        }
    }
    map->cells_filled += end > top ? count * (end - top) - 1 : 0; // Its first cell was counted with the shape.
}

static void end_run(tile_placer* self) {
    if (self->has_run) {
        wits_tiled_box box = {in_map(self, self->run.low), in_map(self, self->run.high)};
        wits_tiled_point corners[] = WITS_TILED_CORNERS(box);
        wits_tiled_add_wall(self->map, self->region->node, corners, WITS_COUNT_OF(corners));
    }
    self->has_run = false;
}

// `drawn` has any two opposite corners, in the sprite's frame.
static void place_box(tile_placer* self, const wits_tiled_sprite* sprite, wits_tiled_box drawn) {
    wits_tiled_box box =
        wits_tiled_box_between(in_region(self, sprite, drawn.low), in_region(self, sprite, drawn.high));
    wits_tiled_box placed = {in_map(self, box.low), in_map(self, box.high)};
    if (is_on_grid(placed.low) && is_on_grid(placed.high)) {
        fill_cells(self, placed);
        return;
    }
    self->map->has_part_tiles |= !is_on_grid(box.low) || !is_on_grid(box.high);
    if (self->has_run && box.low.x == self->run.high.x && box.low.z == self->run.low.z &&
        box.high.z == self->run.high.z) {
        self->run.high = box.high;
        return;
    }
    end_run(self);
    self->run = box;
    self->has_run = true;
}

static void place_shape(tile_placer* self, const wits_tiled_sprite* sprite, const wits_tiled_shape* shape) {
    wits_tiled_map* map = self->map;
    if (shape->is_box) {
        const wits_tiled_point* corners = shape->outline.points.items;
        place_box(
            self, sprite,
            (wits_tiled_box){wits_tiled_sprite_point(sprite, corners[0]), wits_tiled_sprite_point(sprite, corners[2])});
        return;
    }
    wits_tiled_draw_shape(map, sprite, shape);
    for (int i = 0; i < map->outline.points.count; i++) {
        map->outline.points.items[i] = in_map(self, in_region(self, sprite, map->outline.points.items[i]));
    }
    wits_tiled_add_outline(map, self->region->node);
    map->has_part_tiles = true;
}

static void place_tile(tile_placer* self, const wits_tiled_tile* tile, uint32_t gid) {
    wits_tiled_map* map = self->map;
    wits_tiled_sprite sprite = {tile, gid, tile->tileset->is_grid_sized ? map->tile_size : tile->size};
    if (tile->shapes.count == 0) {
        place_box(self, &sprite, wits_tiled_sprite_box(&sprite));
    }
    for (int i = 0; !map->error.status && i < tile->shapes.count; i++) {
        place_shape(self, &sprite, &tile->shapes.items[i]);
    }
    map->has_blocker = true;
    map->cells_filled += tile->shapes.count > 0 ? tile->shapes.count : 1;
    if (map->cells_filled > WITS_TILED_MAX_TILES) {
        wits_tiled_fail(self->region->node, WITS_TOO_LARGE, "the tiles that block may cover %d cells in all",
                        WITS_TILED_MAX_TILES);
    }
}

void wits_tiled_place_tiles(wits_tiled_map* map, const wits_tiled_region* region, const uint32_t* gids) {
    tile_placer self = {.map = map, .region = region};
    const wits_tiled_tile* blocker = NULL; // The tile of `known`, if it blocks.
    uint32_t known = 0;
    for (int row = 0; row < region->height; row++) {
        for (int column = 0; !map->error.status && column < region->width; column++) {
            uint32_t gid = *gids++;
            if (!(gid & WITS_TILED_GID_BITS)) {
                continue;
            }
            if (gid != known) {
                const wits_tiled_tile* tile = wits_tiled_find_tile(map, &map->gids, gid);
                blocker = tile && wits_tiled_tile_blocks(tile, tile->mark, region->is_solid) ? tile : NULL;
                map->unmarked_count += tile && !blocker && !tile->mark;
                known = gid;
            }
            if (blocker) {
                self.cell = (wits_tiled_point){column, row};
                place_tile(&self, blocker, gid);
            }
        }
    }
    end_run(&self);
}
