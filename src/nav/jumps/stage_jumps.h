// Finds a mesh's drops and jumps again round the tiles whose triangles have changed.
#pragma once

#include "nav/build/tile_build.h"

/// Fills `mesh->staged_jumps` if some triangles have changed. Call it once the mesh's new base patches are staged.
/// False if there is no memory.
bool wits_stage_jumps(wits_mesh* mesh, wits_tile_builder* tile_builder);

void wits_clear_staged_jumps(wits_mesh* mesh);
