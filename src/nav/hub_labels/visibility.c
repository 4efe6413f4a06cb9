// What each corner sees, found by triangular expansion: wedges are carried from polygon to polygon (Bungiu and others
// 2014, "Efficient computation of visibility polygons"). So stacked floors do not see each other.
//
// A wedge has some width, and its sides count as inside. A line that slips between two corners is in no wedge, but is
// made of lines from corner to corner that are.
#include "nav/hub_labels/builder.h"

#include "nav/portals.h"
#include "nav/vertex_fan.h"

enum {
    STEPS_PER_EDGE = 12,
    // A sample of one corner in this many tells whether the rest will fit.
    SAMPLE_STRIDE = 61
};

typedef struct sight_wedge {
    wits_offset right, left;
    int polygon;
    int entry; // The polygon's edge that it comes in by, or -1 if the corner is one of the polygon's.
} sight_wedge;

typedef struct corner_eye {
    wits_index_builder* builder;
    const wits_mesh* mesh;
    int corner;
    wits_vec2 point;
    int* corner_of_wall; // For each edge that is a corner's id.
    int* last_seen_from; // For each corner, one more than the last that saw it.
    WITS_ARRAY(sight_wedge) wedges;
} corner_eye;

static wits_bearing bearing_against(wits_offset direction) {
    return wits_bearing_of((wits_offset){-direction.x, -direction.z});
}

static void note_walls(const wits_mesh* mesh, wits_index_corner corner, wits_corner_info* info) {
    wits_fan last = wits_fan_at(mesh, corner.polygon, corner.edge);
    for (wits_fan fan = last; fan.polygon != WITS_NO_POLYGON; wits_fan_turn(mesh, &fan)) {
        last = fan;
    }
    wits_offset after = wits_offset_to(corner.point, wits_edge_end(mesh, corner.polygon, corner.edge));
    wits_offset before =
        wits_offset_to(corner.point, mesh->edges.items[wits_edge_before(mesh, last.polygon, last.edge)].start);
    info->wall_after = after;
    info->wall_before = before;
    info->leaving[WITS_WALL_ON_RIGHT] = wits_arc_between(wits_bearing_of(after), bearing_against(before));
    info->leaving[WITS_WALL_ON_LEFT] = wits_arc_between(bearing_against(after), wits_bearing_of(before));
}

// Which side the wall is on for a line through a corner, or -1 if the line cuts the wall.
static int side_of_wall(const wits_corner_info* info, wits_offset direction) {
    double after = wits_offset_cross(info->wall_after, direction);
    double before = wits_offset_cross(info->wall_before, direction);
    return after >= 0 && before >= 0 ? WITS_WALL_ON_RIGHT : after <= 0 && before <= 0 ? WITS_WALL_ON_LEFT : -1;
}

static bool add_sightline(corner_eye* self, int to, wits_offset line) {
    wits_index_builder* builder = self->builder;
    if (to == self->corner || self->last_seen_from[to] == self->corner + 1) {
        return true;
    }
    self->last_seen_from[to] = self->corner + 1;
    const wits_corner_info* far = &builder->info[to];
    int side = side_of_wall(&builder->info[self->corner], line);
    int far_side = side_of_wall(far, line);
    if (side < 0 || far_side < 0) {
        return true;
    }
    wits_bearing bearing = wits_bearing_of(line);
    wits_arc onward = far_side == WITS_WALL_ON_RIGHT ? wits_arc_between(far->leaving[far_side].first, bearing)
                                                     : wits_arc_between(bearing, wits_arc_last(far->leaving[far_side]));
    return WITS_PUSH(builder->allocator, builder->sightlines,
                     (wits_sightline){wits_offset_length(line), to, onward, bearing, (uint8_t)side});
}

static bool is_in_wedge(const sight_wedge* wedge, wits_offset direction) {
    return wedge->entry < 0 ||
           (wits_offset_cross(wedge->right, direction) >= 0 && wits_offset_cross(wedge->left, direction) <= 0);
}

// `right` and `left` lead to the ends of the edge.
static bool look_through(corner_eye* self, const sight_wedge* wedge, wits_edge edge, wits_offset right,
                         wits_offset left) {
    if (edge.neighbour == WITS_NO_POLYGON || wits_offset_cross(right, left) <= 0) {
        return true;
    }
    sight_wedge next = {right, left, edge.neighbour, edge.twin};
    if (wedge->entry >= 0) {
        if (wits_offset_cross(wedge->right, left) <= 0 || wits_offset_cross(right, wedge->left) <= 0) {
            return true;
        }
        next.right = wits_offset_cross(wedge->right, right) >= 0 ? right : wedge->right;
        next.left = wits_offset_cross(wedge->left, left) <= 0 ? left : wedge->left;
    }
    return WITS_PUSH(self->builder->allocator, self->wedges, next);
}

static bool look_across_polygon(corner_eye* self, sight_wedge wedge) {
    wits_index_builder* builder = self->builder;
    const wits_arc* leaving = builder->info[self->corner].leaving;
    wits_arc arc = wits_arc_between(wits_bearing_of(wedge.right), wits_bearing_of(wedge.left));
    if (!wits_arcs_touch(arc, leaving[0]) && !wits_arcs_touch(arc, leaving[1])) {
        return true;
    }
    const wits_mesh* mesh = self->mesh;
    wits_polygon shape = mesh->polygons.items[wedge.polygon];
    bool is_going =
        wits_spend_steps(builder, (int64_t)STEPS_PER_EDGE * shape.edge_count) &&
        WITS_PUSH(builder->allocator, builder->visible_parts, (wits_visible_part){self->corner, wedge.polygon, arc});
    int end = shape.first_edge + shape.edge_count;
    wits_offset right = wits_offset_to(self->point, mesh->edges.items[end - 1].start);
    for (int edge = end - 1, next = shape.first_edge; is_going && next < end; edge = next++) {
        wits_offset left = wits_offset_to(self->point, mesh->edges.items[next].start);
        if (mesh->corners.items[edge] != WITS_NO_CORNER && is_in_wedge(&wedge, right)) {
            is_going = add_sightline(self, self->corner_of_wall[mesh->corners.items[edge]], right);
        }
        is_going = is_going && look_through(self, &wedge, mesh->edges.items[edge], right, left);
        right = left;
    }
    return is_going;
}

static bool look_from_corner(corner_eye* self, int index) {
    const wits_mesh* mesh = self->mesh;
    wits_index_builder* builder = self->builder;
    wits_index_corner corner = builder->index->corners.items[index];
    self->corner = index;
    self->point = corner.point;
    builder->info[index].first_sightline = builder->sightlines.count;
    bool is_going = true;
    wits_fan fan = wits_fan_at(mesh, corner.polygon, corner.edge);
    for (; is_going && fan.polygon != WITS_NO_POLYGON; wits_fan_turn(mesh, &fan)) {
        wits_vec2 before = mesh->edges.items[wits_edge_before(mesh, fan.polygon, fan.edge)].start;
        sight_wedge whole = {wits_offset_to(corner.point, wits_edge_end(mesh, fan.polygon, fan.edge)),
                             wits_offset_to(corner.point, before), fan.polygon, -1};
        is_going = look_across_polygon(self, whole);
        while (is_going && self->wedges.count > 0) {
            is_going = look_across_polygon(self, self->wedges.items[--self->wedges.count]);
        }
    }
    builder->info[index].end_sightline = builder->sightlines.count;
    return is_going;
}

// Whether all corners will fit, going by the first sample. Visible parts take twice their memory while they are sorted.
static bool sample_fits(const wits_index_builder* builder, int64_t steps_spent) {
    uint64_t bytes = 2 * (uint64_t)builder->visible_parts.count * sizeof(wits_visible_part) +
                     (uint64_t)builder->sightlines.count * sizeof(wits_sightline);
    bool is_telling = builder->index->corners.count >= SAMPLE_STRIDE * SAMPLE_STRIDE;
    return !is_telling ||
           (bytes <= builder->most_bytes / SAMPLE_STRIDE && steps_spent <= builder->steps_left / SAMPLE_STRIDE);
}

static bool look_from_all(corner_eye* self) {
    wits_index_builder* builder = self->builder;
    const wits_index* index = builder->index;
    for (int i = 0; i < index->corners.count; i++) {
        self->corner_of_wall[index->corners.items[i].edge] = i;
        note_walls(self->mesh, index->corners.items[i], &builder->info[i]);
    }
    int64_t steps_before = builder->steps_left;
    for (int first = 0; first < SAMPLE_STRIDE; first++) {
        for (int i = first; i < index->corners.count; i += SAMPLE_STRIDE) {
            if (!look_from_corner(self, i)) {
                return false;
            }
        }
        if (first == 0 && !sample_fits(builder, steps_before - builder->steps_left)) {
            builder->is_too_large = true;
            return false;
        }
    }
    return true;
}

bool wits_index_find_visibility(wits_index_builder* builder) {
    const wits_index* index = builder->index;
    corner_eye self = {.builder = builder, .mesh = index->mesh};
    builder->info = WITS_NEW(builder->allocator, wits_corner_info, index->corners.count);
    self.corner_of_wall = WITS_NEW(builder->allocator, int, index->mesh->edges.capacity);
    self.last_seen_from = WITS_NEW(builder->allocator, int, index->corners.count);
    bool is_done = builder->info && self.corner_of_wall && self.last_seen_from && look_from_all(&self);
    wits_release(builder->allocator, self.corner_of_wall);
    wits_release(builder->allocator, self.last_seen_from);
    wits_release(builder->allocator, self.wedges.items);
    return is_done;
}
