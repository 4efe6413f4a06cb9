// Cuts a polygon of the floor into the convex parts on which its height is one plane. Nothing here allocates.
#pragma once

#include "bake/height_tree.h"
#include "nav/mesh.h"

/// No part has more corners than this.
#define WITS_PLANAR_CORNERS 12

/// Room for a part that is then clipped by a box and by two heights.
#define WITS_PLANAR_ROOM (WITS_PLANAR_CORNERS + 8)

/// Empty when zeroed. Its corners are anticlockwise.
typedef struct wits_planar_part {
    wits_clip_point corners[WITS_PLANAR_ROOM];
    int count;
} wits_planar_part;

/// It may change the part.
typedef void wits_planar_part_fn(void* context, wits_planar_part* part);

/// Gives the parts of a convex polygon of up to WITS_PLANAR_CORNERS corners, with their heights on a layer.
void wits_cut_by_height_tree(const wits_height_tree* tree, int layer, const wits_offset* corners, int count,
                             wits_planar_part_fn* give, void* context);

/// The same for a polygon of a tile, in a level with heights.
void wits_cut_into_planar_parts(const wits_mesh* mesh, int tile, int polygon, wits_planar_part_fn* give, void* context);

static inline void wits_keep_between_heights(wits_planar_part* part, double low, double high) {
    wits_clip_point spare[WITS_PLANAR_ROOM];
    part->count = wits_clip_to_heights(part->corners, part->count, low, high, spare, WITS_PLANAR_ROOM);
}

static inline void wits_keep_in_box(wits_planar_part* part, wits_offset low, wits_offset high) {
    wits_clip_point spare[WITS_PLANAR_ROOM];
    part->count = wits_clip_to_box(part->corners, part->count, low, high, spare, WITS_PLANAR_ROOM);
}
