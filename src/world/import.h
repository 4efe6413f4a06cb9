// What scenes and explanations need of a world beyond its public calls. They see none of its fields.
#pragma once

#include <wits/nav.h>
#include <wits/world.h>

uint64_t wits_world_step_count(const wits_world* world);

/// Records the prey that a kind's scene names. A save can then tell an edited scene from a prey that the game changed.
void wits_world_note_scene_prey(wits_world* world, int kind, uint64_t digest);

/// The same for the teams that a named team is hostile to.
void wits_world_note_scene_team(wits_world* world, const char* name, uint64_t digest);

/// The number of a team, which gets `number` if the name is new. -1 if there is no memory.
int wits_world_name_team(wits_world* world, const char* name, int number);

/// Sets a place that is content, so that a patch may move it under a save.
wits_status wits_world_set_scene_place(wits_world* world, const char* name, wits_vec3 point, wits_error* error);

/// Where to look for room, and what a scene knows of the floor that is meant.
typedef struct wits_room {
    wits_vec3 corners[2];
    bool has_height;               // The corners' y was given, even if it is 0.
    const wits_vec3* destinations; // The agents should be able to get to these.
    int destination_count;
    const wits_vec3* landmarks; // Other points that the level is played at.
    int landmark_count;
} wits_room;

/// See wits_world_find_room.
wits_status wits_world_find_room_in(wits_world* world, int kind, const wits_room* room, wits_vec3* places, int count,
                                    wits_error* error);

/// Whether two points are on one floor of a mesh of the world's level, if its doors are open.
bool wits_world_shares_floor(wits_world* world, const wits_mesh* mesh, wits_vec3 point, wits_vec3 other);

/// What the agents of a kind have to act with.
typedef struct wits_kind_means {
    int team;
    bool sees, glimpses, hears, remembers, moves, is_armed, retaliates;
} wits_kind_means;

wits_kind_means wits_world_kind_means(const wits_world* world, int kind);

/// Whether a new agent of `kind` takes one of `other` as an enemy.
bool wits_world_is_kind_hostile(const wits_world* world, int kind, int other);

bool wits_world_is_reloading(const wits_world* world, wits_agent_id agent);
