// Finds floor for a point that is known only by its position, as after the level has been edited.
#pragma once

#include "nav/mesh.h"

/// The nearest location on the point's own storey, if one is `within` that distance on the ground plane.
bool wits_mesh_locate_on_storey(const wits_mesh* mesh, wits_vec3 point, float within, wits_location* found);

/// The nearest location at any distance, on the point's storey if that has any near. The point was on an island of
/// `former_area`, where 0 stands for the largest. Much smaller islands are sealed pockets or the tops of things, and
/// are passed over. False only if the mesh is empty, or the point's part of a streamed level is not loaded.
bool wits_mesh_nearest_floor(const wits_mesh* mesh, wits_vec3 point, float former_area, wits_location* found);
