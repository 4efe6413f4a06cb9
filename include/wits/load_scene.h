// Scenes from YAML files: a level and its fixtures, kinds (archetypes) of agent with their charts, patrol routes, and
// spawn points. Link libwits-load or libwits-yaml.
#ifndef WITS_LOAD_SCENE_H
#define WITS_LOAD_SCENE_H

#include "check.h"
#include "scene.h"

/// `options` may be NULL.
WITS_API wits_scene* wits_load_scene(const char* path, const wits_scene_options* options, wits_error* error);

/// Reads a scene, and checks each kind's chart with its params. It also checks that every agent starts on the floor and
/// can reach its goal and its waypoints with every door open, and warns of built-in names that can do nothing for a
/// kind. Both options may be NULL.
WITS_API wits_check* wits_check_scene(const char* path, const wits_scene_options* scene_options,
                                      const wits_check_options* options, wits_error* error);

#endif
