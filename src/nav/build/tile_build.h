// Cuts one tile into convex polygons. A patch is a pure function of the plan and of the fixtures that touch its tile,
// so it can be made again without its neighbours.
#pragma once

#include "nav/level/fixture_floors.h"
#include "nav/level/fixtures.h"
#include "nav/mesh.h"

/// Where the face on the left of a half edge went.
typedef struct wits_face_output {
    int polygon, edge;
} wits_face_output;

/// Empty when zeroed but for its painter, and keeps its memory for the next patch.
typedef struct wits_tile_builder {
    wits_face_classifier classifier;
    wits_sorter shapes; // In: the slots of the fixtures to cut with, in order.
    // Out, with polygons and edges numbered from 0, and no parts.
    WITS_ARRAY(wits_polygon) polygons;
    WITS_ARRAY(wits_edge) edges;
    WITS_ARRAY(wits_border_edge) border;

    wits_boundary_edges loops;
    wits_fixture_floor fixture_floor;
    WITS_ARRAY(int) windings; // For each pen and then each layer, at the tile's low corner.
    WITS_ARRAY(wits_face_output) outputs;
    wits_sorter sorter;
} wits_tile_builder;

/// Lists in `shapes` the fixtures that may touch a tile.
bool wits_find_shapes_in(wits_tile_builder* tile_builder, const wits_eroded_outline* eroded, int tile);

/// Edges on the rim are left as walls. `default_unit_cost` is that of floor in no area, or 0 to leave it out.
bool wits_build_patch(wits_tile_builder* tile_builder, const wits_mesh* mesh, int tile, float default_unit_cost);

void wits_tile_builder_release(wits_tile_builder* tile_builder);

/// What an area's cost comes to under some rules, or 0 if they bar it.
static inline float wits_area_unit_cost(const wits_area_rules* rules, int area, float cost) {
    return rules->mask >> area & 1 ? cost * rules->costs[area] : 0;
}
