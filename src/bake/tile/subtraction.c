// A binary space partition of the polygon along the cutters' edges, of which only the leaves are kept.
#include "bake/tile/subtraction.h"

enum {
    // With more cutters than this, a polygon is halved first, or one cutter's lines would run through all the others.
    MOST_CUTTERS_AT_ONCE = 48
};

static wits_convex cutter_polygon(const wits_cutter* cutter) {
    return (wits_convex){cutter->corners, cutter->count};
}

static wits_convex remnant_polygon(const wits_remnant* remnant) {
    return (wits_convex){remnant->corners, remnant->count};
}

// Leaves in the remnant's list only the cutters whose rectangles touch its own.
static bool narrow_cutters(wits_subtraction* self, wits_remnant* remnant, wits_rect rect) {
    if (!WITS_RESERVE(self->allocator, self->lists, 2 * (int64_t)remnant->end - remnant->first)) {
        return false;
    }
    int* lists = self->lists.items;
    int end = remnant->end;
    for (int i = remnant->first; i < remnant->end; i++) {
        lists[end] = lists[i];
        end += wits_rects_touch(self->cutters.items[lists[i]].rect, rect);
    }
    remnant->first = remnant->end;
    remnant->end = end;
    return true;
}

static const wits_cutter* last_cutter(const wits_subtraction* self, const wits_remnant* remnant) {
    return &self->cutters.items[self->lists.items[remnant->end - 1]];
}

// The largest cutter goes first, since it may leave nothing for the others.
static bool list_cutters_by_area(wits_subtraction* self) {
    int count = self->cutters.count;
    if (!WITS_RESERVE(self->allocator, self->lists, count) ||
        !WITS_RESERVE(self->allocator, self->sorter.list, count)) {
        return false;
    }
    self->sorter.list.count = count;
    for (int i = 0; i < count; i++) {
        self->sorter.list.items[i] = (wits_keyed){0, i};
        memcpy(&self->sorter.list.items[i].key, &self->cutters.items[i].area, sizeof(double));
        self->sorter.list.items[i].key >>= 48; // The top bits of a positive number sort as it does.
    }
    bool has_room = wits_sort(&self->sorter, self->allocator);
    for (int i = 0; i < count; i++) {
        self->lists.items[i] = self->sorter.list.items[i].value;
    }
    return has_room;
}

// Stacks the part of the remnant that is outside a half plane, and leaves it the rest.
static bool split_off(wits_subtraction* self, wits_remnant* remnant, wits_half_plane half) {
    wits_interval depths = wits_convex_depths(remnant_polygon(remnant), half);
    if (depths.low >= -self->noise) {
        return true;
    }
    if (!WITS_RESERVE(self->allocator, self->stack, self->stack.count + 1)) {
        return false;
    }
    wits_remnant* outside = &self->stack.items[self->stack.count++];
    outside->first = remnant->first;
    outside->end = remnant->end;
    outside->count = wits_convex_clip(remnant_polygon(remnant), wits_other_half(half), self->noise, outside->corners);
    wits_offset inside[WITS_CLIPPED_CORNERS];
    remnant->count =
        depths.high > self->noise ? wits_convex_clip(remnant_polygon(remnant), half, self->noise, inside) : 0;
    memcpy(remnant->corners, inside, (size_t)remnant->count * sizeof *inside);
    return true;
}

static bool split_in_two(wits_subtraction* self, wits_remnant* remnant, wits_half_plane half) {
    return split_off(self, remnant, half) && WITS_PUSH(self->allocator, self->stack, *remnant);
}

static wits_half_plane half_of_rect(wits_rect rect) {
    return rect.high.x - rect.low.x > rect.high.z - rect.low.z
               ? (wits_half_plane){{1, 0}, (rect.low.x + rect.high.x) / 2}
               : (wits_half_plane){{0, 1}, (rect.low.z + rect.high.z) / 2};
}

// Stacks what is outside the largest cutter.
static bool apply_largest_cutter(wits_subtraction* self, wits_remnant* remnant) {
    const wits_cutter* cutter = last_cutter(self, remnant);
    remnant->end--;
    bool has_room = true;
    for (int from = cutter->count - 1, to = 0; has_room && remnant->count > 0 && to < cutter->count; from = to++) {
        has_room = split_off(self, remnant, wits_left_of(cutter->corners[from], cutter->corners[to]));
    }
    return has_room;
}

static bool cut_remnant(wits_subtraction* self, wits_remnant* remnant, wits_part_fn* keep, void* context) {
    if (remnant->count > WITS_CONVEX_CORNERS) {
        // The halves share the corners, however thin the polygon is.
        wits_remnant second = *remnant;
        remnant->count = remnant->count / 2 + 1;
        second.count -= remnant->count - 2;
        memcpy(&second.corners[1], &remnant->corners[remnant->count - 1],
               (size_t)(second.count - 1) * sizeof(wits_offset));
        return WITS_PUSH(self->allocator, self->stack, *remnant) && WITS_PUSH(self->allocator, self->stack, second);
    }
    wits_rect rect = wits_convex_rect(remnant_polygon(remnant));
    if (!narrow_cutters(self, remnant, rect)) {
        return false;
    }
    while (remnant->first < remnant->end && !wits_convexes_overlap(cutter_polygon(last_cutter(self, remnant)),
                                                                   remnant_polygon(remnant), 2 * self->noise)) {
        remnant->end--;
    }
    if (remnant->first == remnant->end) {
        return keep(context, remnant_polygon(remnant));
    }
    bool is_covered = wits_rect_holds(last_cutter(self, remnant)->rect, rect);
    return remnant->end - remnant->first > MOST_CUTTERS_AT_ONCE && !is_covered &&
                   wits_rect_longer_side(rect) > self->smallest
               ? split_in_two(self, remnant, half_of_rect(rect))
               : apply_largest_cutter(self, remnant);
}

bool wits_subtract(wits_subtraction* subtraction, wits_convex polygon, wits_part_fn* keep, void* context) {
    int count = subtraction->cutters.count;
    if (count == 0) {
        return keep(context, polygon);
    }
    wits_remnant remnant = {.count = polygon.count, .end = count};
    memcpy(remnant.corners, polygon.corners, (size_t)polygon.count * sizeof *polygon.corners);
    subtraction->stack.count = 0;
    bool is_going = list_cutters_by_area(subtraction) && WITS_PUSH(subtraction->allocator, subtraction->stack, remnant);
    // A remnant's list ends no earlier than those under it on the stack, so what is past its end is free.
    while (is_going && subtraction->stack.count > 0) {
        remnant = subtraction->stack.items[--subtraction->stack.count];
        is_going = remnant.count < 3 || cut_remnant(subtraction, &remnant, keep, context);
    }
    return is_going;
}

void wits_subtraction_release(wits_subtraction* subtraction) {
    wits_release(subtraction->allocator, subtraction->cutters.items);
    wits_release(subtraction->allocator, subtraction->stack.items);
    wits_release(subtraction->allocator, subtraction->lists.items);
    wits_sorter_release(&subtraction->sorter, subtraction->allocator);
}
