// A level's entry: its outlines or its triangles, and its indexes.
#include "pack/pack.h"

#include "nav/level/model_areas.h"
#include "nav/level/saved.h"
#include "pack/level_parts.h"
#include "pack/packed_geometry.h"
#include "pack/packed_surfaces.h"

#include <float.h>

typedef enum level_form {
    LEVEL_FLAT,
    LEVEL_OF_SURFACES, // It is only read.
    LEVEL_OF_TILES,
    LEVEL_FLAT_WITH_COVERS,
} level_form;

static void serialize_lattice_point(wits_serializer* stream, wits_lattice_point* point) {
    WITS_SERIALIZE_WHOLE(stream, int32_t, point->x, -WITS_LATTICE_LIMIT, WITS_LATTICE_LIMIT);
    WITS_SERIALIZE_WHOLE(stream, int32_t, point->z, -WITS_LATTICE_LIMIT, WITS_LATTICE_LIMIT);
}

// An edge of no length has no side to erode.
static bool are_loops(const wits_outlines* outlines) {
    const wits_lattice_point* points = outlines->points.items;
    int begin = 0;
    for (int loop = 0; loop < outlines->ends.count; begin = outlines->ends.items[loop++]) {
        int end = outlines->ends.items[loop];
        for (int i = begin; i < end; i++) {
            if (wits_lattice_equal(points[i], points[i + 1 < end ? i + 1 : begin])) {
                return false;
            }
        }
        if (end <= begin) {
            return false;
        }
    }
    return begin == outlines->points.count;
}

static void serialize_outlines(wits_serializer* stream, wits_outlines* outlines) {
    WITS_SERIALIZE_ARRAY(stream, outlines->points, INT32_MAX);
    for (int i = 0; i < outlines->points.count; i++) {
        serialize_lattice_point(stream, &outlines->points.items[i]);
    }
    WITS_SERIALIZE_ARRAY(stream, outlines->ends, INT32_MAX);
    for (int i = 0; i < outlines->ends.count; i++) {
        wits_serialize_int(stream, &outlines->ends.items[i], 0, outlines->points.count);
    }
    wits_serializer_require(stream, are_loops(outlines), "a level's outlines are not loops");
}

static void serialize_covers(wits_serializer* stream, wits_covers* covers) {
    serialize_outlines(stream, &covers->opaque);
    WITS_SERIALIZE_ARRAY(stream, covers->walls, INT32_MAX);
    for (int i = 0; !stream->status && i < covers->walls.count; i++) {
        wits_serialize_cover(stream, &covers->walls.items[i].cover);
        serialize_outlines(stream, &covers->walls.items[i].outlines);
    }
}

static void serialize_flat_level(wits_serializer* stream, wits_level* level, bool has_covers) {
    wits_serialize_float(stream, &level->step, 0x1p-45f, 0x1p77f);
    wits_serialize_float(stream, &level->cell_size, 0, 1e6f);
    wits_serialize_finite(stream, &level->height);
    serialize_lattice_point(stream, &level->box.low);
    serialize_lattice_point(stream, &level->box.high);
    serialize_outlines(stream, &level->outlines);
    wits_serializer_require(stream,
                            level->step == wits_lattice_step_for(level->step * WITS_LATTICE_LIMIT) &&
                                (level->cell_size == 0 || level->cell_size >= level->step) &&
                                level->box.low.x < level->box.high.x && level->box.low.z < level->box.high.z,
                            "a level's lattice is invalid");
    if (has_covers) {
        serialize_covers(stream, &level->covers);
    }
}

static void write_indexes(wits_serializer* stream, const wits_level* level) {
    int count = 0;
    for (int i = 0; i < level->eroded_outlines.count; i++) {
        count += level->eroded_outlines.items[i]->index != NULL;
    }
    wits_serialize_count(stream, &count, INT32_MAX);
    for (int i = 0; i < level->eroded_outlines.count; i++) {
        float radius = level->eroded_outlines.items[i]->radius;
        wits_buffer saved = {.allocator = *stream->allocator};
        if (level->eroded_outlines.items[i]->index &&
            wits_serializer_had_memory(stream, !wits_level_save_index(level, radius, &saved, NULL))) {
            wits_serialize_float(stream, &radius, 0, FLT_MAX);
            wits_serialize_blob(stream, &(const void*){saved.bytes.items}, &(size_t){wits_buffer_size(&saved)});
        }
        wits_release(stream->allocator, saved.bytes.items);
    }
}

// An index that was made for another mesh is built again. If even that is refused, paths are searched for.
static void load_or_build_index(wits_serializer* stream, wits_level* level, float radius, const void* bytes,
                                size_t size) {
    wits_status status = wits_level_load_index(level, radius, bytes, size, NULL);
    status = status == WITS_INVALID ? wits_level_build_index(level, radius, NULL) : status;
    wits_serializer_had_memory(stream, status != WITS_NO_MEMORY);
}

static void read_indexes(wits_serializer* stream, wits_level* level) {
    int count = 0;
    wits_serialize_count(stream, &count, INT32_MAX);
    for (int i = 0; !stream->status && i < count; i++) {
        float radius = 0;
        const void* bytes = NULL;
        size_t size = 0;
        wits_serialize_float(stream, &radius, 0, FLT_MAX);
        wits_serialize_blob(stream, &bytes, &size);
        if (!stream->status) {
            load_or_build_index(stream, level, radius, bytes, size);
        }
    }
}

static void serialize_level_head(wits_serializer* stream, uint8_t* form, float* patch_size) {
    wits_serialize_byte(stream, form, LEVEL_FLAT_WITH_COVERS);
    wits_serialize_cell(stream, patch_size);
    wits_serializer_require(stream, *patch_size > 0 || *patch_size == WITS_AUTO, "a level's patch size is invalid");
}

void wits_write_packed_level(wits_serializer* stream, wits_pack_blocks* blocks, const wits_level* level) {
    bool is_baked = wits_is_baked(&level->geometry);
    bool has_covers = level->covers.walls.count > 0;
    uint8_t form = is_baked ? LEVEL_OF_TILES : has_covers ? LEVEL_FLAT_WITH_COVERS : LEVEL_FLAT;
    serialize_level_head(stream, &form, &(float){level->patch_size});
    if (is_baked) {
        wits_write_level_settings(stream, level);
        wits_write_model_areas(stream, level);
        wits_end_block(stream, blocks, WITS_NO_TILE);
    } else {
        serialize_flat_level(stream, (wits_level*)level, has_covers);
    }
    write_indexes(stream, level);
    wits_end_block(stream, blocks, WITS_NO_TILE);
    if (is_baked) {
        wits_write_tile_blocks(stream, blocks, level);
    }
}

static wits_level* read_flat_level(wits_serializer* stream, const wits_level_options* options, bool has_covers) {
    wits_level* level = wits_level_begin(options, 1, NULL);
    if (wits_serializer_had_memory(stream, level != NULL) && level) {
        serialize_flat_level(stream, level, has_covers);
        wits_serializer_had_memory(stream, stream->status || wits_level_index_walls(level));
    }
    return level;
}

static wits_status read_tiles_and_indexes(const wits_pack* pack, const wits_pack_entry* entry, wits_level* level,
                                          int triangle_count, wits_error* error) {
    wits_status status = wits_read_every_tile(pack, entry, level, triangle_count, error);
    if (status) {
        return status;
    }
    wits_block_reader reader;
    read_indexes(wits_pack_read_block(&reader, pack, entry, WITS_INDEXES_BLOCK, &level->allocator, error), level);
    return wits_block_reader_close(&reader);
}

static wits_level* read_packed_level(const wits_pack* pack, const char* name, bool is_streamed,
                                     const wits_allocator* allocator, wits_error* error) {
    wits_block_reader reader;
    wits_serializer* stream = wits_pack_read_entry(&reader, pack, WITS_ENTRY_LEVEL, name, allocator, error);
    wits_level_options options;
    wits_level_options_init(&options);
    options.allocator = allocator;
    uint8_t form = LEVEL_FLAT;
    serialize_level_head(stream, &form, &options.patch_size);
    bool has_tiles = form == LEVEL_OF_TILES;
    wits_serializer_require(stream,
                            stream->status || has_tiles == (reader.entry->blocks.count >= WITS_FIRST_TILE_BLOCK),
                            "a level's blocks do not fit its form");
    int triangle_count = 0;
    wits_level* level = has_tiles ? wits_read_level_settings(stream, reader.entry, &options, &triangle_count)
                        : form != LEVEL_OF_SURFACES ? read_flat_level(stream, &options, form == LEVEL_FLAT_WITH_COVERS)
                                                    : wits_read_level_of_surfaces(stream, &options);
    if (has_tiles) {
        wits_read_model_areas(stream, level);
    } else {
        read_indexes(stream, level);
    }
    if (wits_block_reader_close(&reader) ||
        (has_tiles && !is_streamed && read_tiles_and_indexes(pack, reader.entry, level, triangle_count, error))) {
        wits_level_destroy(level);
        return NULL;
    }
    level->streaming.is_on = is_streamed && has_tiles;
    level->streaming.entry = is_streamed ? reader.entry->digest : 0;
    level->may_be_empty |= level->streaming.is_on;
    return level;
}

wits_level* wits_pack_level(const wits_pack* pack, const char* name, const wits_allocator* allocator,
                            wits_error* error) {
    return read_packed_level(pack, name, false, allocator, error);
}

wits_level* wits_pack_streamed_level(const wits_pack* pack, const char* name, const wits_allocator* allocator,
                                     wits_error* error) {
    return read_packed_level(pack, name, true, allocator, error);
}
