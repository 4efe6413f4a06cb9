// Point location: finds the polygon at or near a point. A call that takes an island finds only what can be reached from
// it, and accepts WITS_ANY_ISLAND. A call that fails leaves `found` as it is.
#pragma once

#include "base/random.h"
#include "nav/mesh.h"

/// Finds the nearest location on the point's own floor and side of the walls, or else the nearest that it could drop
/// to. False if there is none `within` that distance on the ground plane (often mesh->reach), or the point is not
/// finite. Within many reaches, or INFINITY, any location will do as a last resort.
bool wits_mesh_locate(const wits_mesh* mesh, wits_vec3 point, float within, int island, wits_location* found);

/// The same within reach, as if there were no fixtures. What it finds may be hidden.
bool wits_mesh_locate_on_base(const wits_mesh* mesh, wits_vec3 point, wits_location* found);

/// Finds the nearest location at any distance, whatever is in the way.
bool wits_mesh_locate_through_walls(const wits_mesh* mesh, wits_vec3 point, int island, wits_location* found);

/// Whether only floor lies between a location and a point on a floor nearby. The line may pass nearer to a wall than
/// the mesh does.
bool wits_mesh_adjoins(const wits_mesh* mesh, wits_location from, wits_vec3 to);

/// Finds where a path from `start` to `goal` ends, and returns that path's status. With WITS_PATH_GOAL_OFF_MESH, `end`
/// is left as it is.
wits_path_status wits_mesh_locate_goal(const wits_mesh* mesh, wits_location start, wits_vec3 goal, wits_location* end);

/// Whether a path to the goal would be complete: that is, a reachable location is near enough to the goal.
bool wits_mesh_leads_to(const wits_mesh* mesh, wits_location start, wits_vec3 goal);

/// The polygon of a layer that holds a point, or WITS_NO_POLYGON. It may miss one that has the point on its edge.
int wits_polygon_on_layer(const wits_mesh* mesh, int layer, wits_vec2 point);

/// The polygon of a tile's base patch that is nearest to a location, or WITS_NO_POLYGON.
int wits_base_polygon_at(const wits_mesh* mesh, int tile, wits_location location);

/// Whether a location at this point may have lost its polygon since a version of the level's fixtures.
bool wits_mesh_was_rebuilt_since(const wits_mesh* mesh, wits_vec2 point, uint64_t version);

/// Gives a location the polygon that holds it after a change, moving it by no more than rounding. If a fixture covers
/// the location, it gets WITS_NO_POLYGON, and this returns false.
bool wits_mesh_find_again(const wits_mesh* mesh, wits_location* location);

/// Gives a location the layer that it has after its tile was baked again: that of the floor on which it stands at this
/// height, fixtures aside. False if that floor has gone.
bool wits_mesh_find_layer(const wits_mesh* mesh, wits_location* location, float height);

/// Finds the nearest location that no fixture covers: on the same floor, and through none of the level's own walls.
bool wits_mesh_nearest_uncovered(const wits_mesh* mesh, wits_location buried, wits_location* found);

/// Picks a location uniformly from the floor in a box, which may be infinite, or a line or a point. Heights count only
/// if floors are stacked and `low.y` is under `high.y`.
bool wits_mesh_random_location(const wits_mesh* mesh, wits_vec3 low, wits_vec3 high, int island, wits_random* random,
                               wits_location* found);
