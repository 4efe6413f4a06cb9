// The gates of a search that weighs areas and links.
#pragma once

#include "nav/search.h"

/// Adds a root beyond each gate of a polygon that is in a view, if that is the cheapest way there so far. A view with
/// no rays sees them all. False if there is no memory.
bool wits_pass_gates(wits_polyanya* search, int polygon, const wits_view* view);

/// Puts a gate's root exactly on its polygon, which is put off until the root is needed.
wits_location wits_settle_gate(wits_polyanya* search, int root);

/// The link that leads to a root, or NULL.
static inline const wits_link* wits_link_to(const wits_polyanya* search, const wits_root* root) {
    int link = root->gate == WITS_NO_GATE ? -1 : search->gates.items[root->gate].owner - search->mesh->edge_spans.end;
    return link < 0 ? NULL : &search->mesh->links.items[link];
}
