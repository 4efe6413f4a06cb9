// Crossing off-mesh links. Nobody avoids an agent that is on a link, and the stages of a step skip it.
#pragma once

#include "crowd/agent.h"

typedef struct wits_crossing {
    wits_fixture_id link;
    wits_vec3 from, to;
    wits_location end; // Its polygon is found again on landing.
    float share;       // How much of the link has been crossed, from 0 to 1.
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

/// Moves the agents that cross without the game's help. Call it before any agent enters a link in the same step.
void wits_crowd_cross_links(wits_crowd* crowd);

/// Puts an agent on the link at the end of its route. False if the link is closed or there is no memory: the agent then
/// asks for another route.
bool wits_crowd_board_link(wits_crowd* crowd, int slot);

/// Takes an agent off its link, at the far end or where it got on.
void wits_crowd_leave_link(wits_crowd* crowd, int slot, bool is_across);
