// Each point of a wall edge looks at the floors that are no higher than its own, and proposes the way back up too. The
// lower floor may have no edge there, as under a balcony.
#include "nav/jumps/landings.h"

#include "nav/level/level.h"
#include "nav/polygon.h"
#include "nav/query/nearest_polygon.h"

#define LEDGE_MARGINS 2.2f     // In radii. A mesh ends up to 1.1 radii from the ledge on each side of a gap.
#define LIMIT_TOLERANCE 1.01f  // A ledge that is exactly at a limit is within it, however its height was rounded.
#define LEAST_OUTWARDNESS 0.7f // The cosine of the widest angle between a jump and its edge's normal.

typedef struct landing_search {
    wits_ring_search rings; // Round the first point at which the body is past the ledge.
    wits_jump_candidates* candidates;
    int first; // The first candidate from this take-off.
    wits_location take_off;
    wits_vec3 position;
    wits_vec2 outward;
    bool has_room;
} landing_search;

static float highest_fall(const wits_area_rules* rules) {
    return wits_maxf(rules->drop, rules->jump_height);
}

// A falling body carries on forwards, past a cliff that leans or a narrow gap.
static float widest_drop(const wits_mesh* mesh, float fall) {
    return wits_maxf(2 * wits_jump_unit(mesh), wits_minf(fall / 2, mesh->terrain->headroom));
}

static float widest_jump(const wits_mesh* mesh) {
    return wits_maxf(2 * wits_jump_unit(mesh), mesh->rules.jump_distance);
}

float wits_longest_candidate(const wits_mesh* mesh) {
    float widest = wits_maxf(widest_drop(mesh, highest_fall(&mesh->rules)), widest_jump(mesh));
    return LIMIT_TOLERANCE * widest + LEDGE_MARGINS * mesh->radius;
}

static wits_link_kind kind_within_limits(const wits_mesh* mesh, wits_vec3 from, wits_vec3 to) {
    const wits_area_rules* rules = &mesh->rules;
    float climb = mesh->eroded->level->geometry.settings.climb;
    float gap = (wits_distance(wits_ground(from), wits_ground(to)) - LEDGE_MARGINS * mesh->radius) / LIMIT_TOLERANCE;
    float fall = (from.y - to.y) / LIMIT_TOLERANCE;
    if (from.y - to.y > climb && fall <= highest_fall(rules) && gap <= widest_drop(mesh, fall)) {
        return WITS_LINK_DROP;
    }
    bool is_jump = (rules->jump_height > 0 || rules->jump_distance > 0) && gap <= widest_jump(mesh) &&
                   fall <= wits_maxf(highest_fall(rules), climb) && -fall <= wits_maxf(rules->jump_height, climb);
    return is_jump ? WITS_LINK_JUMP : WITS_LINK_NONE;
}

static void propose_jump(landing_search* self, wits_jump_candidate candidate) {
    const wits_mesh* mesh = self->rings.mesh;
    candidate.kind = kind_within_limits(mesh, candidate.positions[0], candidate.positions[1]);
    if (candidate.kind != WITS_LINK_NONE) {
        self->has_room &= WITS_PUSH(&mesh->eroded->level->allocator, *self->candidates, candidate);
    }
}

static bool is_proposed(const landing_search* self, wits_vec3 landing) {
    float unit = wits_jump_unit(self->rings.mesh);
    for (int i = self->first; i < self->candidates->count; i++) {
        if (wits_distance_squared_3d(self->candidates->items[i].positions[1], landing) < unit * unit / 16) {
            return true;
        }
    }
    return false;
}

// Beyond a portal, the same floor comes nearer.
static bool is_on_portal(const wits_mesh* mesh, wits_closest place) {
    const wits_edge* edges = mesh->edges.items;
    return place.edge >= 0 && place.distance_squared > mesh->step * mesh->step &&
           edges[place.edge].neighbour != WITS_NO_POLYGON &&
           (place.fraction > 0 ||
            edges[wits_edge_before(mesh, place.polygon, place.edge)].neighbour != WITS_NO_POLYGON);
}

static void consider_landing(wits_ring_search* rings, int polygon) {
    landing_search* self = (landing_search*)rings;
    const wits_mesh* mesh = rings->mesh;
    if (polygon == self->take_off.polygon) {
        return;
    }
    wits_closest nearest = wits_polygon_closest(mesh, polygon, rings->point);
    if (nearest.distance_squared > rings->limit || is_on_portal(mesh, nearest)) {
        return;
    }
    wits_location landing = wits_closest_location(mesh, nearest, rings->point);
    wits_vec2 across = wits_sub(landing.point, self->take_off.point);
    if (wits_dot(across, self->outward) <= LEAST_OUTWARDNESS * wits_length(across)) {
        return;
    }
    wits_vec3 position = wits_location_position(mesh, landing);
    float fall = self->position.y - position.y;
    float climb = mesh->eroded->level->geometry.settings.climb;
    if (fall < -climb || is_proposed(self, position)) {
        return;
    }
    propose_jump(self, (wits_jump_candidate){{self->take_off, landing}, .positions = {self->position, position}});
    if (fall > climb) {
        propose_jump(self, (wits_jump_candidate){{landing, self->take_off}, .positions = {position, self->position}});
    }
}

static void propose_from(landing_search* self, wits_location take_off, wits_vec2 outward) {
    const wits_mesh* mesh = self->rings.mesh;
    self->first = self->candidates->count;
    self->take_off = take_off;
    self->position = wits_location_position(mesh, take_off);
    self->outward = outward;
    self->rings.point = wits_add_scaled(take_off.point, outward, LEDGE_MARGINS * wits_jump_unit(mesh));
    wits_visit_rings(&self->rings);
}

static wits_vec2 outward_of_edge(const wits_mesh* mesh, int polygon, int edge) {
    wits_vec2 along = wits_sub(wits_edge_end(mesh, polygon, edge), mesh->edges.items[edge].start);
    return wits_scale((wits_vec2){along.z, -along.x}, 1 / wits_length(along));
}

static wits_vec2 outward_of_next_wall(const wits_mesh* mesh, int polygon, int edge) {
    for (edge = wits_edge_after(mesh, polygon, edge); mesh->edges.items[edge].neighbour != WITS_NO_POLYGON;) {
        polygon = mesh->edges.items[edge].neighbour;
        edge = wits_edge_after(mesh, polygon, mesh->edges.items[edge].twin);
    }
    return outward_of_edge(mesh, polygon, edge);
}

// Where the floor comes to a point, neither edge faces what lies straight out from it.
static void propose_along_edge(landing_search* self, int polygon, int edge) {
    const wits_mesh* mesh = self->rings.mesh;
    wits_vec2 end = wits_edge_end(mesh, polygon, edge);
    wits_vec2 outward = outward_of_edge(mesh, polygon, edge);
    int count = 1 + (int)(wits_distance(mesh->edges.items[edge].start, end) / wits_jump_unit(mesh));
    for (int i = 0; i < count; i++) {
        propose_from(self, wits_location_on_edge(mesh, polygon, edge, (i + 0.5) / count), outward);
    }
    wits_vec2 next = outward_of_next_wall(mesh, polygon, edge);
    wits_vec2 between = wits_add(outward, next);
    if (wits_cross(outward, next) > 0 && wits_dot(outward, next) < LEAST_OUTWARDNESS && wits_length(between) > 0) {
        propose_from(self, wits_location_in(mesh, polygon, end), wits_scale(between, 1 / wits_length(between)));
    }
}

bool wits_propose_jumps(const wits_mesh* mesh, int tile, wits_jump_candidates* candidates) {
    float reach = wits_longest_candidate(mesh);
    landing_search self = {{mesh, .island = WITS_ANY_ISLAND, .visit = consider_landing, .limit = reach * reach},
                           candidates,
                           .has_room = true};
    wits_span polygons = mesh->tiles[tile].base.polygons;
    for (int polygon = polygons.first; self.has_room && polygon < wits_span_end(polygons); polygon++) {
        wits_polygon shape = mesh->polygons.items[polygon];
        for (int edge = shape.first_edge; edge < shape.first_edge + shape.edge_count; edge++) {
            if (mesh->edges.items[edge].neighbour == WITS_NO_POLYGON) {
                propose_along_edge(&self, polygon, edge);
            }
        }
    }
    return self.has_room;
}
