// Finds locations for points, starts and goals, choosing among stacked floors.
#include "nav/query/locate.h"

#include "nav/polygon.h"
#include "nav/query/nearest_polygon.h"

#define ROUNDING_STEPS 2 // Rebuilding a tile may move an edge by this much.

/// What heights mean to a search, where floors are stacked.
typedef enum floor_rule {
    FLOOR_NEAREST,      // The gap between the point and the floor counts as distance.
    FLOOR_ANY,          // The gap only settles a tie.
    FLOOR_SAME,         // Only the point's layer will do, or one that meets it there.
    FLOOR_UNOBSTRUCTED, // The same, and with no wall in the way.
} floor_rule;

typedef struct locator {
    wits_ring_search rings;
    floor_rule rule;
    float height;
    int layer;
    wits_closest best;
    double best_gap;
} locator;

static void consider_polygon(wits_ring_search* rings, int polygon) {
    locator* self = (locator*)rings;
    const wits_mesh* mesh = rings->mesh;
    wits_closest nearest = wits_polygon_closest(mesh, polygon, rings->point);
    double score = nearest.distance_squared;
    double gap = 0;
    if (score <= rings->limit && (mesh->terrain || self->rule == FLOOR_UNOBSTRUCTED)) {
        wits_location at = wits_closest_location(mesh, nearest, rings->point);
        gap = mesh->terrain ? wits_terrain_gap(mesh->terrain, wits_location_height(mesh, at), self->height) : 0;
        bool is_other_floor = self->rule >= FLOOR_SAME && at.layer != self->layer && gap > 0;
        if (is_other_floor || (self->rule == FLOOR_UNOBSTRUCTED &&
                               wits_eroded_outline_blocks_line(mesh->eroded, self->layer, rings->point, at.point))) {
            return;
        }
        score += self->rule == FLOOR_NEAREST ? gap * gap : 0;
    }
    if (score < rings->limit || (score == rings->limit && gap < self->best_gap)) {
        rings->limit = score;
        self->best = nearest;
        self->best_gap = gap;
    }
}

static locator locator_for(const wits_mesh* mesh, wits_vec3 point, double within, int island, floor_rule rule) {
    return (locator){{mesh, wits_ground(point), island, .visit = consider_polygon, .limit = within * within},
                     rule,
                     point.y,
                     .best.polygon = WITS_NO_POLYGON,
                     .best_gap = INFINITY};
}

static locator locator_from(const wits_mesh* mesh, wits_location location, double within, floor_rule rule) {
    locator self = locator_for(mesh, wits_location_position(mesh, location), within, WITS_ANY_ISLAND, rule);
    self.layer = location.layer;
    return self;
}

static bool run_locator(locator self, wits_location* found) {
    wits_visit_rings(&self.rings);
    if (self.best.polygon != WITS_NO_POLYGON) {
        *found = wits_closest_location(self.rings.mesh, self.best, self.rings.point);
    }
    return self.best.polygon != WITS_NO_POLYGON;
}

// The polygons that may hold a point, counted from `first`.
static wits_bucket bucket_at(const wits_mesh* mesh, wits_vec2 point, int* first) {
    const wits_buckets* tiles = &mesh->eroded->tiles;
    wits_lattice_point rounded = wits_to_lattice(point, mesh->step);
    const wits_patch* patch = wits_mesh_patch(mesh, wits_buckets_number(tiles, wits_buckets_square(tiles, rounded)));
    *first = patch->polygons.first;
    return wits_buckets_at(&patch->buckets, wits_buckets_square(&patch->buckets, rounded));
}

int wits_polygon_on_layer(const wits_mesh* mesh, int layer, wits_vec2 point) {
    int first = 0;
    wits_bucket bucket = bucket_at(mesh, point, &first);
    for (int i = 0; i < bucket.count; i++) {
        int polygon = first + bucket.items[i];
        if (mesh->polygons.items[polygon].layer == layer && wits_polygon_holds(mesh, polygon, point)) {
            return polygon;
        }
    }
    return WITS_NO_POLYGON;
}

// The fast path, for a point that stands on the mesh.
static bool locate_under(const wits_mesh* mesh, wits_vec3 point, int island, wits_location* found) {
    int first = 0;
    wits_vec2 ground = wits_ground(point);
    wits_bucket bucket = bucket_at(mesh, ground, &first);
    for (int i = 0; i < bucket.count; i++) {
        int polygon = first + bucket.items[i];
        if (!wits_polygon_holds(mesh, polygon, ground) || !wits_is_reached_from(mesh, island, polygon)) {
            continue;
        }
        wits_location under = wits_location_in(mesh, polygon, ground);
        if (!mesh->terrain || wits_terrain_gap(mesh->terrain, wits_location_height(mesh, under), point.y) == 0) {
            *found = under;
            return true;
        }
    }
    return false;
}

static bool locate_on_base(const wits_mesh* mesh, wits_vec3 point, float within, floor_rule rule,
                           wits_location* found) {
    locator self = locator_for(mesh, point, within, WITS_ANY_ISLAND, rule);
    self.rings.is_base = true;
    return run_locator(self, found);
}

bool wits_mesh_locate(const wits_mesh* mesh, wits_vec3 point, float within, int island, wits_location* found) {
    if (!wits_is_finite(point) || !(within >= 0)) {
        return false;
    }
    if (locate_under(mesh, point, island, found) ||
        run_locator(locator_for(mesh, point, within, island, FLOOR_NEAREST), found)) {
        return true;
    }
    // A point whose height is far from any floor's takes a floor above or below it. A point in an obstacle does not.
    wits_location covered;
    return mesh->terrain && !locate_on_base(mesh, point, within, FLOOR_NEAREST, &covered) &&
           run_locator(locator_for(mesh, point, within, island, FLOOR_ANY), found);
}

bool wits_mesh_locate_on_base(const wits_mesh* mesh, wits_vec3 point, wits_location* found) {
    return locate_on_base(mesh, point, mesh->reach, FLOOR_NEAREST, found) ||
           (mesh->terrain && locate_on_base(mesh, point, mesh->reach, FLOOR_ANY, found));
}

// Looks no farther than `within` for the end of a partial path, and leaves `end` as it is if there is none.
static wits_path_status locate_goal_within(const wits_mesh* mesh, wits_location start, wits_vec3 goal, float within,
                                           wits_location* end) {
    int island = wits_location_island(mesh, start);
    wits_location anywhere;
    if (wits_is_finite(goal) && locate_under(mesh, goal, island, end)) {
        return WITS_PATH_COMPLETE;
    }
    if (!wits_mesh_locate(mesh, goal, mesh->reach, WITS_ANY_ISLAND, &anywhere)) {
        return WITS_PATH_GOAL_OFF_MESH;
    }
    // In the middle of a wall both sides are equally near. A bias of a few steps towards the start picks the start's
    // side.
    float lean = 4 * mesh->step;
    wits_vec2 point = wits_ground(goal);
    wits_vec2 leaning = wits_add(point, wits_clamp_length(wits_sub(start.point, point), lean));
    locator self = locator_for(mesh, wits_lift(leaning, wits_location_height(mesh, anywhere)), within + 4 * lean,
                               island, FLOOR_NEAREST);
    wits_visit_rings(&self.rings);
    if (self.best.polygon == WITS_NO_POLYGON) {
        return WITS_PATH_PARTIAL;
    }
    // A goal that is nearer to another island is on the other side of something, however near it is.
    float off = wits_distance(anywhere.point, point);
    bool is_on_it = off == 0 && wits_is_reached_from(mesh, island, anywhere.polygon);
    *end =
        is_on_it ? anywhere : wits_closest_location(mesh, wits_polygon_closest(mesh, self.best.polygon, point), point);
    float allowed = wits_minf(mesh->eroded->slack, off) + 2 * lean;
    return wits_distance(end->point, point) <= allowed && self.best_gap == 0 ? WITS_PATH_COMPLETE : WITS_PATH_PARTIAL;
}

wits_path_status wits_mesh_locate_goal(const wits_mesh* mesh, wits_location start, wits_vec3 goal, wits_location* end) {
    return locate_goal_within(mesh, start, goal, INFINITY, end);
}

bool wits_mesh_leads_to(const wits_mesh* mesh, wits_location start, wits_vec3 goal) {
    wits_location end;
    return locate_goal_within(mesh, start, goal, mesh->eroded->slack, &end) == WITS_PATH_COMPLETE;
}

int wits_base_polygon_at(const wits_mesh* mesh, int tile, wits_location location) {
    locator self = locator_from(mesh, location, ROUNDING_STEPS * mesh->step, FLOOR_SAME);
    self.rings.is_base = true;
    wits_visit_rings_in(&self.rings, tile);
    return self.best.polygon;
}

bool wits_mesh_was_rebuilt_since(const wits_mesh* mesh, wits_vec2 point, uint64_t version) {
    wits_lattice_point rounded = wits_to_lattice(point, mesh->step);
    wits_lattice_box near = wits_lattice_box_grow((wits_lattice_box){rounded, rounded}, ROUNDING_STEPS + 1);
    wits_lattice_box squares = wits_buckets_squares(&mesh->eroded->tiles, near);
    bool was_rebuilt = false;
    WITS_EACH_SQUARE (square, squares) {
        was_rebuilt |= mesh->tiles[wits_buckets_number(&mesh->eroded->tiles, square)].version > version;
    }
    return was_rebuilt;
}

bool wits_mesh_find_again(const wits_mesh* mesh, wits_location* location) {
    location->polygon = wits_polygon_on_layer(mesh, location->layer, location->point);
    return location->polygon != WITS_NO_POLYGON ||
           run_locator(locator_from(mesh, *location, ROUNDING_STEPS * mesh->step, FLOOR_SAME), location);
}

bool wits_mesh_nearest_uncovered(const wits_mesh* mesh, wits_location buried, wits_location* found) {
    return run_locator(locator_from(mesh, buried, 16 * mesh->reach, FLOOR_UNOBSTRUCTED), found);
}
