// Piles: agents that the game has placed on each other. Pushes would take minutes to spread a large one.
#pragma once

#include "crowd/step/bodies.h"

/// After the stages: sends the agents of each pile that was found to free places round it. False if there is no memory.
bool wits_crowd_spill_piles(wits_crowd* crowd);

/// Ends an agent's spill once its time is up.
void wits_agent_check_spill(wits_crowd_agent* agent);
