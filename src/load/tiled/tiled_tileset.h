// Tilesets: the size of each tile, what of it blocks, and where Tiled draws it. Positions are in pixels.
#pragma once

#include "load/tiled/tiled_geometry.h"
#include "load/tiled/tiled_node.h"

/// A gid (global tile id) is these bits, and above them flags that flip the tile. 0 is no tile.
#define WITS_TILED_GID_BITS 0x0FFFFFFF
#define WITS_TILED_FLIP_HORIZONTAL 0x80000000u
#define WITS_TILED_FLIP_VERTICAL 0x40000000u
#define WITS_TILED_FLIP_DIAGONAL 0x20000000u

struct wits_tiled_map;

/// What the properties `collides`, `collision` and `solid` say. Where they differ, the greatest holds.
typedef enum wits_tiled_mark {
    WITS_TILED_UNMARKED,
    WITS_TILED_PASSABLE,
    WITS_TILED_BLOCKING,
} wits_tiled_mark;

/// A collision shape, from the top left corner of its tile's picture.
typedef struct wits_tiled_shape {
    wits_tiled_outline outline;
    bool is_box; // Then its points 0 and 2 are opposite corners.
} wits_tiled_shape;

typedef struct wits_tiled_tile {
    int64_t id;
    wits_tiled_node node;
    wits_tiled_mark mark;
    const struct wits_tiled_tileset* tileset; // NULL until the tile is first used, when what follows is read.
    wits_tiled_point size;
    bool has_collider;                   // Whether the tileset draws collision shapes on it.
    WITS_ARRAY(wits_tiled_shape) shapes; // Empty if it has none, or if they amount to its whole picture.
} wits_tiled_tile;

typedef struct wits_tiled_tileset {
    bool is_read;
    wits_tiled_node node;
    wits_tiled_point tile_size, offset;
    wits_tiled_point anchor; // How far across and down its picture a tile object's position is, from 0 to 1.
    bool is_grid_sized;      // Tile layers draw its tiles at the size of the map's cells.
    bool keeps_aspect;
    bool has_marks;
    WITS_ARRAY(wits_tiled_tile) tiles; // Those that the file lists, by id.
    wits_tiled_tile unlisted;          // Stands for all others.
} wits_tiled_tileset;

typedef struct wits_tiled_gid_range {
    int64_t first;
    int order; // In the file.
    wits_tiled_node node;
    wits_tiled_tileset embedded;
    wits_tiled_tileset* tileset; // NULL until one of its tiles is used.
} wits_tiled_gid_range;

/// The tilesets that the gids of a map or a template refer to.
typedef struct wits_tiled_gid_table {
    wits_tiled_node root;
    WITS_ARRAY(wits_tiled_gid_range) ranges; // By first gid. Empty until the first search.
} wits_tiled_gid_table;

/// The mark among the properties of a tile or an object.
wits_tiled_mark wits_tiled_read_mark(wits_tiled_node node);

/// The same from a JSON object of names and values, which is how Tiled wrote properties before version 1.2.
wits_tiled_mark wits_tiled_read_keyed_mark(const json_t* properties);

/// Opens the tile's tileset if need be. NULL after an error. A gid of no tileset is a plain tile the size of a cell.
const wits_tiled_tile* wits_tiled_find_tile(struct wits_tiled_map* map, wits_tiled_gid_table* table, uint32_t gid);

void wits_tiled_release_tileset(wits_tiled_tileset* tileset, const wits_allocator* allocator);
void wits_tiled_release_gid_table(wits_tiled_gid_table* table, const wits_allocator* allocator);

/// Reads the size and the collision shapes of a tile whose `node` and `tileset` are set.
void wits_tiled_read_tile(struct wits_tiled_map* map, wits_tiled_tile* tile);

/// `mark` is the tile's own, unless an object overrides it.
bool wits_tiled_tile_blocks(const wits_tiled_tile* tile, wits_tiled_mark mark, bool is_in_solid_layer);

/// One use of a tile, which is drawn in a frame of some size.
typedef struct wits_tiled_sprite {
    const wits_tiled_tile* tile;
    uint32_t gid;
    wits_tiled_point size;
} wits_tiled_sprite;

/// Where a point of the tile's picture is drawn, from the top left corner of the frame.
wits_tiled_point wits_tiled_sprite_point(const wits_tiled_sprite* sprite, wits_tiled_point point);

/// The same for the whole picture.
wits_tiled_box wits_tiled_sprite_box(const wits_tiled_sprite* sprite);

/// The same for one collision shape, which it leaves in the map's `outline`.
void wits_tiled_draw_shape(struct wits_tiled_map* map, const wits_tiled_sprite* sprite, const wits_tiled_shape* shape);
