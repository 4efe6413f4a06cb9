// Builds the BVH of a soup by the surface area heuristic, in bins (Wald 2007, "On fast construction of SAH-based
// bounding volume hierarchies"). A level mixes huge triangles with tiny ones, which a Morton curve serves badly.
#include "bake/soup_tree.h"

#include "base/platform/simd.h"

enum {
    AREA_BINS = 12,
    DEEPEST_BY_AREA = 24, // Below this, ranges are halved, which bounds the stack of a traversal.
};

/// A box as its low corner and its negated high one, so that the least of each lane joins two.
typedef struct tree_item {
    float sides[6];
    int index, unused;
} tree_item;

typedef struct tree_part {
    wits_narrow_lanes box;
    int begin, end;
} tree_part;

typedef struct tree_builder {
    wits_bvh* bvh;
    const wits_allocator* allocator;
    tree_item* items;
    bool has_room;
} tree_builder;

/// Sorts the centres of boxes along one axis into bins.
typedef struct tree_binning {
    int axis;
    float low, scale;
} tree_binning;

typedef struct tree_split {
    float cost;
    tree_binning binning;
    int bin; // The first of the upper part.
} tree_split;

static wits_narrow_lanes box_of_item(const tree_item* item) {
    float lanes[8];
    memcpy(lanes, item, sizeof lanes);
    return wits_narrow_load(lanes);
}

static float half_area(wits_narrow_lanes box) {
    float sides[8];
    wits_narrow_store(sides, box);
    float x = sides[0] + sides[3];
    float y = sides[1] + sides[4];
    float z = sides[2] + sides[5];
    return x * y + y * z + z * x;
}

static tree_part part_of_items(const tree_item* items, int begin, int end) {
    tree_part part = {wits_narrow_splat(INFINITY), begin, end};
    for (int i = begin; i < end; i++) {
        part.box = wits_narrow_min(part.box, box_of_item(&items[i]));
    }
    return part;
}

static int bin_of_item(const tree_item* item, tree_binning binning) {
    float place = (item->sides[binning.axis] - item->sides[binning.axis + 3] - binning.low) * binning.scale;
    return place < AREA_BINS - 1 ? (int)place : AREA_BINS - 1;
}

static void try_axis(const tree_item* items, const tree_part* part, int axis, tree_split* best) {
    float low = INFINITY;
    float high = -INFINITY;
    for (const tree_item* item = items + part->begin; item < items + part->end; item++) {
        low = wits_minf(low, item->sides[axis] - item->sides[axis + 3]);
        high = wits_maxf(high, item->sides[axis] - item->sides[axis + 3]);
    }
    tree_binning binning = {axis, low, AREA_BINS / wits_maxf(high - low, 1e-30f)};
    wits_narrow_lanes boxes[AREA_BINS];
    int counts[AREA_BINS] = {0};
    for (int bin = 0; bin < AREA_BINS; bin++) {
        boxes[bin] = wits_narrow_splat(INFINITY);
    }
    for (const tree_item* item = items + part->begin; item < items + part->end; item++) {
        int bin = bin_of_item(item, binning);
        boxes[bin] = wits_narrow_min(boxes[bin], box_of_item(item));
        counts[bin]++;
    }
    float upper_areas[AREA_BINS];
    wits_narrow_lanes box = boxes[AREA_BINS - 1];
    for (int bin = AREA_BINS - 1; bin > 0; bin--) {
        box = wits_narrow_min(box, boxes[bin]);
        upper_areas[bin] = half_area(box);
    }
    box = boxes[0];
    for (int bin = 1, lower = counts[0], all = part->end - part->begin; lower < all && bin < AREA_BINS; bin++) {
        float cost = half_area(box) * (float)lower + upper_areas[bin] * (float)(all - lower);
        *best = cost < best->cost ? (tree_split){cost, binning, bin} : *best;
        box = wits_narrow_min(box, boxes[bin]);
        lower += counts[bin];
    }
}

// Returns where the upper part begins.
static int partition_by_area(tree_item* items, const tree_part* part) {
    tree_split best = {.cost = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        try_axis(items, part, axis, &best);
    }
    if (best.bin == 0) {
        return (part->begin + part->end) / 2;
    }
    int middle = part->begin;
    for (int i = part->begin; i < part->end; i++) {
        tree_item item = items[i];
        items[i] = items[middle];
        items[middle] = item;
        middle += bin_of_item(&item, best.binning) < best.bin;
    }
    return middle;
}

// The widest part that is worth splitting, or -1. One that fits in a node is split only if it fits in this one.
static int choose_tree_part(const tree_part* parts, int count, bool is_by_area) {
    int chosen = -1;
    float widest = -1;
    for (int i = 0; i < count; i++) {
        int size = parts[i].end - parts[i].begin;
        float width = is_by_area ? half_area(parts[i].box) : (float)size;
        if (size > 1 && (size > WITS_BVH_WIDTH || count + size - 1 <= WITS_BVH_WIDTH) && !(width <= widest)) {
            chosen = i;
            widest = width;
        }
    }
    return chosen;
}

static int split_tree_parts(tree_item* items, tree_part* parts, bool is_by_area) {
    int count = 1;
    for (int chosen = 0; count < WITS_BVH_WIDTH && (chosen = choose_tree_part(parts, count, is_by_area)) >= 0;) {
        tree_part part = parts[chosen];
        if (part.end - part.begin <= WITS_BVH_WIDTH) {
            for (int i = part.begin; i < part.end; i++) {
                parts[i == part.begin ? chosen : count++] = part_of_items(items, i, i + 1);
            }
            continue;
        }
        int middle = is_by_area ? partition_by_area(items, &part) : (part.begin + part.end) / 2;
        parts[chosen] = part_of_items(items, part.begin, middle);
        parts[count++] = part_of_items(items, middle, part.end);
    }
    return count;
}

// A few large triangles are the quickest way to stop a cast. It takes the first triangle first, and the last node.
static float rank_of_part(const tree_part* part) {
    int count = part->end - part->begin;
    return half_area(part->box) / (count == 1 ? -1 : (float)count);
}

static void sort_tree_parts(tree_part* parts, int count) {
    for (int i = 1; i < count; i++) {
        for (int k = i; k > 0 && rank_of_part(&parts[k]) < rank_of_part(&parts[k - 1]); k--) {
            WITS_SWAP(parts[k], parts[k - 1]);
        }
    }
}

static void add_tree_node(tree_builder* self, tree_part all, int depth) {
    int index = self->bvh->nodes.count;
    wits_bvh_node node = {0};
    self->has_room = WITS_PUSH(self->allocator, self->bvh->nodes, node);
    tree_part parts[WITS_BVH_WIDTH] = {all};
    int count = split_tree_parts(self->items, parts, depth < DEEPEST_BY_AREA);
    sort_tree_parts(parts, count);
    for (int i = 0; self->has_room && i < count; i++) {
        bool is_leaf = parts[i].end - parts[i].begin == 1;
        *(is_leaf ? &node.leaves : &node.branches) |= (uint8_t)(1 << i);
        node.children[i] = is_leaf ? self->items[parts[i].begin].index : self->bvh->nodes.count;
        float sides[8];
        wits_narrow_store(sides, parts[i].box);
        for (int axis = 0; axis < 3; axis++) {
            node.low[axis][i] = sides[axis];
            node.high[axis][i] = -sides[axis + 3];
        }
        if (!is_leaf) {
            add_tree_node(self, parts[i], depth + 1);
        }
    }
    if (self->has_room) {
        self->bvh->nodes.items[index] = node;
    }
}

bool wits_soup_tree_build(wits_bvh* bvh, const wits_allocator* allocator, const wits_vec3* corners, int count) {
    tree_builder self = {bvh, allocator, WITS_NEW(allocator, tree_item, count), .has_room = true};
    if (!self.items) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        wits_aabb box = wits_aabb_of_triangle(&corners[3 * i]);
        self.items[i] = (tree_item){{box.low.x, box.low.y, box.low.z, -box.high.x, -box.high.y, -box.high.z}, i, 0};
    }
    if (count > 0) {
        add_tree_node(&self, part_of_items(self.items, 0, count), 0);
    }
    wits_release(allocator, self.items);
    return self.has_room;
}
