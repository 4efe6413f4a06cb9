// Finding a better place in a cluster of agents that share one goal.
#pragma once

#include "crowd/passing/flood_fill.h"

/// Finds the first straight leg of a way round the resting agents, to a free place that is nearer to the agent's target
/// by at least the agent's width. False if there is none.
bool wits_find_way_round(wits_flood_work* effort, const wits_crowd_agent* agent, wits_location* leg_end);
