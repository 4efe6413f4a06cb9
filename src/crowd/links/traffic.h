// Traffic on off-mesh links. A link takes agents one behind another, and its two directions take turns.
#pragma once

#include "crowd/crowd.h"

/// An agent that is this many radii from its link waits for its turn.
#define WITS_LINK_QUEUE_RADII 6.0f
/// It stands this far back while others come the other way.
#define WITS_LINK_STAND_BACK_RADII 3.5f

static inline bool wits_agent_is_near_link(const wits_crowd_agent* agent) {
    return agent->route.link.generation && agent->route.next == agent->route.stop &&
           wits_distance(agent->at.point, agent->route.end.point) < WITS_LINK_QUEUE_RADII * agent->radius;
}

/// After the passes: moves the agents on links, and lets on those with WITS_STEP_IS_AT_LINK whose turn it is. False if
/// there is no memory.
bool wits_crowd_run_links(wits_crowd* crowd);
