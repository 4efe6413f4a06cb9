// A baked level in a pack. Its entry's first block has its settings and areas, the second its indexes, and each later
// one a tile: the triangles that affect the tile, and what they bake to for each radius that was packed.
#pragma once

#include "nav/level/level.h"
#include "pack/pack.h"

enum {
    WITS_INDEXES_BLOCK = 1,
    WITS_FIRST_TILE_BLOCK = 2,
};

/// The rest of the first block.
void wits_write_level_settings(wits_serializer* stream, const wits_level* level);

/// A level with no triangles, or NULL. `triangle_count` gets how many the whole level has.
wits_level* wits_read_level_settings(wits_serializer* stream, const wits_pack_entry* entry,
                                     const wits_level_options* options, int* triangle_count);

wits_lattice_box wits_packed_tile_box(const wits_level* level, int tile);

void wits_write_tile_blocks(wits_serializer* stream, wits_pack_blocks* blocks, const wits_level* level);

/// What a tile's block holds. Empty when zeroed.
typedef struct wits_tile_block {
    WITS_ARRAY(int) numbers; // Of its triangles in the whole level, rising. There is at least one.
    WITS_ARRAY(wits_vec3) corners;
    WITS_ARRAY(float) rims;
} wits_tile_block;

/// Replaces what `block` holds, and appends the baked tiles to `ready`. All has the level's allocator.
wits_status wits_read_tile_block(const wits_pack* pack, const wits_pack_entry* entry, int number,
                                 const wits_level* level, wits_tile_block* block, wits_ready_tiles* ready,
                                 wits_error* error);

void wits_tile_block_release(wits_tile_block* block, const wits_allocator* allocator);

/// The corners of a baked level are no farther than this from 0.
#define WITS_FARTHEST_PACKED 4e9f

void wits_serialize_corners(wits_serializer* stream, wits_vec3* corners, int count);

void wits_serialize_bounds(wits_serializer* stream, wits_aabb* bounds);

/// Checks that corners lie within bounds, seen from above.
void wits_require_within(wits_serializer* stream, const wits_vec3* corners, int count, wits_aabb bounds);

/// As wits_level_begin_baked, for what has been read. NULL if the stream has an error, or gets one.
wits_level* wits_begin_packed_level(wits_serializer* stream, const wits_bake_options* bake, wits_aabb bounds,
                                    const wits_level_options* options);
