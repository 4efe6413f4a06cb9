// Spreads a mob round the agent that it closes with.
#pragma once

#include "crowd/crowd.h"

// Distances outside a member's reach, in its radii.
#define WITS_LANE_RADII 2.2f    // The lane in which latecomers go round those who have a place.
#define WITS_WAITING_RADII 4.4f // The ring on which those without a place wait.
#define WITS_MOB_RADII 12.0f    // An agent that is farther off has no need of a place yet.

typedef enum wits_mob_role {
    WITS_MOB_CLOSES,  // It comes on until it touches the target.
    WITS_MOB_STRIKES, // It wants to be within its reach, and faces the target.
    WITS_MOB_STANDS,  // It stays where it is, and faces the target.
} wits_mob_role;

typedef struct wits_mob_member {
    int slot;
    wits_mob_role role;
    float reach; // On the ground, from centre to centre.

    // Filled by wits_crowd_surround.
    wits_vec2 offset; // From the target.
    float distance;
    float ring;      // How far from the target it wants to be.
    int place_count; // On that ring.
    bool has_orders;
} wits_mob_member;

typedef struct wits_mob_place {
    wits_vec2 offset; // From the target.
    const wits_crowd_agent* holder;
} wits_mob_place;

/// Gives the members their orders. They are sorted by their distance from the
/// target, and are on the mesh. `taken` is working space for `count` places. Threads may do this for different mobs at
/// once, so the target's velocity, which its own orders may change, is given.
void wits_crowd_surround(wits_crowd* crowd, int target, wits_vec2 velocity, wits_mob_member* members, int count,
                         wits_mob_place* taken);
