// The scene and its reader, which builds a level and a world from a tree of values.
#pragma once

#include <wits/chart_builder.h>
#include <wits/scene.h>

#include "base/text/names.h"
#include "base/text/relative_path.h"
#include "scene/value_tree.h"

struct wits_pack;
struct wits_scene_reader;

/// Where a scene's parts come from: files, or a pack.
typedef struct wits_scene_source {
    /// Fills the reader's `tree`, and may change its `path`, its `prefix` and its options. The reader releases the
    /// tree.
    wits_status (*read_tree)(struct wits_scene_reader* reader);
    wits_status (*read_level)(struct wits_scene_reader* reader);
    wits_chart_builder* (*read_chart)(const wits_scene* scene, const char* path, wits_error* error);
    const struct wits_pack* pack; // For wits_pack_scene. It lasts only while the scene is read.
} wits_scene_source;

/// What a scene keeps of a kind, above all how to compile its chart again.
typedef struct wits_scene_kind {
    float radius, waypoint_tolerance;
    uint32_t allowed; // Kinds of finding, as bits.
    const char* path; // Of the chart.
    WITS_ARRAY(wits_override) overrides;
    WITS_ARRAY(const char*) varying;
    wits_chart* chart;  // NULL if the kind has none.
    wits_chart* edited; // Only during a reload.
} wits_scene_kind;

struct wits_scene {
    wits_allocator allocator;
    wits_scene_source source;
    const wits_files* files; // NULL for the disk, or else `files_copy`.
    wits_files files_copy;
    char* title;
    wits_level* level;
    wits_names texts;       // Owns the kinds' paths and params.
    wits_scene_kind* kinds; // By kind.
    int kind_count;
    WITS_ARRAY(wits_chart*) old_charts; // Charts from before a reload, which the world's events may still point at.
    uint64_t reloaded_at;               // The world's step count at the latest reload.
    wits_world* world;
};

typedef struct wits_scene_reader {
    wits_scene* scene;
    wits_scene_options options;
    const char* path;
    const char* prefix; // Of the paths of a packed scene's parts. With NULL, they are files beside `path`.
    wits_value_tree tree;
    const wits_value* kinds;
    uint32_t allowed;              // Kinds of finding, as bits, in the whole scene.
    wits_chart_builder** builders; // By kind, or NULL.
    wits_error* error;             // Never NULL.
    void (*on_read)(struct wits_scene_reader* reader, void* context);
    void* context;
    int *first_entries, *next_entries; // A list of each kind's entries in `agents`, by kind and by entry. -1 ends it.
} wits_scene_reader;

/// Calls `on_read`, which may be NULL, once all has been read.
wits_scene* wits_scene_read(wits_scene_source source, const char* path, const wits_scene_options* options,
                            void (*on_read)(wits_scene_reader* reader, void* context), void* context,
                            wits_error* error);

/// No coordinate or setting is larger.
#define WITS_SCENE_LIMIT 1e7f

/// Gives the reader's error a node's file and line if it has none, and returns its status.
wits_status wits_scene_locate_error(wits_scene_reader* reader, const wits_value* node);

/// The path of the file that a node names. It lasts as long as the tree.
wits_status wits_scene_file(wits_scene_reader* reader, const wits_value* node, const char** path);

/// [x, z] or [x, y, z]. NULL leaves `point` as it is.
wits_status wits_scene_point(const wits_value* node, wits_vec3* point, wits_error* error);

/// The same for a place to stand, once the level has been read. With no y, it is on the floor that is meant at 0.
wits_status wits_scene_spot(const wits_scene_reader* reader, const wits_value* node, wits_vec3* point);

/// `pit`, `water`, `glass`, a height, or a map of `sight` and `shots`. With no node it stops everything.
wits_status wits_scene_cover(const wits_value* node, wits_cover* cover, wits_error* error);

/// A list of points as a polygon.
wits_status wits_scene_polygon(wits_scene_reader* reader, const wits_value* node, wits_shape* shape);

/// Adds a bit to `allowed` for each kind of finding in the `allow` of a map.
wits_status wits_scene_read_allowed(const wits_value* map, uint32_t* allowed, wits_error* error);

/// Fails unless each of a chart's places is set, for the agent or for the whole world. `agent` may be null.
wits_status wits_scene_check_places(const wits_scene* scene, const wits_chart* chart, wits_agent_id agent,
                                    wits_error* error);

/// Loads and compiles a kind's chart. The caller's overrides win over the kind's params.
wits_status wits_scene_read_chart(wits_scene_reader* reader, int kind);

/// Compiles a kind's chart with the params of one entry of `agents`. Returns a chart to destroy, or NULL. Until the
/// next call, the overrides that were used are the first `override_count` items of the kind's `overrides`, whose count
/// stays as it was.
wits_chart* wits_scene_compile_entry(wits_scene_reader* reader, int kind, const wits_value* params,
                                     int* override_count);

/// Copies the named params from the chart `values` to an agent's instance.
wits_status wits_scene_give_params(wits_scene_reader* reader, wits_agent_id agent, const wits_value* params,
                                   const wits_chart* values);

/// Fails unless there is a scene, and its charts can be read again.
wits_status wits_scene_require_files(const wits_scene* scene, wits_error* error);

/// Reads and compiles a kind's chart again. Returns a chart to destroy, or NULL.
wits_chart* wits_scene_reread_chart(const wits_scene* scene, const wits_scene_kind* archetype, wits_error* error);

/// Whether a name is one of a kind's own settings, such as "speed".
bool wits_scene_is_kind_key(const char* name);

/// Fails if one of the caller's overrides fits no kind.
wits_status wits_scene_check_overrides(wits_scene_reader* reader);

/// Reads a kind's `avoids` and `costs`, once the fixtures have been read.
wits_status wits_scene_read_area_rules(wits_scene_reader* reader, const wits_value* kind, wits_area_rules* rules);

/// The number of a kind's team.
wits_status wits_scene_read_team(wits_scene_reader* reader, int kind, int* team);

/// Once all the kinds have been added.
wits_status wits_scene_read_hostility(wits_scene_reader* reader);

/// Storage for the weapons that a kind's options point to.
typedef struct wits_scene_weapons {
    wits_weapon items[WITS_MAX_WEAPONS];
    const wits_weapon* pointers[WITS_MAX_WEAPONS];
} wits_scene_weapons;

/// Reads a kind's `weapon` or `weapons` into its options.
wits_status wits_scene_read_weapons(const wits_value* kind, wits_scene_weapons* weapons, wits_kind_options* options,
                                    wits_error* error);

/// Fails if a chart can `equip` a weapon that no kind has.
wits_status wits_scene_check_weapons(const wits_scene* scene, const wits_chart* chart, wits_error* error);

wits_status wits_scene_read_fixtures(wits_scene_reader* reader);
wits_status wits_scene_read_kinds(wits_scene_reader* reader);
wits_status wits_scene_read_agents(wits_scene_reader* reader);
