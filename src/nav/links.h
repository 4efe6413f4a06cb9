// A level's off-mesh links as they are on one mesh, and which islands they connect.
#pragma once

#include "nav/mesh.h"

/// After this, wits_place_links needs no memory.
bool wits_reserve_links(wits_mesh* mesh);

/// Call it when the islands are known. `version` is that of the tiles that have just changed.
void wits_place_links(wits_mesh* mesh, bool have_links_changed, uint64_t version);

static inline bool wits_link_is_open(const wits_link* link) {
    return link->ends[0].polygon != WITS_NO_POLYGON && link->ends[1].polygon != WITS_NO_POLYGON;
}

/// The open direction of a link that starts nearest to a point, or NULL.
const wits_link* wits_find_link(const wits_mesh* mesh, wits_fixture_id id, wits_vec3 from);
