// Scenes whose parts are files, or entries of a pack's file.
#pragma once

#include <wits/load_scene.h>

#include "scene/scene.h"

/// As wits_load_scene, with a call to `on_read`, which may be NULL, once all has been read.
wits_scene* wits_scene_load(const char* path, const wits_scene_options* options,
                            void (*on_read)(wits_scene_reader* reader, void* context), void* context,
                            wits_error* error);

wits_status wits_scene_read_level(wits_scene_reader* reader);
