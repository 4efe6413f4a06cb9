// Crowd simulation: a crowd's state. step/pass.h describes its step.
#pragma once

#include "base/slots.h"
#include "base/sort.h"
#include "crowd/agent.h"
#include "crowd/links/crossing.h"
#include "crowd/path/path_queue.h"
#include "crowd/step/pass.h"

typedef struct wits_size_class {
    float radius;
    int count;
} wits_size_class;

/// An agent's `step_flags`: work for the single-threaded end of a step.
enum {
    WITS_STEP_HAS_EVENT = 1,
    WITS_STEP_WANTS_PATH = 2,
    WITS_STEP_IS_AT_LINK = 4,
    WITS_STEP_WANTS_SHORTCUT = 8,
    WITS_STEP_AWAITS_GAME = 16, // The game has yet to move it by its desired velocity.
};

/// An agent's tier says which passes move it. It is a wits_detail, or this.
enum {
    WITS_TIER_ASLEEP = WITS_DETAIL_5_HZ + 1
};

/// How a save's level compares with the crowd's.
typedef enum wits_level_match {
    WITS_LEVEL_SAME,
    WITS_LEVEL_REBAKED, // Another baker made the save's meshes.
    WITS_LEVEL_EDITED,
} wits_level_match;

struct wits_crowd {
    wits_allocator allocator;
    wits_level* level;
    uint64_t level_version; // Of the level's fixtures, when the agents last caught up.
    float floor_separation; // Agents this far apart in height are on different floors. 0 on a flat level.
    wits_workers* workers;
    bool is_owned; // By a world. See owner.h.

    wits_slots slots;
    int capacity; // Of every column.
    WITS_ARRAY(wits_size_class) sizes;
    int game_moved_count; // Of the agents that the game moves.
    int clock;            // Within the longest period of anything that is done now and then.
    float seconds;        // Of the last step.
    int move_count;       // The passes and landings so far in this step.
    wits_route_corners corners;
    wits_path_queue path_queue;
    int flood_debt; // The work that flood fills have done beyond their budget.
    WITS_ARRAY(wits_crowd_event) events;
    WITS_ARRAY(wits_displacement) displacements; // Of the last load.
    wits_level_match level_match;                // The same.

    // By slot.
    wits_crowd_agent* agents;
    wits_vec2* points; // Each agent's position, or WITS_NOWHERE. Sorting reads only this.
    float* radii;
    uint8_t* tiers;
    uint8_t* has_news; // False only if it sleeps, and the crowd's owner has read it since it fell asleep.
    uint8_t* step_flags;
    wits_agent_id* leaders;   // NULL until an agent first follows another.
    wits_crossing* crossings; // NULL until an agent first enters a link.

    WITS_ARRAY(int) slots_on_links; // The slots that were on links at the end of the last step.

    // Working space.
    wits_sorter link_users;
    WITS_ARRAY(int) landers, landed;
    wits_crowd_pass pass;
};

static inline bool wits_crowd_is_asleep(const wits_crowd* crowd, int slot) {
    return crowd->tiers[slot] == WITS_TIER_ASLEEP;
}

static inline void wits_crowd_set_tier(wits_crowd* crowd, int slot, int tier) {
    crowd->tiers[slot] = (uint8_t)tier;
    crowd->has_news[slot] = true;
}

/// Call it on any change to where an agent is or faces, or to what wits_agent_can_sleep reads. The agent picks its tier
/// again when it next thinks.
static inline void wits_crowd_wake(wits_crowd* crowd, int slot) {
    wits_crowd_set_tier(crowd, slot, wits_crowd_is_asleep(crowd, slot) ? WITS_DETAIL_FULL : crowd->tiers[slot]);
}

/// Call it within a step, on setting the velocity of an agent that the game may move.
static inline void wits_crowd_await_game(wits_crowd* crowd, int slot) {
    crowd->step_flags[slot] |= crowd->agents[slot].is_moved_by_game ? WITS_STEP_AWAITS_GAME : 0;
}

/// Of the agents that it holds, or 0.
static inline float wits_crowd_largest_radius(const wits_crowd* crowd) {
    float largest = 0;
    for (int i = 0; i < crowd->sizes.count; i++) {
        largest = crowd->sizes.items[i].count > 0 ? wits_maxf(largest, crowd->sizes.items[i].radius) : largest;
    }
    return largest;
}

/// Moves an agent to a location on its mesh, and changes nothing else.
static inline void wits_crowd_move_to(wits_crowd* crowd, int slot, wits_location at) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    agent->at = at;
    agent->height = wits_location_height(agent->mesh, at);
    agent->clearance = 0;
    crowd->points[slot] = at.point;
    crowd->has_news[slot] = true;
}

static inline wits_vec3 wits_crowd_position_at(const wits_crowd* crowd, int slot) {
    const wits_crowd_agent* agent = &crowd->agents[slot];
    return agent->is_on_link ? wits_crossing_position(&crowd->crossings[slot])
                             : wits_lift(agent->at.point, agent->height);
}

/// An agent's position on the ground plane, even on a link. WITS_NOWHERE if it is off the mesh, dead or removed.
static inline wits_vec2 wits_crowd_ground_point(const wits_crowd* crowd, int slot) {
    bool is_on_link = isnan(crowd->points[slot].x) && crowd->agents[slot].is_on_link;
    return is_on_link ? wits_ground(wits_crossing_position(&crowd->crossings[slot])) : crowd->points[slot];
}

/// Makes room for `count` slots in all. False if there is no memory.
bool wits_crowd_make_room(wits_crowd* crowd, int count);

/// Puts an agent on the floor nearest to a point or, with none near, off the mesh at that point. It keeps its goal.
void wits_crowd_place(wits_crowd* crowd, int slot, wits_vec3 position);

/// The same for a location on the agent's mesh, or with no polygon for a point off it.
void wits_crowd_put(wits_crowd* crowd, int slot, wits_location at);

/// Checks the id and the arguments of a public call for one agent.
static inline wits_status wits_crowd_check_order(const wits_crowd* crowd, wits_agent_id agent, bool is_sound) {
    bool is_held = crowd && wits_slots_holds(&crowd->slots, agent.index, agent.generation);
    return !is_held ? WITS_STALE_ID : is_sound ? WITS_OK : WITS_INVALID;
}

// settings.c

/// Fills `ours` from a caller's options, which may be NULL, and checks them.
wits_status wits_agent_options_take(wits_agent_options* ours, const wits_agent_options* theirs, wits_error* error);

/// The same, and also builds what an agent with those options needs, so that applying them cannot fail.
wits_status wits_crowd_prepare_for(wits_crowd* crowd, const wits_agent_options* theirs, wits_agent_options* ours,
                                   const wits_mesh** mesh, wits_error* error);

void wits_agent_take_options(wits_crowd_agent* agent, const wits_agent_options* options);

/// Adds a size class for a radius, unless there is one. False if there is no memory.
bool wits_crowd_make_size(wits_crowd* crowd, float radius);

/// Or 1 if the crowd is empty.
float wits_crowd_commonest_radius(const wits_crowd* crowd);

/// Adds `change`, which is 1 or -1, to each of the crowd's counts that includes this agent.
void wits_crowd_count_agent(wits_crowd* crowd, int slot, int change);

/// Takes every agent off those counts.
void wits_crowd_count_no_agents(wits_crowd* crowd);
