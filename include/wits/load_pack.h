// What a file holds, and packs made from files, as `wits pack` makes them. Link libwits-load or libwits-yaml.
#ifndef WITS_LOAD_PACK_H
#define WITS_LOAD_PACK_H

#include "buffer.h"
#include "load_level.h"
#include "pack.h"

typedef enum wits_file_format {
    WITS_FILE_FORMAT_OTHER = 0, ///< Such as YAML, CSV or SCXML.
    WITS_FILE_FORMAT_PACK = 1,  ///< A pack, or FILE#NAME for one of its entries.
    WITS_FILE_FORMAT_MAP = 2,
    WITS_FILE_FORMAT_OBJ = 3,
    WITS_FILE_FORMAT_TILED = 4,
    WITS_FILE_FORMAT_GLTF = 5, ///< .gltf or .glb.
} wits_file_format;

// With NULL `files`, these two look on the disk.

/// A pack is known by its first bytes, and a level by its extension. Nothing is read from a pipe.
WITS_API wits_file_format wits_file_format_of(const wits_files* files, const char* path);

/// Reads a file to find which loader it is for. For a pack, the answer is the first of scene, chart, puzzle and waves
/// that the pack has. Anything else counts as a chart, even a file that cannot be read, so that loading it says why.
WITS_API wits_entry_kind wits_file_content_of(const wits_files* files, const char* path);

typedef struct wits_pack_options {
    size_t size;
    const wits_load_level_options* loading; ///< For a level that is in no scene. Default NULL.
    /// The agent radii to build meshes for. A scene's level also gets its kinds' radii, and a level with none at all
    /// gets an agent's default.
    const float* radii;
    int radius_count;
    bool has_index; ///< Each of those meshes gets a path index. Default false.
    /// Called for each warning of each file, since a pack keeps none. Default NULL.
    void (*warn)(const wits_error* warning, void* context);
    void* context;
    const wits_files* files; ///< For every file, in place of that of `loading`. Default NULL: the disk.
} wits_pack_options;

WITS_API void wits_pack_options_fill(wits_pack_options* options, size_t size);
#define wits_pack_options_init(options) wits_pack_options_fill(options, WITS_END_OF(wits_pack_options, files))

/// Writes one pack of charts, puzzles, waves, levels, scenes with their charts and levels, and other packs. Each is
/// compiled or built first, so that its faults are found here. An entry is named after its file, less the folder and
/// the extension. The work takes its memory from malloc. `options` may be NULL.
WITS_API wits_status wits_pack_files(const char* const* paths, int count, const wits_pack_options* options,
                                     wits_buffer* pack, wits_error* error);

#endif
