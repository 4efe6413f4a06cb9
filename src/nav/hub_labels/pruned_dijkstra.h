// Builds the two shortest-path trees of a corner: Dijkstra's search over taut paths, pruned wherever the hubs so far
// give a path that is as short (Akiba, Iwata and Yoshida 2013, pruned landmark labelling).
#pragma once

#include "nav/hub_labels/builder.h"

typedef struct wits_tree_vertex {
    double length;
    int corner;
    int parent; // An earlier vertex, or WITS_NO_NODE for the two roots.
    wits_arc onward;
    int side;  // Which of the two trees it is in.
    int size;  // Of its subtree.
    int place; // In an order where each subtree is a range, with its largest branch first.
    int largest_child;
    int free_end; // The places of its subtree that are not yet given out end here.
} wits_tree_vertex;

/// The shortest path so far to a corner.
typedef struct wits_arrival {
    double length;
    int parent; // A tree vertex.
    int sightline;
} wits_arrival;

/// Zero it, and set `builder`.
typedef struct wits_pruned_dijkstra {
    wits_index_builder* builder;
    WITS_ARRAY(wits_tree_vertex) vertices; // Of the last corner. The first two are the roots.
    wits_arrival* arrivals;                // For each corner.
    double* hub_lengths;                   // For each hub, its distance to the root by the root's labels.
    WITS_ARRAY(int) touched;               // Corners with an arrival.
    WITS_ARRAY(uint64_t) open;
} wits_pruned_dijkstra;

bool wits_pruned_dijkstra_init(wits_pruned_dijkstra* dijkstra);
void wits_pruned_dijkstra_release(wits_pruned_dijkstra* dijkstra);

/// Fills `vertices`, and changes nothing else.
bool wits_pruned_dijkstra_run(wits_pruned_dijkstra* dijkstra, int root);
