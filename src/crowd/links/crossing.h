// Crossing off-mesh links. Nobody avoids an agent that is on a link, and the stages of a step skip it.
#pragma once

#include "crowd/agent.h"

typedef struct wits_crossing {
    wits_fixture_id link;
    wits_vec3 from, to;
    wits_location end; // Its polygon is found again on landing.
    float share;       // How much of the link has been crossed, from 0 to 1.
    bool is_by_game;
    wits_link_arc arc; // It counts only if it is curved. The agent first steps from `from` to its start.
} wits_crossing;

wits_vec3 wits_crossing_position(const wits_crossing* crossing);

/// Along its arc.
float wits_crossing_length(const wits_crossing* crossing);

/// Moves an agent on for the crowd's last step, but no nearer to the far end than `least_left`. Returns whether it is
/// at that end.
bool wits_crowd_cross_on(wits_crowd* crowd, int slot, float least_left);

/// Puts an agent on the link at the end of its route. False if there is no memory.
bool wits_crowd_board_link(wits_crowd* crowd, int slot, const wits_link* link);

/// Takes an agent off its link, at the far end or where it got on.
void wits_crowd_leave_link(wits_crowd* crowd, int slot, bool is_across);

/// An agent's own speed, or more on a link whose cost is under 1.
float wits_crowd_crossing_speed(const wits_crowd* crowd, int slot);
