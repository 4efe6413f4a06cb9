// A crowd's part of a save. It is read into a staging crowd, which has only the columns that last between steps.
#pragma once

#include "base/serialize/save.h"
#include "crowd/save/refit.h"
#include "nav/level/recent_changes.h"

typedef struct wits_mesh_entry {
    const wits_mesh* mesh;
    const wits_mesh* was; // The mesh's address when the snapshot was taken.
} wits_mesh_entry;

typedef WITS_ARRAY(wits_mesh_entry) wits_mesh_table;

/// Set `crowd` and zero the rest. Release it with the serializer's allocator.
typedef struct wits_crowd_save_job {
    wits_crowd* crowd;
    wits_crowd* staged; // What has been read.
    wits_mesh_table meshes;
    wits_recent_changes changes;
    wits_fixtures fixtures; // Those that have been read.
    wits_fixture_origins origins;
    wits_refit refit;
} wits_crowd_save_job;

/// Writes or hashes.
void wits_write_crowd(wits_serializer* stream, wits_crowd_save_job* job);

/// Reads into `staged`. The crowd itself only grows, to have room for the agents.
void wits_read_crowd(wits_serializer* stream, wits_crowd_save_job* job);

/// After the fixed part of the whole save.
void wits_serialize_crowd_sections(wits_serializer* stream, wits_crowd_save_job* job);

/// Gives an agent that has been read other options, so that it is refitted to their mesh. The stream has another mesh.
void wits_crowd_stage_options(wits_serializer* stream, wits_crowd_save_job* job, int slot,
                              const wits_agent_options* options);

/// Once all has been read: gives the level its fixtures, and the crowd its agents. False if the stream has failed, or
/// fails here, and nothing has then changed.
bool wits_crowd_adopt(wits_serializer* stream, wits_crowd_save_job* job);

void wits_crowd_save_job_release(wits_crowd_save_job* job, const wits_allocator* allocator);

// saved_agent.c

/// Every field except the mesh and the route's range of corners. Polygons are stored as hints.
void wits_serialize_agent(wits_serializer* stream, wits_crowd_agent* agent, int slot_count);
void wits_serialize_corner(wits_serializer* stream, const wits_mesh* mesh, wits_route_corner* corner);
void wits_serialize_crossing(wits_serializer* stream, const wits_mesh* mesh, wits_crossing* crossing);

/// Their owner is a crowd.
extern const wits_agent_section wits_remainder_section, wits_plans_section;
