// Judges where a mesh lets an agent go, against the triangles. It gives the mesh the benefit of each tolerance.
#pragma once

#include "support/bake/trial.h"

/// What is wrong with standing at a point, or NULL: it must be on a floor, which goes on for a radius all round with
/// headroom and with no wall, ledge or high step. `where` gets the place of the fault.
const char* fault_of_standing(const bake_trial* trial, wits_vec3 point, wits_vec3* where);

/// The same for each part of a path, whose floor must also be unbroken.
const char* fault_of_path(const bake_trial* trial, const wits_path* path, wits_vec3* where);

/// Follows the floor in a straight line to the x and z of `to`, which gets the height there. It steps over what
/// is shorter than `gap`. False if it cannot get there.
bool walk_floor(const bake_trial* trial, wits_vec3 from, wits_vec3* to, double gap);
