// Even random locations. Trying points until one fits is quick and even, but may miss; so after enough tries the area
// is measured polygon by polygon. That is just as even, so the mixture is too.
#include "nav/polygon.h"

enum {
    RANDOM_LOCATION_TRIES = 48,
    CLIPPED_CORNERS = 12 // Four cuts add at most four corners to a triangle, and rounding could add a few.
};

typedef struct area_sampler {
    const wits_mesh* mesh;
    wits_vec2 low, high;
    int island;
    wits_random* random;
    double area_seen; // By the measuring pass, which keeps each piece with the chance of its share so far.
    wits_location kept;
} area_sampler;

static wits_offset offset_of(wits_vec2 point) {
    return (wits_offset){point.x, point.z};
}

static void offer_triangle(area_sampler* self, int polygon, wits_offset a, wits_offset b, wits_offset c) {
    wits_offset to_b = {b.x - a.x, b.z - a.z};
    wits_offset to_c = {c.x - a.x, c.z - a.z};
    double area = fabs(wits_offset_cross(to_b, to_c));
    self->area_seen += area;
    if (wits_random_unit_double(self->random) * self->area_seen >= area) {
        return;
    }
    double u = wits_random_unit_double(self->random);
    double v = wits_random_unit_double(self->random);
    if (u + v > 1) {
        u = 1 - u;
        v = 1 - v;
    }
    wits_vec2 point = wits_round_point(a.x + to_b.x * u + to_c.x * v, a.z + to_b.z * u + to_c.z * v);
    self->kept = (wits_location){polygon, point};
}

// Keeps the part of a convex shape where dot(point, normal) >= least, and returns its number of corners.
static int clip_shape(const wits_offset* shape, int count, wits_offset normal, double least, wits_offset* clipped) {
    int kept = 0;
    for (int i = 0; i < count && kept + 2 <= CLIPPED_CORNERS; i++) {
        wits_offset a = shape[i];
        wits_offset b = shape[(i + 1) % count];
        double from = wits_offset_dot(a, normal) - least;
        double to = wits_offset_dot(b, normal) - least;
        if (from >= 0) {
            clipped[kept++] = a;
        }
        if ((from >= 0) != (to >= 0)) {
            double share = from / (from - to);
            clipped[kept++] = (wits_offset){a.x + (b.x - a.x) * share, a.z + (b.z - a.z) * share};
        }
    }
    return kept;
}

// Offers the part of a polygon that is between two corners.
static void offer_polygon(area_sampler* self, int polygon, wits_offset low, wits_offset high) {
    wits_polygon whole = self->mesh->polygons.items[polygon];
    const wits_edge* edges = &self->mesh->edges.items[whole.first_edge];
    for (int i = 2; i < whole.edge_count; i++) {
        wits_offset shape[CLIPPED_CORNERS] = {offset_of(edges[0].start), offset_of(edges[i - 1].start),
                                              offset_of(edges[i].start)};
        wits_offset spare[CLIPPED_CORNERS];
        int count = clip_shape(shape, 3, (wits_offset){1, 0}, low.x, spare);
        count = clip_shape(spare, count, (wits_offset){-1, 0}, -high.x, shape);
        count = clip_shape(shape, count, (wits_offset){0, 1}, low.z, spare);
        count = clip_shape(spare, count, (wits_offset){0, -1}, -high.z, shape);
        for (int j = 2; j < count; j++) {
            offer_triangle(self, polygon, shape[0], shape[j - 1], shape[j]);
        }
    }
}

// A polygon may be in many squares, and each offers only the part that is inside it.
static void offer_square(area_sampler* self, wits_lattice_point square) {
    const wits_mesh* mesh = self->mesh;
    const wits_buckets* buckets = &mesh->buckets;
    double side = (double)mesh->step * buckets->side;
    wits_offset corner = {(double)mesh->step * buckets->origin.x + side * square.x,
                          (double)mesh->step * buckets->origin.z + side * square.z};
    double width = mesh->step / 1024; // For a box that is a line or a point.
    wits_offset low = {fmax(corner.x, self->low.x - width), fmax(corner.z, self->low.z - width)};
    wits_offset high = {fmin(corner.x + side, self->high.x + width), fmin(corner.z + side, self->high.z + width)};
    wits_bucket bucket = wits_buckets_at(buckets, square);
    for (int i = 0; i < bucket.count; i++) {
        if (wits_is_on_island(mesh, bucket.items[i], self->island)) {
            offer_polygon(self, bucket.items[i], low, high);
        }
    }
}

static wits_vec2 clamp_to_sampled_box(const area_sampler* self, wits_vec2 point) {
    return (wits_vec2){wits_clampf(point.x, self->low.x, self->high.x),
                       wits_clampf(point.z, self->low.z, self->high.z)};
}

static bool sample_by_measuring(area_sampler* self, wits_location* found) {
    const wits_mesh* mesh = self->mesh;
    wits_lattice_point low = wits_buckets_square(&mesh->buckets, wits_to_lattice(self->low, mesh->step));
    wits_lattice_point high = wits_buckets_square(&mesh->buckets, wits_to_lattice(self->high, mesh->step));
    self->area_seen = 0;
    for (int z = low.z; z <= high.z; z++) {
        for (int x = low.x; x <= high.x; x++) {
            offer_square(self, (wits_lattice_point){x, z});
        }
    }
    if (self->area_seen == 0) {
        return false;
    }
    wits_vec2 point = clamp_to_sampled_box(self, self->kept.point);
    *found = wits_closest_location(mesh, wits_polygon_closest(mesh, self->kept.polygon, point), point);
    return true;
}

static bool try_point_of_box(const area_sampler* self, wits_location* found) {
    wits_vec2 point = self->low;
    point.x += (self->high.x - self->low.x) * wits_random_unit(self->random);
    point.z += (self->high.z - self->low.z) * wits_random_unit(self->random);
    return wits_mesh_locate(self->mesh, wits_lift(clamp_to_sampled_box(self, point), 0), 0, self->island, found);
}

static bool try_point_of_island(area_sampler* self, wits_island island, wits_location* found) {
    const wits_mesh* mesh = self->mesh;
    const double* areas = mesh->area_before;
    int low = island.first;
    int high = island.first + island.count;
    double area = areas[low] + (areas[high] - areas[low]) * wits_random_unit_double(self->random);
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        *(areas[middle] <= area ? &low : &high) = middle;
    }
    int polygon = mesh->by_island[low];
    const wits_edge* edges = &mesh->edges.items[mesh->polygons.items[polygon].first_edge];
    self->area_seen = 0;
    for (int i = 2; i < mesh->polygons.items[polygon].edge_count; i++) {
        offer_triangle(self, polygon, offset_of(edges[0].start), offset_of(edges[i - 1].start),
                       offset_of(edges[i].start));
    }
    wits_vec2 point = self->kept.point;
    if (!wits_same_point(point, clamp_to_sampled_box(self, point)) || !wits_polygon_holds(mesh, polygon, point)) {
        return false;
    }
    *found = (wits_location){polygon, point};
    return true;
}

bool wits_mesh_random_location(const wits_mesh* mesh, wits_vec2 low, wits_vec2 high, int island, wits_random* random,
                               wits_location* found) {
    wits_island among =
        island == WITS_ANY_ISLAND ? (wits_island){0, mesh->polygons.count, mesh->box} : mesh->islands.items[island];
    wits_vec2 least = wits_from_lattice(among.box.low, mesh->step);
    wits_vec2 most = wits_from_lattice(among.box.high, mesh->step);
    area_sampler self = {.mesh = mesh, .island = island, .random = random};
    self.low = (wits_vec2){wits_maxf(least.x, low.x), wits_maxf(least.z, low.z)};
    self.high = (wits_vec2){wits_minf(most.x, high.x), wits_minf(most.z, high.z)};
    if (!(self.low.x <= self.high.x && self.low.z <= self.high.z) || among.count == 0) {
        return false;
    }
    // Of the box and the island, the smaller is the likelier to give a point that is in both.
    wits_offset size = wits_offset_to(self.low, self.high);
    bool is_box_smaller =
        size.x * size.z < mesh->area_before[among.first + among.count] - mesh->area_before[among.first];
    for (int i = 0; i < RANDOM_LOCATION_TRIES; i++) {
        if (is_box_smaller ? try_point_of_box(&self, found) : try_point_of_island(&self, among, found)) {
            return true;
        }
    }
    return sample_by_measuring(&self, found);
}

bool wits_mesh_random_point(const wits_mesh* mesh, wits_vec3 from, wits_vec3 low, wits_vec3 high, uint64_t* seed,
                            wits_vec3* point) {
    wits_location location;
    if (!mesh || !seed || !point || !wits_mesh_locate(mesh, from, mesh->reach, WITS_ANY_ISLAND, &location)) {
        return false;
    }
    wits_random random = {*seed};
    bool is_found = wits_mesh_random_location(mesh, wits_ground(low), wits_ground(high),
                                              wits_location_island(mesh, location), &random, &location);
    *seed = random.state;
    if (is_found) {
        *point = wits_location_position(mesh, location);
    }
    return is_found;
}
