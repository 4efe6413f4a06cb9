// Files into a pack. Each is compiled or built first, so that its errors are found now, and not by a player.
#pragma once

#include <wits/load_pack.h>

#include "pack/pack.h"

/// Adds a chart, a puzzle, waves or a level, a scene with its charts and its level, or all of another pack. An entry is
/// named after its file, less the folder and the extension. `error` is never NULL.
wits_status wits_pack_add_file(wits_pack* pack, const char* path, const wits_pack_options* settings, wits_error* error);
