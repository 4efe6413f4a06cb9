// Levels from files. Part of libwits-load.
#ifndef WITS_LOAD_LEVEL_H
#define WITS_LOAD_LEVEL_H

#include "nav.h"

/// Reads a level in the format that its extension names, in any letter case. `options` may be NULL.
///
/// .map is a Moving AI grid, or its rows without the header, in the characters of wits_level_from_rows.
WITS_API wits_level* wits_load_level(const char* path, const wits_level_options* options, wits_error* error);

#endif
