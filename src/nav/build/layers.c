// Assigns baked polygons to layers.
//
// A layer grows by flood fill, and takes each polygon that neither overlaps the layer nor touches a part of it that the
// polygon is not joined to.
#include "nav/build/layers.h"

#include "base/error.h"
#include "base/sort.h"

#define TOUCHING_STEPS 4.0 // Edges that are nearer than this could be snapped together.

typedef struct poly_side {
    wits_lattice_point start;
    int vertex; // At its start.
    int poly;
    int beyond; // The polygon that shares it, or -1.
} poly_side;

typedef struct layered_poly {
    int first, count; // Its sides, anticlockwise. A polygon with no area has none.
    int layer;
} layered_poly;

typedef struct layer_splitter {
    const wits_surface* surface;
    const wits_allocator* allocator;
    int count;
    layered_poly* polys;
    poly_side* sides;
    wits_lattice_box* boxes;
    int* pending;
    wits_buckets buckets;
    wits_sorter sorter;
} layer_splitter;

static const poly_side* side_after(const layer_splitter* self, const poly_side* side) {
    layered_poly poly = self->polys[side->poly];
    return side + 1 < self->sides + poly.first + poly.count ? side + 1 : self->sides + poly.first;
}

static void place_poly(layer_splitter* self, int index, int first, float step) {
    int count = self->surface->polys.items[index].corner_count;
    poly_side* sides = &self->sides[first];
    int64_t twice_area = 0;
    self->boxes[index] = WITS_EMPTY_BOX;
    for (int i = 0; i < count; i++) {
        int vertex = self->surface->corners.items[first + i];
        wits_lattice_point point = wits_to_lattice(wits_ground(self->surface->vertices.items[vertex]), step);
        sides[i] = (poly_side){point, vertex, index, -1};
        twice_area += i >= 2 ? wits_lattice_side(sides[0].start, sides[i - 1].start, point) : 0;
        self->boxes[index] = wits_lattice_box_add(self->boxes[index], point);
    }
    for (int low = 0, high = count - 1; twice_area < 0 && low < high; low++, high--) {
        poly_side swapped = sides[low];
        sides[low] = sides[high];
        sides[high] = swapped;
    }
    self->boxes[index] = wits_lattice_box_grow(self->boxes[index], (int)TOUCHING_STEPS);
    self->polys[index] = (layered_poly){first, twice_area ? count : 0, WITS_NO_LAYER};
}

static bool join_polys(layer_splitter* self) {
    for (const layered_poly* poly = self->polys; poly < self->polys + self->count; poly++) {
        for (int i = poly->first; i < poly->first + poly->count; i++) {
            int from = self->sides[i].vertex;
            int to = side_after(self, &self->sides[i])->vertex;
            uint64_t key = (uint64_t)wits_mini(from, to) << 32 | (uint64_t)wits_maxi(from, to);
            if (!WITS_PUSH(self->allocator, self->sorter.list, (wits_keyed){key, i})) {
                return false;
            }
        }
    }
    if (!wits_sort(&self->sorter, self->allocator)) {
        return false;
    }
    const wits_keyed* sorted = self->sorter.list.items;
    for (int i = 1; i < self->sorter.list.count; i++) {
        poly_side* a = &self->sides[sorted[i - 1].value];
        poly_side* b = &self->sides[sorted[i].value];
        if (sorted[i - 1].key == sorted[i].key && a->vertex != b->vertex && a->beyond < 0) {
            a->beyond = b->poly;
            b->beyond = a->poly;
        }
    }
    return true;
}

static wits_vec2 in_steps(const poly_side* side) {
    return wits_from_lattice(side->start, 1);
}

// Whether a vertex is in a polygon or almost on it, without being one of the polygon's own.
static bool intrudes_on(const layer_splitter* self, const poly_side* vertex, layered_poly poly) {
    bool is_inside = true;
    bool is_near = false;
    for (const poly_side* side = &self->sides[poly.first]; side < &self->sides[poly.first + poly.count]; side++) {
        if (side->vertex == vertex->vertex) {
            return false;
        }
        wits_vec2 from = in_steps(side);
        wits_vec2 to = in_steps(side_after(self, side));
        wits_vec2 nearest = wits_point_along(from, to, wits_nearest_fraction(from, to, in_steps(vertex)));
        is_inside &= wits_side(from, to, in_steps(vertex)) >= 0;
        is_near |= wits_exact_distance(nearest, in_steps(vertex)) < TOUCHING_STEPS;
    }
    return is_inside || is_near;
}

// Whether two sides cross, or coincide without joining their polygons.
static bool sides_clash(const layer_splitter* self, const poly_side* a, const poly_side* b) {
    const poly_side* a_end = side_after(self, a);
    const poly_side* b_end = side_after(self, b);
    if ((a->vertex == b->vertex && a_end->vertex == b_end->vertex) ||
        (a->vertex == b_end->vertex && b->vertex == a_end->vertex)) {
        return a->beyond != b->poly;
    }
    return wits_are_opposite(wits_lattice_side(a->start, a_end->start, b->start),
                             wits_lattice_side(a->start, a_end->start, b_end->start)) &&
           wits_are_opposite(wits_lattice_side(b->start, b_end->start, a->start),
                             wits_lattice_side(b->start, b_end->start, a_end->start));
}

static bool polys_clash(const layer_splitter* self, layered_poly a, layered_poly b) {
    for (int i = a.first; i < a.first + a.count; i++) {
        if (intrudes_on(self, &self->sides[i], b)) {
            return true;
        }
        for (int j = b.first; j < b.first + b.count; j++) {
            if ((i == a.first && intrudes_on(self, &self->sides[j], a)) ||
                sides_clash(self, &self->sides[i], &self->sides[j])) {
                return true;
            }
        }
    }
    return false;
}

static bool fits_on_layer(const layer_splitter* self, int poly, int layer) {
    wits_lattice_box squares = wits_buckets_squares(&self->buckets, self->boxes[poly]);
    WITS_EACH_SQUARE (square, squares) {
        wits_bucket bucket = wits_buckets_at(&self->buckets, square);
        for (const int* other = bucket.items; other < bucket.items + bucket.count; other++) {
            if (self->polys[*other].layer == layer &&
                wits_lattice_boxes_touch(self->boxes[poly], self->boxes[*other]) &&
                polys_clash(self, self->polys[poly], self->polys[*other])) {
                return false;
            }
        }
    }
    return true;
}

// Returns the layer that it grew.
static int grow_layer_from(layer_splitter* self, int seed) {
    int layer = 0;
    while (!fits_on_layer(self, seed, layer)) {
        layer++;
    }
    self->polys[seed].layer = layer;
    self->pending[0] = seed;
    for (int next = 0, count = 1; next < count; next++) {
        layered_poly poly = self->polys[self->pending[next]];
        for (int i = poly.first; i < poly.first + poly.count; i++) {
            int beyond = self->sides[i].beyond;
            if (beyond >= 0 && self->polys[beyond].layer == WITS_NO_LAYER && fits_on_layer(self, beyond, layer)) {
                self->polys[beyond].layer = layer;
                self->pending[count++] = beyond;
            }
        }
    }
    return layer;
}

// Returns the number of layers, which is at least 1, or 0 if there is no memory.
static int assign_layers(layer_splitter* self, float step) {
    wits_lattice_box all = {0};
    for (int i = 0, first = 0; i < self->count; first += self->surface->polys.items[i++].corner_count) {
        place_poly(self, i, first, step);
        all = i ? wits_lattice_box_join(all, self->boxes[i]) : self->boxes[i];
    }
    if (!join_polys(self) || !wits_buckets_fill(&self->buckets, self->allocator, all,
                                                wits_buckets_side_for(all, self->count), self->boxes, self->count)) {
        return 0;
    }
    int layer_count = 1;
    for (int i = 0; i < self->count; i++) {
        if (self->polys[i].count > 0 && self->polys[i].layer == WITS_NO_LAYER) {
            layer_count = wits_maxi(layer_count, grow_layer_from(self, i) + 1);
        }
    }
    return layer_count;
}

static bool add_poly_boundaries(const layer_splitter* self, layered_poly poly, wits_boundary_edges* boundaries) {
    for (const poly_side* side = &self->sides[poly.first]; side < &self->sides[poly.first + poly.count]; side++) {
        int beyond = side->beyond < 0 ? WITS_NO_LAYER : self->polys[side->beyond].layer;
        wits_boundary_edge boundary = {
            {side->start, side_after(self, side)->start}, 0, (int16_t)poly.layer, (int16_t)beyond};
        if (beyond != poly.layer && !wits_lattice_equal(boundary.segment.from, boundary.segment.to) &&
            !WITS_PUSH(self->allocator, *boundaries, boundary)) {
            return false;
        }
    }
    return true;
}

static bool add_poly_shared_edges(const layer_splitter* self, layered_poly poly, wits_terrain* terrain) {
    int first = terrain->shared_edges.count;
    for (const poly_side* side = &self->sides[poly.first]; side < &self->sides[poly.first + poly.count]; side++) {
        wits_shared_edge shared_edge = {{side->start, side_after(self, side)->start}, side->beyond};
        if (side->beyond >= 0 && !WITS_PUSH(self->allocator, terrain->shared_edges, shared_edge)) {
            return false;
        }
    }
    return WITS_PUSH(self->allocator, terrain->polys, (wits_span){first, terrain->shared_edges.count - first});
}

static bool fill_layers(const layer_splitter* self, int layer_count, wits_boundary_edges* boundaries,
                        wits_terrain* terrain) {
    bool has_room = WITS_RESERVE(self->allocator, terrain->layers, layer_count);
    terrain->layers.count = has_room ? layer_count : 0;
    for (int i = 0, triangle = 0; has_room && i < self->count; i++) {
        layered_poly poly = self->polys[i];
        has_room = add_poly_boundaries(self, poly, boundaries) && add_poly_shared_edges(self, poly, terrain);
        for (int end = triangle + self->surface->polys.items[i].triangle_count; has_room && triangle < end;
             triangle++) {
            const wits_vec3* corners = &self->surface->detail.items[3 * triangle];
            has_room = poly.count == 0 || wits_terrain_add(terrain, self->allocator, poly.layer,
                                                           (wits_triangle){{corners[0], corners[1], corners[2]}, i});
        }
    }
    return has_room && wits_terrain_finish(terrain, self->allocator);
}

wits_status wits_split_into_layers(const wits_surface* surface, const wits_allocator* allocator,
                                   wits_boundary_edges* boundaries, wits_terrain* terrain, wits_error* error) {
    int count = surface->polys.count;
    layer_splitter self = {surface, allocator, count, .polys = WITS_NEW(allocator, layered_poly, count)};
    self.sides = WITS_NEW(allocator, poly_side, surface->corners.count);
    self.boxes = WITS_NEW(allocator, wits_lattice_box, count);
    self.pending = WITS_NEW(allocator, int, count);
    int layer_count = self.polys && self.sides && self.boxes && self.pending ? assign_layers(&self, terrain->step) : 0;
    wits_status status = WITS_OK;
    if (layer_count > INT16_MAX) {
        status = wits_fail(error, WITS_TOO_LARGE, "at most %d floors may lie above each other", INT16_MAX);
    } else if (!layer_count || !fill_layers(&self, layer_count, boundaries, terrain)) {
        status = wits_fail_memory(error);
    }
    wits_release(allocator, self.polys);
    wits_release(allocator, self.sides);
    wits_release(allocator, self.boxes);
    wits_release(allocator, self.pending);
    wits_buckets_release(&self.buckets, allocator);
    wits_sorter_release(&self.sorter, allocator);
    return status;
}
