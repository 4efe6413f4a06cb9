// Erosion by winding numbers. The loops made here are the outlines, minus a rectangle along each edge and a wedge at
// each corner that juts out. Each of those subtracts one from the winding number of what it covers, so overlaps of any
// kind need no special care.
#include "geom/erode.h"

// A wedge is a polygon drawn round its arc, whose sides turn by at most 45 degrees. Its vertices are then at most
// 1 / cos(22.5) = 1.083 radii out. This is a little under cos(45), so that a right angle takes two vertices, not four.
#define WEDGE_LEAST_COSINE 0.7071

typedef struct eroder {
    const wits_allocator* allocator;
    wits_boundary_edges* boundaries;
    wits_boundary_edge style;
    double radius;
} eroder;

// Until its loop is closed, a boundary edge has only its start.
static bool add_eroded_point(const eroder* self, wits_lattice_point corner, wits_offset radii) {
    wits_lattice_point point = {corner.x + (int32_t)round(radii.x * self->radius),
                                corner.z + (int32_t)round(radii.z * self->radius)};
    wits_boundary_edge boundary = self->style;
    boundary.segment.from = point;
    return WITS_PUSH(self->allocator, *self->boundaries, boundary);
}

// Where the lines that are one radius out along two unit normals meet.
static wits_offset mitre_of(wits_offset before, wits_offset after) {
    double scale = 1 / (1 + wits_offset_dot(before, after));
    return (wits_offset){(before.x + after.x) * scale, (before.z + after.z) * scale};
}

static wits_offset left_normal_of(wits_offset along) {
    double length = wits_offset_length(along);
    return (wits_offset){-along.z / length, along.x / length};
}

// Sweeps clockwise from one normal to the other. It halves the angle at most twice.
static bool add_wedge(const eroder* self, wits_lattice_point corner, wits_offset before, wits_offset after) {
    if (wits_offset_dot(before, after) >= WEDGE_LEAST_COSINE) {
        return add_eroded_point(self, corner, mitre_of(before, after));
    }
    wits_offset middle = left_normal_of((wits_offset){after.x - before.x, after.z - before.z});
    return add_wedge(self, corner, before, middle) && add_wedge(self, corner, middle, after);
}

static bool erode_corner(const eroder* self, wits_lattice_point previous, wits_lattice_point corner,
                         wits_lattice_point next) {
    wits_offset in = {corner.x - previous.x, corner.z - previous.z};
    wits_offset out = {next.x - corner.x, next.z - corner.z};
    wits_offset before = left_normal_of(in);
    wits_offset after = left_normal_of(out);
    if (wits_lattice_side(previous, corner, next) <= 0) {
        return add_wedge(self, corner, before, after);
    }
    // In a concave corner two rectangles overlap. If the overlap takes at most half of each, no other corner relies on
    // the same part. It can then be left out, which removes most of the crossings of a usual level.
    double sine = wits_offset_cross(before, after);
    double cosine = wits_offset_dot(before, after);
    double overlap = self->radius * (cosine > 0 ? sine : sine / (1 + cosine));
    if (2 * overlap <= wits_offset_length(in) && 2 * overlap <= wits_offset_length(out)) {
        return add_eroded_point(self, corner, mitre_of(before, after));
    }
    return add_eroded_point(self, corner, before) && add_eroded_point(self, corner, (wits_offset){0, 0}) &&
           add_eroded_point(self, corner, after);
}

static void close_eroded_loop(wits_boundary_edges* boundaries, int first) {
    wits_lattice_point start = boundaries->items[first].segment.from;
    int kept = first;
    for (int i = first; i < boundaries->count; i++) {
        wits_boundary_edge boundary = boundaries->items[i];
        boundary.segment.to = i + 1 < boundaries->count ? boundaries->items[i + 1].segment.from : start;
        if (!wits_lattice_equal(boundary.segment.from, boundary.segment.to)) {
            boundaries->items[kept++] = boundary;
        }
    }
    boundaries->count = kept;
}

bool wits_erode(const wits_outlines* outlines, int radius, wits_boundary_edge style, const wits_allocator* allocator,
                wits_boundary_edges* boundaries) {
    eroder self = {allocator, boundaries, style, radius};
    for (int loop = 0, begin = 0; loop < outlines->ends.count; begin = outlines->ends.items[loop++]) {
        const wits_lattice_point* points = &outlines->points.items[begin];
        int count = outlines->ends.items[loop] - begin;
        int first = boundaries->count;
        for (int i = 0; i < count; i++) {
            if (!erode_corner(&self, points[(i + count - 1) % count], points[i], points[(i + 1) % count])) {
                return false;
            }
        }
        close_eroded_loop(boundaries, first);
    }
    return true;
}
