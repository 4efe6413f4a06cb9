// What the files of a world's save share. A save is read into a staging world, and swapped in only if all of it is
// valid.
#pragma once

#include <wits/save.h>

#include "base/serialize/save.h"
#include "crowd/save/saved.h"
#include "world/world.h"

/// Maps a save's number for a kind or a route to the world's.
typedef struct wits_saved_name {
    int number; // The world's.
    bool is_edited;
} wits_saved_name;

typedef WITS_ARRAY(wits_saved_name) wits_saved_names;

typedef struct wits_world_save_job {
    wits_serializer* stream;
    wits_world* world;
    wits_world* state; // The world when writing or hashing, and the staging world when reading. Its kinds and routes
                       // are not filled.
    wits_fit fit;
    wits_saved_names kinds, routes, teams;
    wits_crowd_save_job crowd;
} wits_world_save_job;

// saved_content.c

/// Writes the names and digests of the kinds and routes, or finds the save's among the world's. Then the places.
void wits_serialize_world_content(wits_world_save_job* job);
void wits_serialize_places(wits_serializer* stream, wits_places* places);

/// After reading: moves the places that a patch has moved in the scene, unless the game had moved them.
void wits_follow_moved_places(const wits_world_save_job* job);

// saved_agents.c

/// A number that may be -1, or with `least` at 0 may not. Reading maps it to the world's number.
void wits_serialize_renumbered(wits_serializer* stream, const wits_saved_names* names, int* number, int least);

/// The crowd, the senses and the chart bindings of `state` must have been serialized.
void wits_serialize_world_agents(wits_world_save_job* job);
void wits_serialize_pending_events(wits_world_save_job* job);

// saved_team_names.c

void wits_serialize_team_names(wits_world_save_job* job);

/// After reading: gives the world's numbers to the save's hostility, and to the teams of its agents, sounds and shots.
void wits_fit_hostility(const wits_world_save_job* job);

// saved_weapons.c

/// After the agents.
void wits_serialize_weapon_sections(wits_world_save_job* job);

// refit.c

/// After the crowd has been refitted to another mesh.
void wits_world_refit_minds(wits_world* world);

// user_data.c

void wits_serialize_user_data(wits_serializer* stream, wits_world* world);
extern const wits_agent_section wits_user_value_section;
