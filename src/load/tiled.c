// Makes a level of a Tiled map: solid tiles that lie on the grid become its cells, and all else becomes its walls.
#include "load/tiled.h"

#include "base/error.h"
#include "base/options.h"
#include "load/tiled_data.h"
#include "load/tiled_map.h"

#include <math.h>
#include <string.h>

// A few bytes can stand for a huge layer, so this is what bounds the time that a load takes.
#define MOST_SOLID_TILES (16 * WITS_MAX_GRID_SIDE * WITS_MAX_GRID_SIDE)

typedef struct tile_box {
    wits_tiled_point low, high;
} tile_box;

typedef struct tiled_builder {
    wits_tiled_map map;
    bool is_infinite;
    tile_box bounds; // In whole tiles.
    int width, depth;
    bool* cells;
    int tiles_read;
} tiled_builder;

// All of a finite map's layer, or one chunk of an infinite map's.
typedef struct tile_piece {
    wits_tiled_node node;
    wits_tiled_point low;
    int width, height;
} tile_piece;

static const tile_box no_box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static tile_box box_with(tile_box box, wits_tiled_point point) {
    return (tile_box){{fmin(box.low.x, floor(point.x)), fmin(box.low.z, floor(point.z))},
                      {fmax(box.high.x, ceil(point.x)), fmax(box.high.z, ceil(point.z))}};
}

static int read_side(wits_tiled_node node, const char* name, int absent) {
    return (int)wits_tiled_whole(node, name, 1, WITS_MAX_GRID_SIDE, absent);
}

static void read_header(tiled_builder* self) {
    wits_tiled_node root = self->map.root;
    const char* orientation = wits_tiled_text(root, "orientation");
    if (orientation[0] && strcmp(orientation, "orthogonal") != 0) {
        wits_tiled_fail(root, WITS_INVALID, "this map is %s, and only orthogonal maps are read", orientation);
    }
    wits_tiled_require(root, "tilewidth");
    wits_tiled_require(root, "tileheight");
    self->map.tile_size.x = (double)wits_tiled_whole(root, "tilewidth", 1, 1000000, 1);
    self->map.tile_size.z = (double)wits_tiled_whole(root, "tileheight", 1, 1000000, 1);
    self->is_infinite =
        json_is_true(json_object_get(root.json, "infinite")) || wits_tiled_whole(root, "infinite", 0, 1, 0) != 0;
    if (!self->is_infinite && wits_tiled_require(root, "width") && wits_tiled_require(root, "height")) {
        self->bounds.high.x = read_side(root, "width", 1);
        self->bounds.high.z = read_side(root, "height", 1);
    }
}

static wits_tiled_node first_chunk(const wits_tiled_layer* layer) {
    return layer->kind == WITS_TILED_TILES ? wits_tiled_first(wits_tiled_data(layer->node), "chunk", "chunks")
                                           : (wits_tiled_node){0};
}

static tile_piece piece_of_chunk(const wits_tiled_layer* layer, wits_tiled_node chunk) {
    tile_piece piece = {.node = chunk, .low = layer->offset};
    wits_tiled_require(chunk, "width");
    wits_tiled_require(chunk, "height");
    piece.width = read_side(chunk, "width", 1);
    piece.height = read_side(chunk, "height", 1);
    piece.low.x += wits_tiled_number(chunk, "x", 0);
    piece.low.z += wits_tiled_number(chunk, "y", 0);
    return piece;
}

// The chunks of every layer count, since the ground is seldom the layer that blocks.
static tile_box measure_infinite(const wits_tiled_map* map) {
    tile_box box = no_box;
    for (int i = 0; i < map->layers.count; i++) {
        const wits_tiled_layer* layer = &map->layers.items[i];
        for (wits_tiled_node chunk = first_chunk(layer); chunk.file; chunk = wits_tiled_next(chunk)) {
            tile_piece piece = piece_of_chunk(layer, chunk);
            box = box_with(box, piece.low);
            box = box_with(box, (wits_tiled_point){piece.low.x + piece.width, piece.low.z + piece.height});
        }
    }
    if (box.low.x > box.high.x) {
        box.low = (wits_tiled_point){0};
        box.high.x = read_side(map->root, "width", 1);
        box.high.z = read_side(map->root, "height", 1);
        for (int i = 0; i < map->corners.count; i++) {
            box = box_with(box, map->corners.items[i]);
        }
    }
    return box;
}

static void make_cells(tiled_builder* self) {
    wits_tiled_map* map = &self->map;
    self->bounds = self->is_infinite ? measure_infinite(map) : self->bounds;
    tile_box box = self->bounds;
    if (box.high.x - box.low.x > WITS_MAX_GRID_SIDE || box.high.z - box.low.z > WITS_MAX_GRID_SIDE) {
        wits_tiled_fail(map->root, WITS_TOO_LARGE,
                        "a map may be at most %d by %d tiles, and this one runs from %.0f, %.0f to %.0f, %.0f",
                        WITS_MAX_GRID_SIDE, WITS_MAX_GRID_SIDE, box.low.x, box.low.z, box.high.x, box.high.z);
    }
    if (map->error.status) {
        return;
    }
    self->width = (int)(box.high.x - box.low.x);
    self->depth = (int)(box.high.z - box.low.z);
    self->cells = WITS_NEW(&map->allocator, bool, self->width * self->depth);
    if (!self->cells) {
        wits_fail_memory(&map->error);
    }
}

// A run of solid tiles, from one column of a piece's row up to another.
static void block_run(tiled_builder* self, const tile_piece* piece, int row, int first, int end) {
    wits_tiled_point low = {piece->low.x + first, piece->low.z + row};
    wits_tiled_point high = {piece->low.x + end, piece->low.z + (row + 1)};
    if (low.x != floor(low.x) || low.z != floor(low.z)) {
        wits_tiled_add_wall(&self->map, piece->node, (wits_tiled_point[]){low, {high.x, low.z}, high, {low.x, high.z}},
                            4);
        return;
    }
    double from = fmax(low.x - self->bounds.low.x, 0);
    double to = fmin(high.x - self->bounds.low.x, self->width);
    double line = low.z - self->bounds.low.z;
    if (from < to && line >= 0 && line < self->depth) {
        memset(self->cells + (int)line * self->width + (int)from, true, (size_t)(to - from));
    }
}

static void block_piece(tiled_builder* self, wits_tiled_node data, tile_piece piece) {
    self->tiles_read += piece.width * piece.height;
    if (self->tiles_read > MOST_SOLID_TILES) {
        wits_tiled_fail(piece.node, WITS_TOO_LARGE, "the solid layers may have %d tiles in all", MOST_SOLID_TILES);
    }
    bool* tiles = self->map.error.status
                      ? NULL
                      : wits_tiled_decode(data, piece.node, piece.width, piece.height, &self->map.allocator);
    for (int row = 0; tiles && row < piece.height; row++) {
        const bool* line = tiles + row * piece.width;
        for (int first = 0, end = 0; first < piece.width; first = ++end) {
            while (end < piece.width && line[end]) {
                end++;
            }
            if (end > first) {
                block_run(self, &piece, row, first, end);
            }
        }
    }
    wits_release(&self->map.allocator, tiles);
}

static void block_layer(tiled_builder* self, const wits_tiled_layer* layer) {
    wits_tiled_node data = wits_tiled_data(layer->node);
    wits_tiled_node chunk = first_chunk(layer);
    bool has_loose_tiles =
        data.xml ? data.xml->text.items || wits_tiled_has(data, "tile") : wits_tiled_has(data, "data");
    if (!self->is_infinite && !chunk.file && (!data.file || (data.json && !has_loose_tiles))) {
        wits_tiled_fail(layer->node, WITS_INVALID, "'data' is missing");
    } else if (!chunk.file && (!self->is_infinite || has_loose_tiles)) {
        tile_piece whole = {.node = data, .low = layer->offset};
        whole.width = read_side(layer->node, "width", self->width);
        whole.height = read_side(layer->node, "height", self->depth);
        block_piece(self, data, whole);
    }
    for (; chunk.file; chunk = wits_tiled_next(chunk)) {
        block_piece(self, data, piece_of_chunk(layer, chunk));
    }
}

static void read_map(tiled_builder* self, const wits_load_level_options* options) {
    wits_tiled_map* map = &self->map;
    read_header(self);
    wits_tiled_read_layers(map, options->solid, options->solid_count);
    for (int i = 0; !map->error.status && i < map->layers.count; i++) {
        if (map->layers.items[i].is_solid && map->layers.items[i].kind == WITS_TILED_OBJECTS) {
            wits_tiled_read_objects(map, &map->layers.items[i]);
        }
    }
    make_cells(self);
    for (int i = 0; !map->error.status && i < map->layers.count; i++) {
        if (map->layers.items[i].is_solid && map->layers.items[i].kind == WITS_TILED_TILES) {
            block_layer(self, &map->layers.items[i]);
        }
    }
}

static wits_vec3 in_world(const wits_level_options* options, wits_tiled_point point) {
    return (wits_vec3){(float)(options->origin.x + options->cell_size * point.x), options->origin.y,
                       (float)(options->origin.z + options->cell_size * point.z)};
}

// Leaves out the walls that miss the map. Returns how many it has filled.
static int shape_walls(const tiled_builder* self, const wits_level_options* options, wits_vec3* points,
                       wits_shape* walls) {
    const wits_tiled_map* map = &self->map;
    int count = 0;
    for (int wall = 0, first = 0; wall < map->wall_ends.count; first = map->wall_ends.items[wall++]) {
        tile_box box = no_box;
        for (int i = first; i < map->wall_ends.items[wall]; i++) {
            points[i] = in_world(options, map->corners.items[i]);
            box = box_with(box, map->corners.items[i]);
        }
        if (box.low.x < self->bounds.high.x && box.high.x > self->bounds.low.x && box.low.z < self->bounds.high.z &&
            box.high.z > self->bounds.low.z) {
            walls[count++] = (wits_shape){.kind = WITS_SHAPE_POLYGON,
                                          .position.y = options->origin.y,
                                          .point_count = map->wall_ends.items[wall] - first,
                                          .points = points + first};
        }
    }
    return count;
}

static wits_level* make_level(tiled_builder* self, wits_level_options options) {
    wits_tiled_map* map = &self->map;
    int given = options.wall_count;
    if (given < 0 || (given > 0 && !options.walls)) {
        wits_fail(&map->error, WITS_INVALID, "'walls' does not hold the %d that 'wall_count' says", given);
        return NULL;
    }
    wits_vec3* points = WITS_NEW(&map->allocator, wits_vec3, map->corners.count);
    wits_shape* walls = WITS_NEW(&map->allocator, wits_shape, (int64_t)given + map->wall_ends.count);
    wits_level* level = NULL;
    if (points && walls) {
        for (int i = 0; i < given; i++) {
            walls[i] = options.walls[i];
        }
        options.is_wall = NULL;
        options.walls = walls;
        options.wall_count += shape_walls(self, &options, points, walls + given);
        options.origin = in_world(&options, self->bounds.low);
        level =
            wits_level_from_tiles(self->cells, sizeof *self->cells, self->width, self->depth, &options, &map->error);
    } else {
        wits_fail_memory(&map->error);
    }
    wits_release(&map->allocator, points);
    wits_release(&map->allocator, walls);
    return level;
}

static void release_map(wits_tiled_map* map) {
    for (int i = 0; i < map->sources.count; i++) {
        wits_tiled_close(&map->sources.items[i]->file);
        wits_release(&map->allocator, map->sources.items[i]);
    }
    wits_release(&map->allocator, map->sources.items);
    wits_names_release(&map->source_paths, &map->allocator);
    wits_release(&map->allocator, map->layers.items);
    wits_release(&map->allocator, map->corners.items);
    wits_release(&map->allocator, map->wall_ends.items);
}

wits_level* wits_load_tiled(const char* path, const wits_load_level_options* options, wits_error* error) {
    wits_level_options taken;
    wits_level_options_init(&taken);
    size_t whole_size = taken.size;
    if (wits_options_take(&taken, sizeof taken, options->level, "wits_level_options", error)) {
        return NULL;
    }
    taken.size = whole_size; // An earlier caller's struct may end before `walls`.
    tiled_builder self = {.map.allocator = wits_allocator_or_default(taken.allocator)};
    wits_tiled_file file;
    self.map.root = wits_tiled_open(&file, path, "map", &self.map.allocator, &self.map.error);
    if (self.map.root.file) {
        read_map(&self, options);
    }
    wits_tiled_close(&file);
    wits_level* level = self.map.error.status ? NULL : make_level(&self, taken);
    if (!level && error) {
        *error = self.map.error;
    }
    wits_release(&self.map.allocator, self.cells);
    release_map(&self.map);
    return level;
}
