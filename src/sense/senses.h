// Perception: the state of a set of senses, and the parts of its step. A kind's prey is the kind that it targets.
//
// A step builds a spatial index of each prey kind and of the sounds. Each agent then reads those and writes only to
// itself, so threads cannot change the result.
#pragma once

#include <wits/senses.h>

#include "base/invariant.h"
#include "base/platform/tasks.h"
#include "spatial/nearest.h"

enum {
    WITS_SENSE_GRAIN = 1024 // Agents in a range.
};

typedef struct wits_sense_kind {
    wits_perception given;
    bool is_sight_wanted; // Whether a range of WITS_AUTO means that the kind sees.
    float sight_range, lose_range;
    float least_alignment; // The cosine of half the angle.
    wits_time memory;
    int team; // The faction. Negative for a kind that is a team of its own.
    int prey; // The kind that this one targets, or -1.
    bool is_prey;

    // Rebuilt by each step.
    wits_point_set living; // Labelled by agent index. This and the next two are kept only for prey.
    float longest_move, loudest;
    float hearing_range; // The farthest that any of this step's sounds carries for this kind.
} wits_sense_kind;

/// Caches an agent's nearest prey, which stays the nearest until movement has used up `margin`.
typedef struct wits_nearest_target {
    int index; // Or -1.
    float distance;
    float margin;
    float moved; // An upper bound on how far the agent itself has moved since the last step.
} wits_nearest_target;

typedef struct wits_sense_pose {
    wits_vec2 facing;
    float loudness;
} wits_sense_pose;

typedef struct wits_awareness {
    wits_time next_look, next_footstep;
    wits_time remembered_at; // When the memory was last refreshed.
    wits_agent_id seen, about;
    wits_vec3 place;
    uint8_t source; // wits_sense_event_kind
    bool has_looked;
} wits_awareness;

/// An agent's `flags`.
enum {
    WITS_SENSING_HAS_MEMORY = 1, // It remembers a target or a sound.
    WITS_SENSING_IS_PAUSED = 2   // The times in its awareness are relative to when it was paused.
};

/// A noise or a shout.
typedef struct wits_sound {
    wits_vec3 position;
    float size; // The loudness of a noise, or the radius of a shout.
    wits_agent_id maker;
    int team;
    bool is_shout;
    wits_agent_id about; // These two are what a listener learns.
    wits_vec3 place;
} wits_sound;

typedef WITS_ARRAY(wits_sense_event) wits_sense_event_list;

typedef struct wits_sense_range {
    wits_sense_event_list events;
    bool is_out_of_memory;
} wits_sense_range;

struct wits_senses {
    wits_allocator allocator;
    wits_senses_options options;
    wits_level* level;
    const wits_mesh* sight_mesh; // The mesh of radius 0, built when first needed.
    wits_time now, interval;
    bool is_owned; // By a world. See owner.h.

    WITS_ARRAY(wits_sense_kind) kinds;
    WITS_ARRAY(wits_sound) sounds; // For the next step.
    WITS_ARRAY(wits_vec3) sound_points;
    wits_point_set sound_places;
    wits_sense_event_list events;

    // By index.
    int count, capacity;
    uint32_t* generations; // 0 if it is vacant.
    int* kinds_of;         // -1 if it is vacant.
    uint8_t* flags;
    wits_vec3* positions; // x is NaN for an agent that takes no part.
    wits_sense_pose* poses;
    wits_nearest_target* targets;
    wits_awareness* awareness;
    wits_sense_range* ranges;
};

static inline bool wits_senses_hold(const wits_senses* senses, wits_agent_id agent) {
    return senses && agent.generation && agent.index < (uint32_t)senses->count &&
           senses->generations[agent.index] == agent.generation;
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

// sight.c

/// Builds what wits_senses_is_clear needs.
wits_status wits_senses_prepare_sight(wits_senses* senses, wits_error* error);
bool wits_senses_is_clear(const wits_senses* senses, wits_vec3 from, wits_vec3 to);

/// The index of the prey that an agent sees now, or -1.
int wits_senses_look(const wits_senses* senses, int index);

// hearing.c

/// Sorts the sounds, and finds each kind's hearing range. False if there is no memory, and nobody then hears them.
bool wits_senses_sort_sounds(wits_senses* senses);

/// The nearest noise and the nearest shout that reach an agent, each or NULL.
void wits_senses_listen(const wits_senses* senses, int index, const wits_sound** noise, const wits_sound** shout);

/// The index of the nearest prey whose footsteps an agent hears, or -1.
int wits_senses_find_footsteps(const wits_senses* senses, int index);
