// A level's entry: its outlines or its baker, and then its indexes.
#include "pack/pack.h"

#include "pack/packed_baker.h"

#include <float.h>

static void code_lattice_point(wits_coder* coder, wits_lattice_point* point) {
    WITS_CODE_WHOLE(coder, int32_t, point->x, -WITS_LATTICE_LIMIT, WITS_LATTICE_LIMIT);
    WITS_CODE_WHOLE(coder, int32_t, point->z, -WITS_LATTICE_LIMIT, WITS_LATTICE_LIMIT);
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

static void code_flat_level(wits_coder* coder, wits_level* level) {
    wits_outlines* outlines = &level->outlines;
    wits_code_float(coder, &level->step, 0x1p-45f, 0x1p77f);
    wits_code_float(coder, &level->cell_size, 0, 1e6f);
    wits_code_finite(coder, &level->height);
    code_lattice_point(coder, &level->box.low);
    code_lattice_point(coder, &level->box.high);
    WITS_CODE_ARRAY(coder, outlines->points, INT32_MAX);
    for (int i = 0; i < outlines->points.count; i++) {
        code_lattice_point(coder, &outlines->points.items[i]);
    }
    WITS_CODE_ARRAY(coder, outlines->ends, INT32_MAX);
    for (int i = 0; i < outlines->ends.count; i++) {
        wits_code_int(coder, &outlines->ends.items[i], 0, outlines->points.count);
    }
    wits_coder_require(coder,
                       level->step == wits_lattice_step_for(level->step * WITS_LATTICE_LIMIT) &&
                           (level->cell_size == 0 || level->cell_size >= level->step) &&
                           level->box.low.x < level->box.high.x && level->box.low.z < level->box.high.z,
                       "a level's lattice cannot be");
    wits_coder_require(coder, are_loops(outlines), "a level's outlines are not loops");
}

static void write_indexes(wits_coder* coder, const wits_level* level) {
    int count = 0;
    for (int i = 0; i < level->plans.count; i++) {
        count += level->plans.items[i]->index != NULL;
    }
    wits_code_count(coder, &count, INT32_MAX);
    for (int i = 0; i < level->plans.count; i++) {
        float radius = level->plans.items[i]->radius;
        wits_buffer saved = {.allocator = *coder->allocator};
        if (level->plans.items[i]->index &&
            wits_coder_had_memory(coder, !wits_level_save_index(level, radius, &saved, NULL))) {
            wits_code_float(coder, &radius, 0, FLT_MAX);
            wits_code_blob(coder, &(const void*){saved.bytes.items}, &(size_t){wits_buffer_size(&saved)});
        }
        wits_release(coder->allocator, saved.bytes.items);
    }
}

static void read_indexes(wits_coder* coder, wits_level* level) {
    int count = 0;
    wits_code_count(coder, &count, INT32_MAX);
    for (int i = 0; !coder->status && i < count; i++) {
        float radius = 0;
        const void* bytes = NULL;
        size_t size = 0;
        wits_code_float(coder, &radius, 0, FLT_MAX);
        wits_code_blob(coder, &bytes, &size);
        if (!coder->status) {
            wits_coder_note(coder, wits_level_load_index(level, radius, bytes, size, coder->error));
        }
    }
}

static void code_level_head(wits_coder* coder, bool* is_baked, float* patch_size) {
    wits_code_bool(coder, is_baked);
    wits_code_cell(coder, patch_size);
    wits_coder_require(coder, *patch_size > 0 || *patch_size == WITS_AUTO, "a level's patch size cannot be");
}

void wits_write_packed_level(wits_coder* coder, const wits_level* level) {
    code_level_head(coder, &(bool){level->baker.bake != NULL}, &(float){level->patch_size});
    if (level->baker.bake) {
        wits_write_packed_baker(coder, level);
    } else {
        code_flat_level(coder, (wits_level*)level);
    }
    write_indexes(coder, level);
}

static wits_level* read_flat_level(wits_coder* coder, const wits_level_options* options) {
    wits_level* level = wits_level_begin(options, 1, NULL);
    if (wits_coder_had_memory(coder, level != NULL) && level) {
        code_flat_level(coder, level);
    }
    return level;
}

wits_level* wits_pack_level(const wits_pack* pack, const char* name, const wits_allocator* allocator,
                            wits_error* error) {
    wits_allocator chosen = wits_allocator_or_default(allocator);
    wits_coder coder = wits_pack_read_entry(pack, WITS_ENTRY_LEVEL, name, &chosen, error);
    wits_level_options options;
    wits_level_options_init(&options);
    options.allocator = &chosen;
    bool is_baked = false;
    code_level_head(&coder, &is_baked, &options.patch_size);
    wits_level* level = is_baked ? wits_read_baked_level(&coder, &options) : read_flat_level(&coder, &options);
    read_indexes(&coder, level);
    if (wits_coder_close(&coder)) {
        wits_level_destroy(level);
        return NULL;
    }
    return level;
}
