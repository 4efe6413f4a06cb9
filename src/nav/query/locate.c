// Finds locations for points, starts and goals, and finds them again after the level changes.
#include "nav/query/locate.h"

#include "nav/query/raycast.h"
#include "nav/query/snap.h"

#define ROUNDING_STEPS 2 // Rebuilding a tile may move an edge by this much.

static wits_locator locator_from(const wits_mesh* mesh, wits_location location, double within, wits_floor_rule rule) {
    wits_locator self = wits_locator_for(mesh, wits_location_position(mesh, location), within, WITS_ANY_ISLAND, rule);
    self.layer = location.layer;
    return self;
}

// The first polygon in use that holds a point and passes a test, or WITS_NO_POLYGON.
WITS_INLINE int find_holder(const wits_mesh* mesh, wits_vec2 point,
                            bool (*passes)(const wits_mesh* mesh, int polygon, const void* context),
                            const void* context) {
    wits_lattice_point rounded = wits_to_lattice(point, mesh->step);
    WITS_EACH_PATCH (patch, &mesh->tiles[wits_tile_at(mesh->eroded, rounded)]) {
        if (patch->polygons.count == 0 || !wits_lattice_box_holds(patch->box, rounded)) {
            continue;
        }
        wits_bucket bucket = wits_buckets_at(&patch->buckets, wits_buckets_square(&patch->buckets, rounded));
        for (int i = 0; i < bucket.count; i++) {
            int polygon = patch->polygons.first + bucket.items[i];
            if (wits_is_in_use(mesh, polygon) && wits_polygon_holds(mesh, polygon, point) &&
                passes(mesh, polygon, context)) {
                return polygon;
            }
        }
    }
    return WITS_NO_POLYGON;
}

WITS_INLINE bool is_on_layer(const wits_mesh* mesh, int polygon, const void* layer) {
    return mesh->polygons.items[polygon].layer == *(const int*)layer;
}

int wits_polygon_on_layer(const wits_mesh* mesh, int layer, wits_vec2 point) {
    return find_holder(mesh, point, is_on_layer, &layer);
}

typedef struct standing_point {
    wits_vec3 point;
    int island;
} standing_point;

WITS_INLINE bool is_underfoot(const wits_mesh* mesh, int polygon, const void* context) {
    const standing_point* self = context;
    if (!wits_is_reached_from(mesh, self->island, polygon)) {
        return false;
    }
    wits_location under = wits_location_in(mesh, polygon, wits_ground(self->point));
    float rise = mesh->terrain ? (self->point.y - wits_location_height(mesh, under)) / mesh->terrain->headroom : 0;
    return rise >= -WITS_FOOT_TOLERANCE && rise < 1 - 2 * WITS_FOOT_TOLERANCE;
}

// The fast path, for a point that stands on the mesh. The headroom over a mesh is clear, so no ray is needed.
static bool locate_under(const wits_mesh* mesh, wits_vec3 point, int island, wits_location* found) {
    int polygon = find_holder(mesh, wits_ground(point), is_underfoot, &(standing_point){point, island});
    if (polygon != WITS_NO_POLYGON) {
        *found = wits_location_in(mesh, polygon, wits_ground(point));
    }
    return polygon != WITS_NO_POLYGON;
}

bool wits_mesh_locate(const wits_mesh* mesh, wits_vec3 point, float within, int island, wits_location* found) {
    if (!wits_is_finite(point) || !(within >= 0)) {
        return false;
    }
    return locate_under(mesh, point, island, found) ||
           wits_snap_point(&(wits_snap_request){mesh, within, .island = island}, point, found);
}

bool wits_mesh_locate_on_base(const wits_mesh* mesh, wits_vec3 point, wits_location* found) {
    return wits_snap_point(&(wits_snap_request){mesh, mesh->reach, WITS_ANY_ISLAND, .is_base = true}, point, found);
}

bool wits_mesh_locate_through_walls(const wits_mesh* mesh, wits_vec3 point, int island, wits_location* found) {
    return wits_is_finite(point) &&
           wits_locator_run(wits_locator_for(mesh, point, INFINITY, island, WITS_FLOOR_NEAREST), found);
}

// Finds the end of a partial path only if `wants_partial`.
static wits_path_status locate_end(const wits_mesh* mesh, wits_location start, wits_vec3 goal, bool wants_partial,
                                   wits_location* end) {
    if (!wits_is_finite(goal)) {
        return WITS_PATH_GOAL_OFF_MESH;
    }
    return locate_under(mesh, goal, wits_location_island(mesh, start), end)
               ? WITS_PATH_COMPLETE
               : wits_snap_goal(mesh, start, goal, wants_partial, end);
}

wits_path_status wits_mesh_locate_goal(const wits_mesh* mesh, wits_location start, wits_vec3 goal, wits_location* end) {
    return locate_end(mesh, start, goal, true, end);
}

bool wits_mesh_leads_to(const wits_mesh* mesh, wits_location start, wits_vec3 goal) {
    return locate_end(mesh, start, goal, false, &(wits_location){0}) == WITS_PATH_COMPLETE;
}

bool wits_mesh_adjoins(const wits_mesh* mesh, wits_location from, wits_vec3 to) {
    wits_trace trace = wits_mesh_trace(mesh, from, wits_ground(to));
    if (trace.edge >= 0) {
        wits_vec3 position = wits_location_position(mesh, from);
        return wits_floor_joins(mesh->eroded->level, position, to) &&
               !wits_obstacle_parts(mesh->eroded->level, position, to);
    }
    float height = wits_location_height(mesh, wits_location_in(mesh, trace.polygon, wits_ground(to)));
    return !mesh->terrain || fabsf(height - to.y) < mesh->terrain->headroom / 2;
}

int wits_base_polygon_at(const wits_mesh* mesh, int tile, wits_location location) {
    wits_locator self = locator_from(mesh, location, ROUNDING_STEPS * mesh->step, WITS_FLOOR_SAME);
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
           wits_locator_run(locator_from(mesh, *location, ROUNDING_STEPS * mesh->step, WITS_FLOOR_SAME), location);
}

bool wits_mesh_find_layer(const wits_mesh* mesh, wits_location* location, float height) {
    wits_locator self = wits_locator_for(mesh, wits_lift(location->point, height), ROUNDING_STEPS * mesh->step,
                                         WITS_ANY_ISLAND, WITS_FLOOR_NEAREST);
    self.rings.is_base = true;
    wits_location found;
    if (!wits_locator_run(self, &found)) {
        return false;
    }
    // On a seam two layers hold the point, and the location keeps its own.
    location->layer = wits_location_height(mesh, *location) == height ? location->layer : found.layer;
    return true;
}

bool wits_mesh_nearest_uncovered(const wits_mesh* mesh, wits_location buried, wits_location* found) {
    wits_locator self = locator_from(mesh, buried, WITS_FARTHEST_LOOK * mesh->reach, WITS_FLOOR_ANY);
    self.side = mesh->terrain ? WITS_SIDE_JOINED : WITS_SIDE_WITHIN_OUTLINE;
    self.footing = (wits_footing){WITS_STANCE_STANDING, wits_location_position(mesh, buried)};
    self.passes_obstacles = true;
    return wits_locator_run(self, found);
}
