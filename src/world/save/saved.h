// A world's save. It is read into a world of its own, and only when all is sound do the two change places.
#pragma once

#include <wits/save.h>

#include "base/serialize/serializer.h"
#include "crowd/save/saved.h"
#include "world/world.h"

/// What a save calls a kind or a route, by the number that it gives it.
typedef struct wits_saved_name {
    int number; // The world's.
    bool is_edited;
} wits_saved_name;

typedef WITS_ARRAY(wits_saved_name) wits_saved_names;

typedef struct wits_world_save_job {
    wits_serializer* stream;
    wits_world* world;
    wits_world* state; // What is written, or what is read into. Its kinds and routes are not filled.
    wits_fit fit;
    wits_saved_names kinds, routes;
    wits_crowd_save_job crowd;
} wits_world_save_job;

// saved_content.c

/// Writes the names and digests of the kinds and routes, or finds the save's among the world's. Then the places.
void wits_serialize_world_content(wits_world_save_job* job);

// saved_agents.c

/// The crowd, the senses and the chart bindings of `state` have been coded.
void wits_serialize_world_agents(wits_world_save_job* job);
void wits_serialize_pending_events(wits_world_save_job* job);
