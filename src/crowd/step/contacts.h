// Contacts: how agents that touch share the space between them.
#pragma once

#include "crowd/crowd.h"

/// Where a body's step ends, after trimming it so that it cannot press into a neighbour however the neighbour moves.
wits_location wits_contacts_take_step(const wits_crowd* crowd, int i);

/// The same as an offset, for a body that is far.
wits_vec2 wits_contacts_fit_step(const wits_crowd* crowd, int i);

/// Whether a body leans on another, and has the right of way over every movable body that it touches.
bool wits_contacts_are_outranked(const wits_crowd* crowd, int body);

/// The contact that is most squarely in a body's way and can be pushed, or NULL.
const wits_agent_contact* wits_contacts_find_blocker(const wits_crowd* crowd, int body);

/// Whether an agent touches another on the side away from its target.
bool wits_contacts_hem_in(const wits_crowd* crowd, int body, const wits_crowd_agent* agent);

/// Whether an agent touches another that stands between it and a filled target.
bool wits_contacts_fill_target(const wits_crowd* crowd, int body, const wits_crowd_agent* agent);
