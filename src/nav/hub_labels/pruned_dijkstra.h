// Grows the two trees of a corner: Dijkstra's search over taut ways, which stops wherever the hubs so far give a way
// that is as short (Akiba, Iwata and Yoshida 2013, pruned landmark labelling).
#pragma once

#include "nav/hub_labels/builder.h"

typedef struct wits_twig {
    double length;
    int corner;
    int parent; // An earlier twig, or WITS_NO_NODE for the two roots.
    wits_arc onward;
    int side;  // Which of the two trees it is in.
    int size;  // Of its subtree.
    int place; // In an order where each subtree is a range, with its largest branch first.
    int largest_child;
    int free_end; // The places of its subtree that are not yet given out end here.
} wits_twig;

/// The shortest way so far to a corner.
typedef struct wits_arrival {
    double length;
    int parent; // A twig.
    int sightline;
} wits_arrival;

/// Zero it, and set `builder`.
typedef struct wits_grower {
    wits_index_builder* builder;
    WITS_ARRAY(wits_twig) twigs; // Of the last corner. The first two are the roots.
    wits_arrival* arrivals;      // For each corner.
    double* hub_lengths;         // For each corner, the length of its mark at the root.
    WITS_ARRAY(int) touched;     // Corners with an arrival.
    WITS_ARRAY(uint64_t) open;
} wits_grower;

bool wits_grower_prepare(wits_grower* grower);
void wits_grower_release(wits_grower* grower);

/// Fills `twigs`, and changes nothing else.
bool wits_grow_trees(wits_grower* grower, int root);
