// Where to run from a threat.
#pragma once

#include "crowd/agent.h"

/// The place within a few seconds' run that is farthest from the threat, and that it need not pass the threat to reach.
wits_vec3 wits_find_retreat(const wits_crowd_agent* body, wits_vec2 threat);
