// What agents do when their level has changed. Only those whose way is touched plan again.
#pragma once

#include "crowd/agent.h"

/// Until this is called, an agent's locations may name polygons that are gone.
void wits_crowd_catch_up(wits_crowd* crowd);

/// Finds the polygon that an agent stands on. One that is buried is moved out, or else becomes WITS_MOVE_OFF_MESH.
/// Returns whether it is where it was.
bool wits_crowd_relocate(wits_crowd* crowd, int slot);

/// Moves an agent to another mesh of its radius.
void wits_crowd_change_mesh(wits_crowd* crowd, int slot, const wits_mesh* mesh);
