// Builds the detail mesh: fits the polygons that Recast traced from voxels to the source triangles, so that feet are on
// the floor.
//
// The voxels only say which floor a polygon belongs to. The polygon is cut along the edges of that floor's triangles
// until each piece lies in one plane, so a stair keeps its steps and a flat floor is not cut at all.
#pragma once

#include "bake/voxel_frame.h"
#include "nav/level/surface.h"

/// Fills the lists of an empty surface. False if there is no memory.
bool wits_build_height_detail(const wits_bake_source* source, const wits_voxel_frame* frame, const wits_voxels* voxels,
                              const wits_allocator* allocator, wits_surface* surface);
