// Levels from files. Link libwits-load, or for .map files and packs alone libwits-yaml.
#ifndef WITS_LOAD_LEVEL_H
#define WITS_LOAD_LEVEL_H

#include "bake.h"
#include "files.h"
#include "nav.h"

/// The most names in `ignore`, and the most in `areas`.
#define WITS_MAX_NODE_PATTERNS 256

/// Makes the floor under some nodes of a model into an area, as wits_level_add_area does.
typedef struct wits_node_area {
    const char* nodes; ///< A name, in which * stands for any characters.
    int area;
    float cost;
} wits_node_area;

typedef struct wits_load_level_options {
    size_t size;
    const wits_level_options* level; ///< Default NULL.
    const wits_bake_options* bake;   ///< For a model. Default NULL.
    /// For Tiled: the names of the tile layers, object layers and groups that block. With none, the tiles of every
    /// layer block if their tileset gives them collision shapes, or a property `collides`, `collision` or `solid` that
    /// is true.
    const char* const* solid;
    int solid_count;
    const wits_files* files; ///< Default NULL: the disk.
    // The rest are for a model. A node is one of glTF's, with its descendants, or an object or a group of an .obj.
    float scale; ///< Multiplies every position, as 0.01 does for centimetres. Default 1, which 0 means too.
    const char* const* ignore; ///< The nodes to leave out, as names in which * stands for any characters.
    int ignore_count;
    const wits_node_area* areas; ///< Where they overlap, the later wins. They may name nodes that are left out.
    int area_count;
} wits_load_level_options;

WITS_API void wits_load_level_options_fill(wits_load_level_options* options, size_t size);
#define wits_load_level_options_init(options) \
    wits_load_level_options_fill(options, WITS_END_OF(wits_load_level_options, area_count))

/// Reads a level in the format that its extension names, in any letter case. `options` may be NULL.
///
/// .map is a Moving AI grid, or its rows without the header, in the characters of wits_level_from_rows.
/// .obj, .gltf and .glb are models: triangles, for wits_bake_level. A name that matches no node is an error.
/// .tmx, .tmj and .json are Tiled maps, in which one tile is one cell. Their tilesets and templates are read too.
WITS_API wits_level* wits_load_level(const char* path, const wits_load_level_options* options, wits_error* error);

#endif
