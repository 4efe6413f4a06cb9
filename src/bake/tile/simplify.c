// Each vertex of an outline slows every search that passes it, so those that matter least are removed. The floor only
// ever shrinks, by a small part of the radius, and never where that would narrow a tight gap.
#include "bake/tile/tile_baker.h"

#define MOST_SHRINKING 0.125 // Radii.
#define ROUNDED_STEPS 1.5    // A vertex this near the line between its neighbours was only rounded off it.

/// Its index is that of the traced edge that it started.
typedef struct outline_vertex {
    wits_lattice_point point;
    int previous, next; // `next` is -1 once it is removed.
    int traced_next;
    int mark;
} outline_vertex;

typedef struct simplifier {
    wits_tile_baker* baker;
    const wits_boundary_edge* traced;
    outline_vertex* vertices;
    double tolerance;
    int last_mark;
    bool has_room;
} simplifier;

static wits_offset vertex_point(const simplifier* self, int vertex) {
    return wits_local_lattice_point(self->baker, self->vertices[vertex].point);
}

static wits_convex traced_edge(const simplifier* self, int edge, wits_offset ends[2]) {
    ends[0] = wits_local_lattice_point(self->baker, self->traced[edge].segment.from);
    ends[1] = wits_local_lattice_point(self->baker, self->traced[edge].segment.to);
    return (wits_convex){ends, 2};
}

static bool starts_a_wall(const simplifier* self, int vertex) {
    return self->traced[vertex].beyond == WITS_NO_LAYER;
}

// Above 0 at the back of a notch, and below 0 at a corner that juts out.
static int64_t turn_at(const simplifier* self, int vertex) {
    const outline_vertex* own = &self->vertices[vertex];
    return wits_lattice_side(self->vertices[own->previous].point, own->point, self->vertices[own->next].point);
}

// Whether a chain of one or two edges is near enough to the traced edges that it would replace, and they to it.
static bool is_near_traced(const simplifier* self, int first, int last, const wits_offset chain[3], double tolerance) {
    double to_middle = INFINITY;
    for (int edge = first; edge != last; edge = self->vertices[edge].traced_next) {
        wits_offset ends[2];
        traced_edge(self, edge, ends);
        to_middle = wits_mind(to_middle, wits_segment_gap_squared(ends[0], ends[1], chain[1]));
        if (edge != first && wits_segment_gap_squared(chain[0], chain[1], ends[0]) > tolerance * tolerance &&
            wits_segment_gap_squared(chain[1], chain[2], ends[0]) > tolerance * tolerance) {
            return false;
        }
    }
    return to_middle <= tolerance * tolerance || wits_offset_gap_squared(chain[1], chain[2]) == 0;
}

// Marks the traced edges from one vertex to another, and those of the edge on each side, as no obstacle to a change.
static void mark_own_edges(simplifier* self, int first, int last) {
    self->last_mark++;
    int edge = self->vertices[first].previous;
    for (bool is_past = false; self->vertices[edge].mark != self->last_mark; edge = self->vertices[edge].traced_next) {
        is_past |= edge == last;
        if (is_past && edge == self->vertices[last].next) {
            break;
        }
        self->vertices[edge].mark = self->last_mark;
    }
}

static bool is_free_of_edges(simplifier* self, wits_convex area) {
    wits_tile_baker* baker = self->baker;
    baker->found.count = 0;
    self->has_room &= wits_bvh_query(&baker->bvh, wits_rect_box(wits_convex_rect(area), (wits_interval){0}),
                                     baker->allocator, &baker->found);
    for (int i = 0; i < baker->found.count; i++) {
        wits_offset ends[2];
        int edge = baker->found.items[i];
        if (self->vertices[edge].mark != self->last_mark &&
            wits_convexes_overlap(area, traced_edge(self, edge, ends), 0)) {
            return false;
        }
    }
    return true;
}

// Whether there is floor all over a triangle that is to be filled, and well out from its new edges. The far side of a
// gap may move in too, so the room that is asked for is twice what either can take.
static bool has_room_to_fill(simplifier* self, const wits_offset triangle[3], const wits_offset chain[3]) {
    double clearance = 2 * MOST_SHRINKING * self->baker->limits.radius;
    wits_offset in = wits_left_of(chain[0], chain[1]).normal;
    wits_offset out = wits_offset_gap_squared(chain[1], chain[2]) > 0 ? wits_left_of(chain[1], chain[2]).normal : in;
    wits_offset front[] = {
        chain[0], chain[2], wits_offset_along(chain[2], out, clearance),
        wits_offset_along(wits_offset_along(chain[1], in, clearance / (1 + wits_offset_dot(in, out))), out,
                          clearance / (1 + wits_offset_dot(in, out))),
        wits_offset_along(chain[0], in, clearance)};
    bool is_straight = wits_offset_gap_squared(front[2], front[3]) < self->baker->step * self->baker->step;
    front[3] = is_straight ? front[4] : front[3];
    return is_free_of_edges(self, (wits_convex){front, 5 - is_straight}) &&
           (!triangle || is_free_of_edges(self, (wits_convex){triangle, 3}));
}

static void remove_vertex(simplifier* self, int vertex) {
    outline_vertex* own = &self->vertices[vertex];
    self->vertices[own->previous].next = own->next;
    self->vertices[own->next].previous = own->previous;
    own->next = -1;
}

// Removes a vertex that is on a straight line, or at the back of a shallow notch, where no shortest path turns.
static bool fill_notch(simplifier* self, int vertex) {
    int first = self->vertices[vertex].previous;
    int last = self->vertices[vertex].next;
    wits_offset chain[] = {vertex_point(self, first), vertex_point(self, last), vertex_point(self, last)};
    if (starts_a_wall(self, first) != starts_a_wall(self, vertex) || wits_offset_gap_squared(chain[0], chain[1]) == 0) {
        return false;
    }
    bool is_removed = starts_a_wall(self, vertex)
                          ? is_near_traced(self, first, last, chain, ROUNDED_STEPS * self->baker->step)
                          : turn_at(self, vertex) == 0;
    if (!is_removed && starts_a_wall(self, vertex) && turn_at(self, vertex) >= 0 &&
        is_near_traced(self, first, last, chain, self->tolerance)) {
        mark_own_edges(self, first, last);
        is_removed =
            has_room_to_fill(self, (const wits_offset[]){chain[0], vertex_point(self, vertex), chain[1]}, chain);
    }
    if (is_removed) {
        remove_vertex(self, vertex);
    }
    return is_removed;
}

// Removes the edge between two corners that jut out, by extending the edges on each side until they meet.
static void merge_corners(simplifier* self, int vertex) {
    int first = self->vertices[vertex].previous;
    int second = self->vertices[vertex].next;
    int last = self->vertices[second].next;
    if (!starts_a_wall(self, first) || !starts_a_wall(self, vertex) || !starts_a_wall(self, second) ||
        turn_at(self, vertex) >= 0 || turn_at(self, second) >= 0) {
        return;
    }
    wits_offset from = vertex_point(self, vertex);
    wits_offset to = vertex_point(self, second);
    wits_offset in = wits_offset_sub(from, vertex_point(self, first));
    wits_offset out = wits_offset_sub(vertex_point(self, last), to);
    if (wits_offset_dot(in, out) <= 0 || wits_offset_cross(in, out) >= 0) {
        return;
    }
    wits_lattice_point apex = wits_nearest_lattice_point(
        self->baker,
        wits_offset_along(from, in, wits_offset_cross(wits_offset_sub(to, from), out) / wits_offset_cross(in, out)));
    wits_offset tip[] = {from, wits_local_lattice_point(self->baker, apex), to};
    if (wits_convex_area((wits_convex){tip, 3}) >= 0 ||
        !is_near_traced(self, first, last,
                        (const wits_offset[]){vertex_point(self, first), tip[1], vertex_point(self, last)},
                        self->tolerance)) {
        return;
    }
    mark_own_edges(self, vertex, second);
    if (has_room_to_fill(self, NULL, tip)) {
        self->vertices[vertex].point = apex;
        remove_vertex(self, second);
    }
}

static bool link_outline(simplifier* self) {
    wits_tile_baker* baker = self->baker;
    const wits_layer* layer = &baker->layer;
    if (!WITS_RESERVE(baker->allocator, baker->boxes, layer->outline.count)) {
        return false;
    }
    for (int loop = 0, first = 0; loop < layer->loop_ends.count; first = layer->loop_ends.items[loop++]) {
        int last = layer->loop_ends.items[loop] - 1;
        for (int i = first; i <= last; i++) {
            int next = i < last ? i + 1 : first;
            wits_offset ends[2];
            self->vertices[i] = (outline_vertex){self->traced[i].segment.from, i > first ? i - 1 : last, next, next, 0};
            baker->boxes.items[i] = wits_rect_box(wits_convex_rect(traced_edge(self, i, ends)), (wits_interval){0});
        }
    }
    return wits_bvh_build(&baker->bvh, baker->allocator, baker->boxes.items, layer->outline.count);
}

bool wits_simplify_outline(wits_tile_baker* baker) {
    // The smallest changes go first, so that the vertices that are left are the ones that shape the outline.
    static const double shares[] = {0, 0.1, 0.4, 1, 1};
    wits_boundary_edges* outline = &baker->layer.outline;
    simplifier self = {baker, outline->items, .vertices = WITS_NEW(baker->allocator, outline_vertex, outline->count)};
    self.has_room = self.vertices && link_outline(&self);
    for (int round = 0; round < WITS_COUNT_OF(shares); round++) {
        self.tolerance = shares[round] * MOST_SHRINKING * baker->limits.radius;
        for (int i = 0; self.has_room && i < outline->count; i++) {
            const outline_vertex* own = &self.vertices[i];
            bool is_triangle = own->next >= 0 && self.vertices[own->next].next == own->previous;
            if (own->next >= 0 && !is_triangle && !fill_notch(&self, i) && round > 0) {
                merge_corners(&self, i);
            }
        }
    }
    int kept = 0;
    for (int i = 0; self.has_room && i < outline->count; i++) {
        const outline_vertex* own = &self.vertices[i];
        if (own->next >= 0) {
            outline->items[kept] = outline->items[i];
            outline->items[kept++].segment = (wits_segment){own->point, self.vertices[own->next].point};
        }
    }
    outline->count = kept;
    wits_release(baker->allocator, self.vertices);
    return self.has_room;
}
