// Cuts one tile into convex polygons. A patch is a pure function of the plan and of the fixtures that touch its tile,
// so it can be made again without its neighbours.
#pragma once

#include "nav/level/fixture_floors.h"
#include "nav/level/fixtures.h"
#include "nav/mesh.h"

/// Where the face on the left of a half edge went.
typedef struct wits_face_note {
    int polygon, edge;
} wits_face_note;

/// Empty when zeroed but for its painter, and keeps its memory for the next patch.
typedef struct wits_patcher {
    wits_painter painter;
    wits_sorter shapes; // In: the slots of the fixtures to cut with, in order.
    // Out, with polygons and edges numbered from 0, and no parts.
    WITS_ARRAY(wits_polygon) polygons;
    WITS_ARRAY(wits_edge) edges;
    WITS_ARRAY(wits_rim_edge) rim;

    wits_strokes loops;
    wits_footing footing;
    WITS_ARRAY(int) windings; // For each pen and then each layer, at the tile's low corner.
    WITS_ARRAY(wits_face_note) notes;
    wits_sorter sorter;
} wits_patcher;

/// Lists in `shapes` the fixtures that may touch a tile.
bool wits_find_shapes_in(wits_patcher* patcher, const wits_plan* plan, int tile);

/// Edges on the rim are left as walls. `plain_rate` is that of floor in no area, or 0 to leave it out.
bool wits_cut_patch(wits_patcher* patcher, const wits_mesh* mesh, int tile, float plain_rate);

void wits_patcher_release(wits_patcher* patcher);

/// What an area's cost comes to under some rules, or 0 if they bar it.
static inline float wits_rate_under(const wits_area_rules* rules, int area, float cost) {
    return rules->mask >> area & 1 ? cost * rules->costs[area] : 0;
}
