// The working state for building an index. The stages are: find what each corner sees, build the hubs' shortest-path
// trees in a good order, and label the polygons. Each returns false if it runs out of memory or of steps.
#pragma once

#include "base/sort.h"
#include "nav/hub_labels/index.h"

/// A path round a corner keeps the wall on one side.
enum {
    WITS_WALL_ON_RIGHT = 0,
    WITS_WALL_ON_LEFT = 1
};

/// An edge of the visibility graph that a taut path can take: a line between two corners, tangent to the wall at both.
typedef struct wits_sightline {
    double length;
    int to;
    wits_arc onward; // Where a taut path can go next.
    wits_bearing bearing;
    uint8_t side; // The side that the wall is on, at its start.
} wits_sightline;

/// The part of a polygon that a corner sees.
typedef struct wits_visible_part {
    int corner;
    int polygon;
    wits_arc arc;
} wits_visible_part;

/// A tree that reaches a corner.
typedef struct wits_corner_label {
    double length;
    int tree; // Twice its hub's corner, plus the side.
    int node;
    wits_arc onward;
} wits_corner_label;

typedef struct wits_corner_info {
    wits_offset wall_after, wall_before; // Both point away from the corner. The floor is anticlockwise from the first.
    wits_arc leaving[2];                 // For each side, where a taut path can go.
    int first_sightline, end_sightline;
    int rank; // From 1 for the highest hub, or 0 until it has trees.
    WITS_ARRAY(wits_corner_label) corner_labels;
} wits_corner_info;

typedef struct wits_index_builder {
    wits_index* index;
    const wits_allocator* allocator;
    int64_t steps_left;
    size_t most_bytes;
    bool is_too_large; // Set by a stage that sees that the index will not fit.
    wits_corner_info* info;
    WITS_ARRAY(wits_sightline) sightlines;
    WITS_ARRAY(wits_visible_part) visible_parts;
    wits_sorter sorter;
} wits_index_builder;

static inline bool wits_spend_steps(wits_index_builder* builder, int64_t steps) {
    builder->steps_left -= steps;
    return builder->steps_left >= 0;
}

/// Fills `info`, `sightlines` and `visible_parts`.
bool wits_index_find_visibility(wits_index_builder* builder);

/// Gives each corner its rank and its labels, and the index its nodes.
bool wits_index_choose_hubs(wits_index_builder* builder);

/// Gives the index its pages, labels and vias.
bool wits_index_label_polygons(wits_index_builder* builder);
