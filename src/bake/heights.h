// Lays the polygons that were traced from voxels onto the triangles that those came from, so that feet are on the
// floor.
//
// The voxels only say which floor a polygon belongs to. It is cut along the edges of that floor's triangles until each
// piece lies in one plane, so a stair keeps its steps and a level floor is not cut at all.
#pragma once

#include "bake/voxel_frame.h"
#include "nav/level/surface.h"

/// Fills the lists of an empty surface. False if there is no memory.
bool wits_build_height_detail(const wits_bake_source* source, const wits_voxel_frame* frame, const wits_voxels* voxels,
                              const wits_allocator* allocator, wits_surface* surface);
