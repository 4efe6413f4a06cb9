// Builds a patch: the convex polygons of one tile. A patch is a pure function of the eroded outline and of the fixtures
// that touch its tile, so it can be rebuilt without its neighbours.
#pragma once

#include "nav/level/fixture_floors.h"
#include "nav/level/fixtures.h"
#include "nav/mesh.h"

/// The output polygon and edge that a half edge became.
typedef struct wits_face_output {
    int polygon, edge;
} wits_face_output;

/// Empty when zeroed, but for its classifier. It keeps its memory for the next patch.
typedef struct wits_tile_builder {
    wits_face_classifier classifier;
    wits_sorter shapes; // In: the slots of the fixtures to cut with, in order.
    // Out, with polygons and edges numbered from 0, and no parts.
    WITS_ARRAY(wits_polygon) polygons;
    WITS_ARRAY(wits_edge) edges;
    WITS_ARRAY(wits_border_edge) border; // Sorted by midpoint.

    wits_boundary_edges loops;
    wits_fixture_floors fixture_floors;
    WITS_ARRAY(int) windings; // For each region and then each layer, at the tile's low corner.
    WITS_ARRAY(wits_face_output) outputs;
    wits_sorter sorter;
} wits_tile_builder;

/// Lists in `shapes` the fixtures that may touch a tile.
bool wits_find_shapes_in(wits_tile_builder* tile_builder, const wits_eroded_outline* eroded, int tile);

/// Border edges are left as walls. `default_unit_cost` is for floor in no area, and 0 leaves that floor out.
bool wits_build_patch(wits_tile_builder* tile_builder, const wits_mesh* mesh, int tile, float default_unit_cost);

void wits_tile_builder_release(wits_tile_builder* tile_builder);

/// An area's cost for each unit of length under some rules, or 0 if they exclude the area.
static inline float wits_area_unit_cost(const wits_area_rules* rules, int area, float cost) {
    return rules->mask >> area & 1 ? cost * rules->costs[area] : 0;
}
