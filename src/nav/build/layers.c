// A layer grows from facet to facet for as long as none lies over another, or touches one that it is not joined to.
#include "nav/build/layers.h"

#include "base/error.h"
#include "base/sort.h"

#define TOUCHING_STEPS 4.0 // Edges that are nearer than this could be snapped together.

typedef struct facet_side {
    wits_lattice_point start;
    int vertex; // At its start.
    int facet;
    int beyond; // The facet that shares it, or -1.
} facet_side;

typedef struct dealt_facet {
    int first, count; // Its sides, anticlockwise. One with no area has none.
    int layer;
} dealt_facet;

typedef struct dealer {
    const wits_surface* surface;
    const wits_allocator* allocator;
    int count;
    dealt_facet* facets;
    facet_side* sides;
    wits_lattice_box* boxes;
    int* pending;
    wits_buckets buckets;
    wits_sorter sorter;
} dealer;

static const facet_side* side_after(const dealer* self, const facet_side* side) {
    dealt_facet facet = self->facets[side->facet];
    return side + 1 < self->sides + facet.first + facet.count ? side + 1 : self->sides + facet.first;
}

static void place_facet(dealer* self, int index, int first, float step) {
    int count = self->surface->facets.items[index].corner_count;
    facet_side* sides = &self->sides[first];
    int64_t twice_area = 0;
    self->boxes[index] = WITS_EMPTY_BOX;
    for (int i = 0; i < count; i++) {
        int vertex = self->surface->corners.items[first + i];
        wits_lattice_point point = wits_to_lattice(wits_ground(self->surface->vertices.items[vertex]), step);
        sides[i] = (facet_side){point, vertex, index, -1};
        twice_area += i >= 2 ? wits_lattice_side(sides[0].start, sides[i - 1].start, point) : 0;
        self->boxes[index] = wits_lattice_box_add(self->boxes[index], point);
    }
    for (int low = 0, high = count - 1; twice_area < 0 && low < high; low++, high--) {
        facet_side swapped = sides[low];
        sides[low] = sides[high];
        sides[high] = swapped;
    }
    self->boxes[index] = wits_lattice_box_grow(self->boxes[index], (int)TOUCHING_STEPS);
    self->facets[index] = (dealt_facet){first, twice_area ? count : 0, WITS_NO_LAYER};
}

static bool join_facets(dealer* self) {
    for (const dealt_facet* facet = self->facets; facet < self->facets + self->count; facet++) {
        for (int i = facet->first; i < facet->first + facet->count; i++) {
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
        facet_side* a = &self->sides[sorted[i - 1].value];
        facet_side* b = &self->sides[sorted[i].value];
        if (sorted[i - 1].key == sorted[i].key && a->vertex != b->vertex && a->beyond < 0) {
            a->beyond = b->facet;
            b->beyond = a->facet;
        }
    }
    return true;
}

static wits_vec2 in_steps(const facet_side* side) {
    return wits_from_lattice(side->start, 1);
}

// Whether a vertex is in a facet or all but on it, without being one of its own.
static bool intrudes_on(const dealer* self, const facet_side* vertex, dealt_facet facet) {
    bool is_inside = true;
    bool is_near = false;
    for (const facet_side* side = &self->sides[facet.first]; side < &self->sides[facet.first + facet.count]; side++) {
        if (side->vertex == vertex->vertex) {
            return false;
        }
        wits_vec2 from = in_steps(side);
        wits_vec2 to = in_steps(side_after(self, side));
        wits_vec2 nearest = wits_share_of_the_way(from, to, wits_nearest_share(from, to, in_steps(vertex)));
        is_inside &= wits_side(from, to, in_steps(vertex)) >= 0;
        is_near |= wits_exact_distance(nearest, in_steps(vertex)) < TOUCHING_STEPS;
    }
    return is_inside || is_near;
}

// Whether two sides cross, or are one line that is not a join.
static bool sides_clash(const dealer* self, const facet_side* a, const facet_side* b) {
    const facet_side* a_end = side_after(self, a);
    const facet_side* b_end = side_after(self, b);
    if ((a->vertex == b->vertex && a_end->vertex == b_end->vertex) ||
        (a->vertex == b_end->vertex && b->vertex == a_end->vertex)) {
        return a->beyond != b->facet;
    }
    return wits_are_opposite(wits_lattice_side(a->start, a_end->start, b->start),
                             wits_lattice_side(a->start, a_end->start, b_end->start)) &&
           wits_are_opposite(wits_lattice_side(b->start, b_end->start, a->start),
                             wits_lattice_side(b->start, b_end->start, a_end->start));
}

static bool facets_clash(const dealer* self, dealt_facet a, dealt_facet b) {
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

static bool fits_on_layer(const dealer* self, int facet, int layer) {
    wits_lattice_box squares = wits_buckets_squares(&self->buckets, self->boxes[facet]);
    WITS_EACH_SQUARE (square, squares) {
        wits_bucket bucket = wits_buckets_at(&self->buckets, square);
        for (const int* other = bucket.items; other < bucket.items + bucket.count; other++) {
            if (self->facets[*other].layer == layer &&
                wits_lattice_boxes_touch(self->boxes[facet], self->boxes[*other]) &&
                facets_clash(self, self->facets[facet], self->facets[*other])) {
                return false;
            }
        }
    }
    return true;
}

// Returns the layer that it grew.
static int grow_layer_from(dealer* self, int seed) {
    int layer = 0;
    while (!fits_on_layer(self, seed, layer)) {
        layer++;
    }
    self->facets[seed].layer = layer;
    self->pending[0] = seed;
    for (int next = 0, count = 1; next < count; next++) {
        dealt_facet facet = self->facets[self->pending[next]];
        for (int i = facet.first; i < facet.first + facet.count; i++) {
            int beyond = self->sides[i].beyond;
            if (beyond >= 0 && self->facets[beyond].layer == WITS_NO_LAYER && fits_on_layer(self, beyond, layer)) {
                self->facets[beyond].layer = layer;
                self->pending[count++] = beyond;
            }
        }
    }
    return layer;
}

// Returns the number of layers, which is at least 1, or 0 if there is no memory.
static int deal_facets(dealer* self, float step) {
    wits_lattice_box all = {0};
    for (int i = 0, first = 0; i < self->count; first += self->surface->facets.items[i++].corner_count) {
        place_facet(self, i, first, step);
        all = i ? wits_lattice_box_join(all, self->boxes[i]) : self->boxes[i];
    }
    if (!join_facets(self) || !wits_buckets_fill(&self->buckets, self->allocator, all,
                                                 wits_buckets_side_for(all, self->count), self->boxes, self->count)) {
        return 0;
    }
    int layer_count = 1;
    for (int i = 0; i < self->count; i++) {
        if (self->facets[i].count > 0 && self->facets[i].layer == WITS_NO_LAYER) {
            layer_count = wits_maxi(layer_count, grow_layer_from(self, i) + 1);
        }
    }
    return layer_count;
}

static bool add_facet_strokes(const dealer* self, dealt_facet facet, wits_strokes* strokes) {
    for (const facet_side* side = &self->sides[facet.first]; side < &self->sides[facet.first + facet.count]; side++) {
        int beyond = side->beyond < 0 ? WITS_NO_LAYER : self->facets[side->beyond].layer;
        wits_stroke stroke = {{side->start, side_after(self, side)->start}, 0, (int16_t)facet.layer, (int16_t)beyond};
        if (beyond != facet.layer && !wits_lattice_equal(stroke.segment.from, stroke.segment.to) &&
            !WITS_PUSH(self->allocator, *strokes, stroke)) {
            return false;
        }
    }
    return true;
}

static bool add_facet_thresholds(const dealer* self, dealt_facet facet, wits_terrain* terrain) {
    int first = terrain->thresholds.count;
    for (const facet_side* side = &self->sides[facet.first]; side < &self->sides[facet.first + facet.count]; side++) {
        wits_threshold threshold = {{side->start, side_after(self, side)->start}, side->beyond};
        if (side->beyond >= 0 && !WITS_PUSH(self->allocator, terrain->thresholds, threshold)) {
            return false;
        }
    }
    return WITS_PUSH(self->allocator, terrain->facets, (wits_span){first, terrain->thresholds.count - first});
}

static bool fill_layers(const dealer* self, int layer_count, wits_strokes* strokes, wits_terrain* terrain) {
    bool has_room = WITS_RESERVE(self->allocator, terrain->layers, layer_count);
    terrain->layers.count = has_room ? layer_count : 0;
    for (int i = 0, triangle = 0; has_room && i < self->count; i++) {
        dealt_facet facet = self->facets[i];
        has_room = add_facet_strokes(self, facet, strokes) && add_facet_thresholds(self, facet, terrain);
        for (int end = triangle + self->surface->facets.items[i].triangle_count; has_room && triangle < end;
             triangle++) {
            const wits_vec3* corners = &self->surface->detail.items[3 * triangle];
            has_room = facet.count == 0 || wits_terrain_add(terrain, self->allocator, facet.layer,
                                                            (wits_triangle){{corners[0], corners[1], corners[2]}, i});
        }
    }
    return has_room && wits_terrain_finish(terrain, self->allocator);
}

wits_status wits_split_into_layers(const wits_surface* surface, const wits_allocator* allocator, wits_strokes* strokes,
                                   wits_terrain* terrain, wits_error* error) {
    int count = surface->facets.count;
    dealer self = {surface, allocator, count, .facets = WITS_NEW(allocator, dealt_facet, count)};
    self.sides = WITS_NEW(allocator, facet_side, surface->corners.count);
    self.boxes = WITS_NEW(allocator, wits_lattice_box, count);
    self.pending = WITS_NEW(allocator, int, count);
    int layer_count = self.facets && self.sides && self.boxes && self.pending ? deal_facets(&self, terrain->step) : 0;
    wits_status status = WITS_OK;
    if (layer_count > INT16_MAX) {
        status = wits_fail(error, WITS_TOO_LARGE, "at most %d floors may lie above each other", INT16_MAX);
    } else if (!layer_count || !fill_layers(&self, layer_count, strokes, terrain)) {
        status = wits_fail_memory(error);
    }
    wits_release(allocator, self.facets);
    wits_release(allocator, self.sides);
    wits_release(allocator, self.boxes);
    wits_release(allocator, self.pending);
    wits_buckets_release(&self.buckets, allocator);
    wits_sorter_release(&self.sorter, allocator);
    return status;
}
