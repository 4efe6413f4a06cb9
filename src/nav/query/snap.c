// Snaps a point by the strictest rule that finds a location, and decides whether a path to a goal is complete.
#include "nav/query/snap.h"

static bool snap_by(wits_snap_request* self, float within, wits_floor_rule rule, wits_side_rule side) {
    wits_locator search = wits_locator_for(self->mesh, self->footing.point, within, self->island, rule);
    search.rings.is_base = search.passes_obstacles = self->is_base;
    search.side = self->side = side;
    search.footing = self->footing;
    return wits_locator_run(search, &self->found);
}

// Whether only fixtures kept a search from finding anything. A point in an obstacle must not go to another storey.
static bool is_covered_by_fixture(const wits_snap_request* self, float within, wits_floor_rule rule,
                                  wits_side_rule side) {
    wits_snap_request bare = {self->mesh, within, WITS_ANY_ISLAND, .is_base = true, .footing = self->footing};
    return !self->is_base && snap_by(&bare, within, rule, side);
}

// Takes the nearest floor, however far above or below it is. But a point in a block does not go to the roof.
static bool snap_to_nearest(wits_snap_request* self) {
    return snap_by(self, self->within, WITS_FLOOR_NEAREST, WITS_SIDE_ANY) ||
           (self->mesh->terrain && self->footing.stance != WITS_STANCE_ENCLOSED &&
            !is_covered_by_fixture(self, self->within, WITS_FLOOR_NEAREST, WITS_SIDE_ANY) &&
            snap_by(self, self->within, WITS_FLOOR_ANY, WITS_SIDE_ANY));
}

// A point in mid-air that is just past a ledge belongs to the ledge, and not to the ground far below.
static bool snap_to_ledge(wits_snap_request* self, wits_vec3 point) {
    wits_snap_request ledge = *self;
    ledge.footing = (wits_footing){WITS_STANCE_ADRIFT, point};
    bool is_found =
        snap_by(&ledge, wits_minf(self->within, self->mesh->eroded->slack), WITS_FLOOR_NEAREST, WITS_SIDE_IN_VIEW);
    *self = is_found ? ledge : *self;
    return is_found;
}

// The point's own floor comes first, and then one that it could step or drop to.
static bool snap_from_floor(wits_snap_request* self) {
    const wits_mesh* mesh = self->mesh;
    float near = wits_minf(self->within, mesh->reach);
    float far = wits_minf(self->within, WITS_FARTHEST_LOOK * mesh->reach);
    if (!mesh->terrain) {
        return snap_by(self, far, WITS_FLOOR_ANY, WITS_SIDE_JOINED);
    }
    return snap_by(self, near, WITS_FLOOR_ANY, WITS_SIDE_JOINED) ||
           snap_by(self, far, WITS_FLOOR_NEAREST, WITS_SIDE_IN_VIEW) ||
           (!is_covered_by_fixture(self, near, WITS_FLOOR_ANY, WITS_SIDE_JOINED) &&
            snap_by(self, near, WITS_FLOOR_ANY, WITS_SIDE_IN_VIEW));
}

// Moves a footing that has no floor to the height of the location that it snapped to. Returns whether it stands there.
static bool level_with_found(wits_snap_request* self) {
    wits_vec3 point = wits_lift(wits_ground(self->footing.point), wits_location_height(self->mesh, self->found));
    wits_footing footing = wits_footing_at(self->mesh->eroded->level, point);
    bool stands = footing.stance == WITS_STANCE_STANDING;
    self->footing = stands || !wits_has_floor(footing) ? footing : (wits_footing){WITS_STANCE_ADRIFT, point};
    return stands;
}

bool wits_snap_point(wits_snap_request* self, wits_vec3 point, wits_location* found) {
    self->footing = wits_footing_at(self->mesh->eroded->level, point);
    bool has_floor = wits_has_floor(self->footing);
    if (!has_floor && !snap_to_nearest(self)) {
        return false;
    }
    bool is_found = (!has_floor && !level_with_found(self)) ||
                    (self->footing.stance == WITS_STANCE_AIRBORNE && snap_to_ledge(self, point)) ||
                    snap_from_floor(self) ||
                    (self->within > WITS_FARTHEST_LOOK * self->mesh->reach && snap_to_nearest(self));
    *found = is_found ? self->found : *found;
    return is_found;
}

// In the middle of a wall both sides are equally near. A bias of a few steps towards the start picks the start's side.
static float goal_lean(const wits_mesh* mesh) {
    return 4 * mesh->step;
}

static bool find_nearest_end(wits_locator search, wits_location start, wits_location* end) {
    const wits_mesh* mesh = search.rings.mesh;
    wits_vec2 point = search.rings.point;
    search.rings.point = wits_add(point, wits_clamp_length(wits_sub(start.point, point), goal_lean(mesh)));
    wits_visit_rings(&search.rings);
    if (search.best.polygon != WITS_NO_POLYGON) {
        *end = wits_closest_location(mesh, wits_polygon_closest(mesh, search.best.polygon, point), point);
    }
    return search.best.polygon != WITS_NO_POLYGON;
}

// Whether a reachable location is as near to a snapped goal as any, and is on its floor and its side of every wall.
static bool find_complete_end(const wits_snap_request* goal, wits_location start, wits_location* end) {
    const wits_mesh* mesh = goal->mesh;
    int island = wits_location_island(mesh, start);
    wits_vec2 point = wits_ground(goal->footing.point);
    float off = wits_distance(goal->found.point, point);
    bool has_floor = wits_has_floor(goal->footing);
    if (has_floor && goal->side != WITS_SIDE_JOINED) {
        return false;
    }
    if (off == 0 && wits_is_reached_from(mesh, island, goal->found.polygon)) {
        *end = goal->found;
        return true;
    }
    // A goal that is nearer to another island is on the other side of something, however near it is.
    float allowed = wits_minf(mesh->eroded->slack, off) + 2 * goal_lean(mesh);
    wits_locator search = wits_locator_for(mesh, wits_lift(point, wits_location_height(mesh, goal->found)),
                                           allowed + 2 * goal_lean(mesh), island, WITS_FLOOR_NEAREST);
    search.side = has_floor ? WITS_SIDE_JOINED : WITS_SIDE_IN_VIEW;
    search.footing = goal->footing;
    search.known_polygon = search.side == goal->side ? goal->found.polygon : WITS_NO_POLYGON;
    return find_nearest_end(search, start, end) && wits_distance(end->point, point) <= allowed;
}

wits_path_status wits_snap_goal(const wits_mesh* mesh, wits_location start, wits_vec3 goal, bool wants_partial,
                                wits_location* end) {
    wits_snap_request self = {mesh, mesh->reach, .island = WITS_ANY_ISLAND};
    bool is_snapped = wits_snap_point(&self, goal, &(wits_location){0});
    if (is_snapped && find_complete_end(&self, start, end)) {
        return WITS_PATH_COMPLETE;
    }
    if (!wants_partial || (!is_snapped && !snap_to_nearest(&self))) {
        return WITS_PATH_GOAL_OFF_MESH;
    }
    int island = wits_location_island(mesh, start);
    find_nearest_end(wits_locator_for(mesh, self.footing.point, INFINITY, island, WITS_FLOOR_NEAREST), start, end);
    return WITS_PATH_PARTIAL;
}
