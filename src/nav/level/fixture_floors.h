// Finds which floor a fixture is on, in a level with heights. The fixture covers the floor near its own height, and
// follows that floor up and down slopes to its outline. Floor that comes back over itself within the outline is not
// followed, so that a shape which covers a staircase stays on its own storey.
//
// The floor is found for the whole fixture, so every tile sees the same.
#pragma once

#include <wits/level.h>

#include "geom/classify_faces.h"
#include "nav/mesh.h"

/// The floor of one fixture.
typedef struct wits_fixture_floor {
    uint64_t round;     // In which it was found, plus 1.
    wits_span polygons; // Of the list that all share.
    wits_span cuts;     // Likewise.
    bool follows_slopes;
} wits_fixture_floor;

/// The floors that have been found on one mesh, during one change. Empty when zeroed.
typedef struct wits_fixture_floors {
    uint64_t round;
    WITS_ARRAY(wits_fixture_floor) by_slot;
    WITS_ARRAY(int) polygons;      // Of base patches, rising for each fixture.
    WITS_ARRAY(wits_segment) cuts; // Where floor that is not followed leaves a fixture's heights.
    wits_sorter taken;             // The base polygons of the flood fill under way, each with its tile as the value.
    WITS_ARRAY(bool) is_taken;     // For each polygon. All are false between calls.
} wits_fixture_floors;

/// A region with the range of heights that a shape reaches.
wits_region wits_region_reaching(const wits_shape* shape, float headroom);

/// Call it before the first patch of each change to each mesh.
void wits_forget_fixture_floors(wits_fixture_floors* floors);

/// Finds the floor of the fixture in a region's `slot`, unless it is known. The region's `loops` are within `box`.
/// False if there is no memory.
bool wits_find_fixture_floor(wits_fixture_floors* floors, const wits_allocator* allocator, const wits_mesh* mesh,
                             const wits_boundary_edges* loops, wits_lattice_box box, const wits_region* region);

/// Adds edges along which a region whose floor has been found ends within its loops, so that no face lies across one.
/// Each goes both ways, and changes no winding number. False if there is no memory.
bool wits_add_fixture_cuts(const wits_fixture_floors* floors, const wits_allocator* allocator,
                           const wits_region* region, wits_boundary_edge style, wits_boundary_edges* loops);

/// Whether a region whose floor has been found may apply to a layer of a tile.
bool wits_region_is_on_layer(const wits_fixture_floors* floors, const wits_mesh* mesh, const wits_region* region,
                             int tile, int layer);

/// Whether it applies to a point of the floor that is inside its loops.
bool wits_region_reaches(const wits_fixture_floors* floors, const wits_mesh* mesh, const wits_region* region, int tile,
                         int layer, wits_lattice_point point);

void wits_fixture_floors_release(wits_fixture_floors* floors, const wits_allocator* allocator);
