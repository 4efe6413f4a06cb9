// A C interface to Recast. Everything here is measured in voxels, from the low corner of the level.
#pragma once

#include <wits/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Recast numbers the corners of its polygons in 16 bits, and counts a corner once for each region that has it.
#define WITS_MAX_VOXEL_CORNERS 65533

/// A span is a run of solid voxels in one column. This many keep a bake well within a gigabyte.
#define WITS_MAX_VOXEL_SPANS 12000000

/// How far the edge of a polygon may stray from the voxels that it stands for.
#define WITS_VOXEL_EDGE_ERROR 1.3f

#define WITS_VOXEL_POLYGON_CORNERS 6

typedef struct wits_voxels wits_voxels;

typedef struct wits_voxel_settings {
    int columns, rows, layers;
    int height, climb, radius;
} wits_voxel_settings;

typedef enum wits_voxel_result {
    WITS_VOXELS_OK,
    WITS_VOXELS_NO_MEMORY,
    WITS_VOXELS_TOO_MANY_SPANS,
    WITS_VOXELS_TOO_MANY_FLOORS, // In one column.
    WITS_VOXELS_TOO_MANY_CORNERS,
    WITS_VOXELS_TOO_WINDING, // The outline of one region is too long.
    WITS_VOXELS_ALL_COVERED, // Each floor lies under something that is not one.
    WITS_VOXELS_NO_HEADROOM,
    WITS_VOXELS_ALL_LEDGES, // Each floor is at a drop, or rises by more than the climb across two cells.
    WITS_VOXELS_TOO_NARROW,
} wits_voxel_result;

/// NULL if there is no memory.
wits_voxels* wits_voxels_create(const wits_voxel_settings* settings);
void wits_voxels_destroy(wits_voxels* voxels);

wits_voxel_result wits_voxels_add(wits_voxels* voxels, const wits_vec3* corners, bool is_floor);

/// Finds where the agent can stand, and covers that with convex polygons. Call it once, after the last triangle.
wits_voxel_result wits_voxels_trace(wits_voxels* voxels);

typedef struct wits_voxel_polygon {
    int region; // A part of the floor that does not pass over itself.
    int corner_count;
    int corners[WITS_VOXEL_POLYGON_CORNERS]; // Among the vertices, anticlockwise from above.
} wits_voxel_polygon;

int wits_voxels_vertex_count(const wits_voxels* voxels);
int wits_voxels_polygon_count(const wits_voxels* voxels);
wits_vec3 wits_voxels_vertex(const wits_voxels* voxels, int index);
wits_voxel_polygon wits_voxels_polygon(const wits_voxels* voxels, int index);

/// The top of a region's voxel in a column, which is never under the real floor. -1 if it has none there.
int wits_voxels_top(const wits_voxels* voxels, int region, int column, int row);

/// The lowest and the highest of a region's voxel tops.
void wits_voxels_tops(const wits_voxels* voxels, int region, int* lowest, int* highest);

#ifdef __cplusplus
}
#endif
