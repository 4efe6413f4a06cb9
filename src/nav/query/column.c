// Intersects triangles with an upright line, and with an upright rectangle.
#include "nav/query/column.h"

#include "bake/winding.h"
#include "nav/level/streaming.h"

typedef struct column_probe {
    const wits_soup* soup;
    wits_vec3 point;
    wits_column column;
    bool counts_crossings;
    wits_winding winding;
} column_probe;

static float gradient_of_face(const wits_vec3* c) {
    wits_offset a = wits_offset_to(wits_ground(c[0]), wits_ground(c[1]));
    wits_offset b = wits_offset_to(wits_ground(c[0]), wits_ground(c[2]));
    double rise_a = (double)c[1].y - c[0].y;
    double rise_b = (double)c[2].y - c[0].y;
    wits_offset uphill = {rise_a * b.z - rise_b * a.z, rise_b * a.x - rise_a * b.x};
    return (float)fmin(wits_offset_length(uphill) / fabs(wits_offset_cross(a, b)), 1e30);
}

static double probe_triangle(void* context, int triangle) {
    column_probe* self = context;
    const wits_vec3* c = &self->soup->corners[3 * triangle];
    wits_vec2 at = wits_ground(self->point);
    double height = 0;
    int crossing = wits_cross_vertically(wits_offset_to(at, wits_ground(c[0])), wits_offset_to(at, wits_ground(c[1])),
                                         wits_offset_to(at, wits_ground(c[2])), c, &height);
    if (crossing == 0) {
        return 1;
    }
    wits_column* column = &self->column;
    float y = (float)height;
    bool is_up = crossing > 0;
    if (y > self->point.y) {
        float* lowest = is_up ? &column->cover : &column->ceiling;
        *lowest = wits_minf(*lowest, y);
        wits_winding_add(&self->winding, self->counts_crossings ? crossing : 0, self->soup->rims[triangle],
                         self->point.y);
    } else if (!is_up) {
        column->underside = wits_maxf(column->underside, y);
    } else if (y > column->floor) {
        column->floor = y;
        column->gradient = gradient_of_face(c);
    }
    return 1;
}

wits_column wits_column_through(const wits_level* level, wits_vec3 point) {
    const wits_geometry* geometry = &level->geometry;
    int tile = level->streaming.is_on ? wits_level_tile_at(level, wits_ground(point)) : -1;
    column_probe self = {NULL, point, .column = {-INFINITY, 0, -INFINITY, INFINITY, INFINITY, false}};
    wits_aabb line = {{point.x, -INFINITY, point.z}, {point.x, INFINITY, point.z}};
    while ((self.soup = wits_next_soup_in(geometry, line, self.soup))) {
        // The parts of a streamed level share triangles, and only the point's own has all that are over it.
        int64_t number = geometry->tags.items[self.soup - geometry->soups.items].number;
        self.counts_crossings = !wits_is_region_of_one_tile(number) || wits_tile_of_region(number) == tile;
        wits_bvh_cast(&self.soup->bvh, wits_lift(wits_ground(point), self.soup->bounds.high.y),
                      wits_lift(wits_ground(point), self.soup->bounds.low.y), 0, probe_triangle, &self);
    }
    self.column.is_in_solid = wits_winding_is_inside(self.winding, self.column.cover, self.column.ceiling);
    return self.column;
}

typedef struct rectangle_probe {
    const wits_soup* soup;
    wits_vec2 from, to;
    float low, high;
    bool is_cut;
} rectangle_probe;

// Narrows a range of fractions along a segment to where one of its coordinates is between two values.
static void narrow_to_between(double start, double end, double low, double high, double range[2]) {
    if (start == end) {
        range[1] = start < low || start > high ? -1 : range[1];
        return;
    }
    double at_low = (low - start) / (end - start);
    double at_high = (high - start) / (end - start);
    range[0] = fmax(range[0], fmin(at_low, at_high));
    range[1] = fmin(range[1], fmax(at_low, at_high));
}

// The triangle crosses the rectangle's plane in a segment, which is then clipped to the rectangle.
static double cut_by_triangle(void* context, int triangle) {
    rectangle_probe* self = context;
    const wits_vec3* c = &self->soup->corners[3 * triangle];
    wits_offset line = wits_offset_to(self->from, self->to);
    double along[2] = {0};
    double heights[2] = {0};
    int count = 0;
    for (int i = 0; i < 3; i++) {
        wits_offset a = wits_offset_to(self->from, wits_ground(c[i]));
        wits_offset b = wits_offset_to(self->from, wits_ground(c[(i + 1) % 3]));
        double before = wits_offset_cross(line, a);
        double after = wits_offset_cross(line, b);
        if ((before > 0) != (after > 0)) {
            double share = before / (before - after);
            along[count] = (1 - share) * wits_offset_dot(line, a) + share * wits_offset_dot(line, b);
            heights[count++] = (1 - share) * c[i].y + share * c[(i + 1) % 3].y;
        }
    }
    double range[] = {0, count ? 1 : -1};
    narrow_to_between(along[0], along[1], 0, wits_offset_dot(line, line), range);
    narrow_to_between(heights[0], heights[1], self->low, self->high, range);
    self->is_cut = range[0] <= range[1];
    return self->is_cut ? -1 : 1;
}

bool wits_geometry_cuts_rectangle(const wits_geometry* geometry, wits_vec2 from, wits_vec2 to, float low, float high) {
    rectangle_probe self = {NULL, from, to, low, high, false};
    float half = (high - low) / 2;
    wits_aabb box = wits_aabb_of_segment(wits_lift(from, low), wits_lift(to, high));
    while (half > 0 && !self.is_cut && (self.soup = wits_next_soup_in(geometry, box, self.soup))) {
        wits_bvh_cast(&self.soup->bvh, wits_lift(from, low + half), wits_lift(to, low + half), half, cut_by_triangle,
                      &self);
    }
    return self.is_cut;
}
