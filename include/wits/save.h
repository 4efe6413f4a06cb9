// Saves, which last and load on any machine, and snapshots, which are much faster and stay in memory.
//
//     wits_world_save(world, buffer, &error);
//     wits_buffer_write_file(buffer, "slot1.save", &error);
//     ...
//     wits_buffer_read_as(buffer, "slot1.save", WITS_SAVE_FILE, &error);
//     wits_world_load(world, wits_buffer_bytes(buffer), wits_buffer_size(buffer), WITS_FIT_EDITED, &error);
//
// A save holds all that has changed since its object was made, and is loaded into one that was made in the same way:
// with the same level, charts and kinds. All that was in that is replaced, ids are as they were at the save, and it
// goes on exactly as the saved one would have. A save that is damaged or does not fit is refused, and nothing has
// changed.
//
// A crowd's save, and a world's, holds the level's fixtures. Saving only reads, so it never changes a run.
#ifndef WITS_SAVE_H
#define WITS_SAVE_H

#include "buffer.h"
#include "world.h"

/// What to do with a save whose content has been edited since.
typedef enum wits_fit {
    WITS_FIT_EXACT = 0, ///< Refuse it, and name what differs.
    /// Load it with the charts that it was saved with, which it holds, and then reload to the present ones. A world
    /// also takes edited and new kinds and routes. The level must be the same, except for a save of format 1,
    /// whose agents move to the nearest floor.
    WITS_FIT_EDITED = 1,
} wits_fit;

WITS_API wits_status wits_world_save(wits_world* world, wits_buffer* save, wits_error* error);

/// WITS_FAILED means that it is loaded, and that an agent's chart failed on moving to its edited version. After
/// WITS_NO_MEMORY a save that had been edited may be loaded without all of its edits; loading it again mends that.
WITS_API wits_status wits_world_load(wits_world* world, const void* bytes, size_t size, wits_fit fit,
                                     wits_error* error);

/// For rewinding and rollback. A snapshot is good only in the program that took it, while it runs. It keeps its charts,
/// and is restored as a save is with WITS_FIT_EDITED.
WITS_API wits_status wits_world_snapshot(wits_world* world, wits_buffer* snapshot, wits_error* error);
WITS_API wits_status wits_world_restore(wits_world* world, const wits_buffer* snapshot, wits_error* error);

// The parts, for a game that has no world. Those of a world cannot be loaded alone.

/// It holds the reports that have not been taken, too.
WITS_API wits_status wits_instances_save(wits_instances* instances, wits_buffer* save, wits_error* error);
WITS_API wits_status wits_instances_load(wits_instances* instances, const void* bytes, size_t size, wits_fit fit,
                                         wits_error* error);

/// The chart that the last load moved them from, by which to read the reports before WITS_REPORT_RELOADED. NULL if the
/// save's chart had not been edited.
WITS_API const wits_chart* wits_instances_saved_chart(const wits_instances* instances);

WITS_API wits_status wits_crowd_save(wits_crowd* crowd, wits_buffer* save, wits_error* error);
WITS_API wits_status wits_crowd_load(wits_crowd* crowd, const void* bytes, size_t size, wits_error* error);

/// Each kind's perception and prey are saved, and the senses that load it need as many kinds.
WITS_API wits_status wits_senses_save(wits_senses* senses, wits_buffer* save, wits_error* error);
WITS_API wits_status wits_senses_load(wits_senses* senses, const void* bytes, size_t size, wits_error* error);

#endif
