// Writes and reads a baked level's settings and the blocks of its tiles.
#include "pack/packed_geometry.h"

#include "bake/triangles/source.h"
#include "nav/level/from_triangles.h"
#include "pack/packed_tile.h"

typedef struct level_settings {
    wits_bake_options bake;
    wits_aabb bounds;
    int tile_side;
    bool may_be_empty;
    int triangle_count;
    float widest_radius;
} level_settings;

void wits_serialize_corners(wits_serializer* stream, wits_vec3* corners, int count) {
    for (int i = 0; i < count; i++) {
        wits_serialize_float(stream, &corners[i].x, -WITS_FARTHEST_PACKED, WITS_FARTHEST_PACKED);
        wits_serialize_float(stream, &corners[i].y, -WITS_FARTHEST_PACKED, WITS_FARTHEST_PACKED);
        wits_serialize_float(stream, &corners[i].z, -WITS_FARTHEST_PACKED, WITS_FARTHEST_PACKED);
    }
}

void wits_serialize_bounds(wits_serializer* stream, wits_aabb* bounds) {
    wits_serialize_corners(stream, &bounds->low, 1);
    wits_serialize_corners(stream, &bounds->high, 1);
    wits_serializer_require(stream, wits_aabbs_touch(bounds, bounds), "a level's bounds are invalid");
}

static void serialize_level_settings(wits_serializer* stream, level_settings* settings) {
    wits_serialize_finite(stream, &settings->bake.height);
    wits_serialize_finite(stream, &settings->bake.climb);
    wits_serialize_finite(stream, &settings->bake.slope);
    wits_serialize_cell(stream, &settings->bake.cell_height); // A save of format 1 knows its level by this too.
    WITS_SERIALIZE_WHOLE(stream, wits_up_axis, settings->bake.up, 0, WITS_UP_Z);
    wits_serialize_bounds(stream, &settings->bounds);
    wits_serialize_int(stream, &settings->tile_side, 1, 2 * WITS_LATTICE_LIMIT);
    wits_serialize_bool(stream, &settings->may_be_empty);
    wits_serialize_int(stream, &settings->triangle_count, 0, WITS_MAX_BAKE_TRIANGLES);
    wits_serialize_float(stream, &settings->widest_radius, 0, FLT_MAX);
}

// A block has the triangles that its tile needs for a radius up to this one.
static float widest_radius_of(const wits_level* level) {
    float widest = level->geometry.settings.height;
    for (int i = 0; i < level->eroded_outlines.count; i++) {
        widest = wits_maxf(widest, level->eroded_outlines.items[i]->radius);
    }
    return widest;
}

void wits_write_level_settings(wits_serializer* stream, const wits_level* level) {
    const wits_geometry* geometry = &level->geometry;
    serialize_level_settings(stream, &(level_settings){level->bake_options, geometry->given_bounds, level->tile_side,
                                                       level->may_be_empty, geometry->corners.count / 3,
                                                       widest_radius_of(level)});
}

wits_level* wits_begin_packed_level(wits_serializer* stream, const wits_bake_options* bake, wits_aabb bounds,
                                    const wits_level_options* options) {
    wits_bake_options checked;
    if (!wits_serializer_require(stream, !wits_bake_options_take(&checked, bake, NULL),
                                 "a level's settings are invalid")) {
        return NULL;
    }
    wits_error cause = {0};
    wits_level* level = wits_level_begin_baked(&checked, bounds, 0, options, &cause);
    if (!level) {
        wits_serializer_fail(stream, cause.status, "%s", cause.message);
    }
    return level;
}

static void check_tile_numbers(wits_serializer* stream, const wits_pack_entry* entry, wits_buckets grid) {
    int64_t tile_count = (int64_t)grid.columns * grid.rows;
    wits_serializer_require(stream, tile_count <= 1 << (31 - WITS_LOCAL_LAYER_BITS), "a level has too many tiles");
    for (int i = WITS_FIRST_TILE_BLOCK; i < entry->blocks.count; i++) {
        int tile = entry->blocks.items[i].tile;
        wits_serializer_require(stream, tile > entry->blocks.items[i - 1].tile && tile < tile_count,
                                "a level's tiles are out of order");
    }
}

wits_level* wits_read_level_settings(wits_serializer* stream, const wits_pack_entry* entry,
                                     const wits_level_options* options, int* triangle_count) {
    level_settings settings = {0};
    wits_bake_options_init(&settings.bake);
    serialize_level_settings(stream, &settings);
    wits_level* level = wits_begin_packed_level(stream, &settings.bake, settings.bounds, options);
    if (level) {
        level->tile_side = settings.tile_side;
        level->may_be_empty = settings.may_be_empty;
        level->streaming.widest_radius = settings.widest_radius;
        check_tile_numbers(stream, entry, wits_buckets_grid(level->box, level->tile_side));
    }
    *triangle_count = settings.triangle_count;
    return level;
}

wits_lattice_box wits_packed_tile_box(const wits_level* level, int tile) {
    wits_buckets grid = wits_buckets_grid(level->box, level->tile_side);
    return wits_buckets_box(&grid, (wits_lattice_point){tile % grid.columns, tile / grid.columns});
}

// The triangles of one shell mostly follow each other, and share their rim.
static void serialize_block_triangles(wits_serializer* stream, wits_tile_block* block) {
    WITS_SERIALIZE_ARRAY(stream, block->numbers, WITS_MAX_BAKE_TRIANGLES);
    int count = block->numbers.count;
    bool has_room = wits_serializer_require(stream, count > 0, "a tile has no triangles") &&
                    wits_serializer_had_memory(stream, WITS_RESERVE(stream->allocator, block->corners, 3 * count) &&
                                                           WITS_RESERVE(stream->allocator, block->rims, count));
    float rim = INFINITY;
    for (int i = 0, next = 0; has_room && !stream->status && i < count; i++) {
        int skipped = block->numbers.items[i] - next;
        bool has_new_rim = block->rims.items[i] != rim;
        wits_serialize_int(stream, &skipped, 0, WITS_MAX_BAKE_TRIANGLES - next);
        wits_serialize_corners(stream, &block->corners.items[3 * i], 3);
        wits_serialize_bool(stream, &has_new_rim);
        if (has_new_rim) {
            rim = block->rims.items[i];
            wits_serialize_float(stream, &rim, -INFINITY, INFINITY);
        }
        block->numbers.items[i] = next + skipped;
        block->rims.items[i] = rim;
        next += skipped + 1;
    }
}

// Fills a block with the triangles of a soup that are in a box. False if there is no memory.
static bool gather_tile_block(const wits_soup* soup, wits_aabb box, const wits_allocator* allocator,
                              wits_tile_block* block) {
    wits_indexes found = {0};
    wits_sorter sorter = {0};
    bool has_room = wits_bvh_query(&soup->bvh, box, allocator, &found);
    for (int i = 0; has_room && i < found.count; i++) {
        has_room = WITS_PUSH(allocator, sorter.list, (wits_keyed){(uint64_t)found.items[i], found.items[i]});
    }
    has_room = has_room && wits_sort(&sorter, allocator) && WITS_RESERVE(allocator, block->numbers, found.count) &&
               WITS_RESERVE(allocator, block->corners, 3 * found.count) &&
               WITS_RESERVE(allocator, block->rims, found.count);
    block->numbers.count = has_room ? found.count : 0;
    for (int i = 0; i < block->numbers.count; i++) {
        int number = block->numbers.items[i] = sorter.list.items[i].value;
        memcpy(&block->corners.items[3 * i], &soup->corners[3 * number], 3 * sizeof(wits_vec3));
        block->rims.items[i] = soup->rims[number];
    }
    wits_release(allocator, found.items);
    wits_sorter_release(&sorter, allocator);
    return has_room;
}

// A level that is packed comes from a file, so it has one region.
void wits_write_tile_blocks(wits_serializer* stream, wits_pack_blocks* blocks, const wits_level* level) {
    wits_buckets grid = wits_buckets_grid(level->box, level->tile_side);
    wits_bake_settings widest = level->geometry.settings;
    widest.radius = widest_radius_of(level);
    wits_tile_block block = {0};
    for (int tile = 0; !stream->status && level->geometry.soups.count > 0 && tile < grid.columns * grid.rows; tile++) {
        wits_lattice_box box = wits_packed_tile_box(level, tile);
        wits_aabb near = wits_box_round_tile(&widest, box);
        if (!wits_serializer_had_memory(
                stream, gather_tile_block(level->geometry.soups.items, near, stream->allocator, &block)) ||
            block.numbers.count == 0) {
            continue;
        }
        serialize_block_triangles(stream, &block);
        wits_serialize_count(stream, &(int){level->eroded_outlines.count}, WITS_MAX_MESHES);
        for (int i = 0; i < level->eroded_outlines.count; i++) {
            wits_eroded_outline* eroded = level->eroded_outlines.items[i];
            wits_serialize_float(stream, &eroded->radius, 0, FLT_MAX);
            wits_serialize_baked_tile(stream, &eroded->terrain.tiles[tile], box);
        }
        wits_end_block(stream, blocks, tile);
    }
    wits_tile_block_release(&block, stream->allocator);
}

static void read_ready_tiles(wits_serializer* stream, int tile, wits_lattice_box box, wits_ready_tiles* ready) {
    int count = 0;
    wits_serialize_count(stream, &count, WITS_MAX_MESHES);
    for (int i = 0; i < count && wits_serializer_had_memory(
                                     stream, WITS_PUSH(stream->allocator, *ready, (wits_ready_tile){.tile = tile}));
         i++) {
        wits_ready_tile* added = &ready->items[ready->count - 1];
        wits_serialize_float(stream, &added->radius, 0, FLT_MAX);
        wits_serialize_baked_tile(stream, &added->baked, box);
    }
}

wits_status wits_read_tile_block(const wits_pack* pack, const wits_pack_entry* entry, int number,
                                 const wits_level* level, wits_tile_block* block, wits_ready_tiles* ready,
                                 wits_error* error) {
    wits_block_reader reader;
    wits_serializer* stream = wits_pack_read_block(&reader, pack, entry, number, &level->allocator, error);
    int tile = entry->blocks.items[number].tile;
    serialize_block_triangles(stream, block);
    read_ready_tiles(stream, tile, wits_packed_tile_box(level, tile), ready);
    wits_require_within(stream, block->corners.items, 3 * block->numbers.count, level->geometry.given_bounds);
    return wits_block_reader_close(&reader);
}

void wits_require_within(wits_serializer* stream, const wits_vec3* corners, int count, wits_aabb bounds) {
    for (int i = 0; !stream->status && i < count; i++) {
        wits_vec3 corner = {corners[i].x, bounds.low.y, corners[i].z};
        wits_serializer_require(stream, wits_aabbs_touch(&bounds, &(wits_aabb){corner, corner}),
                                "a triangle is outside its level");
    }
}

void wits_tile_block_release(wits_tile_block* block, const wits_allocator* allocator) {
    wits_release(allocator, block->numbers.items);
    wits_release(allocator, block->corners.items);
    wits_release(allocator, block->rims.items);
}
