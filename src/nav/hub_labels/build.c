// Builds a path index: runs the stages within the limits on memory and time.
#include "nav/hub_labels/builder.h"

#include "base/error.h"

// Caps memory. It returns the inner allocator's own blocks, so the index can later release them there.
typedef struct capped_allocator {
    const wits_allocator* inner;
    size_t bytes_left;
    bool is_exceeded;
} capped_allocator;

static void* allocate_under_cap(size_t size, void* context) {
    capped_allocator* cap = context;
    cap->is_exceeded |= size > cap->bytes_left;
    void* memory = size > cap->bytes_left ? NULL : cap->inner->allocate(size, cap->inner->context);
    cap->bytes_left -= memory ? size : 0;
    return memory;
}

static void release_under_cap(void* memory, size_t size, void* context) {
    capped_allocator* cap = context;
    cap->bytes_left += size;
    cap->inner->release(memory, size, cap->inner->context);
}

static void release_builder(wits_index_builder* builder) {
    for (int i = 0; builder->info && i < builder->index->corners.count; i++) {
        wits_release(builder->allocator, builder->info[i].corner_labels.items);
    }
    wits_release(builder->allocator, builder->info);
    wits_release(builder->allocator, builder->sightlines.items);
    wits_release(builder->allocator, builder->visible_parts.items);
    wits_sorter_release(&builder->sorter, builder->allocator);
}

#define TRIM_TABLE(allocator, array) \
    (WITS_RESIZE(allocator, (array).items, (array).count) && ((array).capacity = (array).count, true))

wits_status wits_index_build(wits_index* index, const wits_allocator* allocator, wits_index_limits limits,
                             wits_error* error) {
    if (index->corners.count > WITS_MAX_INDEX_CORNERS) {
        return wits_fail(error, WITS_TOO_LARGE, "an index may cover at most %d corners, and this level has %d",
                         WITS_MAX_INDEX_CORNERS, index->corners.count);
    }
    capped_allocator cap = {allocator, limits.bytes, false};
    wits_allocator capped = {allocate_under_cap, release_under_cap, &cap};
    wits_index_builder builder = {
        .index = index, .allocator = &capped, .steps_left = limits.steps, .most_bytes = limits.bytes};
    bool is_built =
        wits_index_find_visibility(&builder) && wits_index_choose_hubs(&builder) && wits_index_label_polygons(&builder);
    release_builder(&builder);
    if (is_built && TRIM_TABLE(&capped, index->nodes) && TRIM_TABLE(&capped, index->vias) &&
        TRIM_TABLE(&capped, index->labels) && TRIM_TABLE(&capped, index->pages) &&
        TRIM_TABLE(&capped, index->page_numbers)) {
        return WITS_OK;
    }
    if (!cap.is_exceeded && !builder.is_too_large && builder.steps_left >= 0) {
        return wits_fail_memory(error);
    }
    return wits_fail(error, WITS_TOO_LARGE,
                     "building an index may take at most %d MB and %d million steps, and this level has too many paths "
                     "between its %d corners for that",
                     (int)(limits.bytes / 1000000), (int)(limits.steps / 1000000), index->corners.count);
}

void wits_index_release(wits_index* index, const wits_allocator* allocator) {
    wits_release(allocator, index->corners.items);
    wits_release(allocator, index->nodes.items);
    wits_release(allocator, index->vias.items);
    wits_release(allocator, index->labels.items);
    wits_release(allocator, index->pages.items);
    wits_release(allocator, index->page_numbers.items);
    wits_release(allocator, index->grids);
    wits_release(allocator, index->first_pages);
}
