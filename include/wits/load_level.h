// Levels from files. Link libwits-load, or for .map files and packs alone libwits-yaml.
#ifndef WITS_LOAD_LEVEL_H
#define WITS_LOAD_LEVEL_H

#include "bake.h"
#include "files.h"
#include "nav.h"

typedef struct wits_load_level_options {
    size_t size;
    const wits_level_options* level; ///< Default NULL.
    const wits_bake_options* bake;   ///< For .obj. Default NULL.
    /// For Tiled: the names of the tile layers, object layers and groups that block. With none, the tiles of every
    /// layer block if their tileset gives them collision shapes, or a property `collides`, `collision` or `solid` that
    /// is true.
    const char* const* solid;
    int solid_count;
    const wits_files* files; ///< Default NULL: the disk.
} wits_load_level_options;

WITS_API void wits_load_level_options_fill(wits_load_level_options* options, size_t size);
#define wits_load_level_options_init(options) \
    wits_load_level_options_fill(options, WITS_END_OF(wits_load_level_options, files))

/// Reads a level in the format that its extension names, in any letter case. `options` may be NULL.
///
/// .map is a Moving AI grid, or its rows without the header, in the characters of wits_level_from_rows.
/// .obj is triangles, for wits_bake_level.
/// .tmx, .tmj and .json are Tiled maps, in which one tile is one cell. Their tilesets and templates are read too.
WITS_API wits_level* wits_load_level(const char* path, const wits_load_level_options* options, wits_error* error);

#endif
