// Makes a mesh of base patches from a plan.
#pragma once

#include "nav/build/tile_build.h"

/// It has no fixtures yet. Its polygons and edges are numbered the same whatever the rules. NULL if there is no memory.
wits_mesh* wits_mesh_build(const wits_eroded_outline* eroded, const wits_area_rules* rules,
                           wits_tile_builder* tile_builder);

/// The same with no rules, for a mesh that no level keeps, and so never gets any fixture.
wits_mesh* wits_mesh_build_plain(const wits_eroded_outline* eroded);

/// Takes NULL, and a mesh that is partly built.
void wits_mesh_destroy(wits_mesh* mesh);
