// Paths round agents that stand firm. They are not in the mesh, so only an agent that they have held up pays for this.
#pragma once

#include "crowd/crowd.h"

/// Whether `other` cannot be pushed by an agent, or will not make way for it.
bool wits_stands_firm_against(const wits_crowd* crowd, const wits_crowd_agent* other, const wits_crowd_agent* agent);

/// Replaces an agent's shortest path if the path queue's standers are on it and there is a way round them, and adds to
/// its work. `routing` is then WITS_ROUTING_ROUND, WITS_ROUTING_SHUT or 0. False if there is no memory.
bool wits_find_way_round(const wits_crowd* crowd, const wits_crowd_agent* agent, wits_roadmap* roadmap,
                         wits_mesh_path* way, uint8_t* routing);
