// Measures one polygon, and rounds points so that they are exactly inside it.
#include "nav/polygon.h"

wits_lattice_box wits_polygon_box(const wits_mesh* mesh, int polygon) {
    const wits_edge* edges = &mesh->edges.items[mesh->polygons.items[polygon].first_edge];
    wits_vec2 low = edges[0].start;
    wits_vec2 high = low;
    for (int i = 1; i < mesh->polygons.items[polygon].edge_count; i++) {
        low = (wits_vec2){wits_minf(low.x, edges[i].start.x), wits_minf(low.z, edges[i].start.z)};
        high = (wits_vec2){wits_maxf(high.x, edges[i].start.x), wits_maxf(high.z, edges[i].start.z)};
    }
    return (wits_lattice_box){wits_to_lattice(low, mesh->step), wits_to_lattice(high, mesh->step)};
}

// By separating axes: those of the box, and each edge against the box's corner that is farthest inside it.
bool wits_polygon_touches_box(const wits_mesh* mesh, int polygon, wits_lattice_box box) {
    const wits_edge* edges = &mesh->edges.items[mesh->polygons.items[polygon].first_edge];
    int count = mesh->polygons.items[polygon].edge_count;
    wits_vec2 low = wits_from_lattice(box.low, mesh->step);
    wits_vec2 high = wits_from_lattice(box.high, mesh->step);
    for (int from = count - 1, to = 0; to < count; from = to++) {
        wits_vec2 corner = {edges[to].start.z < edges[from].start.z ? high.x : low.x,
                            edges[to].start.x > edges[from].start.x ? high.z : low.z};
        if (wits_side(edges[from].start, edges[to].start, corner) < 0) {
            return false;
        }
    }
    return wits_lattice_boxes_touch(wits_polygon_box(mesh, polygon), box);
}

double wits_polygon_area(const wits_mesh* mesh, int polygon) {
    const wits_edge* edges = &mesh->edges.items[mesh->polygons.items[polygon].first_edge];
    double twice = 0;
    for (int i = 2; i < mesh->polygons.items[polygon].edge_count; i++) {
        twice += wits_side(edges[0].start, edges[i - 1].start, edges[i].start);
    }
    return twice / 2;
}

wits_vec2 wits_polygon_middle(const wits_mesh* mesh, int polygon) {
    const wits_edge* edges = &mesh->edges.items[mesh->polygons.items[polygon].first_edge];
    wits_vec2 middle = edges[0].start;
    for (int i = 1; i < mesh->polygons.items[polygon].edge_count; i++) {
        middle = wits_point_along(middle, edges[i].start, 1.0 / (i + 1));
    }
    return middle;
}

wits_closest wits_polygon_closest(const wits_mesh* mesh, int polygon, wits_vec2 point) {
    wits_polygon shape = mesh->polygons.items[polygon];
    wits_closest best = {polygon, -1, 0, 0};
    int end = shape.first_edge + shape.edge_count;
    for (int edge = end - 1, after = shape.first_edge; after < end; edge = after++) {
        wits_offset along = wits_offset_to(mesh->edges.items[edge].start, mesh->edges.items[after].start);
        wits_offset to_point = wits_offset_to(mesh->edges.items[edge].start, point);
        if (wits_offset_cross(along, to_point) >= 0) {
            continue;
        }
        double fraction = wits_offset_dot(along, to_point) / wits_offset_dot(along, along);
        fraction = fraction < 0 ? 0 : fraction > 1 ? 1 : fraction;
        wits_offset gap = {to_point.x - along.x * fraction, to_point.z - along.z * fraction};
        double distance_squared = wits_offset_dot(gap, gap);
        if (best.edge < 0 || distance_squared < best.distance_squared) {
            best = (wits_closest){polygon, fraction < 1 ? edge : after, fraction < 1 ? fraction : 0, distance_squared};
        }
    }
    return best;
}

wits_location wits_closest_location(const wits_mesh* mesh, wits_closest nearest, wits_vec2 point) {
    return nearest.edge < 0 ? wits_location_in(mesh, nearest.polygon, point)
                            : wits_location_on_edge(mesh, nearest.polygon, nearest.edge, nearest.fraction);
}

// Moves a point towards the polygon's middle in steps that double. A sliver may hold no float but its vertices.
static wits_vec2 pull_inside(const wits_mesh* mesh, int polygon, wits_vec2 point, wits_vec2 vertex) {
    wits_vec2 middle = wits_polygon_middle(mesh, polygon);
    for (int halvings = 24; halvings >= 0; halvings--) {
        wits_vec2 pulled = wits_point_along(point, middle, 1.0 / (1 << halvings));
        if (wits_polygon_holds(mesh, polygon, pulled)) {
            return pulled;
        }
    }
    return vertex;
}

wits_location wits_location_on_edge(const wits_mesh* mesh, int polygon, int edge, double fraction) {
    wits_vec2 from = mesh->edges.items[edge].start;
    wits_vec2 to = wits_edge_end(mesh, polygon, edge);
    wits_vec2 point = wits_point_along(from, to, fraction);
    if (wits_side(from, to, point) < 0) {
        // A float or two towards the floor, on each axis.
        float nudge = 0x1p-23f * wits_maxf(wits_maxf(fabsf(point.x), fabsf(point.z)), mesh->step);
        point = wits_add(point, (wits_vec2){to.z > from.z ? -nudge : nudge, to.x > from.x ? nudge : -nudge});
    }
    if (!wits_polygon_holds(mesh, polygon, point)) {
        point = pull_inside(mesh, polygon, point, fraction < 0.5 ? from : to);
    }
    return wits_location_in(mesh, polygon, point);
}
