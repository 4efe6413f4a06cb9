// What the attack activity shares with mobs and with swings.
#pragma once

#include "world/built_ins/behaviour.h"
#include "world/weapons/weapons.h"

/// How far from its target, on the ground, an agent's weapon reaches it. An unarmed agent has an arm's length.
float wits_agent_ground_reach(const wits_world* world, const wits_world_agent* agent, int target);

/// Whether a swing begun now would miss, where a step or a turn that the attack is about to make would let it land.
bool wits_agent_holds_swing(const wits_world* world, const wits_world_agent* agent);

/// Shortens a column of distances to targets where the two bodies are big, so that charts can close with a giant.
void wits_world_allow_for_bulk(const wits_world* world, const int* agents, wits_range range, wits_cell* column);

/// A target's mob gets new orders a few times a second. Returns a number that counts those times, or -1 if this step is
/// not one.
int wits_mob_round(const wits_world* world, int target);

/// Keeps a member of a mob from speeding up while it swings.
void wits_agent_commit_to_swing(wits_world* world, const wits_world_agent* agent);
