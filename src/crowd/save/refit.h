// Refitting: puts loaded agents on a mesh that is not the one they were saved on. Only their positions and goals still
// mean anything there.
#pragma once

#include "base/serialize/serializer.h"
#include "crowd/crowd.h"

/// Empty when zeroed.
typedef struct wits_refit {
    WITS_ARRAY(float) island_areas; // By slot, or empty: of the island that the agent was on, or 0 if unknown.

    // A spatial hash of the agents that have their places. Slots count from 1, and 0 ends a list.
    WITS_ARRAY(int) heads;
    WITS_ARRAY(int) next;
    float cell;
} wits_refit;

/// Makes room to refit the agents that have been read. It fails the stream if they are all far from the crowd's level.
void wits_refit_prepare(wits_serializer* stream, wits_refit* refit, wits_crowd* crowd, const wits_crowd* staged);

/// Fills the crowd's `displacements`.
void wits_refit_crowd(wits_refit* refit, wits_crowd* crowd);

void wits_refit_release(wits_refit* refit, const wits_allocator* allocator);
