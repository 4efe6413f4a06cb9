// Maps of the Tiled editor, as XML or JSON.
#pragma once

#include <wits/load_level.h>

/// `options` is whole and of this version's size.
wits_level* wits_load_tiled(const char* path, const wits_load_level_options* options, wits_error* error);
