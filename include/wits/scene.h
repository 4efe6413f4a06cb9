// Scenes: a level and its fixtures, kinds (archetypes) of agent with their charts, patrol routes, and spawn points.
// They come from wits/pack.h or wits/load_scene.h.
#ifndef WITS_SCENE_H
#define WITS_SCENE_H

#include "check.h"
#include "files.h"
#include "world.h"

/// A world, with the level and the charts that it uses. Kinds, routes and agents' indexes are numbered from 0 in the
/// file's order, and areas from 1.
typedef struct wits_scene wits_scene;

typedef struct wits_scene_options {
    size_t size;
    const wits_allocator* allocator;
    wits_workers* workers; ///< Default NULL: the calling thread does it all.
    uint64_t seed;         ///< Default 1.
    const char* level;     ///< In place of the scene's own: a file, or for wits_pack_scene an entry. Default NULL.
    /// These win over the scene's params. NAME is for every kind whose chart has it, and KIND.NAME for one kind.
    const wits_override* overrides;
    int override_count;
    const char* const* solid; ///< The layers of a Tiled map that block, in place of the scene's own.
    int solid_count;
    const wits_files* files; ///< For wits_load_scene and reloads. Default NULL: the disk.
    /// As `progress` in wits_bake_options, for a level of triangles. Its tiles are baked on `workers`.
    bool (*bake_progress)(int tiles_done, int tile_count, void* context);
    void* context;
} wits_scene_options;

WITS_API void wits_scene_options_fill(wits_scene_options* options, size_t size);
#define wits_scene_options_init(options) wits_scene_options_fill(options, WITS_END_OF(wits_scene_options, context))

WITS_API void wits_scene_destroy(wits_scene* scene);

/// Hot reload: reads every kind's chart from its file again, and applies it as wits_world_reload does. If any chart is
/// broken, nothing changes. The scene's own file is not read again. A scene from wits_pack_scene has no files, and is
/// refused.
WITS_API wits_status wits_scene_reload(wits_scene* scene, wits_error* error);

/// Reads the charts as wits_scene_reload would, and checks each with its kind's params. It changes nothing. `options`
/// may be NULL.
WITS_API wits_check* wits_scene_check_edits(const wits_scene* scene, const wits_check_options* options,
                                            wits_error* error);

WITS_API const char* wits_scene_title(const wits_scene* scene);
WITS_API wits_world* wits_scene_world(wits_scene* scene);
WITS_API wits_level* wits_scene_level(wits_scene* scene);

/// One of the scene's `doors`, or a null id. It is an obstacle, so wits_level_switch opens it by switching it off. Look
/// the door up again after loading a save from before the scene was edited, since its id may differ.
WITS_API wits_fixture_id wits_scene_door(const wits_scene* scene, const char* name);

/// One of the scene's `links` by its `name`, or a null id. It is the id that wits_crowd_link gives. Look it up again as
/// you would a door.
WITS_API wits_fixture_id wits_scene_link(const wits_scene* scene, const char* name);

#endif
