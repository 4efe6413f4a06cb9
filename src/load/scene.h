// What the parts of the scene loader share.
#pragma once

#include <wits/chart_builder.h>
#include <wits/load_scene.h>

#include "load/yaml_doc.h"

struct wits_scene {
    wits_allocator allocator;
    char* title;
    wits_level* level;
    WITS_ARRAY(wits_chart*) charts;
    wits_world* world;
};

typedef struct wits_scene_reader {
    wits_scene* scene;
    wits_scene_options options;
    const char* path;
    wits_yaml_doc doc;
    const wits_yaml* kinds;
    wits_chart_builder** builders; // By kind, or NULL.
    wits_error* error;             // Never NULL.
} wits_scene_reader;

/// No coordinate or setting is larger.
#define WITS_SCENE_LIMIT 1e7f

/// Points an error that has no place yet at a node, and returns its status.
wits_status wits_scene_blame(wits_scene_reader* reader, const wits_yaml* node);

/// The path of the file that a node names. It lasts as long as the document.
wits_status wits_scene_file(wits_scene_reader* reader, const wits_yaml* node, const char** path);

/// Like wits_scene_blame, after that file failed to load. A fault within the file keeps its own place.
wits_status wits_scene_blame_file(wits_scene_reader* reader, const wits_yaml* node, const char* path);

/// [x, z] or [x, y, z]. NULL leaves `point` as it is.
wits_status wits_scene_point(const wits_yaml* node, wits_vec3* point, wits_error* error);

/// Fails if a map has any of these keys, which the format keeps for what a world does not do.
wits_status wits_scene_refuse_keys(const wits_yaml* map, const char* const* keys, wits_error* error);

/// A kind's chart with the kind's params, then `params`, which may be NULL, and then the caller's overrides.
wits_status wits_scene_compile(wits_scene_reader* reader, int kind, const wits_yaml* params, const wits_chart** chart);

/// Fails if one of the caller's overrides fits no kind.
wits_status wits_scene_check_overrides(wits_scene_reader* reader);

wits_status wits_scene_read_kinds(wits_scene_reader* reader);
wits_status wits_scene_read_agents(wits_scene_reader* reader);
