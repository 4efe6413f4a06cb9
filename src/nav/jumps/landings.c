// Each point of a wall edge looks at the floors that are no higher than its own, and proposes the way back up too. The
// lower floor may have no edge there, as under a balcony.
#include "nav/jumps/landings.h"

#include "nav/jumps/cells.h"
#include "nav/level/level.h"
#include "nav/polygon.h"
#include "nav/query/nearest_polygon.h"

#define LEDGE_MARGINS 2.2f     // In radii. A mesh ends up to 1.1 radii from the ledge on each side of a gap.
#define LIMIT_TOLERANCE 1.01f  // A ledge that is exactly at a limit is within it, however its height was rounded.
#define LEAST_OUTWARDNESS 0.7f // The cosine of the widest angle between a jump and its edge's normal.
#define PREFERRED_SPACING 1.1f // In headrooms: a little more than the least that two kept links are apart.

enum {
    TAKE_OFFS_IN_A_STRETCH = 12 // They share one search for the polygons nearby.
};

typedef struct landing_search {
    wits_ring_search rings;
    wits_jump_proposals* proposals;
    int tile;
    wits_lattice_box area;
    wits_vec2 outward;
    wits_location take_off;
    wits_vec3 position;
    int cell;
    bool is_preferred;
    int first; // The first candidate from this take-off.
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

bool wits_is_rise_allowed(const wits_mesh* mesh, float rise) {
    float limit = rise > 0 ? mesh->rules.jump_height : highest_fall(&mesh->rules);
    return fabsf(rise) <= LIMIT_TOLERANCE * wits_maxf(limit, mesh->eroded->level->geometry.settings.climb);
}

static wits_link_kind kind_within_limits(const wits_mesh* mesh, wits_vec3 from, wits_vec3 to) {
    const wits_area_rules* rules = &mesh->rules;
    float climb = mesh->eroded->level->geometry.settings.climb;
    float gap = (wits_distance(wits_ground(from), wits_ground(to)) - LEDGE_MARGINS * mesh->radius) / LIMIT_TOLERANCE;
    float fall = from.y - to.y;
    if (!wits_is_rise_allowed(mesh, -fall)) {
        return WITS_LINK_NONE;
    }
    if (fall > climb && gap <= widest_drop(mesh, fall)) {
        return WITS_LINK_DROP;
    }
    bool can_jump = rules->jump_height > 0 || rules->jump_distance > 0;
    return can_jump && gap <= widest_jump(mesh) ? WITS_LINK_JUMP : WITS_LINK_NONE;
}

static void propose_jump(landing_search* self, wits_jump_candidate candidate) {
    const wits_mesh* mesh = self->rings.mesh;
    candidate.kind = kind_within_limits(mesh, candidate.positions[0], candidate.positions[1]);
    candidate.cell = self->cell;
    candidate.is_preferred = self->is_preferred;
    if (candidate.kind != WITS_LINK_NONE) {
        self->has_room &= WITS_PUSH(&mesh->eroded->level->allocator, self->proposals->candidates, candidate);
    }
}

static bool is_proposed(const landing_search* self, wits_vec3 landing) {
    float unit = wits_jump_unit(self->rings.mesh);
    for (int i = self->first; i < self->proposals->candidates.count; i++) {
        if (wits_distance_squared_3d(self->proposals->candidates.items[i].positions[1], landing) < unit * unit / 16) {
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

// `past` is the first point at which the body is clear of the ledge.
static void consider_landing(landing_search* self, int polygon, wits_vec2 past, float reach) {
    const wits_mesh* mesh = self->rings.mesh;
    wits_closest nearest = wits_polygon_closest(mesh, polygon, past);
    if (nearest.distance_squared > reach * reach || is_on_portal(mesh, nearest)) {
        return;
    }
    wits_location landing = wits_closest_location(mesh, nearest, past);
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

static void list_if_outward(wits_ring_search* rings, int polygon) {
    landing_search* self = (landing_search*)rings;
    wits_jump_proposals* proposals = self->proposals;
    for (int i = 0; i < proposals->polygons.count; i++) {
        if (proposals->polygons.items[i] == polygon) {
            return;
        }
    }
    wits_polygon shape = rings->mesh->polygons.items[polygon];
    bool is_outward = false;
    for (int edge = shape.first_edge; !is_outward && edge < shape.first_edge + shape.edge_count; edge++) {
        is_outward =
            wits_dot(wits_sub(rings->mesh->edges.items[edge].start, rings->point), self->outward) > rings->mesh->step;
    }
    if (is_outward) {
        self->has_room &= WITS_PUSH(&rings->mesh->eroded->level->allocator, proposals->polygons, polygon);
    }
}

static void list_polygons_beyond(landing_search* self, wits_vec2 from, wits_vec2 to, wits_vec2 outward) {
    float reach = wits_longest_candidate(self->rings.mesh) + wits_distance(from, to) / 2;
    self->proposals->polygons.count = 0;
    self->outward = outward;
    self->rings.point = wits_point_along(from, to, 0.5);
    self->rings.limit = reach * reach;
    wits_visit_rings(&self->rings);
}

static void propose_from(landing_search* self, wits_location take_off, bool is_preferred) {
    const wits_mesh* mesh = self->rings.mesh;
    self->cell = wits_cell_at(mesh, self->tile, wits_to_lattice(take_off.point, mesh->step));
    if (!wits_cell_touches(mesh, self->cell, self->area)) {
        return;
    }
    self->first = self->proposals->candidates.count;
    self->take_off = take_off;
    self->is_preferred = is_preferred;
    self->position = wits_location_position(mesh, take_off);
    wits_vec2 past = wits_add_scaled(take_off.point, self->outward, LEDGE_MARGINS * wits_jump_unit(mesh));
    float reach = wits_longest_candidate(mesh);
    for (int i = 0; i < self->proposals->polygons.count; i++) {
        consider_landing(self, self->proposals->polygons.items[i], past, reach);
    }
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

static void propose_along_edge(landing_search* self, int polygon, int edge) {
    const wits_mesh* mesh = self->rings.mesh;
    wits_vec2 start = mesh->edges.items[edge].start;
    wits_vec2 end = wits_edge_end(mesh, polygon, edge);
    float length = wits_distance(start, end);
    int groups = (int)(length / (PREFERRED_SPACING * mesh->terrain->headroom));
    int group_size = (int)ceilf(length / (float)wits_maxi(groups, 1) / wits_jump_unit(mesh)) | 1;
    int count = wits_maxi(groups, 1) * group_size;
    for (int first = 0; first < count; first += TAKE_OFFS_IN_A_STRETCH) {
        int stop = wits_mini(first + TAKE_OFFS_IN_A_STRETCH, count);
        list_polygons_beyond(self, wits_point_along(start, end, (double)first / count),
                             wits_point_along(start, end, (double)stop / count), outward_of_edge(mesh, polygon, edge));
        for (int i = first; self->proposals->polygons.count > 0 && i < stop; i++) {
            propose_from(self, wits_location_on_edge(mesh, polygon, edge, (i + 0.5) / count),
                         group_size > 1 && i % group_size == group_size / 2);
        }
    }
}

// Where the floor comes to a point, neither edge faces what lies straight out from it.
static void propose_at_end_of_edge(landing_search* self, int polygon, int edge) {
    const wits_mesh* mesh = self->rings.mesh;
    wits_vec2 end = wits_edge_end(mesh, polygon, edge);
    wits_vec2 outward = outward_of_edge(mesh, polygon, edge);
    wits_vec2 next = outward_of_next_wall(mesh, polygon, edge);
    wits_vec2 between = wits_add(outward, next);
    if (wits_cross(outward, next) > 0 && wits_dot(outward, next) < LEAST_OUTWARDNESS && wits_length(between) > 0) {
        list_polygons_beyond(self, end, end, wits_scale(between, 1 / wits_length(between)));
        propose_from(self, wits_location_in(mesh, polygon, end), false);
    }
}

bool wits_propose_jumps(wits_jump_proposals* proposals, const wits_mesh* mesh, int tile, wits_lattice_box area) {
    landing_search self = {
        {mesh, .island = WITS_ANY_ISLAND, .visit = list_if_outward}, proposals, tile, area, .has_room = true};
    proposals->candidates.count = 0;
    wits_lattice_box near = wits_lattice_box_grow(area, wits_cell_side(mesh));
    wits_span polygons = mesh->tiles[tile].base.polygons;
    for (int polygon = polygons.first; self.has_room && polygon < wits_span_end(polygons); polygon++) {
        wits_polygon shape = mesh->polygons.items[polygon];
        bool is_near = wits_lattice_boxes_touch(wits_polygon_box(mesh, polygon), near);
        for (int edge = shape.first_edge; is_near && edge < shape.first_edge + shape.edge_count; edge++) {
            if (mesh->edges.items[edge].neighbour == WITS_NO_POLYGON) {
                propose_along_edge(&self, polygon, edge);
                propose_at_end_of_edge(&self, polygon, edge);
            }
        }
    }
    return self.has_room;
}

void wits_jump_proposals_release(wits_jump_proposals* proposals, const wits_allocator* allocator) {
    wits_release(allocator, proposals->candidates.items);
    wits_release(allocator, proposals->polygons.items);
}
