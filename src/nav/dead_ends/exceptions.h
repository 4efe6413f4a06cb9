// Exceptions to dead-end pruning. With costs and links, a dead end may be worth entering though the goal is not in it.
// A bit marks the rank of each place that could make it so: the start of a link, or floor that is cheaper than the
// default.
#pragma once

#include "nav/portals.h"

/// After this, wits_mark_dead_end_exceptions needs no memory.
bool wits_reserve_dead_end_exceptions(wits_mesh* mesh);

/// Call it when the links are placed.
void wits_mark_dead_end_exceptions(wits_mesh* mesh);

/// Whether any of a branch's ranks is marked. The mesh must be weighted or have links.
bool wits_has_dead_end_exception(const wits_mesh* mesh, wits_span ranks);
