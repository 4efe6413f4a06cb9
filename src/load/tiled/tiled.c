// Makes a level of a Tiled map: solid tiles that lie on the grid become its cells, and all else becomes its walls.
#include "load/tiled/tiled.h"

#include "base/error.h"
#include "base/options.h"
#include "geom/lattice.h"
#include "load/tiled/tiled_data.h"
#include "load/tiled/tiled_map.h"
#include "nav/level/import.h"

#include <math.h>
#include <string.h>

typedef struct tiled_builder {
    wits_tiled_map map;
    bool is_infinite;
    int tiles_read;
} tiled_builder;

static const wits_tiled_box no_box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static wits_tiled_box box_with(wits_tiled_box box, wits_tiled_point point) {
    return (wits_tiled_box){{fmin(box.low.x, floor(point.x)), fmin(box.low.z, floor(point.z))},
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
        self->map.bounds.high.x = read_side(root, "width", 1);
        self->map.bounds.high.z = read_side(root, "height", 1);
    }
}

static wits_tiled_node first_chunk(const wits_tiled_layer* layer) {
    return layer->kind == WITS_TILED_TILES ? wits_tiled_first(wits_tiled_data(layer->node), "chunk", "chunks")
                                           : (wits_tiled_node){0};
}

static wits_tiled_region region_of_chunk(const wits_tiled_layer* layer, wits_tiled_node chunk) {
    wits_tiled_region region = {.node = chunk, .low = layer->offset, .is_solid = layer->is_solid};
    wits_tiled_require(chunk, "width");
    wits_tiled_require(chunk, "height");
    region.width = read_side(chunk, "width", 1);
    region.height = read_side(chunk, "height", 1);
    region.low.x += wits_tiled_number(chunk, "x", 0);
    region.low.z += wits_tiled_number(chunk, "y", 0);
    return region;
}

// The chunks of every layer count, since the ground is seldom the layer that blocks.
static wits_tiled_box measure_infinite(const wits_tiled_map* map) {
    wits_tiled_box box = no_box;
    for (int i = 0; i < map->layers.count; i++) {
        const wits_tiled_layer* layer = &map->layers.items[i];
        for (wits_tiled_node chunk = first_chunk(layer); chunk.file; chunk = wits_tiled_next(chunk)) {
            wits_tiled_region region = region_of_chunk(layer, chunk);
            box = box_with(box, region.low);
            box = box_with(box, (wits_tiled_point){region.low.x + region.width, region.low.z + region.height});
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
    map->bounds = self->is_infinite ? measure_infinite(map) : map->bounds;
    wits_tiled_box box = map->bounds;
    if (box.high.x - box.low.x > WITS_MAX_GRID_SIDE || box.high.z - box.low.z > WITS_MAX_GRID_SIDE) {
        wits_tiled_fail(map->root, WITS_TOO_LARGE,
                        "a map may be at most %d by %d tiles, and this one runs from %.0f, %.0f to %.0f, %.0f",
                        WITS_MAX_GRID_SIDE, WITS_MAX_GRID_SIDE, box.low.x, box.low.z, box.high.x, box.high.z);
    }
    if (map->error.status) {
        return;
    }
    map->width = (int)(box.high.x - box.low.x);
    map->depth = (int)(box.high.z - box.low.z);
    map->cells = WITS_NEW(&map->allocator, uint8_t, map->width * map->depth);
    if (!map->cells) {
        wits_fail_memory(&map->error);
    }
}

static void place_region(tiled_builder* self, wits_tiled_node data, wits_tiled_region region) {
    self->tiles_read += region.width * region.height;
    if (self->tiles_read > WITS_TILED_MAX_TILES) {
        wits_tiled_fail(region.node, WITS_TOO_LARGE, "the layers that are read may have %d tiles in all",
                        WITS_TILED_MAX_TILES);
    }
    uint32_t* gids = self->map.error.status
                         ? NULL
                         : wits_tiled_decode(data, region.node, region.width, region.height, &self->map.allocator);
    if (gids) {
        wits_tiled_place_tiles(&self->map, &region, gids);
    }
    wits_release(&self->map.allocator, gids);
}

static void place_layer(tiled_builder* self, const wits_tiled_layer* layer) {
    wits_tiled_node data = wits_tiled_data(layer->node);
    wits_tiled_node chunk = first_chunk(layer);
    bool has_loose_tiles =
        data.xml ? data.xml->text.items || wits_tiled_has(data, "tile") : wits_tiled_has(data, "data");
    if (!self->is_infinite && !chunk.file && (!data.file || (data.json && !has_loose_tiles))) {
        wits_tiled_fail(layer->node, WITS_INVALID, "'data' is missing");
    } else if (!chunk.file && (!self->is_infinite || has_loose_tiles)) {
        wits_tiled_region whole = {.node = data, .low = layer->offset, .is_solid = layer->is_solid};
        whole.width = read_side(layer->node, "width", self->map.width);
        whole.height = read_side(layer->node, "height", self->map.depth);
        place_region(self, data, whole);
    }
    for (; chunk.file; chunk = wits_tiled_next(chunk)) {
        place_region(self, data, region_of_chunk(layer, chunk));
    }
}

// One tile that is marked as passable is enough to make all the unmarked walls of its tileset so too.
static void place_layer_or_warn(tiled_builder* self, const wits_tiled_layer* layer) {
    wits_tiled_map* map = &self->map;
    int64_t filled = map->cells_filled, unmarked = map->unmarked_count;
    map->entry = layer->entry;
    place_layer(self, layer);
    if (!map->error.status && layer->is_solid && map->cells_filled == filled && map->unmarked_count > unmarked &&
        !wits_warn(&map->warnings, &map->allocator,
                   layer->node.xml ? layer->node.xml->source : (wits_source){.file = layer->node.file->path},
                   "no tile of the layer '%s' blocks; where a tileset has the property 'collides', 'collision' or "
                   "'solid', only the tiles for which it is true do",
                   layer->name)) {
        wits_fail_memory(&map->error);
    }
}

// With no layer named, all are searched for what is marked.
static void read_map(tiled_builder* self, const wits_load_level_options* options, const wits_level_options* level) {
    wits_tiled_map* map = &self->map;
    bool is_by_marks = !options->solid || options->solid_count < 1;
    map->gids.root = map->root;
    read_header(self);
    wits_tiled_read_layers(map, options->solid, options->solid_count, level);
    for (int i = 0; !map->error.status && i < map->layers.count; i++) {
        if ((is_by_marks || map->layers.items[i].is_solid) && map->layers.items[i].kind == WITS_TILED_OBJECTS) {
            wits_tiled_read_objects(map, &map->layers.items[i]);
        }
    }
    make_cells(self);
    map->is_placing_solid_layers = !is_by_marks;
    bool may_have_marks = is_by_marks && wits_tiled_first(map->root, "tileset", "tilesets").file;
    for (int i = 0; !map->error.status && i < map->layers.count; i++) {
        if ((may_have_marks || map->layers.items[i].is_solid) && map->layers.items[i].kind == WITS_TILED_TILES) {
            place_layer_or_warn(self, &map->layers.items[i]);
        }
    }
    if (!map->error.status && is_by_marks && !map->has_blocker) {
        wits_tiled_ask_for_layers(map);
    }
}

static wits_vec3 in_world(const wits_level_options* options, wits_tiled_point point) {
    wits_vec2 ground = wits_round_point(options->origin.x + options->cell_size * point.x,
                                        options->origin.z + options->cell_size * point.z);
    return wits_lift(ground, options->origin.y);
}

static const wits_cover* cover_of_cell(const void* cell, void* legend) {
    int entry = *(const uint8_t*)cell - 1;
    return entry > 0 ? &((const wits_legend_entry*)legend)[entry - 1].cover : NULL;
}

// Leaves out the walls that miss the map. Returns how many it has filled.
static int shape_walls(const wits_tiled_map* map, const wits_level_options* options, wits_vec3* points,
                       wits_shape* walls, wits_cover* covers) {
    // The grid measures from its own corner, which is rounded to floats. Parts of tiles must meet its cells exactly, so
    // a map that has any measures its walls from there too. Other maps must not: saves hold a digest of their walls.
    wits_tiled_point from = map->has_part_tiles ? map->bounds.low : (wits_tiled_point){0};
    wits_level_options frame = *options;
    frame.origin = in_world(options, from);
    int count = 0;
    for (int wall = 0, first = 0; wall < map->wall_ends.count; first = map->wall_ends.items[wall++]) {
        wits_tiled_box box = no_box;
        for (int i = first; i < map->wall_ends.items[wall]; i++) {
            points[i] = in_world(
                &frame, (wits_tiled_point){map->corners.items[i].x - from.x, map->corners.items[i].z - from.z});
            box = box_with(box, map->corners.items[i]);
        }
        if (box.low.x < map->bounds.high.x && box.high.x > map->bounds.low.x && box.low.z < map->bounds.high.z &&
            box.high.z > map->bounds.low.z) {
            int entry = map->wall_entries.items[wall];
            covers[count] = entry ? options->legend[entry - 1].cover : WITS_OPAQUE;
            walls[count++] = (wits_shape){.kind = WITS_SHAPE_POLYGON,
                                          .position.y = options->origin.y,
                                          .point_count = map->wall_ends.items[wall] - first,
                                          .points = points + first};
        }
    }
    return count;
}

static wits_level* make_level(wits_tiled_map* map, wits_level_options options) {
    int given = options.wall_count;
    wits_vec3* points = WITS_NEW(&map->allocator, wits_vec3, map->corners.count);
    wits_shape* walls = WITS_NEW(&map->allocator, wits_shape, (int64_t)given + map->wall_ends.count);
    wits_cover* covers = WITS_NEW(&map->allocator, wits_cover, (int64_t)given + map->wall_ends.count);
    wits_level* level = NULL;
    if (points && walls && covers) {
        for (int i = 0; i < given; i++) {
            walls[i] = options.walls[i];
            covers[i] = options.wall_covers ? options.wall_covers[i] : WITS_OPAQUE;
        }
        options.is_wall = NULL;
        options.cover_of = cover_of_cell;
        options.context = (void*)options.legend;
        options.walls = walls;
        options.wall_covers = covers;
        options.wall_count += shape_walls(map, &options, points, walls + given, covers + given);
        options.origin = in_world(&options, map->bounds.low);
        level = wits_level_from_tiles(map->cells, sizeof *map->cells, map->width, map->depth, &options, &map->error);
    } else {
        wits_fail_memory(&map->error);
    }
    wits_release(&map->allocator, points);
    wits_release(&map->allocator, walls);
    wits_release(&map->allocator, covers);
    return level;
}

static void release_map(wits_tiled_map* map) {
    wits_tiled_release_externals(map);
    wits_tiled_release_gid_table(&map->gids, &map->allocator);
    wits_release(&map->allocator, map->warnings.items);
    wits_release(&map->allocator, map->cells);
    wits_release(&map->allocator, map->outline.points.items);
    wits_release(&map->allocator, map->layers.items);
    wits_release(&map->allocator, map->corners.items);
    wits_release(&map->allocator, map->wall_ends.items);
    wits_release(&map->allocator, map->wall_entries.items);
}

wits_level* wits_load_tiled(const char* path, const wits_load_level_options* options, wits_error* error) {
    wits_level_options taken;
    if (wits_level_options_take(&taken, options->level, error)) {
        return NULL;
    }
    taken.size = WITS_END_OF(wits_level_options, legend_count); // An earlier caller's struct may end before `walls`.
    tiled_builder self = {.map.allocator = wits_allocator_or_default(taken.allocator)};
    wits_tiled_file file;
    self.map.root = wits_tiled_open(&file, options->files, path, "map", &self.map.allocator, &self.map.error);
    if (self.map.root.file) {
        read_map(&self, options, &taken);
    }
    wits_tiled_close(&file);
    wits_level* level = self.map.error.status ? NULL : make_level(&self.map, taken);
    if (level) {
        wits_level_swap_warnings(level, &self.map.warnings);
    } else if (error) {
        *error = self.map.error;
    }
    release_map(&self.map);
    return level;
}
