// A level's off-mesh links as they are on one mesh, and which islands they connect.
#pragma once

#include "nav/mesh.h"

/// After this, wits_place_links needs no memory.
bool wits_reserve_links(wits_mesh* mesh);

/// Call it when the islands are known. `version` is that of the tiles that have just changed.
void wits_place_links(wits_mesh* mesh, bool have_links_changed, uint64_t version);

static inline bool wits_link_is_open(const wits_link* link) {
    return link->ends[0].polygon != WITS_NO_POLYGON && link->ends[1].polygon != WITS_NO_POLYGON && !link->is_obstructed;
}

/// The open direction of a link that starts nearest to a point, or NULL.
const wits_link* wits_find_link(const wits_mesh* mesh, wits_fixture_id id, wits_vec3 from);

/// A found link keeps its arc. That of a link which the game added is fitted on each call.
wits_link_arc wits_arc_of_link(const wits_mesh* mesh, const wits_link* link);

/// Whether some link might be on a path between two points that costs less than `cost`.
bool wits_may_link_beat(const wits_mesh* mesh, wits_vec2 start, wits_vec2 end, double cost);
