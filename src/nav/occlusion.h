// Casts segments at a level in three dimensions, whatever its meshes. Each call returns the fraction of the segment at
// which it first meets something, or INFINITY if it is clear. The ends are finite. Any number of threads may cast while
// nothing changes the level.
//
// A triangle stops a segment from either side. A wall of a flat level, or an obstacle, stops only one that enters it.
#pragma once

#include <wits/level.h>

#include "geom/bvh.h"
#include "geom/outlines.h"
#include "nav/jumps/arc.h"

/// The edges of a flat level's outlines, indexed for casts. Empty when zeroed.
typedef struct wits_wall_index {
    WITS_ARRAY(wits_segment) edges;
    wits_bvh bvh;
} wits_wall_index;

/// False if there is no memory, and it must still be released.
bool wits_wall_index_build(wits_wall_index* walls, const wits_allocator* allocator, const wits_outlines* outlines,
                           float step);

/// Call it once a flat level has all its outlines. False if there is no memory.
bool wits_level_index_walls(wits_level* level);

void wits_wall_index_release(wits_wall_index* walls, const wits_allocator* allocator);

/// What is built into the level: a baked level's triangles, or a flat level's walls, which are as tall as the sky. The
/// floor of a flat level stops nothing.
double wits_static_raycast(const wits_level* level, wits_vec3 from, wits_vec3 to);

/// A ray of sight or a shot, and what has stopped it.
typedef struct wits_ray {
    wits_vec3 from, to;
    wits_ray_kind kind;
    bool takes_any; // Any hit will do, and need not be the first.
    double fraction;
    int slot;          // Of the obstacle, or -1.
    int corner_count;  // Of `face`. It is 0 for the top or the bottom of a prism.
    wits_vec3 face[4]; // A convex part of what it hit, which stops every such ray from the same start.
} wits_ray;

static inline wits_vec3 wits_ray_point(const wits_ray* ray) {
    return wits_lift(wits_point_along(wits_ground(ray->from), wits_ground(ray->to), ray->fraction),
                     (float)(ray->from.y + ((double)ray->to.y - ray->from.y) * ray->fraction));
}

/// Casts at all that stops the ray's kind, as wits_level_cast does, and fills in the rest of it. False if it is clear.
bool wits_level_trace(const wits_level* level, wits_ray* ray);

/// The same for the obstacles alone. The ray's `fraction` is that of an earlier hit, or INFINITY.
bool wits_obstacles_trace(const wits_level* level, wits_ray* ray);

/// The obstacles alone, for a segment along a floor. It is stopped by each obstacle that affects a floor at its height.
double wits_obstacle_floor_cast(const wits_level* level, wits_vec3 from, wits_vec3 to);

/// Whether a body that follows an arc touches the side of an obstacle. The body stays within `box`.
bool wits_is_arc_obstructed(const wits_level* level, float radius, const wits_link_arc* arc, wits_lattice_box box);
