// The steps that make a baked level, for packs, which hold triangles that have been checked already.
#pragma once

#include <wits/bake.h>

#include "bake/geometry.h"

/// A level with no triangles. Its lattice follows from the bounds. `tile_side` is in lattice steps, or 0 to follow from
/// the options. The bake options are whole and have been checked.
wits_level* wits_level_begin_baked(const wits_bake_options* bake, wits_aabb bounds, int tile_side,
                                   const wits_level_options* options, wits_error* error);

/// Adds, replaces or removes some regions, within the bounds, and brings the meshes up to date. It copies their
/// corners. Each is exchanged for the region that it replaces, unless this fails. Either way, the caller then releases
/// them.
wits_status wits_level_put_regions(wits_level* level, wits_loose_region* regions, int count, wits_error* error);

/// The same for one region, whose triangles are not indexed yet.
wits_status wits_level_put_triangles(wits_level* level, int number, const wits_vec3* corners, int triangle_count,
                                     wits_error* error);
