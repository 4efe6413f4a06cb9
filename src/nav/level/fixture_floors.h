// Finds which floor a fixture is on, in a level with heights. The fixture covers the floor near its own height, and
// follows that floor up and down slopes to its outline. Floor that comes back over itself within the outline is not
// followed, so that a shape which covers a staircase stays on its own storey.
#pragma once

#include <wits/level.h>

#include "nav/build/classify_faces.h"

/// Empty when zeroed, and keeps its memory for the next fixture.
typedef struct wits_fixture_floor {
    WITS_ARRAY(bool) is_taken; // For each baked polygon. All are false between calls.
    WITS_ARRAY(bool) is_on;    // Out: for each layer, whether the region may apply to it.
} wits_fixture_floor;

/// A region with the range of heights that a shape reaches.
wits_region wits_region_reaching(const wits_shape* shape, float headroom);

/// Appends to the classifier's `polys` the baked polygons that a region covers. The region's `loops` are within `box`.
/// False if there is no memory.
bool wits_find_fixture_floor(wits_fixture_floor* fixture_floor, wits_face_classifier* classifier,
                             const wits_boundary_edges* loops, wits_lattice_box box, wits_region* region);
