// Flood-fills the baked polygons under a fixture, from those at its own height.
#include "nav/level/fixture_floors.h"

typedef struct fixture_floor_finder {
    wits_face_classifier* classifier; // Its `polys` have room for all the terrain's.
    const wits_terrain* terrain;
    const wits_boundary_edges* loops;
    wits_lattice_box box;
    const wits_region* region;
    bool* is_taken;
    bool is_found; // Whether the latest visits found what they looked for.
} fixture_floor_finder;

wits_region wits_region_reaching(const wits_shape* shape, float headroom) {
    float foot = shape->position.y;
    return (wits_region){.low = foot - 0.9f * headroom, .high = foot + wits_maxf(shape->height, headroom / 2)};
}

static bool is_partly_in_loops(const fixture_floor_finder* self, wits_segment line) {
    if (!wits_lattice_boxes_touch(wits_lattice_box_of(line.from, line.to), self->box)) {
        return false;
    }
    int winding = 0;
    for (int i = 0; i < self->loops->count; i++) {
        wits_segment boundary = self->loops->items[i].segment;
        if (wits_winding_change(boundary, line)) {
            return true;
        }
        winding += wits_winding_change(boundary, wits_ray_from_outside(line.from));
    }
    return winding != 0;
}

static wits_lattice_point clip_point_on_lattice(wits_clip_point point, float step) {
    return wits_to_lattice(wits_round_point(point.at.x, point.at.z), step);
}

static bool overlaps_loops(const fixture_floor_finder* self, const wits_clip_point* corners, int count) {
    bool holds_them = count > 0 && self->loops->count > 0;
    int64_t twice_area = 0;
    for (int i = 0; i < count; i++) {
        wits_segment side = {clip_point_on_lattice(corners[i], self->terrain->step),
                             clip_point_on_lattice(corners[(i + 1) % count], self->terrain->step)};
        if (is_partly_in_loops(self, side)) {
            return true;
        }
        int64_t inward = holds_them ? wits_lattice_side(side.from, side.to, self->loops->items[0].segment.from) : 0;
        holds_them &= inward >= 0;
        twice_area += inward;
    }
    return holds_them && twice_area > 0;
}

static void take_poly(fixture_floor_finder* self, int poly) {
    self->is_taken[poly] = true;
    self->classifier->polys.items[self->classifier->polys.count++] = poly;
}

static void spread_from(fixture_floor_finder* self, int seed) {
    int next = self->classifier->polys.count;
    for (take_poly(self, seed); next < self->classifier->polys.count; next++) {
        wits_span shared_edges = self->terrain->polys.items[self->classifier->polys.items[next]];
        for (int i = shared_edges.first; i < wits_span_end(shared_edges); i++) {
            wits_shared_edge shared_edge = self->terrain->shared_edges.items[i];
            if (!self->is_taken[shared_edge.beyond] && is_partly_in_loops(self, shared_edge.edge)) {
                take_poly(self, shared_edge.beyond);
            }
        }
    }
}

static void stand_on_triangle(void* context, const wits_triangle* triangle) {
    fixture_floor_finder* self = context;
    wits_clip_point part[WITS_CUT_TRIANGLE_CORNERS];
    if (!self->is_taken[triangle->poly] &&
        overlaps_loops(self, part, wits_triangle_between(triangle, self->region->low, self->region->high, part))) {
        spread_from(self, triangle->poly);
    }
}

// The middle of the part of a triangle that is in the box. False if there is none.
static bool find_middle_in_box(const fixture_floor_finder* self, const wits_triangle* triangle, wits_vec3* middle) {
    double step = self->terrain->step;
    wits_offset low = {self->box.low.x * step, self->box.low.z * step};
    wits_offset high = {self->box.high.x * step, self->box.high.z * step};
    wits_clip_point part[WITS_CUT_TRIANGLE_CORNERS];
    wits_clip_point spare[WITS_CUT_TRIANGLE_CORNERS];
    int count = wits_triangle_between(triangle, -INFINITY, INFINITY, part);
    count = wits_clip_to_box(part, count, low, high, spare, WITS_CUT_TRIANGLE_CORNERS);
    wits_clip_point mean = {0};
    for (int i = 0; i < count; i++) {
        mean = (wits_clip_point){{mean.at.x + part[i].at.x / count, mean.at.z + part[i].at.z / count},
                                 mean.y + part[i].y / count};
    }
    *middle = wits_lift(wits_round_point(mean.at.x, mean.at.z), (float)mean.y);
    return count > 0;
}

static void look_for_another_storey(void* context, const wits_triangle* triangle) {
    fixture_floor_finder* self = context;
    wits_vec3 middle;
    if (self->is_found || !self->is_taken[triangle->poly] || !find_middle_in_box(self, triangle, &middle)) {
        return;
    }
    for (int layer = 0; layer < self->terrain->layers.count; layer++) {
        float height = 0;
        const wits_triangle* other = wits_terrain_triangle(self->terrain, layer, wits_ground(middle), &height);
        self->is_found |=
            other && self->is_taken[other->poly] && fabsf(height - middle.y) > self->terrain->headroom / 2;
    }
}

static void look_for_floor(void* context, const wits_triangle* triangle) {
    fixture_floor_finder* self = context;
    wits_clip_point part[WITS_CUT_TRIANGLE_CORNERS];
    self->is_found = self->is_found || self->is_taken[triangle->poly] ||
                     wits_triangle_between(triangle, self->region->low, self->region->high, part) > 0;
}

static void visit_every_layer(fixture_floor_finder* self, void (*visit)(void* context, const wits_triangle* triangle)) {
    for (int layer = 0; layer < self->terrain->layers.count; layer++) {
        wits_terrain_visit(self->terrain, layer, self->box, visit, self);
    }
}

static void untake_polys(fixture_floor_finder* self, int first) {
    for (int i = first; i < self->classifier->polys.count; i++) {
        self->is_taken[self->classifier->polys.items[i]] = false;
    }
}

bool wits_find_fixture_floor(wits_fixture_floor* fixture_floor, wits_face_classifier* classifier,
                             const wits_boundary_edges* loops, wits_lattice_box box, wits_region* region) {
    const wits_terrain* terrain = classifier->terrain;
    int first = classifier->polys.count;
    if (!WITS_RESERVE(classifier->allocator, fixture_floor->is_taken, terrain->polys.count) ||
        !WITS_RESERVE(classifier->allocator, fixture_floor->is_on, terrain->layers.count) ||
        !WITS_RESERVE(classifier->allocator, classifier->polys, (int64_t)first + terrain->polys.count)) {
        return false;
    }
    fixture_floor_finder self = {classifier, terrain, loops, box, region, fixture_floor->is_taken.items, false};
    visit_every_layer(&self, stand_on_triangle);
    visit_every_layer(&self, look_for_another_storey);
    if (self.is_found) {
        untake_polys(&self, first);
        classifier->polys.count = first;
    }
    for (int layer = 0; layer < terrain->layers.count; layer++) {
        self.is_found = false;
        wits_terrain_visit(terrain, layer, box, look_for_floor, &self);
        fixture_floor->is_on.items[layer] = self.is_found;
    }
    untake_polys(&self, first);
    region->polys = (wits_span){first, classifier->polys.count - first};
    return true;
}
