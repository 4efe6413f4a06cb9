// Checks of a crowd's invariants. Debug builds assert them after every step and load.
#pragma once

#include "crowd/crowd.h"

/// Says what is wrong with a crowd between steps, or returns NULL.
const char* wits_crowd_validate(const wits_crowd* crowd);

/// The same for the fields of one agent. Every build checks the agents of a save with this.
const char* wits_crowd_validate_agent(const wits_crowd_agent* agent);
