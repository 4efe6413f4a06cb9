// A gate is a place where a way can go on at another rate: a point of a border between two rates, or the far end of a
// link. Only a search that weighs areas and links has them.
#pragma once

#include "nav/path/polyanya.h"

/// Adds a root beyond each gate of a polygon that is in a view, if that is the cheapest way there so far. A view with
/// no rays sees them all. False if there is no memory.
bool wits_cross_cost_portals(wits_polyanya* search, int polygon, const wits_search_node* node);

/// Puts a gate's root exactly on its polygon, which is put off until the root is needed.
wits_location wits_settle_cost_portal(wits_polyanya* search, int root);

/// How many keys the gates of a mesh may need.
static inline int64_t wits_cost_portal_key_count(const wits_mesh* mesh) {
    return 2 * (int64_t)mesh->edge_spans.end + mesh->links.count;
}
