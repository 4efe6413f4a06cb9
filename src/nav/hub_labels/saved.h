// The saved form of an index, which docs/path-index.md describes.
#pragma once

#include "base/hash.h"
#include "base/serialize/serializer.h"
#include "nav/hub_labels/index.h"

#define WITS_INDEX_MAGIC 0x5844495F53544957U // "WITS_IDX"

// Raise the version when the meaning of the bytes changes, as it does if cells are cut differently.
enum {
    WITS_INDEX_VERSION = 1,
    WITS_SAVED_HEADER_SIZE = 8 + 4 + 8 + 4 * 4,
    WITS_SAVED_NODE_SIZE = 8,
    WITS_SAVED_CELL_SIZE = 2,
    WITS_SAVED_PAGE_SIZE = 10,
    WITS_SAVED_LABEL_SIZE = 4,
    WITS_SAVED_VIA_SIZE = 8,
    WITS_SAVED_CHECKSUM_SIZE = 8
};

typedef struct wits_saved_counts {
    uint32_t nodes, pages, labels, vias;
} wits_saved_counts;

static inline uint64_t wits_saved_index_size(wits_saved_counts counts, int cell_count) {
    return WITS_SAVED_HEADER_SIZE + (uint64_t)counts.nodes * WITS_SAVED_NODE_SIZE +
           (uint64_t)cell_count * WITS_SAVED_CELL_SIZE + (uint64_t)counts.pages * WITS_SAVED_PAGE_SIZE +
           (uint64_t)counts.labels * WITS_SAVED_LABEL_SIZE + (uint64_t)counts.vias * WITS_SAVED_VIA_SIZE +
           WITS_SAVED_CHECKSUM_SIZE;
}

// Each of these reads a little-endian number. Compilers make one load of it.
static inline uint16_t wits_saved_u16(const uint8_t* bytes) {
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline uint32_t wits_saved_u32(const uint8_t* bytes) {
    return wits_saved_u16(bytes) | (uint32_t)wits_saved_u16(bytes + 2) << 16;
}

static inline uint64_t wits_saved_u64(const uint8_t* bytes) {
    return wits_saved_u32(bytes) | (uint64_t)wits_saved_u32(bytes + 4) << 32;
}

/// A hash of all that an index depends on.
uint64_t wits_index_mesh_hash(const wits_mesh* mesh);
