// The heights of a tile's floors. Each layer has a binary space partition of the ground whose leaves are planes. So
// every point has a height, and a line's profile is found exactly, without sampling.
//
// A tree is right on its layer's floor and for some steps round it, past seams and tile borders too.
#pragma once

#include "geom/clip.h"

/// `x * point.x + z * point.z + offset`, for a point that is measured from the tree's origin.
typedef struct wits_linear {
    float x, z, offset;
} wits_linear;

/// A line. The origin's side, where `x * point.x + z * point.z + 1` is at least 0, is the subtree of the next node.
typedef struct wits_height_split {
    float x, z;
    int link; // Twice the subtree of the far side, plus 1 if the next node is a plane.
} wits_height_split;

/// Nodes are in preorder. A subtree is named by its index if it is a split, and by the complement of that if it is a
/// plane. Terrain has two nodes for each triangle, so their size is most of a mesh's memory.
typedef union wits_height_node {
    wits_height_split split;
    wits_linear plane;
} wits_height_node;

/// No path from a root to a plane has more splits than this.
#define WITS_MAX_HEIGHT_DEPTH 96

/// Empty when zeroed.
typedef struct wits_height_tree {
    wits_vec2 origin;
    WITS_ARRAY(int) roots; // For each layer.
    WITS_ARRAY(wits_height_node) nodes;
} wits_height_tree;

static inline float wits_linear_at(wits_linear function, wits_vec2 point) {
    return function.x * point.x + function.z * point.z + function.offset;
}

static inline wits_linear wits_split_line(wits_height_split split) {
    return (wits_linear){split.x, split.z, 1};
}

static inline int wits_height_link(int origin_side, int far_side) {
    return 2 * far_side + (origin_side < 0);
}

static inline int wits_height_child(const wits_height_tree* tree, int subtree, bool is_origin_side) {
    int link = tree->nodes.items[subtree].split.link;
    int is_plane = (int)((unsigned)link & 1);
    return is_origin_side ? (subtree + 1) ^ -is_plane : (link - is_plane) / 2;
}

static inline float wits_height_tree_at(const wits_height_tree* tree, int layer, wits_vec2 point) {
    wits_vec2 local = wits_sub(point, tree->origin);
    int subtree = tree->roots.items[layer];
    while (subtree >= 0) {
        subtree = wits_height_child(tree, subtree,
                                    wits_linear_at(wits_split_line(tree->nodes.items[subtree].split), local) >= 0);
    }
    return wits_linear_at(tree->nodes.items[~subtree].plane, local);
}
