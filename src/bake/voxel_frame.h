// The voxel grid that one radius is baked in: its cell size, its dimensions, and conversions to and from the level's
// units.
#pragma once

#include "bake/triangles/source.h"
#include "bake/voxels.h"

typedef struct wits_voxel_frame {
    wits_vec3 origin;
    double cell, cell_height;
    wits_voxel_settings settings;
} wits_voxel_frame;

/// Refuses a frame that would take too much memory or time to fill.
wits_status wits_voxel_frame_choose(wits_voxel_frame* frame, const wits_bake_source* source, float radius,
                                    wits_error* error);

wits_vec3 wits_to_voxels(const wits_voxel_frame* frame, wits_vec3 point);
wits_vec3 wits_from_voxels(const wits_voxel_frame* frame, double x, double y, double z);
