// Deadlock resolution. When pushing cannot get two agents past each other, one walks to a passing place and waits for
// the other to go by. If one is cornered, both do.
//
// Planning changes nothing. It reads only the requesting agent, its partner and its blocker.
#pragma once

#include "crowd/passing/flood_fill.h"

typedef struct wits_sidestep {
    int slot, partner;
    wits_location passing_place;
    wits_detour detour;
} wits_sidestep;

typedef struct wits_passing_plan {
    wits_passing_request request;
    int work;     // Done by its flood fills.
    bool resumes; // The requesting agent ends its detour.
    int sidestep_count;
    wits_sidestep sidesteps[2];
} wits_passing_plan;

/// Floods only while the crowd's `flood_debt` is below zero.
wits_passing_plan wits_plan_passing(const wits_crowd* crowd, wits_passing_request request);
