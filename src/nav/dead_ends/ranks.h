// Dead-end pruning: ranks polygons so that each dead end is one range of ranks. See portals.h.
#pragma once

#include "nav/portals.h"

/// Fills in the ranks in each polygon's exits, from the same span. The polygons' edges lead only to each other, but
/// those in `open` are assumed to lead somewhere else too, so they are in no dead end.
bool wits_rank_polygons(wits_mesh* mesh, wits_span polygons, const int* open, int open_count);
