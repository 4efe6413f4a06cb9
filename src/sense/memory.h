// What each agent remembers, how aware it is, and its turn in a step.
//
// The latest thing that an agent saw, heard or was told lies in its wits_awareness, and for most agents that is all.
// Whatever else it remembers is in a mind, which is allocated when first needed. Each call changes one agent only.
#pragma once

#include "base/serialize/serializer.h"
#include "sense/senses.h"

#define WITS_DEFAULT_MEMORY_COUNT 4
#define WITS_DEFAULT_CALM_TIME 5.0f

/// What a memory depends on.
typedef enum wits_memory_tie {
    WITS_TIED_TO_AGENT, // It means nothing once the agent that it is about is gone.
    WITS_TIED_TO_PLACE, // A stray noise or a friend's call, which is worth a look whoever made it.
    WITS_UNTIED,        // Wiped, outdated or displaced. It only waits to fade.
} wits_memory_tie;

/// One memory: where an agent last saw, heard or was told of another, or a noise.
typedef struct wits_recollection {
    wits_time at;        // When it was last refreshed.
    wits_agent_id about; // Null for a noise that nobody made.
    wits_vec3 place;
    uint8_t source; // wits_sense_event_kind
    uint8_t tie;    // wits_memory_tie
} wits_recollection;

struct wits_agent_mind {
    WITS_ARRAY(wits_recollection) memories; // The freshest first.
    float awareness;                        // From 0 to 1.
    wits_time gauged_at;                    // When that was last brought up to date, while it is over 0.
    bool is_glimpsing;                      // An enemy showed at the last look.
};

static inline bool wits_is_memory_source(int source) {
    return source == WITS_SENSE_SEEN || (source >= WITS_SENSE_HEARD && source <= WITS_SENSE_GLIMPSED);
}

/// Whether a kind's memory and awareness are other than the defaults.
static inline bool wits_has_mind_settings(const wits_perception* given) {
    return given->memory_count != WITS_DEFAULT_MEMORY_COUNT || given->notice_time != 0 ||
           given->calm_time != WITS_DEFAULT_CALM_TIME;
}

/// The present, in the terms of an agent's own times.
static inline wits_time wits_senses_clock_at(const wits_senses* senses, int index) {
    return senses->flags[index] & WITS_SENSING_IS_PAUSED ? 0 : senses->now;
}

// mind.c

/// An agent's mind, which is made if it has none. NULL if the allocation failed.
wits_agent_mind* wits_senses_open_mind(wits_senses* senses, int index);
void wits_senses_release_mind(wits_senses* senses, int index);

/// Brings WITS_SENSING_HAS_MIND up to date after a change to the mind.
void wits_senses_flag_mind(wits_senses* senses, int index);

/// Shifts the times in an agent's mind and awareness, for pausing and resuming.
void wits_senses_shift_mind(wits_senses* senses, int index, wits_time shift);

/// The sections of a save that hold the kinds' settings of memory and awareness, and the agents' minds.
void wits_serialize_minds(wits_serializer* stream, wits_senses* senses);

// memory.c

/// Gives an agent what it has just seen, heard or been told, in place of any memory that it has of `about`. This and
/// the next two are false if an allocation failed.
bool wits_senses_remember(wits_senses* senses, int index, wits_sense_event_kind source, wits_agent_id about,
                          wits_vec3 place);

/// The same for what it notices in passing, such as a second enemy.
bool wits_senses_remember_aside(wits_senses* senses, int index, wits_sense_event_kind source, wits_agent_id about,
                                wits_vec3 place);

/// The same for a hit, whose attacker stood at `place`.
bool wits_senses_remember_hit(wits_senses* senses, int index, wits_agent_id attacker, wits_vec3 place);

/// Drops the memories that have faded. True if the agent should be told that it has forgotten, and then sets `lost`.
bool wits_senses_fade_memories(wits_senses* senses, int index, wits_recollection* lost);

/// For an agent that recalls nothing: whether its last memory was wiped, or of one who is gone, and did not just fade.
bool wits_senses_is_memory_void(const wits_senses* senses, int index);

/// Replaces each place that an agent remembers.
void wits_senses_move_memories(wits_senses* senses, int index, wits_vec3 (*move)(const void* context, wits_vec3 place),
                               const void* context);

/// Copies an agent's memories, the freshest first, to a list with room for WITS_MAX_MEMORIES. Returns how many.
int wits_senses_memories_at(const wits_senses* senses, int index, wits_recollection* list);

/// The memory that an agent acts on, which wits_senses_recall gives. False if it has none.
bool wits_senses_recall_at(const wits_senses* senses, int index, wits_recollection* memory);

/// A memory as the public calls give it.
wits_memory wits_senses_describe_memory(const wits_senses* senses, int index, const wits_recollection* memory);

// awareness.c

/// What a look comes to for an agent whose awareness must build up.
typedef struct wits_sighting {
    int enemy;        // The index of the one that shows most, or -1.
    bool is_seen;     // Awareness is full.
    bool is_new;      // None showed at the last look.
    bool is_complete; // No allocation failed.
} wits_sighting;

/// Raises or lowers an agent's awareness after a look, in which it had `in_view` in view, or -1.
wits_sighting wits_senses_gauge_awareness(wits_senses* senses, int index, int in_view);

/// Fills an agent's awareness, if its kind has any. False if an allocation failed.
bool wits_senses_alarm(wits_senses* senses, int index);

float wits_senses_awareness_at(const wits_senses* senses, int index);

// notice.c

/// Lets an agent look, listen and forget. It changes only that agent and its range, so threads may call it at once.
void wits_senses_notice(wits_senses* senses, int index, wits_sense_range* range);
