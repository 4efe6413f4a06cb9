// The arena's rules. All that decides play is in its scene's world: this only carries orders to the hero's chart, and
// the charts' actions back to the world.
#pragma once

#include "arena/model_looks.h"
#include "arena/model_orders.h"

typedef struct arena_model {
    char* path;
    wits_scene* scene;
    wits_world* world;
    wits_agent_id hero, door; ///< Nobody is ever removed, so these last.
    arena_look looks[MOST_LOOKS];
    arena_news* news; ///< An stb_ds array, which grows until the view empties it.
} arena_model;

/// Reads arena.yaml from a folder. NULL on failure.
arena_model* arena_model_create(const char* content, uint64_t seed, wits_error* error);
void arena_model_destroy(arena_model* self);

/// The tick of a simulation, whose game is the model.
wits_status arena_model_tick(void* model, const tick_input* input, wits_time elapsed, wits_error* error);

/// The model as the inspector runs it.
simulation arena_simulation(arena_model* self);

typedef enum arena_phase {
    ARENA_SEEKING,
    ARENA_CARRYING,
    ARENA_ESCAPING,
    ARENA_WON,
    ARENA_LOST,
} arena_phase;

typedef enum arena_mood {
    MOOD_NONE = -1, ///< It is no monster.
    MOOD_UNCARING,
    MOOD_ANNOYED,
    MOOD_MAD,
    MOOD_RAGE,
    MOOD_BERSERK,
    MOODS,
} arena_mood;

arena_phase arena_phase_of(const arena_model* self);
arena_mood arena_mood_of(const arena_model* self, wits_agent_id agent);
const char* arena_mood_name(arena_mood mood);

/// What the card at the end says.
typedef struct arena_tally {
    int seconds; ///< That the play took, or -1 if its end was not seen.
    int felled, alarmed;
    bool is_partial; ///< The play's start was not seen, so more sentries may have been alarmed.
} arena_tally;

arena_tally arena_tally_of(const arena_model* self);

/// The hero who has won is dead to the world, but stands.
bool arena_has_fallen(const arena_model* self, wits_agent_id agent);

bool arena_is_sneaking(const arena_model* self);
bool arena_is_door_shut(const arena_model* self);

/// Whether the hero may strike it.
bool arena_is_foe(const arena_model* self, wits_agent_id agent);

wits_vec3 arena_position(const arena_model* self, wits_agent_id agent);

/// "key", "exit" or "fountain".
wits_vec3 arena_place(const arena_model* self, const char* name);
