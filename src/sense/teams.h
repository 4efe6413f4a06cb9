// Who is hostile to whom, the searches for an agent's enemies and allies, and its one target. All take agents' indexes.
#pragma once

#include "sense/senses.h"

// teams.c

/// Whether the agent at `index` takes `other` as a target. False for itself, and if either index is vacant.
bool wits_senses_is_enemy(const wits_senses* senses, int index, int other);

/// Whether `other` is another agent of its team, and not its enemy.
bool wits_senses_is_ally(const wits_senses* senses, int index, int other);

/// An agent's team. Negative for a kind that is a team of its own.
int wits_senses_team_at(const wits_senses* senses, int index);

/// Call it when one agent hurts another, so that a victim who retaliates can. False if there is no memory.
bool wits_senses_provoke(wits_senses* senses, int victim, int attacker);

// neighbours.c

typedef enum wits_whom {
    WITS_ENEMIES,
    WITS_ALLIES,
    WITS_EVERYONE,
} wits_whom;

/// A search among the agents as the last step placed them. Threads may search at once.
typedef struct wits_agent_search {
    int index; // Whose enemies or allies. It is never visited. It may be -1 for WITS_EVERYONE.
    wits_whom whom;
    wits_vec3 centre;
    float range;     // In a straight line to an agent's feet. It may be INFINITY.
    bool is_level;   // Distances leave out height.
    bool is_in_cone; // Only those within the angle of sight of the agent at `index`, on the ground plane.
    float least_squared; // Those nearer than this are left out, so that a search can be resumed.
    /// Returns whether to go on. `squared` is the distance from the centre.
    bool (*visit)(void* context, int other, float squared);
    /// Optional: whether to pass over a group of agents, whose feet are all within a box.
    bool (*skips)(void* context, wits_vec3 low, wits_vec3 high, int count);
    void* context;
} wits_agent_search;

/// Visits nearest first, and of several at one distance, the lowest index first.
void wits_senses_visit_nearest(const wits_senses* senses, const wits_agent_search* search);

/// Visits in an order that is the same in every run, and is cheaper.
void wits_senses_visit_around(const wits_senses* senses, const wits_agent_search* search);

// target.c

/// The index of an agent's one target, or -1.
int wits_senses_target_at(const wits_senses* senses, int index);
