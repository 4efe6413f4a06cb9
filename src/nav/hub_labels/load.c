// Reads an index. The checksum finds damage. The other checks are for bytes that were crafted to pass it: those may
// give wrong paths, but every query stays inside the tables, and terminates.
#include "nav/hub_labels/saved.h"

#include "base/error.h"

static wits_status refuse_index(wits_error* error, const char* reason) {
    return wits_fail(error, WITS_INVALID, "the saved index cannot be used: %s", reason);
}

// Returns what is wrong, or NULL.
static const char* read_header(const wits_index* index, const uint8_t* bytes, size_t size, wits_saved_counts* counts) {
    if (!bytes || size < 8 || wits_saved_u64(bytes) != WITS_INDEX_MAGIC) {
        return "these bytes are not an index";
    }
    if (size < WITS_SAVED_HEADER_SIZE + WITS_SAVED_CHECKSUM_SIZE) {
        return "it is cut short";
    }
    if (wits_saved_u32(bytes + 8) != WITS_INDEX_VERSION) {
        return "another version of Wits saved it, so build it again";
    }
    size_t summed = size - WITS_SAVED_CHECKSUM_SIZE;
    if (wits_saved_u64(bytes + summed) != wits_checksum(bytes, summed)) {
        return "it is damaged or cut short";
    }
    if (wits_saved_u64(bytes + 12) != wits_index_mesh_hash(index->mesh)) {
        return index->mesh->terrain
                   ? "it is of another level or radius, or of another version's bake, so build it again"
                   : "it is of another level or radius";
    }
    *counts = (wits_saved_counts){wits_saved_u32(bytes + 20), wits_saved_u32(bytes + 24), wits_saved_u32(bytes + 28),
                                  wits_saved_u32(bytes + 32)};
    bool fits_ints = (counts->nodes | counts->pages | counts->labels | counts->vias) < 1U << 30;
    return fits_ints && wits_saved_index_size(*counts, index->cell_count) == size ? NULL : "its size is wrong";
}

#define MAKE_TABLE(allocator, array, wanted) \
    ((array).count = (array).capacity = (int)(wanted), WITS_RESIZE(allocator, (array).items, wanted))

static bool make_tables(wits_index* index, const wits_allocator* allocator, wits_saved_counts counts) {
    return MAKE_TABLE(allocator, index->nodes, counts.nodes) && MAKE_TABLE(allocator, index->pages, counts.pages) &&
           MAKE_TABLE(allocator, index->page_numbers, counts.pages) &&
           MAKE_TABLE(allocator, index->labels, counts.labels + 1) && MAKE_TABLE(allocator, index->vias, counts.vias);
}

// A tree follows its root, and has no more nodes than there are corners, which bounds the length of a path.
static bool read_nodes(wits_index* index, const uint8_t* bytes) {
    wits_index_node* nodes = index->nodes.items;
    const wits_index_corner* corners = index->corners.items;
    for (int i = 0, root = 0; i < index->nodes.count; i++, bytes += WITS_SAVED_NODE_SIZE) {
        uint32_t corner = wits_saved_u32(bytes);
        uint32_t back = wits_saved_u32(bytes + 4);
        root = back ? root : i;
        if (corner >= (uint32_t)index->corners.count || back > (uint32_t)(i - root) ||
            i - root >= index->corners.count) {
            return false;
        }
        nodes[i] = (wits_index_node){0, (int)corner, back ? i - (int)back : WITS_NO_NODE};
        if (back) {
            wits_index_node parent = nodes[nodes[i].parent];
            wits_offset line = wits_offset_to(corners[parent.corner].point, corners[corner].point);
            nodes[i].length = parent.length + wits_offset_length(line);
        }
    }
    return true;
}

static bool read_cells(wits_index* index, const uint8_t* bytes) {
    int* first_pages = index->first_pages;
    for (int i = 0; i < index->cell_count; i++, bytes += WITS_SAVED_CELL_SIZE) {
        first_pages[i + 1] = first_pages[i] + wits_saved_u16(bytes);
        if (first_pages[i + 1] > index->pages.count) {
            return false;
        }
    }
    return first_pages[index->cell_count] == index->pages.count;
}

// Labels follow the pages.
static bool read_pages(wits_index* index, const uint8_t* bytes) {
    const uint8_t* label_bytes = bytes + (size_t)index->pages.count * WITS_SAVED_PAGE_SIZE;
    int label = 0;
    int via = 0;
    for (int i = 0; i < index->pages.count; i++, bytes += WITS_SAVED_PAGE_SIZE) {
        wits_label_page page = {wits_saved_u64(bytes + 2), label, via};
        index->page_numbers.items[i] = wits_saved_u16(bytes);
        index->pages.items[i] = page;
        int end = label + wits_count_bits(page.trees);
        if (end >= index->labels.count) {
            return false;
        }
        for (; label < end; label++, label_bytes += WITS_SAVED_LABEL_SIZE) {
            index->labels.items[label] = (wits_label){(uint16_t)via, wits_saved_u16(label_bytes + 2)};
            via += wits_saved_u16(label_bytes);
        }
        if (via > index->vias.count || via - page.first_via > UINT16_MAX) {
            return false;
        }
    }
    index->labels.items[label].first_via = (uint16_t)via;
    return label == index->labels.count - 1 && via == index->vias.count;
}

static bool read_vias(wits_index* index, const uint8_t* bytes) {
    for (int i = 0; i < index->vias.count; i++, bytes += WITS_SAVED_VIA_SIZE) {
        uint32_t node = wits_saved_u32(bytes);
        if (node >= (uint32_t)index->nodes.count) {
            return false;
        }
        index->vias.items[i] = (wits_via){(int)node, {wits_saved_u16(bytes + 4), wits_saved_u16(bytes + 6)}};
    }
    return true;
}

wits_status wits_index_load(wits_index* index, const wits_allocator* allocator, const void* bytes, size_t size,
                            wits_error* error) {
    wits_saved_counts counts;
    const char* fault = read_header(index, bytes, size, &counts);
    if (fault) {
        return refuse_index(error, fault);
    }
    if (!make_tables(index, allocator, counts)) {
        return wits_fail_memory(error);
    }
    const uint8_t* nodes = (const uint8_t*)bytes + WITS_SAVED_HEADER_SIZE;
    const uint8_t* cells = nodes + (size_t)counts.nodes * WITS_SAVED_NODE_SIZE;
    const uint8_t* pages = cells + (size_t)index->cell_count * WITS_SAVED_CELL_SIZE;
    const uint8_t* vias =
        pages + (size_t)counts.pages * WITS_SAVED_PAGE_SIZE + (size_t)counts.labels * WITS_SAVED_LABEL_SIZE;
    if (!read_nodes(index, nodes) || !read_cells(index, cells) || !read_pages(index, pages) ||
        !read_vias(index, vias)) {
        return refuse_index(error, "its tables do not fit together");
    }
    wits_index_choose_unit(index);
    return WITS_OK;
}
