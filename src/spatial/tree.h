// A bounding volume hierarchy over points, for searches at any distance. Unlike a grid, it is no slower for a query
// that lies far from the points.
#pragma once

#include "base/maths.h"
#include "base/memory.h"

#define WITS_MIXED_TAGS UINT64_MAX

typedef struct wits_member {
    wits_vec3 point;
    int label;
} wits_member;

typedef struct wits_tree_node {
    wits_vec3 low, high;
    int first, count; // Its members.
    int right;        // 0 for a leaf. The left child is the next node.
    uint64_t tag;     // See wits_point_tree_tag.
} wits_tree_node;

/// Empty when zeroed. List its `members`, which are finite, and build it before asking.
typedef struct wits_point_tree {
    WITS_ARRAY(wits_member) members;
    WITS_ARRAY(wits_member) spare;
    WITS_ARRAY(uint16_t) keys;
    WITS_ARRAY(wits_tree_node) nodes;
} wits_point_tree;

static inline void wits_point_tree_clear(wits_point_tree* tree) {
    tree->members.count = tree->nodes.count = 0;
}

/// Reorders the members. With no memory it returns false, and searches find nothing.
bool wits_point_tree_build(wits_point_tree* tree, const wits_allocator* allocator);
void wits_point_tree_release(wits_point_tree* tree, const wits_allocator* allocator);

/// Gives each node the tag that all its members have, or WITS_MIXED_TAGS.
void wits_point_tree_tag(wits_point_tree* tree, uint64_t (*tag_of)(const void* context, int label),
                         const void* context);

typedef struct wits_nearest {
    int label; // -1 for none.
    float distance_squared;
    float next_squared; // To the second nearest.
} wits_nearest;

#define WITS_NO_NEAREST ((wits_nearest){-1, INFINITY, INFINITY})

/// Improves `best` with the members that are not labelled `except`. Of several at one distance, the lowest label wins.
void wits_point_tree_nearest(const wits_point_tree* tree, wits_vec3 place, int except, wits_nearest* best);

typedef struct wits_tree_query wits_tree_query;

/// Seeks the members in a shell round a point, and in a cone on the ground plane.
struct wits_tree_query {
    wits_vec3 centre;
    float height_weight; // 1, or 0 for distances on the ground plane.
    float least_squared, most_squared;
    wits_vec2 facing;
    float least_alignment; // The cosine of half the cone's angle. Under -1 for all round.
    /// Returns whether to go on. It may lower `most_squared`.
    bool (*offer)(wits_tree_query* query, int label, float squared);
    /// Optional: whether to pass over a node. `label` is that of one of its members.
    bool (*skips)(wits_tree_query* query, const wits_tree_node* node, int label);
};

/// Offers a point if the query seeks it. Returns whether to go on.
bool wits_tree_query_try(wits_tree_query* query, wits_member member);

/// Offers each member that the query seeks, roughly nearest first. False if an offer stopped it.
bool wits_point_tree_search(const wits_point_tree* tree, wits_tree_query* query);
