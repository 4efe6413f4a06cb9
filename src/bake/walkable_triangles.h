// The triangles that a foot can rest on, measured in voxels and found by place.
#pragma once

#include "bake/convex_polygon.h"
#include "bake/voxel_frame.h"
#include "geom/buckets.h"

/// A triangle that faces up. It may be too steep to be a floor, as the bevel of a kerb is.
typedef struct wits_tread {
    wits_incline height;
    wits_incline sides[3]; // Distances, which are positive inside it.
    wits_vec3 low, high;
    int longest_side;
    int listed_in; // The number of the last search that listed it.
} wits_tread;

typedef WITS_ARRAY(int) wits_tread_list;

/// Empty when zeroed.
typedef struct wits_treads {
    WITS_ARRAY(wits_tread) all;
    wits_buckets buckets;
    int search_count;
} wits_treads;

bool wits_treads_fill(wits_treads* treads, const wits_allocator* allocator, const wits_bake_source* source,
                      const wits_voxel_frame* frame);
void wits_treads_release(wits_treads* treads, const wits_allocator* allocator);

/// Appends the indexes of those whose boxes touch a box.
bool wits_treads_find(wits_treads* treads, const wits_allocator* allocator, wits_vec3 low, wits_vec3 high,
                      wits_tread_list* list);

/// The part of a piece that a tread lies under or over. The piece must have room for three more corners.
void wits_tread_part(const wits_tread* tread, const wits_piece* piece, wits_piece* part);

/// About how far a spot is outside a tread, or 0.
double wits_tread_distance(const wits_tread* tread, wits_offset spot);

/// The height of its plane, kept within the heights of its corners.
double wits_tread_height(const wits_tread* tread, wits_offset spot);
