// Builds a patch: the convex polygons of one tile, or of some of it. A patch is a pure function of the eroded outline
// and of the fixtures that touch its tile, so it can be rebuilt without its neighbours.
#pragma once

#include "nav/level/fixture_floors.h"
#include "nav/level/fixtures.h"
#include "nav/mesh.h"

/// Edges on this layer add no floor, and only cut the tile's border.
#define WITS_UNUSED_LAYER INT16_MAX

/// The output polygon and edge that a half edge became.
typedef struct wits_face_output {
    int polygon, edge;
} wits_face_output;

/// Empty when zeroed, but for its classifier. It keeps its memory for the next patch.
typedef struct wits_tile_builder {
    wits_face_classifier classifier;
    WITS_ARRAY(int) shapes;      // In: the slots of the fixtures to cut with, in the order of adding.
    wits_boundary_edges outline; // In: the floor to cut, if that is not the whole of a flat level's tile.
    // Out, with polygons and edges numbered from 0, and no parts.
    WITS_ARRAY(wits_polygon) polygons;
    WITS_ARRAY(wits_edge) edges;
    WITS_ARRAY(wits_border_edge) border; // Sorted by midpoint.
    WITS_ARRAY(wits_rim_edge) rim;       // Left empty, for whoever gave the outline to fill.

    wits_boundary_edges loops;
    wits_fixture_floors fixture_floors;
    WITS_ARRAY(int) windings; // For each region and then each layer, at the tile's low corner.
    WITS_ARRAY(wits_face_output) outputs;
    wits_sorter sorter;
} wits_tile_builder;

/// Border edges are left as walls. `default_unit_cost` is for floor in no area, and 0 leaves that floor out.
bool wits_build_patch(wits_tile_builder* tile_builder, const wits_mesh* mesh, int tile, float default_unit_cost);

void wits_tile_builder_release(wits_tile_builder* tile_builder);

/// An area's cost for each unit of length under some rules, or 0 if they exclude the area.
static inline float wits_area_unit_cost(const wits_area_rules* rules, int area, float cost) {
    return rules->mask >> area & 1 ? cost * rules->costs[area] : 0;
}
