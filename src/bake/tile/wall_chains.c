// A wall is whatever part of a piece's edge has no contact. Walls are joined end to start into chains, since a chain
// erodes to far fewer edges than its walls would one by one. Each chain becomes loops that wind round only its stroke.
#include "bake/tile/lids.h"

// As fractions of the radius and of the widest crack.
#define STRAIGHTENING (1 / 400.0)
#define WIDEST_JOINT 1.5

typedef struct chained_wall {
    wits_offset from, to;
    int piece;
    int next, previous; // Or -1.
    bool is_traced;
    bool is_at_ledge; // It is a step that is too high from the floor beyond a narrow ledge.
} chained_wall;

typedef struct wall_chainer {
    wits_tile_baker* baker;
    WITS_ARRAY(chained_wall) walls;
    WITS_ARRAY(wits_offset) points;      // Of one chain.
    WITS_ARRAY(wits_lattice_point) kept; // Those that simplifying keeps.
    wits_indexes ends;
    wits_intervals covered;
} wall_chainer;

static bool add_wall(wall_chainer* self, int piece, int edge, wits_interval along) {
    wits_tile_baker* baker = self->baker;
    double shortest = 4 * baker->limits.sliver;
    if (along.high - along.low <= shortest) {
        return true;
    }
    wits_offset from = wits_contact_point(baker, edge, along.low);
    wits_offset to = wits_contact_point(baker, edge, along.high);
    wits_offset way = wits_offset_sub(to, from);
    wits_interval ledge = baker->edges.items[edge].at_ledge;
    bool is_at_ledge = wits_mind(ledge.high, along.high) - wits_maxd(ledge.low, along.low) > shortest;
    wits_interval rest = wits_segment_in_rect(from, to, baker->layer.held.items[piece]);
    bool has_room = wits_find_under_lids(baker, &baker->pieces.items[piece], from, to, &self->covered) &&
                    wits_insert_interval(&self->covered, baker->allocator, (wits_interval){1, 1});
    for (int i = 0; has_room && i < self->covered.count; i++) {
        double end = wits_mind(self->covered.items[i].low, rest.high);
        has_room = (end - rest.low) * (along.high - along.low) <= shortest ||
                   WITS_PUSH(baker->allocator, self->walls,
                             (chained_wall){wits_offset_along(from, way, rest.low), wits_offset_along(from, way, end),
                                            piece, -1, -1, false, is_at_ledge});
        rest.low = wits_maxd(rest.low, self->covered.items[i].high);
    }
    return has_room;
}

static bool add_walls_of(wall_chainer* self, int index) {
    const wits_tile_baker* baker = self->baker;
    const wits_piece* piece = &baker->pieces.items[index];
    int next = piece->contacts.first;
    bool has_room = true;
    for (int edge = piece->edges.first; has_room && edge < wits_span_end(piece->edges); edge++) {
        double from = 0;
        for (; has_room && next < wits_span_end(piece->contacts) && baker->contacts.items[next].edge == edge; next++) {
            const wits_contact* contact = &baker->contacts.items[next];
            if (!baker->pieces.items[contact->other].is_dropped) {
                has_room = add_wall(self, index, edge, (wits_interval){from, contact->along.low});
                from = wits_maxd(from, contact->along.high);
            }
        }
        has_room = has_room && add_wall(self, index, edge, (wits_interval){from, baker->edges.items[edge].length});
    }
    return has_room;
}

// Joins a wall to the nearest free start that is within reach of its end.
static bool join_wall(wall_chainer* self, int index, double reach) {
    wits_tile_baker* baker = self->baker;
    chained_wall* walls = self->walls.items;
    wits_offset end = walls[index].to;
    baker->found.count = 0;
    if (!wits_bvh_query(&baker->bvh, wits_rect_box(wits_rect_grow((wits_rect){end, end}, reach), (wits_interval){0}),
                        baker->allocator, &baker->found)) {
        return false;
    }
    double least = reach * reach;
    for (int i = 0; i < baker->found.count; i++) {
        int other = baker->found.items[i];
        double gap = wits_offset_gap_squared(end, walls[other].from);
        if (other != index && walls[other].previous < 0 && gap < least) {
            walls[index].next = other;
            least = gap;
        }
    }
    if (walls[index].next >= 0) {
        walls[walls[index].next].previous = index;
    }
    return true;
}

static bool join_walls(wall_chainer* self) {
    wits_tile_baker* baker = self->baker;
    int count = self->walls.count;
    bool has_room = WITS_RESERVE(baker->allocator, baker->boxes, count);
    for (int i = 0; has_room && i < count; i++) {
        wits_offset start = self->walls.items[i].from;
        baker->boxes.items[i] = wits_rect_box((wits_rect){start, start}, (wits_interval){0});
    }
    has_room = has_room && wits_bvh_build(&baker->bvh, baker->allocator, baker->boxes.items, count);
    // Walls that truly meet are joined first.
    for (int i = 0; has_room && i < 2 * count; i++) {
        has_room =
            self->walls.items[i % count].next >= 0 ||
            join_wall(self, i % count, i < count ? 4 * baker->limits.sliver : WIDEST_JOINT * baker->limits.crack);
    }
    return has_room;
}

static bool keep_chain_point(wall_chainer* self, wits_offset point) {
    wits_lattice_point rounded = wits_nearest_lattice_point(self->baker, point);
    return (self->kept.count > 0 && wits_lattice_equal(rounded, self->kept.items[self->kept.count - 1])) ||
           WITS_PUSH(self->baker->allocator, self->kept, rounded);
}

// By the method of Douglas and Peucker (1973).
static bool simplify_chain(wall_chainer* self) {
    const wits_offset* points = self->points.items;
    double tolerance = STRAIGHTENING * self->baker->limits.radius;
    self->kept.count = self->ends.count = 0;
    bool has_room =
        keep_chain_point(self, points[0]) && WITS_PUSH(self->baker->allocator, self->ends, self->points.count - 1);
    for (int first = 0; has_room && self->ends.count > 0;) {
        int last = self->ends.items[self->ends.count - 1];
        int farthest = -1;
        double most = tolerance * tolerance;
        for (int i = first + 1; i < last; i++) {
            double gap = wits_segment_gap_squared(points[first], points[last], points[i]);
            farthest = gap > most ? i : farthest;
            most = wits_maxd(gap, most);
        }
        if (farthest >= 0) {
            has_room = WITS_PUSH(self->baker->allocator, self->ends, farthest);
        } else {
            has_room = keep_chain_point(self, points[first = last]);
            self->ends.count--;
        }
    }
    return has_room;
}

// Appends the kept points from `first` up to, but without, `last`, in either direction.
static bool append_kept(wall_chainer* self, int first, int last) {
    bool has_room = true;
    for (int i = first; has_room && i != last; i += first < last ? 1 : -1) {
        has_room = WITS_PUSH(self->baker->allocator, self->baker->layer.chains.points, self->kept.items[i]);
    }
    return has_room;
}

static bool end_chain_loop(wall_chainer* self) {
    wits_outlines* chains = &self->baker->layer.chains;
    return WITS_PUSH(self->baker->allocator, chains->ends, chains->points.count);
}

// Whether the closed chain turns only right, so that its stroke's outer side is also the outline of all within it.
static bool turns_only_right(const wall_chainer* self) {
    const wits_lattice_point* kept = self->kept.items;
    int count = self->kept.count - 1;
    bool is_convex = true;
    for (int i = 0; i < count; i++) {
        is_convex &= wits_lattice_side(kept[i], kept[i + 1], kept[(i + 2) % count]) <= 0;
    }
    return is_convex;
}

// An open chain is one loop, out and back. A closed one is a loop each way, or one if no agent fits inside it.
static bool add_chain_loops(wall_chainer* self, wits_rect rect) {
    wits_lattice_point start = self->kept.items[0];
    if (self->kept.count == 1 &&
        !WITS_PUSH(self->baker->allocator, self->kept, (wits_lattice_point){start.x + 1, start.z})) {
        return false;
    }
    int last = self->kept.count - 1;
    if (!wits_lattice_equal(start, self->kept.items[last])) {
        return append_kept(self, 0, last) && append_kept(self, last, 0) && end_chain_loop(self);
    }
    bool is_post = wits_rect_shorter_side(rect) < 2 * self->baker->limits.radius && turns_only_right(self);
    return append_kept(self, 0, last) && end_chain_loop(self) &&
           (is_post || (append_kept(self, last, 0) && end_chain_loop(self)));
}

// The heights of the floors along a chain, but for the bottoms of cracks, where no foot goes.
static bool find_chain_floors(wall_chainer* self, int first, wits_interval* floors) {
    bool has_room = true;
    int i = first;
    *floors = WITS_EMPTY_INTERVAL;
    do {
        const wits_piece* piece = &self->baker->pieces.items[self->walls.items[i].piece];
        bool is_in_crack = false;
        has_room = wits_test_in_crack(self->baker, piece, &is_in_crack);
        *floors =
            is_in_crack ? *floors : wits_interval_add(*floors, wits_plane_at(piece->plane, self->walls.items[i].from));
        i = self->walls.items[i].next;
    } while (has_room && i >= 0 && i != first);
    return has_room;
}

// The highest point of the near triangles within a box, or -INFINITY.
static double highest_in_box(const wits_tile_baker* baker, wits_rect rect, wits_interval heights) {
    double highest = -INFINITY;
    for (int i = 0; i < baker->near.count; i++) {
        wits_clip_point corners[12];
        wits_clip_point spare[WITS_COUNT_OF(corners)];
        for (int j = 0; j < 3; j++) {
            corners[j] = wits_local_point(baker, baker->near.items[i].corners[j]);
        }
        int count = wits_clip_to_box(corners, 3, rect.low, rect.high, spare, WITS_COUNT_OF(corners));
        count = wits_clip_to_heights(corners, count, heights.low, heights.high, spare, WITS_COUNT_OF(corners));
        for (int j = 0; j < count; j++) {
            highest = wits_maxd(highest, corners[j].y);
        }
    }
    return highest;
}

// A chain that is no larger than a crack is a hole in the floor, or where two cracks meet, unless something stands
// there, in the way of an agent on any floor round it.
static bool test_mere_hole(wall_chainer* self, int first, wits_rect rect, bool* is_hole) {
    wits_tile_baker* baker = self->baker;
    const wits_bake_limits* limits = &baker->limits;
    *is_hole = wits_rect_longer_side(rect) <= WIDEST_JOINT * limits->crack;
    wits_interval floors = WITS_EMPTY_INTERVAL;
    if (*is_hole && !find_chain_floors(self, first, &floors)) {
        return false;
    }
    rect = wits_rect_grow(rect, limits->sliver);
    wits_interval steps = {floors.low, floors.low + limits->climb};
    if (*is_hole &&
        !wits_find_triangles(baker, rect, (wits_interval){steps.low, floors.high + limits->climb + limits->height})) {
        return false;
    }
    // Something low may stand there, and the headroom then counts from its top.
    double top = *is_hole ? wits_maxd(floors.high, highest_in_box(baker, rect, steps)) : 0;
    *is_hole = *is_hole &&
               isinf(highest_in_box(baker, rect, (wits_interval){steps.high, top + limits->height + limits->bump}));
    return true;
}

// A closed chain starts at its lowest x and z, which is a true corner, since simplifying keeps the start.
static int start_of_ring(const chained_wall* walls, int first) {
    int best = first;
    for (int i = walls[first].next; i != first; i = walls[i].next) {
        best = walls[i].from.x + 0.37 * walls[i].from.z < walls[best].from.x + 0.37 * walls[best].from.z ? i : best;
    }
    return best;
}

static bool trace_chain(wall_chainer* self, int first) {
    const wits_allocator* allocator = self->baker->allocator;
    chained_wall* walls = self->walls.items;
    bool is_closed = walls[first].previous >= 0;
    first = is_closed ? start_of_ring(walls, first) : first;
    bool has_room = true;
    bool is_at_ledge = false;
    self->points.count = 0;
    for (int i = first; has_room && i >= 0 && !walls[i].is_traced; i = walls[i].next) {
        walls[i].is_traced = true;
        is_at_ledge |= walls[i].is_at_ledge;
        bool is_joined = walls[i].next >= 0 && wits_offset_gap_squared(walls[i].to, walls[walls[i].next].from) <
                                                   self->baker->limits.sliver * self->baker->limits.sliver;
        has_room = WITS_PUSH(allocator, self->points, walls[i].from) &&
                   (is_joined || WITS_PUSH(allocator, self->points, walls[i].to));
    }
    has_room = has_room && (!is_closed || WITS_PUSH(allocator, self->points, walls[first].from));
    wits_rect rect = wits_convex_rect((wits_convex){self->points.items, self->points.count});
    bool is_hole = false;
    return has_room && (is_at_ledge || test_mere_hole(self, first, rect, &is_hole)) &&
           (is_hole || (simplify_chain(self) && add_chain_loops(self, rect)));
}

bool wits_chain_walls(wits_tile_baker* baker) {
    wall_chainer self = {.baker = baker};
    baker->layer.chains.points.count = baker->layer.chains.ends.count = 0;
    bool has_room = true;
    for (int i = 0; has_room && i < baker->layer.pieces.count; i++) {
        has_room = add_walls_of(&self, baker->layer.pieces.items[i]);
    }
    has_room = has_room && join_walls(&self);
    // Once the open chains are traced from their starts, only rings are left.
    for (int i = 0; has_room && i < 2 * self.walls.count; i++) {
        const chained_wall* wall = &self.walls.items[i % self.walls.count];
        has_room = wall->is_traced || (i < self.walls.count && wall->previous >= 0) ||
                   trace_chain(&self, i % self.walls.count);
    }
    wits_release(baker->allocator, self.walls.items);
    wits_release(baker->allocator, self.points.items);
    wits_release(baker->allocator, self.kept.items);
    wits_release(baker->allocator, self.ends.items);
    wits_release(baker->allocator, self.covered.items);
    return has_room;
}
