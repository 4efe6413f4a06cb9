// The fields of a baked tile, and the checks that make a forged one safe to build a mesh from.
#include "pack/packed_tile.h"

#include "base/sort.h"

#define MOST_PACKED_LAYERS (1 << 14)
#define LARGEST_PACKED_FACTOR 1e18f

// The nodes go in preorder, so their links need not be stored, and no forged tree has a loop. Returns the subtree.
static int serialize_subtree(wits_serializer* stream, wits_height_tree* tree, int subtree, int depth) {
    bool is_plane = subtree < 0;
    wits_serialize_bool(stream, &is_plane);
    int index = wits_is_reading(stream) ? tree->nodes.count : is_plane ? ~subtree : subtree;
    if (!wits_serializer_require(stream, is_plane || depth < WITS_MAX_HEIGHT_DEPTH, "a tree of heights is too deep") ||
        !wits_serializer_had_memory(stream, !wits_is_reading(stream) ||
                                                WITS_PUSH(stream->allocator, tree->nodes, (wits_height_node){0})) ||
        stream->status) {
        return 0;
    }
    wits_linear* plane = &tree->nodes.items[index].plane;
    wits_serialize_float(stream, &plane->x, -LARGEST_PACKED_FACTOR, LARGEST_PACKED_FACTOR);
    wits_serialize_float(stream, &plane->z, -LARGEST_PACKED_FACTOR, LARGEST_PACKED_FACTOR);
    if (is_plane) {
        wits_serialize_float(stream, &plane->offset, -LARGEST_PACKED_FACTOR, LARGEST_PACKED_FACTOR);
        return ~index;
    }
    int origin_side = serialize_subtree(stream, tree, wits_height_child(tree, index, true), depth + 1);
    int far_side = serialize_subtree(stream, tree, wits_height_child(tree, index, false), depth + 1);
    if (wits_is_reading(stream)) {
        tree->nodes.items[index].split.link = wits_height_link(origin_side, far_side);
    }
    return index;
}

static void serialize_height_tree(wits_serializer* stream, wits_height_tree* tree) {
    wits_serialize_float(stream, &tree->origin.x, -4e9f, 4e9f);
    wits_serialize_float(stream, &tree->origin.z, -4e9f, 4e9f);
    int count = tree->nodes.count;
    wits_serialize_count(stream, &count, INT32_MAX / 4);
    wits_serializer_had_memory(stream, WITS_RESERVE(stream->allocator, tree->nodes, count));
    WITS_SERIALIZE_ARRAY(stream, tree->roots, MOST_PACKED_LAYERS);
    for (int i = 0; i < tree->roots.count; i++) {
        int root = serialize_subtree(stream, tree, tree->roots.items[i], 0);
        if (wits_is_reading(stream)) {
            tree->roots.items[i] = root;
        }
    }
    wits_serializer_require(stream, tree->nodes.count == count, "a tree of heights has the wrong size");
}

// As the way from the last point, which is short.
static void serialize_next_point(wits_serializer* stream, wits_lattice_point* point, wits_lattice_point last,
                                 wits_lattice_box box) {
    int x = point->x - last.x;
    int z = point->z - last.z;
    wits_serialize_int(stream, &x, box.low.x - last.x, box.high.x - last.x);
    wits_serialize_int(stream, &z, box.low.z - last.z, box.high.z - last.z);
    *point = (wits_lattice_point){last.x + x, last.z + z};
}

static void serialize_boundaries(wits_serializer* stream, wits_baked_tile* tile, wits_lattice_box box) {
    WITS_SERIALIZE_ARRAY(stream, tile->boundaries, INT32_MAX / 2);
    wits_lattice_point last = box.low;
    for (int i = 0; i < tile->boundaries.count; i++) {
        wits_boundary_edge edge = tile->boundaries.items[i];
        wits_segment* segment = &edge.segment;
        bool is_seam = edge.beyond == WITS_ANY_LAYER;
        serialize_next_point(stream, &segment->from, last, box);
        serialize_next_point(stream, &segment->to, segment->from, box);
        WITS_SERIALIZE_WHOLE(stream, int16_t, edge.layer, 0, tile->heights.roots.count - 1);
        wits_serialize_bool(stream, &is_seam);
        int same_count = (segment->from.x == segment->to.x) + (segment->from.z == segment->to.z);
        wits_serializer_require(stream, is_seam ? same_count == 1 : same_count < 2, "an edge of the floor is invalid");
        if (wits_is_reading(stream)) {
            edge.beyond = is_seam ? WITS_ANY_LAYER : WITS_NO_LAYER;
            tile->boundaries.items[i] = edge;
        }
        last = segment->to;
    }
}

static uint64_t key_of_loop_corner(int layer, wits_lattice_point point, wits_lattice_box box) {
    return (uint64_t)layer << 50 ^ (uint64_t)(point.x - box.low.x) << 25 ^ (uint64_t)(point.z - box.low.z);
}

// As many edges must leave each point of each layer as reach it.
static void check_loops_are_closed(wits_serializer* stream, const wits_boundary_edges* edges, wits_lattice_box box) {
    wits_sorter ends = {0};
    bool has_room = WITS_RESERVE(stream->allocator, ends.list, 2 * edges->count);
    for (int i = 0; has_room && i < edges->count; i++) {
        wits_boundary_edge edge = edges->items[i];
        ends.list.items[ends.list.count++] = (wits_keyed){key_of_loop_corner(edge.layer, edge.segment.from, box), 1};
        ends.list.items[ends.list.count++] = (wits_keyed){key_of_loop_corner(edge.layer, edge.segment.to, box), -1};
    }
    wits_serializer_had_memory(stream, has_room && wits_sort(&ends, stream->allocator));
    for (int i = 1, balance = 0; !stream->status && i < ends.list.count; i++) {
        balance += ends.list.items[i - 1].value;
        wits_serializer_require(stream, balance == 0 || ends.list.items[i].key == ends.list.items[i - 1].key,
                                "the edges of a floor are not loops");
    }
    wits_sorter_release(&ends, stream->allocator);
}

void wits_serialize_baked_tile(wits_serializer* stream, wits_baked_tile* tile, wits_lattice_box box) {
    serialize_height_tree(stream, &tile->heights);
    serialize_boundaries(stream, tile, box);
    if (wits_is_reading(stream) && !stream->status) {
        check_loops_are_closed(stream, &tile->boundaries, box);
    }
}
