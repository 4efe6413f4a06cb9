// The nearest location to a point, found by looking through rings of buckets round it.
#include "nav/polygon.h"

typedef struct locator {
    const wits_mesh* mesh;
    wits_vec2 point;
    int island;
    wits_closest best; // Until it has a polygon, its distance is the limit.
} locator;

static double gap_to_span(double value, double low, double length) {
    return value < low ? low - value : value > low + length ? value - low - length : 0;
}

static void locate_in_square(locator* self, wits_lattice_point square) {
    const wits_buckets* buckets = &self->mesh->buckets;
    double step = self->mesh->step;
    wits_offset gap = {
        gap_to_span(self->point.x, step * (buckets->origin.x + square.x * buckets->side), step * buckets->side),
        gap_to_span(self->point.z, step * (buckets->origin.z + square.z * buckets->side), step * buckets->side)};
    if (wits_offset_dot(gap, gap) > self->best.distance_squared) {
        return;
    }
    wits_bucket bucket = wits_buckets_at(buckets, square);
    for (int i = 0; i < bucket.count; i++) {
        if (wits_is_on_island(self->mesh, bucket.items[i], self->island)) {
            wits_closest nearest = wits_polygon_closest(self->mesh, bucket.items[i], self->point);
            self->best = nearest.distance_squared <= self->best.distance_squared ? nearest : self->best;
        }
    }
}

static void locate_in_ring(locator* self, wits_lattice_box squares, wits_lattice_point centre, int ring) {
    int low = centre.x - ring;
    int high = centre.x + ring;
    for (int z = wits_maxi(centre.z - ring, squares.low.z); z <= wits_mini(centre.z + ring, squares.high.z); z++) {
        bool is_whole_row = z == centre.z - ring || z == centre.z + ring;
        int first = is_whole_row ? wits_maxi(low, squares.low.x) : low >= squares.low.x ? low : high;
        for (int x = first; x <= wits_mini(high, squares.high.x); x += is_whole_row ? 1 : 2 * ring) {
            locate_in_square(self, (wits_lattice_point){x, z});
        }
    }
}

static wits_closest find_nearest(const wits_mesh* mesh, wits_vec2 point, double within, int island) {
    locator self = {mesh, point, island, {WITS_NO_POLYGON, -1, 0, within * within}};
    wits_lattice_box box = island == WITS_ANY_ISLAND ? mesh->box : mesh->islands.items[island].box;
    wits_lattice_box squares = {wits_buckets_square(&mesh->buckets, box.low),
                                wits_buckets_square(&mesh->buckets, box.high)};
    wits_lattice_point centre = wits_buckets_square(&mesh->buckets, wits_to_lattice(point, mesh->step));
    centre.x = wits_clampi(centre.x, squares.low.x, squares.high.x);
    centre.z = wits_clampi(centre.z, squares.low.z, squares.high.z);
    int last_ring = wits_maxi(squares.high.x - squares.low.x, squares.high.z - squares.low.z);
    for (int ring = 0; ring <= last_ring; ring++) {
        locate_in_ring(&self, squares, centre, ring);
        double next_ring_gap = (double)ring * mesh->buckets.side * mesh->step;
        if (next_ring_gap * next_ring_gap > self.best.distance_squared) {
            break;
        }
    }
    return self.best;
}

static int polygon_under(const wits_mesh* mesh, wits_vec2 point, int island) {
    wits_lattice_point square = wits_buckets_square(&mesh->buckets, wits_to_lattice(point, mesh->step));
    wits_bucket bucket = wits_buckets_at(&mesh->buckets, square);
    for (int i = 0; i < bucket.count; i++) {
        if (wits_is_on_island(mesh, bucket.items[i], island) && wits_polygon_holds(mesh, bucket.items[i], point)) {
            return bucket.items[i];
        }
    }
    return WITS_NO_POLYGON;
}

bool wits_mesh_locate(const wits_mesh* mesh, wits_vec3 point, float within, int island, wits_location* found) {
    if (!wits_is_finite(point) || !(within >= 0)) {
        return false;
    }
    wits_vec2 ground = wits_ground(point);
    wits_closest nearest = {polygon_under(mesh, ground, island), -1, 0, 0};
    if (nearest.polygon == WITS_NO_POLYGON && within > 0) {
        nearest = find_nearest(mesh, ground, within, island);
    }
    if (nearest.polygon == WITS_NO_POLYGON) {
        return false;
    }
    *found = wits_closest_location(mesh, nearest, ground);
    return true;
}

wits_path_status wits_mesh_locate_goal(const wits_mesh* mesh, wits_location start, wits_vec3 goal, wits_location* end) {
    int island = wits_location_island(mesh, start);
    if (wits_mesh_locate(mesh, goal, 0, island, end)) {
        return WITS_PATH_COMPLETE;
    }
    wits_location anywhere;
    if (!wits_mesh_locate(mesh, goal, mesh->reach, WITS_ANY_ISLAND, &anywhere)) {
        return WITS_PATH_GOAL_OFF_MESH;
    }
    // In the middle of a wall both sides are equally near. Leaning a few steps towards the start picks its side.
    float lean = 4 * mesh->step;
    wits_vec2 point = wits_ground(goal);
    wits_vec2 leaning = wits_add(point, wits_limit(wits_sub(start.point, point), lean));
    int polygon = find_nearest(mesh, leaning, INFINITY, island).polygon;
    *end = wits_closest_location(mesh, wits_polygon_closest(mesh, polygon, point), point);
    // The corner of a room is 1.42 radii from the nearest place to stand. A goal that is nearer to another island is on
    // the other side of something, however near it is.
    float allowed = wits_minf(1.5f * mesh->radius, wits_distance(anywhere.point, point)) + 2 * lean;
    return wits_distance(end->point, point) <= allowed ? WITS_PATH_COMPLETE : WITS_PATH_PARTIAL;
}

bool wits_mesh_nearest_point(const wits_mesh* mesh, wits_vec3 point, float within, wits_vec3* nearest) {
    wits_location found;
    if (!mesh || !nearest || !wits_mesh_locate(mesh, point, within, WITS_ANY_ISLAND, &found)) {
        return false;
    }
    *nearest = wits_location_position(mesh, found);
    return true;
}
