// What the files about weapons share with each other, and with the activities that use them.
#pragma once

#include "world/world.h"

static inline wits_time wits_later(wits_time a, wits_time b) {
    return a > b ? a : b;
}

static inline const wits_armoury* wits_agent_armoury(const wits_world* world, const wits_world_agent* agent) {
    return &world->kinds.items[agent->kind].armoury;
}

/// NULL if its kind needs none.
static inline wits_loadout* wits_agent_loadout(const wits_world* world, const wits_world_agent* agent) {
    return wits_agent_armoury(world, agent)->needs_loadout ? &world->loadouts.items[agent->id.index] : NULL;
}

/// The number of the weapon that an agent holds.
static inline int wits_agent_held(const wits_world* world, const wits_world_agent* agent) {
    return wits_agent_armoury(world, agent)->needs_loadout ? world->loadouts.items[agent->id.index].held : 0;
}

/// The weapon that an agent holds. For an unarmed kind its `is_equipped` is false.
static inline const wits_weapon_stats* wits_agent_weapon(const wits_world* world, const wits_world_agent* agent) {
    return &wits_agent_armoury(world, agent)->weapons[wits_agent_held(world, agent)];
}

/// How fast a body moves over the ground.
static inline wits_vec2 wits_body_velocity(const wits_world* world, int index) {
    return world->flags.items[index] & WITS_FLAG_PAUSED ? (wits_vec2){0, 0}
                                                        : wits_agent_true_velocity(&world->crowd->agents[index]);
}

// armoury.c

wits_status wits_armoury_from(wits_world* world, wits_armoury* armoury, const wits_kind_options* options,
                              wits_error* error);

/// A weapon's number, or -1. `name` may be NULL.
int wits_armoury_find(const wits_armoury* armoury, const char* name);

// loadout.c. A `time` is the world's, even for a paused agent.

/// The number of the weapon to use on the agent's target: the chosen one, or else the one that fits the distance.
int wits_agent_best_weapon(const wits_world* world, const wits_world_agent* agent);

/// Changes weapons, which ends a swing and abandons a reload.
void wits_agent_hold(wits_world* world, wits_world_agent* agent, int number, wits_time time);

/// Holds a weapon until told otherwise, or with -1 goes back to choosing by distance.
void wits_agent_equip(wits_world* world, wits_world_agent* agent, int number, wits_time time);

/// Begins to reload, which ends a swing, unless the magazine is full or is being filled.
void wits_agent_reload(wits_world* world, wits_world_agent* agent, wits_time time);

/// Takes a round from the magazine, if there is one. The last is followed by a reload, from `time`.
void wits_agent_spend_round(wits_world* world, wits_world_agent* agent, wits_time time);

/// The earliest that the next swing can start, given the cooldown and any reload.
wits_time wits_agent_next_swing(const wits_world* world, const wits_world_agent* agent);
bool wits_agent_is_reloading(const wits_world* world, const wits_world_agent* agent);
int wits_agent_rounds(const wits_world* world, const wits_world_agent* agent); // -1 with no magazine.

// swings.c

/// Advances every swing and projectile to `until`, and then applies all the hits.
void wits_world_swing(wits_world* world, wits_time until);
/// Advances one agent's swings to `until`. Their hits wait for wits_world_swing.
void wits_agent_swing(wits_world* world, wits_world_agent* agent, wits_time until);
void wits_agent_end_swing(wits_world* world, wits_world_agent* agent);

// shots.c

/// Fires an aimed weapon at the agent at index `target`. False if it cannot, and no round is then used.
bool wits_agent_fire(wits_world* world, wits_world_agent* agent, int target, wits_time time);

/// Whether a weapon's projectiles can be thrown as high as a point with a clear line, and stay under the ceilings.
bool wits_is_arc_clear(const wits_world* world, const wits_weapon* weapon, wits_vec3 from, wits_vec3 to);

// projectiles.c

wits_projectile wits_flight_at(const wits_flight* flight, wits_time time);

/// Tells the game that a flight has begun or ended, and queues its hit if it has one.
void wits_world_report_flight(wits_world* world, const wits_flight* flight);
void wits_world_fly_projectiles(wits_world* world, wits_time until);
void wits_shots_release(wits_shots* shots, const wits_allocator* allocator);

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

/// A little more than its reach against any agent.
float wits_weapon_longest_reach(const wits_world* world, const wits_world_agent* agent,
                                const wits_weapon_stats* weapon);

/// The distance that is held against a reach: on the ground, together with any gap in height between the two bodies.
float wits_weapon_distance(const wits_world* world, const wits_world_agent* agent, int other);

/// Whether `other` is within the weapon's arc.
bool wits_weapon_faces(const wits_world* world, const wits_world_agent* agent, const wits_weapon_stats* weapon,
                       int other);

/// Whether nothing of the level is between the agent's weapon and `other`.
bool wits_weapon_has_line(const wits_world* world, const wits_world_agent* agent, int other);

/// Whether the weapon can hit `other` from where the agent stands and as it faces.
wits_hit_check wits_weapon_check(const wits_world* world, const wits_world_agent* agent,
                                 const wits_weapon_stats* weapon, int other);
