// Walks a line from polygon to polygon.
//
// Every test here is against the line from the start to the target, never a rounded point along it, so each is exact.
#include "nav/query/raycast.h"

#include "base/invariant.h"
#include "nav/polygon.h"
#include "nav/vertex_fan.h"

// Finds the edge by which the line leaves the trace's polygon. At a vertex, that is the edge that starts there.
static void find_exit_edge(const wits_mesh* mesh, wits_vec2 start, wits_vec2 target, wits_trace* trace) {
    wits_polygon shape = mesh->polygons.items[trace->polygon];
    const wits_edge* edges = mesh->edges.items;
    int end = shape.first_edge + shape.edge_count;
    double before = wits_side(start, target, edges[end - 1].start);
    trace->edge = -1;
    for (int edge = end - 1, next = shape.first_edge; next < end; edge = next++) {
        double after = wits_side(start, target, edges[next].start);
        if (before <= 0 && after >= 0 && wits_side(edges[edge].start, edges[next].start, target) < 0) {
            trace->edge = after == 0 ? next : edge;
            trace->fraction = after == 0 ? 0 : before / (before - after);
            return;
        }
        before = after;
    }
}

// The polygon that a line enters when it continues from the start of an edge, or WITS_NO_POLYGON if it enters a wall.
static int polygon_past_vertex(const wits_mesh* mesh, int polygon, int edge, wits_vec2 target) {
    wits_vec2 vertex = mesh->edges.items[edge].start;
    wits_fan fan = wits_fan_at(mesh, polygon, edge);
    for (; fan.polygon != WITS_NO_POLYGON; wits_fan_turn(mesh, &fan)) {
        wits_vec2 before = mesh->edges.items[wits_edge_before(mesh, fan.polygon, fan.edge)].start;
        if (wits_side(before, vertex, target) >= 0 &&
            wits_side(vertex, wits_edge_end(mesh, fan.polygon, fan.edge), target) >= 0) {
            break;
        }
    }
    return fan.polygon;
}

// The polygon after the trace's, or WITS_NO_POLYGON.
static int polygon_beyond(const wits_mesh* mesh, const wits_trace* trace, wits_vec2 target) {
    // A line is in no polygon twice, so the count only stops a line whose ends differ too much in size to subtract.
    if (trace->edge < 0 || trace->polygon_count > mesh->polygon_spans.end) {
        return WITS_NO_POLYGON;
    }
    return trace->fraction == 0 ? polygon_past_vertex(mesh, trace->polygon, trace->edge, target)
                                : mesh->edges.items[trace->edge].neighbour;
}

wits_trace wits_mesh_trace(const wits_mesh* mesh, wits_location from, wits_vec2 target) {
    WITS_ASSERT(from.polygon != WITS_NO_POLYGON);
    for (wits_trace trace = {.polygon = from.polygon, .polygon_count = 1};; trace.polygon_count++) {
        find_exit_edge(mesh, from.point, target, &trace);
        int next = polygon_beyond(mesh, &trace, target);
        if (next == WITS_NO_POLYGON) {
            return trace;
        }
        trace.polygon = next;
    }
}

// The fraction of the line at which it leaves the trace's polygon by an edge.
static double fraction_at_exit(const wits_mesh* mesh, wits_vec2 start, wits_vec2 target, const wits_trace* trace) {
    wits_vec2 exit = wits_point_along(mesh->edges.items[trace->edge].start,
                                      wits_edge_end(mesh, trace->polygon, trace->edge), trace->fraction);
    return wits_nearest_fraction(start, target, exit);
}

void wits_layer_run_next(const wits_mesh* mesh, wits_layer_run* run) {
    run->layer = mesh->polygons.items[run->next].layer;
    do {
        run->trace.polygon = run->next;
        run->trace.polygon_count++;
        find_exit_edge(mesh, run->start, run->target, &run->trace);
        run->next = polygon_beyond(mesh, &run->trace, run->target);
    } while (run->next != WITS_NO_POLYGON && mesh->polygons.items[run->next].layer == run->layer);
    run->end = run->next == WITS_NO_POLYGON ? 1 : fraction_at_exit(mesh, run->start, run->target, &run->trace);
}

bool wits_trace_step_next(const wits_mesh* mesh, wits_trace_step* trace_step) {
    wits_trace* trace = &trace_step->trace;
    int next = trace->polygon_count ? polygon_beyond(mesh, trace, trace_step->target) : trace->polygon;
    if (next == WITS_NO_POLYGON) {
        return false;
    }
    trace->polygon = next;
    trace->polygon_count++;
    find_exit_edge(mesh, trace_step->start, trace_step->target, trace);
    trace_step->begin = trace_step->end;
    trace_step->end =
        trace->edge < 0 ? 1
                        : fmax(fraction_at_exit(mesh, trace_step->start, trace_step->target, trace), trace_step->begin);
    return true;
}

double wits_mesh_cost_between(const wits_mesh* mesh, wits_location from, wits_location to, wits_location* end) {
    double unit_cost = 0;
    wits_trace_step trace_step = wits_trace_step_from(from, to.point);
    while (wits_trace_step_next(mesh, &trace_step)) {
        unit_cost += (trace_step.end - trace_step.begin) * mesh->polygons.items[trace_step.trace.polygon].unit_cost;
    }
    *end = wits_location_in(mesh, trace_step.trace.polygon, to.point);
    return wits_trace_reaches(mesh, trace_step.trace, to) ? unit_cost * wits_exact_distance(from.point, to.point)
                                                          : INFINITY;
}

bool wits_mesh_walk(const wits_mesh* mesh, wits_location from, wits_vec2 target, wits_location* end) {
    bool is_finite = isfinite(target.x) && isfinite(target.z);
    wits_vec2 aim = is_finite ? target : from.point;
    wits_trace trace = wits_mesh_trace(mesh, from, aim);
    if (end) {
        *end = trace.edge < 0 ? wits_location_in(mesh, trace.polygon, aim)
                              : wits_location_on_edge(mesh, trace.polygon, trace.edge, trace.fraction);
    }
    return is_finite && trace.edge < 0;
}

// The nearest place to the target in the polygons that touch `here`.
static wits_closest nearest_in_neighbours(const wits_mesh* mesh, wits_closest here, wits_vec2 target) {
    if (here.fraction > 0) {
        int beyond = mesh->edges.items[here.edge].neighbour;
        return beyond == WITS_NO_POLYGON ? here : wits_polygon_closest(mesh, beyond, target);
    }
    wits_closest best = here;
    for (wits_fan fan = wits_fan_at(mesh, here.polygon, here.edge); fan.polygon != WITS_NO_POLYGON;
         wits_fan_turn(mesh, &fan)) {
        wits_closest nearest = wits_polygon_closest(mesh, fan.polygon, target);
        best = nearest.distance_squared < best.distance_squared ? nearest : best;
    }
    return best;
}

wits_location wits_mesh_slide_to(const wits_mesh* mesh, wits_location from, wits_vec2 target) {
    if (!isfinite(target.x) || !isfinite(target.z)) {
        return from;
    }
    wits_trace trace = wits_mesh_trace(mesh, from, target);
    if (trace.edge < 0) {
        return wits_location_in(mesh, trace.polygon, target);
    }
    wits_closest here = wits_polygon_closest(mesh, trace.polygon, target);
    while (here.edge >= 0) {
        wits_closest next = nearest_in_neighbours(mesh, here, target);
        if (next.distance_squared >= here.distance_squared) {
            break;
        }
        here = next;
    }
    return wits_closest_location(mesh, here, target);
}
