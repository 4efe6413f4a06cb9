// Rebuilds the tiles that changed fixtures and regions touch. Each call is all or nothing, and returns false if there
// is no memory.
#pragma once

#include <wits/nav.h>

/// Applies the pending changes to every mesh.
bool wits_update_meshes(wits_level* level);

/// Applies the level's existing fixtures to a new mesh.
bool wits_apply_fixtures(wits_level* level, wits_mesh* mesh);
