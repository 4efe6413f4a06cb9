// What a level is baked from: checked settings, and a copy of its triangles.
#pragma once

#include <wits/bake.h>

#include "bake/soup.h"
#include "base/warnings.h"

typedef struct wits_bake_source {
    wits_allocator allocator;
    wits_bake_options options;
    wits_vec3* corners; // Three for each triangle. All are finite, and every triangle has an area.
    int triangle_count;
    wits_vec3 low, high;
    wits_soup soup; // Of those corners.
    float least_upness;
    wits_warnings warnings;
} wits_bake_source;

/// Fills `ours` from a caller's options, which may be NULL, and checks them.
wits_status wits_bake_options_take(wits_bake_options* ours, const wits_bake_options* theirs, wits_error* error);

static inline bool wits_bake_options_have_bounds(const wits_bake_options* options) {
    return options->low.x < options->high.x;
}

/// The cosine of the steepest walkable slope.
float wits_least_upness(float slope);

/// Fills a source that has only its allocator and its options, and must be released either way. A whole level is
/// refused if it would have no floor at any radius. A region may have none, and `triangles` may then be NULL.
wits_status wits_bake_source_read(wits_bake_source* source, const wits_triangles* triangles, bool is_whole_level,
                                  wits_error* error);
void wits_bake_source_release(wits_bake_source* source);

/// Its length is twice the face's area.
typedef struct wits_face_normal {
    double x, y, z;
    double length;
} wits_face_normal;

wits_face_normal wits_normal_of_face(const wits_vec3* c);

/// Whether the triangle with these three corners faces up, and is no steeper than the options allow.
bool wits_bake_source_is_floor(const wits_bake_source* source, const wits_vec3* corners);
