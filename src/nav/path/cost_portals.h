// A cost portal is a point where a path can continue at another unit cost: a point on the border between two areas, or
// the far end of a link. Only a search that uses costs has them.
#pragma once

#include "nav/path/polyanya.h"

/// Adds a root beyond each of a polygon's cost portals that a node sees, if that is the cheapest path there so far. A
/// node with no rays sees them all. False if there is no memory.
bool wits_cross_cost_portals(wits_polyanya* search, int polygon, const wits_search_node* node);

/// Rounds a cost portal's root exactly onto its polygon. That is deferred until the root is expanded.
wits_location wits_settle_cost_portal(wits_polyanya* search, int root);

/// How many keys the cost portals of a mesh may need.
static inline int64_t wits_cost_portal_key_count(const wits_mesh* mesh) {
    return 2 * (int64_t)mesh->edge_spans.end + mesh->links.count;
}
