// Sides that follow each other lie near each other, so stretches of them are compared first, by their boxes.
#include "geom/self_intersection.h"

#include "base/error.h"
#include "geom/lattice.h"

enum {
    MOST_STRETCHES = 512,
    LONGEST_STRETCH = WITS_MAX_SHAPE_POINTS / MOST_STRETCHES + 1,
    SHORTEST_STRETCH = 16,
};

typedef struct ground_box {
    wits_vec2 low, high;
} ground_box;

typedef struct tangle {
    const wits_vec3* points;
    int count;
    int stretch; // Sides in each but the last.
    ground_box boxes[MOST_STRETCHES];
    int near_count, crossing_count;
} tangle;

static wits_vec2 tangle_point(const tangle* self, int index) {
    return wits_ground(self->points[index == self->count ? 0 : index]);
}

// Of the points from `first` to `last`.
static ground_box box_of_points(const tangle* self, int first, int last) {
    ground_box box = {tangle_point(self, first), tangle_point(self, first)};
    for (int i = first + 1; i <= last; i++) {
        wits_vec2 point = tangle_point(self, i);
        box.low = (wits_vec2){wits_minf(box.low.x, point.x), wits_minf(box.low.z, point.z)};
        box.high = (wits_vec2){wits_maxf(box.high.x, point.x), wits_maxf(box.high.z, point.z)};
    }
    return box;
}

static bool ground_boxes_meet(ground_box a, ground_box b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.z <= b.high.z && b.low.z <= a.high.z;
}

static bool side_parts_ends(const tangle* self, int side, int other) {
    wits_vec2 from = tangle_point(self, side);
    wits_vec2 to = tangle_point(self, side + 1);
    double before = wits_side(from, to, tangle_point(self, other));
    double after = wits_side(from, to, tangle_point(self, other + 1));
    return (before < 0 && after > 0) || (before > 0 && after < 0);
}

static void compare_stretches(tangle* self, int earlier, int later) {
    int sides[LONGEST_STRETCH];
    ground_box boxes[LONGEST_STRETCH];
    int count = 0;
    for (int side = earlier * self->stretch; side < wits_mini((earlier + 1) * self->stretch, self->count); side++) {
        sides[count] = side;
        boxes[count] = box_of_points(self, side, side + 1);
        count += ground_boxes_meet(boxes[count], self->boxes[later]);
    }
    int end = wits_mini((later + 1) * self->stretch, self->count);
    for (int side = later * self->stretch; count > 0 && side < end; side++) {
        ground_box box = box_of_points(self, side, side + 1);
        for (int i = 0; i < count && sides[i] < side; i++) {
            if (ground_boxes_meet(box, boxes[i])) {
                self->near_count++;
                self->crossing_count += side_parts_ends(self, side, sides[i]) && side_parts_ends(self, sides[i], side);
            }
        }
    }
}

wits_status wits_check_tangle(const wits_vec3* points, int count, const char* what, wits_error* error) {
    if ((int64_t)count * count / 2 <= WITS_MAX_SHAPE_CROSSINGS) {
        return WITS_OK;
    }
    tangle self = {points, count, .stretch = wits_maxi(count / MOST_STRETCHES + 1, SHORTEST_STRETCH)};
    for (int later = 0; later * self.stretch < count; later++) {
        self.boxes[later] = box_of_points(&self, later * self.stretch, wits_mini((later + 1) * self.stretch, count));
        for (int earlier = 0; earlier <= later; earlier++) {
            if (ground_boxes_meet(self.boxes[earlier], self.boxes[later])) {
                compare_stretches(&self, earlier, later);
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
