// A linear BVH (Lauterbach et al. 2009, "Fast BVH construction on GPUs"): boxes are sorted along a Morton curve, and a
// range is split where its codes first differ.
#include "geom/bvh.h"

enum {
    MORTON_BITS = 10, // For each axis.
    // Each level of the tree uses up a bit of the codes, or halves a range of equal codes, and leaves three siblings.
    BVH_STACK_SIZE = (WITS_BVH_WIDTH - 1) * (3 * MORTON_BITS + 32) + 1,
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

// Where the highest bit in which a range's codes differ turns to 1.
static int find_morton_split(const wits_keyed* sorted, int begin, int end) {
    uint64_t first = sorted[begin].key;
    uint64_t last = sorted[end - 1].key;
    if (first == last) {
        return begin + (end - begin) / 2;
    }
    int low = begin;
    for (int high = end - 1; high - low > 1;) {
        int middle = low + (high - low) / 2;
        bool is_with_first = (sorted[middle].key ^ first) < (sorted[middle].key ^ last);
        low = is_with_first ? middle : low;
        high = is_with_first ? high : middle;
    }
    return low + 1;
}

// Splits the longest part until there are enough. Returns the number of parts, whose bounds are in `cuts`.
static int split_for_children(const wits_keyed* sorted, int cuts[WITS_BVH_WIDTH + 1]) {
    int count = 1;
    for (; count < wits_mini(WITS_BVH_WIDTH, cuts[count] - cuts[0]); count++) {
        int longest = 0;
        for (int i = 1; i < count; i++) {
            longest = cuts[i + 1] - cuts[i] > cuts[longest + 1] - cuts[longest] ? i : longest;
        }
        for (int i = count; i > longest; i--) {
            cuts[i + 1] = cuts[i];
        }
        cuts[longest + 1] = find_morton_split(sorted, cuts[longest], cuts[longest + 2]);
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
    for (int i = 0; self->has_room && i < WITS_BVH_WIDTH; i++) {
        wits_aabb box = WITS_EMPTY_AABB;
        if (i < count && cuts[i + 1] - cuts[i] == 1) {
            node.children[i] = ~self->sorted[cuts[i]].value;
            box = self->boxes[~node.children[i]];
        } else if (i < count) {
            node.children[i] = self->bvh->nodes.count;
            box = add_bvh_node(self, cuts[i], cuts[i + 1]);
        }
        node.low_x[i] = box.low.x, node.low_y[i] = box.low.y, node.low_z[i] = box.low.z;
        node.high_x[i] = box.high.x, node.high_y[i] = box.high.y, node.high_z[i] = box.high.z;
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

bool wits_bvh_query(const wits_bvh* bvh, wits_aabb box, const wits_allocator* allocator, wits_indexes* found) {
    int stack[BVH_STACK_SIZE + 1];
    stack[0] = 0;
    for (int depth = bvh->nodes.count > 0; depth > 0;) {
        if (!WITS_RESERVE(allocator, *found, (int64_t)found->count + WITS_BVH_WIDTH)) {
            return false;
        }
        const wits_bvh_node* node = &bvh->nodes.items[stack[--depth]];
        int touches[WITS_BVH_WIDTH];
        for (int i = 0; i < WITS_BVH_WIDTH; i++) {
            touches[i] = (node->low_x[i] <= box.high.x) & (box.low.x <= node->high_x[i]) &
                         (node->low_y[i] <= box.high.y) & (box.low.y <= node->high_y[i]) &
                         (node->low_z[i] <= box.high.z) & (box.low.z <= node->high_z[i]);
        }
        // Each child is written to both lists, and counted in at most one, since branches here predict badly.
        int* items = found->items;
        int count = found->count;
        for (int i = 0; i < WITS_BVH_WIDTH; i++) {
            int child = node->children[i];
            stack[depth] = child;
            items[count] = ~child;
            depth += touches[i] & (child > 0);
            count += touches[i] & (child < 0);
        }
        found->count = count;
    }
    return true;
}

// Narrows a range of fractions to where a ray is between two planes.
static void clip_to_slab(double start, double inverse, double low, double high, double range[2]) {
    double a = (low - start) * inverse;
    double b = (high - start) * inverse;
    double enter = inverse < 0 ? b : a;
    double leave = inverse < 0 ? a : b;
    // A ray that lies in one of the planes gives NaN, which narrows nothing.
    range[0] = enter > range[0] ? enter : range[0];
    range[1] = leave < range[1] ? leave : range[1];
}

void wits_bvh_cast(const wits_bvh* bvh, wits_vec3 from, wits_vec3 to, float margin, wits_bvh_cast_fn* visit,
                   void* context) {
    double inverse[] = {1 / ((double)to.x - from.x), 1 / ((double)to.y - from.y), 1 / ((double)to.z - from.z)};
    double grown = margin;
    double limit = 1;
    int stack[BVH_STACK_SIZE];
    stack[0] = 0;
    for (int depth = bvh->nodes.count > 0; depth > 0 && limit >= 0;) {
        const wits_bvh_node* node = &bvh->nodes.items[stack[--depth]];
        for (int i = 0; i < WITS_BVH_WIDTH && node->children[i] != 0 && limit >= 0; i++) {
            double range[] = {0, limit};
            clip_to_slab(from.x, inverse[0], node->low_x[i] - grown, node->high_x[i] + grown, range);
            clip_to_slab(from.y, inverse[1], node->low_y[i] - grown, node->high_y[i] + grown, range);
            clip_to_slab(from.z, inverse[2], node->low_z[i] - grown, node->high_z[i] + grown, range);
            if (range[0] > range[1] + 1e-12) {
                continue;
            }
            if (node->children[i] > 0) {
                stack[depth++] = node->children[i];
            } else {
                limit = visit(context, ~node->children[i]);
            }
        }
    }
}
