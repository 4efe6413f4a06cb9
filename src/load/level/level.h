// The formats of levels' files, for those who must know which settings apply to one.
#pragma once

typedef enum wits_level_format {
    WITS_FORMAT_UNKNOWN,
    WITS_FORMAT_MAP,
    WITS_FORMAT_OBJ,
    WITS_FORMAT_GLTF,
    WITS_FORMAT_TILED,
} wits_level_format;

/// By the extension alone. `path` may be NULL.
wits_level_format wits_format_of_level(const char* path);
