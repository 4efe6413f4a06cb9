// Perception: the state of a set of senses, and the parts of its step.
//
// A step builds a spatial index of each party that has enemies, and of the sounds. Each agent then reads those and
// writes only to itself, so threads cannot change the result.
#pragma once

#include <wits/senses.h>

#include "base/invariant.h"
#include "base/platform/tasks.h"
#include "sense/sounds.h"
#include "spatial/coarse_map.h"
#include "spatial/tree.h"

enum {
    WITS_SENSE_GRAIN = 1024 // Agents in a range.
};

#define WITS_DEEPEST_CROUCH 0.95f

typedef struct wits_sense_kind {
    wits_perception given;
    bool is_sight_wanted; // Whether a range of WITS_AUTO means that the kind sees.
    float sight_range, lose_range;
    float height, eye_height;
    float least_alignment; // The cosine of half the angle.
    wits_time memory;
    int team;                        // The faction. Negative for a kind that is a team of its own.
    bool retaliates, scores_targets; // These two are set by a world.

    // Rebuilt by each step.
    bool has_sounds; // Some of this step's sounds are for the ears of its team.
    bool has_foes;
    int phase_mask;    // Its agents rethink their targets once in so many phases, less one.
    float foe_move;    // At least the longest move of its agents' enemies.
    float alert_range; // An agent whose nearest enemy is farther has nothing to notice.
} wits_sense_kind;

/// A team, or a kind as a hunter and as prey.
typedef struct wits_party {
    WITS_ARRAY(int) foes; // The parties that it is hostile to, in rising order.
    int seeker_count;     // How many parties are hostile to it.

    // Rebuilt by each step.
    wits_point_tree living; // Labelled by agent index. Empty unless it has seekers.
    float longest_move;     // Of those agents.
    float foe_move;         // At least the longest move of its foes.
    bool searches_everyone; // That is faster than searching each foe's tree.
} wits_party;

/// By number. Those past the end have no relations.
typedef WITS_ARRAY(wits_party) wits_parties;

/// What sets one agent apart from its kind.
typedef struct wits_allegiance {
    bool has_team;
    int team;
    wits_agent_id order; // The target that the game has set.
    WITS_ARRAY(wits_agent_id) grudges;
} wits_allegiance;

/// What a world knows of its agents, for choosing targets. All NULL in senses that stand alone. Threads call them.
typedef struct wits_senses_owner {
    const void* context;
    /// With `is_for_its_island`: whether it may be able to get to anyone on the other's island.
    bool (*can_reach)(const void* context, int index, int other, bool is_for_its_island);
    bool (*can_hit)(const void* context, int index, int other); // From where it stands, once it has turned.
    uint64_t (*island_of)(const void* context, int index);
    float (*score)(const void* context, int index, int other, float distance, float visibility);
} wits_senses_owner;

/// An agent's target, and its nearest enemy, which stays the nearest until movement has used up `margin`.
typedef struct wits_nearest_target {
    int index; // Of the nearest enemy, or -1.
    float distance;
    float margin;
    float moved; // An upper bound on how far the agent itself has moved since the last step.
    wits_agent_id chosen;
    int16_t kind;          // Of the nearest enemy, which tells it from a later agent at its index.
    bool is_elsewhere : 1; // Its target is not its nearest enemy.
    bool is_in_view : 1;   // It sees its target, which its look may not have found.
    bool is_seeking : 1;   // Within a step: it has yet to search for a target that it can reach.
} wits_nearest_target;

#define WITS_NO_TARGET ((wits_nearest_target){.index = -1, .distance = INFINITY})

typedef struct wits_sense_pose {
    wits_vec2 facing;
    float loudness;
    float crouch; // The share of its height that it has lost.
} wits_sense_pose;

typedef struct wits_awareness {
    wits_time next_look, next_footstep;
    wits_time remembered_at; // When the memory was last refreshed.
    wits_agent_id seen, about;
    wits_vec3 place;
    uint8_t source; // wits_sense_event_kind
    bool has_looked;
    uint8_t tie; // wits_memory_tie
} wits_awareness;

/// An agent's `flags`.
enum {
    WITS_SENSING_HAS_MEMORY = 1, // Its wits_awareness holds a memory.
    WITS_SENSING_IS_PAUSED = 2,  // The times in its awareness and its mind are relative to when it was paused.
    WITS_SENSING_HAS_MIND = 4,   // Its mind is not empty.
    WITS_SENSING_STORED_FLAGS = WITS_SENSING_HAS_MEMORY | WITS_SENSING_IS_PAUSED, // The rest follow from other state.
};

typedef struct wits_agent_mind wits_agent_mind; // See memory.h.

typedef WITS_ARRAY(wits_sense_event) wits_sense_event_list;

typedef struct wits_sense_range {
    wits_sense_event_list events;
    bool is_out_of_memory;
    bool has_seekers; // Some of its agents have `is_seeking`.
} wits_sense_range;

struct wits_senses {
    wits_allocator allocator;
    wits_senses_options options;
    wits_level* level;
    wits_sight_test* sight_test;
    void* sight_context;
    bool is_level_replaced;  // By that test.
    float shortest, tallest; // No kind's height is outside these.
    wits_time now, interval;
    bool is_owned; // By a world. See owner.h.

    WITS_ARRAY(wits_sense_kind) kinds;
    WITS_ARRAY(wits_sound) sounds; // For the next step.
    wits_sound_tree sound_tree;
    wits_coarse_map earshot; // Where any of them may be heard.
    wits_sense_event_list events;

    wits_senses_owner owner;
    wits_parties teams, hunters;             // By team and by kind.
    WITS_ARRAY(wits_allegiance) allegiances; // By index, up to the last agent that has had one.
    wits_point_tree everyone;                // Empty until something in a step needs it.
    bool has_new_relations;                  // So no agent's nearest enemy can be trusted.
    float loudest;                           // The footsteps of any agent that has enemies.

    // By index.
    int count, capacity;
    uint32_t* generations; // 0 if it is vacant.
    int* kinds_of;         // -1 if it is vacant.
    uint8_t* flags;
    wits_vec3* positions; // x is NaN for an agent that takes no part.
    wits_sense_pose* poses;
    wits_nearest_target* targets;
    wits_awareness* awareness; // NULL until any agent may notice or remember something, as is `minds`.
    wits_agent_mind** minds;   // Each may be NULL.
    wits_sense_range* ranges;
};

static inline bool wits_senses_hold(const wits_senses* senses, wits_agent_id agent) {
    return senses && agent.generation && agent.index < (uint32_t)senses->count &&
           senses->generations[agent.index] == agent.generation;
}

static inline bool wits_is_same_agent(wits_agent_id one, wits_agent_id other) {
    return one.index == other.index && one.generation == other.generation;
}

/// Null for -1.
static inline wits_agent_id wits_senses_id_at(const wits_senses* senses, int index) {
    return index >= 0 && senses->generations[index] ? (wits_agent_id){(uint32_t)index, senses->generations[index]}
                                                    : (wits_agent_id){0};
}

static inline const wits_sense_kind* wits_senses_kind_at(const wits_senses* senses, int index) {
    WITS_ASSERT(senses->kinds_of[index] >= 0);
    return &senses->kinds.items[senses->kinds_of[index]];
}

static inline const wits_awareness* wits_senses_awareness_of(const wits_senses* senses, int index) {
    static const wits_awareness blank = {0};
    return senses->awareness ? &senses->awareness[index] : &blank;
}

static inline wits_agent_id wits_senses_seen_at(const wits_senses* senses, int index) {
    return wits_senses_awareness_of(senses, index)->seen;
}

/// Or NULL.
static inline wits_agent_mind* wits_senses_mind_at(const wits_senses* senses, int index) {
    return senses->minds ? senses->minds[index] : NULL;
}

/// Makes `awareness` and `minds`, unless they are there. False if there is no memory. Threads must not be the first.
bool wits_senses_open_awareness(wits_senses* senses);

// sight.c

static inline bool wits_has_heights(const wits_perception* perception) {
    return perception->height != WITS_AUTO || perception->eye_height != WITS_AUTO;
}

/// From its feet, as it stands or crouches.
float wits_senses_height_at(const wits_senses* senses, int index);
wits_vec3 wits_senses_eye_at(const wits_senses* senses, int index);
wits_vec3 wits_senses_head_at(const wits_senses* senses, int index);
wits_vec3 wits_senses_middle_at(const wits_senses* senses, int index);

/// Whether a point is within a range of an agent's feet, and within its angle of sight.
bool wits_senses_is_in_cone(const wits_senses* senses, int index, wits_vec3 point, float range);

/// How much of `other` shows to an agent, from 0 to 1, whatever its range and cone.
float wits_senses_visibility(const wits_senses* senses, int index, int other);

/// Whether that is above 0, for less.
bool wits_senses_is_visible(const wits_senses* senses, int index, int other);

/// Whether an agent of its own kind that stood at `feet` would show to an agent.
bool wits_senses_would_show(const wits_senses* senses, int index, wits_vec3 feet);

/// Whether a shot or a blow from an agent's eye reaches the middle of `other`, or else its head. `aim` may be NULL, and
/// gets the one that it reaches, or else the middle.
bool wits_senses_find_shot(const wits_senses* senses, int index, int other, wits_vec3* aim);

/// Draws the floor on which an agent would see another of its kind.
void wits_senses_draw_cone(const wits_senses* senses, int index, const wits_draw* callbacks);

/// The index of the enemy that an agent sees now, or -1.
int wits_senses_look(const wits_senses* senses, int index);

// hearing.c

/// Sorts the sounds, and finds which kinds they concern. False if there is no memory, and nobody then hears them.
bool wits_senses_sort_sounds(wits_senses* senses);

/// The nearest noise and the nearest shout that reach an agent, each or NULL.
void wits_senses_listen(const wits_senses* senses, int index, const wits_sound** noise, const wits_sound** shout);

/// The index of the nearest enemy whose footsteps an agent hears, or -1.
int wits_senses_find_footsteps(const wits_senses* senses, int index);
