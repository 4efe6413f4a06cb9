// What each agent remembers, and its turn in a step.
#pragma once

#include "sense/senses.h"

#define WITS_MAX_MEMORIES 16

/// One memory: where an agent last saw, heard or was told of another, or a noise.
typedef struct wits_recollection {
    wits_time at;        // When it was last refreshed.
    wits_agent_id about; // Null for a noise that nobody made.
    wits_vec3 place;
    uint8_t source; // wits_sense_event_kind
} wits_recollection;

// memory.c

/// Gives an agent a memory, in place of any that it has of `about`. False if an allocation failed.
bool wits_senses_remember(wits_senses* senses, int index, wits_sense_event_kind source, wits_agent_id about,
                          wits_vec3 place);

/// The same for a hit, whose attacker stood at `place`. Not for use during the senses' step.
bool wits_senses_remember_hit(wits_senses* senses, int index, wits_agent_id attacker, wits_vec3 place);

/// Copies an agent's memories, the freshest first, to a list with room for WITS_MAX_MEMORIES. Returns how many.
int wits_senses_memories_at(const wits_senses* senses, int index, wits_recollection* list);

// notice.c

/// Lets an agent look, listen and forget. It changes only that agent and its range, so threads may call it at once.
void wits_senses_notice(wits_senses* senses, int index, wits_sense_range* range);
