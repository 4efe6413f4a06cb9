// A teleporter is a link that costs less than any walk between its ends could. A path by one may beat the straight
// line, so searches bound such paths apart, and the rest of the level keeps its strong estimate.
#pragma once

#include "nav/mesh.h"

/// The least that a path to a goal can cost from where it first steps onto a teleporter. INFINITY if there is none.
double wits_cost_from_teleporters(const wits_mesh* mesh, wits_vec2 goal);

/// The least that a path can cost from a point to where it steps onto a teleporter.
double wits_cost_to_teleporters(const wits_mesh* mesh, wits_vec2 point);

/// The least that any path by a teleporter can cost. `onward` is what wits_cost_from_teleporters gave.
static inline double wits_cost_by_teleporters(const wits_mesh* mesh, wits_vec2 point, wits_vec2 goal, double onward) {
    return onward < INFINITY ? fmax(wits_cost_to_teleporters(mesh, point) + onward,
                                    mesh->min_link_unit_cost * wits_exact_distance(point, goal))
                             : INFINITY;
}
