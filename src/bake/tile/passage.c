// Clips triangles and pieces to boxes over a passage. In a passage's frame, x is along its edge, and z is out from it.
#include "bake/tile/passage.h"

enum {
    PASSAGE_SIDES = 6,
    PASSAGE_CORNERS = WITS_CONVEX_CORNERS + PASSAGE_SIDES + 2,
    SHEET_SLIVERS = 8, // A wall with no thickness that crosses a crack is given this much, so that it is not left out.
};

typedef struct passage_test {
    wits_tile_baker* baker;
    const wits_passage* passage;
    wits_intervals* blocked;
    wits_ramp lower, upper; // The heights of the two floors.
    wits_half_space sides[PASSAGE_SIDES];
    bool is_over_crack; // The sides are round a crack, where no piece was cut by what stands there.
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

/// The part of a polygon that is within all the sides.
typedef struct intrusion {
    wits_interval along; // Empty if it is too short to matter.
    double top;          // Above the upper floor.
    double highest;
} intrusion;

// `corners` has room for PASSAGE_CORNERS.
static intrusion clip_to_sides(const passage_test* self, wits_clip_point* corners, int count) {
    intrusion part = {WITS_EMPTY_INTERVAL, -INFINITY, -INFINITY};
    int crossed = sides_crossed(self, corners, count);
    wits_clip_point other[PASSAGE_CORNERS];
    wits_clip_point* clipped = other;
    count = crossed < 0 ? 0 : count;
    for (int side = 0; count > 0 && side < PASSAGE_SIDES; side++) {
        if (crossed >> side & 1) {
            count = wits_clip_to_half_space(corners, count, self->sides[side], clipped, PASSAGE_CORNERS);
            WITS_SWAP(corners, clipped);
        }
    }
    wits_interval across = WITS_EMPTY_INTERVAL;
    for (int i = 0; i < count; i++) {
        across = wits_interval_add(across, corners[i].at.z);
        part = (intrusion){wits_interval_add(part.along, corners[i].at.x),
                           wits_maxd(part.top, corners[i].y - wits_ramp_at(self->upper, corners[i].at.x)),
                           wits_maxd(part.highest, corners[i].y)};
    }
    double sliver = self->baker->limits.sliver;
    if (part.along.high - part.along.low <= SHEET_SLIVERS * sliver && self->is_over_crack &&
        across.high - across.low > SHEET_SLIVERS * sliver) {
        part.along = (wits_interval){part.along.low - SHEET_SLIVERS * sliver, part.along.high + SHEET_SLIVERS * sliver};
    }
    part.along = part.along.high - part.along.low > sliver ? part.along : WITS_EMPTY_INTERVAL;
    return part;
}

static bool block_under(const passage_test* self, intrusion part) {
    return part.along.low > part.along.high || wits_insert_interval(self->blocked, self->baker->allocator, part.along);
}

static intrusion clip_near_triangle(const passage_test* self, int index) {
    wits_clip_point corners[PASSAGE_CORNERS];
    for (int i = 0; i < 3; i++) {
        corners[i] = in_passage_frame(self, wits_local_point(self->baker, self->baker->near.items[index].corners[i]));
    }
    return clip_to_sides(self, corners, 3);
}

static void set_ends(passage_test* self, wits_interval along) {
    double past = self->is_over_crack ? self->baker->limits.sliver : 0;
    self->sides[4] = (wits_half_space){{1, 0}, 0, along.low - past};
    self->sides[5] = (wits_half_space){{-1, 0}, 0, -along.high - past};
}

static double widest_gap(const wits_passage* passage) {
    return wits_maxd(
        wits_maxd(wits_ramp_at(passage->gap, passage->along.low), wits_ramp_at(passage->gap, passage->along.high)), 0);
}

static wits_rect rect_of_passage(const passage_test* self, double margin) {
    const wits_passage* passage = self->passage;
    wits_offset ends[] = {wits_contact_point(self->baker, passage->edge, passage->along.low),
                          wits_contact_point(self->baker, passage->edge, passage->along.high)};
    return wits_rect_grow(wits_convex_rect((wits_convex){ends, 2}), widest_gap(passage) + margin);
}

static wits_interval heights_between(const passage_test* self, wits_ramp low, double under, wits_ramp high,
                                     double over) {
    wits_interval along = self->passage->along;
    return (wits_interval){wits_mind(wits_ramp_at(low, along.low), wits_ramp_at(low, along.high)) + under,
                           wits_maxd(wits_ramp_at(high, along.low), wits_ramp_at(high, along.high)) + over};
}

// Most of the near triangles are to one side of the passage, or only touch its ends.
static void keep_triangles_over(const passage_test* self) {
    wits_tile_baker* baker = self->baker;
    const wits_passage* passage = self->passage;
    double sliver = baker->limits.sliver;
    double inset = self->is_over_crack ? -sliver : sliver;
    wits_rect over = {{passage->along.low + inset, -sliver},
                      {passage->along.high - inset, widest_gap(passage) + sliver}};
    int kept = 0;
    for (int i = 0; i < baker->near.count; i++) {
        wits_offset corners[3];
        for (int j = 0; j < 3; j++) {
            corners[j] = in_passage_frame(self, wits_local_point(baker, baker->near.items[i].corners[j])).at;
        }
        baker->near.items[kept] = baker->near.items[i];
        kept += wits_rects_touch(wits_convex_rect((wits_convex){corners, 3}), over);
    }
    baker->near.count = kept;
}

static bool is_wholly_blocked(const passage_test* self) {
    double open_from = self->passage->along.low;
    for (int i = 0; i < self->blocked->count && self->blocked->items[i].low <= open_from + self->baker->limits.sliver;
         i++) {
        open_from = wits_maxd(open_from, self->blocked->items[i].high);
    }
    return open_from >= self->passage->along.high - self->baker->limits.sliver;
}

// Blocks a stretch wherever a triangle is between a step above the lower floor and an agent's height above `sill`.
static bool block_headroom(passage_test self, intrusion sill) {
    const wits_bake_limits* limits = &self.baker->limits;
    self.sides[2] = above_ramp(self.lower, limits->climb);
    // A sill's top may be level or follow the floor. Both lines are above it, so the lower one is taken.
    bool is_level = sill.highest < wits_ramp_at(self.upper, (sill.along.low + sill.along.high) / 2) + sill.top;
    self.sides[3] = is_level ? below_ramp((wits_ramp){sill.highest, 0}, limits->height)
                             : below_ramp(self.upper, sill.top + limits->height);
    set_ends(&self, sill.along);
    bool has_room = wits_spend_work(self.baker, self.baker->near.count);
    for (int i = 0; has_room && i < self.baker->near.count && !is_wholly_blocked(&self); i++) {
        has_room = block_under(&self, clip_near_triangle(&self, i));
    }
    return has_room;
}

// A sill is something low that is too thin to be floor. It is stepped over, so the headroom counts from its top.
static bool block_by_triangles(passage_test* self) {
    wits_tile_baker* baker = self->baker;
    const wits_bake_limits* limits = &baker->limits;
    wits_ramp gap = self->passage->gap;
    self->sides[0] = (wits_half_space){{0, 1}, 0, -limits->sliver};
    self->sides[1] = (wits_half_space){{gap.rate, -1}, 0, -gap.start - limits->sliver};
    self->sides[2] = above_ramp(self->upper, limits->bump);
    self->sides[3] = below_ramp(self->lower, limits->climb);
    wits_interval heights =
        heights_between(self, self->upper, limits->bump, self->upper, limits->climb + limits->height);
    heights.low = wits_mind(heights.low, heights_between(self, self->lower, limits->climb, self->lower, 0).low);
    bool has_room = wits_find_triangles(baker, rect_of_passage(self, limits->sliver), heights);
    keep_triangles_over(self);
    has_room = has_room && block_headroom(*self, (intrusion){self->passage->along, 0, INFINITY});
    for (int i = 0; has_room && i < baker->near.count && !is_wholly_blocked(self); i++) {
        intrusion sill = clip_near_triangle(self, i);
        double highest = limits->climb - fabs(wits_ramp_at(self->passage->rise, sill.along.low)) - limits->sliver;
        has_room = sill.along.low > sill.along.high || sill.top >= highest || block_headroom(*self, sill);
    }
    return has_room;
}

// A ledge that is too narrow to stand on does not make two steps of one that is too high. So a step is blocked by any
// floor that is within a foothold of its foot, more than a climb under its top, and lower than a slope could lead.
static bool block_by_narrow_ledge(passage_test* self, bool is_step_up) {
    wits_tile_baker* baker = self->baker;
    const wits_bake_limits* limits = &baker->limits;
    double out = is_step_up ? -1 : 1;
    self->is_over_crack = false;
    set_ends(self, self->passage->along);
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
        // Floor that is farther down is another storey, and a narrow piece may be the bottom of a crack.
        wits_clip_point near[PASSAGE_CORNERS];
        int count = wits_clip_to_half_space(corners, polygon.count, above_ramp(self->lower, -limits->climb), near,
                                            PASSAGE_CORNERS);
        intrusion part = clip_to_sides(self, near, piece->is_steep || piece->is_narrow ? 0 : count);
        wits_interval* shut = &baker->edges.items[self->passage->edge].at_ledge;
        *shut = (wits_interval){wits_mind(shut->low, part.along.low), wits_maxd(shut->high, part.along.high)};
        has_room = block_under(self, part);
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
                         .upper = rise > 0 ? beyond : passage->height,
                         .is_over_crack = is_crack};
    set_ends(&self, along);
    return block_by_triangles(&self) && (!is_step || block_by_narrow_ledge(&self, rise > 0));
}
