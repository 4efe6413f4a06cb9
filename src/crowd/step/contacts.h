// How bodies that touch share the room that there is.
#pragma once

#include "crowd/crowd.h"

/// Where a body's step ends, once it is cut to what cannot press into a neighbour, whatever that one does.
wits_location wits_contacts_take_step(const wits_crowd* crowd, int i);

/// Whether a body leans on someone, and has the right of way over all that it touches and that can move.
bool wits_contacts_are_outranked(const wits_crowd* crowd, int body);

/// The contact that is most squarely in a body's way and can be pushed, or NULL.
const wits_contact* wits_contacts_find_blocker(const wits_crowd* crowd, int body);

/// Whether an agent touches someone on the side away from its target.
bool wits_contacts_hem_in(const wits_crowd* crowd, int body, const wits_crowd_agent* agent);

/// Whether an agent touches someone who stands between it and a target that is filled.
bool wits_contacts_fill_target(const wits_crowd* crowd, int body, const wits_crowd_agent* agent);
