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

/// Sets the direction that an agent turns to, at its turn rate, while it is at rest.
static inline void wits_crowd_look_along(wits_crowd* crowd, int slot, wits_vec2 direction) {
    crowd->agents[slot].look_direction = direction;
    if (!wits_agent_has_turned(&crowd->agents[slot])) {
        wits_crowd_wake(crowd, slot);
    }
}

/// Adds to an agent's footwork until its next order.
static inline void wits_crowd_use_footwork(wits_crowd* crowd, int slot, int footwork) {
    crowd->agents[slot].footwork |= (uint8_t)footwork;
}

/// Moves each follower's goal to its leader.
void wits_crowd_follow_leaders(wits_crowd* crowd);
