// Finds where a fleeing agent should run to.
#pragma once

#include "crowd/crowd.h"

typedef struct wits_threat {
    wits_vec2 place;
    float slack; // It counts as this much farther off, for a memory that is fading.
} wits_threat;

/// How far ahead an agent plans its flight.
float wits_retreat_reach(const wits_crowd_agent* body);

/// The point within that run that is farthest from the threats, and can be reached without passing one. `count` is 1 or
/// more.
wits_vec3 wits_find_retreat(const wits_crowd_agent* body, const wits_threat* threats, int count);
