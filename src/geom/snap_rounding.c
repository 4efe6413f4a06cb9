// Snap rounding by hot pixels.
//
// A pixel is the unit square round a lattice point, with its two low sides. It is hot if a segment ends or two cross in
// it. Each segment is bent through the centres of the hot pixels that it meets, which makes no new crossing (Hobby
// 1999, "Practical segment intersection with finite precision output").
#include "geom/snap_rounding.h"

#include "base/sort.h"

#include <stdlib.h>

enum {
    SNAP_BORDER_SEGMENTS = 4,
    SQUARES_FOR_A_BOUNDARY = 4,
};

static uint64_t gather_even_bits(uint64_t bits) {
    bits &= 0x5555555555555555U;
    bits = (bits | bits >> 1) & 0x3333333333333333U;
    bits = (bits | bits >> 2) & 0x0F0F0F0F0F0F0F0FU;
    bits = (bits | bits >> 4) & 0x00FF00FF00FF00FFU;
    bits = (bits | bits >> 8) & 0x0000FFFF0000FFFFU;
    return (bits | bits >> 16) & 0xFFFFFFFFU;
}

// Hot pixels are kept as their Morton codes, so that one sort both finds repeats and brings neighbours together.
static bool add_hot_pixel(wits_snapper* self, wits_lattice_point point) {
    if (!wits_lattice_box_holds(self->box, point)) {
        return true;
    }
    uint64_t code = wits_spread_to_even_bits((uint64_t)(point.x - self->box.low.x)) |
                    wits_spread_to_even_bits((uint64_t)(point.z - self->box.low.z)) << 1;
    return WITS_PUSH(self->allocator, self->sorter.list, (wits_keyed){code, 0});
}

// length * part / whole to the nearest integer, halves upwards, for 0 < part < whole. The product may not fit in 64
// bits, but the remainder of a close guess does, and wrapping arithmetic finds it exactly.
static int32_t rounded_fraction(int32_t length, int64_t part, int64_t whole) {
    int64_t guess = (int64_t)(length * ((double)part / (double)whole));
    uint64_t wrapped = 2 * (uint64_t)length * (uint64_t)part + (uint64_t)whole - 2 * (uint64_t)guess * (uint64_t)whole;
    int64_t remainder = wrapped >> 63 ? -(int64_t)(0 - wrapped) : (int64_t)wrapped;
    return (int32_t)(guess + remainder / (2 * whole) - (remainder % (2 * whole) < 0));
}

// Segments that only touch do so at an end, which is hot already.
static bool find_crossing(wits_segment a, wits_segment b, wits_lattice_point* crossing) {
    int64_t before = wits_lattice_side(b.from, b.to, a.from);
    int64_t after = wits_lattice_side(b.from, b.to, a.to);
    if (!wits_are_opposite(before, after) ||
        !wits_are_opposite(wits_lattice_side(a.from, a.to, b.from), wits_lattice_side(a.from, a.to, b.to))) {
        return false;
    }
    int64_t part = llabs(before);
    int64_t whole = part + llabs(after);
    *crossing = (wits_lattice_point){a.from.x + rounded_fraction(a.to.x - a.from.x, part, whole),
                                     a.from.z + rounded_fraction(a.to.z - a.from.z, part, whole)};
    return true;
}

static bool reaches_box_border(const wits_snapper* self, wits_lattice_box box) {
    return box.low.x <= self->box.low.x || box.low.z <= self->box.low.z || box.high.x >= self->box.high.x ||
           box.high.z >= self->box.high.z;
}

// The next box cannot tell which layers are which, so on the border the crossings of all layers count.
static bool find_hot_crossing(const wits_snapper* self, int later, int earlier, wits_lattice_point* at) {
    const wits_boundary_edge* edges = self->boundaries.items;
    if (wits_boundary_edge_is_on(&edges[later], edges[earlier].layer)) {
        return find_crossing(edges[later].segment, edges[earlier].segment, at);
    }
    return reaches_box_border(self, self->boxes.items[later]) && reaches_box_border(self, self->boxes.items[earlier]) &&
           find_crossing(edges[later].segment, edges[earlier].segment, at) &&
           reaches_box_border(self, (wits_lattice_box){*at, *at});
}

static bool add_hot_crossings_in(wits_snapper* self, wits_lattice_point square) {
    wits_bucket bucket = wits_buckets_at(&self->buckets, square);
    for (int i = 0; i < bucket.count; i++) {
        for (int j = 0; j < i; j++) {
            wits_lattice_point at;
            if (find_hot_crossing(self, bucket.items[i], bucket.items[j], &at) &&
                wits_lattice_equal(wits_buckets_square(&self->buckets, at), square) && !add_hot_pixel(self, at)) {
                return false;
            }
        }
    }
    return true;
}

static bool find_hot_pixels(wits_snapper* self) {
    bool has_room = true;
    self->sorter.list.count = 0;
    for (int i = 0; has_room && i < self->boundaries.count; i++) {
        // Boundary edges form loops, so each end in the box is another edge's start.
        has_room = add_hot_pixel(self, self->boundaries.items[i].segment.from);
    }
    for (int i = 0; has_room && i < self->buckets.columns * self->buckets.rows; i++) {
        has_room =
            add_hot_crossings_in(self, (wits_lattice_point){i % self->buckets.columns, i / self->buckets.columns});
    }
    if (!has_room || !wits_sort(&self->sorter, self->allocator) ||
        !WITS_RESERVE(self->allocator, self->points, self->sorter.list.count)) {
        return false;
    }
    const wits_keyed* codes = self->sorter.list.items;
    for (int i = 0; i < self->sorter.list.count; i++) {
        if (i == 0 || codes[i].key != codes[i - 1].key) {
            self->points.items[self->points.count++] =
                (wits_lattice_point){self->box.low.x + (int32_t)gather_even_bits(codes[i].key),
                                     self->box.low.z + (int32_t)gather_even_bits(codes[i].key >> 1)};
        }
    }
    return true;
}

static bool meets_pixel(wits_segment segment, wits_lattice_point centre) {
    int64_t dx = segment.to.x - segment.from.x;
    int64_t dz = segment.to.z - segment.from.z;
    int64_t twice_side = 2 * wits_lattice_side(segment.from, segment.to, centre);
    bool is_through_low_corner = twice_side == dx - dz;
    return llabs(twice_side) < llabs(dx) + llabs(dz) || is_through_low_corner;
}

// Lists the hot pixels that each segment meets, in order along it.
static bool find_pixel_visits(wits_snapper* self) {
    self->sorter.list.count = 0;
    for (int i = 0; i < self->points.count; i++) {
        wits_lattice_point point = self->points.items[i];
        wits_bucket bucket = wits_buckets_at(&self->buckets, wits_buckets_square(&self->buckets, point));
        for (int j = 0; j < bucket.count; j++) {
            int index = bucket.items[j];
            wits_segment segment = self->boundaries.items[index].segment;
            if (!wits_lattice_box_holds(self->boxes.items[index], point) || !meets_pixel(segment, point)) {
                continue;
            }
            int along = abs(point.x - segment.from.x) + abs(point.z - segment.from.z);
            wits_keyed visit = {(uint64_t)index << 32 | (uint64_t)along, i};
            if (!WITS_PUSH(self->allocator, self->sorter.list, visit)) {
                return false;
            }
        }
    }
    return wits_sort(&self->sorter, self->allocator);
}

static bool join_pixel_visits(wits_snapper* self) {
    if (!WITS_RESERVE(self->allocator, self->fragments, self->sorter.list.count)) {
        return false;
    }
    const wits_keyed* visits = self->sorter.list.items;
    for (int i = 1; i < self->sorter.list.count; i++) {
        int boundary = (int)(visits[i].key >> 32);
        if (boundary == (int)(visits[i - 1].key >> 32)) {
            self->fragments.items[self->fragments.count++] =
                (wits_fragment){visits[i - 1].value, visits[i].value, boundary};
        }
    }
    return true;
}

// With small squares, long edges would each be listed in most of them, and every pair be tested again in each.
static int choose_square_side(const wits_snapper* self, int count) {
    double covered = 0;
    for (int i = 0; i < count; i++) {
        wits_lattice_box box = self->boxes.items[i];
        double width = wits_mini(box.high.x, self->box.high.x) - wits_maxi(box.low.x, self->box.low.x);
        double depth = wits_mini(box.high.z, self->box.high.z) - wits_maxi(box.low.z, self->box.low.z);
        covered += width > 0 && depth > 0 ? width * depth : 0;
    }
    return wits_maxi(wits_buckets_side_for(self->box, count), (int)sqrt(covered / count / SQUARES_FOR_A_BOUNDARY));
}

bool wits_snap(wits_snapper* snapper, wits_lattice_box box) {
    int count = snapper->boundaries.count + SNAP_BORDER_SEGMENTS;
    if (!WITS_RESERVE(snapper->allocator, snapper->boundaries, count) ||
        !WITS_RESERVE(snapper->allocator, snapper->boxes, count)) {
        return false;
    }
    wits_lattice_point border[] = {box.low, {box.high.x, box.low.z}, box.high, {box.low.x, box.high.z}, box.low};
    for (int i = 0; i < SNAP_BORDER_SEGMENTS; i++) {
        snapper->boundaries.items[snapper->boundaries.count++] =
            (wits_boundary_edge){{border[i], border[i + 1]}, .layer = WITS_NO_LAYER};
    }
    for (int i = 0; i < count; i++) {
        snapper->boxes.items[i] = wits_boundary_edge_box(&snapper->boundaries.items[i]);
    }
    snapper->box = box;
    snapper->points.count = 0;
    snapper->fragments.count = 0;
    return wits_buckets_fill(&snapper->buckets, snapper->allocator, box, choose_square_side(snapper, count),
                             snapper->boxes.items, count) &&
           find_hot_pixels(snapper) && find_pixel_visits(snapper) && join_pixel_visits(snapper);
}

void wits_snapper_release(wits_snapper* snapper) {
    wits_release(snapper->allocator, snapper->boundaries.items);
    wits_release(snapper->allocator, snapper->points.items);
    wits_release(snapper->allocator, snapper->fragments.items);
    wits_release(snapper->allocator, snapper->boxes.items);
    wits_buckets_release(&snapper->buckets, snapper->allocator);
    wits_sorter_release(&snapper->sorter, snapper->allocator);
}
