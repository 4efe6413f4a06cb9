// Brings meshes up to date with their level's fixtures. Each call is all or nothing, and false if there is no memory.
#pragma once

#include <wits/nav.h>

/// Makes the pending changes in every mesh.
bool wits_update_meshes(wits_level* level);

/// Gives a new mesh the fixtures that there are.
bool wits_apply_fixtures(wits_level* level, wits_mesh* mesh);
