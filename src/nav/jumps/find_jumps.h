// Finds a mesh's drops and jumps, tile by tile. What a tile gets depends only on the floor and the triangles near it.
#pragma once

#include "nav/mesh.h"

/// Refuses a jump that is so long that every ledge would be tried against much of the level.
wits_status wits_check_jump_distance(const wits_level* level, const wits_area_rules* rules, wits_error* error);

/// Nothing farther than this from a tile affects its links, and they stay within this of it.
float wits_jump_margin(const wits_mesh* mesh);

/// Appends links that are not yet placed, for the tiles that `is_chosen` marks, or for all if that is NULL. The mesh
/// has no fixtures. False if there is no memory.
bool wits_find_jumps(const wits_mesh* mesh, const bool* is_chosen, wits_links* jumps);
