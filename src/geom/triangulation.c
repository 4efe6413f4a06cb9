// Points are inserted one at a time, with Lawson's flips. Each fragment is then forced in by flipping the edges that
// cross it (Sloan 1993, "A fast algorithm for generating constrained Delaunay triangulations").
#include "geom/triangulation.h"

#include "base/invariant.h"
#include "base/random.h"

#include <string.h>

static void link_triangle(wits_triangulation* self, int a, int b, int c) {
    wits_half_edges_link(self, a, b);
    wits_half_edges_link(self, b, c);
    wits_half_edges_link(self, c, a);
}

// Room for every edge is reserved at the start.
static int add_half_edges(wits_triangulation* self, int from, int to) {
    WITS_ASSERT(self->edges.count + 2 <= self->edges.capacity);
    int edge = self->edges.count;
    self->edges.items[self->edges.count++] = (wits_half_edge){.origin = from};
    self->edges.items[self->edges.count++] = (wits_half_edge){.origin = to};
    self->leaving.items[from] = edge;
    self->leaving.items[to] = edge ^ 1;
    return edge;
}

static wits_lattice_point apex_left_of(const wits_triangulation* self, int edge) {
    return wits_half_edge_start(self, self->edges.items[edge].previous);
}

// Swaps an edge for the other diagonal of its two triangles.
static void flip_diagonal(wits_triangulation* self, int edge) {
    wits_half_edge* edges = self->edges.items;
    wits_half_edge left = edges[edge];
    wits_half_edge right = edges[edge ^ 1];
    self->leaving.items[left.origin] = right.next;
    self->leaving.items[right.origin] = left.next;
    edges[edge].origin = edges[right.previous].origin;
    edges[edge ^ 1].origin = edges[left.previous].origin;
    link_triangle(self, edge, left.previous, right.next);
    link_triangle(self, edge ^ 1, right.previous, left.next);
}

// Whether d is in the circle through a, b and c by more than rounding could explain. The exact test needs over 100
// bits, and a near miss costs only a triangle's shape. Each flip is a true improvement, so flipping always ends.
static bool is_clearly_in_circle(wits_lattice_point a, wits_lattice_point b, wits_lattice_point c,
                                 wits_lattice_point d) {
    wits_offset to_a = {a.x - d.x, a.z - d.z};
    wits_offset to_b = {b.x - d.x, b.z - d.z};
    wits_offset to_c = {c.x - d.x, c.z - d.z};
    double from_a = wits_offset_dot(to_a, to_a) * (double)wits_lattice_side(d, b, c);
    double from_b = wits_offset_dot(to_b, to_b) * (double)wits_lattice_side(d, c, a);
    double from_c = wits_offset_dot(to_c, to_c) * (double)wits_lattice_side(d, a, b);
    return from_a + from_b + from_c > 1e-14 * (fabs(from_a) + fabs(from_b) + fabs(from_c));
}

static bool flip_and_suspect(wits_triangulation* self, int edge) {
    if (!WITS_RESERVE(self->allocator, self->suspects, self->suspects.count + 4)) {
        return false;
    }
    flip_diagonal(self, edge);
    for (int side = 0; side < 2; side++) {
        self->suspects.items[self->suspects.count++] = self->edges.items[edge ^ side].next;
        self->suspects.items[self->suspects.count++] = self->edges.items[edge ^ side].previous;
    }
    return true;
}

static bool restore_delaunay(wits_triangulation* self) {
    while (self->suspects.count > 0) {
        int edge = self->suspects.items[--self->suspects.count];
        if (!self->edges.items[edge].is_fixed &&
            is_clearly_in_circle(wits_half_edge_start(self, edge), wits_half_edge_end(self, edge),
                                 apex_left_of(self, edge), apex_left_of(self, edge ^ 1)) &&
            !flip_and_suspect(self, edge)) {
            return false;
        }
    }
    return true;
}

static int64_t side_of_half_edge(const wits_triangulation* self, int edge, wits_lattice_point point) {
    return wits_lattice_side(wits_half_edge_start(self, edge), wits_half_edge_end(self, edge), point);
}

// Walks to the triangle that holds a point. It tries the two onward edges in a random order, so that it cannot cycle.
static int walk_to_triangle(const wits_triangulation* self, int edge, wits_lattice_point point, wits_random* random) {
    edge ^= side_of_half_edge(self, edge, point) < 0;
    for (;;) {
        int onward[] = {self->edges.items[edge].next, self->edges.items[edge].previous};
        uint32_t first = wits_random_below(random, 2);
        if (side_of_half_edge(self, onward[first], point) < 0) {
            edge = onward[first] ^ 1;
        } else if (side_of_half_edge(self, onward[first ^ 1], point) < 0) {
            edge = onward[first ^ 1] ^ 1;
        } else {
            return edge;
        }
    }
}

static bool split_triangle(wits_triangulation* self, int edge, int point) {
    int sides[] = {edge, self->edges.items[edge].next, self->edges.items[edge].previous};
    int spokes[3];
    for (int i = 0; i < 3; i++) {
        spokes[i] = add_half_edges(self, point, self->edges.items[sides[i]].origin);
    }
    for (int i = 0; i < 3; i++) {
        link_triangle(self, spokes[i], sides[i], spokes[(i + 1) % 3] ^ 1);
    }
    for (int i = 0; i < 3; i++) {
        // A point on a side leaves a triangle with no area, which a flip removes.
        bool is_flat = side_of_half_edge(self, sides[i], self->points.items[point]) == 0;
        if (is_flat ? !flip_and_suspect(self, sides[i]) : !WITS_PUSH(self->allocator, self->suspects, sides[i])) {
            return false;
        }
    }
    return restore_delaunay(self);
}

// Coarse rounds come first, so that the triangles are never long, and within a round each walk is short.
static bool insert_all_points(wits_triangulation* self, int count) {
    enum {
        COARSEST = 1 << 12,
        THINNING = 8
    };
    wits_random random = {0};
    int edge = self->edges.count - 1;
    for (int stride = COARSEST; stride > 0; stride /= THINNING) {
        for (int point = 0; point < count; point += stride) {
            if (self->leaving.items[point] < 0 || (stride < COARSEST && point % (stride * THINNING) == 0)) {
                continue;
            }
            if (!split_triangle(self, walk_to_triangle(self, edge, self->points.items[point], &random), point)) {
                return false;
            }
            edge = self->leaving.items[point];
        }
    }
    return true;
}

// The edge out of `from` that points at `target`, or else the last one before that direction, going anticlockwise.
static int edge_towards(const wits_triangulation* self, int from, wits_lattice_point target) {
    for (int edge = self->leaving.items[from];;) {
        int after = self->edges.items[edge].previous ^ 1;
        if (side_of_half_edge(self, edge, target) >= 0 && side_of_half_edge(self, after, target) < 0) {
            return edge;
        }
        edge = after;
    }
}

// Lists the edges that a line crosses, from `edge` on, until it meets a point.
static bool list_crossed_edges(wits_triangulation* self, wits_segment line, int edge) {
    for (;;) {
        if (!WITS_PUSH(self->allocator, self->crossed, edge)) {
            return false;
        }
        int64_t side = wits_lattice_side(line.from, line.to, apex_left_of(self, edge ^ 1));
        if (side == 0) {
            return true;
        }
        edge = side > 0 ? self->edges.items[edge ^ 1].next : self->edges.items[edge ^ 1].previous;
    }
}

static bool line_parts(wits_segment line, wits_lattice_point a, wits_lattice_point b) {
    return wits_are_opposite(wits_lattice_side(line.from, line.to, a), wits_lattice_side(line.from, line.to, b));
}

// Some crossed edge can always be flipped, so cycling through the list empties it.
static bool flip_crossed_edges(wits_triangulation* self, wits_segment line) {
    while (self->crossed.count > 0) {
        int kept = 0;
        for (int i = 0; i < self->crossed.count; i++) {
            int edge = self->crossed.items[i];
            wits_segment flipped = {apex_left_of(self, edge), apex_left_of(self, edge ^ 1)};
            bool is_convex = line_parts(flipped, wits_half_edge_start(self, edge), wits_half_edge_end(self, edge));
            if (is_convex && (!flip_and_suspect(self, edge) || !WITS_PUSH(self->allocator, self->suspects, edge))) {
                return false;
            }
            if (!is_convex || line_parts(line, flipped.from, flipped.to)) {
                self->crossed.items[kept++] = edge;
            }
        }
        self->crossed.count = kept;
    }
    return true;
}

static bool insert_fragment(wits_triangulation* self, wits_fragment fragment, bool is_border) {
    while (fragment.from != fragment.to) {
        wits_segment line = {self->points.items[fragment.from], self->points.items[fragment.to]};
        int edge = edge_towards(self, fragment.from, line.to);
        wits_half_edge* edges = self->edges.items;
        if (side_of_half_edge(self, edge, line.to) == 0) {
            edges[edge].is_fixed = edges[edge ^ 1].is_fixed = true;
            if (!is_border && !WITS_PUSH(self->allocator, self->constraints,
                                         (wits_constraint){fragment.boundary, edges[edge].constraint})) {
                return false;
            }
            edges[edge].constraint = is_border ? edges[edge].constraint : self->constraints.count;
            fragment.from = edges[edge ^ 1].origin;
        } else if (!list_crossed_edges(self, line, edges[edge].next) || !flip_crossed_edges(self, line)) {
            return false;
        }
    }
    return restore_delaunay(self);
}

static void add_outer_frame(wits_triangulation* self, wits_lattice_box box) {
    wits_lattice_point low = {box.low.x - 1, box.low.z - 1};
    wits_lattice_point high = {box.high.x + 1, box.high.z + 1};
    wits_lattice_point corners[] = {low, {high.x, low.z}, high, {low.x, high.z}};
    int first = self->points.count;
    int sides[4];
    for (int i = 0; i < 4; i++) {
        self->points.items[self->points.count++] = corners[i];
        sides[i] = add_half_edges(self, first + i, first + (i + 1) % 4);
        self->edges.items[sides[i]].is_fixed = self->edges.items[sides[i] ^ 1].is_fixed = true;
    }
    for (int i = 0; i < 4; i++) {
        wits_half_edges_link(self, sides[(i + 1) % 4] ^ 1, sides[i] ^ 1);
    }
    int diagonal = add_half_edges(self, first, first + 2);
    link_triangle(self, sides[0], sides[1], diagonal ^ 1);
    link_triangle(self, diagonal, sides[2], sides[3]);
}

static void choose_points(wits_triangulation* self, const wits_snapper* snapped, int layer) {
    memcpy(self->points.items, snapped->points.items, (size_t)snapped->points.count * sizeof(wits_lattice_point));
    memset(self->leaving.items, -1, (size_t)snapped->points.count * sizeof(int));
    self->points.count = snapped->points.count;
    for (int i = 0; i < snapped->fragments.count; i++) {
        wits_fragment fragment = snapped->fragments.items[i];
        if (wits_boundary_edge_is_on(&snapped->boundaries.items[fragment.boundary], layer)) {
            self->leaving.items[fragment.from] = self->leaving.items[fragment.to] = 0;
        }
    }
}

bool wits_triangulate(wits_triangulation* triangulation, const wits_snapper* snapped, int layer) {
    int count = snapped->points.count;
    if (!WITS_RESERVE(triangulation->allocator, triangulation->points, count + 4) ||
        !WITS_RESERVE(triangulation->allocator, triangulation->leaving, count + 4) ||
        !WITS_RESERVE(triangulation->allocator, triangulation->edges, 6 * (int64_t)count + 10)) {
        return false;
    }
    choose_points(triangulation, snapped, layer);
    triangulation->edges.count = triangulation->constraints.count = 0;
    triangulation->suspects.count = triangulation->crossed.count = 0;
    add_outer_frame(triangulation, snapped->box);
    bool has_room = insert_all_points(triangulation, count);
    for (int i = 0; has_room && i < snapped->fragments.count; i++) {
        wits_fragment fragment = snapped->fragments.items[i];
        const wits_boundary_edge* boundary = &snapped->boundaries.items[fragment.boundary];
        has_room = !wits_boundary_edge_is_on(boundary, layer) ||
                   insert_fragment(triangulation, fragment, boundary->layer != layer);
    }
    return has_room;
}

void wits_triangulation_release(wits_triangulation* triangulation) {
    wits_release(triangulation->allocator, triangulation->points.items);
    wits_release(triangulation->allocator, triangulation->edges.items);
    wits_release(triangulation->allocator, triangulation->constraints.items);
    wits_release(triangulation->allocator, triangulation->leaving.items);
    wits_release(triangulation->allocator, triangulation->suspects.items);
    wits_release(triangulation->allocator, triangulation->crossed.items);
}
