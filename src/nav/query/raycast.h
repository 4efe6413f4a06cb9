// Raycasts on a navmesh: moving across it in a straight line, and sliding along its walls.
#pragma once

#include "nav/mesh.h"

/// The result of a raycast: how far a straight line gets.
typedef struct wits_trace {
    int polygon;       // The last one that it is in.
    int edge;          // Where a wall stops it, or -1 if that polygon holds the target.
    double fraction;   // How far along that edge.
    int polygon_count; // That it went through.
} wits_trace;

/// Like wits_mesh_walk, without computing the point where the line ends. `target` is finite.
wits_trace wits_mesh_trace(const wits_mesh* mesh, wits_location from, wits_vec2 target);

/// Whether a straight line is clear, and ends on the floor of `to`, whose polygon is not read.
static inline bool wits_trace_reaches(const wits_mesh* mesh, wits_trace trace, wits_location to) {
    return trace.edge < 0 && wits_is_same_floor(mesh, mesh->polygons.items[trace.polygon].layer, to.layer, to.point);
}

static inline bool wits_mesh_sees(const wits_mesh* mesh, wits_location from, wits_location to) {
    return wits_trace_reaches(mesh, wits_mesh_trace(mesh, from, to.point), to);
}

/// A raycast, taken one polygon at a time.
///
///     for (wits_trace_step s = wits_trace_step_from(from, target); wits_trace_step_next(mesh, &s);)
typedef struct wits_trace_step {
    wits_vec2 start, target;
    wits_trace trace;
    double begin, end; // The fractions of the line between which it is in the trace's polygon.
} wits_trace_step;

static inline wits_trace_step wits_trace_step_from(wits_location from, wits_vec2 target) {
    return (wits_trace_step){from.point, target, .trace.polygon = from.polygon};
}

/// False after the last polygon, and the trace then says how the line ended.
bool wits_trace_step_next(const wits_mesh* mesh, wits_trace_step* trace_step);

/// A raycast, taken one layer at a time.
typedef struct wits_layer_run {
    wits_vec2 start, target;
    wits_trace trace; // Its polygon is the last of the run.
    int next;         // The polygon after that, or WITS_NO_POLYGON.
    int layer;
    double end; // The fraction of the line at which the run ends.
} wits_layer_run;

static inline wits_layer_run wits_layer_run_from(wits_location from, wits_vec2 target) {
    return (wits_layer_run){from.point, target, .next = from.polygon, .layer = from.layer, .end = 1};
}

/// There must be a `next` polygon. The last run goes on to the target, even if a wall is in the way.
void wits_layer_run_next(const wits_mesh* mesh, wits_layer_run* run);

/// What a straight line costs, or INFINITY if it is not clear. `end` is where it gets to.
double wits_mesh_cost_between(const wits_mesh* mesh, wits_location from, wits_location to, wits_location* end);

/// Walks straight to `target`, and returns whether it got there. A line that only touches a corner or runs along a wall
/// is clear. `end`, which may be NULL, is the target or where a wall is met. A target that is not finite ends at once.
bool wits_mesh_walk(const wits_mesh* mesh, wits_location from, wits_vec2 target, wits_location* end);

/// Walks straight to `target`, and slides along any wall in the way for as long as that gets nearer.
wits_location wits_mesh_slide_to(const wits_mesh* mesh, wits_location from, wits_vec2 target);

/// Moves by `displacement`, or by as much of it as the walls allow. Never leaves the mesh.
static inline wits_location wits_mesh_slide(const wits_mesh* mesh, wits_location from, wits_vec2 displacement) {
    wits_vec2 target = wits_add(from.point, displacement);
    return wits_polygon_holds(mesh, from.polygon, target) ? (wits_location){from.polygon, target, from.layer}
                                                          : wits_mesh_slide_to(mesh, from, target);
}
