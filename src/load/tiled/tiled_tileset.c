// Finds the tile that a gid stands for. A tileset is read when one of its tiles is first used.
#include "load/tiled/tiled_map.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static wits_tiled_point read_alignment(wits_tiled_node tileset) {
    static const char* const names[3][3] = {
        {"topleft", "top", "topright"}, {"left", "center", "right"}, {"bottomleft", "bottom", "bottomright"}};
    const char* name = wits_tiled_text(tileset, "objectalignment");
    for (int down = 0; down < 3; down++) {
        for (int across = 0; across < 3; across++) {
            if (strcmp(name, names[down][across]) == 0) {
                return (wits_tiled_point){across / 2.0, down / 2.0};
            }
        }
    }
    if (name[0] && strcmp(name, "unspecified") != 0) {
        wits_tiled_fail(tileset, WITS_INVALID, "unknown objectalignment '%s'", name);
    }
    return (wits_tiled_point){0, 1};
}

// Whether a setting with two values has the one that is not its default.
static bool read_choice(wits_tiled_node node, const char* name, const char* usual, const char* other) {
    const char* value = wits_tiled_text(node, name);
    if (value[0] && strcmp(value, usual) != 0 && strcmp(value, other) != 0) {
        wits_tiled_fail(node, WITS_INVALID, "unknown %s '%s'; it may be %s or %s", name, value, usual, other);
    }
    return strcmp(value, other) == 0;
}

static void add_tile(wits_tiled_map* map, wits_tiled_tileset* tileset, wits_tiled_tile tile) {
    tileset->has_marks |= tile.mark != WITS_TILED_UNMARKED;
    if (!WITS_PUSH(&map->allocator, tileset->tiles, tile)) {
        wits_fail_memory(&map->error);
    }
}

static int64_t id_of_key(wits_tiled_node table, const char* key) {
    double id = 0;
    const char* end = wits_tiled_scan(key, &id);
    if (!end || *end || !(id >= 0 && id <= WITS_TILED_GID_BITS)) {
        wits_tiled_fail(table, WITS_INVALID, "each key must be a tile's id, and '%s' is not", key);
        return 0;
    }
    return (int64_t)id;
}

// Before Tiled 1.2, JSON had two objects whose keys were ids: one of tiles, and one of their properties.
static void list_keyed_tiles(wits_tiled_map* map, wits_tiled_tileset* tileset) {
    wits_tiled_node tiles = wits_tiled_part(tileset->node, "tiles");
    wits_tiled_node properties = wits_tiled_part(tileset->node, "tileproperties");
    json_t* tables[] = {(json_t*)tiles.json, (json_t*)properties.json};
    for (int i = 0; i < WITS_COUNT_OF(tables); i++) {
        for (void* at = json_object_iter(tables[i]); at; at = json_object_iter_next(tables[i], at)) {
            const char* key = json_object_iter_key(at);
            if (i == 0 || !json_object_get(tiles.json, key)) {
                add_tile(map, tileset,
                         (wits_tiled_tile){.id = id_of_key(i == 0 ? tiles : properties, key),
                                           wits_tiled_part(tiles, key),
                                           wits_tiled_read_keyed_mark(json_object_get(properties.json, key))});
            }
        }
    }
}

static int compare_tiles(const void* a, const void* b) {
    int64_t difference = ((const wits_tiled_tile*)a)->id - ((const wits_tiled_tile*)b)->id;
    return (difference > 0) - (difference < 0);
}

static void list_tiles(wits_tiled_map* map, wits_tiled_tileset* tileset) {
    list_keyed_tiles(map, tileset);
    bool is_keyed = wits_tiled_part(tileset->node, "tiles").json;
    wits_tiled_node node = is_keyed ? (wits_tiled_node){0} : wits_tiled_first(tileset->node, "tile", "tiles");
    for (; node.file && wits_tiled_require(node, "id"); node = wits_tiled_next(node)) {
        int64_t id = wits_tiled_whole(node, "id", 0, WITS_TILED_GID_BITS, 0);
        add_tile(map, tileset, (wits_tiled_tile){.id = id, node, wits_tiled_read_mark(node)});
    }
    wits_tiled_tile* tiles = tileset->tiles.items;
    if (tiles) {
        qsort(tiles, (size_t)tileset->tiles.count, sizeof *tiles, compare_tiles);
    }
    for (int i = 1; tiles && i < tileset->tiles.count; i++) {
        if (tiles[i].id == tiles[i - 1].id) {
            wits_tiled_fail(tileset->node, WITS_INVALID, "this tileset lists tile %d twice", (int)tiles[i].id);
        }
    }
}

static void read_tileset(wits_tiled_map* map, wits_tiled_tileset* tileset, wits_tiled_node node) {
    wits_tiled_node offset = wits_tiled_part(node, "tileoffset");
    *tileset = (wits_tiled_tileset){.is_read = true, .node = node};
    tileset->tile_size.x = wits_tiled_number(node, "tilewidth", map->tile_size.x);
    tileset->tile_size.z = wits_tiled_number(node, "tileheight", map->tile_size.z);
    tileset->offset.x = wits_tiled_number(offset, "x", 0);
    tileset->offset.z = wits_tiled_number(offset, "y", 0);
    tileset->anchor = read_alignment(node);
    tileset->is_grid_sized = read_choice(node, "tilerendersize", "tile", "grid");
    tileset->keeps_aspect = read_choice(node, "fillmode", "stretch", "preserve-aspect-fit");
    list_tiles(map, tileset);
}

// In a layer that is named as solid, tiles can do without their tileset: each then fills its cell.
static void do_without_tileset(wits_tiled_map* map) {
    wits_error cause = map->error;
    map->error.status = WITS_OK;
    if (!wits_warn(&map->warnings, &map->allocator, (wits_source){cause.file, cause.line, cause.column},
                   "%s. Without that tileset, each of its tiles blocks its whole cell", cause.message)) {
        wits_fail_memory(&map->error);
    }
}

// NULL after an error.
static wits_tiled_tileset* open_tileset(wits_tiled_map* map, wits_tiled_gid_range* range, bool is_optional) {
    wits_tiled_external* external = wits_tiled_open_external(map, range->node, "source", "tileset");
    if (is_optional && (map->error.status == WITS_IO || map->error.status == WITS_INVALID)) {
        do_without_tileset(map);
    }
    wits_tiled_tileset* tileset = external ? &external->tileset : &range->embedded;
    if (!map->error.status && !tileset->is_read) {
        read_tileset(map, tileset, external ? external->root : range->node);
    }
    return map->error.status ? NULL : tileset;
}

// Of two that start together, the one that is listed first sorts last, and so is the one that is found.
static int compare_ranges(const void* a, const void* b) {
    const wits_tiled_gid_range *left = a, *right = b;
    return left->first != right->first ? (left->first > right->first ? 1 : -1) : right->order - left->order;
}

static void add_range(wits_tiled_map* map, wits_tiled_gid_table* table, wits_tiled_node node) {
    int64_t first = node.file ? wits_tiled_whole(node, "firstgid", 1, WITS_TILED_GID_BITS, 1) : 0;
    if (!WITS_PUSH(&map->allocator, table->ranges, (wits_tiled_gid_range){.first = first, table->ranges.count, node})) {
        wits_fail_memory(&map->error);
    }
}

// The first range has no tileset, and takes the gids below all others.
static void list_ranges(wits_tiled_map* map, wits_tiled_gid_table* table) {
    add_range(map, table, (wits_tiled_node){0});
    wits_tiled_node only = wits_tiled_part(table->root, "tileset"); // A JSON template does not put its one in a list.
    for (wits_tiled_node node = only.file ? only : wits_tiled_first(table->root, "tileset", "tilesets"); node.file;
         node = wits_tiled_next(node)) {
        add_range(map, table, node);
    }
    if (!map->error.status) {
        qsort(table->ranges.items, (size_t)table->ranges.count, sizeof *table->ranges.items, compare_ranges);
    }
}

static wits_tiled_gid_range* find_range(const wits_tiled_gid_table* table, int64_t gid) {
    int low = 0;
    for (int high = table->ranges.count; high - low > 1;) {
        int middle = low + (high - low) / 2;
        *(table->ranges.items[middle].first <= gid ? &low : &high) = middle;
    }
    return &table->ranges.items[low];
}

const wits_tiled_tile* wits_tiled_find_tile(wits_tiled_map* map, wits_tiled_gid_table* table, uint32_t gid) {
    if (table->ranges.count == 0) {
        list_ranges(map, table);
    }
    if (map->error.status) {
        return NULL;
    }
    gid &= WITS_TILED_GID_BITS;
    wits_tiled_gid_range* range = find_range(table, gid);
    wits_tiled_tileset* tileset = range->tileset =
        range->tileset ? range->tileset : open_tileset(map, range, map->is_placing_solid_layers);
    if (!tileset) {
        return NULL;
    }
    wits_tiled_tile* tile = tileset->tiles.items
                                ? bsearch(&(wits_tiled_tile){.id = gid - range->first}, tileset->tiles.items,
                                          (size_t)tileset->tiles.count, sizeof *tile, compare_tiles)
                                : NULL;
    tile = tile ? tile : &tileset->unlisted;
    if (!tile->tileset) {
        tile->tileset = tileset;
        wits_tiled_read_tile(map, tile);
    }
    return map->error.status ? NULL : tile;
}

void wits_tiled_release_tileset(wits_tiled_tileset* tileset, const wits_allocator* allocator) {
    for (int i = 0; i < tileset->tiles.count; i++) {
        wits_tiled_tile* tile = &tileset->tiles.items[i];
        for (int shape = 0; shape < tile->shapes.count; shape++) {
            wits_release(allocator, tile->shapes.items[shape].outline.points.items);
        }
        wits_release(allocator, tile->shapes.items);
    }
    wits_release(allocator, tileset->tiles.items);
}

void wits_tiled_release_gid_table(wits_tiled_gid_table* table, const wits_allocator* allocator) {
    for (int i = 0; i < table->ranges.count; i++) {
        wits_tiled_release_tileset(&table->ranges.items[i].embedded, allocator);
    }
    wits_release(allocator, table->ranges.items);
}
