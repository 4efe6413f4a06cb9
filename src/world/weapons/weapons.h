// What the files about weapons share with each other, and with the activities that use them.
#pragma once

#include "world/world.h"

/// The weapon that an agent holds. For an unarmed kind its `is_equipped` is false.
static inline const wits_weapon_stats* wits_agent_weapon(const wits_world* world, const wits_world_agent* agent) {
    return &world->kinds.items[agent->kind].weapon;
}

// reach.c. These only read, so any thread may call them. `other` is the index of a living agent.

/// The first thing that keeps a weapon from hitting an agent.
typedef enum wits_hit_check {
    WITS_CAN_HIT,
    WITS_OUT_OF_RANGE,
    WITS_OUT_OF_ARC,
    WITS_NO_LINE,
} wits_hit_check;

/// The farthest from `other` that the weapon reaches it, from centre to centre.
float wits_weapon_reach(const wits_world* world, const wits_world_agent* agent, const wits_weapon_stats* weapon,
                        int other);

/// The distance that is held against a reach: on the ground, together with any gap in height between the two bodies.
float wits_weapon_distance(const wits_world* world, const wits_world_agent* agent, int other);

/// Whether nothing of the level is between the agent's weapon and `other`.
bool wits_weapon_has_line(const wits_world* world, const wits_world_agent* agent, int other);

/// Whether the weapon can hit `other` from where the agent stands and as it faces.
wits_hit_check wits_weapon_check(const wits_world* world, const wits_world_agent* agent,
                                 const wits_weapon_stats* weapon, int other);
