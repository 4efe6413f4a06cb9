// Levels from triangles. Part of libwits-bake.
#ifndef WITS_BAKE_H
#define WITS_BAKE_H

#include "level.h"

typedef struct wits_bake_options {
    size_t size;
    float height;      ///< The headroom that an agent needs. Default 2.
    float climb;       ///< The highest step that it can take. Default 0.9.
    float slope;       ///< The steepest ground that it can walk on, in radians. Default 45 degrees.
    float cell_size;   ///< The side of a voxel. Default WITS_AUTO: half of each mesh's radius.
    float cell_height; ///< Default 0.2.
} wits_bake_options;

WITS_API void wits_bake_options_fill(wits_bake_options* options, size_t size);
#define wits_bake_options_init(options) wits_bake_options_fill(options, WITS_END_OF(wits_bake_options, cell_height))

#endif
