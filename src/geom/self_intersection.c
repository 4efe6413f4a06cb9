// Counts a polygon's self-intersections. Consecutive sides lie near each other, so chains of them are compared first,
// by their bounding boxes.
#include "geom/self_intersection.h"

#include "base/error.h"
#include "geom/lattice.h"

enum {
    MOST_CHAINS = 512,
    MOST_SIDES_IN_A_CHAIN = WITS_MAX_SHAPE_POINTS / MOST_CHAINS + 1,
    LEAST_SIDES_IN_A_CHAIN = 16,
};

typedef struct ground_box {
    wits_vec2 low, high;
} ground_box;

typedef struct intersection_counter {
    const wits_vec3* points;
    int count;
    int chain; // Sides in each chain but the last.
    ground_box boxes[MOST_CHAINS];
    int near_count, crossing_count;
} intersection_counter;

static wits_vec2 counted_point(const intersection_counter* self, int index) {
    return wits_ground(self->points[index == self->count ? 0 : index]);
}

// Of the points from `first` to `last`.
static ground_box box_of_points(const intersection_counter* self, int first, int last) {
    ground_box box = {counted_point(self, first), counted_point(self, first)};
    for (int i = first + 1; i <= last; i++) {
        wits_vec2 point = counted_point(self, i);
        box.low = (wits_vec2){wits_minf(box.low.x, point.x), wits_minf(box.low.z, point.z)};
        box.high = (wits_vec2){wits_maxf(box.high.x, point.x), wits_maxf(box.high.z, point.z)};
    }
    return box;
}

static bool ground_boxes_meet(ground_box a, ground_box b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.z <= b.high.z && b.low.z <= a.high.z;
}

static bool side_parts_ends(const intersection_counter* self, int side, int other) {
    wits_vec2 from = counted_point(self, side);
    wits_vec2 to = counted_point(self, side + 1);
    double before = wits_side(from, to, counted_point(self, other));
    double after = wits_side(from, to, counted_point(self, other + 1));
    return (before < 0 && after > 0) || (before > 0 && after < 0);
}

static void compare_chains(intersection_counter* self, int earlier, int later) {
    int sides[MOST_SIDES_IN_A_CHAIN];
    ground_box boxes[MOST_SIDES_IN_A_CHAIN];
    int count = 0;
    for (int side = earlier * self->chain; side < wits_mini((earlier + 1) * self->chain, self->count); side++) {
        sides[count] = side;
        boxes[count] = box_of_points(self, side, side + 1);
        count += ground_boxes_meet(boxes[count], self->boxes[later]);
    }
    int end = wits_mini((later + 1) * self->chain, self->count);
    for (int side = later * self->chain; count > 0 && side < end; side++) {
        ground_box box = box_of_points(self, side, side + 1);
        for (int i = 0; i < count && sides[i] < side; i++) {
            if (ground_boxes_meet(box, boxes[i])) {
                self->near_count++;
                self->crossing_count += side_parts_ends(self, side, sides[i]) && side_parts_ends(self, sides[i], side);
            }
        }
    }
}

wits_status wits_check_self_intersection(const wits_vec3* points, int count, const char* what, wits_error* error) {
    if ((int64_t)count * count / 2 <= WITS_MAX_SHAPE_CROSSINGS) {
        return WITS_OK;
    }
    intersection_counter self = {points, count, .chain = wits_maxi(count / MOST_CHAINS + 1, LEAST_SIDES_IN_A_CHAIN)};
    for (int later = 0; later * self.chain < count; later++) {
        self.boxes[later] = box_of_points(&self, later * self.chain, wits_mini((later + 1) * self.chain, count));
        for (int earlier = 0; earlier <= later; earlier++) {
            if (ground_boxes_meet(self.boxes[earlier], self.boxes[later])) {
                compare_chains(&self, earlier, later);
            }
        }
        if (self.crossing_count > WITS_MAX_SHAPE_CROSSINGS) {
            return wits_fail(error, WITS_TOO_LARGE,
                             "the polygon of %s crosses itself over %d times; list its points in order round it", what,
                             WITS_MAX_SHAPE_CROSSINGS);
        }
        if (self.near_count > WITS_MAX_NEAR_SIDES) {
            return wits_fail(error, WITS_TOO_LARGE,
                             "the polygon of %s has over %d pairs of sides whose bounding boxes meet; give it fewer "
                             "long, thin spikes",
                             what, WITS_MAX_NEAR_SIDES);
        }
    }
    return WITS_OK;
}
