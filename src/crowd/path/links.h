// Agents on links. One that crosses is off the mesh: nobody avoids it, and it is in none of a step's stages.
#pragma once

#include "crowd/agent.h"

typedef struct wits_crossing {
    wits_fixture_id link;
    wits_vec3 from, to;
    wits_location end; // Its polygon is found again on landing.
    float share;       // Of the way that it has come.
    bool is_by_game;
} wits_crossing;

static inline wits_vec3 wits_crossing_position(const wits_crossing* crossing) {
    wits_vec3 from = crossing->from;
    wits_vec3 to = crossing->to;
    float share = crossing->share;
    return (wits_vec3){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                       from.z + (to.z - from.z) * share};
}

/// Height included.
static inline float wits_crossing_length(const wits_crossing* crossing) {
    float across = wits_distance(wits_ground(crossing->from), wits_ground(crossing->to));
    return wits_length((wits_vec2){across, crossing->to.y - crossing->from.y});
}

/// Moves those who cross by themselves. Call it before anyone boards in the same step.
void wits_crowd_cross_links(wits_crowd* crowd);

/// Puts an agent on the link that its route ends at. False if that is shut or there is no memory, and it then asks for
/// another route.
bool wits_crowd_board_link(wits_crowd* crowd, int slot);

/// Takes an agent off its link, at the far end or where it got on.
void wits_crowd_leave_link(wits_crowd* crowd, int slot, bool is_across);
