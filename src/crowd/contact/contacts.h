// Contacts: how agents that touch share the space between them.
#pragma once

#include "crowd/step/bodies.h"

/// Gives WITS_TODO_TRIM to each of a range's bodies whose step may press too far into another.
void wits_contacts_mark_tight(const wits_crowd_pass* pass, const wits_crowd_range* range);

/// A body's step, trimmed so that it cannot press into a wall, or into a neighbour however the neighbour moves. Its
/// agent must be where the pass found it. `end` is where the step ends, unless the agent is too far to round.
wits_vec2 wits_contacts_fit_step(const wits_crowd* crowd, int i, wits_location* end);

/// How many others a body is deeper inside than pushes allow, as only the game can place it.
int wits_body_overlap_count(const wits_crowd_pass* pass, int body);
