// Removes the vertices that a search gains nothing from: those on straight lines, and those at the back of shallow
// notches, which no shortest path turns at. A notch stays if filling it would narrow a gap.
#include "bake/tile/tile_baker.h"

#define DEEPEST_NOTCH 0.125 // Radii.
#define ROUNDED_STEPS 1.5   // A vertex this near the line between its neighbours was only rounded off it.

typedef struct outline_vertex {
    int previous, next; // -1 once it is removed.
    double filled;      // How deep the notches were that its outgoing edge has replaced.
} outline_vertex;

typedef struct notch_filler {
    wits_tile_baker* baker;
    wits_boundary_edge* edges; // Each starts at the vertex of the same index.
    outline_vertex* vertices;
} notch_filler;

static wits_offset outline_point(const notch_filler* self, int vertex) {
    return wits_local_lattice_point(self->baker, self->edges[vertex].segment.from);
}

// Whether no other vertex is in a notch, or within `clearance` in front of it. No edge can then be there either, unless
// it passes by the notch's mouth.
static bool test_notch_is_empty(notch_filler* self, int vertex, double clearance, bool* is_empty) {
    wits_tile_baker* baker = self->baker;
    outline_vertex around = self->vertices[vertex];
    wits_offset from = outline_point(self, around.previous);
    wits_offset to = outline_point(self, around.next);
    wits_offset out = wits_left_of(from, to).normal;
    wits_offset notch[] = {from, outline_point(self, vertex), to};
    wits_offset mouth[] = {from, to, wits_offset_along(to, out, clearance), wits_offset_along(from, out, clearance)};
    wits_rect rect = wits_rect_grow(wits_convex_rect((wits_convex){notch, 3}), clearance);
    baker->found.count = 0;
    if (!wits_bvh_query(&baker->bvh, wits_rect_box(rect, (wits_interval){0}), baker->allocator, &baker->found)) {
        return false;
    }
    *is_empty = true;
    for (int i = 0; *is_empty && i < baker->found.count; i++) {
        int other = baker->found.items[i];
        wits_offset point = outline_point(self, other);
        *is_empty = other == vertex || other == around.previous || other == around.next ||
                    self->vertices[other].next < 0 ||
                    (wits_convex_excludes((wits_convex){notch, 3}, (wits_convex){&point, 1}, -baker->step / 2) &&
                     wits_convex_excludes((wits_convex){mouth, 4}, (wits_convex){&point, 1}, 0));
    }
    return true;
}

static bool try_to_remove(notch_filler* self, int vertex, double deepest) {
    outline_vertex* own = &self->vertices[vertex];
    outline_vertex* before = &self->vertices[own->previous];
    wits_lattice_point from = self->edges[own->previous].segment.from;
    wits_lattice_point to = self->edges[own->next].segment.from;
    if (before->previous == own->next || wits_lattice_equal(from, to) ||
        self->edges[own->previous].beyond != self->edges[vertex].beyond) {
        return true;
    }
    int64_t turn = wits_lattice_side(from, self->edges[vertex].segment.from, to);
    double depth = sqrt(wits_segment_gap_squared(outline_point(self, own->previous), outline_point(self, own->next),
                                                 outline_point(self, vertex)));
    double filled = wits_maxd(before->filled, own->filled) + (turn > 0 ? depth : 0);
    bool is_wall = self->edges[vertex].beyond == WITS_NO_LAYER;
    bool is_removed =
        is_wall ? depth <= ROUNDED_STEPS * self->baker->step && filled <= 2 * ROUNDED_STEPS * self->baker->step
                : turn == 0;
    if (!is_removed && is_wall && turn > 0 && filled <= deepest &&
        !test_notch_is_empty(self, vertex, deepest, &is_removed)) {
        return false;
    }
    if (is_removed) {
        *before = (outline_vertex){before->previous, own->next, filled};
        self->vertices[own->next].previous = own->previous;
        self->edges[own->previous].segment.to = to;
        own->next = -1;
    }
    return true;
}

static bool link_outline(notch_filler* self) {
    wits_tile_baker* baker = self->baker;
    const wits_layer* layer = &baker->layer;
    if (!WITS_RESERVE(baker->allocator, baker->boxes, layer->outline.count)) {
        return false;
    }
    for (int loop = 0, first = 0; loop < layer->loop_ends.count; first = layer->loop_ends.items[loop++]) {
        int last = layer->loop_ends.items[loop] - 1;
        for (int i = first; i <= last; i++) {
            self->vertices[i] = (outline_vertex){i > first ? i - 1 : last, i < last ? i + 1 : first, 0};
            baker->boxes.items[i] =
                wits_rect_box((wits_rect){outline_point(self, i), outline_point(self, i)}, (wits_interval){0});
        }
    }
    return wits_bvh_build(&baker->bvh, baker->allocator, baker->boxes.items, layer->outline.count);
}

bool wits_fill_notches(wits_tile_baker* baker) {
    wits_boundary_edges* outline = &baker->layer.outline;
    notch_filler self = {baker, outline->items, WITS_NEW(baker->allocator, outline_vertex, outline->count)};
    bool has_room = self.vertices && link_outline(&self);
    // Lines are straightened first. Filling a notch can make a notch of its neighbour, which the last round takes.
    for (int round = 0; round < 3; round++) {
        for (int i = 0; has_room && i < outline->count; i++) {
            has_room =
                self.vertices[i].next < 0 || try_to_remove(&self, i, round ? DEEPEST_NOTCH * baker->limits.radius : 0);
        }
    }
    int kept = 0;
    for (int i = 0; has_room && i < outline->count; i++) {
        outline->items[kept] = outline->items[i];
        kept += self.vertices[i].next >= 0;
    }
    outline->count = kept;
    wits_release(baker->allocator, self.vertices);
    return has_room;
}
