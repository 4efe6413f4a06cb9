// Orders by slot, for a crowd's owner and for its own stages. Each changes only that agent, and reads of others only
// where they are, so threads may give them to different agents at once.
#pragma once

#include "crowd/crowd.h"

void wits_crowd_send(wits_crowd* crowd, int slot, wits_vec3 goal);
void wits_crowd_halt(wits_crowd* crowd, int slot);

/// Sends it after a goal that moves, but leaves its plans alone for a move too small to matter.
void wits_crowd_pursue(wits_crowd* crowd, int slot, wits_vec3 goal);

/// Brings the goals of those who follow up to date.
void wits_crowd_follow_leaders(wits_crowd* crowd);
