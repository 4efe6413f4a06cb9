// Writes an index, as counts and not as offsets, and without what the loader can work out.
#include "nav/hub_labels/saved.h"

uint64_t wits_index_mesh_hash(const wits_mesh* mesh) {
    uint64_t hash = wits_hash_float(wits_hash_float(0, mesh->radius), mesh->step);
    hash = wits_hash_int(wits_hash_int(hash, mesh->eroded->box.low.x), mesh->eroded->box.low.z);
    hash = wits_hash_int(wits_hash_int(hash, mesh->eroded->box.high.x), mesh->eroded->box.high.z);
    for (int polygon = 0; polygon < mesh->base_count; polygon++) {
        wits_polygon shape = mesh->polygons.items[polygon];
        hash = wits_hash_int(hash, shape.edge_count);
        for (int i = 0; i < shape.edge_count; i++) {
            wits_edge edge = mesh->edges.items[shape.first_edge + i];
            hash = wits_hash_int(wits_hash_float(wits_hash_float(hash, edge.start.x), edge.start.z), edge.neighbour);
        }
    }
    return hash;
}

WITS_INLINE uint8_t* put_number(uint8_t* place, uint64_t number, int size) {
    for (int i = 0; i < size; i++) {
        place[i] = (uint8_t)(number >> 8 * i);
    }
    return place + size;
}

static uint8_t* put_header(uint8_t* place, const wits_index* index, wits_saved_counts counts) {
    place = put_number(place, WITS_INDEX_MAGIC, 8);
    place = put_number(place, WITS_INDEX_VERSION, 4);
    place = put_number(place, wits_index_mesh_hash(index->mesh), 8);
    place = put_number(place, counts.nodes, 4);
    place = put_number(place, counts.pages, 4);
    place = put_number(place, counts.labels, 4);
    return put_number(place, counts.vias, 4);
}

static uint8_t* put_tables(uint8_t* place, const wits_index* index) {
    for (int i = 0; i < index->nodes.count; i++) {
        wits_index_node node = index->nodes.items[i];
        place = put_number(place, (uint64_t)node.corner, 4);
        place = put_number(place, node.parent == WITS_NO_NODE ? 0 : (uint64_t)(i - node.parent), 4);
    }
    for (int i = 0; i < index->cell_count; i++) {
        place = put_number(place, (uint64_t)(index->first_pages[i + 1] - index->first_pages[i]), 2);
    }
    for (int i = 0; i < index->pages.count; i++) {
        place = put_number(place, index->page_numbers.items[i], 2);
        place = put_number(place, index->pages.items[i].trees, 8);
    }
    for (int i = 0; i < index->labels.count - 1; i++) {
        const wits_label* label = &index->labels.items[i];
        place = put_number(place, (uint16_t)(label[1].first_via - label->first_via), 2);
        place = put_number(place, label->least, 2);
    }
    for (int i = 0; i < index->vias.count; i++) {
        wits_via via = index->vias.items[i];
        place = put_number(place, (uint64_t)via.node, 4);
        place = put_number(place, via.arc.first, 2);
        place = put_number(place, via.arc.span, 2);
    }
    return place;
}

bool wits_index_save(const wits_index* index, wits_buffer* saved) {
    wits_saved_counts counts = {(uint32_t)index->nodes.count, (uint32_t)index->pages.count,
                                (uint32_t)index->labels.count - 1, (uint32_t)index->vias.count};
    size_t size = (size_t)wits_saved_index_size(counts, index->cell_count);
    if (!WITS_RESERVE(&saved->allocator, saved->bytes, (int64_t)size)) {
        return false;
    }
    uint8_t* bytes = saved->bytes.items;
    uint8_t* end = put_tables(put_header(bytes, index, counts), index);
    put_number(end, wits_checksum(bytes, size - WITS_SAVED_CHECKSUM_SIZE), WITS_SAVED_CHECKSUM_SIZE);
    saved->bytes.count = (int)size;
    return true;
}
