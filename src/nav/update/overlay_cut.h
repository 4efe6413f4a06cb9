// Cuts one connected set of a flat level's base polygons by the fixtures that touch it.
#pragma once

#include "nav/mesh.h"

/// What a change within a box may reach, once it is eroded and rounded.
wits_lattice_box wits_reach_of_change(const wits_mesh* mesh, wits_lattice_box box);

/// The same for one fixture.
wits_lattice_box wits_reach_of_shape(const wits_mesh* mesh, int slot);

/// Calls `visit` at least once for each base polygon of a tile that a box touches. Stops if that returns false.
bool wits_visit_base_polygons(const wits_mesh* mesh, int tile, wits_lattice_box box,
                              bool (*visit)(void* context, int polygon), void* context);

/// Fills an overlay that has only its `hidden` polygons. The level's tile builder has the shapes to cut with, and its
/// overlay builder the sets. Fails with WITS_INVALID in the rare case that rounding bends an edge of the rim.
wits_status wits_cut_overlay(wits_level* level, wits_mesh* mesh, int tile, wits_overlay* overlay);
