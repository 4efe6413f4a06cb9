// Builds a navmesh's base patches from an eroded outline.
#pragma once

#include "nav/build/tile_build.h"

/// The mesh has no fixtures yet. Its polygons and edges are numbered the same whatever the rules. NULL if there is no
/// memory.
wits_mesh* wits_mesh_build(const wits_eroded_outline* eroded, const wits_area_rules* rules,
                           wits_tile_builder* tile_builder);

/// The same with no drops or jumps, and with floor only in the tiles that `is_chosen` marks, or in all if it is NULL.
wits_mesh* wits_mesh_build_tiles(const wits_eroded_outline* eroded, const wits_area_rules* rules, const bool* is_chosen,
                                 wits_tile_builder* tile_builder);

/// A whole mesh with default rules, which no level keeps, and that so never gets a fixture.
wits_mesh* wits_mesh_build_plain(const wits_eroded_outline* eroded);

/// Builds and stores one tile's patch, with no fixtures. After a failure, `patch` must still be dropped.
bool wits_build_base_patch(wits_mesh* mesh, wits_tile_builder* tile_builder, int tile, wits_patch* patch);

/// Takes NULL, and a mesh that is partly built.
void wits_mesh_destroy(wits_mesh* mesh);
