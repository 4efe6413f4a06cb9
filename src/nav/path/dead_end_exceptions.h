// Exceptions to dead-end pruning. With costs and links, a dead end may be worth entering though the goal is not in it.
// A bit marks the rank of each place that could make it so: the start of a link, or floor that is cheaper than the
// default.
#pragma once

#include "nav/portals.h"

/// After this, wits_mark_dead_end_exceptions needs no memory.
bool wits_reserve_dead_end_exceptions(wits_mesh* mesh);

/// Call it when the links are placed.
void wits_mark_dead_end_exceptions(wits_mesh* mesh);

/// Whether a cheapest path to a goal could take one of a polygon's portals that lead into its branches.
bool wits_is_branch_worth_trying(const wits_mesh* mesh, int polygon, const wits_portal* portal, wits_goal_ranks goal);
