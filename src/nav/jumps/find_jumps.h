// Finds a mesh's drops and jumps, cell by cell. What a cell gets depends only on the floor and the triangles near it.
#pragma once

#include "nav/mesh.h"

/// Refuses a jump that is so long that every ledge would be tried against much of the level.
wits_status wits_check_jump_distance(const wits_level* level, const wits_area_rules* rules, wits_error* error);

/// Nothing farther than this from a cell affects its links, and they stay within this of it. In lattice steps.
int wits_jump_margin(const wits_mesh* mesh);

/// The first and the last of the tiles within that margin of a box.
static inline wits_lattice_box wits_squares_near(const wits_mesh* mesh, wits_lattice_box box) {
    return wits_buckets_squares(&mesh->eroded->tiles, wits_lattice_box_grow(box, wits_jump_margin(mesh)));
}

/// Appends links that are not yet placed, in the order of their cells. `areas` has a box for each tile, and only the
/// cells that touch it count; NULL means every cell. The mesh has no fixtures. False if there is no memory.
bool wits_find_jumps(const wits_mesh* mesh, const wits_lattice_box* areas, wits_links* jumps);
