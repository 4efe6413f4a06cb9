// Clips triangles and pieces to boxes over a passage. In a passage's frame, x is along its edge, and z is out from it.
#include "bake/tile/passage.h"

enum {
    PASSAGE_SIDES = 6,
    PASSAGE_CORNERS = WITS_CONVEX_CORNERS + PASSAGE_SIDES + 2,
};

typedef struct passage_test {
    wits_tile_baker* baker;
    const wits_passage* passage;
    wits_intervals* blocked;
    wits_ramp lower, upper; // The heights of the two floors.
    wits_half_space sides[PASSAGE_SIDES];
} passage_test;

static wits_clip_point in_passage_frame(const passage_test* self, wits_clip_point point) {
    wits_offset direction = self->baker->edges.items[self->passage->edge].direction;
    wits_offset offset = wits_offset_sub(point.at, self->baker->corners.items[self->passage->edge]);
    return (wits_clip_point){{wits_offset_dot(offset, direction), wits_offset_cross(offset, direction)}, point.y};
}

static wits_half_space above_ramp(wits_ramp ramp, double by) {
    return (wits_half_space){{-ramp.rate, 0}, 1, ramp.start + by};
}

static wits_half_space below_ramp(wits_ramp ramp, double by) {
    return (wits_half_space){{ramp.rate, 0}, -1, -ramp.start - by};
}

// A bit for each side that some corner is outside, or -1 if all are outside one.
static int sides_crossed(const passage_test* self, const wits_clip_point* corners, int count) {
    int crossed = 0;
    for (int side = 0; side < PASSAGE_SIDES; side++) {
        int outside = 0;
        for (int i = 0; i < count; i++) {
            outside += wits_half_space_depth(self->sides[side], corners[i]) < 0;
        }
        if (outside == count) {
            return -1;
        }
        crossed |= (outside > 0) << side;
    }
    return crossed;
}

// Lists the stretch along which a polygon is within all the sides. `corners` has room for PASSAGE_CORNERS.
static bool block_under(passage_test* self, wits_clip_point* corners, int count) {
    int crossed = sides_crossed(self, corners, count);
    if (crossed < 0) {
        return true;
    }
    wits_clip_point other[PASSAGE_CORNERS];
    wits_clip_point* clipped = other;
    // The last two sides are the passage's ends, which need only clamp the result.
    for (int side = 0; count > 0 && side < PASSAGE_SIDES - 2; side++) {
        if (crossed >> side & 1) {
            count = wits_clip_to_half_space(corners, count, self->sides[side], clipped, PASSAGE_CORNERS);
            WITS_SWAP(corners, clipped);
        }
    }
    wits_interval stretch = WITS_EMPTY_INTERVAL;
    for (int i = 0; i < count; i++) {
        stretch = wits_interval_add(stretch, corners[i].at.x);
    }
    stretch = (wits_interval){wits_maxd(stretch.low, self->passage->along.low),
                              wits_mind(stretch.high, self->passage->along.high)};
    wits_intervals* blocked = self->blocked;
    if (!(stretch.high - stretch.low > self->baker->limits.sliver)) {
        return true;
    }
    if (!WITS_PUSH(self->baker->allocator, *blocked, stretch)) {
        return false;
    }
    for (int i = blocked->count - 1; i > 0 && blocked->items[i - 1].low > stretch.low; i--) {
        WITS_SWAP(blocked->items[i - 1], blocked->items[i]);
    }
    return true;
}

static wits_rect rect_of_passage(const passage_test* self, double margin) {
    const wits_passage* passage = self->passage;
    wits_offset ends[] = {wits_contact_point(self->baker, passage->edge, passage->along.low),
                          wits_contact_point(self->baker, passage->edge, passage->along.high)};
    double gap =
        wits_maxd(wits_ramp_at(passage->gap, passage->along.low), wits_ramp_at(passage->gap, passage->along.high));
    return wits_rect_grow(wits_convex_rect((wits_convex){ends, 2}), wits_maxd(gap, 0) + margin);
}

static wits_interval heights_between(const passage_test* self, wits_ramp low, double under, wits_ramp high,
                                     double over) {
    wits_interval along = self->passage->along;
    return (wits_interval){wits_mind(wits_ramp_at(low, along.low), wits_ramp_at(low, along.high)) + under,
                           wits_maxd(wits_ramp_at(high, along.low), wits_ramp_at(high, along.high)) + over};
}

// The way must be clear from a step above the lower floor to an agent's height above the upper.
static bool block_by_triangles(passage_test* self) {
    wits_tile_baker* baker = self->baker;
    const wits_bake_limits* limits = &baker->limits;
    wits_ramp gap = self->passage->gap;
    self->sides[0] = (wits_half_space){{0, 1}, 0, -limits->sliver};
    self->sides[1] = (wits_half_space){{gap.rate, -1}, 0, -gap.start - limits->sliver};
    self->sides[2] = above_ramp(self->lower, limits->climb);
    self->sides[3] = below_ramp(self->upper, limits->height);
    bool has_room = wits_find_triangles(baker, rect_of_passage(self, limits->sliver),
                                        heights_between(self, self->lower, limits->climb, self->upper, limits->height));
    for (int i = 0; has_room && i < baker->near.count; i++) {
        wits_clip_point corners[PASSAGE_CORNERS];
        for (int j = 0; j < 3; j++) {
            corners[j] = in_passage_frame(self, wits_local_point(baker, baker->near.items[i].corners[j]));
        }
        has_room = block_under(self, corners, 3);
    }
    return has_room;
}

// A ledge that is too narrow to stand on does not make two steps of one that is too high. So a step is blocked by any
// floor that is within a foothold of its foot, more than a climb under its top, and lower than a slope could lead.
static bool block_by_narrow_ledge(passage_test* self, bool is_step_up) {
    wits_tile_baker* baker = self->baker;
    const wits_bake_limits* limits = &baker->limits;
    double out = is_step_up ? -1 : 1;
    self->sides[0] = (wits_half_space){{0, out}, 0, 0};
    self->sides[1] = (wits_half_space){{0, -out}, 0, -limits->foothold};
    self->sides[2] = below_ramp(self->upper, -limits->climb);
    self->sides[3] = below_ramp(self->lower, -limits->bump);
    self->sides[3].normal.z = -out * limits->steepest;
    bool has_room = wits_find_pieces(baker, rect_of_passage(self, limits->foothold),
                                     heights_between(self, self->lower, -limits->climb, self->upper, -limits->climb));
    for (int i = 0; has_room && i < baker->found.count; i++) {
        const wits_piece* piece = &baker->pieces.items[baker->found.items[i]];
        wits_convex polygon = wits_piece_polygon(baker, piece);
        wits_clip_point corners[PASSAGE_CORNERS];
        for (int j = 0; j < polygon.count; j++) {
            corners[j] = in_passage_frame(
                self, (wits_clip_point){polygon.corners[j], wits_plane_at(piece->plane, polygon.corners[j])});
        }
        // Floor that is farther down is another storey.
        wits_clip_point near[PASSAGE_CORNERS];
        int count = wits_clip_to_half_space(corners, polygon.count, above_ramp(self->lower, -limits->climb), near,
                                            PASSAGE_CORNERS);
        has_room = piece->is_steep || block_under(self, near, count);
    }
    return has_room;
}

bool wits_find_blocked(wits_tile_baker* baker, const wits_passage* passage, wits_intervals* blocked) {
    wits_interval along = passage->along;
    double rise = wits_ramp_at(passage->rise, (along.low + along.high) / 2);
    bool is_step = 2 * fabs(rise) > baker->limits.bump;
    bool is_crack = wits_ramp_at(passage->gap, (along.low + along.high) / 2) > baker->limits.sliver;
    blocked->count = 0;
    if (!is_step && !is_crack &&
        (baker->pieces.items[passage->piece].is_in_open || baker->pieces.items[passage->other].is_in_open)) {
        return true;
    }
    wits_ramp beyond = {passage->height.start + passage->rise.start, passage->height.rate + passage->rise.rate};
    passage_test self = {baker,
                         passage,
                         blocked,
                         rise > 0 ? passage->height : beyond,
                         rise > 0 ? beyond : passage->height,
                         .sides = {[4] = {{1, 0}, 0, along.low}, [5] = {{-1, 0}, 0, -along.high}}};
    return block_by_triangles(&self) && (!is_step || block_by_narrow_ledge(&self, rise > 0));
}
