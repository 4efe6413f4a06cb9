// Moving across a mesh in a straight line, and sliding along its walls.
#pragma once

#include "nav/mesh.h"

/// How far a straight line gets.
typedef struct wits_trace {
    int polygon;       // The last one that it is in.
    int edge;          // Where a wall stops it, or -1 if that polygon holds the target.
    double share;      // How far along that edge.
    int polygon_count; // That it went through.
} wits_trace;

/// What wits_mesh_walk does, short of working out the point where it ends. `target` is finite.
wits_trace wits_mesh_trace(const wits_mesh* mesh, wits_location from, wits_vec2 target);

/// Walks straight to `target`, and returns whether it got there. A line that only touches a corner or runs along a wall
/// is clear. `end`, which may be NULL, is the target or where a wall is met. A target that is not finite ends at once.
bool wits_mesh_walk(const wits_mesh* mesh, wits_location from, wits_vec2 target, wits_location* end);

/// Walks straight to `target`, and from any wall in the way goes on for as long as that brings it nearer.
wits_location wits_mesh_slide_to(const wits_mesh* mesh, wits_location from, wits_vec2 target);

/// Moves by `displacement`, or by as much of it as the walls allow. Never leaves the mesh.
static inline wits_location wits_mesh_slide(const wits_mesh* mesh, wits_location from, wits_vec2 displacement) {
    wits_vec2 target = wits_add(from.point, displacement);
    return wits_polygon_holds(mesh, from.polygon, target) ? (wits_location){from.polygon, target}
                                                          : wits_mesh_slide_to(mesh, from, target);
}
