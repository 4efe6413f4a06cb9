// Uniform random locations. Rejection sampling is quick, but may keep missing, so after enough tries the area is
// measured piece by piece. That is uniform too, and so is the mixture.
#include "nav/query/locate.h"

#include "nav/planar_parts.h"
#include "nav/polygon.h"

enum {
    RANDOM_LOCATION_TRIES = 48,
    HEIGHT_TRIES = 32,
};

typedef struct area_sampler {
    const wits_mesh* mesh;
    wits_vec2 low, high;
    int island;
    wits_random* random;
    bool is_by_height; // Whether the measuring pass takes only what is between these two.
    float bottom, top;
    int tile, polygon; // Being measured.
    // Reservoir sampling: keeps each piece with the chance of its share of the area so far. A piece is a location, or a
    // whole part.
    double area_seen;
    wits_location kept;
    int kept_tile; // Of the part, or -1 if it keeps a location.
    int kept_part;
} area_sampler;

static bool reservoir_accepts(area_sampler* self, double area) {
    self->area_seen += area;
    return wits_random_unit_double(self->random) * self->area_seen < area;
}

static void offer_triangle(area_sampler* self, int polygon, wits_offset a, wits_offset b, wits_offset c) {
    wits_offset to_b = {b.x - a.x, b.z - a.z};
    wits_offset to_c = {c.x - a.x, c.z - a.z};
    if (!reservoir_accepts(self, fabs(wits_offset_cross(to_b, to_c)) / 2)) {
        return;
    }
    double u = wits_random_unit_double(self->random);
    double v = wits_random_unit_double(self->random);
    if (u + v > 1) {
        u = 1 - u;
        v = 1 - v;
    }
    wits_vec2 point = wits_round_point(a.x + to_b.x * u + to_c.x * v, a.z + to_b.z * u + to_c.z * v);
    self->kept = wits_location_in(self->mesh, polygon, point);
    self->kept_tile = -1;
}

static void offer_part_in_box(area_sampler* self, wits_planar_part* part) {
    double width = self->mesh->step / 1024; // For a box that is a line or a point.
    wits_keep_in_box(part, (wits_offset){self->low.x - width, self->low.z - width},
                     (wits_offset){self->high.x + width, self->high.z + width});
    for (int i = 2; i < part->count; i++) {
        offer_triangle(self, self->polygon, part->corners[0].at, part->corners[i - 1].at, part->corners[i].at);
    }
}

static void offer_part_between_heights(void* context, wits_planar_part* part) {
    area_sampler* self = context;
    wits_keep_between_heights(part, self->bottom, self->top);
    offer_part_in_box(self, part);
}

static void offer_polygon(area_sampler* self, int polygon) {
    const wits_mesh* mesh = self->mesh;
    wits_polygon whole = mesh->polygons.items[polygon];
    const wits_edge* edges = &mesh->edges.items[whole.first_edge];
    self->polygon = polygon;
    if (self->is_by_height) {
        wits_cut_into_planar_parts(mesh, self->tile, polygon, offer_part_between_heights, self);
        return;
    }
    for (int i = 2; i < whole.edge_count; i++) {
        wits_planar_part fan = {{wits_clip_point_at(wits_lift(edges[0].start, 0)),
                                 wits_clip_point_at(wits_lift(edges[i - 1].start, 0)),
                                 wits_clip_point_at(wits_lift(edges[i].start, 0))},
                                3};
        offer_part_in_box(self, &fan);
    }
}

static void offer_polygons_of(area_sampler* self, int tile, int part, wits_lattice_box box) {
    for (wits_tile_walk walk = wits_walk_tile(self->mesh, tile); wits_tile_walk_next(self->mesh, &walk);) {
        if (self->mesh->polygons.items[walk.polygon].part == part &&
            wits_lattice_boxes_touch(wits_polygon_box(self->mesh, walk.polygon), box)) {
            offer_polygon(self, walk.polygon);
        }
    }
}

static void offer_tile(area_sampler* self, wits_lattice_box box) {
    wits_span parts = self->mesh->tiles[self->tile].parts;
    for (int i = parts.first; i < wits_span_end(parts); i++) {
        const wits_mesh_part* part = &self->mesh->parts.items[i];
        if (!wits_lattice_boxes_touch(part->box, box) ||
            !wits_island_leads_to(self->mesh, self->island, part->island)) {
            continue;
        }
        if (self->is_by_height || !wits_lattice_box_holds(box, part->box.low) ||
            !wits_lattice_box_holds(box, part->box.high)) {
            offer_polygons_of(self, self->tile, i, box);
        } else if (reservoir_accepts(self, part->area)) {
            self->kept_tile = self->tile;
            self->kept_part = i;
        }
    }
}

static wits_vec2 clamp_to_sampled_box(const area_sampler* self, wits_vec2 point) {
    return (wits_vec2){wits_clampf(point.x, self->low.x, self->high.x),
                       wits_clampf(point.z, self->low.z, self->high.z)};
}

static bool sample_by_measuring(area_sampler* self, wits_location* found) {
    const wits_mesh* mesh = self->mesh;
    wits_lattice_box box = {wits_to_lattice(self->low, mesh->step), wits_to_lattice(self->high, mesh->step)};
    wits_lattice_box squares = wits_buckets_squares(&mesh->eroded->tiles, wits_lattice_box_grow(box, 1));
    self->area_seen = 0;
    self->kept_tile = -1;
    WITS_EACH_SQUARE (square, squares) {
        self->tile = wits_buckets_number(&mesh->eroded->tiles, square);
        offer_tile(self, box);
    }
    if (self->kept_tile >= 0) {
        self->area_seen = 0;
        offer_polygons_of(self, self->kept_tile, self->kept_part, box);
    }
    if (self->area_seen == 0) {
        return false;
    }
    wits_vec2 point = clamp_to_sampled_box(self, self->kept.point);
    *found = wits_closest_location(mesh, wits_polygon_closest(mesh, self->kept.polygon, point), point);
    return true;
}

static bool sample_area(area_sampler* self, wits_location* found) {
    const wits_mesh* mesh = self->mesh;
    for (int i = 0; i < RANDOM_LOCATION_TRIES; i++) {
        wits_vec2 point = self->low;
        point.x += (self->high.x - self->low.x) * wits_random_unit(self->random);
        point.z += (self->high.z - self->low.z) * wits_random_unit(self->random);
        point = clamp_to_sampled_box(self, point);
        int layer = mesh->terrain ? (int)wits_random_below(self->random, (uint64_t)mesh->eroded->layer_count) : 0;
        layer = wits_layer_of(mesh->eroded, wits_tile_at(mesh->eroded, wits_to_lattice(point, mesh->step)), layer);
        int polygon = wits_polygon_on_layer(mesh, layer, point);
        if (polygon != WITS_NO_POLYGON && wits_is_reached_from(mesh, self->island, polygon)) {
            *found = (wits_location){polygon, point, layer};
            return true;
        }
    }
    return sample_by_measuring(self, found);
}

bool wits_mesh_random_location(const wits_mesh* mesh, wits_vec3 low, wits_vec3 high, int island, wits_random* random,
                               wits_location* found) {
    wits_vec2 least = wits_from_lattice(mesh->eroded->box.low, mesh->step);
    wits_vec2 most = wits_from_lattice(mesh->eroded->box.high, mesh->step);
    area_sampler self = {.mesh = mesh, .island = island, .random = random, .bottom = low.y, .top = high.y};
    self.low = (wits_vec2){wits_maxf(least.x, low.x), wits_maxf(least.z, low.z)};
    self.high = (wits_vec2){wits_minf(most.x, high.x), wits_minf(most.z, high.z)};
    if (!(self.low.x <= self.high.x && self.low.z <= self.high.z)) {
        return false;
    }
    if (!mesh->terrain || !(low.y < high.y)) {
        return sample_area(&self, found);
    }
    wits_location location;
    for (int i = 0; i < HEIGHT_TRIES; i++) {
        if (!sample_area(&self, &location)) {
            return false;
        }
        float height = wits_location_height(mesh, location);
        if (height >= low.y && height <= high.y) {
            *found = location;
            return true;
        }
    }
    self.is_by_height = true;
    return sample_by_measuring(&self, found);
}
