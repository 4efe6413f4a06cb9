// The path index's public calls. An eroded outline reaches its index through pointers that are set here, so a program
// that never makes an index links none of this folder.
#include "nav/hub_labels/path_result.h"

#include "base/error.h"
#include "nav/build/mesh_build.h"
#include "nav/level/level.h"

static void destroy_index(wits_index* index, const wits_allocator* allocator) {
    if (index) {
        wits_mesh_destroy(index->mesh);
        wits_index_release(index, allocator);
        wits_release(allocator, index);
    }
}

// An index that is laid out, or NULL if there is no memory.
static wits_index* begin_index(wits_level* level, const wits_eroded_outline* eroded) {
    wits_index* index = WITS_NEW(&level->allocator, wits_index, 1);
    if (!index) {
        return NULL;
    }
    index->mesh = wits_mesh_build_plain(eroded);
    if (!index->mesh || !wits_index_lay_out(index, &level->allocator)) {
        destroy_index(index, &level->allocator);
        return NULL;
    }
    return index;
}

// After a failure, the eroded outline keeps the index that it had.
static wits_status end_index(wits_level* level, wits_eroded_outline* eroded, wits_index* index, wits_status status) {
    destroy_index(status ? index : eroded->index, &level->allocator);
    if (!status) {
        eroded->index = index;
        eroded->ask_index = wits_index_answer;
        eroded->destroy_index = destroy_index;
    }
    return status;
}

static wits_status find_eroded_outline(wits_level* level, float radius, wits_eroded_outline** eroded,
                                       wits_error* error) {
    wits_error ours;
    error = error ? error : &ours;
    *eroded = wits_level_eroded_outline(level, radius, error);
    return *eroded ? WITS_OK : error->status;
}

wits_status wits_level_build_index_within(wits_level* level, float radius, wits_index_limits limits,
                                          wits_error* error) {
    wits_eroded_outline* eroded = NULL;
    wits_status status = find_eroded_outline(level, radius, &eroded, error);
    if (!eroded || eroded->index) {
        return status;
    }
    wits_index* index = begin_index(level, eroded);
    status = index ? wits_index_build(index, &level->allocator, limits, error) : wits_fail_memory(error);
    return end_index(level, eroded, index, status);
}

wits_status wits_level_build_index(wits_level* level, float radius, wits_error* error) {
    wits_index_limits limits = {WITS_MAX_INDEX_BYTES, WITS_MAX_INDEX_STEPS};
    return wits_level_build_index_within(level, radius, limits, error);
}

wits_status wits_level_save_index(const wits_level* level, float radius, wits_buffer* saved, wits_error* error) {
    const wits_index* index = NULL;
    for (int i = 0; level && i < level->eroded_outlines.count; i++) {
        index = level->eroded_outlines.items[i]->radius == radius ? level->eroded_outlines.items[i]->index : index;
    }
    if (!saved) {
        return wits_fail(error, WITS_INVALID, "saving an index needs a buffer");
    }
    saved->bytes.count = 0;
    saved->is_snapshot = false;
    if (!index) {
        return wits_fail(error, WITS_INVALID, "there is no index for a radius of %g", (double)radius);
    }
    return wits_index_save(index, saved) ? WITS_OK : wits_fail_memory(error);
}

wits_status wits_level_load_index(wits_level* level, float radius, const void* bytes, size_t size, wits_error* error) {
    wits_eroded_outline* eroded = NULL;
    wits_status status = find_eroded_outline(level, radius, &eroded, error);
    if (!eroded) {
        return status;
    }
    wits_index* index = begin_index(level, eroded);
    status = index ? wits_index_load(index, &level->allocator, bytes, size, error) : wits_fail_memory(error);
    return end_index(level, eroded, index, status);
}
