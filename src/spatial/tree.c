// Builds a point tree by counting sorts along a Z-order curve, and searches it depth first, the nearer child first.
#include "spatial/tree.h"

enum {
    TREE_MOST_BITS = 5,  // Of a cell's column or row, in one sort.
    TREE_MOST_SORTS = 8, // Of one point. A cell that is crowded is sorted again within its own bounds.
    TREE_MOST_DEPTH = 2 * TREE_MOST_BITS * TREE_MOST_SORTS,
};

// Each number with a 0 between its bits.
static const uint16_t spread_bits[1 << TREE_MOST_BITS] = {0,   1,   4,   5,   16,  17,  20,  21,  64,  65,  68,
                                                          69,  80,  81,  84,  85,  256, 257, 260, 261, 272, 273,
                                                          276, 277, 320, 321, 324, 325, 336, 337, 340, 341};

// Large leaves are cheaper to build, and small ones to search. A small tree costs next to nothing to build.
static int leaf_size_of(const wits_point_tree* tree) {
    return tree->members.count < 1024 ? 8 : 24;
}

// Several times what points need unless they are placed to defeat the tree, which then has larger leaves.
static int most_nodes_of(const wits_point_tree* tree) {
    return wits_mini(2 * tree->members.count, tree->members.count / 3 + 2048);
}

// Each node that is open above still needs one more.
static bool may_split(const wits_point_tree* tree, int count) {
    return count > leaf_size_of(tree) && (most_nodes_of(tree) == 2 * tree->members.count ||
                                          tree->nodes.count + TREE_MOST_DEPTH + 3 < most_nodes_of(tree));
}

WITS_INLINE void enclose_in_node(wits_tree_node* node, wits_vec3 low, wits_vec3 high) {
    node->low =
        (wits_vec3){wits_minf(node->low.x, low.x), wits_minf(node->low.y, low.y), wits_minf(node->low.z, low.z)};
    node->high =
        (wits_vec3){wits_maxf(node->high.x, high.x), wits_maxf(node->high.y, high.y), wits_maxf(node->high.z, high.z)};
}

static wits_tree_node leaf_of_members(const wits_member* members, int first, int count) {
    wits_tree_node leaf = {members[first].point, members[first].point, first, count, 0, WITS_MIXED_TAGS};
    for (int i = first + 1; i < first + count; i++) {
        enclose_in_node(&leaf, members[i].point, members[i].point);
    }
    return leaf;
}

// Sorts a leaf's members into square cells, 2^bits along each side. `starts` gets where each cell's begin.
static void sort_leaf_into_cells(wits_point_tree* tree, const wits_tree_node* leaf, float extent, int bits,
                                 int* starts) {
    wits_member* members = tree->members.items + leaf->first;
    wits_member* sorted = tree->spare.items;
    uint16_t* keys = tree->keys.items;
    int count = leaf->count;
    int cell_count = 1 << 2 * bits;
    float density = 0.999f * (float)(1 << bits) / extent;
    wits_vec3 low = leaf->low;
    memset(starts, 0, (size_t)(cell_count + 1) * sizeof *starts);
    for (int i = 0; i < count; i++) {
        keys[i] = (uint16_t)(spread_bits[(int)((members[i].point.x - low.x) * density)] +
                             2 * spread_bits[(int)((members[i].point.z - low.z) * density)]);
        starts[keys[i]]++;
    }
    for (int cell = 0, total = leaf->first; cell <= cell_count; cell++) {
        starts[cell] = total += starts[cell];
    }
    for (int i = count - 1, first = leaf->first; i >= 0; i--) {
        sorted[--starts[keys[i]] - first] = members[i];
    }
    memcpy(members, sorted, (size_t)count * sizeof *members);
}

static void add_subtree(wits_point_tree* tree, int first, int count, int sorts);

// Adds the nodes of a run of cells, whose length is a power of two.
static void add_cell_nodes(wits_point_tree* tree, const int* starts, int cell_count, int sorts) {
    int first = starts[0];
    int count = starts[cell_count] - first;
    int half = cell_count / 2;
    if (half == 0 || !may_split(tree, count)) {
        add_subtree(tree, first, count, sorts);
    } else if (starts[half] == first || starts[half] == first + count) {
        add_cell_nodes(tree, starts[half] == first ? starts + half : starts, half, sorts);
    } else {
        wits_tree_node* node = &tree->nodes.items[tree->nodes.count++];
        add_cell_nodes(tree, starts, half, sorts);
        *node = (wits_tree_node){node[1].low, node[1].high, first, count, tree->nodes.count, WITS_MIXED_TAGS};
        add_cell_nodes(tree, starts + half, half, sorts);
        enclose_in_node(node, tree->nodes.items[node->right].low, tree->nodes.items[node->right].high);
    }
}

static void split_leaf(wits_point_tree* tree, const wits_tree_node* leaf, float extent, int sorts) {
    int starts[(1 << 2 * TREE_MOST_BITS) + 1];
    int bits = 1;
    while (bits < TREE_MOST_BITS && 1 << 2 * bits < leaf->count / 4) {
        bits++;
    }
    sort_leaf_into_cells(tree, leaf, extent, bits, starts);
    add_cell_nodes(tree, starts, 1 << 2 * bits, sorts + 1);
}

static void add_subtree(wits_point_tree* tree, int first, int count, int sorts) {
    wits_tree_node leaf = leaf_of_members(tree->members.items, first, count);
    float extent = wits_maxf(leaf.high.x - leaf.low.x, leaf.high.z - leaf.low.z);
    if (may_split(tree, count) && sorts < TREE_MOST_SORTS && extent > 1e-30f && extent < 1e30f) {
        split_leaf(tree, &leaf, extent, sorts);
    } else {
        tree->nodes.items[tree->nodes.count++] = leaf;
    }
}

bool wits_point_tree_build(wits_point_tree* tree, const wits_allocator* allocator) {
    int count = tree->members.count;
    tree->nodes.count = 0;
    // Room for the most nodes that this many points can have, so that moving them never allocates.
    bool has_room = WITS_RESERVE(allocator, tree->spare, count) && WITS_RESERVE(allocator, tree->keys, count) &&
                    WITS_RESERVE(allocator, tree->nodes, most_nodes_of(tree));
    if (has_room && count > 0) {
        add_subtree(tree, 0, count, 0);
    }
    return has_room;
}

void wits_point_tree_release(wits_point_tree* tree, const wits_allocator* allocator) {
    wits_release(allocator, tree->members.items);
    wits_release(allocator, tree->spare.items);
    wits_release(allocator, tree->keys.items);
    wits_release(allocator, tree->nodes.items);
    *tree = (wits_point_tree){0};
}

void wits_point_tree_tag(wits_point_tree* tree, uint64_t (*tag_of)(const void* context, int label),
                         const void* context) {
    for (int i = tree->nodes.count - 1; i >= 0; i--) {
        wits_tree_node* node = &tree->nodes.items[i];
        if (node->right) {
            node->tag = node[1].tag == tree->nodes.items[node->right].tag ? node[1].tag : WITS_MIXED_TAGS;
            continue;
        }
        const wits_member* members = tree->members.items + node->first;
        node->tag = tag_of(context, members[0].label);
        for (int member = 1; member < node->count; member++) {
            node->tag = tag_of(context, members[member].label) == node->tag ? node->tag : WITS_MIXED_TAGS;
        }
    }
}

// Rounding is monotonic, so this is never more than the distance to a member.
WITS_INLINE float squared_to_node(const wits_tree_node* node, wits_vec3 place, float height_weight) {
    float x = wits_minf(wits_maxf(place.x, node->low.x), node->high.x) - place.x;
    float y = (wits_minf(wits_maxf(place.y, node->low.y), node->high.y) - place.y) * height_weight;
    float z = wits_minf(wits_maxf(place.z, node->low.z), node->high.z) - place.z;
    return x * x + y * y + z * z;
}

typedef struct pending_node {
    const wits_tree_node* node;
    float squared;
} pending_node;

// Puts the farther child on the stack, and returns the nearer.
WITS_INLINE pending_node open_tree_node(const wits_point_tree* tree, const wits_tree_node* node, wits_vec3 place,
                                        float height_weight, pending_node* top) {
    const wits_tree_node* second = &tree->nodes.items[node->right];
    pending_node left = {node + 1, squared_to_node(node + 1, place, height_weight)};
    pending_node right = {second, squared_to_node(second, place, height_weight)};
    if (right.squared < left.squared) {
        *top = left;
        return right;
    }
    *top = right;
    return left;
}

// A member may be offered again, by another tree.
WITS_INLINE void offer_members(const wits_member* members, int count, wits_vec3 place, int except, wits_nearest* best) {
    for (const wits_member* member = members; member < members + count; member++) {
        float squared = wits_distance_squared_3d(member->point, place);
        if (squared > best->next_squared || member->label == except || member->label == best->label) {
            continue;
        }
        if (squared < best->distance_squared || (squared == best->distance_squared && member->label < best->label)) {
            *best = (wits_nearest){member->label, squared, best->distance_squared};
        } else {
            best->next_squared = squared;
        }
    }
}

void wits_point_tree_nearest(const wits_point_tree* tree, wits_vec3 place, int except, wits_nearest* best) {
    pending_node stack[TREE_MOST_DEPTH + 1];
    wits_nearest found = *best;
    stack[0] = (pending_node){tree->nodes.items, 0};
    for (int depth = tree->nodes.count > 0; depth > 0;) {
        pending_node at = stack[--depth];
        while (at.squared <= found.next_squared && at.node->right) {
            at = open_tree_node(tree, at.node, place, 1, &stack[depth++]);
        }
        if (at.squared <= found.next_squared) {
            offer_members(tree->members.items + at.node->first, at.node->count, place, except, &found);
        }
    }
    *best = found;
}

WITS_INLINE bool try_tree_member(wits_tree_query* query, wits_member member) {
    wits_vec2 apart = wits_sub(wits_ground(member.point), wits_ground(query->centre));
    float y = (member.point.y - query->centre.y) * query->height_weight;
    float squared = apart.x * apart.x + y * y + apart.z * apart.z;
    bool is_sought =
        squared <= query->most_squared && squared >= query->least_squared &&
        (query->least_alignment < -1 || wits_dot(apart, query->facing) >= query->least_alignment * wits_length(apart));
    return !is_sought || query->offer(query, member.label, squared);
}

bool wits_tree_query_try(wits_tree_query* query, wits_member member) {
    return try_tree_member(query, member);
}

// Whether some of a box is on the inner side of a line through the origin.
WITS_INLINE bool box_passes_edge(wits_vec2 low, wits_vec2 high, wits_vec2 normal) {
    return wits_maxf(low.x * normal.x, high.x * normal.x) + wits_maxf(low.z * normal.z, high.z * normal.z) >= 0;
}

// `edges` are the inward normals of the cone's two edges.
WITS_INLINE bool node_may_be_sought(const wits_tree_query* query, const wits_tree_node* node, const wits_vec2* edges) {
    wits_vec2 low = wits_sub(wits_ground(node->low), wits_ground(query->centre));
    wits_vec2 high = wits_sub(wits_ground(node->high), wits_ground(query->centre));
    if (query->least_squared > 0) {
        float x = wits_maxf(-low.x, high.x);
        float y = wits_maxf(query->centre.y - node->low.y, node->high.y - query->centre.y) * query->height_weight;
        float z = wits_maxf(-low.z, high.z);
        if (x * x + y * y + z * z < query->least_squared) {
            return false;
        }
    }
    if (!edges) {
        return true;
    }
    return query->least_alignment > 0.02f
               ? box_passes_edge(low, high, edges[0]) && box_passes_edge(low, high, edges[1])
               : box_passes_edge(low, high, edges[0]) || box_passes_edge(low, high, edges[1]);
}

// The cone is widened a little, so that rounding hides no member. Returns NULL if that takes it all round.
static const wits_vec2* find_cone_edges(const wits_tree_query* query, wits_vec2* edges) {
    float cosine = query->least_alignment - 0.001f;
    if (cosine <= -1) {
        return NULL;
    }
    float sine = sqrtf(1 - cosine * cosine);
    edges[0] = wits_rotate(query->facing, (wits_vec2){sine, cosine});
    edges[1] = wits_rotate(query->facing, (wits_vec2){sine, -cosine});
    return edges;
}

bool wits_point_tree_search(const wits_point_tree* tree, wits_tree_query* query) {
    pending_node stack[TREE_MOST_DEPTH + 1];
    wits_vec2 normals[2];
    const wits_vec2* edges = find_cone_edges(query, normals);
    if (tree->nodes.count == 0) {
        return true;
    }
    stack[0] =
        (pending_node){tree->nodes.items, squared_to_node(tree->nodes.items, query->centre, query->height_weight)};
    for (int depth = 1; depth > 0;) {
        pending_node at = stack[--depth];
        const wits_member* members = tree->members.items + at.node->first;
        if (at.squared > query->most_squared || !node_may_be_sought(query, at.node, edges) ||
            (query->skips && query->skips(query, at.node, members->label))) {
            continue;
        }
        if (at.node->right) {
            stack[depth + 1] = open_tree_node(tree, at.node, query->centre, query->height_weight, &stack[depth]);
            depth += 2;
            continue;
        }
        for (int i = 0; i < at.node->count; i++) {
            if (!try_tree_member(query, members[i])) {
                return false;
            }
        }
    }
    return true;
}
