// Replanning after the level changes. Only agents whose paths are affected search again.
#pragma once

#include "crowd/agent.h"

/// Until this is called, an agent's locations may name polygons that are gone.
void wits_crowd_catch_up(wits_crowd* crowd);

/// Finds the polygon that an agent stands on. An agent inside an obstacle is moved out, or else becomes
/// WITS_MOVE_OFF_MESH. Returns whether it stayed where it was.
bool wits_crowd_relocate(wits_crowd* crowd, int slot);

/// Moves an agent to another mesh, after its radius or area rules have changed.
void wits_crowd_change_mesh(wits_crowd* crowd, int slot, const wits_mesh* mesh);
