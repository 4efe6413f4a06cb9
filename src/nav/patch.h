// A patch is the part of a mesh that lies in one box. It is a pure function of the segments that touch the box and of
// one winding number, so it can be made again without its neighbours.
#pragma once

#include "nav/mesh.h"
#include "nav/triangulation.h"

/// What is known of the face on the left of a half edge.
typedef struct wits_face_note {
    int winding;
    int polygon, edge; // In the mesh, once it is there.
} wits_face_note;

/// Empty when zeroed but for its allocators, and keeps its memory for the next patch.
typedef struct wits_patcher {
    const wits_allocator* allocator;
    wits_snapper snapper; // Put the patch's segments in here.
    wits_triangulation triangulation;
    WITS_ARRAY(wits_face_note) notes; // For each half edge.
    WITS_ARRAY(int) pending;
    wits_sorter sorter;
} wits_patcher;

/// Appends the convex polygons that the segments wind round. Edges along the box's border are left as walls.
///
/// `winding` is the winding number at the box's low x, just short of its low z. It becomes that for the next box in z.
bool wits_add_patch(wits_patcher* patcher, wits_lattice_box box, int* winding, wits_mesh* mesh);

void wits_patcher_release(wits_patcher* patcher);
