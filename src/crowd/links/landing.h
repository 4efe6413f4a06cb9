// Landing from a link where there is room.
#pragma once

#include "crowd/crowd.h"

/// Finds the agents near the landings of some who are on links. The next two calls need it, after any agent has walked.
/// False if there is no memory.
bool wits_crowd_survey_landings(wits_crowd* crowd, const int* slots, int count);

/// Has the agents who stand on an agent's landing step aside.
void wits_crowd_clear_landing(wits_crowd* crowd, int slot);

/// Takes an agent off its link at the free spot nearest to its landing. False if there is none close by.
bool wits_crowd_try_landing(wits_crowd* crowd, int slot);

/// The same for an agent that cannot wait. It looks farther, and as a last resort lands on others.
void wits_crowd_land_now(wits_crowd* crowd, int slot);
