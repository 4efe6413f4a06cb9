// Files into a pack. Each is compiled or built first, so that its errors are found now, and not by a player.
#pragma once

#include <wits/load_level.h>

#include "pack/pack.h"

typedef struct wits_pack_settings {
    const wits_load_level_options* loading; // For a level that is in no scene.
    const float*
        radii; // A scene's level also gets its kinds' radii. With none at all, a level gets an agent's default.
    int radius_count;
    bool has_index;                          // For each of those.
    void (*warn)(const wits_error* warning); // May be NULL.
} wits_pack_settings;

/// Adds a chart, a puzzle, waves or a level, a scene with its charts and its level, or all of another pack. An entry is
/// named after its file, less the folder and the extension. `error` is never NULL.
wits_status wits_pack_add_file(wits_pack* pack, const char* path, const wits_pack_settings* settings,
                               wits_error* error);
