// A linear BVH (Lauterbach et al. 2009, "Fast BVH construction on GPUs"): boxes are sorted along a Morton curve, and a
// range is split where its codes first differ.
#include "geom/bvh.h"

enum {
    MORTON_BITS = 10 // For each axis. Each level of the tree uses up a bit, or halves a range of equal codes.
};

typedef struct bvh_builder {
    wits_bvh* bvh;
    const wits_allocator* allocator;
    const wits_aabb* boxes;
    const wits_keyed* sorted;
    bool has_room;
} bvh_builder;

static uint32_t spread_to_third_bits(float share) {
    uint32_t bits = (uint32_t)wits_clampf(share * (1 << MORTON_BITS), 0, (1 << MORTON_BITS) - 1);
    bits = (bits | bits << 16) & 0x030000FFU;
    bits = (bits | bits << 8) & 0x0300F00FU;
    bits = (bits | bits << 4) & 0x030C30C3U;
    return (bits | bits << 2) & 0x09249249U;
}

static bool sort_along_curve(wits_sorter* sorter, const wits_allocator* allocator, const wits_aabb* boxes, int count) {
    wits_aabb all = WITS_EMPTY_AABB;
    for (int i = 0; i < count; i++) {
        all = wits_aabb_join(all, boxes[i]);
    }
    float extent = wits_maxf(wits_maxf(all.high.x - all.low.x, all.high.y - all.low.y), all.high.z - all.low.z);
    float scale = 0.5f / wits_maxf(extent, 1e-30f);
    if (!WITS_RESERVE(allocator, sorter->list, count)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        wits_aabb box = boxes[i];
        uint32_t code = spread_to_third_bits((box.low.x - all.low.x + (box.high.x - all.low.x)) * scale) << 2 |
                        spread_to_third_bits((box.low.z - all.low.z + (box.high.z - all.low.z)) * scale) << 1 |
                        spread_to_third_bits((box.low.y - all.low.y + (box.high.y - all.low.y)) * scale);
        sorter->list.items[sorter->list.count++] = (wits_keyed){code, i};
    }
    return wits_sort(sorter, allocator);
}

// Splits the longest part until there are enough, or each fits in one node. Returns the number of parts, whose bounds
// are in `cuts`.
static int split_for_children(const wits_keyed* sorted, int cuts[WITS_BVH_WIDTH + 1]) {
    int count = cuts[1] - cuts[0];
    if (count <= WITS_BVH_WIDTH) {
        for (int i = 1; i <= count; i++) {
            cuts[i] = cuts[0] + i;
        }
        return count;
    }
    for (count = 1; count < WITS_BVH_WIDTH; count++) {
        int longest = 0;
        for (int i = 1; i < count; i++) {
            longest = cuts[i + 1] - cuts[i] > cuts[longest + 1] - cuts[longest] ? i : longest;
        }
        if (cuts[longest + 1] - cuts[longest] <= WITS_BVH_WIDTH) {
            break;
        }
        for (int i = count; i > longest; i--) {
            cuts[i + 1] = cuts[i];
        }
        cuts[longest + 1] = wits_morton_split(sorted, cuts[longest], cuts[longest + 2]);
    }
    return count;
}

// Appends the node for a range of the sorted boxes, and returns its bounds.
static wits_aabb add_bvh_node(bvh_builder* self, int begin, int end) {
    int index = self->bvh->nodes.count;
    wits_aabb all = WITS_EMPTY_AABB;
    wits_bvh_node node = {0};
    self->has_room = self->has_room && WITS_PUSH(self->allocator, self->bvh->nodes, node);
    int cuts[WITS_BVH_WIDTH + 1] = {begin, end};
    int count = split_for_children(self->sorted, cuts);
    for (int i = 0; self->has_room && i < count; i++) {
        bool is_leaf = cuts[i + 1] - cuts[i] == 1;
        *(is_leaf ? &node.leaves : &node.branches) |= (uint8_t)(1 << i);
        node.children[i] = is_leaf ? self->sorted[cuts[i]].value : self->bvh->nodes.count;
        wits_aabb box = is_leaf ? self->boxes[node.children[i]] : add_bvh_node(self, cuts[i], cuts[i + 1]);
        node.low[0][i] = box.low.x, node.low[1][i] = box.low.y, node.low[2][i] = box.low.z;
        node.high[0][i] = box.high.x, node.high[1][i] = box.high.y, node.high[2][i] = box.high.z;
        all = wits_aabb_join(all, box);
    }
    if (self->has_room) {
        self->bvh->nodes.items[index] = node;
    }
    return all;
}

bool wits_bvh_build(wits_bvh* bvh, const wits_allocator* allocator, const wits_aabb* boxes, int count) {
    wits_sorter sorter = {0};
    bvh_builder self = {bvh, allocator, boxes, .has_room = sort_along_curve(&sorter, allocator, boxes, count)};
    self.sorted = sorter.list.items;
    bvh->nodes.count = 0;
    if (self.has_room && count > 0) {
        add_bvh_node(&self, 0, count);
    }
    bvh->nodes.count = self.has_room ? bvh->nodes.count : 0;
    wits_sorter_release(&sorter, allocator);
    return self.has_room;
}

void wits_bvh_release(wits_bvh* bvh, const wits_allocator* allocator) {
    wits_release(allocator, bvh->nodes.items);
    *bvh = (wits_bvh){0};
}

/// A segment that is thickened by a margin, by axis.
typedef struct bvh_ray {
    float leading[3], trailing[3]; // Its start, moved forwards and backwards by the margin.
    float inverse[3];              // Of its length.
} bvh_ray;

#define WITS_KERNEL_FILE "geom/bvh_traversal.inl"
#include "base/platform/simd_kernels.inl"

bool wits_bvh_query(const wits_bvh* bvh, wits_aabb box, const wits_allocator* allocator, wits_indexes* found) {
    return WITS_BEST_KERNEL(query_bvh)(bvh, &box, allocator, found);
}

void wits_bvh_visit(const wits_bvh* bvh, wits_aabb box, bool (*visit)(void* context, int index), void* context) {
    WITS_BEST_KERNEL(visit_bvh)(bvh, &box, visit, context);
}

void wits_bvh_cast(const wits_bvh* bvh, wits_vec3 from, wits_vec3 to, float margin, wits_bvh_cast_fn* visit,
                   void* context) {
    float start[] = {from.x, from.y, from.z};
    bvh_ray ray = {.inverse = {1 / (to.x - from.x), 1 / (to.y - from.y), 1 / (to.z - from.z)}};
    for (int axis = 0; axis < 3; axis++) {
        float forwards = ray.inverse[axis] < 0 ? -margin : margin;
        ray.leading[axis] = start[axis] + forwards;
        ray.trailing[axis] = start[axis] - forwards;
    }
    WITS_BEST_KERNEL(cast_bvh)(bvh, &ray, visit, context);
}
