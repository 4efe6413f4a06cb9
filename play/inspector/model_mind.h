// What an agent is thinking, as lines to read: what it waits for, its values, and how it came to where it is.
#pragma once

#include <wits/world.h>

#include "inspector/model_history.h"

typedef enum line_role {
    LINE_HEADING,
    LINE_ITEM,
    LINE_DETAIL, ///< Of the item above.
    LINE_VALUES, ///< Those that the detail above mentions.
    LINE_FAULT,
} line_role;

typedef enum tone {
    TONE_PLAIN,
    TONE_YES,
    TONE_NO,
    TONE_WAITING,
} tone;

typedef struct mind_line {
    line_role role;
    char* text;
    char* aside; ///< At the right, or NULL.
    tone tone;   ///< Of the aside.
    int tick;    ///< At which what it tells happened, or -1.
} mind_line;

// Each of these adds to an stb_ds array.

void mind_tell_body(mind_line** lines, wits_world* world, wits_agent_id agent);
void mind_tell_chart(mind_line** lines, const wits_instances* instances, wits_instance_id id);
void mind_tell_past(mind_line** lines, const transition* latest, int count);

/// An agent's latest transitions up to a tick, and whether earlier ones are missing.
void mind_tell_history(mind_line** lines, const history* kept, wits_agent_id agent, int tick);

void mind_release(mind_line** lines);
