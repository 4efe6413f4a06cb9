// Orders by slot, for a crowd's owner and for its own stages. An order changes one agent and reads only the positions
// of others, so threads may give orders to different agents at once.
#pragma once

#include "crowd/crowd.h"

void wits_crowd_send(wits_crowd* crowd, int slot, wits_vec3 goal);
void wits_crowd_halt(wits_crowd* crowd, int slot);

/// Sends an agent after a moving goal, but does not replan for a move too small to matter.
void wits_crowd_pursue(wits_crowd* crowd, int slot, wits_vec3 goal);

/// Stops an agent short of a goal that others fill. Those who come behind it stop too. `target` is the goal's location.
void wits_crowd_wait_in_cluster(wits_crowd* crowd, int slot, wits_vec3 goal, wits_location target);

/// Adds to an agent's footwork for the next step, which must take time.
static inline void wits_crowd_use_footwork(wits_crowd* crowd, int slot, int footwork) {
    crowd->agents[slot].footwork |= (uint8_t)footwork;
    crowd->step_flags[slot] |= WITS_STEP_HAS_FOOTWORK;
}

/// Moves each follower's goal to its leader.
void wits_crowd_follow_leaders(wits_crowd* crowd);
