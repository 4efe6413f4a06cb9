// The public mesh queries, which take and return points in the game's coordinates.
#include "nav/links.h"
#include "nav/polygon.h"
#include "nav/query/locate.h"
#include "nav/query/nearest_polygon.h"
#include "nav/query/raycast.h"

static bool locate_start(const wits_mesh* mesh, wits_vec3 point, wits_location* found) {
    return mesh && wits_mesh_locate(mesh, point, mesh->reach, WITS_ANY_ISLAND, found);
}

bool wits_mesh_nearest_point(const wits_mesh* mesh, wits_vec3 point, float within, wits_vec3* nearest) {
    wits_location found;
    if (!mesh || !nearest || !wits_mesh_locate(mesh, point, within, WITS_ANY_ISLAND, &found)) {
        return false;
    }
    *nearest = wits_location_position(mesh, found);
    return true;
}

bool wits_mesh_height(const wits_mesh* mesh, wits_vec3 point, float* height) {
    wits_location found;
    if (!height || !locate_start(mesh, point, &found)) {
        return false;
    }
    *height = wits_location_height(mesh, found);
    return true;
}

static wits_mesh_hit hit_at(const wits_mesh* mesh, wits_location from, wits_location at, wits_offset away) {
    double length = wits_offset_length(away);
    wits_vec3 normal = length > 0 ? (wits_vec3){(float)(away.x / length), 0, (float)(away.z / length)} : (wits_vec3){0};
    return (wits_mesh_hit){wits_location_position(mesh, at), normal, wits_distance(from.point, at.point), length > 0};
}

static wits_offset away_from_edge(const wits_mesh* mesh, int polygon, int edge) {
    wits_offset along = wits_offset_to(mesh->edges.items[edge].start, wits_edge_end(mesh, polygon, edge));
    return (wits_offset){-along.z, along.x};
}

// A target far beyond the level is moved nearer along its line, so that the line's direction is still exact enough.
static wits_vec2 shortened_target(const wits_mesh* mesh, wits_vec2 from, wits_vec3 to) {
    double most = 4.0 * WITS_LATTICE_LIMIT * mesh->step;
    double distance = wits_exact_distance(from, wits_ground(to));
    return distance > most ? wits_point_along(from, wits_ground(to), most / distance) : wits_ground(to);
}

bool wits_mesh_raycast(const wits_mesh* mesh, wits_vec3 from, wits_vec3 to, wits_mesh_hit* hit) {
    wits_location start;
    if (!hit || !wits_is_finite(to) || !locate_start(mesh, from, &start)) {
        return false;
    }
    wits_vec2 target = shortened_target(mesh, start.point, to);
    wits_trace trace = wits_mesh_trace(mesh, start, target);
    if (trace.edge < 0) {
        *hit = hit_at(mesh, start, wits_location_in(mesh, trace.polygon, target), (wits_offset){0});
        return true;
    }
    // A vertex has no single normal, so there the normal faces back along the line.
    wits_offset away =
        trace.fraction > 0 ? away_from_edge(mesh, trace.polygon, trace.edge) : wits_offset_to(target, start.point);
    *hit = hit_at(mesh, start, wits_location_on_edge(mesh, trace.polygon, trace.edge, trace.fraction), away);
    return true;
}

bool wits_mesh_move(const wits_mesh* mesh, wits_vec3 from, wits_vec3 to, wits_vec3* end) {
    wits_location start;
    if (!end || !wits_is_finite(to) || !locate_start(mesh, from, &start)) {
        return false;
    }
    *end = wits_location_position(mesh, wits_mesh_slide_to(mesh, start, shortened_target(mesh, start.point, to)));
    return true;
}

typedef struct wall_finder {
    wits_ring_search rings;
    wits_location from;
    wits_closest best;
} wall_finder;

// On a flat level the nearest wall is always in sight. Where floors are stacked, walls out of sight belong to another
// floor.
static bool is_wall_in_sight(const wall_finder* self, wits_closest wall) {
    const wits_mesh* mesh = self->rings.mesh;
    if (!mesh->terrain) {
        return true;
    }
    wits_location at = wits_location_on_edge(mesh, wall.polygon, wall.edge, wall.fraction);
    wits_location end;
    wits_mesh_walk(mesh, self->from, at.point, &end);
    return wits_distance(end.point, at.point) <= 4 * mesh->step &&
           wits_is_same_floor(mesh, end.layer, at.layer, at.point);
}

static void consider_walls(wits_ring_search* rings, int polygon) {
    wall_finder* self = (wall_finder*)rings;
    const wits_mesh* mesh = rings->mesh;
    wits_polygon shape = mesh->polygons.items[polygon];
    for (int edge = shape.first_edge; edge < shape.first_edge + shape.edge_count; edge++) {
        wits_vec2 from = mesh->edges.items[edge].start;
        wits_vec2 to = wits_edge_end(mesh, polygon, edge);
        if (mesh->edges.items[edge].neighbour != WITS_NO_POLYGON || wits_side(from, to, rings->point) < 0) {
            continue;
        }
        double fraction = wits_nearest_fraction(from, to, rings->point);
        wits_offset gap = wits_offset_to(wits_point_along(from, to, fraction), rings->point);
        wits_closest wall = {polygon, edge, fraction, wits_offset_dot(gap, gap)};
        if (wall.distance_squared <= rings->limit && is_wall_in_sight(self, wall)) {
            rings->limit = wall.distance_squared;
            self->best = wall;
        }
    }
}

bool wits_mesh_nearest_wall(const wits_mesh* mesh, wits_vec3 point, float within, wits_mesh_hit* hit) {
    wits_location start;
    if (!hit || !(within >= 0) || !locate_start(mesh, point, &start)) {
        return false;
    }
    wall_finder self = {{mesh, start.point, wits_location_island(mesh, start), .visit = consider_walls,
                         .limit = (double)within * within},
                        start,
                        .best.polygon = WITS_NO_POLYGON};
    wits_visit_rings(&self.rings);
    wits_closest wall = self.best;
    if (wall.polygon == WITS_NO_POLYGON) {
        return false;
    }
    wits_location at = wits_location_on_edge(mesh, wall.polygon, wall.edge, wall.fraction);
    bool is_at_vertex = (wall.fraction == 0 || wall.fraction == 1) && wall.distance_squared > 0;
    *hit = hit_at(mesh, start, at,
                  is_at_vertex ? wits_offset_to(at.point, start.point) : away_from_edge(mesh, wall.polygon, wall.edge));
    return true;
}

bool wits_mesh_can_reach(const wits_mesh* mesh, wits_vec3 from, wits_vec3 to) {
    wits_location start;
    return locate_start(mesh, from, &start) && wits_mesh_leads_to(mesh, start, to);
}

bool wits_mesh_has_link(const wits_mesh* mesh, wits_fixture_id link) {
    return mesh && wits_find_link(mesh, link, (wits_vec3){0});
}

wits_link_kind wits_link_kind_of(wits_fixture_id link) {
    if (wits_is_found_link(link)) {
        return (wits_link_kind)(link.generation & WITS_LINK_KIND_BITS);
    }
    return link.generation ? WITS_LINK_ADDED : WITS_LINK_NONE;
}

int wits_mesh_link_arc(const wits_mesh* mesh, wits_fixture_id link, wits_vec3 from, wits_vec3* points, int capacity) {
    const wits_link* found = mesh ? wits_find_link(mesh, link, from) : NULL;
    if (!found) {
        return 0;
    }
    wits_link_arc arc = wits_arc_of_link(mesh, found);
    wits_arc_line line = wits_trace_arc(&arc, arc.from);
    return wits_arc_line_copy(&line, points, capacity);
}

bool wits_mesh_random_point(const wits_mesh* mesh, wits_vec3 from, wits_vec3 low, wits_vec3 high, uint64_t* seed,
                            wits_vec3* point) {
    wits_location location;
    if (!seed || !point || !locate_start(mesh, from, &location)) {
        return false;
    }
    wits_random random = {*seed};
    bool is_found =
        wits_mesh_random_location(mesh, low, high, wits_location_island(mesh, location), &random, &location);
    *seed = random.state;
    if (is_found) {
        *point = wits_location_position(mesh, location);
    }
    return is_found;
}
