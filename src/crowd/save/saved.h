// A crowd's part of a save. It is read into a crowd of its own, which has only the columns that last from step to step.
#pragma once

#include "base/serialize/serializer.h"
#include "crowd/crowd.h"
#include "nav/level/recent_changes.h"

typedef struct wits_mesh_entry {
    const wits_mesh* mesh;
    const wits_mesh* was; // Where it lay when a snapshot was taken.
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

/// Makes room in the crowd for what it reads, and otherwise leaves that as it is.
void wits_read_crowd(wits_serializer* stream, wits_crowd_save_job* job);

/// After the fixed part of the whole save.
void wits_serialize_crowd_sections(wits_serializer* stream, wits_crowd_save_job* job);

/// Gives the crowd the agents that were read. The level has the save's fixtures by now.
void wits_crowd_adopt(wits_crowd_save_job* job);

void wits_crowd_save_job_release(wits_crowd_save_job* job, const wits_allocator* allocator);

// saved_agent.c

/// Every field but its mesh and its corners' place in the store. Its polygons are hints.
void wits_serialize_agent(wits_serializer* stream, wits_crowd_agent* agent, int slot_count);
void wits_serialize_corner(wits_serializer* stream, const wits_mesh* mesh, wits_route_corner* corner);
void wits_serialize_crossing(wits_serializer* stream, const wits_mesh* mesh, wits_crossing* crossing);
