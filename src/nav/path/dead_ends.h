// Dead-end pruning: ranks polygons so that each dead end is one range of ranks. See portals.h.
#pragma once

#include "nav/portals.h"

/// Fills in `own` and `branch` of each polygon's exits, with ranks from the same span. The polygons' edges lead only to
/// each other, but those in `border` are assumed to lead somewhere, so they are in no dead end.
bool wits_rank_polygons(wits_mesh* mesh, wits_span polygons, const wits_border_edge* border, int border_count);
