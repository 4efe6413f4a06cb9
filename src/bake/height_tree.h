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

/// A subtree is named by the index of its node, or by the complement of the index of its one plane.
typedef struct wits_height_node {
    wits_linear line; // Its x and z are a unit normal.
    int children[2];  // Where the line's value is below 0, and elsewhere. A child node comes after its parent.
} wits_height_node;

/// No path from a root to a plane has more nodes than this.
#define WITS_MAX_HEIGHT_DEPTH 96

/// Empty when zeroed.
typedef struct wits_height_tree {
    wits_vec2 origin;
    WITS_ARRAY(int) roots; // For each layer.
    WITS_ARRAY(wits_height_node) nodes;
    WITS_ARRAY(wits_linear) planes;
} wits_height_tree;

static inline float wits_linear_at(wits_linear function, wits_vec2 point) {
    return function.x * point.x + function.z * point.z + function.offset;
}

static inline float wits_height_tree_at(const wits_height_tree* tree, int layer, wits_vec2 point) {
    wits_vec2 local = wits_sub(point, tree->origin);
    int subtree = tree->roots.items[layer];
    while (subtree >= 0) {
        const wits_height_node* node = &tree->nodes.items[subtree];
        subtree = node->children[wits_linear_at(node->line, local) >= 0];
    }
    return wits_linear_at(tree->planes.items[~subtree], local);
}
