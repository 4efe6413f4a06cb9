// Clips a polygon to one of its cells, and bounds the distances from a corner to the cell.
#include "nav/hub_labels/cell.h"

#include "geom/clip.h"

#include <string.h>

enum {
    // A cell whose arc measures this near to half a turn may really span all of it.
    WIDEST_ARC = 32000
};

static wits_offset offset_between(wits_offset from, wits_offset to) {
    return (wits_offset){to.x - from.x, to.z - from.z};
}

static wits_offset offset_along(wits_offset from, wits_offset direction, double times) {
    return (wits_offset){from.x + direction.x * times, from.z + direction.z * times};
}

// Keeps the points whose dot product with `normal` is at most `limit`.
static bool clip_outline(wits_cell_outline* cell, const wits_allocator* allocator, wits_offset normal, double limit) {
    int count = cell->points.count;
    if (!WITS_RESERVE(allocator, cell->spare, 2 * count + 1) || !WITS_RESERVE(allocator, cell->points, 2 * count + 1)) {
        return false;
    }
    const wits_offset* old = memcpy(cell->spare.items, cell->points.items, (size_t)count * sizeof(wits_offset));
    cell->points.count =
        wits_clip_flat(old, count, (wits_offset){-normal.x, -normal.z}, -limit, 0, cell->points.items, 2 * count + 1);
    return true;
}

// The outermost cells take whatever lies beyond them.
static bool clip_to_strip(wits_cell_outline* cell, const wits_allocator* allocator, wits_offset axis, double low,
                          double scale, int strip, int strip_count) {
    wits_offset back = {-axis.x, -axis.z};
    return (strip == 0 || clip_outline(cell, allocator, back, cell->margin - (low + strip / scale))) &&
           (strip == strip_count - 1 || clip_outline(cell, allocator, axis, low + (strip + 1) / scale + cell->margin));
}

bool wits_outline_cell(wits_cell_outline* cell, const wits_allocator* allocator, const wits_index* index, int polygon,
                       int number) {
    wits_polygon shape = index->mesh->polygons.items[polygon];
    if (!WITS_RESERVE(allocator, cell->points, shape.edge_count)) {
        return false;
    }
    cell->margin = index->mesh->step;
    cell->points.count = shape.edge_count;
    for (int i = 0; i < shape.edge_count; i++) {
        cell->points.items[i] = wits_offset_to((wits_vec2){0, 0}, index->mesh->edges.items[shape.first_edge + i].start);
    }
    wits_cell_grid grid = index->grids[polygon];
    return clip_to_strip(cell, allocator, (wits_offset){1, 0}, grid.low.x, grid.scale, number % grid.columns,
                         grid.columns) &&
           clip_to_strip(cell, allocator, (wits_offset){0, 1}, grid.low.z, grid.scale, number / grid.columns,
                         grid.rows);
}

void wits_cell_outline_release(wits_cell_outline* cell, const wits_allocator* allocator) {
    wits_release(allocator, cell->points.items);
    wits_release(allocator, cell->spare.items);
}

// `from` is not inside.
static double gap_to_outline(const wits_cell_outline* cell, wits_offset from) {
    double least = INFINITY;
    for (int a = cell->points.count - 1, b = 0; b < cell->points.count; a = b++) {
        wits_offset along = offset_between(cell->points.items[a], cell->points.items[b]);
        wits_offset to_from = offset_between(cell->points.items[a], from);
        double part = wits_offset_dot(along, to_from);
        double whole = wits_offset_dot(along, along);
        wits_offset gap = offset_along(to_from, along, part <= 0 ? 0 : part >= whole ? -1 : -part / whole);
        least = wits_offset_dot(gap, gap) < least ? wits_offset_dot(gap, gap) : least;
    }
    return sqrt(least);
}

// `from` is outside. False if the outline takes up too much of half a turn to tell.
static bool find_arc_of_outline(const wits_cell_outline* cell, wits_offset from, wits_arc* arc) {
    wits_bearing first = wits_bearing_of(offset_between(from, cell->points.items[0]));
    int right = 0;
    int left = 0;
    for (int i = 1; i < cell->points.count; i++) {
        int turn = (uint16_t)(wits_bearing_of(offset_between(from, cell->points.items[i])) - first + 32768) - 32768;
        right = wits_mini(right, turn);
        left = wits_maxi(left, turn);
    }
    *arc = (wits_arc){(wits_bearing)(first + right - 1), (uint16_t)(left - right + 2)};
    return left - right < WIDEST_ARC;
}

// The middle of the directions that round to a bearing.
static wits_offset direction_of(wits_bearing bearing) {
    double part = (bearing + 0.5) / 16384;
    double x = part < 2 ? 1 - part : part - 3;
    return (wits_offset){x, part < 2 ? 1 - fabs(x) : fabs(x) - 1};
}

// An upper bound on the walk to any point of the cell, through the midpoint of a ray's course across the cell.
static double longest_walk_by(const wits_cell_outline* cell, wits_offset from, wits_offset ray) {
    double sum = 0;
    int crossings = 0;
    for (int a = cell->points.count - 1, b = 0; b < cell->points.count; a = b++) {
        wits_offset to_a = offset_between(from, cell->points.items[a]);
        wits_offset to_b = offset_between(from, cell->points.items[b]);
        double before = wits_offset_cross(ray, to_a);
        double after = wits_offset_cross(ray, to_b);
        if ((before < 0) != (after < 0)) {
            sum += wits_offset_dot(ray, offset_along(to_a, offset_between(to_a, to_b), before / (before - after)));
            crossings++;
        }
    }
    if (crossings != 2 || sum <= 0) {
        return INFINITY;
    }
    double times = sum / 2 / wits_offset_dot(ray, ray);
    wits_offset middle = offset_along(from, ray, times);
    double most = 0;
    for (int i = 0; i < cell->points.count; i++) {
        wits_offset rest = offset_between(middle, cell->points.items[i]);
        most = wits_offset_dot(rest, rest) > most ? wits_offset_dot(rest, rest) : most;
    }
    return times * wits_offset_length(ray) + sqrt(most) + cell->margin;
}

bool wits_see_cell(const wits_cell_outline* cell, wits_vec2 from, wits_arc arc, wits_cell_sight* sight) {
    wits_offset eye = {from.x, from.z};
    double gap = gap_to_outline(cell, eye) - cell->margin;
    wits_arc taken;
    if (gap > 0 && find_arc_of_outline(cell, eye, &taken)) {
        if (!wits_arcs_touch(arc, taken)) {
            return false;
        }
        arc = wits_arc_within(arc, taken);
    }
    *sight = (wits_cell_sight){arc, gap > 0 ? gap : 0, INFINITY};
    if (arc.span >= 2) {
        sight->most = longest_walk_by(cell, eye, direction_of((wits_bearing)(arc.first + arc.span / 2)));
    }
    return true;
}
