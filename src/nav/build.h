// Derives a mesh from a level's outlines.
#pragma once

#include "nav/level.h"
#include "nav/mesh.h"

/// NULL if there is no memory.
wits_mesh* wits_mesh_build(const wits_level* level, float radius);

/// Takes NULL, and a mesh that is partly built.
void wits_mesh_destroy(wits_mesh* mesh, const wits_allocator* allocator);
