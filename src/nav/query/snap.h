// Moves a point that does not stand on the mesh onto it: on the point's own floor, and on its side of every wall.
#pragma once

#include "nav/query/locator.h"

typedef struct wits_snap_request {
    const wits_mesh* mesh;
    float within;
    int island;
    bool is_base; // As if there were no fixtures.

    // Out:
    wits_location found;
    wits_footing footing;
    wits_side_rule side; // The rule that `found` keeps.
} wits_snap_request;

/// See wits_mesh_locate. `point` is finite.
bool wits_snap_point(wits_snap_request* self, wits_vec3 point, wits_location* found);

/// See wits_mesh_locate_goal. `goal` is finite. Without `wants_partial`, each path that is not complete is off the
/// mesh.
wits_path_status wits_snap_goal(const wits_mesh* mesh, wits_location start, wits_vec3 goal, bool wants_partial,
                                wits_location* end);
