// Who is hostile to whom, the searches for an agent's enemies and allies, and its one target. All take agents' indexes.
#pragma once

#include "sense/senses.h"

// teams.c

/// NULL for a number that has no relations.
static inline wits_party* wits_party_of(const wits_parties* parties, int number) {
    return (unsigned)number < (unsigned)parties->count ? &parties->items[number] : NULL;
}

bool wits_parties_are_hostile(const wits_parties* parties, int number, int other);

/// Makes one party hostile to another, or not. False if there is no memory, and no relation has then changed.
bool wits_parties_relate(wits_parties* parties, const wits_allocator* allocator, int number, int other,
                         bool is_hostile);
void wits_parties_release(wits_parties* parties, const wits_allocator* allocator);

/// NULL if nothing sets the agent apart from its kind.
static inline wits_allegiance* wits_senses_allegiance_at(const wits_senses* senses, int index) {
    wits_allegiance* own = index < senses->allegiances.count ? &senses->allegiances.items[index] : NULL;
    return own && (own->has_team || own->order.generation || own->grudges.count > 0) ? own : NULL;
}

/// An agent's record, which is made if need be. NULL if there is no memory.
wits_allegiance* wits_senses_keep_allegiance(wits_senses* senses, int index);
void wits_senses_clear_allegiance(wits_senses* senses, int index);
void wits_senses_release_teams(wits_senses* senses);

/// The number of the team that a kind with no `team` is by itself.
static inline int wits_lone_team_of_kind(int kind) {
    return -2 - kind;
}

/// The reverse. Negative for any other team.
static inline int wits_kind_of_lone_team(int team) {
    return team < 0 ? -2 - team : -1;
}

/// An agent's team. Negative for a kind that is a team of its own.
static inline int wits_senses_team_at(const wits_senses* senses, int index) {
    bool has_own = index < senses->allegiances.count && senses->allegiances.items[index].has_team;
    return has_own ? senses->allegiances.items[index].team : wits_senses_kind_at(senses, index)->team;
}

/// Whether any team is hostile to another, or any agent is set apart from its kind.
bool wits_senses_has_more_than_hunts(const wits_senses* senses);

/// Why one agent takes another as a target.
typedef enum wits_enmity {
    WITS_NO_ENMITY,
    WITS_ENMITY_OF_TEAMS,
    WITS_ENMITY_OF_KINDS,
    WITS_ENMITY_OF_GRUDGE,
    WITS_ENMITY_OF_ORDER, // The game has set it as the target.
} wits_enmity;

/// The first reason that holds.
wits_enmity wits_senses_enmity(const wits_senses* senses, int index, int other);

/// Whether the agent at `index` takes `other` as a target. False for itself, and if either index is vacant.
static inline bool wits_senses_is_enemy(const wits_senses* senses, int index, int other) {
    return wits_senses_enmity(senses, index, other) != WITS_NO_ENMITY;
}

/// Whether `other` is another agent of its team, and not its enemy.
bool wits_senses_is_ally(const wits_senses* senses, int index, int other);

/// Call it when one agent hurts another, so that a victim who retaliates can. False if there is no memory.
bool wits_senses_provoke(wits_senses* senses, int victim, int attacker);

// neighbours.c

/// Indexes each kind and team that has enemies, at the start of a step. False if there is no memory.
bool wits_senses_index_parties(wits_senses* senses);

/// Indexes all agents, unless this step has. Without it, a search for allies or for everyone tests each agent. Only one
/// thread may call it. False if there is no memory.
bool wits_senses_index_everyone(wits_senses* senses);

/// Tags the nodes of every index with the island that their agents are on.
void wits_senses_tag_islands(wits_senses* senses);

/// An agent's nearest enemy. `next_squared` is no more than the second nearest's.
wits_nearest wits_senses_find_nearest_enemy(const wits_senses* senses, int index);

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
    float range;         // In a straight line to an agent's feet. It may be INFINITY.
    bool is_level;       // Distances leave out height.
    bool is_in_cone;     // Only those within the angle of sight of the agent at `index`, on the ground plane.
    float least_squared; // Those nearer than this are left out, so that a search can be resumed.
    /// Returns whether to go on. `squared` is the distance from the centre.
    bool (*visit)(void* context, int other, float squared);
    /// Optional: whether to pass over a group of agents, whose feet are all within a box.
    bool (*skips)(void* context, wits_vec3 low, wits_vec3 high, int count);
    void* context;
    bool skips_sealed_islands; // Passes over groups that the agent cannot get to. Some may still be visited.
} wits_agent_search;

/// Visits nearest first, and of several at one distance, the lowest index first.
void wits_senses_visit_nearest(const wits_senses* senses, const wits_agent_search* search);

/// Visits in an order that is the same in every run, and is cheaper.
void wits_senses_visit_around(const wits_senses* senses, const wits_agent_search* search);

/// How many of an agent's enemies or allies are within a range.
int wits_senses_count_near(const wits_senses* senses, int index, wits_whom whom, float range);

// target.c

/// The index of an agent's one target, or -1.
static inline int wits_senses_target_at(const wits_senses* senses, int index) {
    wits_agent_id chosen = senses->targets[index].chosen;
    return chosen.generation && senses->generations[chosen.index] == chosen.generation ? (int)chosen.index : -1;
}

/// In a straight line to an agent's target, or INFINITY.
static inline float wits_senses_target_distance(const wits_senses* senses, int index) {
    if (!senses->targets[index].is_elsewhere) {
        return senses->targets[index].distance;
    }
    int other = wits_senses_target_at(senses, index);
    return other < 0 ? INFINITY : sqrtf(wits_distance_squared_3d(senses->positions[index], senses->positions[other]));
}

static inline bool wits_senses_sees_target(const wits_senses* senses, int index) {
    const wits_nearest_target* target = &senses->targets[index];
    return (target->is_in_view ||
            (senses->flags[index] && wits_is_same_agent(wits_senses_seen_at(senses, index), target->chosen))) &&
           wits_senses_target_at(senses, index) >= 0;
}

/// Whether an agent sees its target or remembers it.
bool wits_senses_knows_target(const wits_senses* senses, int index);

/// Chooses an agent's target, once it has noticed what it can. `is_due` is its periodic turn to think again. Returns
/// false if it must search for one that it can reach, which wits_senses_seek_target then does.
bool wits_senses_choose_target(wits_senses* senses, int index, bool is_due);

/// The islands must have been tagged.
void wits_senses_seek_target(wits_senses* senses, int index);
