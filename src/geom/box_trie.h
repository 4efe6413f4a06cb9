// A bounding volume hierarchy on the ground for boxes that come and go. It is a binary radix tree of their Morton codes
// (Karras 2012), so it needs no balancing, and its shape does not depend on the order of changes.
#pragma once

#include "base/memory.h"
#include "geom/lattice.h"

enum {
    WITS_BOX_ID_BITS = 34
};

typedef struct wits_box_trie_node {
    wits_lattice_box box;
    uint64_t key;    // A leaf's code and id. A branch shares the bits above `bit` with its leaves.
    uint64_t bit;    // The one that chooses a child, or 0 in a leaf.
    int children[2]; // In a vacant node, the first is the next vacant one.
} wits_box_trie_node;

/// Empty when zeroed. Node 0 stands for none.
typedef struct wits_box_trie {
    WITS_ARRAY(wits_box_trie_node) nodes;
    int root, vacant;
} wits_box_trie;

/// Makes room for `count` boxes in all. False if there is no memory.
bool wits_box_trie_reserve(wits_box_trie* trie, const wits_allocator* allocator, int count);

/// There is room, and the id is unique. A box that is empty is left out.
void wits_box_trie_insert(wits_box_trie* trie, uint64_t id, wits_lattice_box box);

/// Does nothing unless the id was inserted with this box.
void wits_box_trie_remove(wits_box_trie* trie, uint64_t id, wits_lattice_box box);

/// Returns the fraction of the segment beyond which no more boxes are wanted. Below 0 ends the cast.
typedef double wits_box_trie_fn(void* context, uint64_t id);

/// Visits each box that a segment passes through, and perhaps a few beside it, roughly from its start.
void wits_box_trie_cast(const wits_box_trie* trie, float step, wits_vec3 from, wits_vec3 to, wits_box_trie_fn* visit,
                        void* context);
