// Checks a mesh's invariants. Debug builds assert them after each build and each change. Nothing here allocates.
#pragma once

#include "nav/mesh.h"

typedef enum wits_mesh_defect_kind {
    WITS_MESH_VALID,
    WITS_MESH_BAD_RANGE,   // A tile's ranges of the arrays are out of bounds or leaked, or a polygon is outside them.
    WITS_MESH_BAD_WINDING, // A polygon is clockwise, or has no area.
    WITS_MESH_NOT_CONVEX,  // Or it has an edge of no length.
    WITS_MESH_BAD_TWIN,    // An edge and its twin disagree, or the twin is not in use.
    WITS_MESH_BAD_PORTAL,  // A polygon's portals do not match its edges and corners.
    WITS_MESH_BAD_ISLAND,  // Neighbours are on different islands, or an island has a part that nothing joins to it.
} wits_mesh_defect_kind;

typedef struct wits_mesh_defect {
    wits_mesh_defect_kind kind;
    int tile, polygon; // Where it is. Each is -1 if the defect is not in a single one.
} wits_mesh_defect;

/// Returns the first defect that it finds.
wits_mesh_defect wits_mesh_validate(const wits_mesh* mesh);

/// The same for a change that is being committed. It reads only the polygons of the staged tiles and their neighbours,
/// so that it costs less than the change did.
wits_mesh_defect wits_mesh_validate_staged(const wits_mesh* mesh);
