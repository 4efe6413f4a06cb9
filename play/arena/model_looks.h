// What the charts have reported, kept for the view. None of it decides anything.
#pragma once

#include <wits/world.h>

#define MOST_LOOKS 128 ///< Any more agents share.

/// The activities that show.
typedef enum activity {
    DOING_CHASE,
    DOING_ATTACK,
    DOING_SEARCH,
    DOING_CREEP,
    DOING_FUMBLE,
    DOING_DOZE,
    DOING_STAND_OPEN,
    ACTIVITIES,
} activity;

/// The things that happen at an instant.
typedef enum moment {
    MOMENT_SWING, ///< Its amount is the seconds until the blow.
    MOMENT_BLOW,
    MOMENT_HIT,
    MOMENT_HEAL,
    MOMENT_DEATH,
    MOMENT_SHOUT,
    MOMENT_ROAR, ///< Its amount is the mood.
    MOMENT_TAKE_KEY,
    MOMENT_PUSH_DOOR,
    MOMENT_DOOR_MOVES,
    MOMENT_CHEER,
    MOMENTS,
} moment;

typedef struct trace_of_event {
    float at; ///< The world's seconds, or 0 for never.
    float amount;
} trace_of_event;

/// Zeroed, an agent has done nothing.
typedef struct arena_look {
    trace_of_event started[ACTIVITIES]; ///< While it is under way. The amount is its first argument.
    trace_of_event last[MOMENTS];
    bool is_partial; ///< The run began before these were kept, so "never" may be "not since".
} arena_look;

typedef struct arena_news {
    moment kind;
    wits_agent_id agent;
    float amount;
} arena_news;

/// Notes the events of the step that has just ended in `looks`, and adds its moments to an stb_ds array.
void looks_note_step(arena_look looks[MOST_LOOKS], arena_news** news, const wits_world* world);

/// Fills zeroed looks with the activities that are under way, for a world whose past was not seen.
void looks_rebuild(arena_look looks[MOST_LOOKS], wits_world* world);
