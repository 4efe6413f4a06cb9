// A crowd's part of a save. It is read into a staging crowd, which has only the columns that last between steps.
#pragma once

#include "base/serialize/serializer.h"
#include "crowd/crowd.h"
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
    bool has_other_level;
} wits_crowd_save_job;

/// Writes or hashes.
void wits_write_crowd(wits_serializer* stream, wits_crowd_save_job* job);

/// Reads into `staged`. The crowd itself only grows, to have room for the agents.
void wits_read_crowd(wits_serializer* stream, wits_crowd_save_job* job);

/// After the fixed part of the whole save.
void wits_serialize_crowd_sections(wits_serializer* stream, wits_crowd_save_job* job);

/// Gives the crowd the agents that were read. The level must already have the save's fixtures.
void wits_crowd_adopt(wits_crowd_save_job* job);

void wits_crowd_save_job_release(wits_crowd_save_job* job, const wits_allocator* allocator);

// saved_agent.c

/// Every field except the mesh and the route's range of corners. Polygons are stored as hints.
void wits_serialize_agent(wits_serializer* stream, wits_crowd_agent* agent, int slot_count);
void wits_serialize_corner(wits_serializer* stream, const wits_mesh* mesh, wits_route_corner* corner);
void wits_serialize_crossing(wits_serializer* stream, const wits_mesh* mesh, wits_crossing* crossing);
