// A level's entry: its outlines or its baker, and then its indexes.
#include "pack/pack.h"

#include "nav/level/model_areas.h"
#include "pack/packed_baker.h"

#include <float.h>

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

static void serialize_flat_level(wits_serializer* stream, wits_level* level) {
    wits_outlines* outlines = &level->outlines;
    wits_serialize_float(stream, &level->step, 0x1p-45f, 0x1p77f);
    wits_serialize_float(stream, &level->cell_size, 0, 1e6f);
    wits_serialize_finite(stream, &level->height);
    wits_serialize_lattice_point(stream, &level->box.low);
    wits_serialize_lattice_point(stream, &level->box.high);
    WITS_SERIALIZE_ARRAY(stream, outlines->points, INT32_MAX);
    for (int i = 0; i < outlines->points.count; i++) {
        wits_serialize_lattice_point(stream, &outlines->points.items[i]);
    }
    WITS_SERIALIZE_ARRAY(stream, outlines->ends, INT32_MAX);
    for (int i = 0; i < outlines->ends.count; i++) {
        wits_serialize_int(stream, &outlines->ends.items[i], 0, outlines->points.count);
    }
    wits_serializer_require(stream,
                            level->step == wits_lattice_step_for(level->step * WITS_LATTICE_LIMIT) &&
                                (level->cell_size == 0 || level->cell_size >= level->step) &&
                                level->box.low.x < level->box.high.x && level->box.low.z < level->box.high.z,
                            "a level's lattice is invalid");
    wits_serializer_require(stream, are_loops(outlines), "a level's outlines are not loops");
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
            wits_serializer_note(stream, wits_level_load_index(level, radius, bytes, size, stream->error));
        }
    }
}

static void serialize_level_head(wits_serializer* stream, bool* is_baked, float* patch_size) {
    wits_serialize_bool(stream, is_baked);
    wits_serialize_cell(stream, patch_size);
    wits_serializer_require(stream, *patch_size > 0 || *patch_size == WITS_AUTO, "a level's patch size is invalid");
}

void wits_write_packed_level(wits_serializer* stream, wits_pack_blocks* blocks, const wits_level* level) {
    serialize_level_head(stream, &(bool){wits_is_baked(&level->geometry)}, &(float){level->patch_size});
    if (wits_is_baked(&level->geometry)) {
        wits_write_packed_baker(stream, level);
    } else {
        serialize_flat_level(stream, (wits_level*)level);
    }
    write_indexes(stream, level);
    if (level->fixtures.model_area_count > 0) {
        wits_write_model_areas(stream, level);
    }
    wits_end_block(stream, blocks, (wits_lattice_box){0});
}

static wits_level* read_flat_level(wits_serializer* stream, const wits_level_options* options) {
    wits_level* level = wits_level_begin(options, 1, NULL);
    if (wits_serializer_had_memory(stream, level != NULL) && level) {
        serialize_flat_level(stream, level);
        wits_serializer_had_memory(stream, stream->status || wits_level_index_walls(level));
    }
    return level;
}

wits_level* wits_pack_level(const wits_pack* pack, const char* name, const wits_allocator* allocator,
                            wits_error* error) {
    wits_block_reader reader;
    wits_serializer* stream = wits_pack_read_entry(&reader, pack, WITS_ENTRY_LEVEL, name, allocator, error);
    wits_level_options options;
    wits_level_options_init(&options);
    options.allocator = allocator;
    bool is_baked = false;
    serialize_level_head(stream, &is_baked, &options.patch_size);
    wits_level* level = is_baked ? wits_read_baked_level(stream, &options) : read_flat_level(stream, &options);
    read_indexes(stream, level);
    if (is_baked && stream->at < stream->end) {
        wits_read_model_areas(stream, level);
    }
    if (wits_block_reader_close(&reader)) {
        wits_level_destroy(level);
        return NULL;
    }
    return level;
}
