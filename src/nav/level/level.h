// A level: closed outlines on the lattice, or triangles to bake them from, and its fixtures. Each mesh is derived from
// those alone, whatever the history of changes.
#pragma once

#include <wits/bake.h>
#include <wits/nav.h>

#include "bake/geometry.h"
#include "base/warnings.h"
#include "nav/build/tile_build.h"
#include "nav/level/covers.h"
#include "nav/level/fixtures.h"
#include "nav/level/import.h"
#include "nav/occlusion.h"
#include "nav/save/authored.h"
#include "nav/update/overlay_build.h"

/// For a level that wits_pack_stream fills.
typedef struct wits_streaming {
    bool is_on;          // False if its entry has no parts.
    uint64_t entry;      // The digest of its entry in the pack.
    float widest_radius; // A tile comes with the triangles that it needs for a radius up to this.
} wits_streaming;

struct wits_level {
    wits_allocator allocator;
    wits_outlines outlines;
    wits_wall_index walls;
    wits_covers covers;
    wits_geometry geometry; // This and the next four are for a baked level.
    wits_bake_options bake_options;
    int tile_side;        // In lattice steps, for every radius.
    bool may_be_empty;    // Its floor may come later, in regions.
    bool has_stale_tiles; // Regions have changed, and the meshes have not followed yet.
    wits_streaming streaming;
    wits_lattice_box box;
    float step;          // Of the lattice, in the game's unit.
    float cell_size;     // Of a grid, or 0.
    float patch_size;    // The side of a tile (see nav/mesh.h), or WITS_AUTO.
    float height;        // Of a flat level's floor.
    uint64_t digest;     // A cache for wits_level_digest, which only a flat level needs.
    uint64_t edit_count; // The highest that any of its meshes has had.
    wits_fixtures fixtures;
    wits_authored_fixtures authored;
    wits_warnings warnings;
    wits_tile_builder tile_builder;
    wits_overlay_builder overlay_builder;
    WITS_ARRAY(wits_eroded_outline*) eroded_outlines;
    WITS_ARRAY(wits_mesh*) meshes;
    WITS_ARRAY(wits_area_rules*) rule_sets; // Each that a mesh has had. The game may hold on to them.
};

/// A level with no floor yet, on a lattice of this step. NULL if there is no memory.
wits_level* wits_level_begin(const wits_level_options* options, float step, wits_error* error);

/// The same on the finest lattice that holds a box, which becomes the level's. NULL too if that lattice is too coarse.
wits_level* wits_level_begin_within(wits_vec2 low, wits_vec2 high, const wits_level_options* options,
                                    wits_error* error);

/// Whether any of the options' walls has a cover.
bool wits_has_wall_covers(const wits_level_options* options);

/// Adds the options' walls to a flat level, which has its `covers.opaque` if any wall or cell has a cover.
/// If that fails, or `has_room` is false already, it destroys the level and
/// returns NULL.
wits_level* wits_level_finish(wits_level* level, bool has_room, const wits_level_options* options, wits_error* error);

/// Fails if the level is so far from the origin that its lattice is too coarse for a radius.
wits_status wits_require_precision(const wits_level* level, float radius, wits_error* error);

/// The eroded outline for a radius, made on the first call.
wits_eroded_outline* wits_level_eroded_outline(wits_level* level, float radius, wits_error* error);

/// Fills `ours` from a caller's rules, which may be NULL, and checks them.
wits_status wits_area_rules_take(wits_area_rules* ours, const wits_area_rules* theirs, wits_error* error);

/// A hash of the level's shape alone: a flat level's outlines, or a baked level's triangles and settings.
uint64_t wits_level_digest(wits_level* level);

/// Whether a save of format 1 would have this digest for a baked level. It covers only the bounds and the headroom.
bool wits_level_had_format_1_digest(const wits_level* level, uint64_t digest);

/// A hash of the level's shape and fixtures: the same on every machine, whichever meshes have been made.
uint64_t wits_level_hash(const wits_level* level);
