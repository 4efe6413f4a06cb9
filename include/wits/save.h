// Save games, which last and load on any machine, and rollback snapshots, which are much faster and stay in memory.
//
//     wits_world_save(world, buffer, &error);
//     wits_buffer_write_file(buffer, "slot1.save", &error);
//     ...
//     wits_buffer_read_as(buffer, "slot1.save", WITS_SAVE_FILE, &error);
//     wits_world_load(world, wits_buffer_bytes(buffer), wits_buffer_size(buffer), WITS_FIT_EDITED, &error);
//
// A save holds all that has changed since its object was made. Load it into an object that was made in the same way,
// with the same level, charts and kinds. Loading replaces the object's state and restores its ids, and the run goes on
// exactly as the saved one would have. A save that is damaged or does not fit is refused, and nothing changes.
//
// A crowd's save, and a world's, holds the level's fixtures. Saving only reads, so it never changes a run.
#ifndef WITS_SAVE_H
#define WITS_SAVE_H

#include "buffer.h"
#include "world.h"

/// What to do with a save whose content has been edited since.
typedef enum wits_fit {
    WITS_FIT_EXACT = 0, ///< Refuse it, and name what differs.
    /// Load the save with the charts that it holds, and then hot reload to the present charts. A world also takes
    /// edited and new kinds and routes. A world or a crowd takes an edited level: agents keep their places or else move
    /// to the nearest floor, as wits_crowd_displacements tells, and plan again. Edits to authored fixtures take effect,
    /// and the game's own changes to fixtures are kept.
    WITS_FIT_EDITED = 1,
} wits_fit;

WITS_API wits_status wits_world_save(wits_world* world, wits_buffer* save, wits_error* error);

/// WITS_FAILED means that the save is loaded, but that an agent's chart failed on moving to its edited version. After
/// WITS_NO_MEMORY the save may be loaded with only some of the content's edits applied; loading it again applies the
/// rest.
WITS_API wits_status wits_world_load(wits_world* world, const void* bytes, size_t size, wits_fit fit,
                                     wits_error* error);

/// For rewinding and rollback. A snapshot is valid only in the process that took it. It keeps its charts, and is
/// restored as a save is with WITS_FIT_EDITED.
WITS_API wits_status wits_world_snapshot(wits_world* world, wits_buffer* snapshot, wits_error* error);
WITS_API wits_status wits_world_restore(wits_world* world, const wits_buffer* snapshot, wits_error* error);

#define WITS_MAX_USER_DATA (1 << 28) ///< Bytes.

/// Replaces the world's user data with a copy of the game's own bytes. Saves, snapshots and keyframes hold the data,
/// and loading or restoring replaces it. wits_world_hash leaves it out. On failure the old data stays.
WITS_API wits_status wits_world_set_user_data(wits_world* world, const void* bytes, size_t size, wits_error* error);

/// NULL if there are none. Valid until they are replaced. `size` may be NULL.
WITS_API const void* wits_world_user_data(const wits_world* world, size_t* size);

/// Finds the user data in a world's save without a world, such as to list slots or to learn which level to make.
/// `bytes` then points into the save, at any alignment, or is NULL if it has none. A damaged save is refused.
WITS_API wits_status wits_save_user_data(const void* save, size_t save_size, const void** bytes, size_t* size,
                                         wits_error* error);

// Instances, crowds and senses by themselves, for a game with no world. A world's own cannot be loaded alone.

/// The save includes the reports that have not been taken.
WITS_API wits_status wits_instances_save(wits_instances* instances, wits_buffer* save, wits_error* error);
WITS_API wits_status wits_instances_load(wits_instances* instances, const void* bytes, size_t size, wits_fit fit,
                                         wits_error* error);

/// The saved chart that the last load reloaded from. Reports before WITS_REPORT_RELOADED have its numbers. NULL if the
/// save's chart had not been edited.
WITS_API const wits_chart* wits_instances_saved_chart(const wits_instances* instances);

WITS_API wits_status wits_crowd_save(wits_crowd* crowd, wits_buffer* save, wits_error* error);
WITS_API wits_status wits_crowd_load_with_fit(wits_crowd* crowd, const void* bytes, size_t size, wits_fit fit,
                                              wits_error* error);

/// The same with WITS_FIT_EXACT.
WITS_API wits_status wits_crowd_load(wits_crowd* crowd, const void* bytes, size_t size, wits_error* error);

/// Each kind's perception is saved, and so is all hostility. The senses that load the save need as many kinds.
WITS_API wits_status wits_senses_save(wits_senses* senses, wits_buffer* save, wits_error* error);
WITS_API wits_status wits_senses_load(wits_senses* senses, const void* bytes, size_t size, wits_error* error);

#endif
