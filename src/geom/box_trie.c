// Inserts, removes and casts at boxes. See box_trie.h.
#include "geom/box_trie.h"

enum {
    TRIE_AXIS_BITS = (64 - WITS_BOX_ID_BITS) / 2,
    TRIE_MARGIN = 2, // In steps, for what rounding to the lattice has cut off a box.
};

static uint64_t trie_coordinate(int32_t low, int32_t high) {
    int64_t share = ((int64_t)low + high + 2 * WITS_LATTICE_LIMIT) * (1 << TRIE_AXIS_BITS) / (4 * WITS_LATTICE_LIMIT);
    uint64_t bits = share < 0 ? 0 : (uint64_t)wits_mini((int)share, (1 << TRIE_AXIS_BITS) - 1);
    bits = (bits | bits << 8) & 0x00FF00FFU;
    bits = (bits | bits << 4) & 0x0F0F0F0FU;
    bits = (bits | bits << 2) & 0x33333333U;
    return (bits | bits << 1) & 0x55555555U;
}

static uint64_t trie_key(uint64_t id, wits_lattice_box box) {
    uint64_t code = trie_coordinate(box.low.x, box.high.x) << 1 | trie_coordinate(box.low.z, box.high.z);
    return code << WITS_BOX_ID_BITS | id;
}

bool wits_box_trie_reserve(wits_box_trie* trie, const wits_allocator* allocator, int count) {
    return WITS_RESERVE(allocator, trie->nodes, 2 * (int64_t)count);
}

static int take_trie_node(wits_box_trie* trie, wits_box_trie_node node) {
    int index = trie->vacant ? trie->vacant : ++trie->nodes.count;
    trie->vacant = trie->vacant ? trie->nodes.items[index].children[0] : 0;
    trie->nodes.items[index] = node;
    return index;
}

static void vacate_trie_node(wits_box_trie* trie, int index) {
    trie->nodes.items[index].children[0] = trie->vacant;
    trie->vacant = index;
}

static wits_lattice_box join_trie_boxes(wits_lattice_box a, wits_lattice_box b) {
    return wits_lattice_box_add(wits_lattice_box_add(a, b.low), b.high);
}

void wits_box_trie_insert(wits_box_trie* trie, uint64_t id, wits_lattice_box box) {
    if (box.low.x > box.high.x) {
        return;
    }
    wits_box_trie_node* nodes = trie->nodes.items;
    uint64_t key = trie_key(id, box);
    int leaf = take_trie_node(trie, (wits_box_trie_node){box, .key = key});
    int* link = &trie->root;
    while (*link && (key ^ nodes[*link].key) >> 1 < nodes[*link].bit) {
        nodes[*link].box = join_trie_boxes(nodes[*link].box, box);
        link = &nodes[*link].children[(key & nodes[*link].bit) != 0];
    }
    if (!*link) {
        *link = leaf;
        return;
    }
    uint64_t bit = key ^ nodes[*link].key;
    while (bit & (bit - 1)) {
        bit &= bit - 1;
    }
    *link = take_trie_node(trie, (wits_box_trie_node){join_trie_boxes(nodes[*link].box, box),
                                                      key,
                                                      bit,
                                                      {key & bit ? *link : leaf, key & bit ? leaf : *link}});
}

// Returns the node that takes the place of `index`.
static int remove_from_trie(wits_box_trie* trie, int index, uint64_t key) {
    wits_box_trie_node* node = &trie->nodes.items[index];
    int side = (key & node->bit) != 0;
    if (!node->bit && node->key != key) {
        return index;
    }
    int kept = node->bit ? remove_from_trie(trie, node->children[side], key) : 0;
    int other = node->children[!side];
    if (!kept) {
        vacate_trie_node(trie, index);
        return other;
    }
    node->children[side] = kept;
    node->box = join_trie_boxes(trie->nodes.items[kept].box, trie->nodes.items[other].box);
    return index;
}

void wits_box_trie_remove(wits_box_trie* trie, uint64_t id, wits_lattice_box box) {
    trie->root = trie->root ? remove_from_trie(trie, trie->root, trie_key(id, box)) : 0;
}

void wits_box_trie_cast(const wits_box_trie* trie, float step, wits_vec3 from, wits_vec3 to, wits_box_trie_fn* visit,
                        void* context) {
    double x = (double)from.x / step;
    double z = (double)from.z / step;
    // A finite stand-in for 1 / 0 keeps NaN out of the slab test.
    double per_x = to.x != from.x ? step / ((double)to.x - from.x) : 1e200;
    double per_z = to.z != from.z ? step / ((double)to.z - from.z) : 1e200;
    uint64_t falling_bits = (per_x < 0 ? 0xAAAAAAAAAAAAAAAAU : 0) | (per_z < 0 ? 0x5555555555555555U : 0);
    int stack[64 + 1];
    stack[0] = trie->root;
    double limit = 1;
    for (int depth = trie->root != 0; depth > 0 && limit >= 0;) {
        const wits_box_trie_node* node = &trie->nodes.items[stack[--depth]];
        double xs[] = {(node->box.low.x - x - TRIE_MARGIN) * per_x, (node->box.high.x - x + TRIE_MARGIN) * per_x};
        double zs[] = {(node->box.low.z - z - TRIE_MARGIN) * per_z, (node->box.high.z - z + TRIE_MARGIN) * per_z};
        double enter = xs[per_x < 0] > zs[per_z < 0] ? xs[per_x < 0] : zs[per_z < 0];
        double leave = xs[per_x > 0] < zs[per_z > 0] ? xs[per_x > 0] : zs[per_z > 0];
        if (enter > leave || enter > limit || leave < 0) {
            continue;
        }
        if (node->bit) {
            int near = (node->bit & falling_bits) != 0;
            stack[depth++] = node->children[!near];
            stack[depth++] = node->children[near];
        } else {
            limit = visit(context, node->key & ((UINT64_C(1) << WITS_BOX_ID_BITS) - 1));
        }
    }
}
