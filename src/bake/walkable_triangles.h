// The triangles that a foot can rest on, in voxel units, with a grid to find them by position.
#pragma once

#include "bake/convex_polygon.h"
#include "bake/voxel_frame.h"
#include "geom/buckets.h"

/// A triangle that faces up. It may be too steep to be a floor, as the bevel of a kerb is.
typedef struct wits_walkable_triangle {
    wits_plane height;
    wits_plane sides[3]; // Signed distances, which are positive inside.
    wits_vec3 low, high;
    int longest_side;
    int listed_in; // The number of the last search that listed it.
} wits_walkable_triangle;

typedef WITS_ARRAY(int) wits_walkable_list;

/// Empty when zeroed.
typedef struct wits_walkable_triangles {
    WITS_ARRAY(wits_walkable_triangle) all;
    wits_buckets buckets;
    int search_count;
} wits_walkable_triangles;

bool wits_walkables_fill(wits_walkable_triangles* walkables, const wits_allocator* allocator,
                         const wits_bake_source* source, const wits_voxel_frame* frame);
void wits_walkables_release(wits_walkable_triangles* walkables, const wits_allocator* allocator);

/// Appends the indexes of the triangles whose bounding boxes touch a box.
bool wits_walkables_find(wits_walkable_triangles* walkables, const wits_allocator* allocator, wits_vec3 low,
                         wits_vec3 high, wits_walkable_list* list);

/// The part of a piece that a triangle lies under or over. The piece must have room for three more corners.
void wits_walkable_part(const wits_walkable_triangle* walkable, const wits_convex_polygon* piece,
                        wits_convex_polygon* part);

/// Roughly how far a point is outside a triangle, or 0.
double wits_walkable_distance(const wits_walkable_triangle* walkable, wits_offset point);

/// The height of its plane, kept within the heights of its corners.
double wits_walkable_height(const wits_walkable_triangle* walkable, wits_offset point);
